"""What a page draws: its text objects, pictures and paths, and which part of each shows."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import compress, repeat
from statistics import mode

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf import boxes, native
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

_INVISIBLE_MODES = {raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP}
_WHITE = (255, 255, 255, 255)
_PALE = 240
_TURN_SAMPLE = 7
_GLYPH_SEGMENTS = 10  # fewer make a rule or a cell, not a letter


@dataclass(frozen=True)
class Group:
    """The objects of the page itself, or of one form placed on it."""

    matrix: Matrix
    window: Box
    """The part of the page that the group may paint."""
    texts: list[int]
    paths: list[int]
    pictures: list[int]
    shadings: list[int]

    _windows: dict[tuple[int, ...], Box] = field(default_factory=dict)

    def places(self, handles: list[int]) -> list[Box]:
        found = native.bounds(handles)
        return (
            found
            if self.matrix == boxes.IDENTITY
            else [boxes.transform(b, self.matrix) for b in found]
        )

    def window_of(self, handle: int) -> Box:
        clip = native.clip_identity(handle)
        if clip not in self._windows:
            clips = (boxes.transform(box, self.matrix) for box in native.clip_boxes(handle))
            self._windows[clip] = reduce(boxes.intersection, clips, self.window)
        return self._windows[clip]


class PageObjects:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self.box: Box = page.get_bbox()
        handle = native.pointer(page)
        objects = map(native.page_object, repeat(handle), range(native.count_page_objects(handle)))
        self.groups = list(_groups(list(objects), boxes.IDENTITY, self.box))

    @cached_property
    def pictures(self) -> dict[int, Box]:
        return {
            handle: boxes.intersection(place, group.window_of(handle))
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
    def cut_texts(self) -> dict[int, tuple[Box, Box]]:
        """Each text object that a clip cuts, with its place and the window that it shows in."""
        cut = {}
        for group in self.groups:
            clipped = group.texts
            if group.window is self.box:  # PDFium forgets a clip that holds its object
                clips = map(native.count_clips, map(native.clip_path, clipped))
                clipped = list(compress(clipped, map((0).__lt__, clips)))
            for handle, place in zip(
                clipped, group.places(clipped) if clipped else (), strict=True
            ):
                if not boxes.holds(window := group.window_of(handle), place):
                    cut[handle] = place, window
        return cut

    def inkless(self, handles: Sequence[int], places: Sequence[Box]) -> Iterator[int]:
        """Which of these are invisible, or white on bare paper.

        Invisible text over a scan or over outlines stands for what they show.
        """
        styles = zip(map(native.render_mode, handles), native.fill_colours(handles), strict=True)
        for i, (style, colour) in enumerate(styles):
            filled = style == raw.FPDF_TEXTRENDERMODE_FILL
            if style in _INVISIBLE_MODES or (filled and not colour[3]):
                if not boxes.any_overlaps(self._letter_bearers, places[i]):
                    yield i
            elif filled and colour == _WHITE:
                on_bare_paper = not boxes.any_overlaps(self._backgrounds, places[i])
                if on_bare_paper and self._is_really_white(handles[i]):
                    yield i

    def _is_really_white(self, handle: int) -> bool:
        """PDFium also gives white as the colour of text that is filled with a gradient."""
        text = ctypes.cast(handle, raw.FPDF_PAGEOBJECT)
        if not (drawn := raw.FPDFTextObj_GetRenderedBitmap(self._page.pdf, self._page, text, 1)):
            return False
        pixels = bytes(pdfium.PdfBitmap.from_raw(drawn).buffer)
        inked = zip(pixels[0::4], pixels[1::4], pixels[2::4], pixels[3::4], strict=True)
        return all(
            min(blue, green, red) > _PALE for blue, green, red, alpha in inked if alpha > _PALE // 2
        )

    def is_recognised_scan(self) -> bool:
        styles = [native.render_mode(handle) for group in self.groups for handle in group.texts]
        return 2 * sum(style in _INVISIBLE_MODES for style in styles) > len(styles)

    def text_turns(self) -> int:
        """The quarter turns, anticlockwise, of most of the text."""
        group = max(self.groups, key=lambda group: len(group.texts))
        sample = group.texts[:: len(group.texts) // _TURN_SAMPLE + 1]
        matrices = (boxes.then(native.matrix(handle), group.matrix) for handle in sample)
        return mode([round(math.atan2(m[1], m[0]) / (math.pi / 2)) % 4 for m in matrices] or [0])

    @cached_property
    def text_places(self) -> dict[int, Box]:
        return {
            h: box for g in self.groups for h, box in zip(g.texts, g.places(g.texts), strict=True)
        }

    @cached_property
    def _letter_bearers(self) -> list[Box]:
        found = list(self.pictures.values())
        for group in self.groups:
            outlines = [p for p in group.paths if native.count_segments(p) >= _GLYPH_SEGMENTS]
            if outlines:
                found.append(boxes.union(group.places(outlines)))
        return found

    @cached_property
    def _backgrounds(self) -> list[Box]:
        return [box for g in self.groups for box in g.places(g.pictures + g.shadings + g.paths)]


def _groups(objects: list[int], matrix: Matrix, window: Box) -> Iterator[Group]:
    kinds: list[list[int]] = [[] for _ in range(raw.FPDF_PAGEOBJ_FORM + 1)]
    for handle, kind in zip(objects, map(native.object_type, objects), strict=True):
        kinds[kind].append(handle)
    _, texts, paths, pictures, shadings, forms = kinds
    group = Group(matrix, window, texts, paths, pictures, shadings)
    yield group
    for form in forms:
        inner = map(native.form_object, repeat(form), range(native.count_form_objects(form)))
        yield from _groups(
            list(inner), boxes.then(native.matrix(form), matrix), group.window_of(form)
        )
