"""Icon recognition on pages drawn here."""

import io

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageFilter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, NumberObject
from reportlab.lib.colors import CMYKColor, Color, HexColor, black, white
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from sdgcount.goals import COLOURS, NAMES
from sdgcount.icons import gradients
from sdgcount.pdf.pixels.icons import page_icons
from sdgcount.pdf.pixels.page_view import PageView
from tests.support.pdfs import edited, filler, pdf_bytes, write
from tests.support.tiles import (
    SKETCHED,
    draw_pictogram,
    draw_poster,
    draw_row,
    draw_tile,
    draw_wheel,
    tile_picture,
)


def icons_of(draw, prepare=lambda page: None):
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(595, 842))
    canvas.drawString(40, 800, "Sustainability statement")
    draw(canvas)
    canvas.save()
    with pdfium.PdfDocument(buffer.getvalue()) as document:
        prepare(document[0])
        return page_icons(document[0])


def claims(draw):
    return sorted(icon.goal for icon in icons_of(draw) if not icon.poster)


def faded(goal):
    return Color(*(1 - 0.3 * (1 - value) for value in HexColor(COLOURS[goal]).rgb()))


@pytest.mark.parametrize("side", [20, 32, 64, 130])
def test_every_goal_is_recognised(side):
    def draw(canvas):
        for goal in NAMES:
            for_page = (20 + (goal - 1) % 4 * 140, 20 + (goal - 1) // 4 * 140)
            if goal != left_out:
                draw_tile(canvas, goal, *for_page, side)

    left_out = 1 + side % 17
    assert claims(draw) == [goal for goal in NAMES if goal != left_out]


@pytest.mark.parametrize("goals", [(1, 4, 5, 8, 10), (2, 7, 11, 12), (3, 13, 15), (6, 14, 16, 17)])
def test_touching_tiles_of_like_colours(goals):
    assert claims(lambda canvas: draw_row(canvas, goals, 50, 500, 36, gap=0)) == list(goals)


@pytest.mark.parametrize(
    "style",
    [
        {"colour": black},
        {"colour": Color(0.6, 0.6, 0.6)},
        {"colour": HexColor("#225588")},
        {"inverted": True},
        {"inverted": True, "colour": black},
        {"radius": 14},
    ],
    ids=["black", "grey", "house colour", "inverted", "inverted black", "rounded"],
)
def test_shape_decides_without_the_official_look(style):
    found = claims(lambda canvas: draw_row(canvas, SKETCHED, 50, 500, 44, gap=8, **style))
    assert found == list(SKETCHED)


def test_redrawn_icons_inverted_on_white():
    goals = (1, 3, 6, 9, 12, 16)
    assert claims(lambda c: draw_row(c, goals, 50, 500, 50, gap=20, inverted=True)) == list(goals)


def test_touching_black_tiles_in_one_picture():
    strip = Image.new("RGB", (96 * len(SKETCHED), 96))
    for index, goal in enumerate(SKETCHED):
        strip.paste(tile_picture(goal, 96, colour=black), (96 * index, 0))
    found = claims(lambda canvas: canvas.drawImage(ImageReader(strip), 60, 400, 200, 40))
    assert found == list(SKETCHED)


def test_blurred_compressed_pictures_on_a_coloured_cell():
    goals = (3, 4, 7, 8, 12, 13, 17)

    def draw(canvas):
        canvas.setFillColor(HexColor("#A6CEF0"))
        canvas.rect(30, 380, 500, 80, stroke=0, fill=1)
        for index, goal in enumerate(goals):
            jpeg = io.BytesIO()
            tile_picture(goal, 64).filter(ImageFilter.GaussianBlur(0.6)).save(
                jpeg, "JPEG", quality=40
            )
            canvas.drawImage(ImageReader(jpeg), 50 + 40 * index, 400, 28, 28)

    assert claims(draw) == list(goals)


def test_print_colours():
    inks = {3: (0.81, 0.15, 1, 0.02), 5: (0, 0.9, 0.94, 0), 15: (0.75, 0.04, 1, 0)}

    def draw(canvas):
        for goal, ink in inks.items():
            draw_tile(canvas, goal, 30 * goal, 500, colour=CMYKColor(*ink))

    assert claims(draw) == list(inks)


def test_icons_in_a_sideways_table():
    def draw(canvas):
        canvas.rotate(90)
        draw_row(canvas, SKETCHED, 100, -300)

    assert claims(draw) == list(SKETCHED)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_box_is_in_user_space_on_a_rotated_and_cropped_page(rotation):
    def draw(canvas):
        canvas.translate(230, 430)
        canvas.rotate(rotation)
        draw_tile(canvas, 7, -30, -30, 60)

    def prepare(page):
        page.set_cropbox(70, 110, 500, 700)
        page.set_rotation(rotation)

    (icon,) = icons_of(draw, prepare)
    assert icon.goal == 7
    assert icon.box == pytest.approx((200, 400, 260, 460), abs=1.5)


def test_icon_inside_a_scaled_form():
    def draw(canvas):
        canvas.beginForm("tile")
        draw_tile(canvas, 12, 10, 10, 100)
        canvas.endForm()
        canvas.translate(300, 200)
        canvas.scale(0.5, 0.5)
        canvas.doForm("tile")

    (icon,) = icons_of(draw)
    assert icon.goal == 12
    assert icon.box == pytest.approx((305, 205, 355, 255), abs=1.5)


def test_icon_outside_the_crop_box_is_not_seen():
    hidden = icons_of(lambda c: draw_tile(c, 13, 400, 400), lambda p: p.set_cropbox(0, 0, 297, 842))
    assert hidden == ()


def test_poster_is_not_seventeen_claims():
    icons = icons_of(lambda canvas: draw_poster(canvas, 50, 400))
    assert sorted(icon.goal for icon in icons) == list(NAMES)
    assert all(icon.poster for icon in icons)


def test_poster_with_an_unreadable_tile_is_still_the_poster():
    def draw(canvas):
        draw_poster(canvas, 50, 400)
        canvas.setFillColor(HexColor(COLOURS[1]))
        canvas.rect(50, 535, 48, 16, stroke=0, fill=1)

    assert [icon.poster for icon in icons_of(draw)] == [True] * 17


def test_claims_beside_a_poster():
    def draw(canvas):
        draw_poster(canvas, 50, 500)
        draw_row(canvas, (3, 8), 50, 300)

    assert claims(draw) == [3, 8]


def test_sixteen_goals_are_claims():
    def draw(canvas):
        draw_row(canvas, range(1, 11), 30, 500)
        draw_row(canvas, range(11, 17), 30, 448)

    assert claims(draw) == list(range(1, 17))


def test_table_with_a_row_for_each_goal_is_claims():
    def draw(canvas):
        for goal in NAMES:
            draw_tile(canvas, goal, 50, 780 - 42 * goal, 32)

    assert claims(draw) == list(NAMES)


@pytest.mark.parametrize(
    "unclaimed",
    [
        lambda goal: {"colour": Color(0.7, 0.7, 0.7)},
        lambda goal: {"colour": faded(goal)},
        lambda goal: {"inverted": True},
    ],
    ids=["greyed", "faded", "hollow"],
)
def test_goals_that_stand_out_in_a_poster_are_claims(unclaimed):
    picked = [3, 8, 12, 16]

    def draw(canvas):
        draw_poster(canvas, 50, 400, style=lambda goal: {} if goal in picked else unclaimed(goal))

    assert claims(draw) == picked


@pytest.mark.parametrize("radius", [50, 110, 280])
def test_large_wheel_is_the_full_set(radius):
    (icon,) = icons_of(lambda canvas: draw_wheel(canvas, 300, 400, radius))
    assert (icon.goal, icon.poster) == (0, True)


def test_small_wheel_is_only_a_logo():
    assert icons_of(lambda canvas: draw_wheel(canvas, 300, 400, 25)) == ()


def test_coloured_squares_and_numbered_boxes_are_no_icons():
    def draw(canvas):
        for goal, code in COLOURS.items():
            x = 10 + 33 * goal
            canvas.setFillColor(HexColor(code))
            canvas.rect(x, 600, 30, 30, stroke=0, fill=1)
            canvas.rect(x, 500, 30, 30, stroke=0, fill=1)
            canvas.circle(x + 15, 415, 15, stroke=0, fill=1)
            canvas.setFillColor(white)
            canvas.drawCentredString(x + 15, 510, str(goal))
            canvas.drawCentredString(x + 15, 410, str(goal))

    assert icons_of(draw) == ()


def test_own_numbered_cards_are_no_icons_even_if_one_has_its_goals_colour():
    def draw(canvas):
        draw_row(canvas, (1, 2, 3, 5), 50, 500, colour=HexColor(COLOURS[3]))

    assert icons_of(draw) == ()


def test_page_of_text_and_rules_is_not_rendered(monkeypatch):
    def draw(canvas):
        canvas.line(40, 780, 550, 780)
        canvas.rect(40, 700, 500, 20, fill=1)

    monkeypatch.setattr(PageView, "render", lambda *_: pytest.fail("rendered"))
    assert icons_of(draw) == ()


@pytest.mark.parametrize("size", [(3, 3), (14400, 14400), (14400, 20)])
def test_pages_of_extreme_size(size):
    def draw(canvas):
        canvas.setPageSize(size)
        canvas.circle(size[0] / 2, size[1] / 2, 8, fill=1)

    assert icons_of(draw) == ()


def test_grid_of_touching_black_tiles_in_one_picture():
    poster = Image.new("RGB", (96 * 2, 96 * 2))
    for index, goal in enumerate(SKETCHED[:4]):
        poster.paste(tile_picture(goal, 96, colour=black), (96 * (index % 2), 96 * (index // 2)))
    found = claims(lambda canvas: canvas.drawImage(ImageReader(poster), 60, 400, 90, 90))
    assert found == list(SKETCHED[:4])


@pytest.mark.parametrize(("colour", "expected"), [(COLOURS[17], [17]), ("#AA5500", [])])
def test_pictogram_alone_on_a_disc_needs_the_official_colour(colour, expected):
    def draw(canvas):
        canvas.setFillColor(HexColor(colour))
        canvas.circle(200, 400, 25, stroke=0, fill=1)
        canvas.translate(175, 382)
        canvas.scale(0.5, 0.5)
        canvas.setStrokeColor(white)
        draw_pictogram(canvas, 17, HexColor(colour))

    assert claims(draw) == expected


def test_icon_in_the_hub_of_a_wheel_is_a_claim():
    def draw(canvas):
        draw_wheel(canvas, 300, 400, 110)
        draw_tile(canvas, 13, 276, 376)

    assert [(icon.goal, icon.poster) for icon in icons_of(draw)] == [(0, True), (13, False)]


def test_tiles_at_the_edges_of_the_page():
    def draw(canvas):
        draw_tile(canvas, 8, 0, 0)
        draw_tile(canvas, 13, 595 - 48, 842 - 48)

    assert claims(draw) == [8, 13]


def recoloured_rings(canvas):
    canvas.saveState()
    canvas.translate(300, 200)
    canvas.scale(0.6, 0.6)
    canvas.setStrokeColor(HexColor("#1CC8D0"))
    draw_pictogram(canvas, 17, white)
    canvas.restoreState()


def test_pictogram_in_a_house_colour_is_a_claim_only_beside_another_goal():
    assert claims(recoloured_rings) == []
    assert claims(lambda c: (recoloured_rings(c), draw_tile(c, 8, 60, 600))) == [8, 17]


def background(canvas):
    canvas.drawImage(ImageReader(Image.new("RGB", (8, 8), (250, 250, 245))), 0, 0, 595, 842)


@pytest.mark.parametrize("ground", [background, lambda canvas: None])
@pytest.mark.parametrize(
    "icon",
    [
        lambda canvas: canvas.drawImage(ImageReader(tile_picture(8)), 200, 300, 14, 14),
        lambda canvas: draw_tile(canvas, 8, 200, 300, 18),
        lambda canvas: draw_tile(canvas, 8, 200, 300, 40, inverted=True),
    ],
    ids=["small picture", "small with a heading of text", "inverted with a heading of text"],
)
def test_lone_icon_gets_past_the_glance(ground, icon):
    assert claims(lambda canvas: (ground(canvas), icon(canvas))) == [8]


def test_pictogram_from_a_font_on_a_numbered_square():
    def draw(canvas):
        canvas.setFillColor(HexColor(COLOURS[7]))
        canvas.rect(100, 400, 60, 60, stroke=0, fill=1)
        canvas.setFillColor(white)
        write(canvas, "7", 105, 443, "Helvetica-Bold", 16)
        write(canvas, "\u2739", 117, 408, "ZapfDingbats", 32)

    assert claims(draw) == [7]


def test_page_with_other_artwork_is_not_searched_in_full(monkeypatch):
    def draw(canvas):
        background(canvas)
        write(canvas, filler(1, 20))
        canvas.circle(60, 780, 12, fill=1)

    monkeypatch.setattr(
        "sdgcount.pdf.pixels.icons.find_icons", lambda *_, **__: pytest.fail("searched")
    )
    assert icons_of(draw) == ()


def test_search_leaves_the_pages_text_as_it_was():
    with pdfium.PdfDocument(pdf_bytes(lambda c: (background(c), write(c, "water")))) as document:
        page_icons(page := document[0])
        assert page.get_textpage().get_text_range() == "water"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_same_artwork_under_other_text_is_judged_anew(order):
    def plain(canvas):
        canvas.setFillColor(HexColor(COLOURS[3]))
        canvas.roundRect(100, 400, 50, 50, 0, stroke=0, fill=1)
        canvas.setFillColor(white)
        canvas.circle(125, 417, 11, stroke=0, fill=1)

    def numbered(canvas):
        plain(canvas)
        write(canvas, "3", 104, 435, "Helvetica-Bold", 13)

    with pdfium.PdfDocument(pdf_bytes(plain, numbered, plain)) as document:
        found = {index: [icon.goal for icon in page_icons(document[index])] for index in order}
    assert found == {0: [], 1: [3], 2: []}


@pytest.mark.parametrize("quarters", [1, 3])
def test_turning_a_description_equals_describing_the_turned_ink(quarters):
    ink = np.random.default_rng(1).random((28, 28), np.float32)
    expected = gradients.describe(np.ascontiguousarray(np.rot90(ink, quarters)))
    assert gradients.turned(gradients.describe(ink), quarters) == pytest.approx(expected, abs=1e-3)


def test_square_filled_with_a_picture_as_a_pattern():
    def fill(page):
        pattern = DecodedStreamObject()
        pattern.set_data(page.get_contents().get_data())
        keys = {"/PatternType": 1, "/PaintType": 1, "/TilingType": 1, "/XStep": 600, "/YStep": 900}
        pattern.update({NameObject(key): NumberObject(value) for key, value in keys.items()})
        pattern[NameObject("/BBox")] = page.mediabox
        pattern[NameObject("/Resources")] = page["/Resources"]
        patterns = DictionaryObject({NameObject("/P"): page.pdf._add_object(pattern)})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Pattern"): patterns})
        (square := DecodedStreamObject()).set_data(b"/Pattern cs /P scn 200 300 50 50 re f")
        page.replace_contents(square)

    data = pdf_bytes(lambda c: c.drawImage(ImageReader(tile_picture(8)), 200, 300, 50, 50))
    with pdfium.PdfDocument(edited(data, fill)) as document:
        assert [icon.goal for icon in page_icons(document[0])] == [8]
