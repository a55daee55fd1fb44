"""Opening a PDF, with a message for each way that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.sandbox.child import at_page
from sdgcount.pdf.faults import DAMAGED, LOCKED, check_is_pdf, check_page_count


@contextmanager
def open_document(source: Path | bytes) -> Iterator[pdfium.PdfDocument]:
    at_page(0)
    check_is_pdf(source)
    try:
        document = pdfium.PdfDocument(source)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableFileError(LOCKED if locked else DAMAGED) from error
    with document:
        check_page_count(len(document))
        yield document


@contextmanager
def open_page(document: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    """Page `number`, from 1."""
    at_page(number)
    try:
        page = document[number - 1]
    except pdfium.PdfiumError as error:
        raise UnreadableFileError(f"is damaged at page {number}: download it again") from error
    try:
        yield page
    finally:
        page.close()
