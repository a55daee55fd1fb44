"""Put back together the words that typesetting took apart.

Each decision looks only at the word, its page and the dictionary, so not at how work was split.
Every pattern starts at the rare character and looks back from there, which keeps clean text cheap.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import product

from sdgcount.text.english import is_word
from sdgcount.text.miscoded import restore
from sdgcount.text.words import BLOCK_END

_LIGATURES = ("fi", "fl", "ff", "ti", "tt", "ffi", "ffl", "ft", "tf", "tti", "Th")
_UNMAPPED = "\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd-\uffff"
_LONGEST_WORD = 40
_SYLLABLE = 3  # letters
_NEARBY = 3000  # characters, about a page
# Dictionaries close these up, while reports write non-renewable and water-borne.
_HYPHENATED_STARTS = frozenset(["non", "self", "well", "anti", "follow"])
_HYPHENATED_ENDS = frozenset(["based", "borne", "free", "friendly", "related", "term"])
_LEFT = re.compile(r"[^\W\d_]*")

_HYPHEN = r"([-‐\u00ad])[ \t]*({})[ \t\n]*([^\W\d_]+)([^\s-]*)(\u2029[\t\n]?|[ \t]*)"
_LINE_END_HYPHEN, _PAGE_END_HYPHEN = (re.compile(_HYPHEN.format(end)) for end in "\n\f")
# Unmapped glyphs, the accents and letters that fonts give for ligatures, and real ligatures.
_GLYPH = f"[{_UNMAPPED}˘-˝ˆˇƟƩŌƞƫﬀ-ﬄ]"
_ODD_GLYPHS = re.compile(
    f"{_GLYPH}(?: ?[a-z]{{0,20}}(?:(?<=f[fil]) [a-z]{{1,20}})?{_GLYPH}){{0,2}} ?[a-z]*"
)
_SOFT_HYPHENS = re.compile(r"\u00ad[\w\u00ad]*")
_SPACED_LIGATURE = re.compile(r"f[fil] ([a-z]+)")
_SIGN_IN_WORD = re.compile(r"[!-&(-,/-@\[-`{-~](?<=[a-z].)([a-z]+)")
_GLUED_NUMBER = re.compile(r"[0-9](?<=[A-Za-z]{4}.)[0-9]{0,2}(?![^\W_])")
_DROP_CAP = re.compile(r"\n(?<=^[A-Z]\n)([a-z]+)", re.M)
_NOT_TEXT = re.compile(f"[{_UNMAPPED}]")

Repair = Callable[[str, re.Match[str]], str | None]


def mend(text: str) -> str:
    """Mend hyphens at line ends, soft hyphens, broken ligatures and glued footnote marks."""
    text = restore(text)
    if has_odd_glyphs := _ODD_GLYPHS.search(text):
        text = _repair(text, _ODD_GLYPHS, _odd_glyphs)
    text = _repair(text, _SPACED_LIGATURE, _spaced_ligature)
    text = _repair(text, _SIGN_IN_WORD, _sign_in_word)
    text = _repair(text, _GLUED_NUMBER, _glued_number)
    text = _repair(text, _DROP_CAP, _drop_cap)
    # Where this finds two words, it leaves a real hyphen between them.
    text = _repair(text, _LINE_END_HYPHEN, _line_end_hyphen)
    if "\u00ad" in text:
        text = _repair(re.sub("\u00ad(?=\\s*\\Z)", "-", text), _SOFT_HYPHENS, _soft_hyphens)
    return _NOT_TEXT.sub(" ", text) if has_odd_glyphs else text


def stitch(page: str, following: str) -> tuple[str, str]:
    """Two pages, with a word that is hyphenated across them whole on the first."""
    if not page[-_LONGEST_WORD:].rstrip().endswith("-"):
        return page, following
    joined = _repair(
        f"{page[-_NEARBY:].rstrip()}\f{following[:_NEARBY]}", _PAGE_END_HYPHEN, _line_end_hyphen
    )
    end, start = joined.split("\f")
    return f"{page[:-_NEARBY]}{end}\n", start + following[_NEARBY:]


def _repair(text: str, pattern: re.Pattern[str], repair: Repair) -> str:
    """Replace each match by what `repair` makes of it and the letters before it, if anything."""

    def replacement(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - _LONGEST_WORD) : match.start()]
        left = _LEFT.match(before[::-1])
        repaired = repair(left[0][::-1] if left else "", match)
        return match[0] if repaired is None else repaired

    return pattern.sub(replacement, text)


def _line_end_hyphen(left: str, match: re.Match[str]) -> str | None:
    hyphen, line_end, right, punctuation, after = match.groups()
    if not left:
        return None
    nearby = match.string[max(0, match.start() - _NEARBY) : match.end() + _NEARBY].lower()
    if _is_one_word(left, right, nearby, soft=hyphen == "\u00ad", same_page=line_end == "\n"):
        if BLOCK_END in after:  # the block has no line left to break
            return right + punctuation + (after if line_end == "\n" else BLOCK_END + line_end)
        return right + punctuation + line_end
    return "-" + match[0][1:]


def _is_one_word(left: str, right: str, nearby: str, *, soft: bool, same_page: bool) -> bool:
    if right[0].isupper() and not (left + right).isupper():
        return False
    left, right = left.lower(), right.lower()
    if left == right or _is_doubled(left, right):
        return False
    # The author's own spelling on the same page decides, where there is one.
    if (solid := left + right in nearby) != (f"{left}-{right}" in nearby):
        return solid
    if (left in _HYPHENATED_STARTS and is_word(right)) or right in _HYPHENATED_ENDS:
        return False
    if is_word(left + right):
        return True
    if soft:  # some programs write every hyphen as a soft one
        return not (is_word(left) and is_word(right) and len(right) > 3)
    # In another language, a last syllable may happen to be English: pelabu-ran, Unterneh-men.
    is_syllable = len(right) <= _SYLLABLE < len(left) and not is_word(left)
    return same_page and len(right) > 1 and (is_syllable or not is_word(right))


def _is_doubled(left: str, right: str) -> bool:
    """Malay doubles words, also within affixes: berbeza-beza, tumbuh-tumbuhan."""
    shorter, longer = sorted((left, right), key=len)
    return len(shorter) > _SYLLABLE and (longer.endswith(shorter) or longer.startswith(shorter))


def _soft_hyphens(left: str, match: re.Match[str]) -> str:
    """Within a line they are unseen, unless the font gives that code to the ordinary hyphen."""
    parts = [left, *match[0].split("\u00ad")[1:]]
    is_hyphen = all(is_word(part) or part.isdecimal() for part in parts) and not is_word(
        "".join(parts)
    )
    return match[0].replace("\u00ad", "-" * is_hyphen)


def _odd_glyphs(left: str, match: re.Match[str]) -> str | None:
    """Try ligatures for the glyphs, with and without the space that often follows one."""
    pieces = re.split(f"({_GLYPH})", match[0])
    # A glyph before a space and a whole word is a bullet, though `fl` + `at` would be a word.
    if not left and (not pieces[2].strip() or (pieces[2][0] == " " and is_word(pieces[2][1:]))):
        return None
    for end in range(len(pieces), 2, -2):  # all the glyphs, then fewer: they may be in two words
        *inner, last = pieces[:end]
        choices = [
            _readings(piece) if i % 2 else [piece.replace(" ", "")] for i, piece in enumerate(inner)
        ]
        stems = ["".join(choice) for choice in product(*choices)]
        closed = next(
            (s + last.replace(" ", "") for s in stems if is_word(left + s + last.replace(" ", ""))),
            None,
        )
        apart = next((s + last for s in stems if last[:1] == " " and is_word(left + s)), None)
        stands_alone = not closed or last == " " or is_word(last[1:])
        if best := apart if apart and left and stands_alone else closed:
            return best + _repair("".join(pieces[end:]), _ODD_GLYPHS, _odd_glyphs)
    return None


def _readings(glyph: str) -> Sequence[str]:
    return [unicodedata.normalize("NFKC", glyph)] if "ﬀ" <= glyph <= "ﬄ" else _LIGATURES


def _spaced_ligature(left: str, match: re.Match[str]) -> str | None:
    start, right = left + match[0][:2], match[1]
    apart = len(start) > 2 and is_word(start) and is_word(right)
    return match[0].replace(" ", "") if not apart and is_word(start + right) else None


def _sign_in_word(left: str, match: re.Match[str]) -> str | None:
    """Some fonts map `ti` to any free code: educa5on, innova>ve."""
    right = match[1]
    if len(left + right) < 5 or (len(right) > 2 and is_word(left) and is_word(right)):
        return None
    return next((g + right for g in _LIGATURES if is_word(left + g + right)), None)


def _drop_cap(left: str, match: re.Match[str]) -> str | None:
    return (
        match[1] if is_word(left + match[1]) and not (left in "AI" and is_word(match[1])) else None
    )


def _glued_number(left: str, match: re.Match[str]) -> str | None:
    return " " + match[0] if is_word(left) else None
