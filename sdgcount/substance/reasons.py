"""Why a sentence got its verdicts, in a few words each."""

import numpy as np

from sdgcount.substance.verdicts import Stance, Verdicts
from sdgcount.text.arrays import Indexes

_SHOWN = 3
_CONTEXT_WORDS = 1


class Reasons:
    def __init__(self, verdicts: Verdicts) -> None:
        self._verdicts, self._reading = verdicts, verdicts.reading

    def for_stance(self, sentence: int) -> str:
        verdicts, reading = self._verdicts, self._reading
        stance = Stance(verdicts.stance[sentence])
        if reading.is_official[sentence]:
            return "the UN's wording"
        if reading.is_index_line[sentence]:
            return "an index line"
        if verdicts.is_heading[sentence]:
            return "a heading or label"
        if reading.is_pledge[sentence]:
            return "a measure with a deadline"
        if reading.is_order[sentence]:
            return "a figure to reach"
        if reading.is_row[sentence] and stance is Stance.DONE:
            return "a row of figures"
        return self._heaviest(sentence, str(stance))

    def for_specific(self, sentence: int) -> str:
        if self._verdicts.dated_target[sentence]:
            return "a dated target"
        if self._reading.is_row[sentence]:
            return "a row of figures"
        return self._heaviest(sentence, "specific")

    def figures(self, sentence: int) -> str:
        reading = self._reading
        own = self._within(reading.figures, sentence)
        spans = zip(reading.figures[own][:_SHOWN], reading.figure_ends[own], strict=False)
        return ", ".join(f'"{reading.quote(first, last)}"' for first, last in spans)

    def target(self, sentence: int) -> str:
        reading = self._reading
        measure = reading.dated_measures[self._within(reading.dated_measures, sentence)][0]
        firm = reading.firm_deadlines[self._within(reading.firm_deadlines, sentence)]
        date = [*firm, *reading.deadlines[self._within(reading.deadlines, sentence)]][0]
        lead_in = max(date - _CONTEXT_WORDS, reading.bounds[sentence])
        end = reading.numbers.end_of(measure)
        return f'"{reading.quote(measure, end)}" and "{reading.quote(lead_in, date)}"'

    def _within(self, words: Indexes, sentence: int) -> slice:
        return slice(*np.searchsorted(words, self._reading.bounds[sentence : sentence + 2]))

    def _heaviest(self, sentence: int, column: str) -> str:
        parts = self._verdicts.scores.parts(sentence, column)[:_SHOWN]
        return ", ".join(f"{name.replace(':', '')} {weight:+g}" for name, weight in parts)
