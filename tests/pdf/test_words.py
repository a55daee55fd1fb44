"""Words follow from where the glyphs stand, not from how the file stores them."""

import random
import re

import pytest

from sdgcount.pdf.records import Depth
from sdgcount.text.words import BLOCK_END
from tests.support.layout import blocks, count, text_of
from tests.support.pdfs import filler, pdf_bytes, remapped, write
from tests.support.reading import PROSE, read


def shown(operands):
    return lambda canvas: canvas.addLiteral(f"BT /F1 11 Tf 72 600 Td [{operands}] TJ ET")


class TestWords:
    @pytest.mark.parametrize("gap", [130, 160, 220, 600])
    def test_a_gap_is_a_space(self, gap):
        words = "we obey the labour laws of each country".split()
        assert text_of(shown(f" -{gap} ".join(f"({word})" for word in words))).split() == words

    def test_a_space_that_takes_no_room_is_none(self):
        assert (
            text_of(shown("(we buy off )278(sets and wa )278(ter)")) == "we buy offsets and water"
        )

    def test_kerning_does_not_split_a_tracked_title(self):
        kerns = dict.fromkeys("CLIMATE ", 190) | {"A": 60}
        title = "".join(f"({char})-{kerns.get(char, 190)}" for char in "CLIMATE ACTION")
        assert text_of(shown(title)).split() == ["CLIMATE", "ACTION"]

    @pytest.mark.parametrize("seed", range(5))
    def test_words_may_be_stored_in_any_order_and_glyph_by_glyph(self, seed):
        def draw(canvas):
            found = [(r, w) for r, line in enumerate(PROSE) for w in re.finditer(r"\S+", line)]
            for row, word in random.Random(seed).sample(found, len(found)):
                for i in range(*word.span()):
                    x = 72 + canvas.stringWidth(word.string[:i])
                    canvas.drawString(x, 640 - 15 * row, word.string[i])

        assert sorted(text_of(draw).replace(BLOCK_END, "").split("\n")) == sorted(PROSE)

    @pytest.mark.parametrize("late", [False, True])
    @pytest.mark.parametrize(
        ("before", "mark", "rise", "after", "expected"),
        [
            ("Our Scope 3", "1", 4, " total fell", "Our Scope 3¹ total fell"),
            ("Our emissions", "b", 4, " fell", "Our emissions b fell"),
            ("Our emissions", "b", 2, " fell", "Our emissions b fell"),
            ("In tCO", "2", -2, "e a year", "In tCO2e a year"),
            ("The 21", "st", 4, " year", "The 21st year"),
            ("About 40 m", "3", 4, " a day", "About 40 m3 a day"),
        ],
    )
    def test_raised_and_lowered_marks(self, before, mark, rise, after, expected, late):
        def draw(canvas):
            x = 72 + canvas.stringWidth(before, "Helvetica", 11)
            parts = [(before, 72, 640, 11), (mark, x, 640 + rise, 7)]
            parts.append((after, x + canvas.stringWidth(mark, "Helvetica", 7), 640, 11))
            parts.append(("The end.", 72, 300, 11))
            for text, left, y, size in sorted(parts, key=lambda part: late and part[3] == 7):
                write(canvas, text, left, y, size=size)

        assert text_of(draw).startswith(expected)

    @pytest.mark.parametrize("late", ["s", "i", "ab", "l", "y"])
    def test_letters_stored_later_fill_their_place(self, late):
        line = "We value sustainability and fair work"
        before, after = line.split(late, 1) if late != "l" else line.rsplit(late, 1)

        def draw(canvas):
            write(canvas, before)
            write(canvas, after, 72 + canvas.stringWidth(before + late))
            write(canvas, "The end.", y=300)
            write(canvas, late, 72 + canvas.stringWidth(before))

        assert text_of(draw).split(BLOCK_END)[0] == line

    @pytest.mark.parametrize(
        "cells",
        [
            "(Waste) Tj /Span <</ActualText (\\tW)>> BDC ( ) Tj 200 0 Td (W) Tj EMC (ater) Tj",
            "(Waste) Tj /Span <</ActualText (\\t\\tW)>> BDC (  ) Tj 200 0 Td (W) Tj EMC (ater) Tj",
            "(Wast) Tj /Span <</ActualText (e\\tW)>> BDC (e ) Tj 200 0 Td (W) Tj EMC (ater) Tj",
            "(Wast) Tj /Span <</ActualText (e\\t)>> BDC (e ) Tj EMC 200 0 Td (Water) Tj",
        ],
    )
    @pytest.mark.parametrize("place", ["1 0 0 1 72 600", "0 1 -1 0 300 100", "0 -1 1 0 300 700"])
    def test_a_letter_that_is_stated_with_a_tab_stays_in_its_word(self, cells, place):
        text = text_of(lambda canvas: canvas.addLiteral(f"BT /F1 11 Tf {place} Tm {cells} ET"))
        assert blocks(text) == ["Waste", "Water"]

    @pytest.mark.parametrize("angle", [0, 90])
    @pytest.mark.parametrize("slant", [0.2, 0.27, 0.36, -0.27])
    @pytest.mark.parametrize("sheared", [0, 1])
    @pytest.mark.parametrize(
        "parts",
        [
            ("Clean water in ", "the guidelines for directors of listed issuers ", "and climate."),
            ("The disclosures that are required by ", "clean water ", "laws are on climate."),
        ],
    )
    def test_italics_that_are_made_by_shearing_keep_their_words(self, parts, sheared, slant, angle):
        def draw(canvas):
            canvas.translate(100, 200)
            canvas.rotate(angle)
            for i, part in enumerate(parts):
                x, shear = canvas.stringWidth("".join(parts[:i]), "Helvetica", 9), i % 2 == sheared
                canvas.addLiteral(f"BT /F1 9 Tf 1 0 {slant * shear} 1 {x} 0 Tm ({part}) Tj ET")

        assert blocks(text_of(draw)) == ["".join(parts)]

    def test_spaces_between_letters_are_no_measure_of_those_between_words(self):
        line = "(A no )200(n in )195(de )195(pe )195(n )195(dent board)"
        assert text_of(shown(line)) == "A non independent board"

    def test_a_ligature_after_one_of_its_letters_is_no_second_printing(self):
        def draw(canvas):
            x = 72
            for part, scale in (("It is di", 100), ("#", 130), ("cult", 100)):
                text = canvas.beginText(x, 600)
                text.setFont("Vera", 11)
                text.setHorizScale(scale)
                text.textOut(part)
                canvas.drawText(text)
                x += canvas.stringWidth(part, "Vera", 11) * scale / 100

        data = remapped(pdf_bytes(draw), lambda char: char.replace("#", "ffi"))
        assert read(data, depth=Depth.LAYER)[0].text == "It is difficult"

    @pytest.mark.parametrize("in_form", [False, True])
    @pytest.mark.parametrize("angle", [0, 15, 60, 90, 180])
    def test_a_ligature_that_the_file_spells_out_stays_in_its_word(self, in_form, angle):
        """As browsers write it, in a form where the page has transparency."""
        stream = (
            "BT /F1 44 Tf 100 90 Td (Energy e) Tj /Span <</ActualText (ffi)>> BDC (ffi) Tj EMC"
            " (ciency and clean water) Tj ET"
        )

        def draw(canvas):
            if in_form:
                canvas.beginForm("page", 0, 0, 2400, 3400)
            canvas.setFont("Helvetica", 44)
            if in_form:
                canvas.addLiteral(stream)
                canvas.endForm()
            canvas.transform(0.25, 0, 0, 0.25, 300, 400)
            canvas.rotate(angle)
            canvas.doForm("page") if in_form else canvas.addLiteral(stream)

        assert text_of(draw) == "Energy efficiency and clean water"

    @pytest.mark.parametrize("shift", [0, 0.4])
    def test_each_glyph_may_be_drawn_twice_in_turn(self, shift):
        line = "All staff will fulfil the green tasks"

        def draw(canvas):
            for i, char in enumerate(line):
                x = 72 + canvas.stringWidth(line[:i], "Helvetica", 11)
                write(canvas, char, x)
                write(canvas, char, x + shift, font="Helvetica-Oblique")

        assert text_of(draw) == line

    @pytest.mark.parametrize("tracking", [0, 0.6, 1.5])
    def test_small_capitals_are_part_of_their_word(self, tracking):
        def draw(canvas):
            text = canvas.beginText(72, 640)
            text.setCharSpace(tracking)
            for word in "CLIMATE CHANGE AND HUMAN RIGHTS".split():
                for size, letters in ((12, word[0]), (9, word[1:] + " ")):
                    text.setFont("Helvetica", size)
                    text.textOut(letters)
            canvas.drawText(text)

        assert blocks(text_of(draw)) == ["CLIMATE CHANGE AND HUMAN RIGHTS"]

    def test_in_a_tight_line_a_gap_like_the_others_parts_even_a_word(self):
        words = "we treat all our waste water in every one of our sites".split()
        assert text_of(shown(" -130 ".join(f"({word})" for word in words))).split() == words

    @pytest.mark.parametrize("tracking", [1.4, 1.9, 2.6])
    def test_short_words_and_figures_share_the_tracking_of_their_line(self, tracking):
        line = "Together we saved 2,050 tonnes in Petani"

        def draw(canvas):
            for i, char in enumerate(line):
                write(
                    canvas, char, 72 + canvas.stringWidth(line[:i], "Helvetica", 11) + i * tracking
                )

        assert text_of(draw).rstrip(BLOCK_END) == line

    def test_text_on_a_curve_is_words(self):
        def draw(canvas):
            canvas.translate(200, 500)
            for char in "Climate action":
                canvas.drawString(0, 0, char)
                canvas.translate(canvas.stringWidth(char), 0)
                canvas.rotate(-5)

        assert count(text_of(draw), "climate action") == 1

    def test_a_part_of_a_line_printed_again_counts_once(self):
        def draw(canvas):
            write(canvas, ["We save clean water daily.", *filler(1, 9)])
            write(canvas, "clean water", 72.3 + canvas.stringWidth("We save "))

        assert text_of(draw).startswith("We save clean water daily.")
        assert count(text_of(draw), "water") == 1

    @pytest.mark.parametrize("code", [*"\0\x02\x0b\f\n\r\x1c\x1f\x7f\x85\u2028\u2029", "\ud800"])
    def test_no_glyph_passes_for_structure(self, code):
        data = pdf_bytes(lambda canvas: write(canvas, "Clean water, and the air", font="Vera"))
        [page] = read(remapped(data, lambda char: char.replace(",", code)), depth=Depth.LAYER)
        assert page.text.isprintable()
        assert count(page.text, "clean water") == 1
