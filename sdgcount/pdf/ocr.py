"""Reading lines from pixels, with the models that RapidOCR's package holds."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from sdgcount.pdf import boxes
from sdgcount.pdf.lines import Line
from sdgcount.pdf.records import Box
from sdgcount.pdf.rendering import Picture, Pixels
from sdgcount.pdf.strokes import inked_area

# Unless this is set before it loads, onnxruntime keeps a device ID and reports its use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import rapidocr

DPI = 200
SURE = 0.75  # the recogniser's own score
_DETECTION_DPI = 100
_DETECTION_PIXELS = 2_000_000
_SMALL_PRINT = 9.8  # points, as the detector measures a line
_LINE_HEIGHT = 48  # what the recogniser takes
_LONGEST_LINE = 4000
_ORIENTATION_SAMPLE = 3
# In line heights. Of a script that it lacks, the recogniser gives a few signs, and is sure of them.
_WIDEST_LETTER = 1.6


@cache
def _engine() -> Any:
    # Naming the files rules out a download.
    models = Path(rapidocr.__file__).parent / "models"
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.model_path": str(min(models.glob("*_det_*.onnx"))),
            "Det.limit_side_len": 32,
            "Rec.model_path": str(min(models.glob("*_rec_*.onnx"))),
            "Rec.rec_img_shape": [3, _LINE_HEIGHT, 2 * _LINE_HEIGHT],
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def recognise(strip: Pixels, turns: int = 0) -> tuple[str, float]:
    """The text of one line that is turned anticlockwise by `turns` quarters, and a score."""
    strip = np.ascontiguousarray(np.rot90(strip, -turns))
    if min(strip.shape) < 3 or strip.min() == strip.max():
        return "", 1.0
    width = min(_LONGEST_LINE, max(8, round(strip.shape[1] * _LINE_HEIGHT / strip.shape[0])))
    strip = cv2.resize(strip, (width, _LINE_HEIGHT), interpolation=cv2.INTER_CUBIC)
    result = _engine()(strip, use_det=False, use_cls=False, use_rec=True)
    return (result.txts[0].strip(), float(result.scores[0])) if result.txts else ("", 0.0)


def read_box(picture: Picture, box: Box, turns: int, padding: float = 1.5) -> tuple[str, float]:
    padding *= picture.point
    across, along = (padding / 2, padding) if turns % 2 == 0 else (padding, padding / 2)
    padded = box[0] - along, box[1] - across, box[2] + along, box[3] + across
    return recognise(picture.pixels[picture.window(padded)], turns)


def read_picture(picture: Picture, known: list[Box]) -> tuple[list[Line], int]:
    """The lines outside the `known` boxes in reading order, and how many were illegible."""
    covered = picture.mask(known)
    # The detector overlooks a lone line on a large, empty page.
    area = inked_area(picture)
    found = _detect(picture, _DETECTION_DPI, area) if area else []
    # Small print runs together at the usual resolution.
    if (
        found
        and np.quantile([min(b[2] - b[0], b[3] - b[1]) for b, _ in found], 0.25)
        < _SMALL_PRINT * picture.point
    ):
        found = _detect(picture, DPI, boxes.union(box for box, _ in found))
    strips = [
        (box, _straighten(picture.pixels, corners))
        for box, corners in found
        if (window := covered[picture.window(box)]).size and window.mean() < 0.4
    ]
    page_turns = _orientation([strip for _, strip in strips])
    lines, illegible = [], 0
    for box, strip in strips:
        height, width = np.rot90(strip, -page_turns).shape
        choices = (page_turns + 1, page_turns + 3) if height > 2 * width else (page_turns,)
        readings = [(*recognise(strip, turns), turns % 4) for turns in choices]
        text, score, turns = max(readings, key=lambda reading: reading[1])
        if text and score >= SURE and len(text) * _WIDEST_LETTER >= width / height:
            lines.append(Line.at(text, box, turns))
        else:
            illegible += width > 3 * height
    return sorted(
        lines, key=lambda line: (-round(line.high / 4 / picture.point), line.left)
    ), illegible


def _detect(picture: Picture, dpi: float, area: Box) -> list[tuple[Box, Pixels]]:
    """Each line's box, and its four corners in pixels, clockwise from the top left."""
    rows, columns = picture.window(boxes.grown(area, 20 * picture.point))
    pixels = picture.pixels[rows, columns]
    shrink = min(dpi / 72 / picture.pixels_per_point, (_DETECTION_PIXELS / pixels.size) ** 0.5)
    small = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    found = _engine()(small, use_det=True, use_cls=False, use_rec=False).boxes
    origin = np.array([columns.start, rows.start])
    corners = [] if found is None else (found / shrink + origin).astype(np.float32)
    return [(picture.box(each), each) for each in corners]


def _straighten(pixels: Pixels, corners: Pixels) -> Pixels:
    width, height = (max(1, round(float(np.hypot(*(corners[i] - corners[0]))))) for i in (1, 3))
    level = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    matrix = cv2.getAffineTransform(corners[[0, 1, 3]], level)
    return cv2.warpAffine(pixels, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _orientation(strips: list[Pixels]) -> int:
    """The quarter turns under which the page's longest lines read best."""
    sideways = sum(strip.shape[0] - strip.shape[1] for strip in strips) > 0
    along = 0 if sideways else 1
    sample = sorted(strips, key=lambda strip: -strip.shape[along])[:_ORIENTATION_SAMPLE]
    sample = [strip[:400] if sideways else strip[:, :400] for strip in sample]
    return max(
        (1, 3) if sideways else (0, 2),
        key=lambda turns: sum(recognise(strip, turns)[1] for strip in sample),
    )
