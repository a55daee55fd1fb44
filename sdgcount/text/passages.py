"""Cut text into passages, and decide which goals each addresses by adding up weights."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sdgcount.goals import NAMES
from sdgcount.text.arrays import Indexes, ranges
from sdgcount.text.matching import Matcher, Matches, longest_wins
from sdgcount.text.terms import Term
from sdgcount.text.tokens import Tokens
from sdgcount.text.words import STOP

GOAL_COLUMNS = 18
"""Results have a column for each goal's number. Column 0 is for mentions without a goal."""
_SHARED = GOAL_COLUMNS  # a spare column, for the cues that count for every goal

PASSAGE_WORDS = 80
"""About four sentences, the length of the texts on which the weights are fitted."""
MAX_SHIFT_WORDS = 25
"""How far a cut may move to reach a sentence end. Under half of the shortest spacing of cuts."""

THRESHOLD = 1.0
THRESHOLD_WORDS = 100
"""The length at which the threshold is 1. Stray weight grows with length, so it does too."""
SHORTEST_WORDS = 49
"""A long sentence. Anything shorter has the same threshold, so that one weak cue never decides."""
MAX_REPEATS = 2
"""A term counts at most this often in a stretch, so that one repeated word cannot decide it."""
DEFAULT_WEIGHT = 1.0
_DECIMALS = 6  # so that 0.7 + 0.2 + 0.1 reaches 1, as it does by hand


@dataclass(frozen=True)
class TermUses:
    """Parallel arrays, sorted by stretch and term: `term` counted `times` times in `stretch`."""

    stretch: Indexes
    term: Indexes
    """The row in the term list."""
    times: Indexes


class Reason(NamedTuple):
    term: str
    weight: float
    times: int


@dataclass(frozen=True)
class Scored:
    """What `judge` found. Row `i` is stretch `i`, and column `g` is goal `g`."""

    scores: NDArray[np.float64]
    thresholds: NDArray[np.float64]
    addressed: NDArray[np.bool_]
    evidence: TermUses
    matcher: Matcher

    def goals(self, stretch: int) -> list[int]:
        return [goal for goal in np.flatnonzero(self.addressed[stretch]).tolist() if goal]

    def reasons(self, stretch: int, goal: int) -> list[Reason]:
        """The terms whose `weight * times` add up to the score, heaviest first."""
        offsets, columns, reasons = self._ranked_reasons
        first, last = offsets[stretch : stretch + 2]
        pairs = zip(columns[first:last], reasons[first:last], strict=True)
        return [reason for column, reason in pairs if column in (goal, _SHARED)]

    @cached_property
    def _ranked_reasons(self) -> tuple[list[int], list[int], list[Reason]]:
        """Where each stretch's reasons start, the column of each reason, and the reasons."""
        (weights, columns), (reasons, ranks) = _weights(self.matcher), _reasons(self.matcher)
        uses = self.evidence
        keys = uses.term * MAX_REPEATS + uses.times - 1
        order = np.argsort(uses.stretch * len(ranks) + ranks[keys])
        order = order[weights[uses.term[order]] != 0]
        offsets = np.searchsorted(uses.stretch[order], np.arange(len(self.thresholds) + 1))
        return offsets.tolist(), columns[uses.term[order]].tolist(), reasons[keys[order]].tolist()


