"""The places behind one report's figures, in the order in which the page can least spare them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import require_fields

from sdgcount.reporting.excerpts import references
from sdgcount.substance import Stance
from sdgcount.text.arrays import Indexes
from sdgcount.workspace.evidence import VERDICTS, Evidence, Unit
from sdgcount.workspace.extracted import Extracted

_MOST_KEPT = 20_000  # places in one report
_MOST_HELD = 200_000  # beyond which they are thinned as they are read


class Role(IntEnum):
    """Where room is short, an earlier role comes first."""

    REUSED = 0
    BOILERPLATE = 1
    CHEAP_TALK = 2
    REFERENCE = 3
    GOAL_SENTENCE = 4
    MENTION = 5


_PLACES = np.dtype([("role", "i1"), ("term", "i4"), *VERDICTS.descr[1:]])


class Ranked(NamedTuple):
    places: Evidence
    totals: Counter[int]
    """Of each role, before any thinning."""
    in_tables: Counter[int]
    """Each term's mentions in prescribed tables."""


def ranked(report: Extracted, mentions: Iterable[Evidence], verdicts: Iterable[Evidence]) -> Ranked:
    tables = [place for place, note in report.notes.items() if note.prescribed]
    totals, in_tables = Counter[int](), Counter[int]()
    held = np.empty(0, _PLACES)
    for role, rows in _by_role(report, mentions, verdicts):
        if not len(rows):
            continue
        totals[role] += len(rows)
        if role is Role.MENTION and tables:
            in_tables.update(rows["term"][np.isin(rows["page"], tables)].tolist())
        places = require_fields(rows, _PLACES)
        places["role"] = role
        held = np.append(_in_order(held) if len(held) > _MOST_HELD else held, places)
    return Ranked(_in_order(held), totals, in_tables)


def _by_role(
    report: Extracted, mentions: Iterable[Evidence], verdicts: Iterable[Evidence]
) -> Iterator[tuple[Role, Evidence]]:
    yield Role.REFERENCE, references(report)
    yield from ((Role.MENTION, rows) for rows in mentions)
    for rows in verdicts:
        judged = rows[rows["unit"] == Unit.SENTENCE]
        cheap = judged[(judged["stance"] != Stance.GENERAL) & (judged["specific"] == 0)]
        cheap = cheap[_firsts(cheap["start"])]  # a sentence may be about several goals
        cheap["goal"] = 0
        yield Role.GOAL_SENTENCE, judged
        yield Role.CHEAP_TALK, cheap
        yield Role.REUSED, rows[rows["unit"] == Unit.REUSED]
        yield Role.BOILERPLATE, rows[rows["unit"] == Unit.BOILERPLATE]


def _in_order(places: Evidence) -> Evidence:
    """One for each figure and cell, then every subject's first before any subject's second."""
    # Of repeated sentences the longest weigh most, and the shortest are mere headings.
    lengths = np.where(places["role"] <= Role.BOILERPLATE, places["end"] - places["start"], 0)
    places = places[np.lexsort((places["start"], -lengths, -places["depth"]))]
    cells = places["role"].astype(np.intp) << 8 | places["goal"]
    turns, sizes = _turns(cells << 32 | places["term"].astype(np.intp) + 1)
    # A mention in a goal's deepest sentence takes no more room.
    deepest = places[(places["role"] == Role.GOAL_SENTENCE) & (turns == 0)]
    starts = places["start"][:, None]
    is_free = ((deepest["start"] <= starts) & (starts < deepest["end"])).any(axis=1)
    by_merit = np.lexsort((-sizes, ~is_free, -places["depth"]))
    turns[by_merit[_firsts(cells[by_merit])]] = -1
    return places[np.lexsort((-sizes, places["role"], turns))[:_MOST_KEPT]]


def _turns(subjects: Indexes) -> tuple[Indexes, Indexes]:
    """For each, how many of its subject come before it, and how many there are."""
    _, inverse, sizes = np.unique(subjects, return_inverse=True, return_counts=True)
    turns = np.empty(len(subjects), np.intp)
    earlier = np.repeat(np.cumsum(sizes) - sizes, sizes)
    turns[np.argsort(inverse, kind="stable")] = np.arange(len(subjects)) - earlier
    return turns, sizes[inverse]


def _firsts(values: Indexes) -> Indexes:
    return np.unique(values, return_index=True)[1]
