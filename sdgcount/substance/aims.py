"""Tell the figures that are still to be reached from those that are results."""

from functools import cached_property

import numpy as np

from sdgcount.substance.cues import FINITE, are
from sdgcount.substance.parsing import Parse
from sdgcount.substance.phrasing import Mask, merged
from sdgcount.text.arrays import Indexes
from sdgcount.text.words import STOP

_DEADLINE_WORDS = 25  # from a measure to its deadline
_NAMING_WORDS = 3  # from a date to the word "target" that it names


class Aims:
    """The masks have a value for each sentence. The indexes are places of words."""

    def __init__(self, parse: Parse) -> None:
        self._text = text = parse
        self._ordered = _are_ordered(text)
        has_order = text.any(text.figures[self._ordered])
        has_other = text.any(text.figures[~self._ordered])
        self.is_order = has_order & ~has_other & ~text.has(*FINITE, "deed")
        """All its figures follow such as "Reduce" or "To achieve"."""
        self.reports_on_order = has_order & has_other
        """One cell has a figure to reach, and another has the outcome."""

    @cached_property
    def dated_measures(self) -> Indexes:
        """Figures near a deadline, and such as "net zero" or "halve" near a year that is one."""
        text = self._text
        words = text.having("absolute")
        words = words[~text.has_role(words, 1, "not_counted") & ~text.official[words]]
        years = text.deadlines[are(text.kinds[text.deadlines], "year", "deadline")]
        figures = text.figures[text.is_near(text.figures, text.deadlines, _DEADLINE_WORDS)]
        return merged(
            figures[~self._are_left_behind(figures)],
            words[text.is_near(words, years, _DEADLINE_WORDS)],
        )

    def _are_left_behind(self, figures: Indexes) -> Mask:
        """In "It is 30% lower, and we aim to go further by 2030", the date is another clause's."""
        text = self._text
        dates = text.deadlines.take(np.searchsorted(text.deadlines, figures), mode="clip")
        aims = text.last_before(text.words_of("aim", "will"), dates)
        is_parted: Mask = text.last_before(text.clauses, aims + 1) > figures
        return is_parted & (aims > figures) & (text.last_before(text.deadlines, figures) < 0)

    @cached_property
    def is_pledge(self) -> Mask:
        """It has a measure and a firm deadline, and nothing says that this is past or in doubt."""
        text, dates = self._text, self._text.firm_deadlines
        targets = text.words_of("target")
        aim = text.last_before(text.words_of("aim", "will"), dates)
        past = text.last_before(merged(text.words_of("deed", "was"), text.having("doubt")), dates)
        is_ahead = np.maximum(aim, text.last_before(targets, dates)) >= past
        is_ahead |= text.is_near(dates, targets, _NAMING_WORDS)
        has_modal = text.has("hedge", "will")[text.sentence[dates]]
        is_ahead |= has_modal & text.is_kind(past.clip(0), -1, "is")  # must be reduced
        is_ahead &= text.last_before(text.having("met"), dates) <= aim
        return text.any(dates[is_ahead]) & text.any(self.dated_measures)

    @cached_property
    def is_of_others(self) -> Mask:
        """Before each deadline, a government or the like is named later than the company is."""
        text, dates = self._text, self._text.deadlines
        others = text.having("others")
        others = others[~text.has_role(others, -1, "during", "place")]
        own = text.last_before(text.words_of("we", "own"), dates)
        is_theirs = text.last_before(others, dates) > own
        return text.any(dates[is_theirs]) & ~text.any(dates[~is_theirs])

    @cached_property
    def results(self) -> Indexes:
        """The figures that are neither aims nor part of a method."""
        text, figures = self._text, self._text.figures
        is_aim = self._ordered & ~text.has(*FINITE)[text.sentence[figures]]
        is_aim |= text.is_kind(text.figure_ends, (1, 2), "target")
        is_aim |= text.is_kind(figures, (-1, -2, -3), "target", "aim", "will")
        is_other = text.any(text.having("method"))
        is_other |= text.has("deadline") & ~text.any(text.having("met"))
        return figures.compress(~is_aim & ~is_other[text.sentence[figures]])


def _are_ordered(text: Parse) -> Mask:
    """Which figures lie in a sentence or cell that opens with a bare verb."""
    stops = text.paused[text.tokens.gaps[text.places[text.paused]] & STOP > 0]
    starts = merged(text.bounds[:-1], stops)
    verbs = starts[np.searchsorted(starts, text.figures, "right") - 1]
    for skipped in "number", "to":
        verbs = text.beside(verbs, text.is_kind(verbs, 0, skipped).astype(np.intp))[0]
    is_verb: Mask = text.is_kind(verbs, 0, "effort") | text.has_role(verbs, 0, "order")
    is_verb &= text.byte_after(verbs, -1) != ord("s")
    return is_verb & ~text.has_role(verbs, 1, "during", "amount")  # "Increase in" is a noun
