"""The page's figures equal those of the files and of `sdgcount report`."""

import shutil

import pytest

import sdgcount
from sdgcount.files.cells import unguard
from sdgcount.files.writing import csv_bytes
from sdgcount.reporting import views
from sdgcount.reporting.page import data
from sdgcount.workspace import columns, measures
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results, frame_rows
from tests.support import sheets
from tests.support.browsers import number
from tests.support.study import ROOT, parse_csv
from tests.support.varied import results_of


def figures(row, *names):
    return [number(row[name]) for name in names]


def printed(study, by, *only, goal=None, **selection):
    """The rows of `sdgcount report --format csv`."""
    results = Results(Workspace(study.out), only, **selection)
    return parse_csv(csv_bytes(frame_rows(views.table(results, by, goal))).decode())


def label(row):
    return f"{unguard(row['company'])} {row['year']}{'' if row['status'] == 'ok' else ' *'}"


def by_name(rows):
    return {name: cells for name, *cells in rows}


def goal_cells(study, name):
    """For each report, its 17 cells of a column of goals.csv."""
    rows = study.rows("goals.csv")
    return {
        label(report): [
            number(row[name])
            for row in rows
            if (row["company"], row["year"]) == (report["company"], report["year"])
        ]
        or [None] * 17
        for report in study.rows("companies.csv")
    }


def test_rankings_and_trends_equal_the_files(varied, visit_in_each):
    tab = visit_in_each(varied)
    ranking = [row for row in varied.rows("ranking.csv") if row["mentions"] != "0"]
    assert tab.plotted("term-figure", "x") == [int(row["mentions"]) for row in ranking]
    assert tab.table("term-figure") == [
        [row["term"], *figures(row, "goal", "mentions", "companies", "per_10k")] for row in ranking
    ]
    assert tab.table("goal-figure") == [
        [f"{row['goal']} {row['name']}".strip(), *figures(row, "mentions", "per_10k")]
        for row in printed(varied, "goal")
    ]
    companies = varied.rows("companies.csv")
    assert tab.totals()[3] == sum(int(row["mentions"] or 0) for row in companies)

    years = printed(varied, "year")
    densities = tab.plotted("year-figure", "y")
    assert densities == [number(row["per_10k"]) for row in years]
    assert densities[2] is None
    names = "reports mentions words per_10k mentions_excl_tables per_10k_excl_tables".split()
    assert tab.table("year-figure") == [[row["year"], *figures(row, *names)] for row in years]
    water = [number(row["per_10k"]) for row in printed(varied, "year", goal=6)]
    assert tab.table("goal-year-figure")[5] == ["6 Clean Water and Sanitation", *water]

    tab.select("#heat-measure", "Mentions")
    for suffix in ("", "_excl_tables"):
        cells = goal_cells(varied, "mentions" + suffix)
        assert {row[0]: row[1:21] for row in tab.table("heat-figure")} == {
            label(row): [
                *figures(row, "per_10k" + suffix, "mentions" + suffix, "words" + suffix),
                *cells[label(row)],
            ]
            for row in companies
        }
        tab.click("#without-tables")


def test_totals_follow_the_selection(varied, visit):
    tab = visit(varied)
    tab.click("#pick")
    tab.click("#pick-none")
    assert tab.totals() == [0, 0, None, None, None]
    tab.fill("#picker-search", "emile")
    tab.click("#pick-all")
    assert tab.totals() == [1, 1, 3200, 1, 3.12]
    tab.fill("#picker-search", "alpha")
    tab.click("#picker-list label:not([hidden]) input")
    tab.close_dialog()
    assert tab.text("#selection") == "4 of 11 reports (Alpha, Émile)"
    ranking = printed(varied, "term", "Alpha", "Émile")
    found = [int(row["mentions"]) for row in ranking if row["mentions"] != "0"]
    assert tab.plotted("term-figure", "x") == found

    tab.click("#reset")
    tab.select("[name='by.sector']", "Banks")
    banks = next(row for row in printed(varied, "sector") if row["sector"] == "Banks")
    assert tab.totals()[1:] == figures(banks, "reports", "words", "mentions", "per_10k")


def test_unsupported_claims_are_named_and_come_first(yearly, visit_in_each):
    tab = visit_in_each(yearly)
    expected = {
        name: ", ".join(str(goal) for goal, cell in enumerate(cells, 1) if cell)
        for name, cells in goal_cells(yearly, "unsupported").items()
    }
    rows = tab.table("gap-figure")
    assert {row[0]: row[1] for row in rows} == {n: number(g) for n, g in expected.items()}
    assert rows[0][:3] == ["Bay Berhad 2021", "2, 14", "≥2"]
    assert tab.text("#claims-finding") == "At least 8 reports claim 12 goals without support."
    assert tab.text("#claims-finding") in tab.text("#standfirst")
    assert tab.table("claim-figure")[:3] == [
        ["14 Life Below Water", "≥8", "≥8", 0],
        ["2 Zero Hunger", "≥4", "≥4", 0],
        ["13 Climate Action", None, "≥40", 40],
    ]
    assert "≥8 claimed · ≥8 unsupported" in tab.settled().text("#claim-figure .plot")
    assert tab.text(tab.target("gap-figure", "Bay Berhad 2021, Goal 14")) == "14"

    tab.click(tab.target("gap-figure", "Sort by Goal 14"))
    assert tab.table("gap-figure")[0][0] == "Ash Berhad 2021"


