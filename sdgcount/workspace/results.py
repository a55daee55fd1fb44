"""The count files as pandas frames, once they are known to be current."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from sdgcount.errors import OutputError
from sdgcount.files.cells import unguard
from sdgcount.files.paths import resolve
from sdgcount.study.selection import select
from sdgcount.workspace import columns, folder
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.records import Extracted

KEY = ["company", "year"]


def read_frame(path: Path) -> pd.DataFrame:
    """One of our CSV files. A company called NA, or a stock code 0012, stays as it is."""
    with path.open("rb") as stream:
        frame = pd.read_csv(
            stream,
            encoding="utf-8-sig",
            dtype=defaultdict(lambda: "str", dict.fromkeys(columns.numeric(path.name), "float64")),
            keep_default_na=False,
            na_values={name: [""] for name in columns.numeric(path.name)},
        )
    for name in frame.columns:
        if name not in columns.numeric(path.name):
            guarded = {cell: unguard(cell) for cell in frame[name].unique() if cell[:1] == "'"}
            frame[name] = frame[name].replace(guarded) if guarded else frame[name]
        elif name not in columns.FRACTIONAL:
            frame[name] = frame[name].astype("Int64")
    return frame.rename(columns=unguard)


def frame_rows(frame: pd.DataFrame) -> Iterator[Sequence[Any]]:
    """The header, then each row as plain values, with None for a gap."""
    yield list(frame.columns)
    yield from frame.astype(object).where(frame.notna(), None).to_numpy().tolist()


def frame_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    header, *rows = frame_rows(frame)
    return [dict(zip(header, row, strict=True)) for row in rows]


class Results:
    """`only` narrows every frame to the reports that it picks."""

    def __init__(self, workspace: Workspace, only: Sequence[str] = ()) -> None:
        self.workspace, self.only = workspace, only
        self.record = workspace.required_record("count")
        origin = self.record["from"]
        if origin and "://" not in origin and not Path(origin).is_absolute():
            origin = workspace.root / origin
        self.source = Workspace(resolve(origin)) if origin else workspace
        """The folder that holds the text."""

    def check_current(self) -> None:
        if self.source is not self.workspace and not self.source.run():
            raise OutputError(
                f"{self.workspace.root} was counted from {self.source.root}, which is gone: "
                "put it back, or count again with --from"
            )
        if self.extract_record["id"] != self.record["extract"]:
            raise OutputError(f"the counts are older than the text: run {self._recount} first")
        self.source.check_text()

    @cached_property
    def extract_record(self) -> folder.Record:
        return self.source.required_record("extract")

    @cached_property
    def companies(self) -> pd.DataFrame:
        """Its index is each report's place in `source.extracted()`."""
        return self._narrowed(folder.COMPANIES)

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self._narrowed(folder.COUNTS)

    @cached_property
    def goals(self) -> pd.DataFrame:
        return self._narrowed(folder.GOALS)

    @cached_property
    def terms(self) -> pd.DataFrame:
        """Its index is the `term` of the evidence file."""
        return read_frame(self.path(folder.TERMS))

    @property
    def carried(self) -> list[str]:
        return [name for name in self.companies.columns if name not in columns.COMPANIES]

    def reports(self) -> Iterator[tuple[int, Extracted]]:
        """The picked reports, each with its place."""
        places = set(self.companies.index)
        return (pair for pair in enumerate(self.source.extracted()) if pair[0] in places)

    def path(self, name: str) -> Path:
        path = self.workspace / name
        if not self.workspace.holds(name, self.record["files"][name]):
            raise OutputError(
                f"{path} is missing or was saved by another program: run {self._recount}"
            )
        return path

    @property
    def _recount(self) -> str:
        command = self.workspace.command("count")
        return (
            command
            if self.source is self.workspace
            else f"{command[:-1]} --from {self.source.root}`"
        )

    @cached_property
    def _picked(self) -> pd.MultiIndex:
        reports = [(report.key, report.names) for report in self.source.extracted()]
        keys = [key for key, _ in select(reports, self.only, lambda report: report[1])]
        return pd.MultiIndex.from_tuples([(company, year or 0) for company, year in keys])

    def _narrowed(self, name: str) -> pd.DataFrame:
        frame = read_frame(self.path(name))
        if not self.only:
            return frame
        return frame[pd.MultiIndex.from_frame(frame[KEY].fillna({"year": 0})).isin(self._picked)]
