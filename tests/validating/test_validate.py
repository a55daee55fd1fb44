"""`validate`, on a study of which the truth is known."""

import datetime
import shutil

import pytest
from sklearn import metrics

import sdgcount
from sdgcount.errors import InputError, OutputError, UsageError
from sdgcount.reporting.method import method_paragraph
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results
from tests.support import sheets
from tests.support.sheets import fill, true_goals, truthfully
from tests.support.study import parse_csv

GIVEN = {"solar": 7, "emissions": 13, "heat": 13, "reef": 14}
ACCURACY = ("precision", "recall", "f1")


@pytest.fixture
def counted(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    study.texts = sheets.with_known_truth(study)
    sdgcount.run(terms="terms.csv")
    return study


def coded(study, name="first.csv", size=120, seed=0, unit="passage", **coding):
    sdgcount.sample(size=size, seed=seed, unit=unit, sheet="blank.csv")
    return fill(study.folder / "blank.csv", study.folder / name, **coding)


def table(*paths, **options):
    return sdgcount.validate(paths, **options).set_index(["measure", "goal"]).sort_index()


def in_all(found):
    return [found.loc[(measure, "all"), "value"] for measure in ACCURACY]


def truth(texts, words=GIVEN):
    given = [{goal for word, goal in words.items() if word in text} for text in texts]
    flags = [
        [g in own for own in sets for g in range(1, 18)] for sets in (map(true_goals, texts), given)
    ]
    return metrics.precision_recall_fscore_support(*flags, average="binary")[:3]


def test_a_sheet_of_every_text_gives_the_truth_and_enters_the_method(counted):
    result = counted.cli("validate", coded(counted, size=400), "--format", "csv")
    rows = {(row["measure"], row["goal"]): row for row in parse_csv(result.stdout)}
    assert list(rows["f1", "all"]) == ["measure", "goal", "value", "low", "high", "n"]
    found = [float(rows[measure, "all"]["value"]) for measure in ACCURACY]
    assert found == pytest.approx(truth(counted.texts), abs=1e-4)
    assert (rows["precision", "4"]["value"], rows["recall", "4"]["value"]) == ("", "0.0")
    assert list(rows.values()) == counted.rows("validation.csv")
    assert f"precision {found[0]:.2f} (" in method_paragraph(Results(Workspace("out")))
    sdgcount.count(terms="classic")
    assert "precision" not in method_paragraph(Results(Workspace("out")))
    assert not (counted.out / "disagreements.csv").exists()


def test_the_weights_undo_the_strata_also_in_partly_coded_sheets(counted):
    found = [table(coded(counted, size=150, seed=seed, rows=100)) for seed in range(25)]
    expected = truth(counted.texts)
    assert [sum(own) / 25 for own in zip(*map(in_all, found), strict=True)] == pytest.approx(
        expected, abs=0.02
    )
    assert (
        sum(
            t.loc["recall", "all"]["low"] < expected[1] < t.loc["recall", "all"]["high"]
            for t in found
        )
        > 21
    )


def test_a_recall_that_the_sheet_is_too_small_for_has_only_an_interval(counted):
    said = counted.cli("validate", coded(counted, size=8)).stdout
    recall = next(row for row in counted.rows("validation.csv") if row["measure"] == "recall")
    assert recall["value"] == "" and float(recall["low"]) < float(recall["high"])
    assert "– [" in said and "needs a larger sheet" in said
    assert "recall somewhere from" in method_paragraph(Results(Workspace("out")))


def test_a_sheet_gives_the_same_however_it_is_returned(counted):
    expected = table(path := coded(counted, rows=90))
    header, *rows = sheets.read(path)
    reworded = [
        [i.upper(), t, f"SDG {g}".replace(";", " and") if g[:1].isdigit() else g]
        for i, t, g in rows
    ]
    forms = {
        "sorted.xlsx": [header, *sorted(rows, key=lambda row: row[2])],
        "reworded.csv": [["Round one"], [], ["ID", "Text", "Goals"], *reworded],
        "bare.csv": [["goals", "remark", "id"], *([g, "see 12", i] for i, _, g in rows if g)],
        "commas.csv": [header, *([i, t, g.replace("; ", ",")] for i, t, g in rows), rows[0]],
    }
    for name, form in forms.items():
        assert table(sheets.write(counted.folder / name, form, delimiter=";")).equals(expected), (
            name
        )


def test_every_bad_cell_of_every_sheet_is_told_at_once(counted):
    header, *rows = sheets.read(coded(counted))
    rows[0][2], rows[1][2], rows[2][0] = 7.13, datetime.date(2027, 7, 13), "17"
    rows[3][0], rows[4][0] = rows[4][0], rows[3][0]
    rows[5].append(13)
    sheets.write(counted.folder / "first.xlsx", [header, *rows, [*rows[6][:2], "1"]])
    (counted.folder / "second.csv").write_text(f"id,goals,remark\n{rows[0][0]},7,13,\n")
    said = counted.cli("validate", "first.xlsx", "second.csv", code=1).stderr.splitlines()
    expected = [
        "first.xlsx", "2: '7.13' is a decimal", "3: '2027-07-13' looks like a", "4: '17' is no id",
        "5: the text is not", "6: the text is not", "7: '13' has slipped", "otherwise in line 8",
        "second.csv", "2: '13' has slipped",
    ]  # fmt: skip
    assert [part in line for part, line in zip(expected, said, strict=True)] == [True] * 10
    assert not (counted.out / "validation.csv").exists()


def test_a_blank_is_not_none(counted, caplog):
    with pytest.raises(InputError, match=r"no row .* is coded"):
        table(coded(counted, rows=0))
    found = table(coded(counted, goals=lambda text: "7" * ("solar" in text)))
    assert "rows are blank" in caplog.text
    assert found.loc["recall"]["value"].isna().all()


def test_kappa_is_cohens_for_two_coders_and_fleiss_for_more(counted):
    def careless(text):
        return truthfully(text.replace("heat", "drought").replace("turtles", ""))

    first, second = coded(counted), coded(counted, "second.xlsx", goals=careless, rows=100)
    assert "kappa" not in table(first).index
    texts = [row[1] for row in sheets.read(first)[1:101]]
    said = [["13" in coder(text) for text in texts] for coder in (truthfully, careless)]
    found = table(first, second).loc["kappa", "13"]
    assert [found["value"], found["n"]] == pytest.approx(
        [metrics.cohen_kappa_score(*said), 100], abs=1e-4
    )
    screen = counted.cli("validate", first, second, third := coded(counted, "third.csv")).stdout
    assert "Fleiss" in screen and "Coders' kappa" in screen
    assert in_all(table(first, second, third)) == in_all(table(first))  # the majority
    assert table(first, coded(counted, "part.csv", size=70)).loc["kappa", "all"]["n"] == 70
    with pytest.raises(UsageError, match="given twice"):
        table(first, "first.csv")


def test_depth_has_a_weighted_kappa_and_both_units_enter_the_method(counted):
    depths = (lambda text: 1 + len(text) % 4), (lambda text: 1 + len(text) % 4 % 3)
    paths = [coded(counted, f"{i}.csv", unit="sentence", depth=d) for i, d in enumerate(depths)]
    texts = [row[1] for row in sheets.read(paths[0])[1:]]
    expected = metrics.cohen_kappa_score(*(list(map(d, texts)) for d in depths), weights="linear")
    assert table(*paths).loc["depth_kappa", "all"]["value"] == pytest.approx(expected, abs=1e-4)
    for depth, accuracy in ((1, 1), (4, 0)):  # every sentence is a general one
        path = coded(counted, unit="sentence", depth=lambda text, depth=depth: depth)
        assert table(path).loc["depth_accuracy", "all"]["value"] == accuracy
    with pytest.raises(UsageError, match="each kind alone"):
        table(paths[0], passages := coded(counted))
    table(passages)
    paragraph = method_paragraph(Results(Workspace("out")))
    assert "120 passages" in paragraph and "120 sentences" in paragraph


def test_disagreements_come_with_their_evidence(counted):
    path = coded(counted, size=400)
    found = sdgcount.validate(path, disagreements=True)
    assert set(found.groupby(["kind", "goal", "evidence"]).groups) == {
        ("missed", 4, "0.5 < 0.7: school 0.5"),
        ("missed", 13, "no term"),
        ("missed", 14, "no term"),
        ("extra", 13, "2 >= 0.7: heat 2"),
    }
    row = found.iloc[0]
    assert row["text"].endswith(f"{row['company'][-1]}x{row['page'] - 1}.")
    assert len(counted.rows("disagreements.csv")) == len(found)
    assert "why: 2 >= 0.7: heat 2" in counted.cli("validate", path, "--disagreements").stdout


def test_a_sheet_is_scored_again_under_another_list_and_pools_with_a_new_one(counted):
    old = coded(counted, size=400)
    (counted.folder / "plain.csv").write_text("term,goal\nsolar,7\ndrought,13\nschool,4\n")
    expected = pytest.approx(
        truth(counted.texts, {"solar": 7, "drought": 13, "school": 4}), abs=1e-4
    )
    sdgcount.count(out="other", source="out", terms="plain.csv")
    assert in_all(table(old, out="other")) == expected
    sdgcount.count(terms="plain.csv")
    assert in_all(table(old)) == expected
    assert "another term list" in Workspace("out").record("validate")["summary"]
    assert in_all(table(old, coded(counted, "new.csv", size=400))) == expected


def test_sheets_of_different_seeds_are_one_sample(counted):
    paths = [coded(counted, f"{seed}.csv", size=200, seed=seed) for seed in range(2)]
    one, both = table(paths[0]).loc["recall", "all"], table(*paths).loc["recall", "all"]
    assert "kappa" not in table(*paths).index  # one person may have coded both
    assert both["high"] - both["low"] < one["high"] - one["low"]
    assert both["n"] == len(
        {row[1] for path in paths for row in sheets.read(path)[1:] if row[2] != "none"}
    )


def test_the_design_outlives_a_move_and_a_deleted_folder_and_is_never_guessed(counted, monkeypatch):
    expected = table(coded(counted))
    shutil.copytree(counted.folder, moved := counted.folder.with_name(f"{counted.folder.name}-2"))
    shutil.rmtree(counted.out)
    sdgcount.run(terms="classic")
    with pytest.raises(
        InputError, match=r"line 2: the output folder has no samples/p120s0-\w+\.json[^\n]*$"
    ):
        table("first.csv")
    sdgcount.count(terms="terms.csv")
    assert table("first.csv").equals(expected)
    monkeypatch.chdir(moved)
    assert table("first.csv").equals(expected)
    [design] = (moved / "out" / "samples").iterdir()
    design.write_text(design.read_text().replace("solar", "lunar"))
    with pytest.raises(OutputError, match="damaged"):
        table("first.csv")


def test_a_sample_of_text_that_has_since_changed_says_so(counted, caplog):
    expected = table(path := coded(counted))
    counted.add_text("Another", "We wrote of the solar.", year=2024)
    with pytest.raises(OutputError, match="has changed"):
        table(path)
    sdgcount.run(terms="terms.csv")
    assert table(path).equals(expected)
    assert "have changed since" in caplog.text
    assert "last changed" in Workspace("out").record("validate")["summary"]
