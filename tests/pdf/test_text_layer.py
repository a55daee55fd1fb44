"""Text that no reader sees, and words that typesetting took apart."""

import io

import pytest
from pypdf.generic import NameObject, RectangleObject, read_object

from sdgcount.pdf.records import Depth
from sdgcount.text.words import BLOCK_END
from tests.support.pdfs import (
    HEIGHT,
    edited,
    filler,
    pdf_bytes,
    remapped,
    scan_of,
    write,
)
from tests.support.reading import PROSE, TERMS, prose, read, terms, words


class TestHiddenText:
    def test_a_clipped_table_counts_only_the_rows_that_show(self):
        def draw(canvas):
            window = canvas.beginPath()
            window.rect(60, 605, 400, 50)
            canvas.clipPath(window, stroke=0)
            write(canvas, [f"water row {n}" for n in range(30)])

        [page] = read(pdf_bytes(draw))
        assert (words(page)["water"], page.hidden_words) == (3, 54)

    def test_the_clip_of_a_placed_form_counts_too(self):
        def draw(canvas):
            canvas.beginForm("table")
            write(canvas, ["water shown", "", "", "climate hidden"])
            canvas.endForm()
            canvas.translate(20, -300)
            window = canvas.beginPath()
            window.rect(60, 630, 400, 40)
            canvas.clipPath(window, stroke=0)
            canvas.doForm("table")

        assert read(pdf_bytes(draw))[0].text == "water shown"

    def test_the_other_half_of_a_cut_spread_is_left_out(self):
        def draw(canvas):
            write(canvas, "water on the left", x=40)
            write(canvas, "climate on the right", x=340)

        def crop(page):
            page.cropbox = RectangleObject([0, 0, 300, HEIGHT])

        assert read(edited(pdf_bytes(draw), crop))[0].text == "water on the left"

    @pytest.mark.parametrize("shift", [0, 0.3, 1.2])
    @pytest.mark.parametrize("lines", [PROSE, PROSE + filler(1, 12)])
    def test_text_printed_twice_counts_once(self, shift, lines):
        def draw(canvas):
            write(canvas, lines)
            write(canvas, lines, x=72 + shift, y=640 - shift)

        assert terms(read(pdf_bytes(draw))[0]) == TERMS

    def test_a_word_that_is_really_repeated_counts_each_time(self):
        assert words(read(pdf_bytes("water water\nwater water"))[0])["water"] == 4

    @pytest.mark.parametrize("trick", ["mode", "white"])
    def test_text_that_leaves_no_ink_is_dropped(self, trick):
        def draw(canvas):
            prose(canvas)
            text = canvas.beginText(72, 300)
            text.setTextRenderMode(3) if trick == "mode" else text.setFillGray(1)
            text.textLine("climate climate water")
            canvas.drawText(text)

        assert terms(read(pdf_bytes(draw))[0]) == TERMS

    def test_type_too_small_to_see_is_dropped(self):
        def draw(canvas):
            prose(canvas)
            write(canvas, "water and climate", y=300, size=0.05)

        assert terms(read(pdf_bytes(draw))[0]) == TERMS

    def test_text_filled_with_a_gradient_is_not_taken_for_white(self):
        def draw(canvas):
            canvas.addLiteral("/Pattern cs /Fade scn")
            prose(canvas)

        def add_pattern(page):
            fade = (
                b"<< /Fade << /PatternType 2 /Shading << /ShadingType 2 /ColorSpace /DeviceRGB "
                b"/Coords [0 0 500 0] /Function << /FunctionType 2 /Domain [0 1] /N 1 "
                b"/C0 [1 0 0] /C1 [0 0 1] >> >> >> >> "
            )
            page["/Resources"][NameObject("/Pattern")] = read_object(io.BytesIO(fade), None)

        assert terms(read(edited(pdf_bytes(draw), add_pattern))[0]) == TERMS

    def test_white_text_on_a_coloured_band_stays(self):
        def draw(canvas):
            canvas.rect(60, 590, 480, 70, fill=1)
            canvas.setFillGray(1)
            prose(canvas)

        assert terms(read(pdf_bytes(draw))[0]) == TERMS

    def test_a_recognised_scan_keeps_its_invisible_layer_and_needs_no_ocr(self):
        def draw(canvas):
            scan_of(prose)(canvas)
            text = canvas.beginText(72, 640)
            text.setTextRenderMode(3)
            text.setFont("Helvetica", 12, 1.35 * 12)
            text.textLines(PROSE)
            canvas.drawText(text)

        [page] = read(pdf_bytes(draw))
        assert (terms(page), page.method) == (TERMS, "text")
        assert not read(pdf_bytes(draw), depth=Depth.LAYER)[0].lacks


class TestTypesetting:
    def test_line_end_hyphens_are_decided_one_by_one(self):
        [page] = read(pdf_bytes("our sustain-\nability and climate-\nrelated risks, water-\nborne"))
        assert " ".join(words(page)) == "our sustainability and climate related risks water borne"

    @pytest.mark.parametrize("spacing", [2, 4, 8])
    def test_a_letter_spaced_heading_is_words(self, spacing):
        def draw(canvas):
            canvas.drawString(72, 700, "CLEAN WATER FOR ALL", charSpace=spacing)

        assert read(pdf_bytes(draw))[0].text == "CLEAN WATER FOR ALL" + BLOCK_END

    def test_a_heading_typed_with_spaces_is_words(self):
        assert read(pdf_bytes("C L E A N   W A T E R"))[0].text == "CLEAN WATER" + BLOCK_END
        assert (
            read(pdf_bytes("L I F E B E L O W W A T E R"))[0].text == "LIFE BELOW WATER" + BLOCK_END
        )

    def test_letters_beyond_the_basic_plane_count(self):
        data = pdf_bytes(lambda canvas: write(canvas, "Our Water plan", font="Vera"))
        [page] = read(remapped(data, lambda char: char.replace("W", "𝐖")))
        assert words(page)["water"] == 1

    def test_a_ligature_mapped_to_nothing_is_no_hyphen(self):
        data = pdf_bytes(lambda canvas: write(canvas, "Our educa#on plan", font="Vera"))
        [page] = read(remapped(data, lambda char: char.replace("#", "\0")))
        assert page.text == "Our education plan"

    def test_letters_placed_one_by_one_are_words(self):
        def draw(canvas):
            x = 72
            for char in "Climate and water":
                canvas.drawString(x, 700, char)
                x += canvas.stringWidth(char) + 5

        assert read(pdf_bytes(draw))[0].text == "Climate and water"

    def test_a_raised_footnote_mark_is_no_part_of_its_word(self):
        def draw(canvas):
            text = canvas.beginText(72, 700)
            for piece, rise in (("water", 0), ("16", 4), (" and CO2 under SDG13", 0)):
                text.setFont("Helvetica", 7 if rise else 11)
                text.setRise(rise)
                text.textOut(piece)
            canvas.drawText(text)

        assert read(pdf_bytes(draw))[0].text.startswith("water¹⁶ and CO2 under SDG13")
