"""What goes into the page, without a browser."""

import io
import json
import re
from collections import Counter
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import sdgcount
from sdgcount.reporting.likeness import earlier_wordings
from sdgcount.reporting.method import method_paragraph, sample_flow
from sdgcount.reporting.page import priority, quotes
from sdgcount.reporting.page.data import page_data
from sdgcount.text.quoting import place_in_quote, quote, sentences_around
from tests.support.pdfs import filler
from tests.support.varied import MARKUP, page, results_of


def held(data, role):
    """Company, year, the sentence, and the rest of its row."""
    reports = data["reports"]["company"], data["reports"]["year"], data["evidence"]["reports"]
    return [
        (company, year, entry["texts"][number], *cells)
        for company, year, entry in zip(*reports, strict=True)
        if entry
        for _, number, *cells in entry["rows"][role]
    ]


def shown(study, *names, **options):
    frame = sdgcount.show(out=study.out, **options)
    return Counter(frame[["company", "year", *names]].itertuples(index=False, name=None))


def test_page_is_the_same_from_any_folder(varied):
    varied.cli("report", "--html", "again.html")
    assert (varied.folder / "again.html").read_bytes() == page(results_of(varied)).encode()


def test_no_name_or_sentence_can_end_the_data(varied):
    html = page(results_of(varied))
    data = re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1]
    assert "<" not in data
    assert MARKUP in json.loads(data)["reports"]["company"]


def test_small_study_has_every_sentence_that_show_lists(yearly):
    data = page_data(results_of(yearly))
    marked = [(*key, text[start:end]) for *key, text, _, start, end, _ in held(data, "mention")]
    assert Counter(marked) == shown(yearly, "match", sample=10_000)
    for role in ("reused", "boilerplate"):
        assert Counter(held(data, role)) == shown(yearly, "text", **{role: True})
    deepest = [row[:4] for row in held(data, "goal_sentence") if row[4] == 4]
    assert Counter(deepest) == shown(yearly, "text", "goal", depth=4)
    assert data["evidence"]["kept"] == data["evidence"]["total"]


def test_a_sentence_too_short_for_a_run_finds_its_earlier_wording(varied):
    results = results_of(varied)
    [report] = (report for _, report in results.reports() if report.key == ("Alpha", 2022))
    sentences = ["We save WATER, 12", "Now we support SDG 7 and kindness", "Nothing like it"]
    assert earlier_wordings(results, report, sentences) == [
        "We save water.",
        "We support SDG 6 and kindness.",
        "",
    ]


def test_cheap_sentences_are_those_that_the_share_counts(yearly):
    reports = page_data(results_of(yearly))["evidence"]["reports"]
    for row, entry in zip(yearly.rows("companies.csv"), reports, strict=True):
        talk = int(row["done"]) + int(row["planned"])
        assert entry["totals"]["cheap_talk"] == round(talk * float(row["cheap_talk"] or 0))


def test_sample_has_a_sentence_behind_every_cell_and_term(varied, monkeypatch):
    everything = page_data(results_of(varied))
    monkeypatch.setattr(quotes, "room_for_quotes", lambda _: 5000)
    monkeypatch.setattr(priority, "_MOST_HELD", 20)
    sample = page_data(results_of(varied))
    assert sample["evidence"]["kept"] < 100 < sample["evidence"]["total"]
    for role, subject in (
        ("mention", lambda row: (*row[:2], row[3])),
        ("mention", lambda row: row[-1]),
        ("reference", lambda row: row),
    ):
        assert set(held(sample, role)) <= set(held(everything, role))
        assert set(map(subject, held(sample, role))) == set(map(subject, held(everything, role)))


def test_sample_has_the_sentence_that_earned_each_depth(yearly, monkeypatch):
    monkeypatch.setattr(quotes, "room_for_quotes", lambda _: 8 * 900)
    data = page_data(results_of(yearly, "Ash", "Dune"))
    assert data["evidence"]["kept"] < data["evidence"]["total"]
    kept = {
        (company, str(year), *map(str, row[:2]))
        for company, year, _, *row in held(data, "goal_sentence")
    }
    earned = {
        (row["company"], row["year"], row["goal"], row["depth"])
        for row in yearly.rows("goals.csv")
        if row["depth"] != "0" and row["company"] in data["reports"]["company"]
    }
    assert earned and earned <= kept


