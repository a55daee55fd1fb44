"""The files of `out/`, and replacing a stage's files together."""

import hashlib
import json
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from sdgcount.errors import OutputError
from sdgcount.files.paths import Address, content_id, files_under, is_remote, resolve
from sdgcount.files.writing import BOM, csv_bytes, explained, move_all_into_place, replacing
from sdgcount.version import __version__
from sdgcount.workspace.locking import locked
from sdgcount.workspace.records import Extracted

FORMAT_VERSION = 1

RUN = "run.json"
CACHE = "cache"
EXTRACTED = "extracted.jsonl"
SECTIONS = "sections.csv"
PAGE_INDEX = "page-index.csv"
COUNTS = "counts.csv"
COMPANIES = "companies.csv"
GOALS = "goals.csv"
WORDS = "words.csv"
TERMS = "terms-used.csv"
EVIDENCE = "evidence.arrow"
RANKING = "ranking.csv"
PANEL = "panel.csv"
PAGE = "report.html"

Stamp = tuple[int, str]
"""A file's size and hash."""
Record = dict[str, Any]
"""A stage's part of run.json."""


def text_name(company: str, year: int | None) -> str:
    return f"text/{_stem(company, year)}.txt"


def split_name(company: str, year: int | None) -> str:
    return f"split/{_stem(company, year)}.pdf"


def _stem(company: str, year: int | None) -> str:
    plain = unicodedata.normalize("NFKD", company).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z0-9]+", plain.lower()[:60])
    digest = hashlib.sha256(f"{company}\0{year}".encode()).hexdigest()[:10]
    return "-".join([*words, *([str(year)] if year else []), digest])


class Workspace:
    def __init__(self, address: Address) -> None:
        self.root = resolve(address)
        self._scratch: Path | None = None
        self._sound_texts: set[tuple[str, str]] = set()
        """Found unchanged since the lock was taken, so that the stages of `run` hash each once."""

    def __truediv__(self, name: str) -> Path:
        return self.root / name

    def command(self, stage: str) -> str:
        """The command that runs a stage on this folder, for messages."""
        where = str(self.root)
        quoted = f'"{where}"' if " " in where else where
        return f"`sdgcount {stage}`" if where == "out" else f"`sdgcount {stage} --out {quoted}`"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder's lock. May be nested."""
        if self._scratch:
            yield
            return
        with ExitStack() as stack:
            with explained(self.root):
                if not is_remote(self.root):
                    self.root.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(self / ".lock"))
                scratch = Path(tempfile.mkdtemp()) if is_remote(self.root) else self / ".unfinished"
                shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
                scratch.mkdir()
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            self._scratch = scratch
            try:
                yield
            finally:
                self._scratch, self._sound_texts = None, set()

    def write(self, name: str, data: bytes) -> None:
        with replacing(self / name, self._scratch) as stream:
            stream.write(data)

    def run(self) -> dict[str, Any]:
        try:
            run = json.loads((self / RUN).read_bytes())
            newer = run["format"] > FORMAT_VERSION
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, KeyError, TypeError) as error:
            raise OutputError(
                f"{self / RUN} is damaged or not sdgcount's: use another --out"
            ) from error
        if newer:
            raise OutputError(f"{self.root} was written by a newer sdgcount: upgrade to open it")
        return dict(run)

    def record(self, stage: str) -> Record | None:
        """None if the stage has not run to its end here."""
        return self.run().get(stage)

    def required_record(self, stage: str) -> Record:
        record = self.record(stage)
        if record is None or (stage == "extract" and not (self / EXTRACTED).exists()):
            raise OutputError(
                f"{self.root} has no finished {stage}: run {self.command(stage)} first"
            )
        return record

    def set_record(self, stage: str, record: Record | None) -> None:
        run = self.run() | {"format": FORMAT_VERSION, "sdgcount": __version__, stage: record}
        self.write(RUN, json.dumps(run, indent=1, sort_keys=True).encode() + b"\n")

    def extracted(self) -> Iterator[Extracted]:
        """Every report, in order, read as it is needed."""
        if not (self / EXTRACTED).exists():
            return
        with (self / EXTRACTED).open("rb") as lines:
            try:
                yield from map(Extracted.from_json, lines)
            except (ValueError, KeyError, TypeError) as error:
                fix = f"delete it and run {self.command('extract')} again"
                raise OutputError(f"{self / EXTRACTED} is damaged: {fix}") from error

    def holds(self, name: str, stamp: Stamp | None) -> bool:
        """Whether a file is as it was written. In a store, only its size tells."""
        try:
            if not stamp or (self / name).stat().st_size != stamp[0]:
                return False
            return not stamp[1] or is_remote(self.root) or content_id(self / name) == stamp[1]
        except FileNotFoundError:
            return False

    def has_text(self, report: Extracted) -> bool:
        text = report.text_file, report.text_hash
        if text in self._sound_texts:
            return True
        is_sound = self.holds(report.text_file, (report.text_bytes, report.text_hash))
        if is_sound and self._scratch:
            self._sound_texts.add(text)
        return is_sound

    def check_text(self) -> None:
        if is_remote(self.root):
            list(files_under(self / "text"))  # one listing answers for every file
        for report in self.extracted():
            if report.text_file and not self.has_text(report):
                raise self.text_changed(report)

    def text_changed(self, report: Extracted) -> OutputError:
        return OutputError(f"{self / report.text_file} {self.changed_text_advice}")

    @cached_property
    def changed_text_advice(self) -> str:
        return (
            f"is missing or was edited: run {self.command('extract')} and {self.command('count')} "
            "again. To count edited text, name a copy in the pages file"
        )

    @contextmanager
    def replacing(self, stage: str) -> Iterator["Replacement"]:
        assert self._scratch, "needs the lock"
        with explained(self.root), ExitStack() as streams:
            yield Replacement(self, stage, self._scratch, streams)


