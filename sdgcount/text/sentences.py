"""Cut text into sentences. A heading, an item of a list and a row of a table are one each."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens
from sdgcount.text.words import AMPERSAND, BLOCK_END, STOP

MAX_WORDS = 100
"""Anything longer is a table or a list without punctuation, and is cut evenly."""
_MAX_SHIFT_WORDS = 20  # how far back such a cut moves, to the start of a line
_SHORT_LINE = 0.6  # of the longest line near it: a line that wraps is longer

Mask = NDArray[np.bool_]


def split_sentences(tokens: Tokens, forced: ArrayLike = ()) -> Indexes:
    """Bounds of sentences: sentence `i` holds the words from `bounds[i]` up to `bounds[i + 1]`.

    No sentence is empty or crosses the start of a text or a word in `forced`. The words between
    two such boundaries are cut the same way whatever else was tokenised with them.
    """
    edges = np.union1d(tokens.bounds, np.asarray(forced, np.intp))
    if not len(tokens):
        return edges
    text = _Lineation(tokens, edges)
    is_cut = np.zeros(len(tokens) + 1, np.bool_)
    is_cut[_after_stops(text)] = True
    is_cut[text.cells] &= text.is_followed_by(text.cells - 1, b".")
    is_cut[text.blocks] = ~_go_on(text, text.blocks)
    is_cut[text.lines[_has_bullet(text)]] = is_cut[_look_new(text)] = True
    numbered = _numbered_lines(text)
    is_cut[numbered + 1] = False
    is_cut[numbered] = is_cut[edges] = True
    return _shortened(np.flatnonzero(is_cut), text.lines)


class _Lineation:
    """Where the lines and blocks of tokenised text start, and what its words look like."""

    def __init__(self, tokens: Tokens, edges: Indexes) -> None:
        self.tokens, self.edges = tokens, edges
        self._listed = {
            name: arrays.to_numpy(pc.is_in(tokens.vocabulary, value_set=words))
            for name, words in _lists().items()
        }
        self.data = np.frombuffer(tokens.data, np.uint8)
        self.blocks = tokens.words_after(BLOCK_END + "\n")
        self.cells = tokens.words_after(BLOCK_END + "\t")
        """The first word of each cell but a row's first."""
        starts = np.sort(np.append(tokens.words_after("\n"), edges), kind="stable")
        is_first = (np.diff(starts, prepend=-1) > 0) & (starts < len(tokens))
        self.lines = starts[is_first]
        """The first word of each line."""
        self.follows_blank = (np.diff(starts, append=-1) == 0)[is_first]
        self.parts = np.searchsorted(edges, self.lines, "right")
        """Between which two edges each line lies."""

    def is_one_of(self, name: str, words: Indexes) -> Mask:
        return self._listed[name].take(self.tokens.ids.take(words))

    def begins(self, words: Indexes, first: str, last: str) -> Mask:
        initials = self.data[self.tokens.starts[words]]
        return (initials >= ord(first)) & (initials <= ord(last))

    def is_opener(self, words: Indexes) -> Mask:
        is_listed = self.is_one_of("openers", words) & ~self.is_followed_by(words, b".")
        return is_listed & self.begins(words, "A", "Z")

    def is_followed_by(self, words: Indexes, marks: bytes, skip: int = 0) -> Mask:
        is_mark = np.zeros(256, np.bool_)
        is_mark[list(marks)] = True
        return is_mark.take(self.data.take(self.tokens.ends.take(words) + skip))

    def sizes(self, words: Indexes) -> Indexes:
        sizes: Indexes = self.tokens.ends[words] - self.tokens.starts[words]
        return sizes


def _after_stops(text: _Lineation) -> Indexes:
    words: Indexes = np.flatnonzero(text.tokens.gaps & STOP > 0)
    last = words - 1
    is_initial = (text.sizes(last) == 1) & ~text.begins(last, "0", "9")
    is_short_form = is_initial | text.is_one_of("abbreviations", last)
    goes_on: Mask = (is_short_form & ~text.is_opener(words)) | text.is_followed_by(last, b",;:", 1)
    return words[~(text.is_followed_by(last, b".") & goes_on)]


