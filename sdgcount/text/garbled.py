"""Tell gibberish from language, as a font with a wrong character map raises no error."""

import re
from collections import Counter
from itertools import pairwise

from sdgcount.text.english import is_word

# Roughly the surprise, in tenths of a bit, of each character in a language with Latin letters.
_NEUTRAL = 43
_SURPRISE = {
    33: "eai",
    38: "ontrs",
    47: "ludchmg",
    55: "pbkfy",
    62: "vw",
    85: "jxzq",
    _NEUTRAL: "0123456789 \t\n\r.,-()%_:/",
}
_TABLE = bytes(
    next((cost for cost, chars in _SURPRISE.items() if chr(byte).lower() in chars), 80)
    for byte in range(256)
)
_CONSONANTS = bytes(ord("c" if chr(b) in "bcdfghjklmnpqrstvwxz" else " ") for b in range(256))
_CLUSTER = 100  # for four small consonants in a row, which gives away letters that are only swapped
# Glyph numbers taken for characters land in these blocks. Other scripts are left out, not judged.
_RARE = re.compile("[\x80-\x9f\xc0-\xff\u0100-\u036f\ue000-\uf8ff\ufffd]")
_GIBBERISH = 49.5
_SHORTEST = 12
_LONGEST_LINE = 200
_MOSTLY_WORDS = 0.4
_TOKEN = re.compile(r"[^\s\d.,%()/:;_-]{3,}")
# A sign or a digit where a capital should be, as in 3OCIAL, and small letters as capitals.
_SIGN_FOR_CAPITAL = re.compile(r"[!-:](?<![A-Za-z0-9].)([A-Z]{3,})")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2e80-\ud7ff]")
_SMALL_L = re.compile("(?<=[a-z])I|(?<=[A-Z])I(?=[a-z])")
_NUMBER = re.compile(r"\b\d+\b")
_MISFITS = 2  # characters; one may be of an unusual design
_FITTING = 0.8  # share of the letters
_GAINED = 0.15  # share of a font's characters
_LOOKED_AT = 30  # characters of a font on a page
_SAMPLE = 20  # characters of words, from which a font can be judged
_WORDY = 0.5  # share of a font's characters; formulas and tables have less


def looks_odd(text: str) -> bool:
    """A cheap sign: too many unlikely characters. Codes and web addresses show it too."""
    if len(text) < _SHORTEST or (" the " in text and len(text) < _LONGEST_LINE):
        return False
    return _is_surprising(text, _SHORTEST)


def _is_surprising(text: str, shortest: int) -> bool:
    data = (text if text.isascii() else _RARE.sub("\x01", text)).encode("ascii", "ignore")
    surprise = sum(data.translate(_TABLE)) + _CLUSTER * data.translate(_CONSONANTS).count(b"cccc")
    return len(data) >= shortest and surprise > _GIBBERISH * len(data)


def reads_as_words(text: str) -> bool:
    """Whether a fair part of the text is English words or web addresses."""
    known = _in_words(text) + sum(map(len, re.findall(r"(?:https?:|www\.)\S+|@\w+\.\w+", text)))
    return known > _MOSTLY_WORDS * len(re.sub(r"[\s\d.,%-]", "", text))


def _in_words(text: str) -> int:
    return sum(len(word) for word in _LONG_WORD.findall(text) if is_word(word))


def is_gibberish(text: str) -> bool:
    return looks_odd(text) and not reads_as_words(text)


def may_be_garbled(text: str) -> bool:
    """Whether the little that one page has of a font leaves a doubt."""
    if " the " in text or " and " in text:
        return False
    wordy = " ".join(_TOKEN.findall(text))
    is_odd = _is_surprising(wordy, 4) or bool(_OTHER_SCRIPT.search(wordy))
    return (is_odd and not reads_as_words(wordy)) or bool(_lost_capitals(text))


def is_garbled(text: str) -> bool:
    """Whether all that is set in one font has the shape of words, but is no language."""
    if _lost_capitals(text) > max(1, len(text) / 150):
        return True
    wordy = sum(map(len, _TOKEN.findall(text)))
    return wordy >= max(_SAMPLE, _WORDY * len(text.replace(" ", ""))) and is_gibberish(text)


def _lost_capitals(text: str) -> int:
    return sum(
        not is_word(match[1]) and is_word(chr(ord(match[0][0]) + 32) + match[1])
        for match in _SIGN_FOR_CAPITAL.finditer(text)
    )


def unvouched(text: str) -> list[str]:
    """The commonest characters that stand in no English word. A lone one may be a bullet."""
    tokens = set(re.findall(r"[^\s.,]{2,}", text))
    words = " ".join(filter(is_word, _LONG_WORD.findall(text)))
    others = Counter("".join(sorted(tokens)).translate(dict.fromkeys(map(ord, words))))
    return [char for char, _ in others.most_common(_LOOKED_AT)]


def looks_right(looks: dict[str, str]) -> bool:
    """Whether the plain letters' glyphs fit them, which clears a language with odd spelling."""
    fits = [look == char for char, look in looks.items() if char.isascii() and char.isalpha()]
    return sum(fits) > max(_MISFITS, _FITTING * len(fits), len(looks) / 3)


def looks_otherwise(text: str, looks: dict[str, str]) -> bool:
    """Whether the characters that the glyphs look like show the font's map to be wrong."""
    wrong = {char: look for char, look in looks.items() if look not in (char, "")}
    if len(wrong) < _MISFITS:
        return False
    seen = _SMALL_L.sub("l", text.translate(str.maketrans(wrong)))
    in_numbers = {c for number in _NUMBER.finditer(seen) for c in text[slice(*number.span())]}
    for_digits = in_numbers.intersection(wrong)
    latin = [char in wrong for char in looks if char.isascii() and char.isalpha()]
    # PDFium reverses what it takes for Hebrew or Arabic.
    gained = max(_in_words(seen), _in_words(seen[::-1])) - _in_words(text)
    return (
        sum(map(str.isdecimal, for_digits)) >= _MISFITS
        or len({wrong[char] for char in for_digits}) > _MISFITS  # a Greek delta is much like a 6
        or sum(latin) > max(_MISFITS, len(latin) / 2)
        # Other alphabets share many shapes with ours, but they make no English words.
        or gained > max(4, _GAINED * len(text))
    )


def has_split_word(text: str) -> bool:
    """Also by the loss of a doubled letter: PDFium drops one whose code is that of a space."""
    return any(
        not (is_word(a) and is_word(b)) and (is_word(a + b) or is_word(a + a[-1] + b))
        for a, b in pairwise(re.findall(r"[^\W\d_]+", text))
    )
