"""Form fields and buttons are the company's text. Readers' comments and stamps are not."""

from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf.opening import open_page

_NOT_SHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@contextmanager
def open_with_fields(document: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    """The page, with its fields made part of its content. The file itself is not changed."""
    with open_page(document, number) as page:
        is_field = [_is_shown_field(page, i) for i in range(raw.FPDFPage_GetAnnotCount(page))]
        if not any(is_field):
            yield page
            return
        for index in reversed(range(len(is_field))):
            if not is_field[index]:
                raw.FPDFPage_RemoveAnnot(page, index)
        # Drawing a field is what makes PDFium set its value, if the file leaves that to viewers.
        page.render(1 / max(1, *page.get_size())).close()
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    with open_page(document, number) as page:
        yield page


def _is_shown_field(page: pdfium.PdfPage, index: int) -> bool:
    annotation = raw.FPDFPage_GetAnnot(page, index)
    try:
        is_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
        return bool(is_field and not raw.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN)
    finally:
        raw.FPDFPage_CloseAnnot(annotation)
