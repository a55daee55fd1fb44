"""What each format version wrote still opens. Never regenerate the folders in stored/."""

import shutil

import pytest

import sdgcount
from tests.support.study import COUNT_FILES, ROOT, parse_csv

CHANGED = {"addressed", "goals_addressed"}


@pytest.fixture(params=sorted((ROOT / "tests" / "stored").iterdir()), ids=lambda path: path.name)
def stored(request, study):
    shutil.copytree(request.param, study.folder, dirs_exist_ok=True)
    return study


def test_stored_results_are_reported_and_shown_without_a_recount(stored):
    before = stored.count_files()
    said = stored.cli("report", "--format", "csv", "--html", "a.html", "--xlsx", "a.xlsx").stdout
    assert [(row["term"], row["mentions"]) for row in parse_csv(said)] == [
        ("clean water", "2"),
        ("climate", "2"),
        ("recycl*", "1"),
    ]
    shown = parse_csv(stored.cli("show", "--goal", 6, "--format", "csv").stdout)
    assert [(row["company"], row["kind"], row["page"]) for row in shown] == [
        ("Café Ipoh", "mention", "2"),
        ("Plain", "mention", "1"),
        ("Café Ipoh", "reference", "2"),
    ]
    assert stored.count_files() == before


@pytest.mark.parametrize("command", [["count"], ["run", "--no-ocr"]])
def test_stored_text_pages_and_terms_give_the_same_counts_again(stored, command):
    before = {name: stored.rows(name) for name in COUNT_FILES}
    stored.cli(*command, "--terms", "terms.csv")
    for name, rows in before.items():
        for old, new in zip(rows, stored.rows(name), strict=True):
            assert list(new)[: len(old)] == list(old)
            # Format 1 had another rule for when a goal is addressed, and no marks for blocks.
            assert {column for column in old if old[column] != new[column]} <= CHANGED
    assert not (stored.out / "set-aside").exists()


def test_a_measure_that_a_folder_lacks_is_unknown(stored):
    panel = sdgcount.panel(stored.out)
    assert panel["mentions"].sum() == 5
    assert panel[["depth_score", "reused", "depth_6"]].isna().all(axis=None)
