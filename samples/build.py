"""Write the fictional sample reports and their pages file: python -m samples.build"""

import csv
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from samples.source import Report, reports
from tests.support.tiles import tile_picture

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT = A4
MARGIN = 64
FRONT_PAGES = 2  # the cover and the contents carry no number, as in real reports

Chapter = tuple[str, list[str]]


def chapters(report: Report) -> list[Chapter]:
    company, year = report.company, report.year
    return [
        (
            "Corporate Information",
            [
                f"{company} {report.business}. It is a fictional company, made up to show how "
                f"sdgcount works.\nStock code: {report.stock_code}\n"
                f"Financial year ended 31 December {year}"
            ],
        ),
        (
            "Chairman's Statement",
            [
                "Revenue growth was steady in a year of rising costs, and the board proposes an "
                "unchanged dividend.\nI thank our staff and customers for their loyalty."
            ],
        ),
        (report.title, report.pages),
        (
            "Corporate Governance Overview Statement",
            ["The board met five times, and every director attended each meeting."],
        ),
        (
            "Financial Statements",
            [
                "Plant and equipment are depreciated over their useful life. The company has "
                "enough resources to meet its debts as they fall due."
            ],
        ),
    ]


def draw_text(canvas: Canvas, text: str, y: float) -> float:
    for paragraph in text.strip().split("\n"):
        is_heading = paragraph.startswith("# ")
        font = ("Helvetica-Bold", 13) if is_heading else ("Helvetica", 11)
        canvas.setFont(*font)
        y -= 8 * is_heading
        for line in simpleSplit(paragraph.removeprefix("# "), *font, WIDTH - 2 * MARGIN):
            canvas.drawString(MARGIN, y, line)
            y -= 16
        y -= 5
    return y


def draw_front(canvas: Canvas, report: Report, starts: dict[str, int]) -> None:
    for size, y, line in (
        (28, 520, report.company),
        (20, 480, f"Annual Report {report.year}"),
        (11, 120, "A fictional sample. No such company exists."),
    ):
        canvas.setFont("Helvetica-Bold", size)
        canvas.drawString(MARGIN, y, line)
    canvas.showPage()
    canvas.setFont("Helvetica-Bold", 22)
    canvas.drawString(MARGIN, 720, "Contents")
    canvas.setFont("Helvetica", 12)
    for i, (title, number) in enumerate(starts.items()):
        canvas.drawString(MARGIN, 670 - 26 * i, title)
        canvas.drawRightString(WIDTH - MARGIN, 670 - 26 * i, str(number))
    canvas.showPage()


def build(report: Report, folder: Path) -> tuple[int, int]:
    """Write one PDF, and return the section's first and last page."""
    starts, number = {}, 1
    for title, pages in chapters(report):
        starts[title], number = number, number + len(pages)
    canvas = Canvas(str(folder / report.file), pagesize=A4, invariant=True)
    draw_front(canvas, report, starts)
    for title, pages in chapters(report):
        for nth, text in enumerate(pages):
            canvas.setFont("Helvetica", 8)
            header = f"{report.company}  |  Annual Report {report.year}"
            canvas.drawString(MARGIN, HEIGHT - 36, header)
            canvas.drawCentredString(WIDTH / 2, 30, str(starts[title] + nth))
            if not nth:
                canvas.setFont("Helvetica-Bold", 20)
                canvas.drawString(MARGIN, 735, title)
            y = draw_text(canvas, text, 735 if nth else 695)
            if title == report.title and not nth:
                for place, goal in enumerate(report.icons):  # pictures, as in real reports
                    picture = ImageReader(tile_picture(goal))
                    canvas.drawImage(picture, MARGIN + 52 * place, y - 56, 48, 48)
            canvas.showPage()
    canvas.save()
    first = FRONT_PAGES + starts[report.title]
    return first, first + len(report.pages) - 1


def main(root: Path = ROOT) -> None:
    with (root / "pages.csv").open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(["company", "year", "file", "start", "end", "sector", "stock_code"])
        for r in reports():
            pages = build(r, root / "reports")
            writer.writerow([r.company, r.year, r.file, *pages, r.sector, r.stock_code])


if __name__ == "__main__":
    main()
