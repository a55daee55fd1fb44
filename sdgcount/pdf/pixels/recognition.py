"""The text of one line of pixels. It is read small, and its doubtful words again at full size."""

import re
from itertools import filterfalse, groupby
from typing import NamedTuple

import cv2
import numpy as np

from sdgcount.pdf.content.rendering import Pixels
from sdgcount.pdf.pixels import networks
from sdgcount.text.english import is_word

_QUICK_HEIGHT, _FULL_HEIGHT = 32, 48  # pixels
_QUICK_STRETCH = 1.2  # or narrow letters run together
_NARROWEST, _WIDEST = 48, 4000  # pixels
_FAINTEST = 16  # grey levels
_CERTAIN = 0.98
_LIKELY = 0.6  # enough for a word that the dictionary has, or a figure
_LONGEST_NAME = 6  # more unknown letters may be words that have lost their space
_LETTERS = re.compile(r"[^\W\d_]+")
# The alphabet has only some letters of Greek and Vietnamese. These are what is left of them.
_PARTLY_HELD = re.compile(
    "(?=....).*[Α-ω]|(?i:[ơư]|đ[àáãâăêôìíòóù]|[àáâăêôìíòóùú]n[gh]$|^(?:và|các|có)$)"
)
_PARTLY_HELD_SHARE = 0.05  # of the words; Vietnamese has about a third


class _Word(NamedTuple):
    text: str
    scores: list[float]
    """Of each character."""
    start: int
    end: int
    """Columns of the strip, in the middle of the spaces around the word."""

    @property
    def is_doubtful(self) -> bool:
        unknown = "".join(filterfalse(is_word, _LETTERS.findall(self.text)))
        return len(unknown) > _LONGEST_NAME or min(self.scores) < (_CERTAIN if unknown else _LIKELY)


def recognise(strip: Pixels, turns: int = 0) -> tuple[str, float]:
    """The text of a line that is turned anticlockwise by `turns` quarters, and a score."""
    strip = np.rot90(strip, -turns)
    if min(strip.shape) < 3 or np.ptp(strip) < _FAINTEST:
        return "", 1.0
    words: list[_Word] = []
    for is_doubtful, group in groupby(_read_quickly(strip), lambda word: word.is_doubtful):
        run = list(group)
        words += _read(strip[:, run[0].start : run[-1].end], _FULL_HEIGHT) if is_doubtful else run
    return " ".join(word.text for word in words), _score(words)


def has_lost_letters(text: str) -> bool:
    """Whether more than a few names are in a language of which the recogniser drops letters."""
    words = _LETTERS.findall(text)
    held = sum(bool(_PARTLY_HELD.search(word)) for word in words if not word.istitle())
    return held >= max(2, _PARTLY_HELD_SHARE * len(words))


def legibility(strip: Pixels, turns: int) -> float:
    return _score(_read_quickly(np.rot90(strip, -turns)))


def _score(words: list[_Word]) -> float:
    return float(np.mean([score for word in words for score in word.scores] or 0))


def _read_quickly(strip: Pixels) -> list[_Word]:
    return _read(strip, _QUICK_HEIGHT, _QUICK_STRETCH)


def _read(strip: Pixels, height: int, stretch: float = 1) -> list[_Word]:
    if not strip.size:
        return []
    width = min(_WIDEST, max(8, round(stretch * height * strip.shape[1] / strip.shape[0])))
    sized = cv2.resize(strip, (width, height), interpolation=cv2.INTER_CUBIC)
    padding = max(0, _NARROWEST - width)
    likelihoods = networks.character_likelihoods(np.pad(sized, ((0, 0), (0, padding)), "edge"))
    best = likelihoods.argmax(axis=1)
    # A character may last for several steps.
    steps = np.flatnonzero((best > 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(networks.alphabet()[index] for index in best[steps])
    scores = likelihoods[steps, best[steps]].tolist()
    middles = ((steps + 0.5) * 8 * strip.shape[1] / width).astype(int).tolist()
    edges = [0, *middles, strip.shape[1]]
    return [
        _Word(word[0], scores[start:end], edges[start], edges[end + 1])
        for word in re.finditer(r"\S+", text)
        for start, end in [word.span()]
    ]
