"""Find a list's terms in tokenised text, by walking a trie with all positions at once."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sdgcount.text.arrays import Indexes, offsets_of, ranges, spread
from sdgcount.text.lexicon import Lexicon
from sdgcount.text.patterns import Pattern, parse_patterns
from sdgcount.text.terms import Kind, TermList
from sdgcount.text.tokens import Tokens

_FILTER_MASK = (1 << 18) - 1


@dataclass(frozen=True, eq=False)
class Matches:
    """Parallel arrays: a match covers `length` words from word `first`."""

    first: Indexes
    length: Indexes
    term: Indexes
    """The row in the term list."""

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, which: NDArray[Any]) -> Self:
        return type(self)(self.first[which], self.length[which], self.term[which])

    def covered_words(self) -> tuple[Indexes, Indexes]:
        """For each word of each match: the match's index and the word's."""
        return ranges(self.first, self.length)


class Matcher:
    """A term list, compiled. Use `matcher_for` to compile each list once."""

    def __init__(self, terms: TermList) -> None:
        self.terms = terms
        self.goals = np.array([term.goal or 0 for term in terms.rows], np.intp)
        self.is_mention = np.array([term.kind is Kind.MENTION for term in terms.rows], np.bool_)
        self.is_exclusion = np.array([term.kind is Kind.EXCLUDE for term in terms.rows], np.bool_)
        # One bit for each goal, and bit 0 for terms without one.
        self._goal_bits = (1 << self.goals).astype(np.int32)
        self._goal_bits[self.is_exclusion & (self.goals == 0)] = -1
        # Between equally long matches, a spelled-out word beats a wildcard, then list order.
        patterns = sorted(
            (
                (row, pattern)
                for row, term in enumerate(terms.rows)
                for spelling in (term.name, *term.forms)
                for pattern in parse_patterns(spelling)
            ),
            key=lambda entry: _vagueness(entry[1]),
        )
        self._build_trie(patterns)
        self._lexicon = Lexicon(list(self._symbols))

    def _build_trie(self, patterns: list[tuple[int, Pattern]]) -> None:
        self._symbols: dict[str, int] = {}
        edges: dict[tuple[int, int], int] = {}
        self.longest = max(len(pattern) for _, pattern in patterns)
        self._required = np.zeros((self.longest, len(patterns)), np.uint8)
        self._checked = np.full((self.longest, len(patterns)), 255, np.uint8)
        last_nodes = []
        for index, (_, pattern) in enumerate(patterns):
            node = 0
            for depth, step in enumerate(pattern):
                symbol = self._symbols.setdefault(step.word, len(self._symbols))
                node = edges.setdefault((node, symbol), len(edges) + 1)
                if step.required or step.optional:
                    self._required[depth, index] = step.required
                    self._checked[depth, index] = 255 - step.optional
            last_nodes.append(node)
        parents, symbols = np.array(list(edges)).T
        keys = parents * len(self._symbols) + symbols
        self._edge_keys, self._edge_nodes = np.sort(keys), np.argsort(keys) + 1
        # Nearly every step fails, and one look-up here is far cheaper than a search for its key.
        self._edge_filter = np.zeros(_FILTER_MASK + 1, np.bool_)
        self._edge_filter[keys & _FILTER_MASK] = True
        self._first_nodes = np.zeros(len(self._symbols), np.intp)
        self._first_nodes[symbols[parents == 0]] = np.flatnonzero(parents == 0) + 1
        self._has_children = np.bincount(parents, minlength=len(edges) + 1) > 0
        self._endings = np.argsort(last_nodes, kind="stable")
        self._ending_offsets = offsets_of(np.bincount(last_nodes, minlength=len(edges) + 1))
        self._pattern_terms = np.array([row for row, _ in patterns], np.intp)

    def candidates(self, tokens: Tokens) -> Matches:
        """Every match of every kind, overlapping or not, by first word and then by length."""
        offsets, symbols = self._lexicon.symbols_of(tokens.vocabulary)
        has_symbols = np.diff(offsets) > 0
        first = np.flatnonzero(has_symbols.take(tokens.ids))
        owner, cells = spread(offsets, tokens.ids[first])
        first, nodes = first[owner], self._first_nodes[symbols[cells]]
        first, nodes = first[nodes > 0], nodes[nodes > 0]

        found = []
        for length in range(1, self.longest + 1):
            found.append(self._ending_at(tokens, first, nodes, length))
            goes_on = self._has_children[nodes] & (first + length < len(tokens))
            first, nodes = first[goes_on], nodes[goes_on]
            owner, cells = spread(offsets, tokens.ids[first + length])
            keys = nodes[owner] * len(self._symbols) + symbols[cells]
            likely = self._edge_filter[keys & _FILTER_MASK]
            owner, keys = owner[likely], keys[likely]
            edge = np.searchsorted(self._edge_keys, keys).clip(max=len(self._edge_keys) - 1)
            exists = self._edge_keys[edge] == keys
            first, nodes = first[owner[exists]], self._edge_nodes[edge[exists]]

        first, lengths, patterns = np.concatenate(found, axis=1)
        place = first * (self.longest + 1) + lengths
        order = np.argsort(place * len(self._pattern_terms) + patterns, kind="stable")
        return Matches(first[order], lengths[order], self._pattern_terms[patterns[order]])

    def _ending_at(self, tokens: Tokens, first: Indexes, nodes: Indexes, length: int) -> Indexes:
        """First word, length and pattern of what ends at these nodes and has the right gaps."""
        owner, cells = spread(self._ending_offsets, nodes)
        first, patterns = first[owner], self._endings[cells]
        for depth in range(1, length):
            gaps = tokens.gaps[first + depth] & self._checked[depth, patterns]
            fits = gaps == self._required[depth, patterns]
            first, patterns = first[fits], patterns[fits]
        return np.stack([first, np.full(len(first), length), patterns])

    def without_excluded(self, candidates: Matches) -> Matches:
        """The mentions and cues that lie inside no exclusion of their goal."""
        is_exclusion = self.is_exclusion[candidates.term]
        exclusions, rest = candidates[is_exclusion], candidates[~is_exclusion]
        owner, words = exclusions.covered_words()
        # Pair each excluded word with the matches that start on it.
        first, end = np.searchsorted(rest.first, [words, words + 1])
        pair, inner = ranges(first, end - first)
        outer = exclusions[owner[pair]]
        inside = (rest.first + rest.length)[inner] <= outer.first + outer.length
        same_goal = self._goal_bits[rest.term[inner]] & self._goal_bits[outer.term] != 0
        kept = np.ones(len(rest), np.bool_)
        kept[inner[inside & same_goal]] = False
        return rest[kept]

    def mentions(self, candidates: Matches) -> Matches:
        """What is counted: within a goal, the longest of overlapping matches, then the first."""
        kinds = self.is_mention | self.is_exclusion
        allowed = self.without_excluded(candidates[kinds[candidates.term]])
        return allowed[longest_wins(allowed, self.goals[allowed.term])]


def longest_wins(matches: Matches, groups: Indexes) -> NDArray[np.bool_]:
    """Which matches survive when, within a group, each word goes to the longest, then first."""
    if not len(matches):
        return np.zeros(0, np.bool_)
    # Lay the groups end to end, so that only matches of one group can overlap.
    starts = groups * int((matches.first + matches.length).max()) + matches.first
    order = np.argsort(starts, kind="stable")
    starts, lengths = starts[order], matches.length[order]
    wins = np.zeros(len(matches), np.bool_)
    for length in np.unique(lengths)[::-1].tolist():
        rivals, winners = np.flatnonzero(lengths == length), np.flatnonzero(wins)
        ends = np.append(0, (starts + lengths)[winners])
        reach = ends[np.searchsorted(starts[winners], starts[rivals] + length)]
        rivals = rivals[reach <= starts[rivals]]
        clear = np.diff(starts[rivals], prepend=-length) >= length
        wins[rivals[clear]] = True
        taken_to = 0
        for i in np.flatnonzero(~clear).tolist():  # rare: equally long and overlapping
            if wins[rivals[i - 1]]:
                taken_to = starts[rivals[i - 1]] + length
            wins[rivals[i]] = starts[rivals[i]] >= taken_to
    survivors = np.empty_like(wins)
    survivors[order] = wins
    return survivors


@lru_cache(maxsize=4)
def matcher_for(terms: TermList) -> Matcher:
    return Matcher(terms)


def _vagueness(pattern: Pattern) -> tuple[int, int]:
    words = "".join(step.word for step in pattern)
    return words.count("*"), -len(words)
