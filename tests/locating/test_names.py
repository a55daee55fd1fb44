"""Spellings of a company's name, and what the name of a file says."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.locating.filenames import match_names, read_file_name, read_file_names
from sdgcount.locating.filings import linked
from sdgcount.locating.spellings import Fit, fit
from sdgcount.locating.votes import Voter, weigh


@pytest.mark.parametrize(
    ("short", "full", "quality"),
    [
        ("LUMUT MILLS BHD.", "Lumut Mills Berhad", Fit.SAME),
        ("Café Ipoh & Sons Corp", "Cafe Ipoh and Sons Corporation Limited", Fit.SAME),
        ("LUMUT INT'L HLDGS LTD", "Lumut International Holdings Limited", Fit.SHORTENED),
        ("LUMUT COMM TR", "Lumut Commercial Trust", Fit.SHORTENED),
        ("LMB", "Lumut Mills Berhad", Fit.SHORTENED),
        ("LumTel", "Lumut Telecommunications Limited", Fit.SHORTENED),
        ("Lumut", "Lumut Group Holdings Ltd", Fit.SHORTENED),
        ("Lumut", "Lumut Mills Berhad", Fit.START),
        ("Lumut Corporation", "Lumut DC REIT", Fit.NONE),
        ("Lumut Industrial Trust", "Lumut Logistics Trust", Fit.NONE),
        ("LLT", "Lumut Industrial Trust", Fit.NONE),
    ],
)
def test_how_well_one_name_stands_for_another(short, full, quality):
    assert fit(short, full) == quality


@pytest.mark.parametrize(
    ("name", "company", "year"),
    [
        ("lumut-mills-2024-annual.pdf", "Lumut Mills", "2024"),
        ("LUMUT_AR23 (Part 2).pdf", "LUMUT", "2023"),
        ("LUMUT TRUST_2015_SUS.pdf", "LUMUT TRUST", "2015"),
        ("Lumut_Sustainability_Report_FY2017.pdf", "Lumut", "2017"),
        ("LumutAnnualReport2019.pdf", "Lumut", "2019"),
        ("Lumut Mills/Annual Report 2021-22.pdf", "Lumut Mills", "2022"),
        ("0123_2020.pdf", "0123", "2020"),
    ],
)
def test_what_a_file_name_says(name, company, year):
    read = read_file_name(name)
    assert (read.company, read.year) == (company, year)


def test_a_tag_that_the_folder_shares_is_no_part_of_a_name():
    names = read_file_names([f"{name}_JK_2020.pdf" for name in ("Alor", "Batu Rail", "Endau")])
    assert [name.company for name in names.values()] == ["Alor", "Batu Rail", "Endau"]


@pytest.mark.parametrize(
    ("pattern", "file", "year"),
    [
        ("{company}_{year}_*", "2019/Ulu_Tin_2020_SUS.PDF", "2020"),
        ("{company}_{year}_*.pdf", "Ulu Tin_2020-21_SUS.pdf", "2021"),
        ("{company} [{year}]", "Ulu Tin [FY20].pdf", "2020"),
        ("{company}\\{year}*", "Ulu Tin/2020-2021 report.pdf", "2021"),
        ("{year}-{company}", "2020-Ulu Tin.pdf", "2020"),
    ],
)
def test_what_a_pattern_takes_from_a_path(pattern, file, year):
    found = match_names(pattern, [file])[file]
    assert (found.company, found.year) == ("Ulu Tin", year)


@given(st.text(min_size=1).filter(lambda text: text.strip("./")))
def test_any_file_has_a_company_that_fits_itself(stem):
    company = read_file_name(f"{stem}.pdf").company
    assert company
    assert fit(company, company) == Fit.SAME


@given(st.integers(1, 10_000))
def test_no_repetition_in_the_text_beats_the_files_name(times):
    assert weigh({Voter.PATH: {"2020": 1}, Voter.PROSE: {"2019": times}})[0].value == "2020"


@given(st.lists(st.sets(st.integers(0, 20), max_size=3), max_size=15))
def test_groups_hold_every_item_once_and_share_no_mark(marks):
    groups = linked(dict(enumerate(marks)))
    assert sorted(item for group in groups for item in group) == list(range(len(marks)))
    held = [mark for group in groups for mark in set().union(*(marks[item] for item in group))]
    assert len(held) == len(set(held))
