"""Home-made SDG tiles for tests: the official colour, the numeral, the name and a simple sketch.

Goals in SKETCHED have a pictogram near enough to the real one to be known by shape, and so also in
grey or without a square. The others get a plain disc, and are known by numeral and colour.
"""

import io
import math
from collections.abc import Callable, Iterable

import pypdfium2 as pdfium
from PIL import Image
from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfgen.canvas import Canvas

from sdgcount.goals import COLOURS, NAMES

SKETCHED = (4, 8, 10, 13, 17)


def draw_tile(
    canvas: Canvas,
    goal: int,
    x: float,
    y: float,
    side: float = 48,
    *,
    colour: Color | None = None,
    inverted: bool = False,
    radius: float = 0,
    caption: bool = True,
) -> None:
    """Draw a tile with its bottom left corner at x, y. Numeral and caption are real text."""
    colour = colour or HexColor(COLOURS[goal])
    ground, ink = (white, colour) if inverted else (colour, white)
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(side / 100, side / 100)
    if not inverted:
        canvas.setFillColor(ground)
        canvas.roundRect(0, 0, 100, 100, radius, stroke=0, fill=1)
    canvas.setFillColor(ink)
    canvas.setStrokeColor(ink)
    _write(canvas, str(goal), 9, 71, 26, 70)
    if caption:
        words = NAMES[goal].upper().split()
        half = (len(words) + 1) // 2
        for line, height in ((words[:half], 82), (words[half:], 71)):
            text = " ".join(line)
            _write(canvas, text, 25 if goal < 10 else 33, height, 10.5, min(65, 850 / len(text)))
    draw_pictogram(canvas, goal, ground)
    canvas.restoreState()


def draw_row(
    canvas: Canvas,
    goals: Iterable[int],
    x: float,
    y: float,
    side: float = 48,
    gap: float = 4,
    **style,
) -> None:
    for index, goal in enumerate(goals):
        draw_tile(canvas, goal, x + index * (side + gap), y, side, **style)


def draw_poster(
    canvas: Canvas,
    x: float,
    y: float,
    side: float = 48,
    style: Callable[[int], dict] = lambda goal: {},
) -> None:
    """All 17 in three rows. `style` gives the options of `draw_tile` for each goal."""
    for goal in NAMES:
        row, column = divmod(goal - 1, 6)
        draw_tile(
            canvas, goal, x + column * side * 1.08, y + (2 - row) * side * 1.08, side, **style(goal)
        )


def draw_wheel(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """The ring of the 17 colours, centred on x, y."""
    canvas.saveState()
    step = 360 / len(COLOURS)
    for goal, code in COLOURS.items():
        canvas.setFillColor(HexColor(code))
        corners = (x - radius, y - radius, x + radius, y + radius)
        canvas.wedge(*corners, 90 - goal * step, step - 2, stroke=0, fill=1)
    canvas.setFillColor(white)
    canvas.circle(x, y, 0.58 * radius, stroke=0, fill=1)
    canvas.restoreState()


def tile_picture(goal: int, pixels: int = 128, **style) -> Image.Image:
    """A tile as a picture, for `canvas.drawImage(ImageReader(picture), ...)`."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(100, 100))
    draw_tile(canvas, goal, 0, 0, 100, **style)
    canvas.save()
    with pdfium.PdfDocument(buffer.getvalue()) as document:
        return document[0].render(scale=4).to_pil().convert("RGB").resize((pixels, pixels))


def _write(canvas: Canvas, words: str, x: float, y: float, size: float, narrow: float) -> None:
    canvas.saveState()
    text = canvas.beginText(x, y)
    text.setFont("Helvetica-Bold", size)
    text.setHorizScale(narrow)
    text.textOut(words)
    canvas.drawText(text)
    canvas.restoreState()


def _polygon(canvas: Canvas, *points: tuple[float, float]) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, stroke=0, fill=1)


def draw_pictogram(canvas: Canvas, goal: int, ground: Color) -> None:
    """The sketch alone, in the current colours, on a tile of 100 units."""
    if goal == 4:  # An open book and a pencil.
        _polygon(canvas, (25, 57), (43, 49), (43, 17), (25, 25))
        _polygon(canvas, (65, 57), (47, 49), (47, 17), (65, 25))
        canvas.setLineWidth(2)
        canvas.lines([(20, 52, 20, 19), (20, 19, 45, 13), (45, 13, 70, 19), (70, 19, 70, 52)])
        _polygon(canvas, (76, 55), (81, 55), (81, 20), (78.5, 13), (76, 20))
    elif goal == 8:  # Bars under a rising line.
        for left, top in ((25, 30), (38, 37), (51, 33), (64, 46)):
            _polygon(canvas, (left, 12), (left, top - 5), (left + 9, top + 2), (left + 9, 12))
        canvas.setLineWidth(4)
        canvas.lines([(24, 33, 43, 50), (43, 50, 53, 41), (53, 41, 74, 61)])
    elif goal == 10:  # An equals sign between four arrowheads.
        canvas.rect(38, 38, 24, 6, stroke=0, fill=1)
        canvas.rect(38, 28, 24, 6, stroke=0, fill=1)
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            x, y = 50 + 17 * dx, 36 + 15 * dy
            _polygon(
                canvas,
                (x + 9 * dy, y + 9 * dx),
                (x - 9 * dy, y - 9 * dx),
                (x + 11 * dx, y + 11 * dy),
            )
    elif goal == 13:  # An eye.
        lid = [(50 + 38 * t / 8, 19 * (1 - (t / 8) ** 2)) for t in range(-8, 9)]
        _polygon(canvas, *((x, 36 + h) for x, h in lid), *((x, 36 - h) for x, h in lid[::-1]))
        canvas.setFillColor(ground)
        canvas.circle(50, 36, 15, stroke=0, fill=1)
    elif goal == 17:  # Five linked rings.
        canvas.setLineWidth(2.5)
        for turn in range(5):
            angle = 2 * math.pi * turn / 5
            canvas.circle(50 + 14 * math.sin(angle), 35 + 14 * math.cos(angle), 13)
    else:
        canvas.circle(50, 34, 22, stroke=0, fill=1)