@given(
    st.text(" \n\faé水😀.•A", max_size=900),
    st.text(" \n\faé水😀.•A", max_size=900),
    st.integers(1, 9),
)
def test_a_quote_marks_its_match_whatever_surrounds_it(before, after, times):
    text = io.BytesIO(f"{before * times} clean\nwater {after * times}".encode())
    start = len((before * times).encode()) + 1
    [first], [last] = sentences_around(text, np.array([start]), np.array([start + 11]))
    assert (
        quote(text, first, last)[slice(*place_in_quote(text, first, start, start + 11))]
        == "clean water"
    )


def test_only_keeps_other_companies_out_of_the_file(varied, yearly):
    results = results_of(varied, "Printed")
    assert [row[:3] for row in held(page_data(results), "mention")] == [
        ("Printed", 2021, "We clean our water.")
    ]
    data = json.dumps(page_data(results))
    assert not any(name in data for name in ("Alpha", "Broken", "report-9", "unlisted.pdf"))
    assert ("Outside the selection (Printed)", -10) in sample_flow(results)
    html = page(results_of(yearly, "Dune"))
    assert set(re.findall(r"(\w+) (?:Berhad|depot repaired)", html)) == {"Dune"}


def test_flow_gives_the_reason_for_each_loss(varied):
    assert sample_flow(results_of(varied)) == [
        ("Files supplied", 12),
        ("Not named in the pages file", -1),
        ("Files named in the pages file", 11),
        ("Company-years in these files", 11),
        ("Failed: a file could not be read", -1),
        ("No sustainability section", -1),
        ("Company-years counted, and used in the rankings", 9),
        ("Section cut short by the end of the file", -1),
        ("Company-years used in the panel", 8),
    ]


def test_method_names_the_list_the_versions_and_the_rules(varied):
    run = json.loads((varied.out / "run.json").read_text())
    method = method_paragraph(results_of(varied))
    for fact in (
        "9 reports of 7 companies for 2021 to 2024",
        f"sdgcount {run['sdgcount']}",
        f"pypdfium2 {run['extract']['libraries']['pypdfium2']}",
        f"“terms.csv” (7 terms, 5 goals, SHA-256 {run['count']['terms']['hash'][:12]})",
        "at least 1% of its passages",
        "indicator tables and content indexes (1 page)",
    ):
        assert fact in method


def test_method_leaves_out_what_was_switched_off(study):
    study.add("Alpha", "We save water.")
    study.cli("run", "--terms", "classic", "--no-ocr", "--keep-headers", "--workers", 1)
    method = method_paragraph(results_of(study))
    assert "in 1 report of 1 company (1 page, 3 words)" in method
    for fact in ("without OCR", "footers were kept", "icons were not read"):
        assert fact in method
    assert "passage" not in method
    assert "RapidOCR" not in method


def test_large_study_gives_a_page_that_can_be_mailed(study):
    words = ("water", "energy", "health", "education", "climate")
    for number, year in product(range(50), range(2005, 2025)):
        lines = filler(number, 2)
        text = "".join(f"{lines[0]} {word} {lines[1]}. " for word in words * 16)
        (study.reports / f"{number}-{year}.txt").write_text(f"{year} {number} {text}")
        study.listed.append({"company": f"C{number}", "year": year, "file": f"{number}-{year}.txt"})
    study.listed[0] |= {"start": "", "end": ""}
    study.save()
    study.cli("run", "--terms", "classic", "--workers", 1, "--html", "large.html")
    html = (study.folder / "large.html").read_bytes()
    total, kept = map(int, re.search(rb'"total":(\d+),"kept":(\d+)', html).groups())
    assert kept < total
    assert len(html) < 15e6
