"""What a file's name says about its company, its year and its place in a filing."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from sdgcount.sections.titles import tidy

_PART = re.compile(
    r"(?i)(?<![a-z])(?:(?:part|pt|vol|volume|bahagian) ?(?:\d+|[ivx]+|[a-d]|one|two|three)"
    r"(?: ?of ?\d+)?|(?:pages?|pg) ?\d+ (?:to )?\d+|\d ?of ?\d)(?![a-z\d])"
)
_COUNTER = re.compile(r"(?<!\d)\d$")
_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?: ((?:19|20)?\d\d))?(?!\d)")
_SHORT_YEAR = re.compile(r"(?i)(?<![a-z])(?:i?ar|fye?|sr) ?(\d\d)(?!\d)")
_GENERIC = re.compile(
    r"(?i)(?<![a-z])(annual ?(reports?)?|reports?|integrated|sustainability|statement|esg|i?ar|sr"
    r"|fye?|final|copy( of)?|bursa|laporan|tahunan|quarterly|pdfs?)(?![a-z])"
)


@dataclass(frozen=True)
class FileName:
    company: str
    year: str
    filing: str
    """The same for all parts of one filing."""
    is_part: bool
    """It says so. A bare "report 2" may as well be another company's."""


def read_file_name(name: str) -> FileName:
    path = PurePosixPath(name)
    stem, folders = _spaced(path.stem), [_spaced(part) for part in reversed(path.parent.parts)]
    whole = " ".join(_PART.sub("", stem).split())
    filing = f"{path.parent}/{_COUNTER.sub('', whole).strip().casefold()}"
    company = next(filter(None, map(_company, (whole, *folders))), tidy(path.stem) or name)
    year = next(filter(None, map(_year, (whole, *folders))), "")
    return FileName(company, year, filing, whole != stem)


def _spaced(text: str) -> str:
    return tidy(re.sub(r"[_.()\[\]+-]|%20", " ", text))


def _company(text: str) -> str:
    words = _GENERIC.sub(" ", _YEARS.sub(" ", _SHORT_YEAR.sub(" ", text))).split()
    if not any(map(str.isalpha, "".join(words))) and len("".join(words)) < 4:
        return ""  # a longer number is a stock code, which names the company well enough
    company = " ".join(words)
    return company.title() if company.islower() else company


def _year(text: str) -> str:
    if match := _YEARS.search(text):
        following = str(int(match[1]) + 1)
        return following if match[2] and following.endswith(match[2]) else match[1]
    match = _SHORT_YEAR.search(text)
    return f"20{match[1]}" if match else ""
