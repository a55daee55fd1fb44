"""Score icon recognition against the labelled pages: python -m evaluation.icons FOLDER

FOLDER holds the PDFs that icon-labels.csv names, directly or in `pdf/`. In that file, `goals` are
the goals that a page claims, and `examples` are the icons from which `--fit` computes the
prototypes, each as `goal left top width height` in points from the page's top left.
"""

import argparse
import csv
import io
import string
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from sdgcount.goals import NAMES
from sdgcount.icons import prototypes
from sdgcount.icons.candidates import candidates
from sdgcount.icons.geometry import Array, Rect, crop
from sdgcount.icons.marks import SIZE, read_marks, trimmed
from sdgcount.icons.search import LARGEST, SMALLEST, find_icons
from sdgcount.pdf.pixels.icons import page_icons
from sdgcount.pdf.pixels.page_view import SCALE, PageView

LABELS = Path(__file__).with_name("icon-labels.csv")
SPLITS = ("development", "held-out")
NUMERAL_FONTS = ("Helvetica", "Helvetica-Bold", "Times-Bold", "VeraBd")
NOT_GOALS = (*string.ascii_uppercase, "0", "18", "19", "20", "01", "02", "03", "04", "05", "06")


@dataclass(frozen=True)
class Label:
    file: str
    page: int
    goals: frozenset[int]
    poster: bool
    split: str
    examples: tuple[tuple[int, Rect], ...]


def read_labels() -> list[Label]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        return [
            Label(
                row["file"],
                int(row["page"]),
                frozenset(map(int, row["goals"].split())),
                row["poster"] == "1",
                row["split"],
                tuple(
                    (int(goal), Rect(*(float(value) * SCALE for value in box)))
                    for goal, *box in map(str.split, filter(None, row["examples"].split(";")))
                ),
            )
            for row in csv.DictReader(file)
        ]


def open_pages(folder: Path, labels: list[Label]) -> Iterator[tuple[Label, pdfium.PdfPage]]:
    for name, group in groupby(labels, key=lambda label: label.file):
        with pdfium.PdfDocument(folder / name) as document:
            for label in group:
                page = document[label.page - 1]
                yield label, page
                page.close()


def _jpeg(image: Array) -> Array:
    encoded = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 30])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB))


def _coarse(image: Array) -> Array:
    small = cv2.resize(image, None, None, 1 / SCALE, 1 / SCALE, cv2.INTER_AREA)
    return cv2.resize(small, image.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def _inverted(image: Array) -> Array:
    """Redraw each icon as its colour on white, with no square."""
    redrawn = image.copy()
    for tile in find_icons(image, SCALE):
        part = crop(redrawn, tile.box.grown(1))
        darkest = part.min(axis=2, keepdims=True).astype(np.float32)
        ink = ((darkest - min(tile.colour)) / (256 - min(tile.colour))).clip(0, 1)
        rim = round(0.04 * tile.box.side) + 1
        ink[:rim] = ink[-rim:] = ink[:, :rim] = ink[:, -rim:] = 0
        part[:] = 255 - ink * (255 - np.array(tile.colour))
    return redrawn


DEGRADATIONS: dict[str, Callable[[Array], Array]] = {
    "flat": lambda image: image,
    "jpeg": _jpeg,
    "72dpi": _coarse,
    "blur": lambda image: cv2.GaussianBlur(image, (0, 0), 1.0),
    "shifted": lambda image: (255 * (image / 255) ** (1.3, 1.0, 0.75)).astype(np.uint8),
    "grey": lambda image: cv2.merge([cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)] * 3),
    "sideways": lambda image: cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "inverted": _inverted,
}


def recognised(page: pdfium.PdfPage, degradation: str | None) -> list[tuple[int, bool]]:
    if degradation is None:
        return [(icon.goal, icon.poster) for icon in page_icons(page)]
    view = PageView(page)
    image = DEGRADATIONS[degradation](view.render(view.whole))
    return [(tile.goal, tile.poster) for tile in find_icons(image, view.scale)]


