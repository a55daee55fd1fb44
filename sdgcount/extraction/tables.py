"""sections.csv and page-index.csv."""

from collections.abc import Iterator

from sdgcount.workspace.records import Extracted

UNREAD = "unread"


def section_row(report: Extracted) -> tuple[object, ...]:
    # The p keeps a spreadsheet from reading 3-12 as a date.
    ranges = "; ".join(f"p{stretch.first}-{stretch.last}" for stretch in report.stretches)
    figures = (report.page_count, report.ocr_pages, report.unread_pages)
    return (
        *report.key,
        report.status(),
        "; ".join(report.files),
        ranges,
        *(figures if report.text_file else (None,) * len(figures)),
        report.settings["engine"],
        int(report.settings["ocr"]),
        int(report.settings["keep_headers"]),
        report.text_file,
        report.message,
    )


def page_rows(report: Extracted) -> Iterator[tuple[object, ...]]:
    for file, page, note in report.pages():
        yield (
            *report.key,
            file,
            page,
            UNREAD if note.lacks and "ocr" not in note.method else note.method,
            note.lacks,
            note.hidden_words,
            note.dropped,
            int(note.prescribed),
            " ".join(map(str, note.icons)),
            int(note.poster) if report.icons_read else None,
        )
