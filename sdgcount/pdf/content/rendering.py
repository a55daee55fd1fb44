"""A page, or a part of it, as pixels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from sdgcount.pdf import boxes
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

Pixels = NDArray[Any]
ALL_CHANNELS = slice(3)
_MAX_PIXELS = 16_000_000
_GREY = 1, raw.FPDFBitmap_Gray, raw.FPDF_GRAYSCALE
_COLOUR = 3, raw.FPDFBitmap_BGR, raw.FPDF_REVERSE_BYTE_ORDER
_SMALLEST_PAGE, _A4 = 400, 842  # points, on the longer side


def point_of(page: Box) -> float:
    """The size of a point in the page's own units.

    PDFium does not tell a page's /UserUnit, so a page too small for a report is taken for A4.
    """
    longer = max(page[2] - page[0], page[3] - page[1])
    return longer / _A4 if 0 < longer < _SMALLEST_PAGE else 1


@dataclass(frozen=True)
class Picture:
    """The page in its own orientation, whatever its /Rotate says."""

    pixels: Pixels
    page: Box
    """The part of the page that is shown."""
    scale: float
    """Pixels to the page's unit."""
    point: float = 1

    @property
    def pixels_per_point(self) -> float:
        return self.scale * self.point

    def window(self, box: Box) -> tuple[slice, slice]:
        scale = self.scale
        to_pixels: Matrix = (scale, 0, 0, -scale, -self.page[0] * scale, self.page[3] * scale)
        left, top, right, bottom = (max(0, round(v)) for v in boxes.transform(box, to_pixels))
        return slice(top, bottom), slice(left, right)

    def at(self, points: Pixels) -> Pixels:
        """The pixels nearest to points of the page."""
        x, y = points[..., 0] - self.page[0], self.page[3] - points[..., 1]
        rows = (y * self.scale).clip(0, self.pixels.shape[0] - 1).astype(int)
        columns = (x * self.scale).clip(0, self.pixels.shape[1] - 1).astype(int)
        return np.asarray(self.pixels[rows, columns])

    def box(self, corners: Pixels) -> Box:
        (left, top), (right, bottom) = corners.min(0) / self.scale, corners.max(0) / self.scale
        x, y = self.page[0], self.page[3]
        return float(x + left), float(y - bottom), float(x + right), float(y - top)

    def mask(self, places: list[Box]) -> NDArray[np.bool_]:
        covered = np.zeros(self.pixels.shape, np.bool_)
        for place in places:
            covered[self.window(boxes.grown(place, self.point))] = True
        return covered


def render(
    page: pdfium.PdfPage,
    dpi: float,
    part: Box | None = None,
    ground: int = 255,
    channel: int | slice | None = None,
) -> Picture:
    """In grey or one colour's `channel`, and without the notes that readers have added."""
    whole = page.get_bbox()
    point = point_of(whole)
    part = boxes.intersection(part or whole, whole)
    scale = min(dpi / 72 / point, (_MAX_PIXELS / (boxes.area(part) or 1)) ** 0.5)
    left, bottom, right, top = boxes.transform(part, (scale, 0, 0, scale, 0, 0))
    width, height = max(1, round(right - left)), max(1, round(top - bottom))
    frame = (
        whole[0] * scale - left,
        top - whole[3] * scale,
        (whole[2] - whole[0]) * scale,
        (whole[3] - whole[1]) * scale,
    )
    depth, kind, flags = _GREY if channel is None else _COLOUR
    pixels = np.full((height, width, depth), ground, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, kind, pixels.ctypes.data, width * depth)
    try:
        turns = -page.get_rotation() // 90 % 4
        raw.FPDF_RenderPageBitmap(bitmap, page, *map(round, frame), turns, flags)
    finally:
        raw.FPDFBitmap_Destroy(bitmap)
    return Picture(np.ascontiguousarray(pixels[..., channel or 0]), part, scale, point)