def test_a_report_with_unknown_icons_hides_no_claim(varied, visit):
    tab = visit(varied)
    assert by_name(tab.table("claim-figure"))["6 Clean Water and Sanitation"][1] == "≥1"
    assert tab.plotted("claim-figure", "x")
    assert "Icons were not read in 8 reports" in tab.text("#claim-figure > .note")


def test_a_report_in_another_language_is_no_zero(yearly, visit):
    tab = visit(yearly, "#heat-rows=41")
    panel = [row for row in yearly.rows("panel.csv") if row["year"] == "2024" and row["words"]]
    mentions, words = (sum(int(row[name]) for row in panel) for name in ("mentions", "words"))
    assert tab.table("year-figure")[-1] == [
        "2024",
        11,
        mentions,
        words,
        measures.density(mentions, words),
    ]
    assert "Kite 2024 (other language)" in tab.text("#year-figure > .note")
    tab.open_target("heat-figure", "Kite 2024 *, Goal 6")
    assert "another language than the term list" in tab.text("#drawer .notice")


def test_every_row_of_a_long_heat_map_can_be_reached(yearly, visit):
    tab = visit(yearly)
    tab.select("#heat-measure", "Depth")
    first = tab.table("heat-figure")
    tab.select("#heat-page", "41 to 45")
    assert "Rows 41 to 45 of 45" in tab.text("#heat-figure figcaption")
    rows = first + tab.table("heat-figure")
    assert {row[0]: row[3:] for row in rows} == goal_cells(yearly, "depth")
    assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)
    tab.select("#heat-order", "Company")
    assert len(tab.rows("#heat-figure .grid")) == 40


@pytest.mark.parametrize("balanced", [False, True])
def test_substance_by_company_and_year_equals_the_report(yearly, visit, balanced):
    tab = visit(yearly)
    if balanced:
        tab.click("#balanced")
        assert tab.text("#selection") == "40 of 45 reports (balanced panel)"
    years = printed(yearly, "year", balanced=balanced)
    assert tab.plotted("year-figure", "y") == [number(row["per_10k"]) for row in years]
    names = ["cheap_talk", "depth_score", "reused", "boilerplate"]
    reports = printed(yearly, "company", balanced=balanced)
    assert {row[0]: row[1:5] for row in tab.table("measure-figure")} == {
        label(row): figures(row, *names) for row in reports
    }
    for name in names:
        tab.select("#measure-choice", measures.BY_NAME[name].label)
        means = [row[2] for row in tab.table("mean-figure")]
        assert means == [number(row[f"mean_{name}"]) for row in years]
        assert means[-1] > 0
        own = [number(row[name]) for row in yearly.rows("panel.csv") if "Bay" in row["company"]]
        assert by_name(tab.table("course-figure"))["Bay Berhad"] == own


def test_every_mean_equals_the_report(varied, visit):
    tab, years = visit(varied), printed(varied, "year")
    names = {measure.label: measure.name for measure in measures.OF_REPORTS}
    offered = tab.texts("#measure-choice option")
    assert "Mentions SDGs" in offered
    for option in offered:
        tab.select("#measure-choice", option)
        means = [row[2] for row in tab.table("mean-figure")]
        assert means == [number(row[f"mean_{names[option]}"]) for row in years]


def test_balance_is_of_the_selected_years(yearly, varied, visit):
    tab = visit(yearly, "#balanced=1&to=2023")
    assert tab.text("#selection") == "33 of 45 reports (2021 to 2023; balanced panel)"
    kept = printed(yearly, "company", where=["year=2021-2023"], balanced=True)
    assert tab.totals()[:2] == [11, len(kept)]
    tab = visit(varied, "#balanced=1&without=Alpha")
    assert "No company has figures in every year from 2021 to 2024" in tab.text("#unbalanced")


def test_without_tables_every_figure_follows_or_says_that_it_does_not(varied, visit):
    tab = visit(varied, "#without-tables=1&report=Alpha+2022")
    assert tab.table("company-term-figure") == [["water", 6, 130, 2000]]
    tab.open_target("company-term-figure", "water")
    assert tab.text("#drawer .summary") == "130 mentions in Alpha 2022, without prescribed tables"
    assert "in a prescribed table" not in tab.text("#drawer")
    remark = "still include prescribed tables"
    assert remark in tab.text("#company-tables")
    for figure in ("company-goal-figure", "claim-figure", "gap-figure"):
        assert remark in tab.text(f"#{figure} > .note")
    assert "prescribed tables" in tab.save("claim-figure", "SVG").read_text("utf-8")
    tab.click("[data-explains='about-tables']")
    assert "content indexes" in tab.text("#drawer-body")


