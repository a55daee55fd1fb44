"""One PDF at a time: the section, the company and the printed numbers."""

import pickle
from contextlib import closing

import pypdfium2
import pytest

from sdgcount.locating.finder import examine_file, examine_structure
from sdgcount.pdf.metadata import Metadata
from sdgcount.pdf.structure import Structure
from sdgcount.sections.found import Genre
from sdgcount.sections.numbering import mistaken_for_positions, to_positions
from sdgcount.sections.titles import TitleKind, kind_of
from sdgcount.study.pages_file import Coverage
from tests.support.locate_pdfs import (
    BUSINESS,
    CHAPTERS,
    GREEN,
    PRINTED,
    SECTION,
    STATEMENT,
    Leaf,
    write_report,
    write_scan,
)

WITHOUT_SECTION = tuple(chapter for chapter in CHAPTERS if chapter[0] != STATEMENT)
SUBENTRIES = (("Our Approach", 10), ("Risk Management", 11), ("Caring for Neighbours", 13))


@pytest.fixture
def found(tmp_path):
    return lambda **design: examine_file(write_report(tmp_path / "report.pdf", **design))


@pytest.fixture
def opened(tmp_path):
    return lambda **design: closing(
        pypdfium2.PdfDocument(write_report(tmp_path / "report.pdf", **design))
    )


def span(finding):
    return finding.section.start, finding.section.end


def retitled(title):
    chapters = tuple((title if name == STATEMENT else name, pages) for name, pages in CHAPTERS)
    return {"chapters": chapters, "section": title}


@pytest.mark.parametrize("running_title", [True, False])
@pytest.mark.parametrize(
    "design",
    [
        {"contents": "before"},
        {"contents": "after"},
        {"contents": "above"},
        {"contents": ""},
        {"contents": "", "bookmarks": True, "folios": False},
        {"folios": False},
        {"folios": False, "labels": True},
        {"misprint": 1},
        {"misprint": 7},
        {"subentries": SUBENTRIES},
        {"navigation": "top"},
        {"navigation": "side"},
        {"navigation": "top", "contents": ""},
        {"navigation": "side", "contents": ""},
        {"turned": True},
    ],
    ids=str,
)
def test_each_design_gives_the_same_pages(found, design, running_title):
    finding = found(running_title=running_title, **design)
    assert span(finding) == SECTION
    assert finding.section.coverage == Coverage.COMPLETE
    assert finding.section.heading == STATEMENT


@pytest.mark.parametrize("contents", ["after", ""])
@pytest.mark.parametrize(
    "title",
    [
        "Environmental, Social and Governance Report",
        "Corporate Social Responsibility",
        "PENYATA KEMAMPANAN",
        "Non-financial report",
        "Sustainability Review 2024",
        "Sustainability",
    ],
)
def test_usual_titles(found, title, contents):
    assert span(found(contents=contents, **retitled(title))) == SECTION


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("S U S T A I N A B I L I T Y  R E P O R T", TitleKind.FORMAL),
        ("Sustainability Sustainability Statement Statement (Cont’d)", TitleKind.FORMAL),
        ("ESG Report 環境、社會及管治報告", TitleKind.FORMAL),
        ("第五节 环境和社会责任", TitleKind.FORMAL),
        ("Sustainability Committee Report", TitleKind.TOPIC),
        ("GRI Content Index", TitleKind.ANNEX),
        ("Audit & Risk Management Committee Report", TitleKind.OTHER),
        ("Risk Management", TitleKind.AMBIGUOUS),
    ],
)
def test_what_a_title_means(title, kind):
    assert kind_of(title) == kind


@pytest.mark.parametrize("contents", ["after", ""])
@pytest.mark.parametrize("running_title", [True, False])
def test_a_spread_shared_with_a_neighbour_belongs_to_the_section(found, contents, running_title):
    # Printed 9 is the right half of position 7, and printed 14 the left half of position 10.
    assert span(found(spreads=True, contents=contents, running_title=running_title)) == (7, 10)


