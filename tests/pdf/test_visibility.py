"""What is covered, switched off or a reader's own is not counted. Form fields are."""

import io

import pytest
from PIL import Image
from pypdf.generic import NameObject, RectangleObject, read_object
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader

from sdgcount.pdf.records import Depth
from sdgcount.text.words import BLOCK_END
from tests.support.pdfs import edited, filler, pdf_bytes, picture_of, scan_of, write
from tests.support.reading import TERMS, prose, read, terms, words


def seen(data, depth=Depth.LAYER):
    return words(read(data, depth=depth)[0])


def parsed(source):
    return read_object(io.BytesIO(source.encode() + b" "), None)


@pytest.mark.parametrize(("alpha", "expected"), [(1, 0), (0.4, 1)])
def test_a_box_hides_the_words_under_it_unless_they_show_through(alpha, expected):
    def draw(canvas):
        write(canvas, "hunger and poverty")
        canvas.setFillColorRGB(0.9, 0.9, 1, alpha)
        canvas.rect(70, 635, 38, 16, stroke=0, fill=1)

    found = seen(pdf_bytes(draw))
    assert (found["hunger"], found["poverty"]) == (expected, 1)


def test_a_picture_hides_the_words_under_it():
    def draw(canvas):
        prose(canvas)
        write(canvas, "hunger", y=300)
        canvas.drawImage(ImageReader(picture_of("", dpi=10)), 50, 250, 200, 100)

    assert seen(pdf_bytes(draw))["hunger"] == 0


FLATTENED = [
    "The growth of clean water supply is in line with our climate plans,",
    "while the renewable energy projects have all been completed on",
    "time, together with the nature reserve that we look after today.",
]


@pytest.mark.parametrize("edge", [(60, 21), (60, 100), (131, 77), (200, 300)])
@pytest.mark.parametrize("as_clip", [False, True])
def test_words_count_once_where_a_picture_shows_what_it_covers(edge, as_clip):
    """Flattening for print puts the part of a paragraph that meets a shadow into a picture."""
    left, width = edge

    def paragraph(canvas):
        write(canvas, FLATTENED)

    def draw(canvas):
        paragraph(canvas)
        tile = canvas.beginPath()
        tile.rect(left, 590, width, 70)
        canvas.clipPath(tile, stroke=0)
        canvas.drawImage(ImageReader(picture_of("" if as_clip else paragraph, 200)), 0, 0, *A4)
        for row, line in enumerate(FLATTENED if as_clip else ()):
            canvas.addLiteral(f"q BT 7 Tr /F1 11 Tf 72 {640 - 14.85 * row} Td ({line}) Tj ET")
            canvas.drawImage(ImageReader(Image.new("RGB", (9, 9))), left, 590, width, 70)
            canvas.addLiteral("Q")

    [page] = read(pdf_bytes(draw))
    assert page.text == "\n".join(FLATTENED) + BLOCK_END


def test_a_picture_of_other_words_hides_the_words_under_it():
    def draw(canvas):
        write(canvas, filler(1), y=300)
        write(canvas, FLATTENED)
        picture = picture_of(lambda c: write(c, FLATTENED[1:] + FLATTENED[:1]), 200)
        canvas.drawImage(ImageReader(picture.crop((0, 0, 1654, 1169))), 0, 421, A4[0], 421)

    assert seen(pdf_bytes(draw))["water"] == 0


def test_a_label_that_is_covered_and_printed_again_counts_once():
    def draw(canvas):
        write(canvas, "hunger")
        canvas.setFillGray(0.8)
        canvas.rect(60, 630, 90, 30, stroke=0, fill=1)
        canvas.setFillGray(0)
        write(canvas, "hunger")

    assert seen(pdf_bytes(draw))["hunger"] == 1


@pytest.mark.parametrize("colour", [(1, 1, 1), (0, 0, 0), (0.1, 0.5, 0.3)])
def test_text_in_the_colour_of_its_ground_is_dropped(colour):
    def draw(canvas):
        canvas.setFillColorRGB(*colour)
        canvas.rect(0, 0, 600, 400, stroke=0, fill=1)
        write(canvas, "hunger", y=300)

    assert seen(pdf_bytes(draw))["hunger"] == 0


