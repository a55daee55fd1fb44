"""The titles that reports give their sections, and what each one means for the search."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from sdgcount.languages import any_of, words


class TitleKind(IntEnum):
    """Of two readings of one title, the higher wins."""

    UNKNOWN = 0
    TOPIC = 1
    """A usual subject within a sustainability section."""
    AMBIGUOUS = 2
    """A section of an annual report, but also a heading within sustainability sections."""
    ANNEX = 3
    """A data table, index or assurance report, which belongs to the section before it."""
    OTHER = 4
    """Certainly another section of an annual report."""
    INFORMAL = 5
    """May name the sustainability section, or only a paragraph of another section."""
    FORMAL = 6
    """Names the sustainability section."""

    @property
    def is_section(self) -> bool:
        return self >= TitleKind.INFORMAL

    @property
    def is_subject(self) -> bool:
        return self in (TitleKind.TOPIC, TitleKind.ANNEX)


def title_pattern(name: str) -> re.Pattern[str]:
    """For a title's `key`, which has no spaces: letter-spacing and kerning make them unreliable."""
    pattern = any_of("titles", name)
    while part := re.search(r"<(\w+)>", pattern):
        pattern = pattern.replace(part[0], any_of("title_parts", part[1]))
    return re.compile(pattern.replace(" ", ""))


_TOPIC = title_pattern("topic")
_EMBELLISHED = title_pattern("embellished")
_FAMILIES = {kind: title_pattern(kind.name.lower()) for kind in TitleKind if kind > TitleKind.TOPIC}

ACCOUNTS = title_pattern("accounts")
SUSTAINABILITY_REPORT = re.compile(any_of("documents", "sustainability_report"), re.I)
ANNUAL_REPORT = re.compile(any_of("documents", "annual_report"), re.I)
REPORT_TITLE = re.compile(f"(?:{ANNUAL_REPORT.pattern}|{SUSTAINABILITY_REPORT.pattern})", re.I)
CONTINUED = re.compile(any_of("pages", "continued"), re.I)
_DECORATION = re.compile(rf"{any_of('pages', 'decoration')}|^\W*([a-h]|[ivx]+)[.)]\s")
_AND = f" {words('references', 'and')[0]} "
_REPEATED_WORDS = re.compile(r"\b(\w[\w ]+?) \1\b")  # fake bold and shadows print twice
_NOT_LATIN = re.compile("[^a-z]+")
_NOT_CHINESE = re.compile("[^\u4e00-\u9fff]+")
_SEPARATOR = re.compile(r"\s[-–—/l]\s|[|•·:>]|//")


def key(title: str) -> str:
    """A title's letters alone, without numbering, year or "continued"."""
    return next(iter(_keys(title)), "")


@lru_cache(maxsize=4096)
def _keys(title: str) -> tuple[str, ...]:
    """One for each script, since Hong Kong's reports give a title in two."""
    text = unicodedata.normalize("NFKD", title).casefold().replace("&", _AND)
    text = _REPEATED_WORDS.sub(r"\1", _DECORATION.sub("", CONTINUED.sub("", text)))
    return tuple(filter(None, (_NOT_LATIN.sub("", text), _NOT_CHINESE.sub("", text))))


@lru_cache(maxsize=4096)
def kind_of(title: str) -> TitleKind:
    """What the title means, taken whole."""
    keys = _keys(title)
    for kind, pattern in reversed(_FAMILIES.items()):
        if any(map(pattern.fullmatch, keys)):
            return kind
    return TitleKind.TOPIC if any(map(_TOPIC.search, keys)) else TitleKind.UNKNOWN


def subject_words(text: str) -> int:
    """How often a text names a usual subject of sustainability sections."""
    return len(_TOPIC.findall(text.casefold()))


def parts(title: str) -> list[str]:
    """Of a title such as "Acme Berhad | Sustainability Statement"."""
    return [part.strip() for part in _SEPARATOR.split(title) if part.strip()]


def kind_of_any_part(title: str) -> TitleKind:
    """For an entry of the contents, which can be read more freely than a line on a page."""
    whole = kind_of(title)
    if whole > TitleKind.TOPIC:
        return whole
    if _EMBELLISHED.fullmatch(key(title)):
        return TitleKind.FORMAL
    return max(map(kind_of, parts(title)), default=whole)


def tidy(title: str) -> str:
    """For showing: on one line, without control characters or "(cont'd)"."""
    shown = "".join(char if char.isprintable() else " " for char in CONTINUED.sub("", title))
    return " ".join(re.sub(r"[(\[][\s.]*[)\]]", "", shown).split())
