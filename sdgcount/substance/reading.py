"""What the rules find in each sentence, before anything is weighed."""

from functools import cached_property

import numpy as np

from sdgcount.substance.deadlines import firm_deadlines, possible_deadlines
from sdgcount.substance.figures import are_figures
from sdgcount.substance.kinds import VERBS, KindedWording, are
from sdgcount.substance.numbers import Numbers
from sdgcount.substance.official import official_words
from sdgcount.substance.wording import Mask, merged
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens
from sdgcount.text.words import STOP

_HEADING_WORDS = 8
_DEADLINE_WORDS = 25
_OFFICIAL_SHARE = 0.5
_FINITE = ("we", "will", "has", "was", "is")


class Reading(KindedWording):
    """Sentence `i` is the words of `tokens` from `first[i]` up to `last[i]`."""

    def __init__(self, tokens: Tokens, first: Indexes, last: Indexes) -> None:
        super().__init__(tokens, first, last)
        self.numbers = numbers = Numbers(self)
        self._official = official_words(self)
        is_own = ~self._official[numbers.first]
        years = numbers.first[numbers.is_year & is_own]
        is_figure = are_figures(self, numbers) & is_own
        self.figures, self.figure_ends = numbers.first[is_figure], numbers.last[is_figure]
        self.firm_deadlines = firm_deadlines(self, years)
        self.deadlines = merged(self.firm_deadlines, possible_deadlines(self, years))
        self.mark(numbers.words, "number")
        self.mark(years, "year")
        self.mark(self.figures, "figure")
        self.mark(self.firm_deadlines, "deadline")

    @cached_property
    def measures(self) -> Indexes:
        """The words that make a target measurable: figures, and such as "net zero" or "halve"."""
        words = self.having("absolute")
        words = words[~self.has_role(words, 1, "not_counted") & ~self._official[words]]
        return merged(self.figures, words)

    @cached_property
    def results(self) -> Indexes:
        """The figures that are neither aims nor part of a method."""
        figures = self.figures
        is_aim = self.is_kind(self.figure_ends, 1, "target") | self.is_kind(
            self.figure_ends, 2, "target"
        )
        is_aim |= self._are_ordered & ~self.has(*_FINITE)[self.sentence[figures]]
        for step in (-1, -2, -3):
            is_aim |= self.is_kind(figures, step, "target", "aim", "will")
        is_other = self.any(self.having("method"))
        is_other |= self.has("deadline") & ~self.any(self.having("met"))
        return figures.compress(~is_aim & ~is_other[self.sentence[figures]])

    @cached_property
    def dated_measures(self) -> Indexes:
        """Those with a deadline near. Beside "net zero", only a year is one."""
        years = self.deadlines[are(self.kinds[self.deadlines], "year", "deadline")]
        figures = self.figures[self.is_near(self.figures, self.deadlines, _DEADLINE_WORDS)]
        return merged(figures, self.measures[self.is_near(self.measures, years, _DEADLINE_WORDS)])

    @cached_property
    def is_order(self) -> Mask:
        """All its figures are still to be reached."""
        others = self.figures[~self._are_ordered]
        return self.has("figure") & ~self.any(others) & ~self.has(*_FINITE, "deed")

    @cached_property
    def reports_on_order(self) -> Mask:
        """One cell has a figure to reach, and another has the outcome."""
        ordered = self._are_ordered
        return self.any(self.figures[ordered]) & self.any(self.figures[~ordered])

    @cached_property
    def _are_ordered(self) -> Mask:
        """The figures in a sentence or cell that opens with such as "Reduce" or "To achieve"."""
        starts = merged(self.bounds[:-1], np.flatnonzero(self.tokens.gaps[self.places] & STOP > 0))
        verbs = starts[np.searchsorted(starts, self.figures, "right") - 1]
        for skipped in "number", "to":
            verbs = self.beside(verbs, self.is_kind(verbs, 0, skipped).astype(np.intp))[0]
        is_verb: Mask = self.is_kind(verbs, 0, "effort") | self.has_role(verbs, 0, "order")
        is_verb &= self.byte_after(verbs, -1) != ord("s")
        return is_verb & ~self.has_role(verbs, 1, "during", "amount")

    @cached_property
    def is_pledge(self) -> Mask:
        """It has a measure and a firm deadline, and nothing says that this is past or in doubt."""
        dates = self.firm_deadlines
        aims = self.last_before(self.words_of("aim", "will"), dates)
        targets = self.last_before(self.words_of("target"), dates)
        past = self.last_before(merged(self.words_of("deed", "was"), self.having("doubt")), dates)
        is_ahead = (np.maximum(aims, targets) >= past) | self.is_near(
            dates, self.words_of("target"), 3
        )
        is_ahead |= (
            self.is_kind(past.clip(0), -1, "is") & self.has("hedge", "will")[self.sentence[dates]]
        )
        is_ahead &= self.last_before(self.having("met"), dates) <= aims
        return self.any(dates[is_ahead]) & self.any(self.dated_measures)

    @cached_property
    def is_row(self) -> Mask:
        """Figures without a clause, as in a table or a chart."""
        ends = self.numbers.last
        return self.has("figure") & ~self.has(*_FINITE) & self.any(ends[~self.beside(ends, 2)[1]])

    @cached_property
    def is_official(self) -> Mask:
        return self.total(self._official) >= _OFFICIAL_SHARE * self.sizes

    @cached_property
    def is_index_line(self) -> Mask:
        """It has the number of a disclosure or a page, as in GRI 305-1, and no clause."""
        first, last = self.numbers.first, self.numbers.last
        is_code = (last == first + 1) & (self.byte_after(first) == ord("-"))
        is_code &= (self.letters(first) == 3) & (self.letters(last) <= 2)
        is_cited = is_code | self.has_role(first, -1, "index")
        has_amount = self.any(first[self.numbers.is_marked]) | self.any(first[last > first + 1])
        has_amount |= self.any(first[(last > first) & (self.byte_after(first) == ord(","))])
        return self.any(first[is_cited]) & ~self.has(*_FINITE, "deed") & ~has_amount

    @cached_property
    def is_heading(self) -> Mask:
        """It has no figure, and is a few words without a verb, or has a capital on every word."""
        is_small = ~self.is_capital & ~are(self.kinds, "link", "to", "number", "year")
        is_title: Mask = (self.total(is_small) == 0) & ~self.has(*_FINITE)
        is_label: Mask = (self.sizes <= _HEADING_WORDS) & ~self.has(*VERBS, "we", "doing", "not")
        return (is_label | is_title) & ~self.has("figure", "deadline")

    @cached_property
    def speaks_of_others(self) -> Mask:
        """Of the company and others, such as a government, others are named last before a date."""
        others = self.having("others")
        others = others[~self.has_role(others, -1, "during", "place")]
        own = self.last_before(self.words_of("we", "own"), self.deadlines)
        is_theirs = self.last_before(others, self.deadlines) > own
        return self.any(self.deadlines[is_theirs]) & ~self.any(self.deadlines[~is_theirs])
