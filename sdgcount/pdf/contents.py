"""What a page draws: its text objects, pictures and paths, and which part of each shows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress, repeat
from statistics import mode

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf import boxes, native
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

NOWHERE: Box = (0, 0, -1, -1)
_INVISIBLE_MODES = {raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP}
_WHITE = [255, 255, 255, 255]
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

    def box(self, handle: int) -> Box:
        return boxes.transform(native.bounds(handle), self.matrix)

    def window_of(self, handle: int) -> Box:
        clips = (boxes.transform(clip, self.matrix) for clip in native.clip_boxes(handle))
        return reduce(boxes.intersection, clips, self.window)


class Contents:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.box: Box = page.get_bbox()
        handle = native.address(page)
        objects = map(native.page_object, repeat(handle), range(native.count_page_objects(handle)))
        self.groups = list(_groups(list(objects), boxes.IDENTITY, self.box))

    @cached_property
    def pictures(self) -> dict[int, Box]:
        return {
            handle: boxes.intersection(group.box(handle), group.window_of(handle))
            for group in self.groups
            for handle in group.pictures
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
    def cut_texts(self) -> dict[int, Box]:
        """Each text object that a clip cuts or that leaves no ink, with the part that shows."""
        cut = {}
        for group in self.groups:
            # PDFium forgets a clip that holds its object, so most objects have none.
            clips = map(native.count_clips, map(native.clip_path, group.texts))
            whole = group.window is self.box
            for handle in compress(group.texts, (n > 0 or not whole for n in clips)):
                window = group.window_of(handle)
                if not boxes.holds(window, group.box(handle)):
                    cut[handle] = window
        return cut

    def leaves_no_ink(self, handle: int, box: Box) -> bool:
        """Invisible or white text on bare paper. Over a scan it stands for what the scan shows."""
        style, colour = native.render_mode(handle), native.fill_colour(handle)
        filled = style == raw.FPDF_TEXTRENDERMODE_FILL
        if style in _INVISIBLE_MODES or (filled and colour[3] == 0):
            return not any(boxes.holds_centre(under, box) for under in self._letter_bearers)
        if filled and colour == _WHITE:
            return not any(boxes.share_inside(box, under) for under in self._backgrounds)
        return False

    def text_turns(self) -> int:
        """The quarter turns, anticlockwise, of most of the text."""
        group = max(self.groups, key=lambda group: len(group.texts))
        sample = group.texts[:: len(group.texts) // _TURN_SAMPLE + 1]
        matrices = (boxes.then(native.matrix(handle), group.matrix) for handle in sample)
        return mode([round(math.atan2(m[1], m[0]) / (math.pi / 2)) % 4 for m in matrices] or [0])

    def text_boxes(self) -> Iterator[tuple[int, Box]]:
        return ((handle, group.box(handle)) for group in self.groups for handle in group.texts)

    @cached_property
    def _letter_bearers(self) -> list[Box]:
        found = list(self.pictures.values())
        for group in self.groups:
            outlines = [p for p in group.paths if native.count_segments(p) >= _GLYPH_SEGMENTS]
            if outlines:
                found.append(boxes.union(map(group.box, outlines)))
        return found

    @cached_property
    def _backgrounds(self) -> list[Box]:
        return [g.box(h) for g in self.groups for h in (*g.pictures, *g.shadings, *g.paths)]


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
