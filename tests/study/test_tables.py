"""Pages files and term files as people save them."""

import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.errors import InputError
from sdgcount.files.cells import guard, unguard
from sdgcount.study.pages_file import read_pages
from sdgcount.study.term_file import load_terms

HEADER = ["company", "year", "file", "start", "end", "stock_code"]
ROWS = [
    ["Nestlé, Contoh Bhd", "2024", "a.pdf", "24", "39", "0012"],
    ["NA", "2023", "b.pdf", "", "", ""],
]
EXPECTED = [
    ("NA", 2023, "b.pdf", None, {"stock_code": ""}),
    ("Nestlé, Contoh Bhd", 2024, "a.pdf", ((24, 39),), {"stock_code": "0012"}),
]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def pages_in(tmp_path, data):
    (path := tmp_path / "pages.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_pages(path)


def summary(pages):
    assert pages.problems == []
    return [
        (r.company, r.year, r.sections[0].file, r.sections[0].ranges, r.carried)
        for r in pages.reports
    ]


def terms_in(tmp_path, text):
    (path := tmp_path / "terms.csv").write_text(text, encoding="utf-8")
    return [(term.name, term.goal, term.weight) for term in load_terms(path).rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_delimiter(tmp_path, encoding, delimiter, line_end):
    text = as_csv([HEADER, *ROWS], delimiter=delimiter, lineterminator=line_end)
    assert summary(pages_in(tmp_path, text.encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [["My sample, 2024"], [], HEADER, [], ROWS[0], [""] * 6, ROWS[1], []],
        [["sep=,"], HEADER, ROWS[0], HEADER, ROWS[1]],
        [
            ["Company Name", "Financial Year", "File_Name", "Start Page", "END PAGE", "stock_code"],
            *ROWS,
        ],
        [[f" {cell}\u00a0" for cell in row] for row in (HEADER, *ROWS)],
        [
            HEADER,
            ["Nestlé,  Contoh Bhd", "FY2023/24", "a.pdf", "24.0", "39,0", "0012"],
            ROWS[1][:3],
        ],
        [["", *row, ""] for row in (HEADER, *ROWS)],
    ],
)
def test_untidy_sheets(tmp_path, rows):
    assert summary(pages_in(tmp_path, as_csv(rows))) == EXPECTED


def test_a_cell_may_end_with_a_line_break_or_a_nul(tmp_path):
    pages = pages_in(tmp_path, 'file,start,end,company\na.pdf,1,2,"Acme\n"\nb.pdf,1,2,Acme\0')
    assert [(report.company, len(report.sections)) for report in pages.reports] == [("Acme", 2)]


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Title"],
        HEADER,
        [ROWS[0][0], 2024, "a.pdf", 24.0, 39, 12],
        ["NA", 2023, "b.pdf"],
    ):
        sheet.append(row)
    sheet["F3"].number_format = "0000"
    book.save(stream := io.BytesIO())
    assert summary(pages_in(tmp_path, stream.getvalue())) == EXPECTED


@pytest.mark.parametrize(
    "cell", ['"24-39, 45"', "24-39, 45", "24 – 39; 45", "pp. 24 to 39 and 45.0"]
)
def test_one_column_of_pages(tmp_path, cell):
    pages = pages_in(tmp_path, f"company,file,pages\nA,a.pdf,{cell}")
    assert summary(pages)[0][3] == ((24, 39), (45, 45))


@pytest.mark.parametrize("cell", ["", "all", "All"])
def test_all_pages_are_the_whole_file(tmp_path, cell):
    pages = pages_in(tmp_path, f"company,file,pages\nA,a.pdf,{cell}")
    assert (summary(pages)[0][3], pages.problems) == (None, [])


@pytest.mark.parametrize("cell", ["12-Mar", datetime.date(2024, 3, 12), "3/12/2024"])
def test_a_range_that_excel_made_a_date_is_named_as_such(tmp_path, cell):
    [(line, problem)] = pages_in(tmp_path, f"company,file,pages\nA,a.pdf,{cell}").problems
    assert line == 2
    assert "is a date" in problem


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("A,,a.pdf,0,3", "page 0"),
        ("A,,a.pdf,9,3", "9-3 is reversed"),
        ("A,,a.pdf,2.5,3", "'2.5'"),
        ("A,,a.pdf,-1,3", "'-1'"),
        ("A,,a.pdf,3,", "give both"),
        ("A,,a.pdf,none,3", "'none'"),
        ("A,24,a.pdf,1,3", "year '24'"),
        (",,a.pdf,1,3", "company is empty"),
        ("A, Inc,2024,a.pdf,1,3", "quotes"),
    ],
)
def test_a_bad_row_is_reported_with_its_line(tmp_path, row, complaint):
    problems = pages_in(tmp_path, f"Title\n\ncompany,year,file,start,end\n{row}").problems
    assert any(line == 4 and complaint in problem for line, problem in problems)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("", "no header"),
        ("company,file\nA,a.pdf", "no header"),
        ("company,file,start,end\n", "no rows"),
        ("company,file,start,start,end\nA,a,1,2,3", "same column"),
        ('company,file,start,end\n"A,a.pdf,1,2\nB,b.pdf,1,2', "never closed"),
        ('company,file,start,end\nA,"a.pdf,1,2\nB,b.pdf,1,2', "never closed"),
        (b"\xd0\xcf\x11\xe0 old", "xlsx"),
        (b"PK\x03\x04 broken", "workbook"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(tmp_path, data, complaint):
    with pytest.raises(InputError, match=complaint):
        pages_in(tmp_path, data)


@pytest.mark.parametrize(
    "text",
    [
        "term,goal\nwater,6\nnet zero,13",
        "My list\nKeyword;SDG\nwater;SDG 6\nnet  zero;13,0\nWater;6",
        "water\t6\nnet zero\t13\n",
    ],
)
def test_term_files(tmp_path, text):
    assert terms_in(tmp_path, text) == [("water", 6, None), ("net zero", 13, None)]


@pytest.mark.parametrize("header", ["", "term\n"])
def test_a_plain_list_keeps_commas_in_its_terms(tmp_path, header):
    found = terms_in(tmp_path, f"{header}water\n\ndiversity, equity and inclusion\n")
    assert [name for name, _, _ in found] == ["water", "diversity, equity and inclusion"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("water\nclimate\nwords\nhealth", "a header or a term"),
        ("Term,Which one\nwater,6", "looks like the goals"),
        ("term\nwater OR climate", "mean nothing"),
        ("term\norgani?ation", "mean nothing"),
    ],
)
def test_a_term_file_that_would_be_misread_is_refused(tmp_path, text, complaint):
    with pytest.raises(InputError, match=complaint):
        terms_in(tmp_path, text)


