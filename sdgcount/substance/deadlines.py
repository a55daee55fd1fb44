"""Find the dates by which something is due."""

import numpy as np

from sdgcount.substance.phrasing import Mask, Phrasing, merged
from sdgcount.text.arrays import Indexes

_DATE_WORDS = 6  # from "by" to its year: by the end of financial year 2030
_NEAR = (-4, -3, -2, -1, 1, 2)


def firm_deadlines(text: Phrasing, years: Indexes) -> Indexes:
    """Dates that are deadlines in themselves: by 2030, our 2030 target, net zero in 2050."""
    is_named, is_neutral = (text.has_role(years, _NEAR, role) for role in ("goal_word", "neutral"))
    for step in _NEAR:
        is_neutral |= text.has_role(years, step, "none") & text.has_role(years, step - 1, "net")
    # "A target for 2030" is one, but "a target in 2021" may say when it was set.
    is_for = text.is_kind(years, -2, "target") & text.has_role(years, -1, "for")
    is_named &= (is_for | ~_follows(text, years, "during")) & ~_is_baseline(text, years)
    is_named &= ~text.any(text.having("met"))[text.sentence[years]]
    is_ahead = text.has("target", "aim", "will") | ~text.has("deed", "was")
    is_neutral &= is_ahead[text.sentence[years]] & ~_opens_sentence(text, years)
    return years[is_named | is_neutral | _follows(text, years, "until")]


def possible_deadlines(text: Phrasing, years: Indexes) -> Indexes:
    """Dates that are deadlines in a plan: in 2030, from 2021 to 2030, within five years."""
    is_ahead = _follows(text, years, "during") & ~_is_baseline(text, years)
    # "In 2021, we announced a target" dates the announcement.
    is_ahead &= ~text.has("deed", "was")[text.sentence[years]]
    is_ahead &= ~(_opens_sentence(text, years) & text.has("past", "has")[text.sentence[years]])
    ends_span = (np.diff(years, prepend=0) == 2) & text.has_role(years, -1, "and")
    ends_span &= text.has_role(years, -3, "since")
    periods = text.having("period")
    is_due = text.has_role(periods, (-1, -2, -3), "within")
    # "In the coming years" names no end.
    is_due &= (text.byte_after(periods, -1) != ord("s")) | ~text.has_role(periods, -1, "within")
    return merged(years[is_ahead | ends_span], periods[is_due])


def _opens_sentence(text: Phrasing, years: Indexes) -> Mask:
    has_comma: Mask = text.byte_after(years) == ord(",")
    return ~text.beside(years, -_DATE_WORDS)[1] & _follows(text, years, "during") & has_comma


def _is_baseline(text: Phrasing, years: Indexes) -> Mask:
    is_baseline = _follows(text, years, "since")
    is_baseline |= text.has_role(years, -2, "since") & text.has_role(years, -1, "during")  # than in
    return is_baseline | text.has_role(years, (-3, -2, -1, 1, 2), "baseline")


def _follows(text: Phrasing, years: Indexes, role: str) -> Mask:
    """Which years follow a word of the role, with only the words of a date between."""
    follows, open_years = np.zeros(len(years), np.bool_), np.arange(len(years))
    for step in range(-1, -_DATE_WORDS - 1, -1):
        words, exists = text.beside(years[open_years], step)
        follows[open_years] |= exists & text.has_role(words, 0, role)
        is_day = (text.initials[words] <= ord("9")) & (text.letters(words) <= 4)
        open_years = open_years[exists & (is_day | text.has_role(words, 0, "date_word", "month"))]
    return follows
