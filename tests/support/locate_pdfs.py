"""Annual reports of fictional companies, drawn in the ways that real ones differ."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
STATEMENT = "Sustainability Statement"
BUSINESS = "The board met in the period and the directors agreed the budget for the mill."
GREEN = "We cut the waste and the emissions of the mill and trained employees in safety."
CHAPTERS = (
    ("Corporate Information", 1),
    ("Chairman's Statement", 2),
    ("Management Discussion and Analysis", 5),
    (STATEMENT, 6),
    ("Corporate Governance Overview Statement", 4),
    ("Audit Committee Report", 2),
    ("Financial Statements", 6),
)
"""After a cover and the contents. The statement is printed 9-14, at positions 11-16."""
SECTION = (11, 16)
PRINTED = (9, 14)
THESIS = (
    "What Lumut Mills Berhad tells in its Sustainability Report 2024",
    "A thesis submitted in partial fulfilment of the degree",
    "University of Nowhere",
)


def dated(year: int) -> dict:
    return {"cover": f"Annual Report {year}", "year_end": f"30 June {year}"}


def stand_alone(year: int) -> dict:
    chapters = (("Our People", 4), ("Water", 3))
    return dated(year) | {"cover": f"Sustainability Report {year}", "chapters": chapters}


@dataclass(frozen=True)
class Leaf:
    title: str = ""
    number: int | None = None
    opens: bool = False
    lines: tuple[str, ...] = ()
    role: str = "text"
    extras: tuple[tuple[str, float, float, float], ...] = ()
    """Further texts, each with its size, left and top."""


@dataclass(frozen=True)
class Design:
    company: str = "Lumut Mills Berhad"
    cover: str = "Annual Report 2024"
    year_end: str = "31 December 2024"
    stock_code: str = "0123"
    registration: str = ""
    chapters: tuple[tuple[str, int], ...] = CHAPTERS
    section: str = STATEMENT
    contents: str = "after"
    """Where the numbers stand: before, after or above their titles. Empty for no contents."""
    misprint: int = 0
    """Added to the numbers in the contents."""
    subentries: tuple[tuple[str, int], ...] = ()
    running_title: bool = True
    folios: bool = True
    labels: bool = False
    bookmarks: bool = False
    navigation: str = ""
    """A bar of titles on every page, along the top or down the side."""
    spreads: bool = False
    turned: bool = False
    changed: dict[int, Leaf] = field(default_factory=dict)
    """Pages by printed number, in place of the usual ones."""
    inserted: dict[int, Leaf] = field(default_factory=dict)
    """Pages outside the numbering, by the printed number that they precede."""


def write_report(path: Path, keep: slice = slice(None), password: str = "", **choices) -> Path:
    """`keep` cuts the PDF's pages to one part of a filing."""
    design = Design(**choices)
    leaves = _leaves(design)
    sheets = [[leaf] for leaf in leaves]
    if design.spreads:  # an even number is on the left
        sheets = sheets[:3] + [leaves[i : i + 2] for i in range(3, len(leaves), 2)]
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path), encrypt=password or None)
    for index, sheet in enumerate(sheets[keep]):
        canvas.setPageSize((WIDTH * len(sheet), HEIGHT))
        if design.turned:
            canvas.setPageRotation(90)
            canvas.transform(0, 1, -1, 0, HEIGHT, 0)
        for leaf in sheet:
            _draw(canvas, design, leaf)
            canvas.translate(WIDTH, 0)
            if design.bookmarks and leaf.opens:
                canvas.bookmarkPage(leaf.title)
                canvas.addOutlineEntry(leaf.title, leaf.title)
        if design.labels:
            number = sheet[0].number
            canvas.addPageLabel(index, "ARABIC" if number else "ROMAN_LOWER", number or 1)
        canvas.showPage()
    canvas.save()
    return path


def write_scan(path: Path, pages: int = 6) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path))
    for page in range(pages):
        canvas.rect(60, 60, 400, 600 - page, fill=1)
        canvas.showPage()
    canvas.save()
    return path


def write_pages(path: Path, *pages: tuple[str, ...], wide: bool = False) -> Path:
    """Plain lines, with no margins or headings."""
    path.parent.mkdir(parents=True, exist_ok=True)
    width, height = (960, 540) if wide else (WIDTH, HEIGHT)
    canvas = Canvas(str(path), pagesize=(width, height))
    for lines in pages:
        canvas.setFont("Helvetica", 10)
        for row, line in enumerate(lines):
            canvas.drawString(90, height - 160 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return path


def _leaves(design: Design) -> list[Leaf]:
    leaves = [Leaf(role="cover"), Leaf(role="contents")]
    number = 1
    for title, length in design.chapters:
        for page in range(length):
            is_green = title == design.section or "Sustainability" in design.cover
            lines = (GREEN if is_green else BUSINESS,) * 12
            if number == 1:
                ended = f"for the financial year ended {design.year_end}"
                lines = (f"Stock Code : {design.stock_code}", ended, ended, *lines)
            usual = Leaf(title, number, page == 0, lines)
            leaves += [design.inserted[number]] if number in design.inserted else []
            leaves.append(design.changed.get(number, usual))
            number += 1
    return leaves


def _draw(canvas: Canvas, design: Design, leaf: Leaf) -> None:
    def write(text: str, size: float, left: float, top: float) -> None:
        canvas.setFont("Helvetica", size)
        canvas.drawString(left, HEIGHT - top, text)

    if leaf.role == "cover":
        write(design.company, 24, 60, 300)
        write(design.cover, 30, 60, 400)
        write(design.registration, 9, 60, 330)
        return
    if leaf.role == "contents":
        _draw_contents(write, design)
        return
    if leaf.opens:
        write(leaf.title, 20, 90, 110)
    elif design.running_title and leaf.title:
        write(f"{leaf.title} (cont'd)", 13, 90, 110)
    for row, line in enumerate(leaf.lines):
        write(line, 10, 90, 190 + 14 * row)
    for extra in leaf.extras:
        write(*extra)
    if leaf.number and design.folios:
        write(str(leaf.number), 8, 540 if leaf.number % 2 else 40, 815)
        write(f"{design.company}  |  {design.cover}", 8, 200, 815)
    menu = ("Overview", STATEMENT, "Governance", "Financial Statements")
    for place, item in enumerate(menu if design.navigation else ()):
        where = (60 + 125 * place, 30) if design.navigation == "top" else (4, 30 + 28 * place)
        write(item, 7, *where)


def _draw_contents(write, design: Design) -> None:
    if not design.contents:
        return
    write("Contents", 28, 60, 100)
    top = 170
    for leaf in _leaves(replace(design, changed={}, inserted={})):
        if not leaf.opens:
            continue
        subentries = design.subentries if leaf.title == design.section else ()
        for title, number in ((leaf.title, leaf.number), *subentries):
            indent, size = (0, 11) if title == leaf.title else (14, 9)
            where = {"before": (60, top), "after": (480, top), "above": (100, top - 14)}
            write(f"{number + design.misprint:02}", size, *where[design.contents])
            write(title, size, 100 + indent, top)
            top += 50
