"""The extract command: rows, files, engines and what it keeps from run to run."""

import io
import json
import os
import re
import shutil

import pypdf
import pytest

import sdgcount
from sdgcount import limits
from sdgcount.extraction import plan
from tests.support.pdfs import endless, filler, pdf_bytes, scan_of, write
from tests.support.reading import header, report

QUICK = ("--no-ocr", "--terms", "classic")
PAGES = ("poverty", "hunger", "health", "education", "equality")


def reads(result):
    return sorted(
        line.split(" read ")[1] for line in result.stderr.splitlines() if " read " in line
    )


@pytest.mark.parametrize("engine", ["pdfium", "pypdf"])
def test_only_the_recorded_pages_count_and_each_once(study, engine):
    study.add("A", *PAGES, file="a.pdf", start=2, end=3).add("A", file="a.pdf", start=3, end=4)
    study.add("A", file="copy.pdf", data=pdf_bytes(*PAGES), start=2, end=2)
    study.add("B", file="a.pdf", start=5, end=5).add("Whole", file="a.pdf")
    study.cli("run", *QUICK, "--engine", engine, "--split")
    assert study.counts("A") == {"hunger": 1, "health": 1, "education": 1}
    assert (study.counts("B"), len(study.counts("Whole"))) == ({"equality": 1}, 5)
    assert [row["page"] for row in study.rows("page-index.csv") if row["company"] == "A"] == [
        "2",
        "3",
        "4",
    ]
    [text] = study.out.glob("text/a-*.txt")
    assert text.read_bytes() == b"hunger\n\fhealth\n\feducation\n"
    [section] = study.out.glob("split/a-*.pdf")
    assert [page.extract_text().strip() for page in pypdf.PdfReader(section).pages] == list(
        PAGES[1:4]
    )


def test_a_split_holds_all_the_parts_of_a_filing(study):
    study.add("A", "one", "two", start=2, end=2).add("A", "three").cli(
        "extract", "--split", "--no-ocr"
    )
    [section] = study.out.glob("split/*.pdf")
    assert [page.extract_text().strip() for page in pypdf.PdfReader(section).pages] == [
        "two",
        "three",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_serves_in_place_of_a_pdf(study, encoding):
    data = "Nestlé’s water\r\n\fsustain-\r\nable life\r\n\f".encode(encoding)
    study.add("A", file="Acme [2023].txt", data=data).cli("run", *QUICK)
    assert study.counts() == {"water": 1, "sustainable": 1, "life": 1}
    assert study.companies()["A"]["pages"] == "2"
    assert "nestlé" in {row["word"] for row in study.rows("words.csv")}


def test_english_that_was_saved_as_gbk_keeps_the_words_beside_its_signs(study):
    text = "Nestlé’s “water”—climate–health… These are the things that we care about most.\n" * 9
    study.add("A", file="a.txt", data=text.encode("gbk")).cli("run", *QUICK)
    assert study.counts() == {"water": 9, "climate": 9, "health": 9}
    assert "nestlé" in {row["word"] for row in study.rows("words.csv")}


def test_the_icons_of_a_text_file_are_unknown(study):
    study.add_text("Text", "We support SDG 6.").add("PDF", "We support SDG 6.").cli("run")
    figures = [
        (row["goals_referenced"], row["goals_claimed"]) for row in study.companies().values()
    ]
    assert figures == [("1", "1"), ("1", "")]


def test_workers_make_the_same_of_text_files_among_pdfs_and_failures(study):
    for number in range(120):  # more than one bag
        study.add_text(f"Text {number}", f"SDG 6 clean wa-\nter\f{'peace ' * number}")
    study.add("Text 10 PDF", "life").add("Text 11 bad", file="bad.txt", data=b"caf\x81")
    study.add("Text 12", "life").add_text("Text 13 none", "life", start="none", end="none")
    study.cli("run", *QUICK, "--out", "alone", code=3)
    said = study.cli("run", *QUICK, "--workers", 2, "-v", code=3).stderr
    assert re.search(r"worker process \d+ read .*report-119.txt", said)
    assert "bad.txt does not read as text" in said
    assert study.count_files() == study.count_files("alone")
    assert study.counts("Text 119") == {"clean": 1, "water": 1, "peace": 119}
    assert study.counts("Text 12") == {"clean": 1, "water": 1, "peace": 12, "life": 1}
    assert study.companies()["Text 119"]["goals_referenced"] == "1"


def test_file_names_as_people_type_them(study):
    (study.reports / "2024").mkdir()
    for name in ("Acme Report.PDF", "2024/beta.pdf", "gamma.pdf", "forgotten.pdf"):
        (study.reports / name).write_bytes(pdf_bytes(f"water in {name}"))
    for typed in (
        "acme report",
        "2024\\Beta.pdf",
        "beta",
        "reports/gamma.pdf",
        study.reports / "gamma.pdf",
    ):
        study.add(f"Row {len(study.listed)}", file=str(typed))
    told = study.cli("run", *QUICK).stderr
    assert study.counts("Row 0") == study.counts("Row 2") == study.counts("Row 4") == {"water": 1}
    assert "not counted: forgotten.pdf\n" in told


def test_every_bad_row_is_reported_at_once_and_nothing_is_written(study):
    study.add("Good", *PAGES, file="a.pdf").add("Zero", file="a.pdf", start=0, end=2)
    study.add("Reversed", file="a.pdf", start=4, end=2).add("Long", file="a.pdf", start=2, end=6)
    study.add("Missing", file="aa.pdf").add_text("Text", "one\ftwo", start=1, end=3)
    told = study.cli("extract", code=1).stderr
    for problem in (
        "3: page 0",
        "4: the range 4-2",
        "5: page 6 is past",
        "6: file 'aa.pdf'",
        "7: page 3",
    ):
        assert f"line {problem}" in told
    assert not list(study.out.glob("*.csv"))


def test_a_page_past_the_end_is_never_clamped(study):
    study.add("A", *PAGES, start=4, end=999_999_999)
    assert "which has 5 pages" in study.cli("extract", code=1).stderr


def encrypted(password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf_bytes("water")))
    writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("engine", ["pdfium", "pypdf"])
