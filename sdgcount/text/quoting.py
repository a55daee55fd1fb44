"""From places in a report's text to what a reader is shown."""

import re
from typing import IO

import numpy as np

from sdgcount.text.arrays import Indexes
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise
from sdgcount.text.words import BLOCK_END

CONTEXT_BYTES = 160
_REACH = 1000  # bytes, more than the longest sentence of ordinary words
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?](?=\s+[^a-z])|[•\f]|\u2029(?!\t)")
CLOSING_MARKS = '%)]”’".!?:'


def quote(text: IO[bytes], start: int, end: int) -> str:
    """The words from `start` to `end` with the marks that close them, on one line."""
    text.seek(start)
    words, after = text.read(end - start).decode(), text.read(12).decode(errors="ignore")
    return on_one_line(words + after.removesuffix(after.lstrip(CLOSING_MARKS)))


def on_one_line(text: str) -> str:
    return " ".join(text.replace(f"{BLOCK_END}\t", " | ").split())


def sentences_around(text: IO[bytes], starts: Indexes, ends: Indexes) -> tuple[Indexes, Indexes]:
    """Each span widened to whole sentences, as `count` cuts them. Only the text near it is read."""
    if not len(starts):
        return starts, ends
    order = np.argsort(starts)
    firsts = np.maximum(starts[order] - _REACH, 0)
    lasts = np.maximum.accumulate(ends[order]) + _REACH
    is_apart = firsts[1:] > lasts[:-1]
    windows = zip(firsts[np.r_[True, is_apart]], lasts[np.r_[is_apart, True]], strict=True)
    pages, offsets = [], []
    for first, last in windows:
        text.seek(first)
        data = text.read(last - first)
        whole = data.decode(errors="ignore").encode()  # a window may cut through a character
        offset = first + data.find(whole[:8])
        for page in whole.split(b"\f"):
            pages.append(page)
            offsets.append(offset)
            offset += len(page) + 1
    tokens = tokenise(pages)
    shifts = np.repeat(np.array(offsets) - tokens.text_starts, np.diff(tokens.bounds))
    bounds = split_sentences(tokens)
    openings = (tokens.starts + shifts)[bounds[:-1]]
    closings = (tokens.ends + shifts)[bounds[1:] - 1]
    first, last = (np.searchsorted(openings, places, "right") - 1 for places in (starts, ends - 1))
    return np.minimum(openings[first], starts), np.maximum(closings[last], ends)


def place_in_quote(text: IO[bytes], first: int, start: int, end: int) -> tuple[int, int]:
    """Which characters of a quote from `first` on are the words from `start` to `end`."""
    text.seek(first)
    before, match = text.read(start - first).decode(), text.read(end - start).decode()
    offset = len(on_one_line(f"{before}.")) - 1  # the point keeps the space before the match
    return offset, offset + len(on_one_line(match))


def context(text: IO[bytes], start: int, end: int) -> tuple[str, str, str]:
    """The match, and as much of its sentence before and after it as is near."""
    first = text.seek(max(0, start - CONTEXT_BYTES))
    data = text.read(end - first + CONTEXT_BYTES)
    parts = data[: start - first], data[start - first : end - first], data[end - first :]
    before, match, after = (part.decode(errors="ignore") for part in parts)
    if ends := list(_SENTENCE_END.finditer(before + match[:1], 0, len(before) + 1)):
        before = before[ends[-1].end() :]
    elif first:
        before = "…" + (before.split(None, 1) or [""])[-1]
    if stop := _SENTENCE_END.search(after):
        after = after[: stop.end()].rstrip("•")
    elif len(parts[2]) == CONTEXT_BYTES:
        after = (after.rsplit(None, 1) or [""])[0] + "…"
    # The points keep the spaces beside the match.
    return on_one_line(f"{before}.")[:-1], on_one_line(match), on_one_line(f".{after}")[1:]
