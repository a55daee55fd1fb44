"""What only pixels show: icons, and text in pictures or outlines that is worth an OCR pass."""

from dataclasses import replace

import pypdfium2 as pdfium

from sdgcount.pdf import boxes, native, unread_guess
from sdgcount.pdf.annotations import open_with_fields
from sdgcount.pdf.assembling import assemble
from sdgcount.pdf.icons import page_icons
from sdgcount.pdf.layer import Layer
from sdgcount.pdf.objects import PageObjects, switched_off
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.records import PICTURED, Box, Page, Sighting
from sdgcount.pdf.rendering import Picture, point_of, render
from sdgcount.pdf.strokes import shows_large_words, shows_words

_LOOK_DPI = 110
_SOME_PICTURES = 0.01  # share of the page
_SOME_OUTLINES = 300  # segments: about three words
_LETTER_SEGMENTS = 10  # fewer make a rule or a cell
_MOST_PLACES = 300  # more cost more to tell apart than to look between
_GROUND = 10  # points
# Logos, signs in photographs and the labels of a small chart stay below these.
_ALWAYS_WORDS = 15
_SHARE_OF_LAYER = 0.15
_FEW_WORDS = 8
_BARE_PAGE_WORDS = 1.5
_LOGO_MARGIN = 0.08  # share of the page at its top and bottom


def look_at_page(layers: PageLayers, number: int) -> Page:
    layer = layers[number]
    with open_with_fields(layers.document, number) as shown:
        icons = page_icons(shown)
        captions = [icon.box for icon in icons if icon.goal]
        places = _places_for_letters(shown) if _may_picture_text(layer) else []
        picture = render_without_text(shown, _LOOK_DPI, boxes.union(places)) if places else None
    layer = layers.without(number, captions) if captions else layer
    page = assemble(number, layer, layers.running_lines(number, layer.margins))
    has_pictured = bool(
        picture and _shows_missing_text(picture, places, layer, captions, page.text)
    )
    # A page that is nothing but a picture of paper is a scan, whatever the quick look saw.
    if not (has_pictured or page.text or icons):
        has_pictured = unread_guess.may_hide_text(layers.document, number, layer, "")
    if has_pictured or page.lacks:
        page = replace(
            page, lacks=page.lacks or PICTURED, awaits_ocr=Sighting(captions, has_pictured)
        )
    claimed = tuple(sorted({icon.goal for icon in icons if icon.goal and not icon.poster}))
    return replace(page, icons=claimed, poster=any(icon.poster for icon in icons))


def _may_picture_text(layer: Layer) -> bool:
    has_room = layer.picture_share >= _SOME_PICTURES or layer.outline_segments >= _SOME_OUTLINES
    return has_room and not (layer.is_recognised_scan and layer.lines)


def _places_for_letters(page: pdfium.PdfPage) -> list[Box]:
    """The pictures, gradients and intricate paths that show, each with some ground around it."""
    objects = PageObjects(page)
    places = list(objects.pictures.values())
    for group in objects.groups:
        outlines = [p for p in group.paths if native.count_segments(p) >= _LETTER_SEGMENTS]
        places += group.places(outlines + group.shadings)
    if len(places) > _MOST_PLACES:
        places = [boxes.union(places)]
    ground = _GROUND * point_of(objects.box)
    shown = (boxes.intersection(place, objects.box) for place in places)
    return [boxes.grown(place, ground) for place in shown if boxes.area(place)]


def _shows_missing_text(
    picture: Picture, places: list[Box], layer: Layer, captions: list[Box], text: str
) -> bool:
    known = [line.box for line in layer.lines] + captions
    if shows_large_words(picture, known):
        return True
    if not text:
        return shows_words(picture, places, known, _BARE_PAGE_WORDS)
    left, bottom, right, top = layer.box
    depth = _LOGO_MARGIN * (top - bottom)
    margins = [(left, bottom, right, bottom + depth), (left, top - depth, right, top)]
    fewest = min(_ALWAYS_WORDS, max(_FEW_WORDS, _SHARE_OF_LAYER * len(text.split())))
    return shows_words(picture, places, known + margins, fewest)


def render_without_text(page: pdfium.PdfPage, dpi: float, part: Box | None = None) -> Picture:
    with switched_off(PageObjects(page).texts):
        return render(page, dpi, part)
