"""Find the numbers in sentences. One number may be several words, as 1,234.5 and 305-1 are."""

import numpy as np
import pyarrow.compute as pc

from sdgcount.substance.cues import ROLES
from sdgcount.substance.phrasing import Mask, Phrasing, among
from sdgcount.text import arrays

DIGITS = b"0123456789"
_YEAR = r"^((fye?|cy)?(19[5-9]|20\d)\d|2100|fye?\d\d)$"
_PARTS = r"^(?P<before>[a-z]*)\d+(?P<after>.*)$"  # rm5, 20kg


class Numerals:
    """Number `i` runs from word `first[i]` to word `last[i]`. The masks have one value for each."""

    def __init__(self, phrasing: Phrasing) -> None:
        is_number, is_year, has_unit, is_spelled = _shapes(phrasing)
        self.words = words = np.flatnonzero(is_number.take(phrasing.ids))
        goes_on = among(phrasing.byte_after(words), b",.:/-") & phrasing.beside(words, 1)[1]
        goes_on &= among(phrasing.byte_after(words, 1), DIGITS) & (np.roll(words, -1) == words + 1)
        self.first, self.last = first, last = words[~np.roll(goes_on, 1)], words[~goes_on]

        ends = phrasing.ids[np.stack([first, last])]
        self.is_spelled: Mask = is_spelled[ends[0]]
        self.is_marked: Mask = (
            has_unit[ends].any(axis=0)
            | phrasing.has_sign(last, 1, "%％")
            | phrasing.has_sign(first, -1, "$£€¥₹")
            | phrasing.has_role(first, -1, "currency")
        )
        """It has a per cent sign or a currency, or its unit is written as part of it."""
        self.is_year: Mask = is_year[ends].any(axis=0) & ~self.is_marked
        self.has_unit = phrasing.has_role(last, 1, "unit")
        """Its unit follows as a word."""
        self.has_unit &= among(phrasing.byte_after(last), b" \n\t")
        self.is_long: Mask = (phrasing.letters(first) > 2) & among(phrasing.initials[first], DIGITS)
        """Of three digits or more, or with a decimal point."""
        self.is_long |= last > first

    def end_of(self, word: int) -> int:
        """The last word of the number that starts at a word, or else the word itself."""
        place = np.searchsorted(self.first, word)
        return int(self.last[place]) if word in self.first[place : place + 1] else word


def _shapes(phrasing: Phrasing) -> tuple[Mask, Mask, Mask, Mask]:
    """Of each distinct word: is it a number, a year, a number with its unit, a number in words?"""
    vocabulary = phrasing.vocabulary
    mixed = np.flatnonzero(~arrays.to_numpy(pc.ascii_is_alpha(vocabulary)))
    words = vocabulary.take(arrays.to_arrow(mixed))
    is_number, is_year, has_unit, is_spelled = np.zeros((4, len(vocabulary)), np.bool_)
    is_year[mixed] = arrays.to_numpy(pc.match_substring_regex(words, _YEAR))
    parts = pc.extract_regex(words, _PARTS)
    mixed = mixed[arrays.to_numpy(parts.is_valid())]
    before, after = parts.drop_null().flatten()
    is_bare = arrays.to_numpy(pc.binary_length(before)) == 0
    is_money = ROLES.holding(before) & ROLES.bits("currency") > 0
    has_unit[mixed] = is_money | (is_bare & (ROLES.holding(after) & ROLES.bits("unit") > 0))
    is_number[mixed] = is_bare & (arrays.to_numpy(pc.binary_length(after)) == 0)
    is_spelled[phrasing.ids[phrasing.having("number_word")]] = True
    return is_number | is_year | has_unit | is_spelled, is_year, has_unit, is_spelled
