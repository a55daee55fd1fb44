"""The user's files are theirs, and a command that fails changes none of ours."""

import os
import signal
import sys

import openpyxl
import pytest

import sdgcount
from sdgcount import SdgcountError
from sdgcount.reporting import stage as reporting


@pytest.fixture(autouse=True)
def here(study, monkeypatch):
    monkeypatch.chdir(study.add_text("A", "water").folder)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "cache" not in path.parts)
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("output", ["study.xlsx", "./reports/../study.xlsx", "link.xlsx"])
def test_no_output_replaces_an_input(study, output):
    book = openpyxl.Workbook()
    book.active.append(["company", "file", "start", "end"])
    book.active.append(["A", "report-0.txt"])
    book.properties.creator = "sdgcount"  # as in a workbook of ours to which a sheet was added
    book.save("study.xlsx")
    os.link("study.xlsx", "link.xlsx")
    before = (study.folder / "study.xlsx").read_bytes()
    with pytest.raises(SdgcountError, match="is an input"):
        sdgcount.run("study.xlsx", xlsx=output)
    sdgcount.run("study.xlsx")
    with pytest.raises(SdgcountError, match="is an input"):
        sdgcount.report(xlsx=output)
    assert (study.folder / "study.xlsx").read_bytes() == before


def test_only_our_own_workbook_is_replaced():
    openpyxl.Workbook().save("theirs.xlsx")
    sdgcount.run(xlsx="ours.xlsx")
    sdgcount.report(xlsx="ours.xlsx")
    with pytest.raises(SdgcountError, match="not made by sdgcount"):
        sdgcount.report(xlsx="theirs.xlsx")


def test_a_page_of_the_users_is_not_replaced_after_report(study):
    (mine := study.folder / "report.html").write_text("mine")
    sdgcount.extract(out="."), sdgcount.count("."), sdgcount.report(".")
    with pytest.raises(SdgcountError, match=r"report\.html is not sdgcount's"):
        sdgcount.run(out=".", terms="classic")
    assert mine.read_text() == "mine"


def test_our_page_may_be_named_in_its_own_place(study):
    sdgcount.extract(), sdgcount.count(), sdgcount.report(html="out/report.html")
    sdgcount.run(terms="classic")
    assert not (study.out / "set-aside").exists()


def test_columns_added_to_the_panel_are_never_wiped(study):
    sdgcount.run()
    panel = study.out / "panel.csv"
    panel.write_bytes(edited := panel.read_bytes().replace(b"\n", b",mine\n"))
    sdgcount.report()
    assert panel.read_bytes() == edited
    sdgcount.run(terms="classic")
    assert (study.out / "set-aside" / "panel.csv").read_bytes() == edited != panel.read_bytes()


@pytest.mark.parametrize("name", ["sections.csv", "counts.csv", "words.csv", "text/*", "split/*"])
def test_every_edited_file_is_kept(study, name):
    study.add("B", "peace")
    sdgcount.run(split=True, ocr=False)
    path = max(study.out.glob(name))
    for edit in ("first edit", "second edit"):
        path.write_text(edit)
        sdgcount.run(split=True, ocr=False, force=True)
    kept = contents(study.out / "set-aside").values()
    assert sorted(kept) == [b"first edit", b"second edit"]


def test_report_writes_nothing_where_nothing_is_needed(study, monkeypatch):
    sdgcount.run()
    (study.out / ".lock").unlink(missing_ok=True)
    before = contents(study.out), study.out.stat().st_mtime_ns
    assert sdgcount.report(html="page.html")["mentions"].notna().all()
    (study.out / "panel.csv").rename("panel.csv")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    sdgcount.report()
    (study.folder / "panel.csv").rename(study.out / "panel.csv")
    assert contents(study.out) == before[0]


def test_another_build_writes_the_page_anew(study, monkeypatch):
    sdgcount.run()
    monkeypatch.setattr(reporting, "build_id", lambda: "other")
    monkeypatch.setattr(reporting, "page_pieces", lambda *_: [b"new page"])
    sdgcount.report()
    assert (study.out / "report.html").read_bytes() == b"new page"


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits")
def test_a_run_that_fills_the_disk_at_its_last_step_changes_nothing(study):
    import resource

    sdgcount.run()
    before = contents(study.out)
    study.add_text("B", "peace")

    def fill():  # only the page is larger
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    assert "disk is full" in study.cli("run", code=1, preexec_fn=fill).stderr
    assert contents(study.out) == before


def test_a_narrowed_page_in_our_own_place_stays_ours(study):
    page = study.add_text("Rival Corp", "peace").out / "report.html"
    sdgcount.run()
    whole = page.read_bytes()
    sdgcount.run(only="A", html=page, force=True)
    sdgcount.report()
    assert page.read_bytes() != whole
    sdgcount.run()
    assert page.read_bytes() == whole
    assert not (study.out / "set-aside").exists()