def test_a_bad_file_costs_only_its_report(study, engine):
    faults = {
        "damaged": pdf_bytes("water")[:300],
        "password": encrypted("secret"),
        "web page": b"<!DOCTYPE html><html>Not found</html>",
        "empty": b"",
        "the limit": b"%PDF-1.7",
    }
    for cause, data in faults.items():
        study.add(cause, data=data, start=1, end=1)
    os.truncate(study.reports / "report-4.pdf", limits.PDF_BYTES + 1)
    study.add("Good", "water").add("Open", data=encrypted(""))
    told = study.cli("run", *QUICK, "--engine", engine, code=3)
    companies = study.companies()
    for cause in faults:
        assert (companies[cause]["status"], companies[cause]["mentions"]) == ("failed", "")
        assert cause in companies[cause]["message"]
        assert f"{cause}: failed" in told.stdout
    assert companies["Good"]["mentions"] == companies["Open"]["mentions"] == "1"


def test_a_page_that_hangs_is_stopped_and_costs_no_neighbour(study):
    data = pdf_bytes(*report(header, pages=1), endless, "water")
    study.add("Hangs", file="a.pdf", data=data, start=2, end=3)
    study.add("Beside", file="a.pdf", start=1, end=1).add("Good", "water")
    study.cli("run", *QUICK, "--page-seconds", 1.5, code=3)
    companies = study.companies()
    assert "on page 2" in companies["Hangs"]["message"]
    assert [row["status"] for row in companies.values()] == ["ok", "ok", "failed"]


def test_a_missing_section_is_not_zero_mentions(study):
    study.add("None", "water", start="none", end="none").add_text("Empty", "")
    study.add("Part", "water", start="none", end="none", coverage="in another part")
    study.add("Short", "water", start=1, end=1, coverage="cut short").add("Silent", "the end")
    study.cli("run", *QUICK)
    found = {name: (row["status"], row["mentions"]) for name, row in study.companies().items()}
    assert found == {
        "Empty": ("no text", ""),
        "None": ("no section", ""),
        "Part": ("in another part", ""),
        "Short": ("cut short", "1"),
        "Silent": ("ok", "0"),
    }
    assert [row["goal_6"] for row in study.rows("panel.csv")] == ["", "", "", "", "0"]


def test_headers_are_dropped_recorded_and_can_be_kept(study):
    study.add("A", *report(header), start=3, end=4).cli("run", *QUICK)
    assert study.counts() == {}
    assert study.rows("page-index.csv")[0]["dropped"] == "Clean Water Berhad | Sustainable growth"
    study.cli("run", *QUICK, "--keep-headers")
    assert study.counts()["water"] == 2


def test_scans_are_marked_without_ocr_and_never_recognised_twice(study):
    scans = [
        scan_of(lambda canvas, n=n: write(canvas, ["Our water is safe", *filler(n, 1)]))
        for n in range(2)
    ]
    study.add("A", "climate", *scans, start=1, end=2)
    assert "A: 1 unread page" in study.cli("run", *QUICK).stdout
    assert [row["method"] for row in study.rows("page-index.csv")] == ["text", "unread"]

    assert len(reads(study.cli("run", "--terms", "classic", "-v"))) == 2
    assert (study.counts(), study.companies()["A"]["status"]) == ({"climate": 1, "water": 1}, "ok")
    assert [row["method"] for row in study.rows("page-index.csv")] == ["text", "ocr"]

    study.listed[0].update(start=2, end=3)
    study.save()
    assert len(reads(study.cli("run", "--terms", "classic", "-v"))) == 2  # page 3: a look, then OCR
    assert study.counts() == {"water": 2}


