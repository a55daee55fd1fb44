"""Company, year and confidence, as they are settled over a whole folder."""

import shutil
from unittest.mock import ANY

import pytest

import sdgcount
from sdgcount.errors import BadRowsError, UsageError
from tests.support.locate_pdfs import (
    BUSINESS,
    GREEN,
    STATEMENT,
    THESIS,
    Leaf,
    dated,
    stand_alone,
    write_pages,
    write_report,
    write_scan,
)

LUMUT = "Lumut Mills Berhad"
TELUK = {"company": "Teluk Glass Berhad", "stock_code": "4567"}
CHAPTER = slice(10, 16)


@pytest.fixture
def reports(tmp_path):
    return tmp_path / "reports"


@pytest.fixture
def located(tmp_path, reports):
    """The new rows' cells in the given columns, by file."""

    def run(*columns, **options):
        frame = sdgcount.locate(reports=reports, pages=tmp_path / "pages.csv", workers=1, **options)
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
        return {row["file"]: tuple(row[column] for column in columns) for row in rows}

    return run


def saying(*lines):
    return {"changed": {9: Leaf(STATEMENT, 9, True, (*lines, *(GREEN,) * 9))}}


def test_the_year_is_that_in_which_the_financial_year_ends(reports, located):
    cases = {
        "a.pdf": ("Annual Report 2012", "30 June 2012", 2012),
        "b.pdf": ("Annual Report 2014-15", "", 2015),
        "c.pdf": ("Annual Report 2016", "31 January 2017", 2017),
        "d.pdf": ("Growing Together", "31 March 2019", 2019),
        "e.pdf": ("Report to Unitholders FY20/21", "", 2021),
    }
    for file, (cover, year_end, _) in cases.items():
        write_report(reports / file, cover=cover, year_end=year_end)
    assert located("company", "year", "stock_code") == {
        file: (LUMUT, year, "0123") for file, (*_, year) in cases.items()
    }


def test_the_prose_beats_neither_the_files_name_nor_the_running_title(reports, located):
    prose = saying("We met Ulu Finance Corporation in the year ended 31 December 2022.")
    write_report(
        reports / "LUMUT MILLS HLDGS_2023_SUS.pdf", CHAPTER, company="", **dated(2023), **prose
    )
    write_report(
        reports / "LUMUT MILLS HLDGS_2024_SUS.pdf", CHAPTER, company="Lumut Mills Holdings"
    )
    assert set(located("company", "year", "start", "end", "confidence").values()) == {
        ("Lumut Mills Holdings", year, 1, 6, "high") for year in (2023, 2024)
    }


@pytest.mark.parametrize(
    "layout",
    [
        "{name}_{year}_XYZ.pdf",
        "{name}/{year}.pdf",
        "{year}/{n}_{name}.pdf",
        "Malaysia/download ({n}).pdf",
        "doc {n}.pdf",
        "a1982f3{n}c0e.pdf",
    ],
)
def test_any_layout_gives_the_same_companies_and_years(reports, located, layout):
    wanted = {}
    for name in ("Lumut Mills", "Lumut Ports", "Teluk Glass"):
        for year in (2023, 2024):
            file = layout.format(name=name, year=year, n=len(wanted) + 1)
            write_report(reports / file, CHAPTER, company=f"{name} Berhad", **dated(year))
            wanted[file] = (f"{name} Berhad", year, 1, 6, "")
    assert located("company", "year", "start", "end", "to_check") == wanted


def test_a_misnamed_file_goes_by_its_pages_and_says_so(reports, located):
    write_report(reports / "lumut_2022.pdf", **dated(2022))
    write_report(reports / "lumut_2023.pdf", **dated(2024))
    write_report(reports / "lumut_2020.pdf", **dated(2020), **TELUK)
    write_report(reports / "teluk_2021.pdf", **dated(2021), **TELUK)
    rows = located("company", "year", "confidence", "to_check")
    assert rows["lumut_2023.pdf"] == (LUMUT, 2024, "medium", "the file's name says 2023")
    assert rows["lumut_2020.pdf"] == (
        TELUK["company"],
        2020,
        "medium",
        'the file\'s name says "Lumut"',
    )


def test_files_named_after_the_year_before_are_all_read_so(reports, located):
    for year in (2021, 2022):
        write_report(reports / f"lumut_{year}.pdf", **dated(year + 1))
    write_scan(reports / "lumut_2023.pdf")
    rows = located("company", "year", "confidence")
    assert list(rows.values()) == [
        (LUMUT, 2022, "high"),
        (LUMUT, 2023, "high"),
        (LUMUT, 2024, "low"),
    ]


def test_a_change_of_name_under_one_file_name_is_one_company(reports, located):
    for year, name in enumerate(("Perak Flour", "Perak Flour", "Lumut Mills"), 2020):
        write_report(
            reports / f"LUMUT MILLS_{year}.pdf", CHAPTER, company=f"{name} Berhad", **dated(year)
        )
    assert set(located("company", "confidence").values()) == {(LUMUT, "high")}


def test_two_reports_of_one_kind_never_share_a_year(reports, located):
    write_report(reports / "lumut_2023.pdf", CHAPTER, **dated(2023))
    write_report(reports / "lumut_2024.pdf", CHAPTER, **dated(2023), **saying("Revised."))
    write_report(reports / "teluk a.pdf", **TELUK)
    write_report(reports / "teluk b.pdf", **TELUK, **saying("Revised."))
    rows = located("year", "start", "confidence", "to_check")
    assert rows["lumut_2024.pdf"] == (
        2024,
        1,
        "medium",
        "the year seems 2023, but lumut_2023.pdf has that",
    )
    assert rows["teluk a.pdf"][:2] == (2024, 11)
    assert rows["teluk b.pdf"][:3] == (2024, "none", "low")
    assert "teluk a.pdf has the same company and year" in rows["teluk b.pdf"][3]


