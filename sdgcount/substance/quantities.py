"""Tell the numbers that measure something from those that name, date or refer."""

import numpy as np

from sdgcount.substance.cues import FINITE
from sdgcount.substance.numerals import Numerals
from sdgcount.substance.phrasing import Mask, Phrasing, among

_LONGEST_LIST = 8  # of numbers under one label: Scope 1, 2 and 3
_TO_NOUN = 3  # words from a number to what it counts: two work-related injuries
_NOUNS = ("word", "office", "past", "doing", "target", "threat", "study", "deed", "practice")


def are_figures(text: Phrasing, numbers: Numerals) -> Mask:
    is_amount = numbers.has_unit | _in_prose(text, numbers) | _in_row(text, numbers)
    is_other = numbers.is_year | text.has_role(numbers.last, 1, "not_counted")
    is_other |= text.has_role(numbers.first, -1, "per")
    for rule in _is_named, _is_code, _is_day, _is_limit:
        is_other |= rule(text, numbers)
    return (numbers.is_marked | (is_amount & ~is_other)) & ~_is_footnote_mark(text, numbers)


def _is_limit(text: Phrasing, numbers: Numerals) -> Mask:
    """Of a band of ages or pages: <30, 30 to 50, 64–65. A temperature is as little a result."""
    first, last = numbers.first, numbers.last
    is_limit = text.has_sign(first, -1, "<>≤≥") | text.has_role(first, -1, "limit")
    is_limit |= text.has_role(first, -2, "limit") & text.has_role(first, -1, "amount")
    steps = np.roll(first, -1) - last
    is_range = (steps == 2) & text.is_kind(last, 1, "to") & text.beside(last, 2)[1]
    is_range &= ~text.has_role(first, -1, "amount")
    is_range |= (steps == 1) & text.has_sign(last, 1, "-–") & text.beside(last, 1)[1]
    is_range &= ~np.roll(numbers.has_unit, -1) & (first == last)
    is_band: Mask = (is_limit & ~numbers.is_long) | is_range | np.roll(is_range, 1)
    is_band &= ~numbers.has_unit & ~text.has_role(last, 1, "counted")
    return is_band | text.has_sign(last, 1, "°˚")


def _is_footnote_mark(text: Phrasing, numbers: Numerals) -> Mask:
    """As in "hours(1)", or the scale in "RM'000"."""
    first, last = numbers.first, numbers.last
    is_bracketed = (text.byte_before(first) == ord("(")) & (text.byte_after(last) == ord(")"))
    is_scale = (text.initials[first] == ord("0")) & (text.letters(first) == 3) & (first == last)
    # In "five (5)", the bracket repeats a number of the same sentence.
    is_repeat = np.roll(numbers.is_spelled, 1) & (text.last_before(last, first) >= 0)
    is_mark: Mask = is_scale | (is_bracketed & ~(numbers.is_long | numbers.is_marked | is_repeat))
    return is_mark


def _is_named(text: Phrasing, numbers: Numerals) -> Mask:
    """Scope 1, ISO 14001, COVID-19, and the rest of a list that starts so."""
    first, last = numbers.first, numbers.last
    is_named = text.has_role(first, -1, "label") & among(text.byte_after(first - 1), b" \n-.)")
    is_named |= (text.byte_before(first) == ord("-")) & (text.byte_before(first, 1) >= ord("A"))
    is_named &= ~text.has_role(last, 1, "counted")
    steps = first - np.roll(last, 1)
    is_listed = (steps == 1) & text.has_sign(first - 1, 1, ",&")
    is_listed |= (steps == 2) & text.has_role(first, -1, "and")
    is_listed &= text.are_together(first, np.roll(last, 1)) & (first == last) & ~numbers.has_unit
    for _ in range(_LONGEST_LIST):
        is_named |= np.roll(is_named, 1) & is_listed
    return is_named


def _is_code(text: Phrasing, numbers: Numerals) -> Mask:
    """305-1, 24/7, 9:00, 1.2.3, 24-hour, and the number of a section or of an item in a list."""
    first, last = numbers.first, numbers.last
    mark = text.byte_after(first)
    is_code: Mask = (last > first) & among(mark, b"/-:") & ~numbers.has_unit
    is_code |= ((last - first > 1) & (mark == ord("."))) | (text.byte_after(last) == ord("-"))
    is_title = text.is_capital[text.beside(last, 1)[0]] & ~text.has_role(last, 1, "counted")
    is_item: Mask = (is_title | among(text.byte_after(last), b".)")) & (mark != ord(","))
    return is_code | is_item & ~(text.beside(first, -1)[1] | numbers.has_unit | numbers.is_spelled)


def _is_day(text: Phrasing, numbers: Numerals) -> Mask:
    """26 May, 26 to 29 June, June 26."""
    first, last = numbers.first, numbers.last
    is_day = text.has_role(last, 1, "month")
    is_day |= text.has_role(last, 3, "month") & text.has_role(last, 1, "and")
    return is_day | (text.has_role(first, -1, "month") & ~text.is_kind(last, 1, *_NOUNS))


def _in_prose(text: Phrasing, numbers: Numerals) -> Mask:
    """A count or an amount. A small number may be a footnote mark, so it needs more."""
    first, last = numbers.first, numbers.last
    is_spaced = among(text.byte_after(last), b" \n")
    is_counted = np.zeros(len(first), np.bool_)
    for step in range(_TO_NOUN, 0, -1):
        is_counted &= ~text.is_kind(last, step, "link", "to")
        is_counted |= text.has_role(last, step, "counted")
    is_counted &= is_spaced & ~text.has_role(first, -1, "definite")
    is_counted &= ~(numbers.is_spelled & text.is_capital[first] & text.is_kind(first, -1, "name"))

    has_noun = is_spaced & text.is_kind(last, 1, *_NOUNS)
    has_noun &= text.initials[text.beside(last, 1)[0]] > ord("Z")
    follows_noun = text.is_kind(first, -1, "word", "office", "name", "acronym", "doing")
    follows_noun &= text.byte_after(first - 1) <= ord(" ")
    is_amount = (has_noun & (~follows_noun | numbers.is_long)) & ~numbers.is_spelled
    is_address = is_spaced & text.is_kind(last, 1, "name")
    is_amount |= text.has_role(first, -1, "amount") & ~numbers.is_spelled & ~is_address
    is_amount |= text.has_role(first, 0, "none") & text.is_kind(first, -1, "is", "was")
    return is_counted | is_amount


def _in_row(text: Phrasing, numbers: Numerals) -> Mask:
    """In a cell, or in a row without a verb. A lone whole number there may be a page."""
    first, last = numbers.first, numbers.last
    precedes_number = (np.roll(first, -1) == last + 1) & text.beside(last, 1)[1]
    precedes_number &= ~text.has_sign(last, 1, ",")
    is_paired = precedes_number | np.roll(precedes_number, 1)
    is_cell = (text.byte_before(first) == ord("\t")) & ~text.is_kind(last, 1, "name", "office")
    is_cell &= text.beside(first, -1)[1]
    has_clause = text.has(*FINITE)[text.sentence[first]]
    is_tally = text.any(text.having("tally", "unit", "counted"))[text.sentence[first]]
    is_clear: Mask = is_paired | (last > first)
    is_clear |= is_tally & (is_cell | numbers.is_long)
    is_clear &= ~numbers.is_spelled | text.has_role(first, 0, "none")
    is_clear &= is_cell | ~has_clause
    return is_clear
