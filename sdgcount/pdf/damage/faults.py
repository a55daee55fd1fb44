"""What can be wrong with a whole file, whichever engine reads it."""

import re
from pathlib import Path

from sdgcount import limits
from sdgcount.errors import UnreadableFileError, unopened

DAMAGED = "is damaged or incomplete: download it again"
CUT_OFF = "is damaged, as its end is missing: download it again"
LOCKED = "is locked with a password: save a copy without one"
JOINED = "is several PDFs joined end to end: give each as a file of its own"
PORTFOLIO = "is a PDF portfolio, a cover with files attached: save the report from it as a PDF"
FORM = "is an XFA form, which only Adobe's reader shows: print it to PDF there"
_ARCHIVED = "is an archive, such as a zip: unpack it, and use the PDFs in it"
_NOT_PDF = "is not a PDF: save it as PDF, or as text with the ending .txt"
_HEAD = 1024  # a PDF's signature lies within this many bytes
# Without compression, these hold a PDF so plainly that a library would read it and miss the rest.
_ARCHIVE = re.compile(rb"(?s)PK\x03\x04|Rar!\x1a|7z\xbc\xaf|\x1f\x8b|(?!%PDF).{257}ustar")
_OFFICE = re.compile(rb"\[Content_Types\]\.xml|_rels/|docProps/|opendocument")


def damaged_at(number: int) -> str:
    return f"is damaged at page {number}: download it again"


def read_bytes(source: Path | bytes, most: int | None = None) -> bytes:
    if isinstance(source, bytes):
        return source[:most]
    try:
        with source.open("rb") as stream:
            return stream.read(most)
    except OSError as error:
        raise UnreadableFileError(unopened(error)) from error


def check_is_pdf(source: Path | bytes) -> None:
    head = read_bytes(source, _HEAD)
    if _ARCHIVE.match(head):
        raise UnreadableFileError(_NOT_PDF if _OFFICE.search(head) else _ARCHIVED)
    if b"%PDF" in head:
        return
    if not head:
        raise UnreadableFileError("is empty: download it again")
    if not any(head[:16]):
        raise UnreadableFileError(DAMAGED)
    if re.search(rb"(?i)<(!doctype html|html|head|body|script)", head):
        raise UnreadableFileError("is a web page (HTML) saved as .pdf: download the PDF itself")
    raise UnreadableFileError(_NOT_PDF)


def check_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise UnreadableFileError(f"has {count:,} pages; the limit is {limits.PAGES:,}")
