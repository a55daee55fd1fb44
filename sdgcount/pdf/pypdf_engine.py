"""pypdf: the second engine, which takes the text layer as it is, and cutting out sections."""

import io
import logging
from collections.abc import Sequence
from pathlib import Path

import pypdf

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.sandbox.child import at_page
from sdgcount.pdf.damage import faults
from sdgcount.pdf.damage.flaws import Flaws, find_flaws
from sdgcount.pdf.damage.losses import Losses
from sdgcount.pdf.pypdf_errors import parsing
from sdgcount.pdf.records import GARBLED, PICTURED, Method, Page
from sdgcount.text.garbled import is_gibberish
from sdgcount.text.mending import mend
from sdgcount.text.prescribed import is_prescribed

_GARBLED_SHARE = 0.2
_HEADER_ONLY = 200  # characters

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class CheckedReader(pypdf.PdfReader):
    """A reader that hands out no page with a part missing."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._losses: Losses | None = None
        with parsing():
            super().__init__(io.BytesIO(data))
            if self.is_encrypted and not self.decrypt(""):
                raise UnreadableFileError(faults.LOCKED)
            self._catalog = self.root_object

    def check_file(self, flaws: Flaws | None) -> None:
        """Refuse a file whose pages are not its content, or cannot be numbered."""
        if "/Collection" in self._catalog:
            raise UnreadableFileError(faults.PORTFOLIO)
        if getattr(self._catalog.get("/NeedsRendering"), "value", False):
            raise UnreadableFileError(faults.FORM)
        if flaws:
            self._losses = Losses(self, self._data, flaws)
            if self._losses.in_page_tree():
                raise UnreadableFileError(faults.DAMAGED)

    def check_page(self, number: int) -> None:
        if self._losses and self._losses.on_page(self._page(number)):
            raise UnreadableFileError(faults.damaged_at(number))

    def whole_page(self, number: int) -> pypdf.PageObject:
        at_page(number)
        self.check_page(number)
        return self._page(number)

    def _page(self, number: int) -> pypdf.PageObject:
        with parsing(number):
            return self.pages[number - 1]


def open_reader(source: Path | bytes) -> CheckedReader:
    at_page(0)
    faults.check_is_pdf(source)
    data = faults.read_bytes(source)
    reader = CheckedReader(data)
    reader.check_file(find_flaws(data, reader.is_encrypted))
    with parsing():
        count = len(reader.pages)
    faults.check_page_count(count)
    return reader


def read_page(reader: CheckedReader, number: int) -> Page:
    page = reader.whole_page(number)
    with parsing(number):
        extracted = page.extract_text()
    lines = extracted.replace("\f", " ").splitlines()
    raw = "\n".join(line.rstrip() for line in lines).strip()
    text = mend(raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    lacks = ""
    if sum(len(line) for line in lines if is_gibberish(line)) > _GARBLED_SHARE * len(raw):
        lacks = GARBLED
    elif len(text) < _HEADER_ONLY:
        with parsing(number):
            lacks = PICTURED if len(page.images) else ""
    method = Method.TEXT if text else Method.BLANK
    return Page(number, text, method, lacks, prescribed=is_prescribed(text))


def cut_out(source: Path | bytes, numbers: Sequence[int], earlier: bytes | None) -> bytes:
    reader = open_reader(source)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(earlier) if earlier else None)
    for number in numbers:
        page = reader.whole_page(number)
        with parsing(number):
            # Links would drag in the pages that they point to.
            writer.add_page(page, excluded_keys=["/Annots", "/B"])
    result = io.BytesIO()
    with parsing():
        writer.write(result)
    return result.getvalue()
