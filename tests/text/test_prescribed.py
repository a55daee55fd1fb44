import pytest

from sdgcount.text.prescribed import Prescribed, is_prescribed, prescribed_kind
from sdgcount.text.words import BLOCK_END

ROWS = """Total energy consumption MWh 120
Number of work-related fatalities Number 0
Lost time incident rate Rate 0.4
Total volume of water used Megalitres 3
"""
OLD_FORMAT = """Indicator Measurement Unit 2024
Bursa (Water)
Bursa C9(a) Total volume of water used Megalitres 3.1
"""
NEW_FORMAT = """Example Berhad BMLR Transition Period
Sustainability Matter Metric Measurement Unit 2025 Target Assurance Remarks
Anti-corruption Confirmed incidents of corruption and action taken Number 0 0 Internal
"""
CELLS_READ_APART = "".join(
    f"BursaC{code} Number of\nNumber\n0\nsomething\n" for code in ("1(c)", "5(a)", "6(d)", "8(a)")
)
CONTINUED = "".join(
    f"{grade} {sex} Percentage 50.00\n"
    for grade in ("Directors", "Managers", "Clerks", "Operators")
    for sex in ("Male", "Female")
)
GRI = """Disclosure Location
2-1 Organisational details 4
205-3 Confirmed incidents of corruption 12
303-5 Water consumption 15
403-9 Work-related injuries 19
"""
HKEX = "KPI A1.1 Emissions 3\nKPI A2.2 Water 4\nKPI B1.1 Workforce 5\nKPI B7.1 Legal cases 6\n"
COLUMNS_READ_APART = """STANDARD DISCLOSURES
G4-DMA
G4-EN3
G4-EN8
G4-LA6
G4-SO5
Management approach
Energy used
Water withdrawn
Injuries
Corruption
"""
TCFD = """Recommended disclosure Page
Describe the board’s oversight of climate-related risks 8
Describe management’s role in assessing them 8
Describe the resilience of the strategy 9
Disclose the metrics used 10
"""
PROSE = "We looked after our people and our plants throughout the year, as we always have. "


@pytest.mark.parametrize(
    "text", [ROWS, ROWS.upper(), OLD_FORMAT, NEW_FORMAT, CELLS_READ_APART, CONTINUED]
)
def test_indicator_tables(text: str) -> None:
    assert prescribed_kind(text) is Prescribed.INDICATOR_TABLE
    assert is_prescribed(PROSE + text)


@pytest.mark.parametrize("text", [GRI, HKEX, TCFD, COLUMNS_READ_APART])
def test_content_indexes(text: str) -> None:
    for line_end in ("\n", f"{BLOCK_END}\n", f"{BLOCK_END}\t"):
        assert prescribed_kind(text.replace("\n", line_end)) is Prescribed.CONTENT_INDEX


def test_codes_in_the_margin_of_prose_make_no_index() -> None:
    assert not is_prescribed("GRI 102-1\n102-2\n102-3\n102-4\n102-5\n" + PROSE * 6)


@pytest.mark.parametrize("rows", [ROWS, OLD_FORMAT, GRI, TCFD])
def test_a_page_of_prose_that_quotes_rows_is_ordinary(rows: str) -> None:
    assert not is_prescribed(PROSE * 30 + rows)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "可持续发展报告",
        "Contents\nGRI content index 52\nBursa performance data table 55",
        "SAFETY (GRI 403-1, 403-2, 403-3, 403-4, 403-9) We train every new worker.",
        "Indicator Measurement Unit 2024\nRevenue RM million 12",
    ],
)
def test_ordinary_pages(text: str) -> None:
    assert not is_prescribed(text)
