"""`compare`."""

import shutil

import pytest
from sklearn import metrics

import sdgcount
from sdgcount.errors import OutputError, UsageError
from sdgcount.workspace.measures import OF_REPORTS
from tests.support.study import ROOT, parse_csv

# Pages on solar power, on heat and on nothing. Only the second list has `heat`.
PAGES = {
    "A": (6, 0, 4),
    "B": (5, 0, 5),
    "C": (4, 3, 3),
    "D": (3, 0, 7),
    "E": (0, 9, 1),
    "F": (1, 0, 9),
}


@pytest.fixture
def folders(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    for company, numbers in PAGES.items():
        words = [
            w for w, n in zip(("solar", "heat", "office"), numbers, strict=True) for _ in range(n)
        ]
        study.add_text(company, "\f".join(f"We wrote of the {word}." for word in words))
    study.add("Lost", data=b"%PDF-1.4 and no more")
    (study.folder / "one.csv").write_text("term,goal,weight\nsolar,7,2\n")
    (study.folder / "two.csv").write_text("term,goal,weight\nsolar,7,2\nheat,7,2\n")
    sdgcount.run(terms="one.csv")
    sdgcount.count(out="other", source="out", terms="two.csv")
    return study


def test_measures_and_goals_are_compared_on_the_reports_that_both_have(folders):
    (folders.folder / "one.csv").write_text(
        "term\nchanged\n"
    )  # which does not outdate a comparison
    rows = parse_csv(folders.cli("compare", "out", "other", "--format", "csv").stdout)
    found = {(row["measure"], row["goal"], row["statistic"]): row for row in rows}
    density = found["per_10k", "", "spearman"]
    # The ranks 1 2 3 4 6 5 become 3 4 2 5 1 6.
    assert float(density["value"]) == pytest.approx(1 - 6 * 36 / (6 * 35), abs=1e-4)
    assert density["n"] == "6" and float(found["mentions", "", "spearman"]["second"]) == 5.1667
    assert float(found["addressed", "7", "agreement"]["value"]) == 0.8333
    kappa = metrics.cohen_kappa_score([1, 1, 1, 1, 0, 0], [1, 1, 1, 1, 1, 0])
    assert float(found["addressed", "7", "kappa"]["value"]) == pytest.approx(kappa, abs=1e-4)
    companies = folders.companies()["A"]
    assert {m for m, goal, _ in found if not goal} == {
        m.name for m in OF_REPORTS if companies[m.name]
    }


def test_the_reports_that_move_most_come_first(folders):
    [row] = sdgcount.compare("out", "other", movers="mentions", top=1).to_dict("records")
    assert [row[name] for name in ("company", "first", "second", "moved", "goals_gained")] == [
        *("E", 0, 9, 5, "7")
    ]
    screen = folders.cli("compare", "out", "other").stdout
    assert "6 to 1" in screen and "both: Pages, Lines" in screen
    with pytest.raises(UsageError, match="per_10k"):
        sdgcount.compare("out", "other", movers="size")


def test_under_another_threshold_the_movers_are_those_of_a_measure_that_differs(folders):
    sdgcount.count(out="strict", source="out", terms="one.csv", min_share=0.45)
    assert "move most in goals addressed" in folders.cli("compare", "out", "strict").stdout
    movers = sdgcount.compare("out", "strict", movers="goals_addressed")
    assert list(movers["company"][movers["goals_lost"] == "7"]) == ["C", "D"]
    assert "No report moves" in folders.cli("compare", "out", "out").stdout


def test_a_list_without_weights_or_goals_and_a_part_of_the_reports(folders, caplog):
    (folders.folder / "bare.csv").write_text("term\nheat\n")
    sdgcount.count(out="bare", source="out", terms="bare.csv", only=["A", "C", "E"])
    found = sdgcount.compare("out", "bare")
    assert set(found["n"]) == {3} and "left out: 3" in caplog.text
    assert not {"addressed", "depth_score"} & set(found["measure"])
    assert "move most" in folders.cli("compare", "bare", "out").stdout


def test_a_folder_of_format_1_opens_and_folders_that_do_not_fit_are_refused(folders):
    shutil.copytree(ROOT / "tests" / "stored" / "format-1" / "out", "old")
    sdgcount.count(out="new", source="old")
    assert "Cafe" in folders.cli("compare", "old", "new").stdout.replace("é", "e")
    with pytest.raises(UsageError, match="no counted report in common"):
        sdgcount.compare("out", "old")
    with pytest.raises(OutputError, match="no finished count"):
        sdgcount.compare("out", "nowhere")
