"""The files that list what was extracted, and the stage's record in run.json."""

import hashlib
from collections.abc import Iterator

from sdgcount.builds import build_id, libraries
from sdgcount.workspace import columns, layout
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.publishing import Record, Replacement

UNREAD = "unread"


class Index:
    def __init__(self, files: Replacement) -> None:
        self._manifest = files.open(layout.EXTRACTED)
        self._add_sections = files.table(layout.SECTIONS, columns.SECTIONS)
        self._add_pages = files.table(layout.PAGE_INDEX, columns.PAGE_INDEX)
        self._digest = hashlib.sha256()
        self._totals: Record = {"inputs": {}, "settings": [], "carried": [], "text_bytes": 0}

    def add(self, report: Extracted) -> None:
        self._manifest.write(line := report.to_json())
        self._digest.update(line)
        self._add_sections([_section_row(report)])
        self._add_pages(_page_rows(report))
        totals = self._totals
        totals["inputs"] |= report.files
        totals["carried"] = list(report.carried)
        totals["text_bytes"] += report.text_bytes
        if report.settings not in totals["settings"]:
            totals["settings"].append(report.settings)

    def record(self) -> Record:
        versions = {"build": build_id(), "libraries": libraries()}
        return self._totals | versions | {"id": self._digest.hexdigest()}


def _section_row(report: Extracted) -> tuple[object, ...]:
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


def _page_rows(report: Extracted) -> Iterator[tuple[object, ...]]:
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
