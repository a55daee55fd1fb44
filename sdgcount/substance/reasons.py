"""Why a sentence got its verdicts, in a few words each."""

import numpy as np

from sdgcount.substance.kinds import are
from sdgcount.substance.rulings import Rulings, Stance
from sdgcount.substance.weights import COLUMNS, SCALE
from sdgcount.text.arrays import Indexes

_SHOWN = 3


class Reasons:
    def __init__(self, rulings: Rulings) -> None:
        self._rulings, self._parse = rulings, rulings.parse
        self._is_filler = are(self._parse.kinds, "link", "to", "number")
        ends = self._parse.figure_ends
        self._has_unit = np.zeros(len(self._is_filler), np.intp)
        self._has_unit[ends] = self._parse.has_role(ends, 1, "unit", "counted")

    def for_stance(self, sentence: int) -> str:
        rulings, parse = self._rulings, self._parse
        stance = Stance(rulings.stance[sentence])
        if parse.is_official[sentence]:
            return "the UN's wording"
        if parse.is_index_line[sentence]:
            return "an index line"
        if rulings.is_heading[sentence]:
            return "a heading or label"
        if rulings.aims.is_pledge[sentence]:
            return "a measure with a deadline"
        if rulings.aims.is_order[sentence]:
            return "a figure to reach"
        if parse.is_row[sentence] and stance is Stance.DONE:
            return "it ends in figures, as a row does"
        return self._heaviest(sentence, str(stance))

    def for_specific(self, sentence: int) -> str:
        if self._rulings.dated_target[sentence]:
            return "a dated target"
        if self._parse.is_row[sentence]:
            return "it ends in figures, as a row does"
        return self._heaviest(sentence, "specific")

    def figures(self, sentence: int) -> str:
        return ", ".join(map(self._quoted, self._within(self._parse.figures, sentence)[:_SHOWN]))

    def target(self, sentence: int) -> str:
        parse = self._parse
        firm = self._within(parse.firm_deadlines, sentence)
        date = [*firm, *self._within(parse.deadlines, sentence)][0]
        measures = self._within(self._rulings.aims.dated_measures, sentence)
        measure = measures[np.abs(measures - date).argmin()]
        lead_in = max(date - 1, parse.bounds[sentence])
        return f'{self._quoted(measure)} and "{parse.quote(lead_in, date)}"'

    def _within(self, words: Indexes, sentence: int) -> Indexes:
        return words[slice(*np.searchsorted(words, self._parse.bounds[sentence : sentence + 2]))]

    def _heaviest(self, sentence: int, column: str) -> str:
        """The words that add most to a column. Words such as "the" would explain nothing."""
        first, last = self._parse.bounds[sentence : sentence + 2]
        weights = self._rulings.scores.by_word[first:last, COLUMNS.index(column)]
        weights = weights * ~self._is_filler[first:last]
        heaviest = np.argsort(-weights, kind="stable")[: min(_SHOWN, (weights > 0).sum())]
        parts = [f"{self._quoted(first + place)} {weights[place] / SCALE:+g}" for place in heaviest]
        return ", ".join(parts) or "no word points elsewhere"

    def _quoted(self, word: int) -> str:
        """A word, or the whole number that starts at it, with its unit."""
        parse = self._parse
        last = parse.numbers.end_of(word)
        return f'"{parse.quote(word, last + self._has_unit[last])}"'