def test_what_the_classic_list_does_not_measure_is_not_zero(study, visit):
    study.add("Alone", "We save water, as SDG 6 asks.")
    study.cli("run", "--terms", "classic", "--no-ocr", "--workers", 1)
    tab = visit(study)
    assert "unknown, not zero" in tab.text("#claim-figure > .note")
    assert "has no weights" in tab.text("#claim-figure > .note")
    assert tab.table("claim-figure")[0] == ["6 Clean Water and Sanitation", None, 1, None]
    assert tab.text("#claims-finding") == ""
    assert "Cheap talk needs" in tab.text("#substance-notice")
    totals = dict(
        zip(tab.texts("#company-totals dt"), tab.texts("#company-totals dd"), strict=True)
    )
    assert totals.items() >= {"Density": "1,666.67", "Goals claimed": "–", "Reused": "–"}.items()
    assert "Depth" not in tab.texts("#heat-measure option")
    assert not any(map(tab.is_visible, ("#trends", "#pick", "#balanced", "#validation")))


def test_page_of_a_failed_report_has_no_figures(varied, visit):
    tab = visit(results=results_of(varied, "Broken"))
    assert tab.totals() == [0, 0, None, None, None]
    assert "Status: failed" in tab.text("#company-status")
    assert not tab.is_visible("#company-figures")


def test_folder_of_format_1_gives_a_whole_page(study, visit):
    shutil.copytree(ROOT / "tests/stored/format-1", study.folder, dirs_exist_ok=True)
    tab = visit(study)
    assert tab.totals()[3] == sum(int(row["mentions"] or 0) for row in study.rows("companies.csv"))
    unsupported = [
        r for r in study.rows("goals.csv") if (r["claimed"], r["addressed"]) == ("1", "0")
    ]
    marked = tab.texts("#gap-figure .grid td button[aria-label*='Unsupported']")
    assert sorted(marked) == sorted(row["goal"] for row in unsupported)
    assert "Depth score needs" in tab.text("#substance-notice")


def test_a_new_measure_reaches_the_page(varied, visit, monkeypatch):
    new = measures.Measure("novel", "Novelty", "Something new", in_panel=True, decimals=1)
    monkeypatch.setattr(data, "OF_REPORTS", (*measures.OF_REPORTS, new))
    monkeypatch.setattr(data, "OF_GOALS", (*measures.OF_GOALS, new))
    monkeypatch.setattr(columns, "FIGURES", (*columns.FIGURES, new.name))
    results = results_of(varied)
    results.companies["novel"], results.goals["novel"] = 2.5, 7.0
    monkeypatch.setattr(columns, "GOALS", (*columns.GOALS, new.name))
    tab = visit(results=results, choices="#heat=novel&measure=novel")
    assert tab.text("#heat-figure h3") == "Novelty by report and goal"
    assert tab.plotted("measure-figure", "x")[0] == 2.5
    assert ["Novelty", "Something new", 2.5] in tab.rows("#company-measures")


def test_what_was_left_out_is_named_with_its_reason(varied, yearly, visit):
    rows = by_name(visit(varied).rows("#left-out"))
    assert rows.keys() == {"report-7.txt", "report-8.txt", "report-9.pdf", "unlisted.pdf"}
    assert rows["unlisted.pdf"][1] == "No row of the pages file names it"
    assert rows["report-9.pdf"][1].startswith("Not counted: failed: report-9.pdf")
    assert rows["report-7.txt"] == ["Short 2024", "Counted, but not in the panel: cut short"]
    unread = [["Lake 2024", "lake.pdf", "2–3", "Picture of text, without OCR"]]
    assert visit(yearly).rows("#unread") == unread
    [row] = visit(results=results_of(varied, "Printed")).rows("#left-out")
    assert row[0].startswith("1 file (not named")


def test_validation_table(study, visit):
    sheets.with_known_truth(study, reports=2, pages=40)
    study.cli("run", "--terms", "terms.csv", "--workers", 1)
    sdgcount.sample(out=study.out, size=60, sheet=study.folder / "sheet.csv", workers=1)
    filled = sheets.fill(study.folder / "sheet.csv", study.folder / "coder.csv")
    sdgcount.validate([filled], out=study.out)
    tab = visit(study)
    first = study.rows("validation.csv")[0]
    value, low, high = (f"{float(first[name]):.2f}" for name in ("value", "low", "high"))
    assert tab.texts("#validation thead th") == ["Goal", "Precision", "Recall", "F1"]
    assert tab.texts("#validation tbody td")[0] == f"{value} ({low} to {high}) n = {first['n']}"
    assert tab.is_visible("#validation")
