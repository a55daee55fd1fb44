"""Tell the numbers that measure something from years, deadlines, and numbers that only name."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from sdgcount.substance.cues import lists
from sdgcount.substance.kinds import Kinds, are, kind
from sdgcount.substance.wording import Mask, Wording, among
from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes

_YEAR = r"^((fye?|cy)?(19[5-9]|20\d)\d|2100|fye?\d\d)$"
_PARTS = r"^(?P<before>[a-z]*)\d+(?P<after>.*)$"  # rm5, 20kg
_CURRENCY_ENDS = b"$" + bytes(sign.encode()[-1] for sign in "£€¥")
_LONGEST_LIST = 6  # of numbers under one label: Scope 1, 2 and 3
_DATE_WORDS = 5  # between "by" and its year: by the end of financial year 2030


@dataclass(frozen=True)
class Numbers:
    """Places of words in a `Wording`."""

    digits: Indexes
    """Every part of every number."""
    figures: Indexes
    """The first word of each number that measures something."""
    figure_ends: Indexes
    years: Indexes
    deadlines: Indexes
    """Years that something is due by, and the last words of such as "within five years"."""


def find_numbers(wording: Wording, kinds: Kinds) -> Numbers:
    is_number, is_year, has_unit, is_spelled = _shapes(wording)
    digits = np.flatnonzero(is_number[wording.ids])
    # 1,234.5 and 305-1 are several words each.
    goes_on = (np.diff(digits) == 1) & wording.beside(digits[:-1], 1)[1]
    goes_on &= among(wording.byte_after(digits[:-1]), b",.:/-")
    goes_on &= among(wording.byte_after(digits[:-1], 1), b"0123456789")
    first = digits[np.append(True, ~goes_on)[: len(digits)]]
    last = digits[np.append(~goes_on, True)[: len(digits)]]

    is_marked = has_unit[wording.ids[first]] | has_unit[wording.ids[last]]
    is_marked |= (wording.byte_after(last) == ord("%")) | (wording.byte_after(last, 1) == ord("%"))
    is_marked |= among(wording.byte_before(first), _CURRENCY_ENDS)
    is_marked |= wording.has_role(first, -1, "currency")
    dated = (is_year[wording.ids[first]] | is_year[wording.ids[last]]) & ~is_marked
    spelled = is_spelled[wording.ids[first]]
    is_figure = is_marked | (~dated & _measures(wording, kinds, first, last, spelled))
    years = first[dated]
    return Numbers(
        digits[~is_spelled[wording.ids[digits]]],
        first[is_figure],
        last[is_figure],
        years,
        np.union1d(years[_is_due(wording, kinds, years)], _periods(wording)),
    )


def _shapes(wording: Wording) -> tuple[Mask, Mask, Mask, Mask]:
    """Of each distinct word: is it a number, a year, a number with its unit, a number in words?"""
    roles, vocabulary = lists("roles"), wording.vocabulary
    parts = pc.extract_regex(vocabulary, _PARTS)
    mixed = np.flatnonzero(arrays.to_numpy(parts.is_valid()))
    before, after = parts.drop_null().flatten()
    is_bare = arrays.to_numpy(pc.binary_length(before)) == 0
    is_money = roles.holding(before) & roles.bits("currency") > 0
    is_measure = is_bare & (roles.holding(after) & roles.bits("unit") > 0)
    is_number, is_year, has_unit, is_spelled = np.zeros((4, len(vocabulary)), np.bool_)
    has_unit[mixed] = is_money | is_measure
    dates = pc.match_substring_regex(vocabulary.take(arrays.to_arrow(mixed)), _YEAR)
    is_year[mixed] = arrays.to_numpy(dates)
    is_number[mixed] = is_bare & (arrays.to_numpy(pc.binary_length(after)) == 0)
    is_spelled[wording.ids[wording.having("number_word")]] = True
    return is_number | is_year | has_unit | is_spelled, is_year, has_unit, is_spelled


def _measures(wording: Wording, kinds: Kinds, first: Indexes, last: Indexes, spelled: Mask) -> Mask:
    """Which of the numbers measure something, to judge by their neighbours."""
    before, has_before = wording.beside(first, -1)
    after, has_after = wording.beside(last, 1)
    is_joined = has_after & among(wording.byte_after(last), b" \n-") & (kinds[after] != kind("to"))
    has_unit = (
        is_joined & wording.has_role(last, 1, "unit") & ~wording.has_role(last, 1, "not_counted")
    )
    is_noun = is_joined & are(kinds[after], "word", "office", "past", "doing", "target", "threat")
    is_noun &= wording.initials[after] > ord("9")

    is_named = wording.has_role(first, -1, "label") & among(wording.byte_after(before), b" \n-.")
    is_named |= (wording.byte_before(first) == ord("-")) & (
        wording.byte_before(first, 1) >= ord("A")
    )
    is_listed = np.append(
        False,
        (first[1:] - last[:-1] <= 2) & (wording.sentence[first[1:]] == wording.sentence[last[:-1]]),
    )[: len(first)]
    is_listed &= (first == last) & (
        among(wording.byte_before(first, 1), b",&") | are(kinds[before], "link", "to")
    )
    for _ in range(_LONGEST_LIST):
        is_named |= np.roll(is_named, 1) & is_listed & ~has_unit
    is_code = (last > first) & among(wording.byte_after(first), b":/-") & ~has_unit
    is_code |= (last - first > 1) & (wording.byte_after(first) == ord("."))
    is_date = (has_after & (kinds[after] == kind("month"))) | (
        has_before & (kinds[before] == kind("month")) & (first == last) & ~is_noun
    )
    is_item = (
        ~has_before
        & (~is_noun | wording.is_capital[after])
        & ~has_unit
        & ((last == first) | (wording.byte_after(first) == ord(".")))
    )
    is_ruled_out = is_named | is_code | is_date | is_item | wording.has_role(last, 1, "not_counted")

    ends_name = has_before & are(kinds[before], "name", "acronym")
    in_prose = (is_noun & ~ends_name) | (wording.has_role(first, -1, "amount") & ~spelled)
    in_prose &= ~(
        spelled & (wording.has_role(first, -1, "net") | (wording.byte_after(last) == ord("-")))
    )
    # A row ends in its figures. A lone small number there is a footnote mark or a page.
    is_next_to_number = np.append(first[1:] - last[:-1] == 1, False)[: len(first)] & has_after
    is_next_to_number |= np.roll(is_next_to_number, 1)
    is_own_cell = wording.byte_before(first) == ord("\t")
    is_long = (last > first) | among(wording.byte_before(first, -3), b"0123456789")
    has_verb = wording.any(np.flatnonzero(are(kinds, "own", "will", "has", "was", "is")))
    in_row = is_own_cell | is_next_to_number | (is_long & ~ends_name)
    in_row &= ~has_verb[wording.sentence[first]] & ~spelled
    measures: Mask = ~is_ruled_out & (has_unit | in_prose | in_row)
    return measures


def _is_due(wording: Wording, kinds: Kinds, years: Indexes) -> Mask:
    """Which years follow "by" or the like, with only the words of a date between."""
    is_due, is_open = np.zeros(len(years), np.bool_), np.ones(len(years), np.bool_)
    for step in range(-1, -_DATE_WORDS - 2, -1):
        is_due |= is_open & wording.has_role(years, step, "until")
        words, exists = wording.beside(years, step)
        is_day = (kinds[words] == kind("month")) | (wording.initials[words] <= ord("9"))
        is_open &= exists & (is_day | wording.has_role(years, step, "fiscal"))
    return is_due


def _periods(wording: Wording) -> Indexes:
    words = wording.having("period")
    is_due = np.zeros(len(words), np.bool_)
    for step in (-1, -2, -3):
        is_due |= wording.has_role(words, step, "within")
    return words[is_due]