def test_a_year_end_separates_reports(tmp_path):
    pages = pages_in(tmp_path, "company,FYE,file,pages\nA,30/6/2023,a.pdf,1\nA,2024-06-30,b.pdf,1")
    assert [report.year for report in pages.reports] == [2023, 2024]


def test_a_formula_without_a_value_is_not_a_blank(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEADER, ["A", 2024, "a.pdf", "=2+2", "=3+3"]):
        book.active.append(row)
    book.save(stream := io.BytesIO())
    with pytest.raises(InputError, match="formulas without values"):
        pages_in(tmp_path, stream.getvalue())


def test_weights_and_several_goals(tmp_path):
    assert terms_in(tmp_path, "term;goal;weight\nocean;6 14;0,5") == [
        ("ocean", 6, 0.5),
        ("ocean", 14, 0.5),
    ]


def test_every_bad_term_is_reported_at_once(tmp_path):
    with pytest.raises(InputError) as caught:
        terms_in(
            tmp_path, "term,goal,weight\nwater,18,\n*able,1,\nair,3,heavy\n,4,\nsea,14,1\nsea,14,2"
        )
    assert [line for line, _ in caught.value.problems] == [2, 3, 4, 5, 7]


@given(st.text("'=+-@\t1a.", max_size=6))
def test_guarding_a_cell_can_be_undone_and_leaves_no_formula(cell):
    assert unguard(guard(cell)) == cell
    assert not guard(cell).startswith(("=", "+", "@", "\t"))