def score(folder: Path, labels: list[Label], degradation: str | None) -> None:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for label, page in open_pages(folder, labels):
        started = time.process_time()
        icons = recognised(page, degradation)
        microseconds = round((time.process_time() - started) * 1e6)
        goals = {goal for goal, poster in icons if not poster}
        poster = any(poster for _, poster in icons)
        wrong, missed = goals - label.goals, label.goals - goals
        if wrong or missed or poster != label.poster:
            print(
                f"{label.file} {label.page}: wrong {sorted(wrong)}, missed {sorted(missed)}, "
                f"poster {poster}"
            )
        for split in (label.split, "all"):
            totals[split].update(
                pages=1,
                right=len(goals & label.goals),
                wrong=len(wrong),
                missed=len(missed),
                posters=label.poster,
                found=poster and label.poster,
                false=poster and not label.poster,
                microseconds=microseconds,
            )
    print(
        "split        pages  right  wrong  missed  precision  recall  posters  false  CPU ms/page"
    )
    for split in (*SPLITS, "all"):
        if n := totals[split]:
            print(
                f"{split:12}{n['pages']:6}{n['right']:7}{n['wrong']:7}{n['missed']:8}"
                f"{n['right'] / max(n['right'] + n['wrong'], 1):11.1%}"
                f"{n['right'] / max(n['right'] + n['missed'], 1):8.1%}"
                f"{n['found']:7}/{n['posters']}{n['false']:7}"
                f"{n['microseconds'] / n['pages'] / 1000:13.1f}"
            )


def typeset_numerals() -> Iterator[tuple[int, Array]]:
    """The ink of 1 to 17 in common fonts, and with the value 0 that of their look-alikes."""
    pdfmetrics.registerFont(ttfonts.TTFont("VeraBd", "VeraBd.ttf"))
    texts = [(goal, str(goal), font) for goal in NAMES for font in NUMERAL_FONTS]
    texts += [(0, text, "Helvetica-Bold") for text in NOT_GOALS]
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(SIZE, SIZE))
    for _, text, font in texts:
        canvas.setFont(font, SIZE / 3)
        canvas.drawString(SIZE / 4, SIZE / 4, text)
        canvas.showPage()
    canvas.save()
    with pdfium.PdfDocument(buffer.getvalue()) as document:
        for (number, _, _), page in zip(texts, document, strict=True):
            yield number, trimmed(1 - page.render().to_numpy()[..., 0].astype(np.float32) / 255)


def fit(folder: Path, labels: list[Label]) -> None:
    examples: dict[int, list[Array]] = defaultdict(list)
    others: list[Array] = []
    for label, page in open_pages(folder, [label for label in labels if label.examples]):
        view = PageView(page)
        for goal, box in label.examples:
            if marks := read_marks(view.render(box, 2 * SIZE / box.side)):
                examples[goal].append(marks.ink)
        image = view.render(view.whole)
        squares, clusters = candidates(image, SMALLEST * SCALE, LARGEST * SCALE)
        others += [
            marks.ink for box in squares + clusters if (marks := read_marks(crop(image, box)))
        ]
    prototypes.save(prototypes.fit(examples, others, typeset_numerals()))
    print(f"Wrote {prototypes.STORE.name} from {sum(map(len, examples.values()))} icons")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=SPLITS, help="score only this part of the labels")
    parser.add_argument(
        "--degrade", choices=DEGRADATIONS, help="score spoilt pictures of the pages with icons"
    )
    parser.add_argument("--fit", action="store_true", help="compute the prototypes anew")
    options = parser.parse_args()
    folder = options.folder / "pdf" if (options.folder / "pdf").is_dir() else options.folder
    labels = [label for label in read_labels() if options.split in (None, label.split)]
    if missing := sorted({label.file for label in labels if not (folder / label.file).is_file()}):
        parser.error(f"{folder} lacks {len(missing)} of the labelled PDFs, such as {missing[0]}")
    cv2.setNumThreads(1)
    if options.fit:
        fit(folder, read_labels())
        return
    if options.degrade:
        labels = [label for label in labels if label.goals or label.poster]
    score(folder, labels, options.degrade)


if __name__ == "__main__":
    main()
