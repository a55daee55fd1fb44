"""What the rules find in each sentence, before anything is weighed."""

from functools import cached_property

import numpy as np

from sdgcount.substance.figures import find_numbers
from sdgcount.substance.kinds import VERBS, are, kind, kinds_of
from sdgcount.substance.official import official_words
from sdgcount.substance.wording import Mask, Wording, among
from sdgcount.text.arrays import Indexes

_HEADING_WORDS = 10
_OFFICIAL_SHARE = 0.5


class Reading:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.kinds = wording, kinds_of(wording)
        self.numbers = numbers = find_numbers(wording, self.kinds)
        self._official = official_words(wording)
        self.figures = numbers.figures[~self._official[numbers.figures]]
        self.deadlines = numbers.deadlines[~self._official[numbers.deadlines]]
        self.kinds[numbers.digits] = kind("number")
        self.kinds[numbers.years] = kind("year")
        self.kinds[self.figures] = kind("figure")
        self.kinds[self.deadlines] = kind("deadline")

    def words_of(self, *kinds: str) -> Indexes:
        return np.flatnonzero(are(self.kinds, *kinds))

    @cached_property
    def present(self) -> Indexes:
        """For each sentence, a bit for each kind of word that it has."""
        return np.bitwise_or.reduceat(1 << self.kinds.astype(np.intp), self.wording.bounds[:-1])

    def has(self, *kinds: str) -> Mask:
        return self.present & sum(1 << kind(name) for name in kinds) > 0

    @cached_property
    def measures(self) -> Indexes:
        """The words that make a target measurable: figures, and such as "net zero" or "halve"."""
        return np.union1d(self.figures, self.wording.having("absolute"))

    @cached_property
    def is_official(self) -> Mask:
        return self.wording.total(self._official) >= _OFFICIAL_SHARE * self.wording.sizes

    @cached_property
    def is_index_line(self) -> Mask:
        """It has the number of a disclosure, as in GRI 305-1, and says nothing of its own."""
        wording, digits = self.wording, self.numbers.digits
        is_code = (wording.byte_after(digits) == ord("-")) & among(
            wording.byte_after(digits, 1), b"123456789"
        )
        is_code &= (self.kinds[digits] == kind("number")) & ~wording.beside(digits, -2)[1]
        is_cited = wording.has_role(digits, -1, "index")
        return wording.any(digits[is_code | is_cited]) & ~self.has(
            "own", "has", "was", "is", "will"
        )

    @cached_property
    def is_heading(self) -> Mask:
        """It has no figure, and is a few words without a verb, or all in capitals."""
        wording = self.wording
        small = wording.total(
            ~wording.is_capital & ~are(self.kinds, "link", "to", "number", "year")
        )
        is_label: Mask = (wording.sizes <= _HEADING_WORDS) & ~self.has(*VERBS)
        is_title: Mask = (small == 0) & ~self.has("has", "was", "will")
        return (is_label | is_title) & ~self.has("figure", "deadline")
