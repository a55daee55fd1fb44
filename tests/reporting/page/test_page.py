"""What goes into the page, without a browser."""

import json
import re
from collections import Counter
from itertools import product

import pytest

from sdgcount.reporting.method import method_paragraph, sample_flow
from sdgcount.reporting.page import sentences
from sdgcount.reporting.page.data import page_data
from tests.support.pdfs import filler
from tests.support.study import parse_csv
from tests.support.varied import MARKUP, page, results_of, varied_study


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    return varied_study(tmp_path_factory.getbasetemp())


def kept_sentences(data):
    """Company, year, term or None for a reference, goal, page, and the words."""
    names = {term["id"]: term["term"] for term in data["terms"]}
    return [
        (report["company"], report["year"], names.get(term), goal, entry["pages"][at][1], *words)
        for report, entry in zip(data["reports"], data["evidence"]["reports"], strict=True)
        if entry
        for term, goal, at, *words in entry["sentences"]
    ]


def test_page_is_the_same_from_any_folder(varied):
    varied.cli("report", "--html", "again.html")
    assert (varied.folder / "again.html").read_bytes() == page(results_of(varied)).encode()


def test_no_name_or_sentence_can_end_the_data(varied):
    html = page(results_of(varied))
    data = re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1]
    assert "<" not in data
    assert MARKUP in [report["company"] for report in json.loads(data)["reports"]]


def test_small_study_has_every_sentence_that_show_lists(varied):
    rows = parse_csv(varied.cli("show", "--sample", 10_000, "--format", "csv").stdout)
    listed = [
        (row["company"].removeprefix("'"), int(row["year"]), row["term"], int(row["page"]))
        for row in rows
    ]
    data = page_data(results_of(varied))
    kept = [(*row[:3], row[4]) for row in kept_sentences(data) if row[2]]
    assert Counter(kept) == Counter(listed)
    assert ("Printed", 2021, "water", 2) in kept
    assert data["evidence"]["kept"] == data["evidence"]["total"] == len(listed) + 1


def test_sample_has_a_sentence_behind_every_cell_and_term(varied, monkeypatch):
    everything = kept_sentences(page_data(results_of(varied)))
    monkeypatch.setattr(sentences, "USUAL_LIMIT", 10)
    data = page_data(results_of(varied))
    sample = kept_sentences(data)
    assert len(sample) == data["evidence"]["kept"] < 25 < data["evidence"]["total"]
    assert set(sample) <= set(everything)
    for subject in (lambda row: (*row[:2], row[3], row[2] is None), lambda row: row[2:4]):
        assert set(map(subject, sample)) == set(map(subject, everything))


def test_sample_keeps_to_its_limit_but_for_one_sentence_of_each_term(varied, monkeypatch):
    monkeypatch.setattr(sentences, "USUAL_LIMIT", 1)
    monkeypatch.setattr(sentences, "HIGHEST_LIMIT", 1)
    data = page_data(results_of(varied))
    assert Counter(row[2:4] for row in kept_sentences(data)) == {
        (term["term"], term["goal"] or 0): 1 for term in data["terms"]
    }


def test_only_keeps_other_companies_out_of_the_file(varied):
    results = results_of(varied, "Printed")
    assert [row[:3] for row in kept_sentences(page_data(results))] == [("Printed", 2021, "water")]
    assert "Alpha 20" not in page(results)
    assert ("Outside the selection (Printed)", -10) in sample_flow(results)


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
        "at least 2% of its passages",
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
        text = "".join(f"{lines[0]} {word} {lines[1]}. " for word in words * 4)
        (study.reports / f"{number}-{year}.txt").write_text(f"{year} {number} {text}")
        study.listed.append({"company": f"C{number}", "year": year, "file": f"{number}-{year}.txt"})
    study.listed[0] |= {"start": "", "end": ""}
    study.save()
    study.cli("run", "--terms", "classic", "--workers", 1, "--html", "large.html")
    evidence = page_data(results_of(study))["evidence"]
    assert evidence["kept"] <= sentences.HIGHEST_LIMIT
    assert evidence["kept"] < evidence["total"]
    assert (study.folder / "large.html").stat().st_size < 15e6
