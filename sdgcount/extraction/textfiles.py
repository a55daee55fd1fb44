"""A text file in place of a PDF. Form feeds, if it has any, separate its pages."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from sdgcount.errors import UnreadableFileError, unopened
from sdgcount.extraction.assembly import Piece
from sdgcount.files.decoding import read_chunks
from sdgcount.pdf.records import Range
from sdgcount.text.mending import mend
from sdgcount.text.prescribed import is_prescribed
from sdgcount.workspace.extracted import PageNote

Content = Path | bytes | OSError
"""A file, its bytes, or what kept the client from sending them."""

_LONGEST_PAGE = 10_000  # characters; more is a whole document that lost its page breaks


def text_pieces(name: str, file: Content, ranges: list[Range] | None) -> Iterator[Piece]:
    for number, text, is_whole in _pages(name, file):
        if ranges is None or any(first <= number <= last for first, last in ranges):
            prescribed = is_whole and is_prescribed(text)
            yield number, mend(text), PageNote(prescribed=True) if prescribed else None


def count_text_pages(name: str, file: Path) -> int:
    return max(number for number, _, _ in _pages(name, file))


def _pages(name: str, file: Content) -> Iterator[tuple[int, str, bool]]:
    """Each page's number and text, and whether that is one real page. A huge one comes in parts."""
    number, held, is_whole = 1, "", True
    for chunk in _chunks(name, file):
        *finished, held = (held + chunk).split("\f")
        for text in finished:
            yield number, text, is_whole and len(text) <= _LONGEST_PAGE
            number, is_whole = number + 1, True
        if len(held) > _LONGEST_PAGE:
            yield number, held, False
            held, is_whole = "", False
    # Converters end the last page with a form feed too.
    if held.strip() or (number == 1 and is_whole):
        yield number, held, is_whole and number > 1


def _chunks(name: str, file: Content) -> Iterator[str]:
    try:
        if isinstance(file, OSError):
            raise file
        with BytesIO(file) if isinstance(file, bytes) else file.open("rb") as stream:
            yield from read_chunks(stream, name)
    except OSError as error:
        raise UnreadableFileError(f"{name} {unopened(error)}") from error