@pytest.mark.parametrize("first", ["", "whole", "cut"])
def test_a_report_and_the_chapter_cut_from_it_count_once(reports, located, first):
    write_report(reports / "whole.pdf")
    write_report(reports / "cut.pdf", CHAPTER)
    columns = ("company", "year", "start", "confidence")
    rows = (located(*columns, only=first) if first else {}) | located(*columns)
    whole, cut = (11, "none") if first == "whole" else ("none", 1)
    assert rows == {
        "whole.pdf": (LUMUT, 2024, whole, "high"),
        "cut.pdf": (LUMUT, 2024, cut, "high"),
    }


def test_a_copy_under_a_wrong_name_is_the_one_left_out(reports, located):
    shutil.copy(write_report(reports / "lumut_2024.pdf"), reports / "lumut_2019.pdf")
    assert located("year", "start") == {
        "lumut_2024.pdf": (2024, 11),
        "lumut_2019.pdf": (2024, "none"),
    }


def test_being_counted_with_a_recorded_row_is_in_the_row(tmp_path, reports, located):
    write_report(reports / "lumut.pdf")
    write_report(reports / "lumut esg.pdf", **stand_alone(2024))
    (tmp_path / "pages.csv").write_text("company,year,file,start,end\nLM,FY2024,lumut.pdf,11,16\n")
    assert located("company", "year", "to_check") == {
        "lumut esg.pdf": ("LM", 2024, "counted together with lumut.pdf")
    }
    assert "counted together with lumut.pdf" in (tmp_path / "pages.csv").read_text("utf-8-sig")


def test_what_is_no_companys_report_gets_no_pages_and_a_reason(reports, located):
    write_pages(reports / "thesis.pdf", THESIS, *[(GREEN,) * 12] * 9)
    write_pages(
        reports / "slides.pdf", ("Emissions at Lumut Mills Berhad",), *[(GREEN,)] * 9, wide=True
    )
    write_pages(reports / "guide.pdf", ("How to cut waste",), *[(GREEN,) * 12] * 9)
    write_pages(
        reports / "own.pdf", (LUMUT, "Sustainability Report 2024"), *[(GREEN,)] * 9, wide=True
    )
    rows = located("start", "coverage", "evidence")
    assert rows.pop("own.pdf")[:2] == (1, "")
    assert {row[:2] for row in rows.values()} == {("none", "not a report")}
    assert "thesis" in rows["thesis.pdf"][2]
    assert "slides" in rows["slides.pdf"][2]


def test_a_scan_that_is_named_as_a_sustainability_report_is_taken_whole(reports, located):
    write_scan(reports / "Ulu Tin Sustainability Report FY22.pdf")
    assert [*located("company", "year", "start", "end", "confidence").values()] == [
        ("Ulu Tin", 2022, 1, 6, "medium")
    ]


def test_names_and_whole_take_the_users_word(reports, located):
    write_pages(reports / "Ulu Tin" / "2021-22 final.pdf", (BUSINESS,), (BUSINESS,))
    write_report(reports / "LM" / "FY23.pdf", CHAPTER)
    write_report(reports / "stray.pdf", CHAPTER, **TELUK)
    columns = ("company", "year", "start", "end", "to_check")
    assert located(*columns, names="{company}/{year}*", whole=True) == {
        "Ulu Tin/2021-22 final.pdf": ("Ulu Tin", 2022, 1, 2, ""),
        "LM/FY23.pdf": ("LM", 2023, 1, 6, "the report itself says 2024"),
        "stray.pdf": (TELUK["company"], 2024, 1, 6, "--names does not fit its path"),
    }


@pytest.mark.parametrize("pattern", ["{firm}_*", "*.pdf", "{year}_{year}", "{company}_{year}"])
def test_a_pattern_that_cannot_work_is_refused(tmp_path, reports, located, pattern):
    write_scan(reports / "a.pdf")
    with pytest.raises(UsageError, match="--names"):
        located(names=pattern)
    assert not (tmp_path / "pages.csv").exists()


def test_the_users_list_gives_names_and_columns_and_is_never_guessed_from(
    tmp_path, reports, located
):
    write_report(reports / "a.pdf", company="Lumut International Holdings Berhad", stock_code="")
    write_report(reports / "b.pdf", **TELUK)
    write_report(reports / "c.pdf", company="Ulu", stock_code="")
    write_report(reports / "d.pdf", company="Endau Ports Berhad", stock_code="")
    (tmp_path / "list.csv").write_text(
        "Firm;Sector;Stock Code\nLUMUT INT'L HLDGS;Food;\nClear Panes;Glass;4567\n"
        "Ulu Tin Bhd;Mining;\nUlu Rail Bhd;Rail;\nEndau Foods Bhd;Food;\n"
    )
    assert located("company", "Sector", "to_check", companies=tmp_path / "list.csv") == {
        "a.pdf": ("LUMUT INT'L HLDGS", "Food", ""),
        "b.pdf": ("Clear Panes", "Glass", ""),
        "c.pdf": ("Ulu", None, ANY),
        "d.pdf": ("Endau Ports Berhad", None, "it is not in your list of companies"),
    }
    assert "could be 'Ulu Tin Bhd' or 'Ulu Rail Bhd'" in (tmp_path / "pages.csv").read_text("utf-8")


def test_a_list_that_contradicts_itself_is_refused(tmp_path, reports, located):
    write_scan(reports / "a.pdf")
    (tmp_path / "list.csv").write_text("company,sector\nUlu,Tin\nUlu,Rail\n")
    with pytest.raises(BadRowsError, match="line 3: Ulu is listed again"):
        located(companies=tmp_path / "list.csv")
