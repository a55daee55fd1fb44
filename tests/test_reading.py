"""Each way in which a text layer differs from what a reader sees."""

import io
import random
from collections import Counter

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageFilter, ImageFont
from pypdf.generic import RectangleObject
from reportlab.lib.utils import ImageReader

from sdgcount.pdf.reader import read_page
from sdgcount.pdf.records import Depth
from sdgcount.pdf.sheets import Sheets
from sdgcount.text.tokens import tokenise
from tests.pdfs import (
    HEIGHT,
    VERA,
    WIDTH,
    edited,
    filler,
    pdf_bytes,
    picture_of,
    remapped,
    scan_of,
    write,
)
from tests.tiles import draw_row

PROSE = [
    "Clean water and sanitation reached every village this year.",
    "The climate plan protects the health of our workers.",
    "Water is scarce, so we reuse water in production.",
]
TERMS = {"water": 3, "climate": 1, "health": 1, "sanitation": 1}


def read(data, numbers=(1,), depth=Depth.OCR):
    with pypdfium2.PdfDocument(data) as document:
        sheets = Sheets(document, ())
        return [read_page(sheets, number, depth) for number in numbers]


def words(page):
    return Counter(tokenise([page.text.encode()]).words())


def terms(page):
    return {term: words(page)[term] for term in TERMS}


def prose(canvas):
    write(canvas, PROSE, size=12)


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


def outlines(canvas, lines, x=72, y=640, size=12):
    """Letters as filled paths, traced from large glyphs."""
    import cv2

    font, scale = ImageFont.truetype(VERA, 120), size / 120
    for row, line in enumerate(lines):
        mask, (_, top) = font.getmask2(line, "L")
        pixels = np.array(mask, np.uint8).reshape(mask.size[::-1])
        shapes, _ = cv2.findContours(
            (pixels > 127).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1
        )
        path = canvas.beginPath()
        for shape in shapes:
            points = [
                (x + a * scale, y - 1.5 * size * row - (b + top) * scale)
                for a, b in shape[:, 0].tolist()
            ]
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            path.close()
        canvas.drawPath(path, stroke=0, fill=1)


def shifted(by):
    return lambda char: chr(ord(char) + by) if char != " " else char


def scrambled(seed):
    letters = "abcdefghijklmnopqrstuvwxyz"
    table = dict(zip(letters, random.Random(seed).sample(letters, 26), strict=True))
    return lambda char: table.get(char, char)


