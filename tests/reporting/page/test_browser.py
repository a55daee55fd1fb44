"""The page in headless Chromium. Every test also fails on a console error or a request."""

import os
import shutil
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from pypdfium2 import PdfDocument

from sdgcount.files.cells import unguard
from sdgcount.files.writing import csv_bytes
from sdgcount.reporting import views
from sdgcount.reporting.page import sentences
from sdgcount.workspace.results import frame_rows
from tests.support.study import parse_csv
from tests.support.varied import MARKUP, results_of, varied_study
from tests.support.varied import page as page_html

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def varied(browser, tmp_path_factory):
    return varied_study(tmp_path_factory.getbasetemp())


@pytest.fixture
def visit(browser, tmp_path):
    tab, problems = browser.new_page(viewport={"width": 1280, "height": 900}), []
    file = tmp_path / "report.html"
    own = (file.as_uri(), "blob:", "data:")
    tab.set_default_timeout(20_000)
    tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
    tab.on("pageerror", problems.append)
    tab.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))

    def open_page(study, *only):
        file.write_text(page_html(results_of(study, *only)), "utf-8")
        tab.goto(file.as_uri())
        return settled(tab)

    yield open_page
    tab.close()
    assert problems == []


def settled(tab):
    tab.locator("[aria-busy]").first.wait_for(state="detached")
    return tab


def table(tab, figure):
    """The rows of a figure's table, with numbers as a CSV file has them."""
    rows = tab.locator(f"#{figure}").evaluate("""figure => {
        const toggle = figure.querySelector(".tools button");
        if (toggle.ariaPressed !== "true") toggle.click();
        return [...figure.querySelectorAll("tbody tr")]
            .map(row => [...row.cells].map(cell => cell.textContent));
    }""")
    return [[name, *map(number, cells)] for name, *cells in rows]


def number(text):
    return None if text in ("", "–") else float(text.replace(",", ""))


def figures(row, *columns):
    return [number(row[column]) for column in columns]


def printed(study, by, *only, goal=None):
    """The rows of `sdgcount report --format csv`."""
    return parse_csv(
        csv_bytes(frame_rows(views.table(results_of(study, *only), by, goal))).decode()
    )


def totals(tab):
    return [number(text) for text in tab.locator("#totals dd").all_text_contents()]


def plotted(tab, figure, axis):
    return settled(tab).locator(f"#{figure} .plot").evaluate(f"plot => plot.data[0].{axis}")


def label(row):
    return f"{unguard(row['company'])} {row['year']}{'' if row['status'] == 'ok' else ' *'}"


def test_figures_equal_the_files(varied, visit):
    tab = visit(varied)
    ranking = [row for row in varied.rows("ranking.csv") if row["mentions"] != "0"]
    assert plotted(tab, "term-figure", "x") == [int(row["mentions"]) for row in ranking]
    assert table(tab, "term-figure") == [
        [row["term"], *figures(row, "goal", "mentions", "companies", "per_10k")] for row in ranking
    ]
    goals = printed(varied, "goal")
    names = [f"{row['goal']} {row['name']}".strip() for row in goals]
    assert table(tab, "goal-figure") == [
        [name, *figures(row, "mentions", "per_10k")] for name, row in zip(names, goals, strict=True)
    ]
    assert {name: cells for name, *cells in table(tab, "claim-figure")} == {
        name: figures(row, "reports_claiming", "reports_addressing")
        for name, row in zip(names, goals, strict=True)
        if row["goal"]
    }
    companies = varied.rows("companies.csv")
    assert {name: cells for name, *cells in table(tab, "gap-figure")} == {
        label(row): figures(row, "goals_claimed", "goals_addressed")
        for row in companies
        if row["mentions"]
    }
    assert totals(tab)[3] == sum(int(row["mentions"] or 0) for row in companies)

    years = printed(varied, "year")
    densities = plotted(tab, "year-figure", "y")
    assert densities == [number(row["per_10k"]) for row in years]
    assert densities[2] is None
    columns = "reports mentions words per_10k mentions_excl_tables per_10k_excl_tables"
    assert table(tab, "year-figure") == [
        [row["year"], *figures(row, *columns.split())] for row in years
    ]
    water = [number(row["per_10k"]) for row in printed(varied, "year", goal=6)]
    assert table(tab, "goal-year-figure")[5] == ["6 Clean Water and Sanitation", *water]

    tab.select_option("#heat-measure", "mentions")
    for suffix in ("", "_excl_tables"):
        tab.set_checked("#without-tables", bool(suffix))
        cells = {}
        for row in varied.rows("goals.csv"):
            cells.setdefault((row["company"], row["year"]), []).append(row["mentions" + suffix])
        assert {row[0]: row[1:21] for row in table(tab, "heat-figure")} == {
            label(row): [
                *figures(row, "per_10k" + suffix, "mentions" + suffix, "words" + suffix),
                *map(number, cells.get((row["company"], row["year"]), [""] * 17)),
            ]
            for row in companies
        }


