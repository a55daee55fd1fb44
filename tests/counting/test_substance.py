"""Depth, cheap talk, unsupported claims, reuse and boilerplate, from text to what `show` lists."""

import random
from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sdgcount
from sdgcount.counting import corpus
from sdgcount.text import wording
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise
from sdgcount.text.wording import Runs, are_among, distinct
from tests.support.study import Study, parse_csv

BY_DEPTH = {
    (5, 1): "We believe that gender equality is important.",
    (7, 2): "In March we installed rooftop solar panels at our Ipoh factory.",
    (6, 3): "We reduced water consumption by 12% to 4,300 cubic metres.",
    (13, 4): "We aim to cut greenhouse gas emissions by 40% by 2030.",
}
COMMON = "This statement was prepared in accordance with the listing requirements of the exchange."
KEPT = "Our drivers covered {} kilometres between the northern depots without a single delay."


def own_words(seed, sentences=3):
    chance = random.Random(seed)
    words = "mill road crate ledger harbour clerk pallet ferry yard roster kiln wharf lathe".split()
    return " ".join(
        f"{' '.join(chance.choices(words, k=13)).capitalize()}." for _ in range(sentences)
    )


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("substance"))
    study.add_text("Deep", "\f".join(BY_DEPTH.values()) + " We support SDG 14.", year=2024)
    study.add_text("Same", f"{KEPT.format(900)} {own_words('a', 1)}", year=2021)
    study.add_text("Same", f"{KEPT.format('1,250')} {own_words('b', 2)}", year=2022)
    study.add_text("Same", KEPT.format(900), year=2024)
    for number in range(7):
        study.add_text(f"Firm {number}", f"{COMMON * (number < 4)} {own_words(number)}", year=2024)
    sdgcount.run(study.pages, out=study.out)
    return study


def column(study, name):
    return {(r["company"], r["year"]): r[name] for r in study.rows("companies.csv") if r[name]}


def test_each_depth_leads_to_its_sentence(counted):
    goals = {int(row["goal"]): row for row in counted.rows("goals.csv") if row["company"] == "Deep"}
    for page, ((goal, depth), sentence) in enumerate(BY_DEPTH.items(), 1):
        assert goals[goal]["depth"] == str(depth)
        shown = sdgcount.show(goal=goal, depth=depth, out=counted.out)
        assert shown[["page", "text"]].to_numpy().tolist() == [[page, sentence]]
    assert goals[2]["depth"] == "0"
    score = sum(int(row["depth"]) for row in goals.values()) / 68
    assert float(column(counted, "depth_score")["Deep", "2024"]) == round(score, 4)
    assert sdgcount.panel(counted.out, only="Deep")["depth_13"].tolist() == [4]


def test_label_judges_every_row(study):
    rows = "".join(f'"{text}",x\n' for text in BY_DEPTH.values())
    (table := study.folder / "rows.csv").write_text(f"text,stance\n{rows}")
    printed = parse_csv(study.cli("label", table, "--substance").stdout)
    kinds = ["input_stance", "stance", "specific", "quantified", "dated_target"]
    assert [" ".join(row[name] for name in kinds) for row in printed] == [
        "x general 0 0 0",
        "x done 1 0 0",
        "x done 1 1 0",
        "x planned 1 1 1",
    ]
    frame = sdgcount.label(pd.read_csv(table), substance=True)
    assert frame.astype(str).to_dict("records") == printed


def test_a_bare_claim_is_unsupported(counted):
    rows = [row for row in counted.rows("goals.csv") if row["unsupported"] == "1"]
    assert [(row["company"], row["goal"]) for row in rows] == [("Deep", "14")]
    assert not column(counted, "goals_unsupported")  # the icons of a text file are unknown


def test_the_passages_shown_are_those_counted(counted):
    shown = sdgcount.show(passages=True, out=counted.out)
    assert 0 < len(shown) == sum(int(row["passages"]) for row in counted.rows("goals.csv"))


def test_reuse_needs_the_year_before_and_ignores_figures(counted):
    assert column(counted, "reused") == {("Same", "2022"): str(round(12 / (12 + 26), 4))}
    [row] = sdgcount.show(reused=True, out=counted.out).to_dict("records")
    assert (row["text"], row["earlier"]) == (KEPT.format("1,250"), KEPT.format(900))


def test_boilerplate_is_what_enough_other_companies_write(counted):
    shares = {key[0]: share for key, share in column(counted, "boilerplate").items()}
    assert {name: share for name, share in shares.items() if float(share)} == {
        f"Firm {number}": "0.25" for number in range(4)
    }
    shown = sdgcount.show(boilerplate=True, only="Firm 0", out=counted.out)
    assert shown[["text", "commonest", "companies"]].to_numpy().tolist() == [[COMMON, COMMON, 4]]
    said = counted.cli("show", "--boilerplate", "--only", "Firm 0")
    assert said.stdout.count(COMMON) == said.stdout.count("4): the same") == 1


