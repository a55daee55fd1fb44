"""What a word is, and what may stand between two words."""

import unicodedata
from functools import cache

# Flags for the gap before a word. Spaces, line breaks, hyphens and apostrophes set none.
AMPERSAND = 1
PAUSE = 2  # any other punctuation
STOP = 4  # the end of a sentence, or a bullet
BREAK = 8  # the start of a separate text or block, which nothing may cross

BLOCK_END = "\u2029"
"""Ends a paragraph, heading, cell or label. In `out/text`, a line break follows it,
or a tab where the row of a table goes on."""

INVISIBLE = "\u00ad\u200c\u200d\u2060\ufeff"  # soft hyphen and joiners: no reader sees a split
_WITHOUT_INVISIBLE = str.maketrans("", "", INVISIBLE)
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"  # CO₂ is one word
_JOINERS = "-‐‑‒–−－'’‘ʻ`´\u200b⁰¹²³⁴⁵⁶⁷⁸⁹"  # a raised digit is a footnote mark
_STOPS = ".!?…。！？•●▪■◦‣➢►"


@cache
def stand_in(char: str) -> str:
    """The ASCII character of the same kind: `a` (in a word), a space, `&`, `,` or `.`.

    The end of a block is `#`.
    """
    if char == BLOCK_END:
        return "#"
    category = unicodedata.category(char)
    if category[0] in "LM" or category in ("Nd", "Nl") or char in _SUBSCRIPTS or char in INVISIBLE:
        return "a"
    if char.isspace() or char in _JOINERS:
        return " "
    if char in "&＆":
        return "&"
    return "." if char in _STOPS else ","


def normalise(word: str) -> str:
    """The form under which a run of word characters is counted. Empty if nothing is visible."""
    visible = word.translate(_WITHOUT_INVISIBLE)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    # A few compatibility forms expand to punctuation, such as ŀ to l·.
    return folded if folded.isalpha() else "".join(c for c in folded if stand_in(c) == "a")
