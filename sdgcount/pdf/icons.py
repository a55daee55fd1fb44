"""The SDG icons on one PDF page. Renders only where the page's objects leave room for one."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.icons.candidates import is_square
from sdgcount.icons.geometry import Array, Box
from sdgcount.icons.marks import SIZE
from sdgcount.icons.search import LARGEST, SMALLEST, find_icons
from sdgcount.pdf import native
from sdgcount.pdf.objects import PageObjects

SCALE = 1.5  # Pixels to the point: an icon of 20 points has 30.
MAX_PIXELS = 6_000_000  # A poster-sized page has large icons too.
MAX_DRAWINGS = 2500  # Beyond this, rendering the page is cheaper than asking about each.
PICTOGRAM_SEGMENTS = 10  # Rules, boxes and bars have fewer.
MIN_PICTOGRAM = 3.0  # In points.
# An inverted icon has no square, and its heading may be text: look this far around a drawing.
MIN_MARGIN, MAX_MARGIN = 8.0, 60.0

Edges = tuple[float, float, float, float]


@dataclass(frozen=True)
class Icon:
    """One icon. Goal 0 is the wheel of all 17.

    `box` is left, bottom, right, top in the page's user space. With `poster`, the icon claims
    nothing: it is part of the full set, or is greyed out beside the goals that were picked.
    """

    goal: int
    box: Edges
    poster: bool


def page_icons(page: pdfium.PdfPage) -> tuple[Icon, ...]:
    """The icons on a page, from the top down."""
    drawings = list(islice(_drawings(page), MAX_DRAWINGS))
    if not drawings:
        return ()
    view = PageView(page)
    boxes = [view.to_pixels(edges) for edges in drawings]
    areas = _bands(boxes, view) if len(drawings) < MAX_DRAWINGS else [view.whole]
    if not areas:
        return ()
    last = areas[-1]
    image = view.render(Box(0, 0, max(a.x + a.width for a in areas), last.y + last.height))
    tiles = find_icons(
        image,
        view.scale,
        areas=areas,
        hints=[box for box in boxes if box.overlap(view.whole) > 0],
        zoom=lambda box: view.render(box, 1.5 * SIZE / box.side),
    )
    return tuple(Icon(tile.goal, view.to_page(tile.box), tile.poster) for tile in tiles)


class PageView:
    """A page as it is displayed, cropped and rotated, measured in pixels from the top left."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        width, height = (max(side, 1.0) for side in page.get_size())
        self.scale = min(SCALE, math.sqrt(MAX_PIXELS / (width * height)))
        self.width, self.height = math.ceil(width * self.scale), math.ceil(height * self.scale)
        self.whole = Box(0, 0, self.width, self.height)
        x, y = self._point(0, 0)
        right_x, right_y = self._point(self.width, 0)
        down_x, down_y = self._point(0, self.height)
        a, b = (right_x - x) / self.width, (right_y - y) / self.width
        c, d = (down_x - x) / self.height, (down_y - y) / self.height
        self._to_page = pdfium.PdfMatrix(a, b, c, d, x, y)
        area = (a * d - b * c) or 1.0
        inverse = (d, -b, -c, a, c * y - d * x, b * x - a * y)
        self._to_pixels = pdfium.PdfMatrix(*(value / area for value in inverse))

    def to_pixels(self, edges: Edges) -> Box:
        left, top, right, bottom = self._to_pixels.on_rect(*edges)
        return Box(left, top, right - left, bottom - top)

    def to_page(self, box: Box) -> Edges:
        edges = self._to_page.on_rect(box.x, box.y, box.x + box.width, box.y + box.height)
        left, bottom, right, top = (round(edge, 2) for edge in edges)
        return left, bottom, right, top

    def render(self, box: Box, zoom: float = 1.0) -> Array:
        width, height = (max(round(side * zoom), 1) for side in box[2:])
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
        try:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            frame = (round(value * zoom) for value in (-box.x, -box.y, self.width, self.height))
            raw.FPDF_RenderPageBitmap(bitmap, self.page, *frame, 0, raw.FPDF_REVERSE_BYTE_ORDER)
            image: Array = bitmap.to_numpy().copy()
        finally:
            bitmap.close()
        return image

    def _point(self, column: int, row: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(self.page, 0, 0, self.width, self.height, 0, column, row, x, y)
        return x.value, y.value


def _drawings(page: pdfium.PdfPage) -> Iterator[Edges]:
    """The bounds of every picture, and of every path that could be part of an icon."""
    for group in PageObjects(page).groups:
        yield from group.places(group.pictures + group.shadings)
        for path, edges in zip(group.paths, group.places(group.paths), strict=True):
            if _could_be_icon(path, edges):
                yield edges


def _could_be_icon(path: int, edges: Edges) -> bool:
    box = Box(0, 0, edges[2] - edges[0], edges[3] - edges[1])
    if min(box.width, box.height) < MIN_PICTOGRAM:
        return False
    if is_square(box) and SMALLEST <= box.side <= LARGEST:
        return True
    return bool(native.count_segments(path) >= PICTOGRAM_SEGMENTS)


def _bands(boxes: list[Box], view: PageView) -> list[Box]:
    """Strips of the page that hold the boxes, from the top down."""
    bands: list[list[int]] = []
    grown = (
        box.grown(min(max(box.side, MIN_MARGIN * view.scale), MAX_MARGIN * view.scale))
        for box in boxes
    )
    for box in sorted(grown, key=lambda box: box.y):
        if not box.overlap(view.whole):
            continue
        left, top = int(max(box.x, 0)), int(max(box.y, 0))
        right = int(min(box.x + box.width, view.width))
        bottom = int(min(box.y + box.height, view.height))
        if bands and top <= bands[-1][3]:
            band = bands[-1]
            band[0], band[2], band[3] = (
                min(band[0], left),
                max(band[2], right),
                max(band[3], bottom),
            )
        else:
            bands.append([left, top, right, bottom])
    return [Box(left, top, right - left, bottom - top) for left, top, right, bottom in bands]