def test_a_small_study_has_no_boilerplate(counted, tmp_path):
    sdgcount.count(tmp_path, source=counted.out, only="Firm")
    assert sdgcount.panel(tmp_path)["boilerplate"].isna().all()
    with pytest.raises(sdgcount.SdgcountError, match="needs 8 companies"):
        sdgcount.show(boilerplate=True, out=tmp_path)


def test_a_large_study_compares_with_a_sample(counted, tmp_path, monkeypatch):
    monkeypatch.setattr(wording, "SAMPLE_COMPANIES", (8, 8))
    sdgcount.count(tmp_path, source=counted.out)
    assert '"compared": 8' in (tmp_path / "run.json").read_text()
    assert sdgcount.panel(tmp_path)["boilerplate"].notna().all()


def test_a_list_without_weights_needs_the_flag(counted, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("term,goal\nwater,6\n")
    for substance, depths in ((False, []), (True, [3])):
        sdgcount.count(tmp_path / "out", source=counted.out, terms=terms, substance=substance)
        assert sdgcount.panel(tmp_path / "out", only="Deep")["depth_6"].dropna().tolist() == depths


def test_workers_and_blocks_change_no_figure(counted, tmp_path, monkeypatch):
    sdgcount.count(tmp_path / "out", source=counted.out, workers=2)
    assert Study(tmp_path).count_files() == counted.count_files()

    study = Study(tmp_path / "long")
    study.add_text("A", own_words(1, 400), year=2023)
    study.add_text("A", own_words(1, 200), year=2024)
    monkeypatch.setattr(corpus, "BLOCK_BYTES", 2000)
    sdgcount.run(study.pages, out=study.out)
    assert column(study, "reused") == {("A", "2024"): "1.0"}


texts = st.lists(st.sampled_from(["a", "b", "ab", "ba", "12", "fy24", "A."]), max_size=40).map(
    " ".join
)


@given(texts, texts)
def test_repeats_equal_the_plain_ones(text, earlier):
    def plain(words):
        return [(i, word) for i, word in enumerate(words) if word.isalpha()]

    tokens, before = tokenise([text.encode()]), tokenise([b"x y", earlier.encode()])
    known = [word for _, word in plain(tokenise([earlier.encode()]).words())]
    known = {tuple(known[i : i + 4]) for i in range(len(known) - 3)}
    words = plain(tokens.words())
    windows = (words[i : i + 4] for i in range(len(words) - 3))
    covered = {i for run in windows if tuple(w for _, w in run) in known for i, _ in run}
    bounds, expected = split_sentences(tokens), []
    for first, end in pairwise(bounds):
        own = [i for i, _ in words if first <= i < end]
        expected.append(bool(own) and 3 * len(covered.intersection(own)) >= 2 * len(own))
    runs = Runs.of(tokens)
    is_known = are_among(runs.hashes, distinct(Runs.of(before).hashes))
    assert runs.repeating(is_known, bounds).tolist() == expected


@pytest.mark.parametrize("earlier", ["12 13 14", "Kami menjaga alam sekitar dan pekerja. " * 40])
def test_reuse_is_unknown_after_a_year_that_could_not_be_read(study, earlier):
    study.add_text("A", earlier, year=2021)
    study.add_text("A", COMMON, year=2022).add_text("A", COMMON, year=2023)
    sdgcount.run(study.pages, out=study.out)
    assert [row["reused"] for row in study.rows("companies.csv")] == ["", "", "1.0"]


def test_a_list_without_goals_has_no_goal_sentences_to_count(study):
    (terms := study.add_text("A", BY_DEPTH[6, 3]).folder / "terms.txt").write_text("water")
    sdgcount.run(study.pages, out=study.out, terms=terms, substance=True)
    assert [study.companies()["A"][name] for name in ("mentions", "sentences")] == ["1", ""]


def test_headings_and_prescribed_tables_are_no_reuse(study):
    table = "\n".join(
        f"Bursa C{n}(a) Total volume of water used Megalitres 12" for n in (9, 10, 11)
    )
    for year in (2023, 2024):
        prose = f"Our planet.\n\nOur people.\n\n{own_words(year)}"
        study.add_text("A", f"{prose}\fIndicator Measurement Unit\n{table}\f", year=year)
    sdgcount.run(study.pages, out=study.out)
    assert column(study, "table_pages")["A", "2024"] == "1"
    assert column(study, "reused") == {("A", "2024"): "0.0"}
