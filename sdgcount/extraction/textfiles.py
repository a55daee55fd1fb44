"""A text file in place of a PDF. Form feeds, if it has any, separate its pages."""

from collections.abc import Iterator

from sdgcount.extraction.sources import Source
from sdgcount.files.decoding import read_chunks

_LONGEST_PAGE = 10_000  # characters; more is a whole document that lost its page breaks


def text_pages(source: Source) -> Iterator[tuple[int, str, bool]]:
    """Each page's number and text, and whether that is one real page. A huge one comes in parts."""
    number, held, is_whole = 1, "", True
    with source.path.open("rb") as stream:
        for chunk in read_chunks(stream, source.name):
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


def count_text_pages(source: Source) -> int:
    return max(number for number, _, _ in text_pages(source))
