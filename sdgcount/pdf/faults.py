"""What can be wrong with a whole file, whichever engine reads it."""

import re
from pathlib import Path

from sdgcount import limits
from sdgcount.errors import UnreadableFileError

DAMAGED = "is damaged or incomplete: download it again"
LOCKED = "is locked with a password: save a copy without one"
_HEAD = 1024  # a PDF's signature lies within this many bytes


def check_is_pdf(source: Path | bytes) -> None:
    if isinstance(source, bytes):
        head = source[:_HEAD]
    else:
        with source.open("rb") as stream:
            head = stream.read(_HEAD)
    if b"%PDF" in head:
        return
    if not head:
        raise UnreadableFileError("is empty: download it again")
    if re.search(rb"(?i)<(!doctype html|html|head|body|script)", head):
        raise UnreadableFileError("is a web page (HTML) saved as .pdf: download the PDF itself")
    raise UnreadableFileError("is not a PDF: save it as PDF, or as text with the ending .txt")


def check_page_count(count: int) -> None:
    if count > limits.PAGES:
        raise UnreadableFileError(f"has {count:,} pages; the limit is {limits.PAGES:,}")