def split_passages(tokens: Tokens, forced: ArrayLike = ()) -> Indexes:
    """Bounds of passages: passage `i` holds the words from `bounds[i]` up to `bounds[i + 1]`.

    No passage is empty or crosses the start of a text or a word in `forced`. The words between
    two such boundaries are cut the same way whatever else was tokenised with them.
    """
    edges = np.union1d(tokens.bounds, np.asarray(forced, np.intp))
    sizes = np.diff(edges)
    parts = np.maximum((sizes + PASSAGE_WORDS // 2) // PASSAGE_WORDS, 1)
    owner, nth = ranges(1, parts - 1)
    even = edges[owner] + sizes[owner] * nth // parts[owner]

    # Tables have no full stops, so the start of a line is the next best place.
    cuts = even
    for places in (tokens.words_after("\n"), np.flatnonzero(tokens.gaps & STOP)):
        nearest = _nearest(places, even)
        cuts = np.where(np.abs(nearest - even) <= MAX_SHIFT_WORDS, nearest, cuts)
    return np.union1d(edges, cuts)


def _nearest(places: Indexes, wanted: Indexes) -> Indexes:
    far = np.iinfo(np.int32).max
    padded = np.concatenate([[-far], places, [far]])
    index = np.searchsorted(padded, wanted)
    before, after = padded[index - 1], padded[index]
    return np.where(wanted - before <= after - wanted, before, after)


def judge(matcher: Matcher, candidates: Matches, bounds: Indexes) -> Scored:
    """Judge each stretch of words from `bounds[i]` up to `bounds[i + 1]`. It may be empty."""
    weights, columns = _weights(matcher)
    evidence = gather_evidence(matcher, candidates, bounds)
    stretches, added = len(bounds) - 1, weights[evidence.term] * evidence.times
    width = _SHARED + 1
    sums = np.bincount(evidence.stretch * width + columns[evidence.term], added, stretches * width)
    table = sums.astype(np.float64).reshape(stretches, width)
    scores = table[:, :-1]
    scores[:, 1:] += table[:, -1:]
    scores = scores.round(_DECIMALS)
    thresholds = threshold_for(np.diff(bounds))
    return Scored(scores, thresholds, scores >= thresholds[:, None], evidence, matcher)


def threshold_for(words: Indexes) -> NDArray[np.float64]:
    """0.7 for up to 49 words, 1 for 100, 2 for 400."""
    return (THRESHOLD * np.sqrt(np.maximum(words, SHORTEST_WORDS) / THRESHOLD_WORDS)).round(2)


def gather_evidence(matcher: Matcher, candidates: Matches, bounds: Indexes) -> TermUses:
    """The mentions, and the cues that share no word with a mention or longer cue of their goal.

    A match belongs to the stretch that holds its first word.
    """
    mentions, cues = _mentions_and_cues(matcher, candidates)
    stretch = np.searchsorted(bounds, np.append(mentions.first, cues.first), side="right") - 1
    inside = (stretch >= 0) & (stretch < len(bounds) - 1)
    rows = len(matcher.goals)
    keys = stretch * rows + np.append(mentions.term, cues.term)
    pairs, times = np.unique(keys[inside], return_counts=True)
    return TermUses(pairs // rows, pairs % rows, np.minimum(times, MAX_REPEATS))


@lru_cache(maxsize=1)  # passages and then sentences are judged on the same matches
def _mentions_and_cues(matcher: Matcher, candidates: Matches) -> tuple[Matches, Matches]:
    allowed = matcher.without_excluded(candidates)
    is_mention = matcher.is_mention[allowed.term]
    mentions, cues = allowed[is_mention], allowed[~is_mention]
    mentions = mentions[longest_wins(mentions, matcher.goals[mentions.term])]
    cues = cues[~_touches(matcher, cues, mentions)]
    cues = cues[longest_wins(cues, matcher.goals[cues.term])]
    return mentions, cues


def _touches(matcher: Matcher, cues: Matches, mentions: Matches) -> NDArray[np.bool_]:
    """Which cues share a word with a mention of their goal."""
    words = int((cues.first + cues.length).max(initial=0))
    owner, covered = mentions.covered_words()
    goal_bits = np.zeros(max(words, int(covered.max(initial=0)) + 1), np.intp)
    np.bitwise_or.at(goal_bits, covered, 1 << matcher.goals[mentions.term[owner]])
    owner, covered = cues.covered_words()
    touches = np.zeros(len(cues), np.bool_)
    touches[owner[goal_bits[covered] >> matcher.goals[cues.term[owner]] & 1 == 1]] = True
    return touches


@lru_cache(maxsize=4)
def _weights(matcher: Matcher) -> tuple[NDArray[np.float64], Indexes]:
    """Each row's weight and column. A cue without a goal counts for every goal."""
    rows = matcher.terms.rows
    weights = np.array([DEFAULT_WEIGHT if row.weight is None else row.weight for row in rows])
    return weights, np.where((matcher.goals == 0) & ~matcher.is_mention, _SHARED, matcher.goals)


@lru_cache(maxsize=4)
def _reasons(matcher: Matcher) -> tuple[NDArray[np.object_], Indexes]:
    """One for each row and number of times, and the rank of each, heaviest first."""
    pairs = zip(matcher.terms.rows, _weights(matcher)[0].tolist(), strict=True)
    every = [Reason(row.name, weight, n + 1) for row, weight in pairs for n in range(MAX_REPEATS)]
    heaviness = [(-reason.weight * reason.times, reason.term) for reason in every]
    order = sorted(range(len(every)), key=heaviness.__getitem__)
    return np.fromiter(every, object), np.argsort(order)


def addresses_goal(total: int, passages: int, mentions: int, min_share: float) -> bool:
    """Whether a report of `total` passages addresses a goal, given the goal's own figures.

    `mentions` leaves out those on prescribed pages and those that `only_names_goal`. Cues alone
    are mostly a company's trade, and one mention in one passage is a passing remark, at any length.
    Stray passages grow in number with length, so the passages must also reach a share.
    """
    if not min_share:
        return passages > 0
    is_repeated = mentions > 0 and max(passages, mentions) > 1
    return is_repeated and passages >= round(total * min_share, _DECIMALS)


def only_names_goal(term: Term) -> bool:
    """Whether a term is a goal's number or official name, which a bare claim has too."""
    name = _letters(term.name)
    return name in ("sdg", _letters(NAMES.get(term.goal or 0, "sdg")))


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]", "", text.lower())


def rule_in_words(min_share: float) -> str:
    """`addresses_goal`, to follow "A report addresses a goal when"."""
    if not min_share:
        return "any of its passages does"
    return (
        f"at least {100 * min_share:g}% of its passages do, and it mentions the goal twice, or "
        "once if two passages address it. Mentions on prescribed pages, and the goal's own number "
        "and name, do not count towards this"
    )
