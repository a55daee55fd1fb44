"""Text that a reader sees and the text layer lacks."""

import io
import random

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageFont
from reportlab.lib.utils import ImageReader

from sdgcount.pdf.records import Depth
from tests.support.pdfs import (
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
from tests.support.reading import PROSE, TERMS, prose, read, terms, words
from tests.support.tiles import draw_row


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

    def test_a_tilted_page_of_long_lines_is_seen_to_need_ocr(self):
        def draw(canvas):
            lines = [" ".join(filler(n, 2)) for n in range(40)]
            scan_of(lambda scan: write(scan, lines, x=40, font="Times-Roman"), angle=2)(canvas)
            write(canvas, "A typed line above the scan.", y=700)

        assert read(pdf_bytes(draw), depth=Depth.LOOK)[0].awaits_ocr

    @pytest.mark.parametrize(("grey", "size"), [(0, 11), (0.85, 11), (0, 70)])
    def test_a_scan_of_a_few_pale_or_large_words_is_read(self, grey, size):
        def draw(canvas):
            canvas.setFillGray(grey)
            write(canvas, "Clean water", size=size)

        assert read(pdf_bytes(scan_of(draw)))[0].text == "Clean water"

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
            shifted(0x80),
            shifted(0x4E00),
            lambda _: "\0",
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
        assert page.text.split()[:6] == "A first line about water. Clean".split()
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
        assert (page.text.split(), page.awaits_ocr) == (" ".join(lines).split(), None)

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
