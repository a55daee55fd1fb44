"""Recognise pages whose words a rule prescribes: Bursa's indicator table and content indexes.

Such a page says the same in every report. It is recognised by its rows, since a continued page
has no title. A page that is mostly the company's own prose is never one, whatever it quotes.
"""

import re
import string
from enum import StrEnum

from sdgcount import languages

MIN_ROWS = 4
MAX_LETTERS_PER_ROW = 450
"""About 80 words. With more to a row, most of the page is the company's own answer."""
MAX_TABLE_SENTENCES = 5
"""Room for an introduction and footnotes. A chapter that shows a few indicators has more."""
MAX_PLATFORM_SENTENCES = 15
"""Under the platform's own column heads there is room for a column of remarks too."""
MIN_BREAKDOWN_ROWS = 8


class Prescribed(StrEnum):
    INDICATOR_TABLE = "indicator table"
    CONTENT_INDEX = "content index"


_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_ALPHANUMERIC = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())


def _squash(text: str) -> bytes:
    """Lower-case letters and digits alone, since OCR and narrow cells move the spaces."""
    return text.encode("ascii", "ignore").translate(_LOWER, _NOT_ALPHANUMERIC)


def _phrases(key: str) -> tuple[bytes, ...]:
    return tuple(map(_squash, languages.words("prescribed", key)))


_INDICATORS = _phrases("indicators")
_PLATFORM = _phrases("platform")
_BURSA_CODE = re.compile(rb"bursa[cs]\d\d?[a-e]")
_BREAKDOWN_ROW = re.compile(rb"(?:%s)\d" % b"|".join(_phrases("breakdowns")))
_SENTENCE_END = re.compile(r"\.(?<=[a-z]{3}\.)\s")

# The code of a disclosure: GRI Standards, GRI G4, HKEX, SASB and ESRS.
_CODE = (
    r"(?:(?:[23]|10[1-3]|20[1-7]|30[1-8]|4[01]\d)-\d\d?|G4-(?:[A-Z]{0,2}\d\d?|DMA)|[AB]\d\.\d"
    r"|[A-Z]{2}-[A-Z]{2}-\d{3}[a-z]\.\d|[ESG]\d-\d\d?)"
)
_CODE_AND_TITLE = re.compile(rf"(?<![\w,-]){_CODE}[\s:–-]+[A-Z][a-z]")
# In a line or cell of its own: a table that is read column by column gives all codes first.
_CODE_ALONE = re.compile(rf"(?:^|\t) ?(?:GRI )?({_CODE})(?=[^\S\n]{{0,3}}(?:\t|$))", re.M)
# Each of those codes holds one of these, which are found ten times as quickly.
_CODE_SIGNS = re.compile(r"-(?:[A-Z]{0,2}\d|DMA)"), re.compile(r"\.(?<=[AB]\d\.)")
_TCFD_ROWS = _phrases("tcfd_rows")
_TCFD_SIGNS = _phrases("tcfd_signs")
_TABLE_SIGNS = _phrases("table_signs")
_INDEX_SIGNS = _phrases("index_signs")


def is_prescribed(text: str) -> bool:
    return prescribed_kind(text) is not None


def prescribed_kind(text: str) -> Prescribed | None:
    """What one page's text is, or None for an ordinary page."""
    squashed = _squash(text)
    if _is_content_index(text, squashed):
        return Prescribed.CONTENT_INDEX
    return Prescribed.INDICATOR_TABLE if _is_indicator_table(text, squashed) else None


def _is_indicator_table(text: str, squashed: bytes) -> bool:
    sentences = len(_SENTENCE_END.findall(text))
    if sentences > MAX_PLATFORM_SENTENCES:
        return False
    from_platform = any(phrase in squashed for phrase in _PLATFORM)
    if sentences > MAX_TABLE_SENTENCES and not from_platform:
        return False
    if not any(sign in squashed for sign in _TABLE_SIGNS):
        return False
    indicators = sum(phrase in squashed for phrase in _INDICATORS)
    rows = max(indicators, len(set(_BURSA_CODE.findall(squashed))))
    # One indicator's breakdown by age and gender can fill a page.
    continued = len(_BREAKDOWN_ROW.findall(squashed)) >= MIN_BREAKDOWN_ROWS
    return rows >= MIN_ROWS or continued or (from_platform and rows > 0)


def _is_content_index(text: str, squashed: bytes) -> bool:
    needed = max(MIN_ROWS, len(squashed) / MAX_LETTERS_PER_ROW)
    if any(sign in squashed for sign in _TCFD_SIGNS):
        needed -= sum(phrase in squashed for phrase in _TCFD_ROWS)
    if sum(len(sign.findall(text)) for sign in _CODE_SIGNS) < needed:
        return False
    if not any(sign in squashed for sign in _INDEX_SIGNS):
        return False
    if len(_CODE_AND_TITLE.findall(text)) >= needed:
        return True
    # Prose has codes in its margin too, but more sentences than codes.
    codes = len(set(_CODE_ALONE.findall(text)))
    return codes >= needed and codes > len(_SENTENCE_END.findall(text))