class TestRecovery:
    @pytest.mark.parametrize("angle", [0, 1.5, 90, 180, 270])
    def test_a_scan_is_read_at_any_angle(self, angle):
        [page] = read(pdf_bytes(scan_of(prose, angle=angle)))
        assert (terms(page), page.method, page.lacks) == (TERMS, "ocr", "")

    def test_a_scan_turned_upright_by_the_page_is_read(self):
        data = edited(pdf_bytes(scan_of(prose, angle=90)), lambda page: page.rotate(90))
        assert terms(read(data)[0]) == TERMS

    def test_a_scanned_column_keeps_its_phrases(self):
        def columns(canvas):
            write(canvas, ["We supply clean", "water to towns"], size=12)
            write(canvas, ["The board met", "twice this year"], x=330, size=12)

        assert "clean\nwater" in read(pdf_bytes(scan_of(columns)))[0].text

    def test_a_picture_adds_only_what_the_layer_lacks(self):
        def draw(canvas):
            write(canvas, "Our water table follows, with climate figures.", y=700)
            table = picture_of(prose).crop((120, 380, 1000, 520))
            canvas.drawImage(ImageReader(table), 72, 400, 422, 67)

        [page] = read(pdf_bytes(draw))
        assert (terms(page), page.method) == (TERMS | {"water": 4, "climate": 2}, "text+ocr")

    def test_outlines_are_read(self):
        assert terms(read(pdf_bytes(lambda canvas: outlines(canvas, PROSE)))[0]) == TERMS

    @pytest.mark.parametrize(
        "mapping",
        [
            shifted(-29),
            shifted(1),
            shifted(3),
            shifted(0x100),
            shifted(0xF000),
            *map(scrambled, range(3)),
        ],
    )
    @pytest.mark.parametrize("rotation", [0, 90])
    def test_lines_in_a_wrongly_mapped_font_are_read_in_their_place(self, mapping, rotation):
        def draw(canvas):
            write(canvas, "A first line about water.", y=660)
            write(canvas, PROSE, font="Vera")
            write(canvas, "A last line.", y=580)

        data = edited(remapped(pdf_bytes(draw), mapping), lambda page: page.rotate(rotation))
        [page] = read(data)
        assert terms(page) == TERMS | {"water": 4}
        assert page.text.startswith("A first line about water.\nClean")
        [plain] = read(data, depth=Depth.LAYER)
        assert (plain.lacks, words(plain).total()) == ("garbled font", 8)

    @pytest.mark.parametrize("angle", [90, 270])
    def test_garbled_lines_on_their_side_are_read(self, angle):
        def draw(canvas):
            canvas.translate(WIDTH / 2, HEIGHT / 2)
            canvas.rotate(angle)
            write(canvas, PROSE, x=-200, y=0, font="Vera")

        assert terms(read(remapped(pdf_bytes(draw), shifted(3)))[0]) == TERMS

    @pytest.mark.parametrize(
        "lines",
        [
            ["Kumpulan kami komited untuk mengurangkan penggunaan air dan tenaga di semua kilang"],
            ["Die Bank hat ihre Nachhaltigkeitsziele im Berichtsjahr zügig weiterentwickelt"],
            ["FY2023 FY2024 FY2025 kWh MWh GJ tCO2e", "www.xyz-qq.example/fy24/jkr_kpkt?x=1"],
            ["FY2022: 1,204; FY2023: 1,377; FY2024: 1,412", "KWSP, PERKESO, JKKP, KPKT & MQA"],
        ],
    )
    def test_other_languages_and_codes_are_not_garbled(self, lines):
        [page] = read(pdf_bytes(lines), depth=Depth.LOOK)
        assert (page.text.split("\n"), page.awaits_ocr) == (lines, False)

    @pytest.mark.parametrize("lines", [[], PROSE])
    @pytest.mark.parametrize("blur", [1, 6])
    def test_a_photograph_costs_no_ocr(self, lines, blur):
        noise = np.random.default_rng(1).integers(0, 255, (60, 80, 3), np.uint8)
        photo = Image.fromarray(noise).resize((800, 600)).filter(ImageFilter.GaussianBlur(blur))
        photo.save(stream := io.BytesIO(), "JPEG")

        def draw(canvas):
            write(canvas, lines)
            canvas.drawImage(ImageReader(stream), 40, 100, 520, 390)

        data = pdf_bytes(draw)
        assert not read(data, depth=Depth.LOOK)[0].awaits_ocr
        assert not read(data, depth=Depth.LAYER)[0].lacks

    def test_without_rendering_a_scan_is_still_known_to_be_unread(self):
        assert read(pdf_bytes(scan_of(prose)), depth=Depth.LAYER)[0].lacks == "picture of text"

    def test_a_blank_page_is_not_unread(self):
        [page] = read(pdf_bytes(""))
        assert (page.method, page.lacks) == ("blank", "")

    def test_an_icons_caption_is_no_mention(self):
        def draw(canvas):
            prose(canvas)
            draw_row(canvas, [3, 6, 13], 72, 400)

        [page] = read(pdf_bytes(draw))
        assert (terms(page), page.icons) == (TERMS, (3, 6, 13))


def report(*extras, pages=8, body_top=700):
    """Pages of plain body text, on each of which every extra draws, given the page's number."""

    def page(number):
        def draw(canvas):
            write(canvas, filler(number, 20), y=body_top)
            for extra in extras:
                extra(canvas, number)

        return draw

    return [page(number) for number in range(1, pages + 1)]


