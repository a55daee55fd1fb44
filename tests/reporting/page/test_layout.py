"""The page on a phone and on paper, and its charts as files."""

import re
from xml.etree import ElementTree

from PIL import Image
from pypdfium2 import PdfDocument

from tests.support.varied import MARKUP

PHONE = (360, 700)


def words_of(svg):
    """As a program reads them that drops the spaces at the edges of each piece of text."""
    texts = ElementTree.parse(svg).getroot().iterfind(".//{*}text")
    lines = [
        ("" if "line" not in piece.get("class", "") else " ")
        + (piece.text or "").strip(" ")
        + (piece.tail or "").strip(" ")
        for text in texts
        for piece in text.iter()
    ]
    return "".join(lines).replace("\u00a0", " ")


def shrink_to_phone(tab):
    """Charts are drawn again a moment after a resize, which moves all that stands below them."""
    tab.settled().resize(*PHONE)
    tab.until(lambda: tab.box("#company-goal-figure .canvas")["width"] < PHONE[0]).settled()


def test_saved_charts_keep_names_as_text(varied, visit):
    tab = visit(varied)
    svg = tab.save("heat-figure", "SVG")
    assert svg.name == "density-by-report-and-goal.svg"
    for text in (MARKUP, "Density by report and goal", "11 of 11 reports", "3.12"):
        assert text in words_of(svg)
    drawing = ElementTree.parse(svg).getroot()
    assert not {"image", "a", "script"} & {node.tag.split("}")[1] for node in drawing.iter()}
    with Image.open(tab.save("heat-figure", "PNG")) as picture:
        assert picture.width == 3 * int(drawing.get("width"))
        assert len(picture.getcolors(2**24)) > 17
    assert MARKUP in tab.text("#heat-figure .grid")
    assert not tab.texts("b, img, a:not([href^='#'])")


def test_saved_charts_keep_their_context(yearly, visit_in_each):
    names = ["Ash Berhad", "Bay Berhad", "Cove Berhad", "Lake"]
    tab = visit_in_each(yearly, "#report=Bay+Berhad+2022&company=" + "&company=".join(names))
    svg = tab.save("measure-figure", "SVG")
    assert svg.name == "cheap-talk-by-report-4-of-12-companies.svg"
    assert "Companies: Ash Berhad, Bay Berhad, Cove Berhad and Lake." in words_of(svg)
    assert "* Take care with Lake 2024 (2 unread pages)" in words_of(svg)
    svg = tab.save("company-goal-figure", "SVG")
    assert svg.name == "goals-of-bay-berhad-2022.svg"
    assert "Goals of Bay Berhad 2022" in words_of(svg)
    assert re.search(r" \d · claimed, addressed", words_of(svg))


def test_print_has_the_selection_and_every_column(yearly, visit_in_each):
    tab = visit_in_each(yearly, "#company=Bay+Berhad&company=Kite")
    tab.click("#heat-figure .tools button")
    with PdfDocument(tab.settled().pdf()) as paper:
        text = " ".join(" ".join(s.get_textpage().get_text_bounded() for s in paper).split())
    assert "in 8 reports from Bay Berhad and Kite" in text
    assert "Pick companies" not in text
    goals = " ".join(map(str, range(1, 18)))
    assert f"Words {goals}" in text  # the heat map's table
    assert f"Report {goals}" in text  # the grid of claims


def test_heads_and_names_of_the_heat_map_stay_in_sight(yearly, visit_in_each):
    tab = visit_in_each(yearly).settled()
    head, row = "#heat-figure thead th:nth-child(18)", "#heat-figure tbody tr:nth-child(30) th"
    tab.on(row, "row => row.scrollIntoView({block: 'center'})")
    assert tab.box("#heat-figure .grid")["top"] < 0
    assert abs(tab.box(head)["top"] - tab.box("#filters")["bottom"]) < 2

    shrink_to_phone(tab)
    tab.on("#heat-figure .grid", "grid => grid.scrollTo(300, 500)")
    frame = tab.box("#heat-figure .grid")
    assert tab.on("#heat-figure .grid", "grid => [grid.scrollLeft, grid.scrollTop]") == [300, 500]
    assert abs(tab.box(head)["top"] - frame["top"]) < 2
    assert abs(tab.box(row)["left"] - frame["left"]) < 2


def test_a_phone_has_room_for_the_bars(yearly, visit):
    tab = visit(yearly)
    shrink_to_phone(tab)
    assert tab.box("#company-goal-figure .bars .point")["width"] > 150
    assert tab.js("() => document.documentElement.scrollWidth") <= PHONE[0]