@pytest.mark.parametrize("contents", ["after", ""])
def test_an_index_at_the_end_belongs_and_a_divider_does_not(found, contents):
    changed = {
        13: Leaf("GRI Content Index", 13, True, ("2-1 Organisational details",) * 20),
        14: Leaf("Steering the Mill", None, True),
    }
    assert span(found(contents=contents, changed=changed)) == (11, 15)


@pytest.mark.parametrize("contents", ["after", ""])
def test_an_opening_page_whose_title_is_a_picture(found, contents):
    assert span(found(contents=contents, changed={9: Leaf("", 9, False, (GREEN,) * 9)})) == SECTION


@pytest.mark.parametrize("contents", ["after", ""])
def test_a_section_under_the_running_title_of_a_chapter_around_it(found, contents):
    chapter = (("Group Management Report", 8, 90, 40),)
    changed = {n: Leaf("", n, False, (GREEN,) * 12, extras=chapter) for n in range(10, 15)}
    changed[9] = Leaf(STATEMENT, 9, True, (GREEN,) * 12, extras=chapter)
    assert span(found(contents=contents, changed=changed)) == SECTION


def test_entries_in_the_size_of_the_sections_own_stay_within_it(found):
    chapters = (*CHAPTERS[:3], (STATEMENT, 3), ("Our Approach", 3), *CHAPTERS[4:])
    changed = {n: Leaf("Our Approach", n, n == 12, (GREEN,) * 12) for n in (12, 13, 14)}
    assert span(found(chapters=chapters, changed=changed, running_title=False)) == SECTION


def test_a_spread_is_shared_with_a_chapter_whose_title_is_a_picture(found):
    changed = {15: Leaf("", 15, False, (BUSINESS,) * 12)}
    assert span(found(spreads=True, running_title=False, changed=changed)) == (7, 10)


def test_a_stock_code_in_a_table_that_is_written_column_by_column(found):
    cells = (("Stock Code", 90, 300), ("Website", 90, 320), ("7788", 300, 300), ("none", 300, 320))
    facts = Leaf(CHAPTERS[0][0], 1, True, extras=tuple((t, 10, x, y) for t, x, y in cells))
    assert found(changed={1: facts}).clues.stock_code == "7788"


def test_a_numbered_picture_of_a_table_belongs(found):
    assert span(found(changed={14: Leaf(number=14)})) == SECTION


def test_unnumbered_inserts_shift_the_positions(found):
    inserted = {3: Leaf(), 11: Leaf(lines=(GREEN,) * 9)}
    assert span(found(inserted=inserted)) == (12, 18)


def test_a_long_report_is_not_read_through(opened):
    with opened(chapters=(*CHAPTERS[:3], (STATEMENT, 90), *CHAPTERS[4:], ("Notes", 300))) as pdf:
        finding = examine_structure(structure := Structure(pdf), Metadata())
    assert span(finding) == (11, 100)
    assert len(structure.pages_read) < 25
    assert pickle.loads(pickle.dumps(finding)) == finding


def test_a_heading_in_another_section_is_not_a_section(found):
    changed = {5: Leaf(CHAPTERS[2][0], 5, False, (BUSINESS, "Sustainability", GREEN, BUSINESS))}
    section = found(chapters=WITHOUT_SECTION, changed=changed).section
    assert (section.start, section.coverage) == (None, Coverage.NO_SECTION)


@pytest.mark.parametrize(
    ("keep", "pages", "coverage"),
    [
        (slice(8), (None, None), Coverage.ELSEWHERE),
        (slice(13), (11, 13), Coverage.CUT_SHORT),
        (slice(16), SECTION, Coverage.COMPLETE),
        (slice(10, None), (1, 6), Coverage.COMPLETE),
        (slice(13, None), (1, 3), Coverage.CUT_SHORT),
        (slice(16, None), (None, None), Coverage.ELSEWHERE),
    ],
    ids=str,
)
def test_parts_of_a_filing(found, keep, pages, coverage):
    finding = found(keep=keep)
    assert (span(finding), finding.section.coverage) == (pages, coverage)


