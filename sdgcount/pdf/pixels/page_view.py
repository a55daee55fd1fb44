"""A page as it is displayed, in pixels, and pictures of its parts."""

import ctypes
import math

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.icons.geometry import Array, Rect
from sdgcount.pdf.records import Box

SCALE = 1.5  # Pixels to the point: an icon of 20 points has 30.
MAX_PIXELS = 6_000_000  # A poster-sized page has large icons too.


class PageView:
    """A page as it is displayed, cropped and rotated, measured in pixels from the top left."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        width, height = (max(side, 1.0) for side in page.get_size())
        self.scale = min(SCALE, math.sqrt(MAX_PIXELS / (width * height)))
        self.width, self.height = math.ceil(width * self.scale), math.ceil(height * self.scale)
        self.whole = Rect(0, 0, self.width, self.height)
        x, y = self._point(0, 0)
        right_x, right_y = self._point(self.width, 0)
        down_x, down_y = self._point(0, self.height)
        a, b = (right_x - x) / self.width, (right_y - y) / self.width
        c, d = (down_x - x) / self.height, (down_y - y) / self.height
        self._to_page = pdfium.PdfMatrix(a, b, c, d, x, y)
        area = (a * d - b * c) or 1.0
        inverse = (d, -b, -c, a, c * y - d * x, b * x - a * y)
        self._to_pixels = pdfium.PdfMatrix(*(value / area for value in inverse))

    def to_pixels(self, boxes: list[Box] | Array) -> Array:
        """A row of left, top, right and bottom for each."""
        a, b, c, d, e, f = self._to_pixels.get()
        corners = np.array(boxes).reshape(-1, 2, 2) @ ((a, b), (c, d)) + (e, f)
        first, second = corners[:, 0], corners[:, 1]  # still opposite after any quarter turn
        return np.hstack([np.minimum(first, second), np.maximum(first, second)])

    def to_page(self, box: Rect) -> Box:
        edges = self._to_page.on_rect(box.x, box.y, box.x + box.width, box.y + box.height)
        left, bottom, right, top = (round(edge, 2) for edge in edges)
        return left, bottom, right, top

    def render(self, box: Rect, zoom: float = 1.0) -> Array:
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