def _go_on(text: _Lineation, blocks: Indexes) -> Mask:
    """Which blocks finish the sentence of the one before, as at the top of a column."""
    last, first = blocks - 1, np.minimum(blocks, len(text.tokens) - 1)
    is_bare = text.is_followed_by(last, BLOCK_END.encode()[:1] + b"%,")
    return is_bare & (text.is_one_of("joiners", last) | text.begins(first, "a", "z"))


def _numbered_lines(text: _Lineation) -> Indexes:
    """Those that start as `1.`, `b)` or `(iv)` do."""
    lines = text.lines[text.sizes(text.lines) <= 2]
    is_marked = text.is_followed_by(lines, b".)") & text.is_followed_by(lines, b" \t", 1)
    is_count = text.begins(lines, "0", "9") | text.begins(lines, "i", "i")
    # A sentence may also wrap just before its last word: "rose to\n25. The".
    is_wrapped = text.is_one_of("joiners", lines - 1) & text.is_followed_by(lines, b".")
    is_wrapped &= ~np.isin(lines, text.edges)
    return lines.compress(is_marked & (is_count | (text.sizes(lines) == 1)) & ~is_wrapped)


def _has_bullet(text: _Lineation) -> Mask:
    """Which lines start with a sign and a space."""
    starts, gaps = text.tokens.starts[text.lines], text.tokens.gaps[text.lines]
    has_sign: Mask = (text.data[starts - 1] == ord(" ")) & (text.data[starts - 2] > ord(" "))
    # A dash sets no flag, and before a small letter it may be within a sentence.
    has_sign &= (gaps & AMPERSAND == 0) & ((gaps > 0) | ~text.begins(text.lines, "a", "z"))
    return has_sign


def _look_new(text: _Lineation) -> Indexes:
    """Where no block is marked, the lines that do not seem to go on from the line before."""
    has_blocks = np.zeros(len(text.edges) + 1, np.bool_)
    has_blocks[np.searchsorted(text.edges, text.blocks[~np.isin(text.blocks, text.edges)])] = True
    may_be_new = text.begins(text.lines, "A", "Z") | text.follows_blank
    chosen = np.flatnonzero(may_be_new & ~has_blocks[text.parts])
    if not len(chosen):
        return chosen
    lines = text.lines[chosen]
    last, last_but_one = lines - 1, np.maximum(lines - 2, text.lines[chosen - 1])
    is_open = text.is_one_of("joiners", last) | text.is_followed_by(last, b",-/")
    is_open |= (text.tokens.gaps[lines] & AMPERSAND > 0) | text.begins(lines, "a", "z")
    ends_in_figures = text.begins(last_but_one, "0", "9") | text.is_followed_by(last, b"%")
    ends_in_figures &= text.begins(last, "0", "9")
    is_new = text.is_opener(lines) | ends_in_figures | _is_short(text)[chosen - 1]
    return lines.compress((is_new | text.follows_blank[chosen]) & ~is_open)


def _is_short(text: _Lineation) -> Mask:
    last_words = np.append(text.lines[1:], len(text.tokens)) - 1
    widths = text.tokens.ends[last_words] - text.tokens.starts[text.lines]
    longest = widths.copy()
    for step in (1, 2):
        together = text.parts[step:] == text.parts[:-step]
        longest[step:] = np.maximum(longest[step:], widths[:-step] * together)
        longest[:-step] = np.maximum(longest[:-step], widths[step:] * together)
    is_short: Mask = widths < _SHORT_LINE * longest
    return is_short


def _shortened(bounds: Indexes, lines: Indexes) -> Indexes:
    sizes = np.diff(bounds)
    long = np.flatnonzero(sizes > MAX_WORDS)
    parts = -(-sizes[long] // (MAX_WORDS - _MAX_SHIFT_WORDS))
    owner, nth = arrays.ranges(1, parts - 1)
    even = bounds[long[owner]] + sizes[long[owner]] * nth // parts[owner]
    line = lines[np.searchsorted(lines, even, "right") - 1]
    return np.insert(bounds, long[owner] + 1, np.where(even - line <= _MAX_SHIFT_WORDS, line, even))


@cache
def _lists() -> dict[str, pa.StringArray]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: arrays.strings(words.split()) for name, words in lists.items()}
