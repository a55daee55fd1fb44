"""Where the words of a line part, when its spaces and its gaps disagree.

Gaps are in font sizes. Where a gap could be either, the dictionary decides.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from sdgcount.text.english import is_word, split_into_words

WORD_GAP = 0.1
"""Beyond the spacing of the letters. A narrower gap is kerning."""
SAME_GAP = 0.05
NO_GAP = -9.0
_PLAIN_GAP = 0.2  # parts even the letters of a word
_LIKE_A_SPACE = 0.75  # of the usual one in its line
_LIKE_THE_WIDEST = 0.4  # narrower spaces may be PDFium's own, between letters placed one by one
_FEWEST_SPACES = 5
_TIGHTEST_SPACE = 0.12
_TOUCHING = 0.03
_TRACKED = 0.04
_SPACED_LETTERS = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\S)")
_LETTERS = re.compile(r"[^\W\d_]+")


def respace(
    chars: str, gaps: Sequence[float], spaced: Sequence[bool], earlier: float
) -> tuple[str, float]:
    """The glyphs as words, and their tracking. Gap `i` lies after glyph `i`.

    A short word or a figure cannot show its tracking, but may share that of the `earlier` text.
    """
    is_alike = earlier > WORD_GAP and abs(median(gaps) - earlier) < SAME_GAP
    tracking = _tracking(chars, gaps, spaced) or earlier * is_alike
    wider = [gap - tracking for gap in gaps]
    # In a tight line, a gap is measured against the line's own spaces.
    spaces = [gap for gap, space in zip(wider, spaced, strict=True) if space or gap > WORD_GAP]
    least = _LIKE_THE_WIDEST * max(spaces, default=0)
    spaces = [gap for gap in spaces if gap > least]
    usual = median(spaces) if len(spaces) >= _FEWEST_SPACES else 0
    enough = _LIKE_A_SPACE * usual if usual > WORD_GAP - _TOUCHING else _PLAIN_GAP
    sure = [
        i + 1
        for i, (gap, space) in enumerate(zip(wider, spaced, strict=True))
        if gap > (min(enough, WORD_GAP) if space else min(max(enough, WORD_GAP), _PLAIN_GAP))
    ]
    # PDFium puts spaces between letters that are tracked this widely, so those say nothing.
    trusted = [False] * len(gaps) if tracking > WORD_GAP else spaced
    words = [
        word
        for start, end in pairwise([0, *sure, len(chars)])
        for word in _words(chars[start:end], wider[start : end - 1], trusted[start : end - 1])
    ]
    if (
        tracking > _PLAIN_GAP
        and not is_alike
        and all(spaced)
        and not any(map(_is_long_word, words))
    ):
        words = [split_into_words(chars) or " ".join(chars)]  # typed with one space throughout
    return " ".join(words), tracking


def close_up(text: str) -> str:
    """Letters typed with spaces, among other words of the same line."""
    return _SPACED_LETTERS.sub(lambda run: split_into_words(run[0][::2]) or run[0], text)


def _tracking(chars: str, gaps: Sequence[float], spaced: Sequence[bool]) -> float:
    between = [
        i
        for i, gap in enumerate(gaps)
        if gap != NO_GAP and (chars[i : i + 2].isalpha() or not spaced[i])
    ]
    if len(between) < 2:
        return 0
    usual = median(gaps[i] for i in between)
    if abs(usual) < _TRACKED or (len(between) < 3 and usual > WORD_GAP and not is_word(chars)):
        return 0
    return usual if usual > -WORD_GAP else 0  # no type is that tight: the font misstates its widths


def _words(chars: str, gaps: Sequence[float], spaced: Sequence[bool]) -> Iterator[str]:
    start = 0
    doubtful = [i + 1 for i, gap in enumerate(gaps) if spaced[i] or gap > WORD_GAP]
    if doubtful and not _is_long_word(chars):
        for cut, end in pairwise([*doubtful, len(chars)]):
            if _parts(chars[start:cut], chars[cut:end], gaps[cut - 1], spaced[cut - 1]):
                yield chars[start:cut]
                start = cut
    yield chars[start:]


def _parts(left: str, right: str, gap: float, spaced: bool) -> bool:
    if not (left[-1].isalpha() and right[0].isalpha()):
        # A narrow figure, such as 1, has room on both sides.
        if spaced:
            return right[0] not in "-‐,." and (gap > _TOUCHING or left[-1] == "f")
        return not (left[-1] + right[0]).strip(".,").isdecimal()
    before, after = _LETTERS.findall(left)[-1], _LETTERS.findall(right)[0]
    if is_word(before + after):
        return False
    # An overhanging letter, such as an italic f, hides a real space.
    are_words = all(is_word(word) and (len(word) > 1 or word in "aAI") for word in (before, after))
    if not spaced:
        return are_words or (gap > _TIGHTEST_SPACE and min(len(before), len(after)) > 1)
    return gap > _TOUCHING or are_words or before[-1] == "f"


def _is_long_word(chars: str) -> bool:
    letters = chars.strip("()“”\"'.,;:!?")
    return len(letters) > 2 and is_word(letters)
