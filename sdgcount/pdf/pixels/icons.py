"""The SDG icons on one PDF page.

Few pages have any, so the work goes in steps. The page's objects show where it has artwork. Those
parts are rendered without text and glanced at. Only a page that shows an icon is searched in full.
"""

import hashlib
import re
from contextlib import closing
from dataclasses import dataclass

import cv2
import numpy as np
import pypdfium2 as pdfium

from sdgcount.icons.geometry import Array, Rect
from sdgcount.icons.marks import SIZE
from sdgcount.icons.search import MAX_ZOOMS, Glance, Place, find_icons, glance, is_icon
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.pixels.artwork import Artwork
from sdgcount.pdf.pixels.page_view import PageView
from sdgcount.pdf.records import Box

LARGE_AREA = 100_000  # pixels
COARSE = 2 / 3  # A large area is glanced at with one pixel to the point.
CAPTION_HEIGHT = 0.6  # Of its numeral's, at most.
_GOAL_NUMBER = re.compile(r"\s*(?:1[0-7]|[1-9])(?![\d.,%/-])")
_REMEMBERED = 1000
_glances: dict[tuple[object, ...], Glance] = {}


@dataclass(frozen=True)
class Icon:
    """One icon. Goal 0 is the wheel of all 17.

    `box` is left, bottom, right, top in the page's user space. With `poster`, the icon claims
    nothing: it is part of the full set, or is greyed out beside the goals that were picked.
    """

    goal: int
    box: Box
    poster: bool


def page_icons(page: pdfium.PdfPage) -> tuple[Icon, ...]:
    """The icons on a page, from the top down."""
    return icons_in(Artwork(PageObjects(page)))


def icons_in(artwork: Artwork) -> tuple[Icon, ...]:
    view = artwork.view
    if not _shows_icon(view, artwork):
        return ()
    areas = artwork.rows()
    right, bottom = max(a.x + a.width for a in areas), max(a.y + a.height for a in areas)
    tiles = find_icons(
        view.render(Rect(0, 0, right, bottom)),
        view.scale,
        areas=areas,
        hints=artwork.squares_in(view.whole),
        zoom=lambda box: _zoom(view, box),
    )
    return tuple(Icon(tile.goal, view.to_page(tile.box), tile.poster) for tile in tiles)


def _shows_icon(view: PageView, artwork: Artwork) -> bool:
    if not artwork.areas:
        return False
    doubtful = [Place(box, square=True) for box in artwork.thumbnails[:MAX_ZOOMS]]
    tiles = [place.box for place in doubtful]
    for area, image in zip(artwork.areas, artwork.images, strict=True):
        # In a scan, no object tells where a very small icon lies.
        is_large = area.width * area.height > LARGE_AREA
        zoom = COARSE if is_large and len(artwork.texts) else 1.0
        hints = [box.moved(-area.x, -area.y).scaled(zoom) for box in artwork.squares_in(area)]
        seen = _glance_once(cv2.resize(image, None, fx=zoom, fy=zoom), view.scale * zoom, hints)
        if seen.has_icon:
            return True
        doubtful += (Place(_on_page(box, area, zoom), square) for box, square in seen.doubtful)
        tiles += (_on_page(box, area, zoom) for box in seen.tiles)
    if any(is_icon(_zoom(view, place.box), place) for place in doubtful[: 2 * MAX_ZOOMS]):
        return True
    return _has_numeral(view, artwork.texts, tiles)


def _glance_once(image: Array, scale: float, hints: list[Rect]) -> Glance:
    """Logos and backgrounds recur. The key is all that decides, so no page affects another."""
    key = hashlib.sha256(image.data).digest(), image.shape, scale, *hints
    if key not in _glances:
        if len(_glances) >= _REMEMBERED:
            _glances.clear()
        _glances[key] = glance(image, scale, hints)
    return _glances[key]


def _on_page(box: Rect, area: Rect, zoom: float) -> Rect:
    return box.scaled(1 / zoom).moved(area.x, area.y)


def _zoom(view: PageView, box: Rect) -> Array:
    return view.render(box, 1.5 * SIZE / box.side)


def _has_numeral(view: PageView, texts: Array, tiles: list[Rect]) -> bool:
    """Whether an icon's number may be real text, which the glance did not see."""
    left, top, right, bottom = texts.T
    height = bottom - top
    # Without a square, a numeral is known by the small caption that follows it, at its top.
    numerals, captions = np.s_[:-1], np.s_[1:]
    likely = np.zeros(len(texts), np.bool_)
    likely[numerals] = (
        (height[captions] < CAPTION_HEIGHT * height[numerals])
        & (right[captions] - left[captions] > 0.2 * height[numerals])
        & (abs(left[captions] - right[numerals]) < height[numerals])
        & (abs(top[captions] - top[numerals]) < 0.3 * height[numerals])
        & (right[numerals] - left[numerals] < 2 * height[numerals])
    )
    for tile in tiles:  # anywhere on it, as it may lie on its side
        x, y, width, depth = tile.grown(0.1 * tile.side)
        inside = (left > x) & (top > y) & (left < x + width) & (bottom < y + depth)
        likely |= inside & (height > 0.07 * tile.side) & (height < 0.5 * tile.side)
    if not likely.any():
        return False
    with closing(view.page.get_textpage()) as text:
        places = (view.to_page(Rect(a, b, c - a, d - b)) for a, b, c, d in texts[likely].tolist())
        return any(_GOAL_NUMBER.match(text.get_text_bounded(*place)) for place in places)
