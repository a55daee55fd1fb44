"""The study that the tests of the page and the workbook share."""

from functools import cache

from sdgcount.reporting.page.bundle import page_pieces
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results
from tests.support.pdfs import pdf_bytes
from tests.support.study import Study

MARKUP = '</script><b>Bold</b> &amp; <a href="x">Co</a> {{plotly}}'
FORMULA = "=cmd|' /C calc'!A0"
TERMS = """term,goal,weight
water,6,1
solar,7,1
corruption,16,1
employees,8,1
wastewater,6,1
wastewater,14,1
kindness,,1
coral,14,1
"""
BURSA_TABLE = """Indicator Measurement Unit 2024
Bursa (Anti-corruption)
Bursa C1(a) Percentage of employees who have received training on anti-corruption Percentage 100
Bursa C1(b) Percentage of operations assessed for corruption-related risks Percentage 100
Bursa C1(c) Confirmed incidents of corruption and action taken Number 0
Bursa C4(a) Total energy consumption Megawatt 900
Bursa C9(a) Total volume of water used Megalitres 12
"""


def page(results):
    return b"".join(page_pieces(results)).decode()


@cache
def varied_study(temporary_folder):
    """A gap in the years, each kind of lost report, hostile names, and a term of two goals."""
    study = Study(temporary_folder / "varied-study")
    (study.folder / "terms.csv").write_text(TERMS)

    def add(company, year, text, sector="Farms", **cells):
        study.add_text(company, text, year=year, sector=sector, code="007", **cells)

    add("Alpha", 2021, "We save water. Our wastewater is treated.\fWe support SDG 6 and kindness.")
    add("Alpha", 2022, "We save water every day. " * 130 + "\f" + BURSA_TABLE)
    add("Alpha", 2024, "Solar roofs pay. " * 3)
    # One mention in 3,200 words is a density of exactly 3.125, where ways of rounding differ.
    add("Émile", 2024, "solar " + "the board met today\n" * 799 + "and went home", "Banks")
    add("Quiet", 2024, "The board met twice.", "Banks")
    add(MARKUP, 2024, 'Our <!-- <script> water </script><img src="x"> is clean.', "#N/A")
    add(FORMULA, 2022, "Solar power for our employees.", "bell\x07")
    add("Short", 2024, "We save water and", coverage="cut short")
    add("Absent", 2024, "Accounts.", start="none", end="none")
    study.add("Broken", data=b"%PDF-1.4 not really", year=2024)
    study.add("Printed", "Cover", "We clean our water.", start=2, end=2, year=2021)
    (study.reports / "unlisted.pdf").write_bytes(pdf_bytes("Not in the pages file"))
    study.cli("run", "--terms", "terms.csv", "--workers", 1, code=3)
    return study


def results_of(study, *only):
    return Results(Workspace(study.out), only)
