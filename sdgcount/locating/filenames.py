"""What the path of a file says about its company, its year and its place in a filing."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from sdgcount.errors import UsageError
from sdgcount.languages import any_of
from sdgcount.locating.spellings import first_word, is_formal
from sdgcount.sections.titles import tidy

FEWEST_TAGGED = 3
"""So many companies' names do not end in one word by chance, if they are most of the folder."""


def _word(key: str) -> str:
    return rf"(?<![a-z]){any_of('file_names', key)}"


_OF, _FY = any_of("pages", "of"), any_of("identity", "financial_year")
_PART = re.compile(
    rf"(?i)(?:{_word('part')} ?(?:\d+|[ivx]+|[a-d]|{any_of('file_names', 'part_number')})"
    rf"(?: ?{_OF} ?\d+)?|(?<![a-z])\d ?{_OF} ?\d"
    rf"|{_word('pages')} ?\d+ (?:{any_of('references', 'through')} )?\d+)(?![a-z\d])"
)
_DIGITS = re.compile(r"\d{4}|\d\d")
_COUNTER = re.compile(r"(?<!\d)\d$")
_YEAR = re.compile(
    r"(?i)(?<!\d)(199\d|20[0-4]\d)(?: ?((?:19|20)?\d\d))?(?!\d)"
    rf"|{_word('before_short_year')} ?(?!(?:19|20)\d\d)(\d\d)(?: ?(\d\d))?(?!\d)"
)
_SUSTAINABILITY = re.compile(rf"(?i){_word('sustainability')}(?![a-z])")
_GENERIC = re.compile(rf"(?i)(?:{_word('generic')}|{_word('sustainability')})(?![a-z])")
_HASH = re.compile(r"(?i)\b(?=[a-f]*\d+[a-f])[\da-f]{8,}\b")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_FIELDS = {
    "company": r"[^/]+?",
    "year": rf"(?:{_FY} ?)?(?:(?:19|20)\d\d(?:[-–_ ]?(?:20)?\d\d)?|\d\d(?:-\d\d)?)(?!\d)",
    "stock_code": r"[^/]+?",
}


@dataclass(frozen=True)
class Identity:
    """Whose report a file is. Whatever is not known is empty."""

    company: str = ""
    year: str = ""
    """That in which the financial year ends."""
    stock_code: str = ""


@dataclass(frozen=True)
class FileName:
    labels: tuple[str, ...]
    """The pieces of the path that may name the company, likeliest first."""
    year: str
    filing: str
    """The same for all parts of one filing."""
    is_part: bool
    """It says so. A bare "report 2" may as well be another company's."""
    says_sustainability: bool
    stem: str

    @property
    def company(self) -> str:
        return next(iter(self.labels), self.stem)


def read_file_names(names: Collection[str]) -> dict[str, FileName]:
    """Without the tag that most of them share, such as the initials of whoever saved them."""
    read = {name: read_file_name(name) for name in names}
    companies = {first_word(name.company) for name in read.values()}
    ending: dict[str, set[str]] = defaultdict(set)
    for label in (name.company for name in read.values() if " " in name.company):
        ending[label.split()[-1]].add(first_word(label))
    most = max(FEWEST_TAGGED, len(companies) / 2)
    tags = [word for word, own in ending.items() if len(own) >= most and not is_formal(f"A {word}")]
    for tag in tags:
        for file, name in read.items():
            read[file] = replace(name, labels=tuple(x.removesuffix(f" {tag}") for x in name.labels))
    return read


def read_file_name(name: str) -> FileName:
    path = PurePosixPath(name)
    stem, folders = _spaced(path.stem), [_spaced(part) for part in reversed(path.parent.parts)]
    whole = " ".join(_PART.sub("", stem).split())
    filing = f"{path.parent}/{_COUNTER.sub('', whole).strip().casefold()}"
    fields = [_PART.sub("", _spaced(field)) for field in re.split("_| - ", path.stem)]
    pieces = _YEAR.sub("/", "/".join((whole, *folders, *fields))).split("/")
    return FileName(
        tuple(dict.fromkeys(filter(None, map(_label, pieces)))),
        next(filter(None, map(_year, (whole, *folders))), ""),
        filing,
        whole != stem,
        bool(_SUSTAINABILITY.search(stem)),
        tidy(path.stem) or name,
    )


def match_names(pattern: str, names: Collection[str]) -> dict[str, Identity]:
    """What `--names` takes from each path. It may leave out folders and ".pdf"."""
    fields = re.findall(r"\{(.*?)\}", pattern)
    if not fields or len(set(fields) & set(_FIELDS)) < len(fields):
        raise UsageError(
            f"--names is {pattern!r}: use {{company}}, {{year}} or {{stock_code}}, each at most "
            "once, as in '{company}_{year}_*'"
        )
    pieces = re.split(r"(\{.*?\}|\*+|\?)", re.sub(r"(?i)\.pdf$", "", pattern.replace("\\", "/")))
    signs = {f"{{{name}}}": f"(?P<{name}>{field})" for name, field in _FIELDS.items()}
    signs["?"] = "[^/]"
    fits = "".join("[^/]*?" if "*" in p else signs.get(p) or re.escape(p) for p in pieces)
    found = {}
    for name in names:
        if match := re.search(f"(?i)(?:^|/){fits}$", name[: -len(".pdf")]):
            said = defaultdict(str, match.groupdict())
            year = said["year"] and _end_year(said["year"])
            company = " ".join(said["company"].replace("_", " ").split())
            found[name] = Identity(company, year, said["stock_code"])
    if not found:
        raise UsageError(f"--names {pattern!r} fits no file, such as {min(names)!r}: mend it")
    return dict.fromkeys(names, Identity()) | found


def year_of(text: str) -> str:
    """The year in which "2024", "FY24", "2023-24" or "FY23/24" ends. Empty for a longer span."""
    first, *second = (int(n) + 2000 * (len(n) == 2) for n in _DIGITS.findall(text))
    if second and second[0] % 100 != (first + 1) % 100:
        return ""
    return str(first + len(second))


def _spaced(text: str) -> str:
    return tidy(_HASH.sub("", re.sub(r"[_.()\[\]+–-]|%20", " ", text)))


def _label(text: str) -> str:
    words = _GENERIC.sub(" ", text).split()
    split = _GENERIC.sub(" ", _CAMEL.sub(" ", text)).split()
    words = split if "".join(split) != "".join(words) else words  # AcmeAnnualReport
    if not any(map(str.isalpha, "".join(words))) and len("".join(words)) < 4:
        return ""  # a longer number is a stock code, which names the company well enough
    label = " ".join(words)
    return label.title() if label.islower() else label


def _year(text: str) -> str:
    match = _YEAR.search(text)
    return _end_year(" ".join(filter(None, match.groups()))) if match else ""


def _end_year(text: str) -> str:
    """A number that does not carry the year on, as in "2024 01", is something else."""
    return year_of(text) or year_of(_DIGITS.findall(text)[0])
