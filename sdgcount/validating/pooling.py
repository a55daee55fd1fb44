"""The sheets of several coders and samples, as one weighted sample."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sdgcount.errors import UsageError
from sdgcount.goals import NAMES
from sdgcount.text.arrays import Indexes
from sdgcount.validating.accuracy import Sample
from sdgcount.validating.agreement import Floats
from sdgcount.validating.design import Design, DrawnText, Stratum
from sdgcount.validating.filled_sheet import Code, Coder


class CodedText(NamedTuple):
    id: str
    seed: int
    item: DrawnText
    codes: dict[int, Code]
    """By the coder's place among the sheets."""


class Pool(NamedTuple):
    unit: str
    coders: list[str]
    texts: list[CodedText]
    sample: Sample
    goals: Floats
    """By text, coder and goal: 1, 0, or NaN if the coder has not coded the text."""
    true: Floats
    """By text and goal: what most of its coders say, and a half where they are split evenly."""
    depths: Floats
    """By text and coder."""
    uncoded: list[str]
    """The names of strata of which no text was coded."""
    lacks_kind: dict[bool, bool]
    """Whether that is so of all strata with a goal, and of all without."""


def pool(coders: Sequence[Coder], designs: Mapping[str, Design]) -> Pool:
    if len({design.unit for design in designs.values()}) > 1:
        raise UsageError("some sheets have passages and some sentences: validate each kind alone")
    frames: dict[object, tuple[Design, dict[object, CodedText]]] = {}
    for index, coder in enumerate(coders):
        for (name, place), code in sorted(coder.codes.items()):
            design, item = designs[name], designs[name].items[place]
            _, own = frames.setdefault(design.frame, (design, {}))
            text = own.setdefault(item, CodedText(design.id_of(place), design.seed, item, {}))
            # Sheets of two seeds share texts only by chance, and one person may have coded both.
            if text.seed == design.seed:
                text.codes.setdefault(index, code)

    # Samples from other strata are separate estimates, which count by their numbers of texts.
    total = sum(len(own) for _, own in frames.values())
    texts, weights, strata, uncoded = [], [], [], []
    lacks_kind, first = {True: False, False: False}, 0
    for design, own in frames.values():
        ordered = sorted(own.values(), key=lambda text: text.id)
        coded = np.array([text.item.stratum for text in ordered])
        texts += ordered
        weights.append(weights_of(design.strata, coded) * len(own) / total)
        strata.append(first + coded)
        first += len(design.strata)
        seen = {design.strata[index] for index in coded}
        for stratum in (stratum for stratum in design.strata if stratum not in seen):
            uncoded.append(stratum.name)
            lacks_kind[stratum.has_goal] |= all(s.has_goal != stratum.has_goal for s in seen)

    goals = np.full((len(texts), len(coders), len(NAMES)), np.nan)
    depths = np.full(goals.shape[:2], np.nan)
    for row, text in enumerate(texts):
        for index, code in text.codes.items():
            goals[row, index] = [goal in code.goals for goal in NAMES]
            depths[row, index] = np.nan if code.depth is None else code.depth
    names = [coder.path.name for coder in coders]
    if len(set(names)) < len(names):
        names = [str(coder.path) for coder in coders]
    sample = Sample(np.concatenate(weights), np.concatenate(strata))
    true = np.sign(np.nanmean(goals, axis=1) - 0.5) / 2 + 0.5
    return Pool(design.unit, names, texts, sample, goals, true, depths, uncoded, lacks_kind)


def weights_of(strata: Sequence[Stratum], coded: Indexes) -> Floats:
    """For texts that were coded, given the stratum of each.

    Where none of a stratum was coded, the other strata with a goal, or without, stand for it.
    """
    sizes = np.array([stratum.size for stratum in strata], np.float64)
    has_goal = np.array([stratum.has_goal for stratum in strata])
    numbers = np.bincount(coded, minlength=len(strata))
    for kind in (has_goal, ~has_goal):
        sizes[kind] *= sizes[kind].sum() / (sizes[kind & (numbers > 0)].sum() or 1)
    return sizes[coded] / numbers[coded]
