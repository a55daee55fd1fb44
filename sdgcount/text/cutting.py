"""Cutting a long text into blocks where no word or phrase is harmed."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from sdgcount.text.matching import Matcher
from sdgcount.text.tokens import tokenise
from sdgcount.text.words import STOP

_SPACES = b" \t\n\f"
_SPACE = re.compile(b"[%s]" % _SPACES)
_WINDOW = 8192  # bytes searched first for a place to cut


def cut_blocks(
    pieces: Iterable[bytes], size: int, matcher: Callable[[], Matcher]
) -> Iterator[bytes]:
    """The same bytes, in one or more blocks of a little over `size`.

    Most texts need no cut, so the matcher is asked for only when one does.
    """
    held = b""
    for piece in pieces:
        held += piece
        while len(held) > size and (cut := _safe_cut(held, size, matcher())):
            yield held[:cut]
            held = held[cut:]
    yield held


def _safe_cut(data: bytes, after: int, matcher: Matcher) -> int | None:
    """A word's start beyond `after` that no match reaches across, at a sentence end if possible."""
    space = _SPACE.search(data, after)
    if not space:
        return None
    start, window = space.end(), _WINDOW
    while True:
        end = _SPACE.search(data, start + window)
        stop = end.start() if end else max(start, *map(data.rfind, _SPACES))
        tokens = tokenise([data[start:stop]])
        # Near either end of the window, a phrase may lie partly outside it.
        is_safe = np.zeros(len(tokens), np.bool_)
        is_safe[matcher.longest : -matcher.longest] = True
        found = matcher.candidates(tokens)
        owner, words = found.covered_words()
        is_safe[words[words != found.first[owner]]] = False
        for places in (is_safe & (tokens.gaps & STOP > 0), is_safe):
            if places.any():
                return start + int(tokens.starts[places.argmax()] - tokens.text_starts[0])
        if not end:
            return None
        window *= 4
