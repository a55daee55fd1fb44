"""How a sample was drawn. It stays in the output folder, as the sheet must not betray it."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

from sdgcount.errors import OutputError
from sdgcount.text.quoting import CLOSING_MARKS, on_one_line
from sdgcount.workspace import layout
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results

_LETTERS = "bcdfghjkmnpqrstvwxz"  # no vowels, so that they never spell a word
_CHECK_LETTERS = 7
_OPENING = '-−+<>([“‘"$€£¥'
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\ufffe\uffff]")
NAME = re.compile(r"(?P<unit>[ps])(?P<size>[1-9]\d{0,4})s(?P<seed>-?\d+)-[a-z]+")
"""Of a sample: what is needed to draw it again, then letters that differ if its texts do."""
ID = re.compile(rf"(?P<name>{NAME.pattern})-(?P<row>\d{{1,5}})")
"""Of a row: its sample, and its place in the sheet's random order."""


class Stratum(NamedTuple):
    name: str
    size: int
    """How many texts of the study it holds."""
    has_goal: bool
    """Whether any of them was given a goal when the sample was drawn."""


class DrawnText(NamedTuple):
    """A drawn text, with enough around it to be judged as it is in its report."""

    stratum: int
    company: str
    year: int | None
    file: str
    page: int
    start: int
    """Its offset in the report's text."""
    before: str
    words: str
    after: str

    @property
    def shown(self) -> str:
        """On one line, with the marks that open and close it."""
        opening = self.before[len(self.before.rstrip(_OPENING)) :]
        closing = self.after.removesuffix(self.after.lstrip(CLOSING_MARKS))
        return on_one_line(_UNPRINTABLE.sub(" ", opening + self.words + closing))


@dataclass(frozen=True)
class Design:
    unit: str
    seed: int
    only: list[str]
    corpus: str
    """`corpus_id` of the reports from which it was drawn."""
    terms: str
    """The digest of the term list that formed the strata."""
    strata: list[Stratum]
    items: list[DrawnText]
    """In the order of the sheet."""
    blank_sheets: list[str] = field(default_factory=list)
    """The hashes of its sheets as they were written. Only those may be overwritten."""

    @cached_property
    def name(self) -> str:
        drawn = json.dumps([self.unit, self.seed, self.corpus, self.terms, self.strata, self.items])
        check = "".join(_LETTERS[byte % len(_LETTERS)] for byte in _hash(drawn)[:_CHECK_LETTERS])
        return f"{self.unit[0]}{len(self.items)}s{self.seed}-{check}"

    @property
    def frame(self) -> tuple[object, ...]:
        """Samples with the same frame are parts of one larger stratified sample."""
        return self.corpus, self.terms, *self.strata

    def id_of(self, place: int) -> str:
        return f"{self.name}-{place + 1:0{len(str(len(self.items)))}}"

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each text, as the sheet shows it, stands among the items."""
        places: dict[str, list[int]] = {}
        for place, item in enumerate(self.items):
            places.setdefault(item.shown, []).append(place)
        return places

    def save(self, workspace: Workspace) -> None:
        data = json.dumps(asdict(self), ensure_ascii=False).encode()
        workspace.write(layout.design_name(self.name), data + b"\n")

    @classmethod
    def load(cls, name: str, folders: Sequence[Workspace]) -> Self | None:
        paths = (folder / layout.design_name(name) for folder in folders)
        if not (path := next((path for path in paths if path.exists()), None)):
            return None
        with suppress(ValueError, KeyError, TypeError):
            values = json.loads(path.read_bytes())
            values["strata"] = [Stratum(*stratum) for stratum in values["strata"]]
            values["items"] = [DrawnText(*item) for item in values["items"]]
            if (design := cls(**values)).name == name:
                return design
        raise OutputError(f"{path} is damaged: restore it, or delete it so that it is drawn again")


def reports_in_panel(results: Results) -> Iterator[tuple[int, Extracted]]:
    """Those that are drawn from, each with its place."""
    return compress(results.reports(), results.usable)


def corpus_id(results: Results) -> str:
    """The same for the same text, wherever the folder lies and however it is counted."""
    texts = [report.text_hash for _, report in reports_in_panel(results)]
    return _hash(" ".join(sorted(texts))).hex()


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
