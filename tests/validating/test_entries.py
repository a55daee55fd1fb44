"""What coders type, and what spreadsheets make of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.goals import NAMES
from sdgcount.validating.entries import depth_in, goals_in


@given(
    st.lists(st.integers(1, 17), min_size=1),
    st.sampled_from(["", "SDG ", "sdg", "SDG-", "SDGs: ", "Goal ", "goals "]),
    st.sampled_from([";", "; ", ",", ", ", " ", " and ", ", and ", " & ", "+", "\n", "；", "，"]),
    st.booleans(),
)
def test_any_list_of_goals_is_read(goals, prefix, mark, is_repeated):
    cell = prefix + (mark + prefix * is_repeated).join(map(str, goals))
    assert goals_in(cell) == set(goals)


@pytest.mark.parametrize("goal", NAMES)
def test_a_goals_name_is_read(goal):
    for cell in (NAMES[goal], f"SDG {goal}: {NAMES[goal]}", f"{goal} - {NAMES[goal].upper()}"):
        assert goals_in(cell) == {goal}


@pytest.mark.parametrize(
    ("cell", "goals"),
    {
        "": None, "None": set(), "0": set(), "no goal": set(), "7.0": {7}, "7,00": {7}, "07": {7},
        "7/13": {7, 13}, "7;13;": {7, 13}, "7.": {7}, "7,1": {1, 7},
    }.items(),
)  # fmt: skip
def test_other_entries(cell, goals):
    assert goals_in(cell) == goals


@pytest.mark.parametrize(
    "cell",
    "7.13|7.1|713|18|46216|2027-07-13|13-Jul|Jul 13|7/13/2027|7/13/15|07/13|13.07.|7-9|7 - 9|7:13|"
    "07:13:00|7; none|7?|?|-|n/a|SDG|7 or 13|-7|7,130|7;0".split("|"),
)
def test_nothing_doubtful_is_read(cell):
    with pytest.raises(ValueError, match="as in 7; 13"):
        goals_in(cell)


def test_where_commas_are_decimal_a_lost_zero_is_noticed():
    assert goals_in("7,13", has_decimal_commas=True) == {7, 13}
    with pytest.raises(ValueError, match="7,10"):
        goals_in("7,1", has_decimal_commas=True)


def test_depths():
    assert list(map(depth_in, ["", "0", "none", "3", "4.0", "Depth 2"])) == [None, 0, 0, 3, 4, 2]
    assert depth_in("NA") is depth_in("-") is None
    for cell in ("5", "2;3", "2.5", "deep"):
        with pytest.raises(ValueError, match="0 to 4"):
            depth_in(cell)
