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
    text = _Text(tokens, edges)
    is_cut = np.zeros(len(tokens) + 1, np.bool_)
    is_cut[_after_stops(text)] = True
    is_cut[text.lines[_ends_line_before(text)]] = True
    numbered = text.lines[_is_numbered(text)]
    is_cut[numbered + 1] = False
    is_cut[numbered] = is_cut[edges] = is_cut[text.blocks] = True
    return _shortened(np.flatnonzero(is_cut), text.lines)


class _Text:
    """Where the lines and blocks of tokenised text start, and what its words look like."""

    def __init__(self, tokens: Tokens, edges: Indexes) -> None:
        self.tokens, self.edges = tokens, edges
        self.data = np.frombuffer(tokens.data, np.uint8)
        breaks = np.flatnonzero(self.data == ord("\n"))
        next_words = np.searchsorted(tokens.starts, breaks)
        ends_block = np.ones(len(breaks), np.bool_)
        for back, byte in enumerate(reversed(BLOCK_END.encode()), 1):
            ends_block &= self.data[breaks - back] == byte
        self.blocks = next_words[ends_block]
        counts = np.bincount(next_words, minlength=len(tokens) + 1)
        counts[edges] += 1
        self.lines = np.flatnonzero(counts[:-1] > 0)
        """The first word of each line."""
        self.follows_blank = counts[self.lines] > 1
        self.parts = np.searchsorted(edges, self.lines, "right")
        """Between which two edges each line lies."""

    def is_one_of(self, name: str, words: Indexes) -> Mask:
        known = pc.is_in(self.tokens.vocabulary, value_set=_lists()[name])
        return arrays.to_numpy(known)[self.tokens.ids[words]]

    def begins(self, words: Indexes, first: str, last: str) -> Mask:
        initials = self.data[self.tokens.starts[words]]
        return (initials >= ord(first)) & (initials <= ord(last))

    def is_opener(self, words: Indexes) -> Mask:
        return self.begins(words, "A", "Z") & self.is_one_of("openers", words)

    def is_followed_by(self, words: Indexes, marks: bytes, skip: int = 0) -> Mask:
        return np.isin(self.data[self.tokens.ends[words] + skip], list(marks), kind="table")

    def sizes(self, words: Indexes) -> Indexes:
        sizes: Indexes = self.tokens.ends[words] - self.tokens.starts[words]
        return sizes


def _after_stops(text: _Text) -> Indexes:
    words: Indexes = np.flatnonzero(text.tokens.gaps & STOP > 0)
    last = words - 1
    is_initial = (text.sizes(last) == 1) & ~text.begins(last, "0", "9")
    is_short_form = is_initial | text.is_one_of("abbreviations", last)
    goes_on: Mask = (is_short_form & ~text.is_opener(words)) | text.is_followed_by(last, b",;:", 1)
    return words[~(text.is_followed_by(last, b".") & goes_on)]


def _is_numbered(text: _Text) -> Mask:
    """Lines that start as `1.`, `b)` or `(iv)` do."""
    lines = text.lines
    is_marked = text.is_followed_by(lines, b".)") & text.is_followed_by(lines, b" \t", 1)
    is_short = text.sizes(lines) <= 2
    is_short &= (
        text.begins(lines, "0", "9") | (text.sizes(lines) == 1) | text.begins(lines, "i", "i")
    )
    # A sentence may also wrap just before its last word: "rose to\n25. The".
    is_wrapped = text.is_one_of("joiners", lines - 1) & text.is_followed_by(lines, b".")
    is_wrapped[np.diff(text.parts, prepend=-1) > 0] = False
    return is_marked & is_short & ~is_wrapped


def _ends_line_before(text: _Text) -> Mask:
    """Lines that start with a bullet and, where blocks are not marked, those that look new."""
    tokens, lines, last = text.tokens, text.lines, text.lines - 1
    starts = tokens.starts[lines]
    has_bullet: Mask = (text.data[starts - 1] == ord(" ")) & (text.data[starts - 2] > ord(" "))
    has_bullet &= tokens.gaps[lines] & AMPERSAND == 0
    # A dash is no punctuation to `gaps`, and before a small letter it may be within a sentence.
    has_bullet &= (tokens.gaps[lines] > 0) | ~text.begins(lines, "a", "z")

    is_open = text.is_one_of("joiners", last) | text.is_followed_by(last, b",-/")
    is_open |= tokens.gaps[lines] & AMPERSAND > 0
    in_digits = text.begins(last, "0", "9")
    ends_in_figures = in_digits & (
        text.begins(np.maximum(last - 1, np.roll(lines, 1)), "0", "9")
        | text.is_followed_by(last, b"%")
    )
    is_new = text.is_opener(lines) | ends_in_figures | np.roll(_is_short(text), 1)
    is_new &= text.begins(lines, "A", "Z") & ~is_open
    is_new |= text.follows_blank & ~(is_open | text.begins(lines, "a", "z"))

    has_blocks = np.zeros(len(text.edges) + 1, np.bool_)
    has_blocks[np.searchsorted(text.edges, text.blocks)] = True
    return has_bullet | (is_new & ~has_blocks.take(text.parts))


def _is_short(text: _Text) -> Mask:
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
    owner = np.repeat(np.arange(len(long)), parts - 1)
    nth = np.arange(len(owner)) - np.searchsorted(owner, owner) + 1
    even = bounds[long[owner]] + sizes[long[owner]] * nth // parts[owner]
    line = lines[np.searchsorted(lines, even, "right") - 1]
    return np.insert(bounds, long[owner] + 1, np.where(even - line <= _MAX_SHIFT_WORDS, line, even))


@cache
def _lists() -> dict[str, pa.StringArray]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: arrays.strings(words.split()) for name, words in lists.items()}
