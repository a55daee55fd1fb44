"""What is painted over and under a page's texts."""

from itertools import compress

import numpy as np

from sdgcount.pdf.content import native
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.objects import PageObjects, switched_off
from sdgcount.pdf.content.rendering import ALL_CHANNELS, render

_SAME_COLOUR = 6  # levels of 255
_DRAWING = 100  # segments: from here on, a path leaves most of its box bare
_COVERS = 0.45  # share of the text's thickness
_THINNEST_COVER, _SEAM = 3, 0.3  # points
_AT_ONCE = 1 << 20  # pairs of a text and a shape
_COARSE_DPI = 24
_SPOTS = np.array([0.1, 0.5, 0.9])[:, None, None]


def obscured(contents: PageObjects) -> tuple[Array, Array, Array]:
    """For each text, whether it is painted over, has its ground's colour, and lies on paint."""
    texts, places = contents.text_places, _with_strips_joined(contents.paint_places)
    grounds, ground_rank = np.full((len(texts), 3), 255), np.full(len(texts), -1)
    covered = np.zeros(len(texts), np.bool_)
    thickness = _COVERS * (texts[:, 2:] - texts[:, :2]).min(axis=1)
    large = np.flatnonzero((places[:, 2:] - places[:, :2]).min(axis=1) > _THINNEST_COVER)
    step = _AT_ONCE // len(texts) + 1
    for some in (large[since : since + step] for since in range(0, len(large), step)):
        meets = _meet(texts, places[some], thickness)
        columns = np.flatnonzero(meets.any(axis=0))
        paths = [contents.paints[paint] for paint in some[columns].tolist()]
        # The count is negative for a picture or a gradient, and 2 for a bar that is a thick line.
        segments = np.fromiter(map(native.count_segments, paths), int)
        paints = (segments <= 2) | np.fromiter(map(native.is_filled, paths), np.bool_)
        if not paints.any():
            continue
        columns, segments = columns[paints], segments[paints]
        handles, meets = list(compress(paths, paints)), meets[:, columns]
        fills = native.fill_colours(handles)
        is_solid = (fills[:, 3] == 255) & (segments < _DRAWING)
        rank = np.array([contents.rank[handle] for handle in handles])
        is_over = rank > np.array([contents.rank[text] for text in contents.texts])[:, None]
        over = meets & is_over & is_solid
        for i in np.flatnonzero(over.any(axis=0)).tolist():
            window = contents.group_of(int(some[columns[i]])).window_of(handles[i]).box
            covered |= over[:, i] & _meet(texts, np.array([window]), thickness)[:, 0]
        under = np.where(meets & ~is_over, rank, -1)
        fills[segments < 0] = 255  # white text may be lost in a picture, as many are mostly white
        on_top = under.max(axis=1) > ground_rank
        grounds[on_top] = fills[under.argmax(axis=1)[on_top], :3]
        ground_rank = np.maximum(ground_rank, under.max(axis=1))
    is_lost = abs(contents.text_colours[:, :3] - grounds).max(axis=1) <= _SAME_COLOUR
    return covered, is_lost, ground_rank >= 0


def like_their_ground(contents: PageObjects, which: Array) -> set[int]:
    """The texts that have their own colour under their start, their middle or their end."""
    places = contents.text_places[which]
    part = (*places[:, :2].min(axis=0).tolist(), *places[:, 2:].max(axis=0).tolist())
    with switched_off(contents.texts):
        ground = render(contents.page, _COARSE_DPI, part, channel=ALL_CHANNELS)
    spots = places[:, :2] + _SPOTS * (places[:, 2:] - places[:, :2])
    differences = ground.at(spots) - contents.text_colours[which, :3]
    is_alike = (abs(differences).max(axis=2) <= _SAME_COLOUR).any(axis=0)
    return set(compress(compress(contents.texts, which), is_alike))


def _with_strips_joined(places: Array) -> Array:
    """Printer drivers cut pictures and gradients into strips. The last of a run stands for all."""
    sides, one, other = places[:, 2:] - places[:, :2], places[:-1], places[1:]
    is_long = sides > _THINNEST_COVER
    is_along = (is_long & ~is_long[:, ::-1])[1:]
    is_flush = (abs(one - other) < _SEAM).reshape(-1, 2, 2).all(axis=1)
    touches = (one[:, :2] - _SEAM < other[:, 2:]) & (other[:, :2] - _SEAM < one[:, 2:])
    goes_on = (is_along & is_flush).any(axis=1) & touches.all(axis=1)
    if not goes_on.any():
        return places
    firsts, joined = np.append(0, np.flatnonzero(~goes_on) + 1), places.copy()
    lasts = np.append(firsts[1:], len(places)) - 1
    joined[lasts, :2] = np.minimum.reduceat(places[:, :2], firsts)
    joined[lasts, 2:] = np.maximum.reduceat(places[:, 2:], firsts)
    return joined


def _meet(texts: Array, shapes: Array, thickness: Array) -> Array:
    """For each text and each shape, whether they share more than `thickness` both ways."""
    own, needed = texts[:, :, None], thickness[:, None]
    left, bottom, right, top = shapes.T
    wide = np.minimum(own[:, 2], right) - np.maximum(own[:, 0], left) > needed
    return np.asarray(wide & (np.minimum(own[:, 3], top) - np.maximum(own[:, 1], bottom) > needed))