class Replacement:
    """A stage's new files, out of sight until `commit`, so that a failure loses nothing."""

    def __init__(self, workspace: Workspace, stage: str, scratch: Path, streams: ExitStack) -> None:
        self._workspace, self._stage = workspace, stage
        self._scratch, self._streams = scratch, streams
        self._names: dict[str, None] = {}

    def path(self, name: str) -> Path:
        """Where to write `name` for now."""
        self._names[name] = None
        return self._scratch / name.replace("/", " ")

    def discard(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)
        del self._names[name]

    def open(self, name: str, header: Iterable[str] = ()) -> IO[bytes]:
        """A stream that `commit` closes. With a `header`, it is the start of a CSV file."""
        stream = self._streams.enter_context(self.path(name).open("wb"))
        stream.write(BOM + csv_bytes([list(header)]) if header else b"")
        return stream

    def table(self, name: str, header: Iterable[str]) -> Callable[[Iterable[Any]], object]:
        """Start a CSV file, and return the function that adds rows to it."""
        stream = self.open(name, header)
        return lambda rows: stream.write(csv_bytes(rows))

    def stamps(self) -> dict[str, Stamp]:
        """words.csv is large and nothing reads it back, so it gets no hash."""
        self._streams.close()
        paths = {name: self.path(name) for name in self._names}
        return {
            n: (p.stat().st_size, "" if n == WORDS else content_id(p)) for n, p in paths.items()
        }

    def commit(self, record: Record, obsolete: Iterable[str] = ()) -> None:
        """While the files move, run.json says that the stage is unfinished."""
        self._streams.close()
        if self._stage not in self._workspace.run():
            for path in (self._workspace / name for name in self._names if "/" not in name):
                if path.exists():
                    raise OutputError(f"{path} is not sdgcount's: move it, or use another --out")
        self._workspace.set_record(self._stage, None)
        for name in obsolete:
            # The names come from a file in the folder, which anyone may have edited.
            if re.fullmatch(r"((text|split)/)?\w[\w.-]*", name):
                with explained(self._workspace / name):
                    (self._workspace / name).unlink(missing_ok=True)
        move_all_into_place((self.path(name), self._workspace / name) for name in list(self._names))
        self._workspace.set_record(self._stage, record)
