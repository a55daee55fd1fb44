"""One report never ends a study, takes the blame for us, or counts twice."""

import os
import shutil
import sys
from dataclasses import replace

import pytest
from pypdf import PdfReader

import sdgcount
from sdgcount.workspace.cache import PageCache
from tests.support.pdfs import filler, pdf_bytes, scan_of, write

QUICK = ("--no-ocr", "--terms", "classic")


def test_a_form_feed_within_a_page_is_no_page_break(study, monkeypatch):
    load = PageCache.load

    def with_form_feeds(cache, content):
        known = load(cache, content)
        pages = {n: replace(page, text=f"a\fb {page.text}") for n, page in known.pages.items()}
        return replace(known, pages=pages)

    monkeypatch.setattr(PageCache, "load", with_form_feeds)
    study.add("A", "peace", "water")
    sdgcount.run(study.pages, out=study.out, ocr=False, terms="classic")
    assert list(sdgcount.show("water", out=study.out)["page"]) == [2]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8(study):
    (study.reports / os.fsdecode(b"caf\xe9 2024.pdf")).write_bytes(pdf_bytes("water"))
    study.cli("run", *QUICK, "--whole")
    assert study.counts() == {"water": 1}
    assert [row["file"] for row in study.rows("sections.csv")] == ["café 2024.pdf"]


def test_split_sections_are_not_taken_for_new_reports(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    study.add("A", "water", file="a.pdf")
    sdgcount.run(reports=".", split=True, ocr=False)
    assert len(list(study.out.glob("split/*.pdf"))) == 1
    assert sdgcount.locate(".").empty


def test_a_fault_of_ours_is_not_blamed_on_the_file(study):
    study.add("A", "water")
    (study.folder / "sitecustomize.py").write_text(
        "import pypdfium2\npypdfium2.PdfDocument.__len__ = lambda self: 1 / 0"
    )
    broken = {"PYTHONPATH": os.pathsep.join([str(study.folder), *sys.path])}
    said = study.cli("run", *QUICK, code=3, env=broken).stderr
    assert "a fault of sdgcount or its installation (ZeroDivisionError" in said
    with study.start("locate", "--pages", "new.csv", "--debug", env=broken) as command:
        assert "sitecustomize.py" in command.communicate()[1]
    new = study.folder / "new.csv"
    assert not new.exists() or "unreadable" not in new.read_text("utf-8")
    study.cli("run", *QUICK)
    assert study.counts() == {"water": 1}


def test_a_broken_installation_stops_the_command(study):
    study.add("A", "water")
    (study.folder / "pypdfium2.py").write_text("raise ImportError('no engine')")
    assert "not installed rightly (no engine)" in study.cli("extract", code=1).stderr
    assert not (study.out / "sections.csv").exists()


def test_a_run_with_ocr_writes_nothing_in_the_users_home(study):
    (home := study.folder / "home").mkdir()
    study.add("A", scan_of(lambda canvas: write(canvas, ["Our water is safe", *filler(0, 1)])))
    places = ("HOME", "USERPROFILE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    study.cli("run", "--xlsx", "a.xlsx", env=dict.fromkeys(places, str(home)))
    assert study.companies()["A"]["ocr_pages"] == "1"
    assert not list(home.rglob("*"))


@pytest.mark.parametrize(("edited", "reads"), [("study/options.py", 0), ("pdf/layer.py", 1)])
def test_only_a_change_to_the_reader_discards_pages(study, edited, reads):
    study.add("A", "water", start=1, end=1).cli("extract", "--no-ocr")
    copy = shutil.copytree(sdgcount.__path__[0], study.folder / "sdgcount")  # found first by -m
    with (copy / edited).open("a") as source:
        source.write("# edited\n")
    assert study.cli("extract", "--no-ocr", "-v").stderr.count(" read ") == reads


def test_the_same_pages_count_once_whichever_files_hold_them(study):
    chapter = [["We save water.", *filler(1)], ["We keep the peace.", *filler(2)]]
    study.add("A", "Cover", *chapter, "Accounts", file="annual.pdf", start=2, end=3)
    study.add("A", *chapter, "Life goes on, in this file alone.", file="chapter.pdf")
    study.add("B", file="chapter.pdf")
    sdgcount.run(study.pages, out=study.out, ocr=False, terms="classic", split=True)
    assert [len(PdfReader(path).pages) for path in study.out.glob("split/*")] == [3, 3]
    assert study.counts("A") == study.counts("B") == {"water": 1, "peace": 1, "life": 1}
    assert "2 pages of chapter.pdf repeat" in study.companies()["A"]["message"]
