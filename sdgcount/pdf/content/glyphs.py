"""A page's glyphs and where they stand, as arrays in the order of the file."""

import re
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium

from sdgcount.pdf import boxes
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.content import native
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.text.miscoded import restore_shifted_ligatures

_PDFIUM_HYPHEN = re.compile("[\x02\ufffe]")
_INNER_SOFT_HYPHEN = re.compile(r"\u00ad(?=\S)")
_LEAST_INK = 0.1  # points
_SUBSET = re.compile(rb"^[A-Z]{6}\+")
_BLANKS = [9, 10, 13, 32, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]
_CONTROLS = [*range(32), *range(0x7F, 0xA0), 0x2028, 0x2029]
_BLANK, _CONTROL = 1, 2
_KINDS = np.zeros(0x3002, np.uint8)
_KINDS[_CONTROLS] = _CONTROL
_KINDS[_BLANKS] = _BLANK
PRIVATE = 0xF700
"""Added to a glyph's code that would pass for a break or a space: it is a private one then."""
_LEVEL = 0.02  # of a box's height
_LEAP = 0.5  # of a box's height
_SHEARED = 0.12  # of a box's height
_PLAUSIBLE_HEIGHT = 0.45, 2.5  # of a box, in font sizes
_INK_ALONE = 0.9  # of a box's height
_LONGEST_LIGATURE = 3  # letters
_OVERPRINTED = 0.35  # of a box's width and height
_INKED = 0.03  # of a box's height


@dataclass(frozen=True)
class Glyphs:
    """Places are measured along and across each glyph's own line, whichever way it is turned."""

    index: Array
    """In PDFium's text."""
    code: Array
    spaced: Array
    """Whether the file or PDFium has white space before the glyph."""
    box: Array
    """On the page."""
    start: Array
    end: Array
    style: Array
    """The row of `styles`."""
    styles: "Styles"

    def __len__(self) -> int:
        return len(self.index)

    def only(self, kept: Array) -> "Glyphs":
        names = "index", "code", "spaced", "box", "start", "end", "style"
        return replace(self, **{name: getattr(self, name)[kept] for name in names})

    @cached_property
    def text(self) -> str:
        """The glyphs, with their white space as single spaces."""
        codes = np.full(self.places[-1], 32, "<u4")
        codes[self.places[:-1]] = self.code
        return codes.tobytes().decode("utf-32-le", "surrogatepass")

    @cached_property
    def places(self) -> Array:
        """Where each glyph stands in `text`, and then its length."""
        steps = np.ones(len(self) + 1, int)
        steps[:-1] += self.spaced
        return np.asarray(steps.cumsum() - 1)


@dataclass(frozen=True)
class Styles:
    """A row for each stretch of glyphs that stand level with each other."""

    angle: Array
    """Whole degrees, anticlockwise."""
    base: Array
    low: Array
    high: Array
    size: Array
    slant: Array
    """Of italics that are made by shearing an upright font."""
    handle: list[int]
    """The text object."""
    font: list[int]
    face: list[bytes]
    """The font's name, which several fonts of a page may share."""


@contextmanager
def open_text(contents: PageObjects) -> Iterator["TextPage"]:
    """PDFium orders text as the page is shown, which reverses the lines of sideways text."""
    page = contents.page
    shown, upright = page.get_rotation(), 90 * contents.text_turns()
    if shown != upright:
        page.set_rotation(upright)
    try:
        text_page = page.get_textpage()
    finally:
        if shown != upright:
            page.set_rotation(shown)
    with closing(text_page):
        yield TextPage(text_page, contents.stated_astray())


