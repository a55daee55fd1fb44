"""References to single SDGs in text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.goals import NAMES
from sdgcount.text.references import find_references
from sdgcount.text.words import BLOCK_END

BLOCK_ENDS = (f"{BLOCK_END}\n", f"{BLOCK_END}\t")


def goals(text):
    return [reference.goal for reference in find_references(text).found if not reference.poster]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We support SDG 7.", [7]),
        ("UNSDG13 and UN SDG #5, SDG-6, sdg 9", [13, 5, 6, 9]),
        ("SDGs 3, 5 and 8", [3, 5, 8]),
        ("SDGs 8, 9,\n10, and 12.", [8, 9, 10, 12]),
        ("SDG 3 & 4; SDG 12/13", [3, 4, 12, 13]),
        ("SDG \nNo 3, 4 and 16.", [3, 4, 16]),
        ("SDGs 6-8 and 12 to 14", [6, 7, 8, 12, 13, 14]),
        ("SDGs 6 – 8", [6, 7, 8]),
        ("from SDG 3 to SDG 5", [3, 4, 5]),
        ("Related SDGs: 3 8 12\nNext", [3, 8, 12]),
        ("Related SDGs: 8\nNext", [8]),
        ("UN SDGs (3, 8)", [3, 8]),
        ("SDG 07", [7]),
        ("SDG 3¹, 5 and 8², and the SDGs³ 12 and 13", [3, 5, 8, 12, 13]),
        ("SDG 1\nSDG 2\nSDG 15\nNo Poverty\nZero Hunger\nLife on Land", [1, 2, 15]),
        (
            "SDG table\n1 – No Poverty\nWe pay well\n2 – Zero Hunger\nWe give out meals\n"
            "– Life on Land\nWe plant many trees\n13 – Climate Action",
            [1, 2, 15, 13],
        ),
        ("In line with UN SDGs 13, we act.", [13]),
        ("We back SDGs 1 by easing poverty.", [1]),
        ("Sustainable Development Goals 3.8 guides us", [3]),
        ("SDG\n3\nSDG\n8", [3, 8]),
        ("SDG No. 7 and No. 13", [7, 13]),
        ("SDG\u00a013", [13]),
        ("in line with SDG\n13 and more", [13]),
        ("SDG Goal 7", [7]),
        ("Sustainable Development Goal 6", [6]),
        ("Sustainable Development Goal (SDG) 6", [6]),
        ("Sustainable Development Goals (“SDGs”) 7 and 13", [7, 13]),
        ("the 12th and 13th UN Sustainable Development Goals", [12, 13]),
        ("SDGs 3 (Good Health and Well-being), 4 (Quality Education) and 9", [3, 4, 9]),
        ("SDG 13: Climate Action", [13]),
        ("Climate Action (SDG 13)", [13]),
        ("SDG 7, 12 of our plants", [7]),
        ("SDG 8 - 10% growth", [8]),
        ("SDG 3 - 12 clinics opened", [3]),
        ("Goal 12: Responsible Consumption & Production", [12]),
        ("We back the SDGs, above all Goal 12 and Goal 13.", [12, 13]),
        ("The SDGs matter. We chose Goals 3, 5 and 8.", [3, 5, 8]),
        ("Our SDGs\fGoal 6: Ensure water for all", [6]),
        ("SDG 12.5 and SDG target 8.8, SDG 7.a", [12, 8, 7]),
        ("UNSDGs\nTargets 12.5 and 12.6: We recycle", [12, 12]),
        ("The SDGs\n3.8: Achieve universal health coverage", [3]),
        ("SDG: Gender Equality", [5]),
        ("the SDGs on climate action and life below water", [13, 14]),
        ("the Zero Hunger SDG", [2]),
        ("The SDGs that we picked are these:\n8 – Decent Work and\nEconomic Growth", [8]),
        ("No Poverty, Zero Hunger, Quality Education and Climate Action", [1, 2, 4, 13]),
        (
            "SDGs and activities\nNo Poverty We pay a living wage\nZero Hunger We give out meals\n"
            "Life on Land We plant many trees\nClimate Action We burn less fuel",
            [1, 2, 15, 13],
        ),
        ("Matlamat Pembangunan Mampan 4 dan 5", [4, 5]),
        ("Matlamat 13: Tindakan Iklim", [13]),
        ("Kami menyokong SDG, iaitu Pendidikan Berkualiti", [4]),
    ],
)
def test_references(text, expected):
    assert goals(text) == expected
    for block_end in BLOCK_ENDS:
        assert goals(text.replace("\n", block_end)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "the 17 SDGs",
        "the SDGs 17 goals and 169 targets",
        "SDG 2030",
        "SDG 18 and SDG 0",
        "SDG 12.9",
        "the SDGs1 guide us",
        "the SDGs¹ guide us",
        "Sustainable Development Goals1\nGovernance",
        "Sustainable Development Goals (SDGs)2 guide us",
        "mapped to the Sustainable\nDevelopment Goals 1 (“SDGs”) which aim to end poverty",
        "the Sustainable Development Goals 7 guide us",
        "the UN SDGs 2 guide us",
        "Contents\nSDG 13: Climate Action ........ 45\nOur work on SDGs 3 and 4 . . . . . 47",
        "Our contribution to the SDGs 12\nGovernance 14",
        "Alignment with UN SDGs\n1. Economic performance",
        "Related SDG\n12\n",
        "Related SDG\f12 Annual Report",
        "SDG 5 million",
        "Our SDGs: 12 material matters",
        "Goal 1: Double our revenue",
        "We back the SDGs.\nGoal 1: Double our revenue\nGoal 2: Open ten shops",
        "We back the SDGs. Our Goal 1 is growth.",
        "We back the SDGs. Target 1.5°C, target 4.5 out of 5, Target 3.2%",
        "Target 8.8: safe work",
        "We back the SDGs.\n3.1 Board composition",
        "We back the SDGs. We also voice support for gender equality.",
        "We value gender equality, quality education and climate action.",
        "13. Climate Action",
    ],
)
def test_not_references(text):
    for line_end in ("\n", *BLOCK_ENDS):
        assert find_references(text.replace("\n", line_end)).found == ()


def test_a_content_index_names_the_sdgs_and_claims_none():
    rows = "".join(f"403-{row} Safety at work 19 SDG 3, 8\n" for row in range(1, 7))
    references = find_references(f"GRI content index\n{rows}\fWe back SDG 7.")
    assert [reference.goal for reference in references.found] == [7]
    assert find_references(f"GRI content index\n{rows}").named


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("the UNSDGs", True),
        ("the SDGs¹", True),
        ("the Sustainable Development Goals¹²", True),
        ("the Sustainable\r\nDevelopment \r\nGoals", True),
        ("SUSTAINABLE DEVELOPMENT GOALS", True),
        ("the UN’s sustainable development goals", True),
        ("Matlamat Pembangunan Mampan", True),
        ("Goal 13: Climate Action", True),
        ("the firm’s sustainable development goals", False),
        ("our global goals", False),
        ("SDG&E supplies the power", False),
        ("", False),
    ],
)
def test_named(text, named):
    assert find_references(text).named is named


def test_offsets_hold_across_pages_and_scripts():
    text = "İstanbul 可持续 😀\fWe back SDG 13: Climate Action, and SDGs 3 and 5."
    spans = [text[reference.start : reference.end] for reference in find_references(text).found]
    assert spans == ["SDG 13: Climate Action", "SDGs 3", "5"]


@pytest.mark.parametrize(
    "listing",
    [
        "\n".join(NAMES.values()),
        "\n".join(f"Goal {goal}: {name}" for goal, name in NAMES.items()),
        " ".join(f"{goal} {name.upper()}" for goal, name in NAMES.items()),
        "SDGs 1-17",
        "SDG 1. End poverty in all its forms everywhere\n"
        + "".join(f"SDG {goal}. {'A long official title ' * 8}\n" for goal in range(2, 18)),
    ],
    ids=["names", "goals", "captions", "range", "full titles"],
)
def test_list_of_all_seventeen_is_the_poster(listing):
    text = f"The SDGs are:\n{listing}\nOf these we chose SDG 8."
    assert sorted(r.goal for r in find_references(text).found if r.poster) == list(NAMES)
    assert goals(text) == [8]


def test_all_seventeen_with_something_said_about_each_are_claims():
    text = "".join(f"SDG {goal}: {'We did a good deal for this one. ' * 3}\n" for goal in NAMES)
    assert goals(text) == list(NAMES)


PIECES = [
    "SDG",
    "SDGs",
    "Goal",
    "Target",
    " ",
    "\n",
    "\f",
    ",",
    "-",
    ".",
    "(",
    ")",
    "and",
    "1",
    "7",
]


@given(st.lists(st.sampled_from([*PIECES, "13", "Climate Action", "İ"]), max_size=30).map("".join))
def test_any_text_gives_ordered_references_within_one_page(text):
    found = find_references(text).found
    assert list(found) == sorted(found)
    for reference in found:
        assert reference.goal in NAMES
        assert 0 <= reference.start < reference.end <= len(text)
        assert "\f" not in text[reference.start : reference.end]


@pytest.mark.parametrize("piece", ["SDG 1, ", "1, ", "Climate Action "])
def test_a_very_long_list_is_read_whole(piece):
    assert len(goals("SDG " + piece * 5000)) == 5000


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("Under SDG 4, 12 scholarships were awarded.", [4]),
        ("SDG 12 (Responsible Consumption), 13 (Climate Action) and 15", [12, 13, 15]),
    ],
)
def test_a_list_passes_over_an_aside_and_stops_at_a_quantity(text, goals):
    assert [reference.goal for reference in find_references(text).found] == goals