def test_totals_follow_the_selection(varied, visit):
    tab = visit(varied)
    everything = totals(tab)
    tab.click("#pick")
    tab.click("#pick-none")
    assert totals(tab) == [0, 0, None, None, None]
    tab.fill("#picker-search", "emile")
    tab.click("#pick-all")
    assert totals(tab) == [1, 1, 3200, 1, 3.12]
    tab.fill("#picker-search", "")
    tab.get_by_role("checkbox", name="Alpha").check()
    tab.keyboard.press("Escape")
    expect(tab.locator("#selection")).to_have_text("4 of 11 reports (Alpha, Émile)")
    ranking = printed(varied, "term", "Alpha", "Émile")
    found = [int(row["mentions"]) for row in ranking if row["mentions"] != "0"]
    assert plotted(tab, "term-figure", "x") == found

    tab.click("#reset")
    assert totals(tab) == everything
    tab.get_by_label("sector").select_option(label="Banks")
    banks = next(row for row in printed(varied, "sector") if row["sector"] == "Banks")
    assert totals(tab)[1:] == figures(banks, "reports", "words", "mentions", "per_10k")


def test_a_click_shows_the_sentences_behind_a_figure(varied, visit):
    tab = visit(varied)
    drawer = tab.locator("#drawer")
    tab.locator("#term-figure").get_by_label("water: ").first.click()
    expect(drawer.locator(".sentence")).to_have_count(100)
    drawer.get_by_text("Show more").click()
    water = [int(row["count"]) for row in varied.rows("counts.csv") if row["term"] == "water"]
    expect(drawer.locator("mark")).to_have_text(["water"] * sum(water))
    expect(drawer).to_contain_text('Our <!-- <script> water </script><img src="x"> is clean.')
    expect(drawer.get_by_text("in a prescribed table")).to_have_count(1)
    expect(drawer.locator(".notice")).to_have_count(0)
    drawer.get_by_text("Close").click()

    tab.get_by_label("Printed 2021, Goal 6:").click()
    expect(drawer.locator(".sentence")).to_have_text(
        "We clean our water.PDF page 2 · report-10.pdf"
    )
    tab.keyboard.press("Escape")
    tab.get_by_label("Alpha 2021, Goal 6:").click()
    drawer.get_by_role("button", name="wastewater").click()
    expect(drawer.locator("blockquote")).to_have_text("Our wastewater is treated.")
    tab.keyboard.press("Escape")
    tab.locator("#claim-figure").get_by_label("Goal 6:").click()
    expect(drawer.locator("blockquote")).to_have_text("We support SDG 6 and kindness.")
    tab.keyboard.press("Escape")

    tab.get_by_label("Broken 2024 * (failed)").click()
    expect(tab.locator("#company-status")).to_contain_text("Status: failed")
    expect(tab.locator("#company-figures")).to_be_hidden()
    tab.select_option("#company-choice", label="Alpha 2021")
    expect(tab.locator("#company-years tbody tr").nth(2)).to_have_text("2023no report–––––")


