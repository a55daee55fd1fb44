"""What reading a page yields. Plain data, so that the client needs no PDF library."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Range = tuple[int, int]
"""A first and a last page."""
Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own points."""


LESSON = 16
"""So many pages share what is learnt of a garbled font. They are quickest read in one job."""


def first_in_lesson(number: int) -> int:
    return number - (number - 1) % LESSON


class Depth(StrEnum):
    """How far to go in reading a page."""

    LAYER = "layer"
    """Render nothing."""
    LOOK = "look"
    """Also render it, to find icons and whether it needs OCR."""
    OCR = "ocr"


# Why a page lacks text.
GARBLED = "garbled font"
PICTURED = "picture of text"
ILLEGIBLE = "illegible"


class Method(StrEnum):
    TEXT = "text"
    OCR = "ocr"
    BOTH = "text+ocr"
    BLANK = "blank"


class Region(NamedTuple):
    """A part of a page that shows pictured text."""

    box: Box
    channel: int | None
    """Red, green or blue, where the text does not show in grey."""


class Sighting(NamedTuple):
    """What a look at a page has found that OCR needs to know."""

    captions: list[Box]
    """The icons, whose words are no part of the text."""
    parts: list[Region]
    running: list[bool]
    """For each line in the layer's margins, so that no neighbour is read again."""


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    text: str
    method: Method = Method.TEXT
    lacks: str = ""
    """Why visible text is missing from `text`, if it is."""
    awaits_ocr: Sighting | None = None
    headers: str = ""
    footers: str = ""
    hidden_words: int = 0
    """Words of the text layer that no reader can see."""
    prescribed: bool = False
    icons: tuple[int, ...] | None = None
    """The goals whose icons are shown outside a poster. None where nobody looked."""
    poster: bool = False


@dataclass(frozen=True)
class Reading:
    """Some pages of one file."""

    page_count: int
    """0 while the file has not been opened."""
    pages: dict[int, Page]
    checked: dict[Range, Range | None]
    """Recorded ranges, with the positions that they mean if they look like printed numbers."""