HUNGER = "BT /F1 12 Tf 72 600 Td (hunger) Tj ET"


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        (f"1 G 1 Tr {HUNGER}", 0),
        (f"1 Tr {HUNGER}", 1),
        (f"1 G 1 g 2 Tr {HUNGER}", 0),
        (f"1 g 2 Tr {HUNGER}", 1),
        (f"{HUNGER} 1 g 60 590 200 14 re f 60 604 200 14 re f", 0),
        (f"{HUNGER} 1 G 30 w 60 604 m 260 604 l S", 0),
        (f"{HUNGER} 60 590 m 260 620 l S", 1),
        (f"0 0 m 595 842 l 595 0 l h W n {HUNGER}", 0),
        (f"0 0 m 595 842 l 0 842 l h W n {HUNGER}", 1),
        (f"0 0 595 842 re 60 590 200 30 re W* n {HUNGER}", 0),
    ],
)
def test_outlines_bars_and_shaped_clips(stream, expected):
    assert seen(pdf_bytes(lambda canvas: canvas.addLiteral(stream)))["hunger"] == expected


@pytest.mark.parametrize("thickness", [0.24, 1, 2.5])
@pytest.mark.parametrize("is_upright", [False, True])
@pytest.mark.parametrize(("pitch", "expected"), [(1, 0), (3, 1)])
def test_strips_hide_text_if_they_lie_edge_to_edge(thickness, is_upright, pitch, expected):
    def draw(canvas):
        canvas.addLiteral(HUNGER)
        for i in range(round(60 / thickness / pitch)):
            canvas.setFillGray(0.5 + i % 5 / 100)
            at = i * pitch * thickness
            strip = (60 + at, 580, thickness, 50) if is_upright else (60, 580 + at, 200, thickness)
            canvas.rect(*strip, stroke=0, fill=1)

    assert seen(pdf_bytes(draw))["hunger"] == expected


@pytest.mark.parametrize("shift", range(7))
def test_a_thin_dash_under_a_tint_stays(shift):
    def draw(canvas):
        write(canvas, "Waste – water", y=300 + shift / 7, size=6)
        write(canvas, "Top", y=330 + shift / 3, size=6)
        canvas.drawImage(ImageReader(Image.new("RGBA", (9, 9))), 50, 250, 200, 100, mask="auto")

    assert "Waste – water" in read(pdf_bytes(draw), depth=Depth.LAYER)[0].text


def navy_picture(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), (0, 0, 128))), 50, 250, 200, 100)


def tint_over_black(canvas):
    canvas.rect(50, 250, 200, 100, stroke=0, fill=1)
    canvas.setFillColorRGB(0, 0, 1, 128 / 255)
    canvas.rect(50, 250, 200, 100, stroke=0, fill=1)


def navy_beside_a_slanting_band(canvas):
    canvas.addLiteral("0 0 0.502 rg 0 0 595 500 re f 1 1 0 rg 50 250 m 500 250 l 500 350 l f")


@pytest.mark.parametrize("ground", [navy_picture, tint_over_black, navy_beside_a_slanting_band])
@pytest.mark.parametrize(("ink", "expected"), [((0, 0, 128 / 255), 0), ((1, 0.6, 0), 1)])
def test_text_that_is_lost_in_a_picture_or_drawing_is_dropped(ground, ink, expected):
    def draw(canvas):
        prose(canvas)
        ground(canvas)
        canvas.setFillColorRGB(*ink, 1)
        write(canvas, "hunger", y=300)

    assert seen(pdf_bytes(draw), Depth.OCR)["hunger"] == expected


@pytest.mark.parametrize(("alpha", "expected"), [(0.004, 0), (0.3, 1)])
def test_text_that_is_too_faint_to_see_is_dropped(alpha, expected):
    def draw(canvas):
        canvas.setFillAlpha(alpha)
        write(canvas, "hunger")

    assert seen(pdf_bytes(draw))["hunger"] == expected


@pytest.mark.parametrize(("ground", "expected"), [("white", 0), ("navy", 1)])
def test_white_text_counts_only_on_a_picture_that_shows_it(ground, expected):
    def draw(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), ground)), 50, 600, 200, 100)
        canvas.setFillGray(1)
        write(canvas, "hunger")

    assert seen(pdf_bytes(draw))["hunger"] == expected


def test_white_text_on_a_picture_does_not_bring_back_what_the_picture_covers():
    def draw(canvas):
        write(canvas, "hunger")
        canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), "navy")), 50, 600, 200, 100)
        canvas.setFillGray(1)
        write(canvas, "poverty", 75, 641)

    found = seen(pdf_bytes(draw))
    assert (found["hunger"], found["poverty"]) == (0, 1)


