"""Text of the real reports: their sustainability sections, financial notes and governance prose."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium

from evaluation.labels_data import read_rows
from sdgcount.text.passages import split_passages
from sdgcount.text.tokens import tokenise

_HEADING_CHARS = 400
# A heading may be anywhere in a page's text, but starts a line, unlike a cross-reference.
_NOTES = re.compile(r"(?im)^\W*notes\s+to\s+(the\s+)?(consolidated\s+)?financial\s+statements")
_GOVERNANCE = re.compile(
    r"(?i)corporate\s+governance\s+(overview|report|statement)|audit\s+committee\s+report"
    r"|statement\s+on\s+risk|directors.\s+report|auditors?.{1,2}\s+report|notice\s+of\s+annual"
)


@dataclass(frozen=True)
class Report:
    file: str
    company: str
    pages: list[str]
    section: range
    """Indexes into `pages`."""

    @property
    def for_tuning(self) -> bool:
        """Half of the companies supply negatives for the fit. The others are only measured."""
        return hashlib.sha256(self.company.encode()).digest()[0] % 2 == 0

    def section_pages(self) -> list[str]:
        return [self.pages[index] for index in self.section]

    def notes(self) -> list[str]:
        """Pages headed as notes to the financial statements."""
        return [page for page in self.pages[self.section.stop :] if _NOTES.search(page)]

    def governance(self) -> list[str]:
        after = self.pages[self.section.stop :]
        return [page for page in after if _GOVERNANCE.search(page[:_HEADING_CHARS])]


@cache
def read_reports(folder: Path) -> list[Report]:
    """The reports of `reports/pages.csv`, from their text layer alone."""
    return [
        Report(
            row["file"],
            row["company"],
            list(_page_texts(folder / "reports" / "pdf" / row["file"])),
            range(int(row["start"]) - 1, int(row["end"])),
        )
        for row in read_rows(folder / "reports" / "pages.csv")
    ]


def _page_texts(path: Path) -> Iterator[str]:
    with pdfium.PdfDocument(path) as document:
        for page in document:
            # PDFium marks a hyphen at the end of a line with U+0002.
            yield page.get_textpage().get_text_bounded().replace("\x02", "-")
            page.close()


def passage_texts(pages: list[str]) -> list[str]:
    tokens = tokenise([page.encode() for page in pages])
    bounds = split_passages(tokens)
    spans = zip(tokens.starts[bounds[:-1]], tokens.ends[bounds[1:] - 1], strict=True)
    return [tokens.data[start:end].decode() for start, end in spans]