def test_where_ocr_fails_the_page_is_unread_and_is_tried_again(study):
    study.add("A", "climate", scan_of(lambda canvas: write(canvas, "Our water is safe to drink")))
    (broken := study.folder / "rapidocr.py").write_text("raise ImportError('no engine')")
    assert "OCR failed" in study.cli("run", "--terms", "classic").stderr
    assert (study.counts(), study.companies()["A"]["status"]) == ({"climate": 1}, "1 unread page")
    broken.unlink()
    study.cli("run", "--terms", "classic")
    assert study.counts() == {"climate": 1, "water": 1}


def test_only_what_changed_is_read_again(study):
    study.add("A", "water", file="a.pdf", start=1, end=1)
    study.add("B", "peace", file="b.pdf", start=1, end=1)
    assert reads(study.cli("run", *QUICK, "-v")) == ["a.pdf", "b.pdf"]
    assert "worker" not in study.cli("run", *QUICK, "-v").stderr
    assert reads(study.cli("run", "--no-ocr", "-v")) == []
    assert reads(study.cli("run", *QUICK, "-v", "--force")) == ["a.pdf", "b.pdf"]


def test_a_replaced_pdf_of_the_same_size_and_date_is_read_again(study):
    first, second = (pdf_bytes(word, pageCompression=0) for word in ("water", "peace"))
    assert len(first) == len(second)
    study.add("A", file="a.pdf", data=first).cli("run", *QUICK)
    before = (path := study.reports / "a.pdf").stat()
    path.write_bytes(second)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    study.cli("run", *QUICK)
    assert study.counts() == {"peace": 1}


@pytest.mark.parametrize("workers", [None, 2])
@pytest.mark.parametrize("name", ["a.pdf", "a.txt"])
@pytest.mark.parametrize(
    ("event", "message"),
    [("replaced", "changed while it was being read"), ("deleted", "a."), ("touched", "")],
)
def test_a_file_that_changes_after_it_was_hashed_leaves_nothing_stale(
    study, monkeypatch, workers, name, event, message
):
    content = pdf_bytes if name == "a.pdf" else str.encode
    study.add("A", file=name, data=(original := content("water"))).add_text("B", "life")
    path, examine = study.reports / name, plan.examine

    def examine_and_change(files):
        sources = examine(files)
        path.unlink()
        if event != "deleted":
            path.write_bytes(content("peace") if event == "replaced" else original)
        return sources

    monkeypatch.setattr(plan, "examine", examine_and_change)
    sections = sdgcount.extract(study.pages, out=study.out, ocr=False, workers=workers)
    assert list(sections["status"]) == ["failed" if message else "ok", "ok"]
    assert message in sections["message"][0]
    path.write_bytes(original)
    study.cli("run", *QUICK)
    assert study.counts() == {"water": 1, "life": 1}


def test_another_version_reuses_nothing(study):
    study.add("A", "water", file="a.pdf", start=1, end=1).cli("run", *QUICK)
    copy = shutil.copytree(sdgcount.__path__[0], study.folder / "sdgcount")  # found first by -m
    (copy / "version.py").write_text('__version__ = "99.0"')
    assert reads(study.cli("run", *QUICK, "-v")) == ["a.pdf"]
    assert json.loads((study.out / "run.json").read_text())["sdgcount"] == "99.0"
    assert len(list(study.out.glob("cache/*"))) == 1


def test_only_keeps_other_results_and_a_dropped_row_leaves_them(study):
    study.add("Acme", "water").add("Acme Two", "peace").add("Beta", "life").cli("run", *QUICK)
    (study.out / "text" / "my notes.txt").write_text("mine")
    assert (
        reads(study.cli("run", *QUICK, "--only", "acme", "--force", "-v")) == ["report-0.pdf"] * 2
    )
    assert study.counts() == {"water": 1, "peace": 1, "life": 1}
    assert "'gamma' matches no" in study.cli("extract", "--only", "gamma", code=2).stderr

    del study.listed[1]
    study.save()
    study.cli("extract", "--no-ocr")
    assert "`sdgcount count --terms classic`" in study.cli("report", code=1).stderr
    study.cli("count", "--terms", "classic")
    assert list(study.companies()) == ["Acme", "Beta"]
    assert sorted(path.name[:4] for path in study.out.glob("text/*")) == ["acme", "beta", "my n"]
    assert not (study.out / "ranking.csv").exists()


def test_a_file_of_the_users_is_never_overwritten(study):
    (mine := study.folder / "companies.csv").write_text("my list")
    study.add_text("A", "water")
    assert "companies.csv is not sdgcount's" in study.cli("run", "--out", ".", code=1).stderr
    assert mine.read_text() == "my list"


def test_counting_only_some_marks_the_rest(study):
    study.add_text("A", "water").add_text("B", "peace").add_text("C", "life").cli("extract")
    study.cli("count", "--terms", "classic", "--only", "A")
    study.cli("count", "--terms", "classic", "--only", "report-2.txt")
    assert [row["status"] for row in study.rows("companies.csv")] == ["ok", "not counted", "ok"]
