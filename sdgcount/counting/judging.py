"""What a partition's passages and sentences are about, and how much there is behind it."""

from typing import NamedTuple

import numpy as np

from sdgcount.counting.partition import Partition, Sums
from sdgcount.substance import Stance, assess
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches
from sdgcount.text.passages import judge, split_passages
from sdgcount.workspace.evidence import VERDICTS, Evidence, Unit


class Judged(NamedTuple):
    sums: Sums
    rows: Evidence
    words: Indexes
    """The first word of each row."""


def judge_passages(part: Partition, matcher: Matcher, candidates: Matches) -> Judged:
    bounds = split_passages(part.tokens, part.page_starts)
    which, goals = np.nonzero(judge(matcher, candidates, bounds).addressed[:, 1:])
    first, goals = bounds[which], goals + 1
    rows = part.evidence(VERDICTS, first, bounds[which + 1], unit=Unit.PASSAGE, goal=goals)
    return Judged({"passages": part.by_goal(first, goals, part.total(bounds[:-1]))}, rows, first)


def judge_sentences(part: Partition, matcher: Matcher, candidates: Matches) -> Judged:
    """A row for each sentence outside prescribed tables and each of its goals."""
    bounds = part.sentences
    found = assess(part.tokens, matcher, candidates, bounds)
    which, goals = np.nonzero(found.depth)
    is_own = ~part.in_table(bounds[which])
    which, goals = which[is_own], goals[is_own]
    first, depth = bounds[which], found.depth[which, goals]
    stance, specific = found.stance[which], found.specific[which]
    # A figure or a deadline counts only for the goals to which it belongs.
    quantified = found.quantified[which] & (depth >= 3)
    kinds = {
        "sentences": depth > 0,
        "specific": specific,
        "quantified": quantified,
        "dated_targets": depth == 4,
        "done": stance == Stance.DONE,
        "planned": stance == Stance.PLANNED,
        "unspecific": (stance != Stance.GENERAL) & ~specific,
        **{f"at_depth_{level}": depth == level for level in range(1, 5)},
    }
    sums = {
        name: part.by_goal(first[is_so], goals[is_so], part.total(np.unique(first[is_so])))
        for name, is_so in kinds.items()
    }
    rows = part.evidence(
        VERDICTS, first, bounds[which + 1], unit=Unit.SENTENCE, goal=goals, depth=depth,
        stance=stance, specific=specific, quantified=quantified,
    )  # fmt: skip
    return Judged(sums, rows, first)
