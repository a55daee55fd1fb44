"""`sdgcount locate` on folders of generated reports."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys

import openpyxl
import pytest

from tests.support.locate_pdfs import (
    CHAPTERS,
    GREEN,
    STATEMENT,
    THESIS,
    dated,
    stand_alone,
    write_pages,
    write_report,
    write_scan,
)

OTHER = {"company": "Teluk Glass Berhad", "stock_code": "4567"}


@pytest.fixture
def reports(tmp_path):
    return tmp_path / "reports"


@pytest.fixture
def sdgcount(tmp_path):
    def run(*arguments, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "sdgcount", *arguments, "--workers", "1"],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


def read(path, *columns, encoding="utf-8-sig", delimiter=","):
    text = io.StringIO(path.read_text(encoding))
    return [tuple(row[c] for c in columns) for row in csv.DictReader(text, delimiter=delimiter)]


def test_a_folder_becomes_a_pages_file_and_a_second_run_changes_nothing(sdgcount, reports):
    write_report(reports / "a.pdf")
    write_report(reports / "glass" / "b.PDF", spreads=True, **OTHER)
    done = sdgcount("locate")
    pages = reports.parent / "pages.csv"
    assert read(pages, "company", "year", "file", "start", "end", "stock_code", "confidence") == [
        ("Lumut Mills Berhad", "2024", "a.pdf", "11", "16", "0123", "high"),
        ("Teluk Glass Berhad", "2024", "glass/b.PDF", "7", "10", "4567", "high"),
    ]
    assert "Next: `sdgcount run" in done.stderr
    assert "To check" not in done.stdout
    before = pages.read_bytes()
    assert "every PDF already" in sdgcount("locate").stderr
    assert pages.read_bytes() == before


def test_a_company_keeps_one_name_through_the_years(sdgcount, reports):
    def year(number):
        return {"cover": f"Annual Report {number}", "year_end": f"30 June {number}"}

    registered = {"registration": "(12345-X)", "stock_code": ""}
    write_report(reports / "old.pdf", company="Perak Flour Berhad", **year(2020), **registered)
    write_report(reports / "lumut-2022.pdf", company="LUMUT MILLS BHD", **year(2022))
    write_scan(reports / "lumut-2023.pdf")
    write_report(reports / "new.pdf", **year(2024), **registered)
    rows = json.loads(sdgcount("locate", "--format", "json").stdout)
    assert {(row["company"], row["stock_code"]) for row in rows} == {("Lumut Mills Berhad", "0123")}
    assert [row["year"] for row in rows] == [2020, 2022, 2023, 2024]


def test_the_parts_of_a_filing_are_one_whole_report(sdgcount, reports):
    for part, keep in enumerate((slice(12), slice(12, 14), slice(14, 20), slice(20, None)), 1):
        write_report(reports / f"AR (Part {part}).pdf", keep, running_title=False)
    sdgcount("locate")
    assert read(reports.parent / "pages.csv", "company", "year", "start", "end", "coverage") == [
        ("Lumut Mills Berhad", "2024", "11", "12", ""),
        ("Lumut Mills Berhad", "2024", "1", "2", ""),
        ("Lumut Mills Berhad", "2024", "1", "2", ""),
        ("Lumut Mills Berhad", "2024", "none", "none", "in another part"),
    ]


def test_each_status_reaches_the_companies_table(sdgcount, reports):
    without = tuple(chapter for chapter in CHAPTERS if chapter[0] != STATEMENT)
    write_report(reports / "a.pdf", company="Alor Tin Berhad", chapters=without)
    write_report(reports / "b.pdf", slice(8), company="Batu Rail Berhad")
    write_report(reports / "c.pdf", slice(13), company="Cherating Foods Berhad")
    write_scan(reports / "dungun-2024.pdf")
    write_report(reports / "e.pdf", company="Endau Ports Berhad")
    shown = sdgcount("locate").stdout
    assert all(name in shown for name in ("a.pdf", "b.pdf", "c.pdf", "dungun-2024.pdf"))
    assert "e.pdf" not in shown
    sdgcount("extract", "--no-ocr")
    sdgcount("count", "--terms", "classic")
    statuses = [status for (status,) in read(reports.parent / "out/companies.csv", "status")]
    expected = ["no section", "in another part", "cut short", "doubtful boundary", "ok"]
    assert [e for e, status in zip(expected, statuses, strict=True) if e in status] == expected


def test_a_copy_is_pointed_out_and_gets_no_pages(sdgcount, reports):
    write_report(reports / "lumut.pdf")
    sdgcount("locate")
    shutil.copy(reports / "lumut.pdf", reports / "a copy.pdf")
    write_report(reports / "saved again.pdf", bookmarks=True)
    assert sdgcount("locate").stdout.count("duplicate of lumut.pdf") == 2
    assert read(reports.parent / "pages.csv", "company", "file", "start") == [
        ("Lumut Mills Berhad", "lumut.pdf", "11"),
        ("Lumut Mills Berhad", "a copy.pdf", "none"),
        ("Lumut Mills Berhad", "saved again.pdf", "none"),
    ]


def test_a_bad_file_costs_only_itself(sdgcount, reports):
    whole = write_report(reports / "good.pdf").read_bytes()
    write_report(reports / "locked.pdf", password="secret", **OTHER)
    (reports / "half.pdf").write_bytes(whole[:300])
    (reports / "page.pdf").write_text("<html>Not found</html>")
    messages = sdgcount("locate", status=3).stderr
    for cause in ("locked.pdf is locked", "half.pdf is damaged", "page.pdf is a web page"):
        assert cause in messages
    rows = sorted(read(reports.parent / "pages.csv", "file", "start", "coverage"))
    assert rows[1:] == [
        (f"{name}.pdf", "none", "unreadable") for name in ("half", "locked", "page")
    ]
    sdgcount("run", "--no-ocr", status=3)
    statuses = read(reports.parent / "out" / "companies.csv", "status")
    assert sorted(statuses) == [("failed",)] * 3 + [("ok",)]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8-sig", ",")]
)
def test_a_users_rows_and_columns_are_kept(sdgcount, reports, encoding, delimiter):
    write_report(reports / "Lumut.pdf")
    write_report(reports / "next.pdf", cover="Annual Report 2025", year_end="31 March 2025")
    header = delimiter.join(["Firm", "Sector", "File name", "From", "To", "Stock Code"])
    row = delimiter.join(["Lumut Café", "Food", "lumut", " 3", "4", "0123"])
    pages = reports.parent / "pages.csv"
    pages.write_bytes(f"{header}\r\n{row}".encode(encoding))
    sdgcount("locate")
    lines = pages.read_bytes().decode(encoding).split("\r\n")
    assert lines[0].startswith(header + delimiter)
    assert lines[1] == row
    columns = ("Firm", "File name", "From", "To", "Stock Code", "year", "numbering")
    assert read(pages, *columns, encoding=encoding, delimiter=delimiter)[1:] == [
        ("Lumut Café", "next.pdf", "11", "16", "0123", "2025", "pdf")
    ]


def test_a_name_that_the_encoding_lacks_is_not_lost(sdgcount, reports):
    write_scan(reports / "青山.pdf")
    pages = reports.parent / "pages.csv"
    pages.write_bytes("company,file,pages\nCafé Ipoh,gone.pdf,3-4\n".encode("cp1252"))
    sdgcount("locate")
    assert read(pages, "company", "pages") == [("Café Ipoh", "3-4"), ("青山", "")]


def test_a_workbook_is_extended_unless_that_would_damage_it(sdgcount, reports):
    write_report(reports / "a.pdf")
    book = openpyxl.Workbook()
    book.active.append(["My study"])
    book.active.append(["Company", "PDF", "Start page", "End page"])
    book.active.append(["Old Berhad", "old.pdf", 3, 4])
    book.create_sheet("Notes")["A1"] = "keep me"
    book.save(reports.parent / "plain.xlsx")
    book["Notes"]["A2"] = "=1+1"
    book.save(reports.parent / "formulas.xlsx")

    sdgcount("locate", "--pages", "plain.xlsx")
    saved = openpyxl.load_workbook(reports.parent / "plain.xlsx")
    assert [row[:6] for row in saved.worksheets[0].iter_rows(3, values_only=True)] == [
        ("Old Berhad", "old.pdf", 3, 4, None, None),
        ("Lumut Mills Berhad", "a.pdf", 11, 16, 2024, "0123"),
    ]
    assert saved["Notes"]["A1"].value == "keep me"

    before = (reports.parent / "formulas.xlsx").read_bytes()
    assert "formulas" in sdgcount("locate", "--pages", "formulas.xlsx", status=1).stderr
    assert (reports.parent / "formulas.xlsx").read_bytes() == before


def test_only_narrows_the_work(sdgcount, reports):
    write_report(reports / "mills.pdf")
    write_report(reports / "glass.pdf", **OTHER)
    sdgcount("locate", "--only", "glass")
    assert read(reports.parent / "pages.csv", "file") == [("glass.pdf",)]


def test_a_folder_without_reports_is_explained(sdgcount, reports):
    assert "is not a folder" in sdgcount("locate", status=1).stderr
    reports.mkdir()
    assert "holds no PDF" in sdgcount("locate", status=1).stderr
    assert not (reports.parent / "pages.csv").exists()


def test_run_takes_a_folder_to_a_ranking(sdgcount, reports):
    write_report(reports / "a.pdf")
    sdgcount("run", "--reports", "reports", "--no-ocr")
    assert read(reports.parent / "out/companies.csv", "company", "pages") == [
        ("Lumut Mills Berhad", "6")
    ]


def test_the_grid_shows_gaps_and_collisions_and_the_list_what_is_missing(sdgcount, reports):
    for year in (2021, 2023):
        write_report(reports / f"lumut-{year}.pdf", **dated(year))
    write_report(reports / "lumut-2023-esg.pdf", **stand_alone(2023))
    write_report(reports / "glass.pdf", **dated(2022), **OTHER)
    (reports.parent / "list.csv").write_text("Name\nLumut Mills\nTeluk Glass\nUlu [b]Tin\n")
    done = sdgcount("locate", "--companies", "list.csv")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    grid = {"Company 2021 2022 2023", "Lumut Mills + . 2?", "Teluk Glass . + .", "Ulu [b]Tin . . ."}
    assert grid <= set(lines)
    assert "Lumut Mills has no file for 2022" in done.stderr
    assert "Ulu [b]Tin has no file for 2021, 2022, 2023" in done.stderr


def test_files_that_are_no_pdf_are_named_with_what_to_do(sdgcount, reports):
    reports.mkdir()
    for name in ("all.zip", "a.docx", "b.txt", "report"):
        (reports / name).write_text("water")
    messages = " ".join(sdgcount("locate", status=1).stderr.split())
    for advice in ("all.zip: unpack", "a.docx: save", "b.txt: to count", "report: if a report"):
        assert advice in messages


def test_a_thesis_is_left_out_and_a_chapter_counts_once(sdgcount, reports):
    write_report(reports / "LUMUT MILLS BHD_2024_AR.pdf")
    write_report(reports / "LUMUT MILLS BHD_2024_SUS.pdf", slice(10, 16))
    write_pages(reports / "essay.pdf", THESIS, (GREEN,) * 12)
    assert "essay.pdf is left out" in sdgcount("run", "--reports", "reports", "--no-ocr").stderr
    out = reports.parent / "out"
    assert ("essay.pdf", "not a report") in read(reports.parent / "pages.csv", "file", "coverage")
    assert ("Lumut Mills Berhad", "6") in read(out / "companies.csv", "company", "pages")
    assert read(out / "panel.csv", "company", "status") == [("Lumut Mills Berhad", "ok")]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_and_split_pages_give_a_usable_pages_file(sdgcount, reports):
    write_report(reports / "a.pdf").rename(reports / os.fsdecode(b"caf\xe9 2024.pdf"))
    sdgcount("run", "--reports", ".", "--split", "--no-ocr")
    assert list((reports.parent / "out/split").glob("*.pdf"))
    assert "every PDF already" in sdgcount("locate", "--reports", ".").stderr
    assert read(reports.parent / "out/companies.csv", "company", "pages", "status") == [
        ("Lumut Mills Berhad", "6", "ok")
    ]
