"""Opening a PDF and its pages with PDFium, with a message for each way that fails."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.sandbox.child import at_page
from sdgcount.pdf.damage import faults
from sdgcount.pdf.damage.flaws import Flaws, find_flaws


class _Document(pdfium.PdfDocument):  # type: ignore[misc]
    check_page: Callable[[int], None] | None = None
    """Set for a file with flaws. It raises for a page that has lost a part."""


@contextmanager
def open_document(source: Path | bytes, by_page: bool = False) -> Iterator[pdfium.PdfDocument]:
    """A damaged page fails the whole file or, with `by_page`, only the opening of that page."""
    at_page(0)
    faults.check_is_pdf(source)
    try:
        with _Document(source) as document:
            faults.check_page_count(len(document))
            document.check_page = _check_file(document, source)
            if document.check_page and not by_page:
                for number in range(1, len(document) + 1):
                    at_page(number)
                    document.check_page(number)
            yield document
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableFileError(faults.LOCKED if locked else faults.DAMAGED) from error


@contextmanager
def open_page(document: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    """Page `number`, from 1."""
    with working_on(number):
        if isinstance(document, _Document) and document.check_page:
            document.check_page(number)
        with closing(document[number - 1]) as page:
            yield page


@contextmanager
def working_on(number: int) -> Iterator[None]:
    """A hang, crash or error meanwhile is put down to this page."""
    at_page(number)
    try:
        yield
    except pdfium.PdfiumError as error:
        raise UnreadableFileError(faults.damaged_at(number)) from error


def _check_file(document: pdfium.PdfDocument, source: Path | bytes) -> Callable[[int], None] | None:
    """PDFium does not show a file's objects, so pypdf looks into the few that raise a doubt."""
    encrypted = raw.FPDF_GetSecurityHandlerRevision(document) >= 0
    if isinstance(source, bytes):
        flaws = find_flaws(source, encrypted)
    else:
        status = source.stat()
        flaws = _flaws_in(
            source, encrypted, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        )
    may_be_cover = document.count_attachments() or document.get_formtype() == raw.FORMTYPE_XFA_FULL
    if not flaws and not may_be_cover:
        return None
    from sdgcount.pdf.pypdf_engine import CheckedReader  # slow to import

    try:
        reader = CheckedReader(faults.read_bytes(source))
    except UnreadableFileError:
        if flaws and flaws.spans:
            raise
        return None  # PDFium forgives more in a careless writer, and no byte is spoilt
    reader.check_file(flaws)
    return reader.check_page if flaws else None


@lru_cache(maxsize=256)
def _flaws_in(path: Path, encrypted: bool, _version: tuple[int, ...]) -> Flaws | None:
    """Remembered, as a long report is opened anew for each batch of its pages."""
    return find_flaws(faults.read_bytes(path), encrypted)
