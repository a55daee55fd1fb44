"""`sample`: what is drawn, that the sheet is blind, and that no work is overwritten."""

import json
import random
import shutil
import zipfile
from collections import Counter

import openpyxl
import pytest

import sdgcount
from sdgcount.errors import OutputError, UsageError
from sdgcount.validating.design import Design
from sdgcount.validating.verdicts import terms_of, verdicts_on
from sdgcount.workspace.evidence import Unit
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results
from tests.support import sheets
from tests.support.study import ROOT


@pytest.fixture
def counted(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    study.texts = sheets.with_known_truth(study)
    sdgcount.run(terms="terms.csv")
    return study


def design_of(rows):
    return Design.load(rows["id"][0].rpartition("-")[0], [Workspace("out")])


def test_the_same_seed_draws_the_same_sheet_on_any_workers(counted):
    counted.cli("sample", "--size", 60, "--seed", 3, "--sheet", "a.xlsx", "--workers", 2)
    rows = sdgcount.sample(size=60, seed=3, sheet="b.xlsx")
    assert (counted.folder / "a.xlsx").read_bytes() == (counted.folder / "b.xlsx").read_bytes()
    assert list(rows) == ["id", "text", "goals"] and set(rows["goals"]) == {""}
    assert len(set(rows["text"])) == 60 and set(rows["text"]) < set(counted.texts)
    assert set(sdgcount.sample(size=60, seed=-4)["text"]) != set(rows["text"])


def test_rare_goals_near_misses_and_texts_without_a_goal_are_drawn(counted):
    design = design_of(rows := sdgcount.sample(size=40))
    assert sorted(s.name for s in design.strata) == [
        "goal 13",
        "goal 14",
        "goal 7",
        "near miss",
        "no goal",
    ]
    assert sum(stratum.size for stratum in design.strata) == len(counted.texts)
    reefs = sum("reef" in text for text in counted.texts) / len(counted.texts)
    assert rows["text"].str.contains("reef").mean() > 2 * reefs


def test_neither_the_order_nor_the_workbook_betrays_a_stratum(counted):
    places = {}
    for seed in range(12):
        design = design_of(sdgcount.sample(size=100, seed=seed, sheet="sheet.csv"))
        for place, item in enumerate(design.items):
            places.setdefault(item.stratum, []).append(place)
    assert all(abs(sum(own) / len(own) - 49.5) < 8 for own in places.values())

    sdgcount.sample(size=100, unit="sentence", sheet="sheet.xlsx")
    book = openpyxl.load_workbook("sheet.xlsx")
    assert [(s.title, s.sheet_state) for s in book] == [
        ("Coding", "visible"),
        ("Instructions", "visible"),
    ]
    header, *rows = book["Coding"].iter_rows()
    assert [cell.value for cell in header] == ["id", "text", "goals", "depth"]
    assert len({tuple(cell.style_id for cell in row) for row in rows}) == 1
    assert rows[0][1].alignment.wrap_text and rows[0][2].number_format == "@"
    rules = book["Coding"].data_validations.dataValidation
    assert [str(rule.sqref) for rule in rules] == ["C2:C101", "D2:D101"]
    assert all(len(rule.formula1) < 256 for rule in rules)  # Excel's limit
    with zipfile.ZipFile("sheet.xlsx") as parts:
        everything = b"".join(map(parts.read, parts.namelist()))
    assert b"Life Below Water" in everything and b"deadline" in everything
    assert not any(word in everything for word in (b"near miss", b"Company 1", b"goal 13"))


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_only_an_untouched_sheet_is_overwritten(counted, name):
    path = counted.folder / name
    sdgcount.sample(size=20, sheet=name)
    sdgcount.sample(size=30, sheet=name)
    assert len(sheets.read(path)) == 31
    for taken in (sheets.fill(path, path, rows=1), counted.pages, counted.out / "panel.csv"):
        before = taken.read_bytes()
        with pytest.raises(UsageError, match="left alone"):
            sdgcount.sample(size=30, sheet=taken)
        assert taken.read_bytes() == before


def test_report_does_not_overwrite_a_sheet_either(counted):
    sdgcount.sample(size=20, sheet="sheet.xlsx")
    with pytest.raises(UsageError):
        sdgcount.report(xlsx="sheet.xlsx")


def test_a_csv_sheet_has_its_instructions_beside_it_and_keeps_additions(counted):
    sdgcount.sample(size=20, sheet="sheet.csv")
    path = counted.folder / "sheet-passage-instructions.txt"
    assert "type none" in path.read_text("utf-8") and "DEPTH" not in path.read_text("utf-8")
    path.write_text("Our own rules")
    sdgcount.sample(size=21, sheet="sheet.csv")
    assert path.read_text() == "Our own rules"


def test_a_text_stays_text_and_a_small_study_is_drawn_whole(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    pages = ['+HYPERLINK("x") and the solar', "(We cut\x01 “Nestlé”\n emissions by 5%.)", "2024"]
    study.add_text("A", "\f".join(pages))
    sdgcount.run()
    said = study.cli("sample").stderr
    assert "only 3 passages" in said
    cells = [
        row[1] for row in openpyxl.load_workbook("coding-sheet.xlsx").active.iter_rows(min_row=2)
    ]
    assert {cell.data_type for cell in cells} == {"s"}
    sdgcount.sample(sheet="sheet.csv")
    assert "\"'+HYPERLINK" in (study.folder / "sheet.csv").read_text("utf-8")
    assert {cell.value for cell in cells} == {
        '+HYPERLINK("x") and the solar',
        "(We cut “Nestlé” emissions by 5%.)",
        "2024",
    }


def test_outdated_counts_and_a_list_without_goals_are_refused(counted):
    (counted.folder / "terms.csv").write_text("term\nsolar\n")
    with pytest.raises(OutputError, match="has changed"):
        sdgcount.sample()
    sdgcount.count(terms="terms.csv")
    with pytest.raises(UsageError, match="no term a goal"):
        sdgcount.sample()


def test_only_narrows_the_texts_that_are_drawn(counted):
    design = design_of(sdgcount.sample(size=30, only="Company 2"))
    assert {item.company for item in design.items} == {"Company 2"}
    assert json.loads(next((counted.out / "samples").iterdir()).read_bytes())["only"]


def the_samples(study):
    shutil.copytree(ROOT / "reports", study.reports, dirs_exist_ok=True)
    shutil.copy(ROOT / "pages.csv", study.pages)


def a_long_text_and_pages_with_a_gap(study):
    chance, words = random.Random(0), ["climate", "change.", "clean", "water\n", *["office"] * 30]
    study.add_text("Long", " ".join(chance.choices(words, k=330_000)))
    pages = "We fight climate\fNot in the section\fchange here. We fight climate\fchange there."
    study.add_text("Gap", pages, start=1, end=1)
    study.add("Gap", file=study.listed[-1]["file"], start=3, end=4)


@pytest.mark.parametrize(
    ("unit", "lay_out"),
    [
        (Unit.PASSAGE, the_samples),
        (Unit.SENTENCE, the_samples),
        (Unit.PASSAGE, a_long_text_and_pages_with_a_gap),
    ],
)
def test_every_text_has_the_verdict_that_count_gave_it(study, monkeypatch, unit, lay_out):
    monkeypatch.chdir(study.folder)
    lay_out(study)
    sdgcount.run(ocr=False)
    design = design_of(sdgcount.sample(size=20_000, unit=unit.name.lower(), sheet="all.csv"))
    results = Results(Workspace("out"))
    stored = Counter(
        (*report.key, report.page_at(row["page"])[1], row["start"], row["goal"], row["depth"] or 1)
        for report, blocks in results.verdicts()
        for rows in blocks
        for row in rows[rows["unit"] == unit]
    )
    depths = verdicts_on(design.items, design.unit, terms_of(results)).depths
    again = Counter(
        (item.company, item.year, item.page, item.start, goal, depth)
        for item, own in zip(design.items, depths, strict=True)
        for goal, depth in enumerate(own, 1)
        if depth
    )
    assert again == stored and len(stored) > 20
    if unit is Unit.PASSAGE:
        assert len(design.items) == results.companies["passages"].sum()
