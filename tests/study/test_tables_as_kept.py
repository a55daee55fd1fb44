"""Tables that are read as their authors meant them, or refused with the cause."""

import csv
import io

import pytest

from sdgcount.errors import InputError
from sdgcount.files.cells import guard
from sdgcount.files.tables import read_table
from sdgcount.files.writing import csv_bytes, move_into_place, replacing
from sdgcount.study import term_file
from sdgcount.study.pages_file import read_pages
from sdgcount.text.terms import COLUMNS


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "table.csv").write_bytes(text.encode())
        return path

    return save


def test_pdf_start_and_end_are_the_range(saved):
    pages = read_pages(saved("Company,File,PDF start,PDF end,Pages\nA,a.pdf,5,8,4\n"))
    assert (pages.reports[0].sections[0].ranges, pages.problems) == (((5, 8),), [])


@pytest.mark.parametrize(
    "rest",
    ["Von,Bis,Pages\nA,a,5,8,4", "SR start,Pages\nA,a,5,4", "start,end,pages\nA,a,5,8,4\nB,b,,,90"],
)
def test_a_page_count_is_not_a_page(saved, rest):
    [(_, problem)] = read_pages(saved("Company,File," + rest)).problems
    assert "may be a number of pages" in problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('term,goal\n"poverty, poor; aid",1', [("poverty", 1), ("poor", 1), ("aid", 1)]),
        (
            'term,goal\n"diversity, equity and inclusion",5',
            [("diversity, equity and inclusion", 5)],
        ),
        ('term,goal\n"“reduce, reuse”",12', [("reduce, reuse", 12)]),
        ("SDG 1,Goal 2: Hunger\npoor,food\n,crop", [("poor", 1), ("food", 2), ("crop", 2)]),
        ("term,forms\nwater,aqua; air", [("water", None, "aqua", "air")]),
        (
            "emission(s)\npolicy(ies)",
            [("emission", None, "emissions"), ("policy", None, "policies")],
        ),
    ],
)
def test_keyword_tables_count_as_meant_and_read_back(saved, text, expected):
    terms = term_file.load_terms(saved(text))
    assert [(term.name, term.goal, *term.forms) for term in terms.rows] == expected
    written = csv_bytes([COLUMNS, *(term.cells() for term in terms.rows)])
    assert term_file.load_terms(saved(written.decode())) == terms


def test_a_long_list_ending_in_and_is_ambiguous(saved):
    with pytest.raises(InputError, match="one phrase or several"):
        term_file.load_terms(saved('term\n"poor, aid, loan, food and drink"'))


def test_too_many_rows_are_refused(saved, monkeypatch):
    monkeypatch.setattr(term_file, "MAX_TERMS", 10)
    with pytest.raises(InputError, match="the limit is 10"):
        term_file.load_terms(saved("water\n" * 200))


@pytest.mark.parametrize("body", ['1,"We save\n2,water\n3,a "b', '1,"We save\n2,pipes of 5"'])
def test_stray_quotes_do_not_merge_rows(saved, body):
    with pytest.raises(InputError, match="joins this row"):
        read_table(saved("id,text\n" + body), {"text": ()}, bool, "text")


def test_a_cell_may_hold_lines(saved):
    table = read_table(saved('id,text\n1,"We ""save""\nwater, too"'), {"text": ()}, bool, "text")
    assert [row["text"] for row in table.rows] == ['We "save"\nwater, too']


def test_numbers_stay_numbers_and_a_return_is_quoted():
    assert list(map(guard, ["-1,5", "-5e-05", "-1+1"])) == ["-1,5", "-5e-05", "'-1+1"]
    text = csv_bytes([["a\r=1", "b"]]).decode()
    assert list(csv.reader(io.StringIO(text, newline=""))) == [["a\r=1", "b"]]


def test_writing_goes_through_a_link(saved, tmp_path):
    (link := tmp_path / "link").symlink_to(real := saved("old"))
    with replacing(link) as stream:
        stream.write(b"new")
    assert real.read_text() == "new"
    (finished := tmp_path / "finished").write_text("newer")
    move_into_place(finished, link)
    assert (link.is_symlink(), real.read_text()) == (True, "newer")


def test_a_row_of_numbers_is_no_header_of_goals(saved):
    with pytest.raises(InputError):
        term_file.load_terms(saved("goal,weight\n6,1.5\n1,2\n7,0.5"))


def test_a_possible_title_above_terms_without_a_header_is_named(saved, monkeypatch):
    warnings = []
    monkeypatch.setattr(term_file.log, "warning", lambda text, *args: warnings.append(text % args))
    term_file.load_terms(saved("My list\nwater,6\npoverty,1"))
    assert "If 'My list' is a title" in warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\npoverty;1\nhunger;2",
        "term,goal\npoverty,1\nhunger,2\nTotal,2",
        "Goal,Keyword,Hits\n1,poverty,20\n2,hunger,24\nTotal,,44",
        "SDG 1,SDG 2\npoverty,hunger\nTotal: 1,Total: 1",
        "No Poverty,Zero hunger\npoverty,hunger",
        "Goal,Keywords\nSDG 1: No Poverty,poverty\nZero Hunger,hunger",
    ],
)
def test_goals_go_by_name_and_no_hint_or_total_is_a_term(saved, text):
    terms = term_file.load_terms(saved(text)).rows
    assert [(term.name, term.goal) for term in terms] == [("poverty", 1), ("hunger", 2)]


def test_total_may_be_a_term(saved):
    assert term_file.load_terms(saved("water\ntotal")).rows[1].name == "total"


def test_a_goal_written_once_beside_its_terms_is_ambiguous(saved):
    with pytest.raises(InputError, match="line 3: this could share the goal above"):
        term_file.load_terms(saved("SDG,Keyword\n1,poverty\n,poor\n2,hunger\n,famine"))
    assert len(term_file.load_terms(saved("term,goal\nwater,6\nesg,\nfish,14\ncsr,")).rows) == 4


def test_empty_cells_after_a_plain_list_are_no_surplus(saved):
    terms = term_file.load_terms(saved("water,6,,,\nenergy,7,,,\n"))
    assert [(term.name, term.goal) for term in terms.rows] == [("water", 6), ("energy", 7)]


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_a_letter_far_down_a_table_decides_its_encoding(tmp_path, codec):
    path = tmp_path / "table.csv"
    path.write_bytes(("text\n" + "plain words\n" * 20_000 + "Nestlé’s café\n").encode(codec))
    assert read_table(path, {"text": ()}, bool, "text").rows[-1]["text"] == "Nestlé’s café"


def test_a_table_in_two_encodings_is_refused(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(("text\n" + "Nestlé’s café\n" * 20_000).encode() + "café\n".encode("cp1252"))
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_table(path, {"text": ()}, bool, "text")
