"""Tell gibberish from language, as a font with a wrong character map raises no error."""

import re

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
    words = re.findall(r"[^\W\d_]{4,}", text)
    known = sum(len(word) for word in words if is_word(word))
    known += sum(map(len, re.findall(r"(?:https?:|www\.)\S+|@\w+\.\w+", text)))
    return known > _MOSTLY_WORDS * len(re.sub(r"[\s\d.,%-]", "", text))


def is_gibberish(text: str) -> bool:
    return looks_odd(text) and not reads_as_words(text)


def may_be_garbled(text: str) -> bool:
    """Whether the little that one page has of a font leaves a doubt."""
    if " the " in text or " and " in text:
        return False
    wordy = " ".join(_TOKEN.findall(text))
    is_odd = _is_surprising(wordy, 4) and not reads_as_words(wordy)
    return is_odd or bool(_lost_capitals(text))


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
