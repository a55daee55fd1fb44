"""What only pixels show: icons, and text in pictures or outlines that is worth an OCR pass."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf import boxes, unread_guess
from sdgcount.pdf.assembling import assemble
from sdgcount.pdf.content.annotations import open_with_fields
from sdgcount.pdf.content.objects import PageObjects, switched_off
from sdgcount.pdf.content.rendering import Picture, Pixels, point_of, render
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.pixels.artwork import Artwork
from sdgcount.pdf.pixels.icons import icons_in
from sdgcount.pdf.pixels.strokes import (
    Lettering,
    clearest_channel,
    count_words,
    find_rows,
    is_in_photograph,
    large_rows,
)
from sdgcount.pdf.records import PICTURED, Box, Page, Region, Sighting

_LOOK_DPI = 110
# Signs in photographs stay below these numbers of words, from which a whole page is read.
_ALWAYS_WORDS = 15
_SHARE_OF_LAYER = 0.15
_FEW_WORDS = 8
_LARGE_WORDS = 2
_LABEL_WORDS = 1.5  # enough where they are typeset, or all that the page has
_EMBLEM_GAP = 3  # heights of a line
_LARGEST_LOGO = 40_000  # square points, with the ground around it
_MARGIN = 0.12  # share of the page at each edge, where pictures may be a running header
_CHANGED = 48  # grey levels


def look_at_page(layers: PageLayers, number: int) -> Page:
    layer = layers[number]
    with layers.pages(number) as objects:
        artwork = Artwork(objects)
        icons = icons_in(artwork)
        pictures = [] if layer.is_recognised_scan and layer.lines else list(_pictures(artwork))
    captions = [icon.box for icon in icons if icon.goal]
    layer = layers.without(number, captions) if captions else layer
    running = layers.running_lines(number, layer.margins)
    page = assemble(number, layer, running)
    known = [line.box for line in layer.lines] + captions
    parts = _parts_with_text(layers, page, pictures, known)
    # A page that is nothing but a picture of paper is a scan, whatever the quick look saw.
    if not (parts or page.text or icons):
        is_scan = unread_guess.may_hide_text(layers, number, "")
        parts = [Region(layer.box, None)] if is_scan else []
    if parts or page.lacks:
        sighting = Sighting(captions, parts, [line in running for line in layer.margins.lines])
        page = replace(page, lacks=page.lacks or PICTURED, awaits_ocr=sighting)
    claimed = tuple(sorted({icon.goal for icon in icons if icon.goal and not icon.poster}))
    return replace(page, icons=claimed, poster=any(icon.poster for icon in icons))


def _pictures(artwork: Artwork) -> Iterator[tuple[Region, Picture]]:
    """What was rendered for the icons, in one channel and the page's own orientation."""
    view = artwork.view
    if point_of(whole := view.page.get_bbox()) != 1:  # then those have too few pixels
        yield Region(whole, None), render_without_text(artwork.objects, _LOOK_DPI)
        return
    for area, colours in zip(artwork.areas, artwork.images, strict=True):
        part = Region(view.to_page(area), channel := clearest_channel(colours))
        grey = (
            cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY) if channel is None else colours[..., channel]
        )
        upright = np.ascontiguousarray(np.rot90(grey, view.page.get_rotation() // 90))
        yield part, Picture(upright, part.box, view.scale)


def _parts_with_text(
    layers: PageLayers, page: Page, pictures: list[tuple[Region, Picture]], known: list[Box]
) -> list[Region]:
    """All the page if it has many pictured words, and else the parts with a title or label."""
    left, bottom, right, top = whole = layers[page.number].box
    across, down = _MARGIN * (right - left), _MARGIN * (top - bottom)
    body = left + across, bottom + down, right - across, top - down
    fewest = min(_ALWAYS_WORDS, max(_FEW_WORDS, _SHARE_OF_LAYER * len(page.text.split())))
    parts, words, places = [], 0.0, np.reshape(known, (-1, 4))
    for part, picture in pictures:
        near = list(compress(known, boxes.overlapping(places, part.box)))
        rows = find_rows(picture, near)
        in_margin = not any(boxes.holds_centre(body, row.box) for row in rows)
        has_label = _typeset_words(picture, rows) >= _LABEL_WORDS
        may_be_header = page.text and in_margin and (has_label or count_words(rows) > _LABEL_WORDS)
        if may_be_header and _recurs(layers, page.number, boxes.union(row.box for row in rows)):
            continue
        words += count_words(rows)
        if has_label or count_words(large_rows(picture, near)) >= _LARGE_WORDS:
            parts.append(part)
    if words >= (fewest if page.text else _LABEL_WORDS):
        return [Region(whole, None), *(part for part, _ in pictures if part.channel is not None)]
    return parts


def _typeset_words(picture: Picture, rows: list[Lettering]) -> float:
    """Signs in photographs and logos are not the report's text."""
    typeset = [row for row in rows if not is_in_photograph(picture, row)]
    gaps = [row.to_drawing for row in typeset]
    if boxes.area(picture.page) < _LARGEST_LOGO * picture.point**2:  # one emblem serves all lines
        gaps = [min(gaps) for _ in gaps]
    # A logo has up to about six words beside its emblem. With no drawing, one word is enough.
    weights = (0.25 if gap < _EMBLEM_GAP else 1 if gap < np.inf else 2 for gap in gaps)
    return sum(row.words * weight for row, weight in zip(typeset, weights, strict=True))


def _recurs(layers: PageLayers, number: int, box: Box) -> bool:
    """Whether a nearby page shows the same in this place."""

    def pixels(number: int) -> Pixels:
        with open_with_fields(layers.document, number) as page:
            return render_without_text(PageObjects(page), _LOOK_DPI, box).pixels

    own = pixels(number)
    for other in (number - 2, number + 2, number - 1, number + 1):  # facing pages differ
        if 0 < other <= len(layers.document) and other not in layers.avoided:
            with suppress(UnreadableFileError):
                if (seen := pixels(other)).shape == own.shape and cv2.absdiff(
                    seen, own
                ).max() < _CHANGED:
                    return True
    return False


def render_without_text(
    objects: PageObjects, dpi: float, part: Box | None = None, channel: int | None = None
) -> Picture:
    with switched_off(objects.texts):
        return render(objects.page, dpi, part, channel=channel)