def header(canvas, number):
    write(canvas, "Clean Water Berhad | Sustainable growth", y=805, size=8)


def footer(canvas, number):
    write(
        canvas, f"Climate edition 2024     {number + 7}", x=72 if number % 2 else 400, y=28, size=8
    )


def alternate(canvas, number):
    write(canvas, "Health first" if number % 2 else "Water for life", y=805, size=8)


def side_tab(canvas, number):
    canvas.saveState()
    canvas.rotate(90)
    write(canvas, "Overview   Growth   Climate   Accounts", x=300, y=-580, size=8)
    canvas.restoreState()


def navigation(canvas, number):
    tabs = list(enumerate(["Overview", "Growth", "Climate", "Accounts"]))
    for place, tab in tabs[number % 4 :] + tabs[: number % 4]:  # the current tab is drawn last
        write(canvas, tab, x=72 + 110 * place, y=810, size=9)


class TestRunningLines:
    @pytest.mark.parametrize("extra", [header, footer, alternate, side_tab, navigation])
    def test_they_are_dropped_and_recorded(self, extra):
        for page in read(pdf_bytes(*report(extra)), range(1, 9)):
            assert page.text.split("\n") == filler(page.number, 20)
            assert page.headers or page.footers

    def test_a_page_reads_the_same_whatever_the_range(self):
        data = pdf_bytes(*report(header, footer, side_tab))
        assert [read(data, [n])[0] for n in range(1, 9)] == read(data, range(1, 9))

    def test_a_table_row_that_recurs_stays(self):
        def table(canvas, number):
            write(canvas, ["Water use by site", *filler(-number, 6)], y=790)

        pages = read(pdf_bytes(*report(table, body_top=686)), range(1, 9))
        assert [words(page)["water"] for page in pages] == [1] * 8

    @pytest.mark.parametrize(
        ("y", "on_pages"), [(722, range(1, 9)), (770, (2, 3)), (400, range(1, 9))]
    )
    def test_a_heading_that_recurs_stays(self, y, on_pages):
        def heading(canvas, number):
            write(canvas, "Climate action" * (number in on_pages), y=y, size=14)

        pages = read(pdf_bytes(*report(heading)), range(1, 9))
        assert sum(words(page)["climate"] for page in pages) == len(on_pages)

    def test_pages_that_say_only_one_thing_keep_it(self):
        pages = read(
            pdf_bytes(*[lambda canvas: write(canvas, "clean water", y=800)] * 5), range(1, 6)
        )
        assert [page.text for page in pages] == ["clean water"] * 5

    def test_a_scan_loses_its_header_too(self):
        def short(number):
            return lambda canvas: (header(canvas, number), write(canvas, filler(number, 2)))

        [page] = read(pdf_bytes(*(scan_of(short(number)) for number in range(4))), [2])
        assert "Water" in page.headers
        assert words(page)["water"] == 0


class TestTypesetting:
    def test_line_end_hyphens_are_decided_one_by_one(self):
        [page] = read(pdf_bytes("our sustain-\nability and climate-\nrelated risks, water-\nborne"))
        assert " ".join(words(page)) == "our sustainability and climate related risks water borne"

    @pytest.mark.parametrize("spacing", [2, 4, 8])
    def test_a_letter_spaced_heading_is_words(self, spacing):
        def draw(canvas):
            canvas.drawString(72, 700, "CLEAN WATER FOR ALL", charSpace=spacing)

        assert read(pdf_bytes(draw))[0].text == "CLEAN WATER FOR ALL"

    def test_a_heading_typed_with_spaces_is_words(self):
        assert read(pdf_bytes("C L E A N   W A T E R"))[0].text == "CLEAN WATER"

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

        assert list(words(read(pdf_bytes(draw))[0])) == [
            "water",
            "16",
            "and",
            "co2",
            "under",
            "sdg13",
        ]
