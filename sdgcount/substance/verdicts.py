"""Judge sentences: the rules' findings and the weights, made into the four verdicts."""

from enum import IntEnum

import numpy as np

from sdgcount.substance.reading import Reading
from sdgcount.substance.weights import COLUMNS, Scores, Weights, built_in
from sdgcount.substance.wording import Wording


class Stance(IntEnum):
    GENERAL = 0
    DONE = 1
    PLANNED = 2

    def __str__(self) -> str:
        return self.name.lower()


class Verdicts:
    """Each array has a value for each sentence of the wording, which must have at least one."""

    def __init__(self, wording: Wording, weights: Weights | None = None) -> None:
        self.reading = reading = Reading(wording)
        self.scores = Scores(reading, weights or built_in())
        totals = self.scores.totals
        heaviest = totals[:, :-1].argmax(axis=1)
        self.is_heading = reading.is_heading | (heaviest == COLUMNS.index("heading"))
        self.is_statement = ~(self.is_heading | reading.is_index_line | reading.is_official)
        """It is the writer's own, and says something."""
        self.stance = (heaviest * self.is_statement).astype(np.int8)
        self.quantified = reading.has("figure") & self.is_statement
        self.dated_target = (self.stance == Stance.PLANNED) & reading.has("deadline")
        self.dated_target &= wording.any(reading.measures)
        self.specific = ((totals[:, -1] > 0) & self.is_statement) | self.dated_target