def test_bookmarks_do_not_hide_that_pages_are_missing(found):
    assert found(keep=slice(14), bookmarks=True).section.coverage == Coverage.CUT_SHORT


def test_a_stand_alone_report_is_taken_whole(found):
    chapters = (("Chairman's Message", 1), ("Sustainability", 2), ("Our People", 4), ("Water", 3))
    finding = found(cover="Sustainability Report 2024", chapters=chapters)
    assert (span(finding), finding.section.confidence) == ((1, 12), "high")


def test_a_stand_alone_report_without_its_cover_is_known_by_its_margins(found):
    chapters = (("Alam Sekitar", 12), ("Pekerja", 12))
    finding = found(keep=slice(2, None), cover="Laporan Kemampanan 2024", chapters=chapters)
    assert (span(finding), finding.section.genre) == ((1, 24), Genre.STAND_ALONE)


def test_a_scan_is_not_said_to_have_no_section(tmp_path):
    section = examine_file(write_scan(tmp_path / "scan.pdf")).section
    assert (section.start, section.confidence, section.coverage) == (None, "low", Coverage.DOUBTFUL)


def test_a_page_that_hangs_the_reader_can_be_left_out(tmp_path):
    assert span(examine_file(write_report(tmp_path / "report.pdf"), skipped=[1, 2])) == SECTION


@pytest.mark.parametrize("title", [STATEMENT, "Caring for our People"])
@pytest.mark.parametrize(
    ("keep", "pages"), [(slice(10, 16), (1, 6)), (slice(10, 18), (1, 6)), (slice(10, 11), (1, 1))]
)
def test_a_chapter_that_was_cut_out_is_the_section(found, title, keep, pages):
    finding = found(keep=keep, **retitled(title))
    assert (span(finding), finding.section.genre) == (pages, Genre.CHAPTER)
    assert (finding.section.confidence, finding.section.coverage) == ("high", Coverage.COMPLETE)


def test_pages_left_on_before_a_chapter_are_not_part_of_it(found):
    assert span(found(keep=slice(8, 16))) == (3, 8)


def test_a_chapter_may_open_with_a_picture(found):
    assert span(found(keep=slice(10, 16), changed={9: Leaf()})) == (1, 6)


def test_another_chapter_that_was_cut_out_is_not_the_section(found):
    assert span(found(keep=slice(5, 10))) == (None, None)


@pytest.mark.parametrize(
    ("design", "positions"),
    [
        ({}, SECTION),
        ({"folios": False, "labels": True}, SECTION),
        ({"spreads": True}, (7, 10)),
        ({"inserted": {3: Leaf(), 11: Leaf()}}, (12, 18)),
        ({"keep": slice(9, None)}, (2, 7)),
        ({"changed": {9: Leaf(STATEMENT, None, True)}}, SECTION),
    ],
    ids=str,
)
def test_printed_numbers_become_positions(opened, design, positions):
    with opened(**design) as pdf:
        assert to_positions(pdf, [PRINTED]).ranges == (positions,)


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ({"folios": False}, "no readable page numbers"),
        ({"keep": slice(13)}, "no printed page 14, as it ends at printed page 11"),
        ({"keep": slice(13, None)}, "no printed page 9, as it begins at printed page 12"),
    ],
    ids=str,
)
def test_printed_numbers_that_cannot_be_placed(opened, design, reason):
    with opened(**design) as pdf:
        positions = to_positions(pdf, [PRINTED])
    assert not positions.ranges
    assert reason in positions.problem


@pytest.mark.parametrize("running_title", [True, False])
def test_printed_numbers_given_as_positions_are_noticed(opened, running_title):
    with opened(running_title=running_title) as pdf:
        assert mistaken_for_positions(pdf, *PRINTED) == SECTION
        for other_range in (SECTION, (4, 5), (12, 14), (1, 28)):
            assert mistaken_for_positions(pdf, *other_range) is None
