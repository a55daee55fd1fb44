"""A few pictured words on a page full of text: a label is read, a logo or a sign is not."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from reportlab.lib.utils import ImageReader

from sdgcount.pdf.records import Depth
from tests.support.pdfs import VERA, edited, filler, pdf_bytes, picture_of, write
from tests.support.reading import prose, read, report, words

LABEL = "Biodiversity and climate"
DENSITY = 3  # pixels to the point


def label(text=LABEL, size=9, ink="black", ground="white", indent=4):
    font = ImageFont.truetype(VERA, DENSITY * size)
    sides = round(font.getlength(text)) + DENSITY * (indent + 4), DENSITY * 2 * size
    image = Image.new("RGB", sides, ground)
    ImageDraw.Draw(image).text((DENSITY * indent, size), text, ink, font)
    return image


def place(canvas, image, x=72, y=200, kind="PNG"):
    image.save(stream := io.BytesIO(), kind)
    canvas.drawImage(ImageReader(stream), x, y, image.width / DENSITY, image.height / DENSITY)


def full_page(image, **options):
    def draw(canvas):
        write(canvas, filler(1, 28), y=740)
        place(canvas, image, **options)

    return pdf_bytes(draw)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("y", [200, 20, 810])
@pytest.mark.parametrize("size", [7, 12])
def test_a_small_picture_of_text_is_read_wherever_it_lies(size, y, kind):
    [page] = read(full_page(label(size=size), y=y, kind=kind))
    assert (words(page)["biodiversity"], words(page)["climate"], page.lacks) == (1, 1, "")


@pytest.mark.parametrize("text", ["Biodiversity", "Clean water", "ZERO HUNGER"])
def test_one_or_two_pictured_words_are_read(text):
    assert text in read(full_page(label(text, size=11)))[0].text


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_label_is_found_on_a_turned_page(rotation):
    data = edited(full_page(label()), lambda page: page.rotate(rotation))
    assert LABEL in read(data)[0].text


@pytest.mark.parametrize(
    ("ink", "ground"), [((255, 0, 0), (0, 130, 0)), ((0, 90, 255), (200, 40, 0))]
)
def test_letters_that_differ_from_their_ground_only_in_hue_are_read(ink, ground):
    assert LABEL in read(full_page(label(size=12, ink=ink, ground=ground)))[0].text


def test_a_title_cut_out_of_a_gradient_is_read():
    def draw(canvas):
        write(canvas, filler(1, 28), y=740)
        path = canvas.beginPath()
        for y, x in np.argwhere(np.array(label(size=12).convert("L")) < 128).tolist():
            path.rect(72 + x / DENSITY, 220 - y / DENSITY, 1 / DENSITY, 1 / DENSITY)
        canvas.clipPath(path, stroke=0)
        canvas.linearGradient(72, 200, 300, 200, ["navy", "darkred"])

    assert LABEL in read(pdf_bytes(draw))[0].text


def test_a_pictured_header_costs_no_ocr_but_a_footnote_that_changes_is_read():
    def header(canvas, _):
        place(canvas, label("Clean Water Berhad annual report"), y=810)

    def footnote(canvas, number):
        place(canvas, label(LABEL if number == 3 else "Figures were audited"), y=20)

    pages = read(pdf_bytes(*report(header, footnote)), [3, 4])
    assert [(words(p)["water"], words(p)["climate"], p.method) for p in pages] == [
        (0, 1, "text+ocr"),
        (0, 0, "text"),
    ]


def test_a_logo_costs_no_ocr():
    logo = label("Clean Water Berhad", indent=28)
    ImageDraw.Draw(logo).regular_polygon((30, 27, 26), 5, fill="navy")
    assert not read(full_page(logo), depth=Depth.LOOK)[0].awaits_ocr


def test_a_sign_in_a_photograph_costs_no_ocr():
    noise = np.random.default_rng(1).integers(0, 255, (40, 60, 3), np.uint8)
    photo = Image.fromarray(noise).resize((900, 600)).filter(ImageFilter.GaussianBlur(6))
    photo.paste(label("Drinking water only", size=12), (200, 300))
    assert not read(full_page(photo, y=100), depth=Depth.LOOK)[0].awaits_ocr


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_without_rendering_a_pictured_paragraph_marks_a_full_page(kind):
    paragraph = picture_of(prose, dpi=72 * DENSITY).crop((180, 500, 1500, 800))
    chart = Image.new("RGB", paragraph.size, "white")
    for n in range(12):
        ImageDraw.Draw(chart).rectangle((100 * n, 20 * n, 100 * n + 50, 290), "navy")
    pages = [read(full_page(p, y=100, kind=kind), depth=Depth.LAYER)[0] for p in (paragraph, chart)]
    assert [page.lacks for page in pages] == ["picture of text", ""]
