"""Characters that a program on the way has turned into others, by a fault that can be undone."""

import re
from collections.abc import Iterable
from itertools import chain

from sdgcount.text.english import is_word

_PAIRS = ("fb", "ff", "fh", "fi", "fj", "fk", "fl", "ft", "tf", "ti", "tt", "Th")
# Ghostscript 10.0, as in many tools that shrink PDFs, shifts a ligature's letters by a byte,
# and adds a third to the second. For tti that gives no character.
_SHIFTED = {"".join(chr(ord(letter) << 8) for letter in pair): pair for pair in _PAIRS} | {
    "\u6600\ucf00": "fﬁ",
    "\u6600\ud200": "fﬂ",
    "\u7400\ufffd": "t\ufffd",
}
_SHIFTED_LIGATURE = re.compile("|".join(_SHIFTED))
# It cuts other fonts' ligatures down to one byte: to û for fi, ü for fl, f for ff and o for ffi.
_CUT = str.maketrans({"û": "fi", "ü": "fl"})
_CUT_TO_PLAIN = {"f": "ff", "o": "ffi"}
_WITH_CUT = re.compile(r"\b(?=\w\w)[A-Za-z]*[ûü][a-zûü]*\b")  # alone, it is a Wingdings tick
_WORD = re.compile(r"[^\W\d_]{3,}")
# English that was saved on a Chinese Windows, as GBK, is taken for Windows-1252.
_FROM_GBK = {sign.encode("gbk").decode("cp1252"): sign for sign in "‘’“”—―–…·×°\u3000àáèéêíóúü"}
_GBK_SIGN = re.compile("|".join(_FROM_GBK))
# Quotes of Windows that were taken for letters of Mac Roman: the companyís ìgreenî bond.
_FROM_MAC = str.maketrans("ëíìî", "‘’“”")
_WITH_MAC_QUOTES = re.compile(r"\b(?=[A-Za-z]*[ëíìî])[ëì]?([A-Za-z]{3,})(?:ís|(?<=s)í|î)?\b")


def restore_shifted_ligatures(text: str) -> str:
    """The text keeps its length, so each character keeps its place on the page."""
    if not _has_any(text, "\u5400\u6600\u7400"):
        return text
    return _SHIFTED_LIGATURE.sub(lambda pair: _SHIFTED[pair[0]], text)


def restore(text: str) -> str:
    text = _restore_cut_ligatures(restore_shifted_ligatures(text))
    if _has_any(text, "¡¨"):
        text = _GBK_SIGN.sub(lambda pair: _FROM_GBK[pair[0]], text)
    return _WITH_MAC_QUOTES.sub(_quoted, text) if _has_any(text, "íìî") else text


def _restore_cut_ligatures(text: str) -> str:
    """Plain letters are doubted only on a page where û or ü has proved to be a ligature."""
    if not _has_any(text, "ûü"):
        return text
    restored = _WITH_CUT.sub(lambda word: _first_word(word[0], [word[0].translate(_CUT)]), text)
    return text if restored == text else _WORD.sub(_with_plain_ligature, restored)


def _with_plain_ligature(match: re.Match[str]) -> str:
    word = match[0]
    places = ((i, _CUT_TO_PLAIN[char]) for i, char in enumerate(word) if char in _CUT_TO_PLAIN)
    return _first_word(word, (word[:i] + letters + word[i + 1 :] for i, letters in places))


def _first_word(word: str, readings: Iterable[str]) -> str:
    return next(filter(is_word, chain([word], readings)), word)


def _quoted(word: re.Match[str]) -> str:
    """Shorter words are English by chance, as in París."""
    is_long = len(word[1]) > 3 or word[0][0] in "ëì"
    is_english = word[1].isupper() or (is_long and is_word(word[1]))
    return word[0].translate(_FROM_MAC) if is_english else word[0]


def _has_any(text: str, chars: str) -> bool:
    """Many times quicker than a pattern."""
    return any(char in text for char in chars)
