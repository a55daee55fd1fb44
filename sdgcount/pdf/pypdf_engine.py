"""pypdf: the second engine, which takes the text layer as it is, and cutting out sections."""

import io
import logging
from collections.abc import Sequence
from pathlib import Path

import pypdf
from pypdf.errors import PyPdfError

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.sandbox.child import at_page
from sdgcount.pdf.faults import DAMAGED, LOCKED, check_is_pdf, check_page_count
from sdgcount.pdf.records import GARBLED, PICTURED, Method, Page
from sdgcount.text.garbled import is_gibberish
from sdgcount.text.mending import mend
from sdgcount.text.prescribed import is_prescribed

_GARBLED_SHARE = 0.2
_HEADER_ONLY = 200  # characters

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def open_reader(source: Path | bytes) -> pypdf.PdfReader:
    at_page(0)
    check_is_pdf(source)
    try:
        reader = pypdf.PdfReader(io.BytesIO(source) if isinstance(source, bytes) else source)
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnreadableFileError(LOCKED)
        check_page_count(len(reader.pages))
    except PyPdfError as error:
        raise UnreadableFileError(DAMAGED) from error
    return reader


def read_page(reader: pypdf.PdfReader, number: int) -> Page:
    at_page(number)
    page = reader.pages[number - 1]
    lines = page.extract_text().replace("\f", " ").splitlines()
    raw = "\n".join(line.rstrip() for line in lines).strip()
    text = mend(raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    lacks = ""
    if sum(len(line) for line in lines if is_gibberish(line)) > _GARBLED_SHARE * len(raw):
        lacks = GARBLED
    elif len(text) < _HEADER_ONLY and len(page.images):
        lacks = PICTURED
    method = Method.TEXT if text else Method.BLANK
    return Page(number, text, method, lacks, prescribed=is_prescribed(text))


def cut_out(source: Path | bytes, numbers: Sequence[int], earlier: bytes | None) -> bytes:
    reader = open_reader(source)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(earlier) if earlier else None)
    for number in numbers:
        at_page(number)
        # Links would drag in the pages that they point to.
        writer.add_page(reader.pages[number - 1], excluded_keys=["/Annots", "/B"])
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