def test_keyboard_alone_reaches_the_sentences(varied, visit):
    tab = visit(varied)
    tab.focus("#heat-order")
    for key in ["Tab", "ArrowDown", "ArrowDown", *["ArrowRight"] * 7]:
        tab.keyboard.press(key)
    cell = tab.get_by_label("Alpha 2024, Goal 7:")
    expect(cell).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#drawer mark")).to_have_text(["Solar"] * 3)
    tab.keyboard.press("Escape")
    expect(cell).to_be_focused()
    tab.keyboard.press("Tab")
    expect(tab.locator("#claim-figure").get_by_role("button", name="Table")).to_be_focused()


def test_charts_are_saved_and_printed_with_names_as_text(varied, visit):
    tab = visit(varied)
    saved = {}
    for kind in ("SVG", "PNG"):
        with tab.expect_download() as download:
            tab.locator("#heat-figure").get_by_role("button", name=kind).click()
        assert download.value.suggested_filename == f"companies-by-goal.{kind.lower()}"
        saved[kind] = download.value.path()
    drawing = ElementTree.parse(saved["SVG"]).getroot()
    for text in (MARKUP[:26], "Reports by goal", "11 of 11 reports", "3.12"):
        assert text in "".join(drawing.itertext())
    assert not {"image", "a", "script"} & {node.tag.split("}")[1] for node in drawing.iter()}
    with Image.open(saved["PNG"]) as picture:
        assert picture.width == 3 * int(drawing.get("width"))
        assert len(picture.getcolors(2**24)) > 17
    expect(tab.locator("#heat-figure .plot")).to_contain_text(MARKUP[:26])
    expect(tab.locator("b, img, a:not([href^='#'])")).to_have_count(0)

    with PdfDocument(tab.pdf(format="A4")) as paper:
        text = "".join(sheet.get_textpage().get_text_bounded() for sheet in paper)
    assert "3,200" in text  # the last column of the widest chart
    assert "Pick companies" not in text

    tab.set_viewport_size({"width": 360, "height": 700})
    expect(tab.locator("#goal-figure .canvas")).to_have_css("width", "328px")
    assert settled(tab).evaluate("document.documentElement.scrollWidth") == 360


def test_page_says_when_sentences_are_a_sample(varied, visit, monkeypatch):
    monkeypatch.setattr(sentences, "USUAL_LIMIT", 10)
    tab = visit(varied)
    expect(tab.locator("#sample-notice")).to_contain_text("a sample of the sentences")
    tab.get_by_label("Alpha 2022, Goal 6:").click()
    expect(tab.locator("#drawer .summary")).to_have_text("131 mentions in Alpha 2022")
    expect(tab.locator("#drawer .notice")).to_contain_text("a sample: 1 of these sentences")


def test_what_was_not_measured_is_not_zero(study, visit):
    study.add("Alone", "We save water, as SDG 6 asks.")
    study.cli("run", "--terms", "classic", "--no-ocr", "--workers", 1)
    tab = visit(study)
    expect(tab.locator("#claims-notice")).to_contain_text("claims are unknown, not zero")
    expect(tab.locator("#claims-notice")).to_contain_text("has no weights")
    expect(tab.locator("#company-totals dd")).to_have_text(["1", "6", "1", "1,666.67", "–", "–"])
    for part in ("#trends", "#pick", "#claim-figure .chart"):
        expect(tab.locator(part)).to_be_hidden()


def test_page_of_a_failed_report_has_no_figures(varied, visit):
    tab = visit(varied, "Broken")
    assert totals(tab) == [0, 0, None, None, None]
    expect(tab.locator("#flagged")).to_contain_text("failed")
