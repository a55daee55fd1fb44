"""A line of text and where it stands. It never reaches across a column or a cell."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sdgcount import languages
from sdgcount.pdf import boxes
from sdgcount.pdf.records import Box

Point = tuple[float, float]
IsRuled = Callable[[Point, Point], bool]
"""Whether a drawn line runs between two points of the page."""

# In font sizes.
ALIGNED = 0.01
SAME_PLACE = 0.2
NARROW_CELL_GAP = 0.45
"""From here on, a drawn line in the gap is looked for."""
CELL_GAP = 0.75
"""A wider gap is a space only in justified text."""
WIDE_GAP = 4
LEVEL = 0.35
NEAREST_LINE, SINGLE_SPACED, DOUBLE_SPACED = 0.55, 1.85, 2.6  # from baseline to baseline
PROSE_WIDTH = 9
_SAME_SIZE = 1.13
_SAME_RECOGNISED_SIZE = 1.45  # OCR measures ink, not type

BULLET = re.compile(r"(?:[^\w\s(\[“‘\"'&$€£<>+%.,;:)/=]|\(?(?:\d\d?|[a-z]|[ivx]{1,4})[.)])(?: |$)")
_SENTENCE_END = re.compile(r"(?:[.!?。！？](?<!\d\.)|\.(?!\d))[)\"”’'\d⁰¹²³⁴-⁹]*$")
_UNFINISHED = re.compile(r"(?:\w[-‐\u00ad]|\S/|[,&(])$")
_LINKS = frozenset(languages.words("pages", "unfinished"))
_ARTICLES = frozenset(languages.words("pages", "articles"))
_FIGURE = re.compile(r"[(<>+−–-]?(?:[A-Z]{0,3}[$€£]? ?)\d[\d.,\s]*[%*)⁰¹²³⁴-⁹]*$|[-–—]$|N/?A$")


@dataclass(slots=True, eq=False)
class Line:
    """Measured along and across its own direction, so that turned text needs no other rules."""

    text: str
    left: float
    right: float
    low: float
    high: float
    base: float
    size: float
    angle: int = 0
    """Whole degrees, anticlockwise."""
    order: int = 0
    """Its place in the file."""
    font: int = 0
    """Tells the fonts of one page apart. 0 where the line has several."""
    garbled: bool = False
    """The place is right, the characters are not."""
    starts: Sequence[float] = ()
    """Of each glyph, spaces aside."""
    ends: Sequence[float] = ()
    tracking: float = 0
    face: bytes = b""
    colour: bytes = b""
    """Both are empty where the line has several."""
    has_drawn_bullet: bool = False

    @classmethod
    def at(cls, text: str, box: Box, turns: int, order: int = 0) -> "Line":
        """A line that fills a box of the page, as OCR finds it."""
        left, low, right, high = boxes.transform(box, _turning(-90 * turns))
        height = high - low
        return cls(text, left, right, low, high, low + height / 4, height / 1.2, 90 * turns, order)

    @property
    def box(self) -> Box:
        """On the page."""
        return self.box_between(self.low, self.high)

    def box_between(self, low: float, high: float) -> Box:
        own = self.left, low, self.right, high
        return boxes.transform(own, _turning(self.angle)) if self.angle else own

    def point(self, along: float, across: float) -> Point:
        if not self.angle:
            return along, across
        cos, sin, *_ = _turning(self.angle)
        return along * cos - across * sin, along * sin + across * cos

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, self.text))

    @property
    def is_prose(self) -> bool:
        """Long enough, and with enough small letters, to be a line of a paragraph."""
        if self.right - self.left <= PROSE_WIDTH * self.size:
            return False
        small = (word for word in self.text.split(" ") if word[:1].islower())
        return bool(next(small, "") and next(small, ""))

    @property
    def is_figure(self) -> bool:
        return bool(_FIGURE.match(self.text))

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-6:]))

    @property
    def is_unfinished(self) -> bool:
        """Whether its last word or sign asks for more."""
        last = self.text.rpartition(" ")[2]
        if last in _ARTICLES:
            return self.is_prose
        return last.lower() in _LINKS or bool(_UNFINISHED.search(last[-2:]))

    def has_size_of(self, other: "Line") -> bool:
        most = _SAME_SIZE if self.starts and other.starts else _SAME_RECOGNISED_SIZE
        return self.size < most * other.size and other.size < most * self.size

    def differs_in_type(self, other: "Line") -> bool:
        pairs = (self.face, other.face), (self.colour, other.colour)
        return any(own != others and own and others for own, others in pairs)

    def follows(self, other: "Line") -> bool:
        """Whether the file has it straight after the other."""
        return self.order == other.order + len(other.starts)

    def extend(self, piece: "Line", spaced: bool = True) -> None:
        if BULLET.fullmatch(self.text):  # its font and size say nothing of the line
            self.font, self.face, self.size, self.base = (
                piece.font,
                piece.face,
                piece.size,
                piece.base,
            )
        elif len(piece.text) > len(self.text):
            self.size, self.base = piece.size, piece.base
        self.text += " " * spaced + piece.text
        self.starts, self.ends = [*self.starts, *piece.starts], [*self.ends, *piece.ends]
        self.right, self.order = max(self.right, piece.right), min(self.order, piece.order)
        self.low, self.high = min(self.low, piece.low), max(self.high, piece.high)
        self.font = self.font if self.font == piece.font else 0
        self.face = self.face if self.face == piece.face else b""
        self.tracking = piece.tracking


def _turning(angle: int) -> boxes.Matrix:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return cos, sin, -sin, cos, 0, 0