class TextPage:
    def __init__(self, text_page: pdfium.PdfTextPage, stated: dict[int, Matrix]) -> None:
        self._stated = stated
        self.handle = handle = native.pointer(text_page)
        count = text_page.count_chars()
        text = text_page.get_text_range(errors="replace")
        # PDFium leaves some control codes out of the text, which shifts every position after them.
        if len(text) != count:
            codes = map(min, map(native.char_code, repeat(handle), range(count)), repeat(0x10FFFF))
            text = "".join(map(chr, codes))
        text = restore_shifted_ligatures(_PDFIUM_HYPHEN.sub(self._hyphen, text))
        if "\u00ad" in text:
            text = _INNER_SOFT_HYPHEN.sub(self._soft_hyphen, text)
        self._codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
        self._kinds = _KINDS.take(self._codes, mode="clip")

    def _hyphen(self, mark: re.Match[str]) -> str:
        """PDFium's mark for a hyphen at a line's end may also be a glyph's own code."""
        if native.char_is_hyphen(self.handle, mark.start()):
            return "-"
        return chr(native.char_code(self.handle, mark.start()))

    def _soft_hyphen(self, mark: re.Match[str]) -> str:
        """Within a line, one that has ink is an ordinary hyphen with that code in its font."""
        [(left, bottom, right, top)] = native.ink_boxes(self.handle, [mark.start()])
        return "-" if min(right - left, top - bottom) > _LEAST_INK else mark[0]

    @cached_property
    def _boxes(self) -> Array:
        """Of all but white space."""
        return self._char_boxes(np.flatnonzero(self._kinds != _BLANK).tolist())

    def _char_boxes(self, indexes: list[int]) -> Array:
        return self._on_page(native.char_boxes(self.handle, indexes), indexes)

    def ink_boxes(self, indexes: list[int]) -> Array:
        return self._on_page(native.ink_boxes(self.handle, indexes), indexes)

    def _on_page(self, places: Array, indexes: list[int]) -> Array:
        """With the letters that the file spells out where their glyphs are."""
        objects = native.char_objects(self.handle, indexes if self._stated else [])
        for handle in self._stated.keys() & objects.tolist():
            own = np.flatnonzero(objects == handle)
            places[own] = boxes.transform_all(places[own], self._stated[handle])
            if len(own) <= _LONGEST_LIGATURE:
                places[own] = boxes.union(places[own].tolist())
        return places

    def unmapped(self, indexes: Array) -> Array:
        flags = map(native.char_is_unmapped, repeat(self.handle), indexes.tolist())
        return np.fromiter(flags, np.int8, len(indexes)) > 0

    def glyphs(self, *, by_object: bool = False, garbled: Collection[int] = ()) -> Glyphs:
        """With `by_object`, no style covers two text objects.

        In the `garbled` fonts, only a glyph's ink tells whether it is a space.
        """
        is_glyph = self._kinds != _BLANK
        if garbled:
            self._find_ink(is_glyph, garbled)
        index = is_glyph.nonzero()[0]
        code = self._codes[index]
        if (odd := self._kinds[index] > 0).any():
            code[odd] = PRIVATE + (code[odd] & 0xFF)
        box = self._char_boxes(index.tolist()) if garbled else self._boxes
        spaced = np.zeros(len(index), np.bool_)
        spaced[1:] = index[1:] - index[:-1] > 1

        if (reprints := self._reprints(index, code, box)).size:
            kept = np.delete(np.arange(len(index)), reprints)
            index, code, spaced, box = index[kept], code[kept], spaced[kept], box[kept]

        left, bottom, right, top = box.T
        heights = top - bottom
        height = heights[1:]
        # Where a file states the text of a tab and the letters around it, PDFium puts them all on
        # the first one's ink, which may be none. The last goes to the word that it begins.
        low = (heights[:-1] < _INK_ALONE * height).nonzero()[0]
        low = low[~spaced[low + 1]]
        astray = low[(heights[low] == 0) | (left[low + 1] - right[low] > height[low])]
        if self._stated:  # in turned text, it shares the place of the letter before the tab
            shares = spaced[1:-1] & ~spaced[2:] & (box[1:-1] == box[:-2]).all(axis=1)
            astray = np.append(astray, shares.nonzero()[0] + 1)
        box[astray] = box[astray + 1]
        is_new = np.ones(len(index), np.bool_)
        is_new[1:] = (
            (abs(bottom[1:] - bottom[:-1]) + abs(top[1:] - top[:-1]) > _LEVEL * height)
            | (left[1:] - right[:-1] > _LEAP * height)
            | (left[1:] < left[:-1])
        )
        # The box around a sheared glyph reaches into the next, and only its object tells how far.
        reaches = (right[:-1] - left[1:] > _SHEARED * height) & (left[1:] > left[:-1]) & ~is_new[1:]
        if by_object or (reaches[1:] & reaches[:-1]).any():
            self._mark_objects(index, is_new)
        style = is_new.cumsum() - 1
        styles = self._styles(index[is_new].tolist(), box[is_new])
        start, end = left, right
        if styles.angle.any():
            start, end = _extent(box, styles.angle[style])
        if styles.slant.any():
            leans = styles.slant * (np.array([styles.low, styles.high]) - styles.base)
            start, end = start - leans.min(axis=0)[style], end - leans.max(axis=0)[style]
        return Glyphs(index, code, spaced, box, start, end, style, styles)

    def _reprints(self, index: Array, code: Array, box: Array) -> Array:
        """Glyphs that are drawn again at once, as a fill and its outline or shadow are."""
        left, bottom, right, top = box.T
        near = _OVERPRINTED * (right - left)
        found = []
        for lag in range(1, _LONGEST_LIGATURE + 1):
            alike = (code[lag:] == code[:-lag]) & (abs(left[lag:] - left[:-lag]) < near[lag:])
            for i in alike.nonzero()[0].tolist():
                is_level = abs(bottom[i + lag] - bottom[i]) < _OVERPRINTED * (top[i] - bottom[i])
                fits = is_level and abs(right[i + lag] - right[i]) < near[i + lag]
                if fits and self._are_two_printings(index[[i, i + lag]].tolist()):
                    found.append(i + lag)
        return np.array(found, int)

    def _are_two_printings(self, pair: list[int]) -> bool:
        """A ligature's letters share a place too, and turned letters' boxes overlap."""
        own, other = native.char_objects(self.handle, pair)
        return own != other and not native.char_matrices(self.handle, pair)[0, 1]

    def _mark_objects(self, index: Array, is_new: Array) -> None:
        """An object's glyphs follow each other, so only the ends of a stretch need asking."""
        firsts, lasts = (
            native.char_objects(self.handle, index[ends].tolist())
            for ends in (is_new, np.roll(is_new, -1))
        )
        mixed = np.flatnonzero((firsts != lasts)[is_new.cumsum() - 1])
        objects = native.char_objects(self.handle, index[mixed].tolist())
        is_new[mixed[1:]] |= objects[1:] != objects[:-1]

    def _styles(self, firsts: list[int], box: Array) -> Styles:
        a, b, c, d, e, f = native.char_matrices(self.handle, firsts).T
        x, y = native.char_origins(self.handle, firsts).T
        nominal = np.fromiter(map(native.char_font_size, repeat(self.handle), firsts), float)
        handles = list(map(native.char_object, repeat(self.handle), firsts))
        if self._stated:
            x, y = np.where([handle in self._stated for handle in handles], (e, f), (x, y))
        fonts = list(map(native.font_of, handles))
        angle = np.zeros(len(firsts), int)
        base, low, high = y, box[:, 1], box[:, 3]
        size = abs(nominal * d)
        if b.any() or (a * nominal < 0).any():
            turned = np.arctan2(b * nominal, a * nominal)
            angle = np.degrees(turned).round().astype(int) % 360
            turned = np.radians(angle)
            base = y * np.cos(turned) - x * np.sin(turned)
            low, high = _extent(box, angle + 90)
            size = abs(nominal * (d * np.cos(turned) - c * np.sin(turned)))
        height = high - low
        lowest, highest = _PLAUSIBLE_HEIGHT
        # Type 3 fonts state any size, so theirs is that of their tallest glyph.
        for i in ((height < lowest * size) | (height > highest * size)).nonzero()[0].tolist():
            if not lowest * size[i] <= height[i] <= highest * size[i]:
                alike = (np.array(fonts) == fonts[i]) & (size == size[i])
                if not lowest * size[i] <= (tallest := height[alike].max()) <= highest * size[i]:
                    size[alike] = tallest or size[i]
        names = {font: _face(native.font_name(font)) for font in set(fonts)}
        faces = [names[font] for font in fonts]
        area = a * d - b * c
        slant = (a * c + b * d) / np.where(area, area, np.inf)
        return Styles(angle, base, low, high, np.maximum(size, 1e-3), slant, handles, fonts, faces)

    def _find_ink(self, is_glyph: Array, fonts: Collection[int]) -> None:
        objects = native.char_objects(self.handle, range(len(self._codes)))
        own = [handle for handle in set(objects.tolist()) if native.font_of(handle) in fonts]
        index = np.isin(objects, np.array(own, np.uint64)).nonzero()[0].tolist()
        ink, loose = (f(self.handle, index) for f in (native.ink_boxes, native.char_boxes))
        thickness = (ink[:, 2:] - ink[:, :2]).min(axis=1)
        is_glyph[index] = thickness > _INKED * (loose[:, 2:] - loose[:, :2]).max(axis=1)


def _face(name: bytes) -> bytes:
    """Word processors set one paragraph in Arial and in Helvetica, which stands in for it."""
    return _SUBSET.sub(b"", name).replace(b"Helvetica", b"Arial").removesuffix(b"MT")


def _extent(box: Array, angle: Array) -> tuple[Array, Array]:
    """From where to where each box reaches in the direction of its `angle`."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    left, bottom, right, top = box.T
    middle = ((left + right) * cos + (bottom + top) * sin) / 2
    # The box around a slanting glyph is wider than the glyph.
    width, height, cos, sin = right - left, top - bottom, abs(cos), abs(sin)
    square = cos * cos - sin * sin
    is_diagonal = abs(square) < 0.1
    exact = (width * cos - height * sin) / np.where(is_diagonal, 1, square)
    length = np.where(is_diagonal, width / 2, exact)
    return middle - length / 2, middle + length / 2
