"""The count files as pandas frames, once they are known to be current."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from sdgcount.errors import InputError, OutputError
from sdgcount.files.cells import unguard
from sdgcount.files.paths import content_id
from sdgcount.study.selection import select
from sdgcount.study.term_file import load_terms
from sdgcount.workspace import columns, filtering, layout
from sdgcount.workspace.advice import source_of
from sdgcount.workspace.evidence import MENTIONS, VERDICTS, Evidence, read_evidence
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.origins import as_typed, follow
from sdgcount.workspace.publishing import Record

KEY = ["company", "year"]


def read_frame(path: Path, carried: Sequence[str] = ()) -> pd.DataFrame:
    """One of our CSV files. A company called NA, or a stock code 0012, stays as it is."""
    numeric = columns.numeric(path.name)
    with path.open("rb") as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
        header = list(map(unguard, next(csv.reader(text))))
        if path.name == layout.COMPANIES:  # a measure may since have taken a carried column's name
            first = len(columns.BEFORE_CARRIED)
            header[first : first + len(carried)] = carried
        frame = pd.read_csv(
            text,
            names=header,
            dtype={name: "float64" if name in numeric else "str" for name in header},
            keep_default_na=False,
            na_values={name: [""] for name in numeric},
        )
    for name in frame.columns.difference(list(numeric)):
        guarded = {cell: unguard(cell) for cell in frame[name].unique() if cell[:1] == "'"}
        frame[name] = frame[name].replace(guarded) if guarded else frame[name]
    return frame.reindex(columns=list(dict.fromkeys([*header, *numeric]))).astype(numeric)


def frame_rows(frame: pd.DataFrame) -> Iterator[Sequence[Any]]:
    """The header, then each row as plain values, with None for a gap."""
    yield list(frame.columns)
    yield from frame.astype(object).where(frame.notna(), None).to_numpy().tolist()


def frame_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    header, *rows = frame_rows(frame)
    return [dict(zip(header, row, strict=True)) for row in rows]


class Results:
    """`only`, `where` and `balanced` narrow every frame to the reports that they pick."""

    def __init__(
        self,
        workspace: Workspace,
        only: Sequence[str] = (),
        where: Sequence[str] = (),
        balanced: bool = False,
    ) -> None:
        self.workspace, self.only, self.where, self.balanced = workspace, only, where, balanced
        self.is_narrowed = bool(only or where or balanced)
        self.selection = ", ".join([*only, *where, *["balanced panel"] * balanced])
        self.record = workspace.required_record("count")
        source = source_of(self.record, workspace.root)
        self.source = Workspace(source) if source else workspace
        """The folder that holds the text."""

    def check_whole(self) -> None:
        """Refuse counts that do not belong to the text."""
        if self.source is not self.workspace and not self.source.run():
            raise OutputError(
                f"{self.workspace.root} was counted from {self.source.root}, which is gone: "
                "put it back, or count again with --from"
            )
        if self.extract_record["id"] != self.record["extract"]:
            raise OutputError(f"the counts are older than the text: run {self._recount} first")
        self.source.check_text()

    def check_current(self) -> None:
        """Also refuse counts that the user's own files have outdated."""
        self.source.check_inputs("run" if self.source is self.workspace else "extract")
        self.check_whole()
        terms = self.record["terms"]
        file = follow(terms.get("file"), self.workspace.root)
        if file and content_id(file) != terms["content"] and _digest(file) != terms["hash"]:
            raise OutputError(
                f"{as_typed(file)} has changed since it was counted: run {self._recount} first"
            )

    @property
    def inputs(self) -> list[Path]:
        """The user's tables from which these results came, as far as they are known."""
        pages = follow(self.source.origins().pages, self.source.root)
        terms = follow(self.record["terms"].get("file"), self.workspace.root)
        return list(filter(None, (pages, terms)))

    @cached_property
    def extract_record(self) -> Record:
        return self.source.required_record("extract")

    @cached_property
    def companies(self) -> pd.DataFrame:
        """Its index is each report's place in `source.extracted()`."""
        return filtering.balanced(self.selected) if self.balanced else self.selected

    @cached_property
    def selected(self) -> pd.DataFrame:
        """The same before balancing."""
        frame = read_frame(self.path(layout.COMPANIES), self.carried)
        if self.only:
            reports = [(place, r.names) for place, r in enumerate(self.source.extracted())]
            frame = frame.loc[[place for place, _ in select(reports, self.only, lambda r: r[1])]]
        return filtering.where(frame, self.where, self.carried) if self.where else frame

    @cached_property
    def usable(self) -> "pd.Series[bool]":
        """Whether each of `companies` has figures in the panel."""
        return filtering.are_usable(self.companies)

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self._narrowed(layout.COUNTS)

    @cached_property
    def goals(self) -> pd.DataFrame:
        return self._narrowed(layout.GOALS)

    @cached_property
    def terms(self) -> pd.DataFrame:
        """Its index is the `term` of the evidence file."""
        return read_frame(self.path(layout.TERMS))

    @cached_property
    def carried(self) -> list[str]:
        return columns.carried_names(self.extract_record["carried"])

    def reports(self) -> Iterator[tuple[int, Extracted]]:
        """The picked reports, each with its place."""
        places = set(self.companies.index)
        return (pair for pair in enumerate(self.source.extracted()) if pair[0] in places)

    @property
    def has_verdicts(self) -> bool:
        """A folder of format 1 has none."""
        return layout.VERDICTS in self.record["files"]

    def mentions(self) -> Iterator[tuple[Extracted, Iterator[Evidence]]]:
        """Each picked report that was counted, with its mentions block by block."""
        return self._evidence(layout.EVIDENCE, MENTIONS)

    def verdicts(self) -> Iterator[tuple[Extracted, Iterator[Evidence]]]:
        """The same with its passages and sentences."""
        if not self.has_verdicts:
            raise OutputError(f"no passages or sentences are stored: run {self._recount} first")
        return self._evidence(layout.VERDICTS, VERDICTS)

    def _evidence(self, file: str, kind: Any) -> Iterator[tuple[Extracted, Iterator[Evidence]]]:
        counted = set(self.companies.index[self.companies["mentions"].notna()])
        pairs = zip(self.source.extracted(), read_evidence(self.path(file), kind), strict=True)
        return (pair for place, pair in enumerate(pairs) if place in counted)

    @cached_property
    def text_files(self) -> dict[tuple[str, int | None], str]:
        """Of every report, picked or not."""
        return {report.key: report.text_file for report in self.source.extracted()}

    @cached_property
    def validation(self) -> pd.DataFrame | None:
        """What `validate` found of these counts, if it was run."""
        stamps = (self.workspace.record("validate") or {}).get("files", {})
        if not self.workspace.holds(layout.VALIDATION, stamps.get(layout.VALIDATION)):
            return None
        return read_frame(self.workspace.current(layout.VALIDATION))

    def path(self, name: str) -> Path:
        path = self.workspace.current(name)
        if not self.workspace.holds(name, self.record["files"][name]):
            raise OutputError(
                f"{path} is missing or was saved by another program: run {self._recount}"
            )
        return path

    @property
    def _recount(self) -> str:
        return self.workspace.command("count")

    def _narrowed(self, name: str) -> pd.DataFrame:
        frame = read_frame(self.path(name))
        return frame[_keys(frame).isin(_keys(self.companies))] if self.is_narrowed else frame


def _keys(frame: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(frame[KEY].fillna({"year": 0}))


def _digest(term_file: Path) -> str:
    try:
        return load_terms(term_file).digest
    except InputError:
        return ""
