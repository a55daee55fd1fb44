"""Judge sentences: the rules' findings and the weights, made into the four verdicts."""

from enum import IntEnum

import numpy as np

from sdgcount.substance.aims import Aims
from sdgcount.substance.parsing import Parse
from sdgcount.substance.weights import COLUMNS, Scores, Weights, built_in


class Stance(IntEnum):
    """Each is also the place of its column in `weights.csv`."""

    GENERAL = 0
    DONE = 1
    PLANNED = 2

    def __str__(self) -> str:
        return self.name.lower()


class Rulings:
    """Each array has a value for each sentence of the parse."""

    def __init__(self, parse: Parse, weights: Weights | None = None) -> None:
        self.parse, self.scores = parse, Scores(parse, weights or built_in())
        heaviest = self.scores.totals[:, :-1].argmax(axis=1)
        self.aims = aims = Aims(parse)
        is_outcome = (heaviest != Stance.PLANNED) | aims.reports_on_order
        heaviest[parse.is_row & is_outcome] = Stance.DONE
        heaviest[aims.is_pledge | aims.is_order] = Stance.PLANNED
        self.is_heading = parse.is_heading | (heaviest == COLUMNS.index("heading"))
        self.is_statement = ~(self.is_heading | parse.is_index_line | parse.is_official)
        """It is the writer's own wording, and says something."""
        self.stance = (heaviest * self.is_statement).astype(np.int8)
        self.quantified = parse.has("figure") & self.is_statement
        self.dated_target = parse.any(aims.dated_measures) & (self.stance == Stance.PLANNED)
        self.specific = (self.scores.totals[:, -1] > 0) & self.is_statement
        self.specific |= self.dated_target | (parse.is_row & self.is_statement)