def test_recognised_text_under_its_scan_is_kept():
    data = pdf_bytes(lambda canvas: (prose(canvas), scan_of(prose)(canvas)))
    assert terms(read(data, depth=Depth.LAYER)[0]) == TERMS


@pytest.mark.parametrize("in_form", [False, True])
@pytest.mark.parametrize(("state", "expected"), [("/ON", 1), ("/OFF", 0)])
def test_a_layer_counts_only_if_it_is_on(state, expected, in_form):
    def draw(canvas):
        prose(canvas)
        canvas.beginForm("draft") if in_form else canvas.addLiteral("/OC /Draft BDC")
        write(canvas, "hunger", y=300)
        (canvas.endForm(), canvas.doForm("draft")) if in_form else canvas.addLiteral("EMC")

    def add_layer(page):
        layer = page.pdf._add_object(parsed("<< /Type /OCG /Name (Draft) >>"))
        settings = parsed(f"<< /OCGs [] /D << {state} [] >> >>")
        settings["/OCGs"].append(layer)
        settings["/D"][state].append(layer)
        page.pdf.root_object[NameObject("/OCProperties")] = settings
        page["/Resources"][NameObject("/Properties")] = parsed("<< >>")
        page["/Resources"]["/Properties"][NameObject("/Draft")] = layer
        if in_form:
            page["/Resources"]["/XObject"]["/FormXob.draft"][NameObject("/OC")] = layer

    assert seen(edited(pdf_bytes(draw), add_layer))["hunger"] == expected


def test_a_fully_transparent_group_is_dropped():
    def draw(canvas):
        prose(canvas)
        canvas.beginForm("ghost")
        write(canvas, "hunger", y=300)
        canvas.endForm()
        canvas.setFillAlpha(0)
        canvas.doForm("ghost")

    def group(page):
        form = page["/Resources"]["/XObject"]["/FormXob.ghost"]
        form[NameObject("/Group")] = parsed("<< /S /Transparency >>")

    assert seen(edited(pdf_bytes(draw), group))["hunger"] == 0


def test_text_that_clips_a_gradient_is_kept():
    def draw(canvas):
        canvas.addLiteral("BT 7 Tr /F1 30 Tf 72 600 Td (hunger) Tj ET")
        canvas.linearGradient(72, 600, 300, 600, ("red", "blue"))

    assert seen(pdf_bytes(draw))["hunger"] == 1


@pytest.mark.parametrize("page", [prose, scan_of(prose)])
def test_a_page_in_large_units_is_read(page):
    def shrink(each):
        each.scale_by(1 / 20)
        each.cropbox = RectangleObject(each.mediabox)
        each[NameObject("/UserUnit")] = parsed("20")

    assert terms(read(edited(pdf_bytes(page), shrink))[0]) == TERMS


@pytest.mark.parametrize(("flags", "expected"), [("print", 1), ("hidden", 0)])
def test_a_form_field_counts_if_it_is_shown(flags, expected):
    def draw(canvas):
        prose(canvas)
        canvas.acroForm.textfield(value="hunger", x=72, y=300, annotationFlags=flags)

    assert seen(pdf_bytes(draw))["hunger"] == expected


def test_a_readers_note_is_not_read_from_a_scan():
    def draw(canvas):
        scan_of(prose)(canvas)
        canvas.beginForm("note", 0, 0, 300, 40)
        write(canvas, "check the hunger figures", 5, 15, size=14)
        canvas.endForm()
        canvas.doForm("note")

    def annotate(page):
        note = parsed("<< /Subtype /FreeText /Rect [72 300 372 340] /F 4 /AP << >> >>")
        note["/AP"][NameObject("/N")] = page["/Resources"]["/XObject"].pop("/FormXob.note")
        page[NameObject("/Annots")] = parsed("[]")
        page["/Annots"].append(page.pdf._add_object(note))

    found = seen(edited(pdf_bytes(draw), annotate), Depth.OCR)
    assert (found["hunger"], found["water"]) == (0, 3)


def test_large_type_in_a_picture_is_read():
    def draw(canvas):
        prose(canvas)
        title = picture_of(lambda c: write(c, ["Zero hunger", "for everyone"], size=60))
        canvas.drawImage(ImageReader(title.crop((100, 280, 1000, 660))), 72, 200, 432, 182)

    assert seen(pdf_bytes(draw), Depth.OCR)["hunger"] == 1
