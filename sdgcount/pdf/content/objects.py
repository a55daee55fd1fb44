"""What a page draws: its text objects, pictures and paths, and which part of each shows."""

import ctypes
import math
from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress, count, repeat
from statistics import mode
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf import boxes
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.content import native
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.records import Box

_NO_BOXES = np.empty((0, 4))
_PAPER = 0.5  # share of one tone, from which a picture is a document rather than a photograph
_SAMPLES = 5000
_TONES = bytes(min(value + 16, 255) // 32 for value in range(256))
_TURN_SAMPLE = 7
_GLYPH_SEGMENTS = 10  # fewer make a rule or a cell, not a letter


class Window(NamedTuple):
    """The part of the page that an object may paint."""

    box: Box
    is_shaped: bool = False
    """Whether it is less than its box, as a circle is."""


@dataclass(frozen=True)
class Group:
    """The objects of the page itself, or of one form placed on it."""

    matrix: Matrix
    window: Window
    texts: list[int]
    paths: list[int]
    pictures: list[int]
    shadings: list[int]

    _windows: dict[tuple[int, ...], Window] = field(default_factory=dict)

    @cached_property
    def paints(self) -> list[int]:
        return self.paths + self.pictures + self.shadings

    def edges(self, handles: list[int]) -> Array:
        """The objects' boxes on the page, one in each row."""
        if not handles:
            return _NO_BOXES
        found = native.bounds(handles)
        return found if self.matrix == boxes.IDENTITY else boxes.transform_all(found, self.matrix)

    def places(self, handles: list[int]) -> list[Box]:
        return [(a, b, c, d) for a, b, c, d in self.edges(handles).tolist()]

    def window_of(self, handle: int) -> Window:
        clip = native.clip_identity(handle)
        if clip not in self._windows:
            box, is_shaped = self.window
            for corners in native.clip_corners(handle):
                xs, ys = map(set, zip(*corners, strict=True))
                own = boxes.transform((min(xs), min(ys), max(xs), max(ys)), self.matrix)
                box = boxes.intersection(box, own)
                is_shaped |= (len(corners), len(xs), len(ys)) != (4, 2, 2)
            self._windows[clip] = Window(box, is_shaped)
        return self._windows[clip]


class PageObjects:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self.box: Box = page.get_bbox()
        handle = native.pointer(page)
        objects = map(native.page_object, repeat(handle), range(native.count_page_objects(handle)))
        self._painted: list[int] = []
        self.groups = list(self._walk(list(objects), boxes.IDENTITY, Window(self.box)))

    @cached_property
    def pictures(self) -> dict[int, Box]:
        return {
            handle: boxes.intersection(place, group.window_of(handle).box)
            for group in self.groups
            if group.pictures
            for handle, place in zip(group.pictures, group.places(group.pictures), strict=True)
        }

    @cached_property
    def picture_share(self) -> float:
        return sum(map(boxes.area, self.pictures.values())) / (boxes.area(self.box) or 1)

    @cached_property
    def outline_segments(self) -> int:
        """The size of the paths that are intricate enough to be letters."""
        sizes = (n for group in self.groups for n in map(native.count_segments, group.paths))
        return sum(n for n in sizes if n >= _GLYPH_SEGMENTS)

    @cached_property
    def _text_windows(self) -> dict[int, tuple[Box, Window]]:
        """Each text under a clip, with its place and window."""
        found = {}
        for group in self.groups:
            clipped = group.texts
            if group is self.groups[0]:  # PDFium forgets a clip that holds its object
                clips = map(native.count_clips, map(native.clip_path, clipped))
                clipped = list(compress(clipped, map((0).__lt__, clips)))
            for handle, place in zip(clipped, group.places(clipped), strict=True):
                found[handle] = place, group.window_of(handle)
        return found

    @cached_property
    def cut_texts(self) -> dict[int, Box]:
        """Each text that a clip cuts, with the box that it shows in."""
        windows = self._text_windows.items()
        return {text: w.box for text, (place, w) in windows if not boxes.holds(w.box, place)}

    @property
    def shaped_texts(self) -> list[int]:
        return [text for text, (_, window) in self._text_windows.items() if window.is_shaped]

    @cached_property
    def marked(self) -> dict[int, list[int]]:
        """The texts within each stretch of marked content."""
        depths = list(map(native.count_marks, self.texts))
        texts, deepest = list(compress(self.texts, depths)), max(depths, default=0)
        if deepest == 1:  # in a tagged file, that mark is nearly always the tag
            texts = [text for text in texts if native.content_id(text) < 0]
        found = defaultdict(list)
        for level in range(deepest):
            for mark, text in zip(map(native.mark_of, texts, repeat(level)), texts, strict=True):
                if mark:
                    found[mark].append(text)
        return found

    def stated_astray(self) -> dict[int, Matrix]:
        """Texts whose letters the file spells out and PDFium misplaces, with their forms' matrices.

        It lays them from left to right however the text is turned, and in the space of their form.
        """
        stated = {x for mark, own in self.marked.items() if native.states_text(mark) for x in own}
        return {
            text: group.matrix
            for group in (self.groups if stated else ())
            for text in stated.intersection(group.texts)
            if group.matrix != boxes.IDENTITY or (own := native.matrix(text))[1] or own[0] < 0
        }

    def text_turns(self) -> int:
        """The quarter turns, anticlockwise, of most of the text."""
        group = max(self.groups, key=lambda group: len(group.texts))
        sample = group.texts[:: len(group.texts) // _TURN_SAMPLE + 1]
        matrices = (boxes.then(native.matrix(handle), group.matrix) for handle in sample)
        return mode([round(math.atan2(m[1], m[0]) / (math.pi / 2)) % 4 for m in matrices] or [0])

    @cached_property
    def texts(self) -> list[int]:
        return [handle for group in self.groups for handle in group.texts]

    @cached_property
    def text_places(self) -> Array:
        return np.concatenate([group.edges(group.texts) for group in self.groups])

    @cached_property
    def text_colours(self) -> Array:
        return native.fill_colours(self.texts)

    @cached_property
    def paints(self) -> list[int]:
        """All that is drawn and is not text."""
        return [handle for group in self.groups for handle in group.paints]

    @cached_property
    def paint_places(self) -> Array:
        return np.concatenate([group.edges(group.paints) for group in self.groups])

    @cached_property
    def rank(self) -> dict[int, int]:
        """The order of painting."""
        return dict(zip(self._painted, count()))

    def group_of(self, paint: int) -> Group:
        """Of the object at this place in `paints`."""
        return self.groups[bisect_right(self._paints_after, paint)]

    @cached_property
    def _paints_after(self) -> list[int]:
        return list(accumulate(len(group.paints) for group in self.groups))

    @cached_property
    def letter_bearers(self) -> list[Box]:
        """The pictures, and where there are paths that may be letters."""
        found = list(self.pictures.values())
        for group in self.groups:
            outlines = [p for p in group.paths if native.count_segments(p) >= _GLYPH_SEGMENTS]
            if outlines:
                found.append(boxes.union(group.places(outlines)))
        return found

    def _walk(self, objects: list[int], matrix: Matrix, window: Window) -> Iterator[Group]:
        kinds: list[list[int]] = [[] for _ in range(raw.FPDF_PAGEOBJ_FORM + 1)]
        for handle, kind in zip(objects, map(native.object_type, objects), strict=True):
            kinds[kind].append(handle)
        _, texts, paths, pictures, shadings, forms = kinds
        group = Group(matrix, window, texts, paths, pictures, shadings)
        yield group
        done = 0
        for form in forms:
            place = objects.index(form, done)
            self._painted += objects[done:place]
            done = place + 1
            inner = map(native.form_object, repeat(form), range(native.count_form_objects(form)))
            yield from self._walk(
                list(inner), boxes.then(native.matrix(form), matrix), group.window_of(form)
            )
        self._painted += objects[done:]


@contextmanager
def switched_off(handles: Sequence[int]) -> Iterator[None]:
    """Rendering leaves these objects out meanwhile."""
    deque(map(native.set_active, handles, repeat(False)), 0)
    try:
        yield
    finally:
        deque(map(native.set_active, handles, repeat(True)), 0)


def is_paper(picture: int) -> bool:
    """Mostly, but not wholly, of one tone."""
    handle = raw.FPDFImageObj_GetBitmap(ctypes.cast(picture, raw.FPDF_PAGEOBJECT))
    if not handle:
        return False
    bitmap = pdfium.PdfBitmap.from_raw(handle)
    pixels = memoryview(bitmap.buffer).cast("B")
    step = (len(pixels) // bitmap.n_channels // _SAMPLES | 1) * bitmap.n_channels
    tones = Counter(pixels[::step].tobytes().translate(_TONES))
    return _PAPER <= max(tones.values()) / tones.total() < 1
