"""What the rules find in each sentence, before anything is weighed."""

from functools import cached_property

from sdgcount.substance.cues import FINITE, VERBS, are
from sdgcount.substance.deadlines import firm_deadlines, possible_deadlines
from sdgcount.substance.numerals import Numerals
from sdgcount.substance.official import official_words
from sdgcount.substance.phrasing import Mask, Phrasing, merged
from sdgcount.substance.quantities import are_figures
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

_HEADING_WORDS = 8
_OFFICIAL_SHARE = 0.5


class Parse(Phrasing):
    """Sentence `i` is the words of `tokens` from `first[i]` up to `last[i]`."""

    def __init__(self, tokens: Tokens, first: Indexes, last: Indexes) -> None:
        super().__init__(tokens, first, last)
        self.numbers = numbers = Numerals(self)
        self.official = official_words(self)
        is_own = ~self.official[numbers.first]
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
    def is_row(self) -> Mask:
        """It ends in a number, or its unit, and has no clause: as in a table or a chart."""
        ends = self.numbers.last
        ends_in_number = self.any(ends[~self.beside(ends, 2)[1]])
        return self.has("figure") & ends_in_number & ~self.has(*FINITE, "hedge")

    @cached_property
    def is_official(self) -> Mask:
        return self.total(self.official) >= _OFFICIAL_SHARE * self.sizes

    @cached_property
    def is_index_line(self) -> Mask:
        """It has the number of a disclosure or a page, as in GRI 305-1, and no clause."""
        first, last = self.numbers.first, self.numbers.last
        is_code = (last == first + 1) & (self.byte_after(first) == ord("-"))
        is_code &= (self.letters(first) == 3) & (self.letters(last) <= 2)
        is_cited = is_code | self.has_role(first, -1, "index")
        has_amount = self.any(first[self.numbers.is_marked]) | self.any(first[last > first + 1])
        has_amount |= self.any(first[(last > first) & (self.byte_after(first) == ord(","))])
        return self.any(first[is_cited]) & ~self.has(*FINITE, "deed") & ~has_amount

    @cached_property
    def is_heading(self) -> Mask:
        """It has no figure, and is a few words without a verb, or has a capital on every word."""
        is_small = ~self.is_capital & ~are(self.kinds, "link", "to", "number", "year")
        is_title: Mask = (self.total(is_small) == 0) & ~self.has(*FINITE)
        is_label: Mask = (self.sizes <= _HEADING_WORDS) & ~self.has(*VERBS, "we", "doing", "not")
        return (is_label | is_title) & ~self.has("figure", "deadline")
