"""A term list, as plain records."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

COLUMNS = ("term", "goal", "weight", "kind", "target", "forms")
FORM_SEPARATOR = "|"


class Kind(StrEnum):
    MENTION = "mention"
    """Stands for its goal on its own, and is counted."""
    CUE = "cue"
    """Only adds its weight to a passage."""
    EXCLUDE = "exclude"
    """A false friend: hides the mentions and cues of its goal that lie inside it."""


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    goal: int | None = None
    weight: float | None = None
    kind: Kind = Kind.MENTION
    target: str = ""
    forms: tuple[str, ...] = ()
    """Other spellings, counted under `name`."""

    def cells(self) -> tuple[str, int | None, float | None, str, str, str]:
        """The row of a term file, in the order of `COLUMNS`."""
        forms = FORM_SEPARATOR.join(self.forms)
        return self.name, self.goal, self.weight, self.kind.value, self.target, forms


@dataclass(frozen=True, eq=False)
class TermList:
    name: str
    rows: tuple[Term, ...]
    content: str = ""
    """The hash of the user's file, from when it was read."""

    @cached_property
    def digest(self) -> str:
        """A hash of the rows, the same however the file was saved."""
        return hashlib.sha256(repr([term.cells() for term in self.rows]).encode()).hexdigest()

    @cached_property
    def weighted(self) -> bool:
        return any(term.weight is not None for term in self.rows)

    # Equal by content, so that a worker compiles a list once however often it receives it.
    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TermList) and self.digest == other.digest
