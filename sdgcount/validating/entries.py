"""What a coder typed in a cell. A `ValueError` says what is wrong with it, and the fix."""

import re
import unicodedata

from sdgcount.files.tables import whole_number
from sdgcount.goals import NAMES
from sdgcount.workspace.measures import DEEPEST

_NONE = re.compile(r"(none|no( goals?| sdgs?)?|nil|0([.,]0+)?)\.?")
_SPELLINGS = (r"\W*".join(re.findall(r"\w+", name.lower())) for name in NAMES.values())
_NAMES = re.compile(rf"[-–:.]? ?(?:({')|('.join(_SPELLINGS)}))")
"""Group `n` is the name of goal `n`."""
_FILLER = re.compile(r"(sdg|goal)s? ?[-:#]?|and|[,;、&+|()\[\]]|\.(?= |$)")
_DATE = re.compile(
    r"\d ?[-–/:] ?\d|\d\.\d+\.|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b"
)
_AS_TEXT = "type the goals with semicolons, as in 7; 13"


def goals_in(cell: str, has_decimal_commas: bool = False) -> frozenset[int] | None:
    """None for a blank, which is not coded."""
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().removeprefix("'").split())
    if not text or _NONE.fullmatch(text):
        return frozenset() if text else None
    text = re.sub(r"^(\d\d?)[.,]0+$", r"\1", text)
    text = re.sub(r"^([1-9]\d?) ?/ ?([1-9]\d?)$", r"\1 \2", text)  # a date has a year or a month
    text = _NAMES.sub(lambda name: f" {name.lastindex} ", text)
    if _DATE.search(text):
        raise ValueError(f"{cell!r} looks like a date, a time or a range: {_AS_TEXT}")
    if re.search(r"\d\.\d", text):
        raise ValueError(f"{cell!r} is a decimal number or a target: {_AS_TEXT}")
    if has_decimal_commas and re.fullmatch(r"\d+,1", text):
        raise ValueError(f"{cell!r} is also what a spreadsheet makes of {cell}0: {_AS_TEXT}")
    words = _FILLER.sub(" ", text).split()
    if not words or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise ValueError(f"{cell!r} is neither goal numbers nor none: {_AS_TEXT}, or none")
    if strays := [word for word in words if int(word) not in NAMES]:
        raise ValueError(f"{cell!r} has {strays[0]}, which is no goal from 1 to 17: {_AS_TEXT}")
    return frozenset(map(int, words))


def depth_in(cell: str) -> int | None:
    text = cell.lower().removeprefix("depth").strip()
    if text in ("", "-", "–", "na", "n/a", "nan"):  # as goals, these might mean none or not coded
        return None
    depth = 0 if _NONE.fullmatch(text) else whole_number(text)
    if depth is None or depth > DEEPEST:
        raise ValueError(f"the depth {cell!r} is not one number from 0 to {DEEPEST}")
    return depth
