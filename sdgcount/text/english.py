"""Whether a word is English."""

import gzip
import json
import re
from collections.abc import Container
from functools import cache
from importlib import resources

COMMONEST = frozenset(["the", "and", "of", "to", "for", "our", "is", "with", "that", "are", "we"])
_SHORT_WORDS = COMMONEST | {"on", "in", "no", "all", "air", "sea", "net", "use"}
_LONGEST_HEADING = 80  # letters
# The dictionary is American, and older than some words of this field.
_TO_AMERICAN = {
    re.compile(r"(?<=\w\w[iy])s(?=ation|ab[il]|ant$|e(?:[ds]?|rs?)$|ing$)"): "z",
    re.compile(r"(?<=\w\wo)u(?=r)|(?<=gram)me|(?<=mo)u(?=ld)"): "",
    re.compile(r"(?<=\w\w[bt])re(?=s?$)"): "er",
    re.compile(r"(?<=fen)c(?=es?$)"): "s",
}
_NEWER = re.compile(
    r"(decarboniz|digitaliz|upskill|reskill|whistleblow|offsett)(e[drs]?|ing|ation)?$"
)
_COMPOUNDS = frozenset(["wastewater", "wellbeing", "lifecycle", "stormwater", "cybersecurity"])


@cache
def _dictionary() -> Container[str]:
    """Loaded when first asked, and without the checker itself, which takes twice as long."""
    packed = resources.files("spellchecker").joinpath("resources", "en.json.gz").read_bytes()
    words: dict[str, int] = json.loads(gzip.decompress(packed))
    return words


def is_word(word: str) -> bool:
    word = word.lower()
    if word in _dictionary() or word in _COMPOUNDS:
        return True
    for british, american in _TO_AMERICAN.items():
        word = british.sub(american, word)
    return word in _dictionary() or bool(_NEWER.match(word))


def split_into_words(letters: str) -> str:
    """`LIFEBELOWWATER` as the fewest words, or nothing if it is not made of words."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, min(len(letters), _LONGEST_HEADING) + 1):
        pieces = ((before, letters[start:end]) for start, before in best.items())
        if options := [
            [*before, piece]
            for before, piece in pieces
            if piece.lower() in _SHORT_WORDS or (len(piece) > 3 and is_word(piece))
        ]:
            best[end] = min(options, key=len)
    return " ".join(best.get(len(letters), ()))
