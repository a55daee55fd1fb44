"""Counts do not depend on blocks, workers or the order of rows."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sdgcount
from sdgcount.counting import corpus
from sdgcount.counting.wordcounts import WordCounts, as_lines, count_words
from sdgcount.reporting.page import priority, quotes
from sdgcount.text.cutting import cut_blocks
from sdgcount.text.matching import Matcher
from sdgcount.text.terms import Term, TermList
from sdgcount.text.tokens import tokenise
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results
from tests.support.pdfs import filler
from tests.support.plain_matching import (
    few_words,
    mentions,
    plain_mentions,
    plain_words,
    term_lists,
)
from tests.support.study import ROOT, parse_csv

CLASSIC = ("--terms", "classic")


def blocks_of(text, size, terms, piece=7):
    data, matcher = text.encode(), Matcher(TermList("test", tuple(terms)))
    pieces = (data[i : i + piece] for i in range(0, len(data), piece))
    blocks = list(cut_blocks(pieces, size, lambda: matcher))
    assert b"".join(blocks) == data
    return blocks


@given(st.lists(st.text(max_size=8), max_size=30).map(" ".join), st.integers(1, 40))
def test_folded_word_counts_equal_the_plain_ones_on_any_unicode_and_split(text, size):
    blocks = blocks_of(text, size, [Term("a")])
    total = list(sum(count_words(tokenise(blocks)), WordCounts.empty()).ranked().pairs())
    assert total == sorted(Counter(plain_words(text)).items(), key=lambda p: (-p[1], p[0]))


@given(st.lists(st.lists(few_words).map(" ".join), max_size=4))
def test_each_texts_rows_equal_the_plain_ones(texts):
    prefixes = [f"{number}," for number in range(len(texts))]
    counts = count_words(tokenise([text.encode() for text in texts]))
    for prefix, text, rows in zip(prefixes, texts, as_lines(counts, prefixes, ";"), strict=True):
        pairs = sorted(Counter(text.split()).items(), key=lambda pair: (-pair[1], pair[0]))
        assert rows.decode() == "".join(f"{prefix}{word};{count}\n" for word, count in pairs)


@given(
    st.lists(few_words, min_size=20, max_size=80),
    term_lists,
    st.integers(1, 40),
    st.sampled_from(" \n\f"),
)
def test_no_split_cuts_a_phrase(words, terms, size, space):
    blocks = blocks_of(space.join(words), size, terms)
    found = sum((mentions(block.decode(), *terms) for block in blocks), Counter())
    assert found == plain_mentions(words, terms)


@pytest.mark.parametrize("space", " \n\f")
def test_a_long_text_is_really_cut(space):
    assert len(blocks_of(space.join(["clean", "water"] * 500), 100, [Term("clean water")])) > 30


def test_count_files_are_the_same_for_any_number_of_workers_and_order_of_rows(study):
    chance = random.Random(1)
    phrases = [
        "clean water.",
        "Climate change",
        "health & safety,",
        "SDG 7",
        "Nestlé\n",
        "\f",
        *filler(0),
    ]
    for number in range(9):
        text = " ".join(chance.choices(phrases, k=2500))
        study.add_text(f"Company {number % 5}", text, year=2020 + number)
    study.add("From a PDF", "clean water", "and sanitation")
    results = []
    for workers in (1, 2, 4):
        chance.shuffle(study.listed)
        study.save()
        study.cli("extract", "--workers", workers, "--out", workers)
        told = study.cli("count", "--workers", workers, "--out", workers, "-v").stderr
        results.append(study.count_files(str(workers)))
        assert all(row["file"] in told for row in study.listed)
        used = {line.split()[2] for line in told.splitlines() if line.startswith("worker")}
        assert min(workers, 2) <= len(used) <= workers
    assert results[0] == results[1] == results[2]


def test_a_report_of_many_blocks_counts_like_one_block(study, monkeypatch):
    study.add_text("Small", "water").add_text("Tail", "clean water")
    study.add_text("Large", "Nestlé has clean\nwater, SDG 6\f" * 900, start=2, end=800)
    sdgcount.extract(study.pages, out=study.out)
    results = []
    for size in (corpus.BLOCK_BYTES, 1000):
        monkeypatch.setattr(corpus, "BLOCK_BYTES", size)
        counts = sdgcount.count(study.out, force=True)
        shown = sdgcount.show(goal=6, out=study.out).drop(columns=["before", "after"])
        sizes = [(row["words"], row["lines"], row["chars"]) for row in study.rows("companies.csv")]
        results.append((counts.to_csv(), shown.to_csv(), study.rows("words.csv"), sizes))
    assert results[0] == results[1]
    assert study.counts("Large") == {"clean water": 799, "SDG 6": 799}


def test_the_page_of_a_report_with_very_many_mentions_keeps_its_rare_ones(study, monkeypatch):
    study.add_text("A", "Peace. " + "Water. " * 12_000 + "Life. " + "Water. " * 12_000)
    monkeypatch.setattr(corpus, "BLOCK_BYTES", 10_000)
    monkeypatch.setattr(priority, "_MOST_HELD", 1000)
    sdgcount.run(study.pages, out=study.out, terms="classic")
    results = Results(Workspace(study.out))
    carried = quotes.quotes(results, lambda entry: entry)
    matches = Counter(carried["reports"][0]["texts"])
    assert matches == {"Peace.": 1, "Life.": 1, "Water.": carried["kept"] - 2}
    assert len(sdgcount.show(sample=30_000, out=study.out)) == carried["total"] == 24_002


def test_a_phrase_crosses_pages_but_not_gaps_or_files(study):
    (study.folder / "terms.txt").write_text("clean water")
    study.add("Joined", "it is clean", "water to drink")
    study.add("Gap", "it is clean", "other", "water to drink", file="gap.pdf", start=1, end=1)
    study.add("Gap", file="gap.pdf", start=3, end=3)
    study.add("Parts", "it is clean").add("Parts", "water to drink")
    study.add("Touching", "it is clean", "water too", file="touch.pdf", start=1, end=1)
    study.add("Touching", file="touch.pdf", start=2, end=2)
    study.cli("run", "--terms", "terms.txt", "--no-ocr")
    found = {company: row["mentions"] for company, row in study.companies().items()}
    assert found == {"Gap": "0", "Joined": "1", "Parts": "0", "Touching": "1"}


def test_the_figures_of_a_company(study):
    study.add_text(
        "A", "Clean water in 2024:\n15 wells, CO2.\fSee SDG 6.\n", year=2024, words="ours"
    )
    study.cli("run", *CLASSIC)
    row = study.companies()["A"]
    expected = {
        "status": "ok",
        "pages": "2",
        "lines": "2",
        "words": "7",
        "chars": "46",
        "mentions": "2",
    }
    assert row.items() >= (expected | {"per_10k": "2857.14", "input_words": "ours"}).items()
    assert (row["passages"], row["goals_addressed"], row["goals_referenced"]) == ("", "", "1")
    assert {"company": "A", "year": "2024", "word": "2024", "count": "1"} in study.rows("words.csv")


def test_a_term_of_two_goals_counts_once_in_the_total(study):
    (study.folder / "terms.csv").write_text("term,goal\nocean,13\nocean,14\n")
    study.add_text("A", "The ocean").cli("run", "--terms", "terms.csv")
    assert [row["count"] for row in study.rows("counts.csv")] == ["1", "1"]
    assert study.companies()["A"]["mentions"] == "1"


def test_text_in_another_language_is_marked(study):
    malay = "Kumpulan kami komited untuk mengurangkan penggunaan tenaga di semua kilang. " * 5
    study.add_text("Chinese", "公司高度重视环境保护，持续推进节能减排。" * 20).add_text(
        "Malay", malay
    )
    study.add_text("English", "water climate health " * 30)
    assert "Chinese: other language" in study.cli("run", *CLASSIC).stdout
    assert [row["status"] for row in study.rows("companies.csv")] == [
        "other language",
        "ok",
        "other language",
    ]
    (study.folder / "malay.txt").write_text("tenaga\nkemampanan\nkitar semula")
    study.cli("count", "--terms", "malay.txt")
    assert [row["status"] for row in study.rows("companies.csv")] == [
        "other language",
        "other language",
        "ok",
    ]


def test_prescribed_tables_are_counted_apart(study):
    table = "\n".join(
        f"Bursa C{n}(a) {name} Metric tonnes 12"
        for n, name in enumerate(
            ["Total volume of water used", "Total waste generated", "Total energy consumption"], 9
        )
    )
    study.add_text("A", f"We save water.\fIndicator Measurement Unit\n{table}\f").cli(
        "run", *CLASSIC
    )
    row = study.companies()["A"]
    assert (row["mentions"], row["mentions_excl_tables"], row["table_pages"]) == ("2", "1", "1")
    assert row["words_excl_tables"] == "3"


def test_claims_come_from_icons_and_references_and_are_unknown_without_rendering(study):
    arguments = ("run", "--pages", ROOT / "pages.csv", "--only", "Dongeng", "--only", "Khayalan")
    study.cli(*arguments)
    claimed = [
        (row["company"][0], row["goal"], row["references"], row["icons"])
        for row in study.rows("goals.csv")
        if row["claimed"] == "1"
    ]
    assert claimed == [
        ("D", "13", "0", "1"),
        ("D", "14", "0", "1"),
        *[("K", g, "1", "0") for g in ("1", "4", "5", "13", "16")],
    ]
    shown = parse_csv(study.cli("show", "--goal", 13, "--format", "csv").stdout)
    assert [(row["kind"], row["page"]) for row in shown if not row["term"]] == [
        ("icon", "5"),
        ("reference", "5"),
    ]

    study.cli(*arguments, "--no-ocr")
    assert {row["icons"] for row in study.rows("goals.csv")} == {""}
    assert [
        (row["goals_claimed"], row["goals_referenced"]) for row in study.rows("companies.csv")
    ] == [("", "0"), ("", "5")]


def test_run_reads_a_term_file_once(study):
    study.add_text("A", "clean water").save()
    terms = study.folder / "terms.csv"
    terms.write_text("water,6\nenergy,7\nTotal,2\n")
    assert study.cli("run", "--terms", terms).stderr.count("is taken as a total") == 1
