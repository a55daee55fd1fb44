"""An output folder: its records, its lock, and whether its files are as they were written."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from sdgcount.errors import OutputError
from sdgcount.files.paths import Address, files_under, is_remote, resolve
from sdgcount.files.writing import explained, replacing
from sdgcount.workspace import layout
from sdgcount.workspace.advice import command_for
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.locking import locked
from sdgcount.workspace.origins import Origins
from sdgcount.workspace.publishing import Draft, Record, Replacement, Stamp, is_as_stamped


class Workspace:
    def __init__(self, address: Address) -> None:
        self.root = resolve(address)
        self._draft: Draft | None = None
        self._sound_texts: set[tuple[str, str]] = set()
        """Found unchanged since the lock was taken, so that the stages of `run` hash each once."""

    def __truediv__(self, name: str) -> Path:
        return self.root / name

    def current(self, name: str) -> Path:
        """Where to read a file, which an earlier stage of this command may have made anew."""
        return (self._draft and self._draft.files.get(name)) or self.root / name

    def command(self, name: str) -> str:
        """A command on this folder with the folder's settings, for messages."""
        return command_for(name, self.root, self.run(), self.origins())

    @property
    def is_read_only(self) -> bool:
        return not is_remote(self.root) and not os.access(self.root, os.W_OK)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock. What is committed within appears only if the outermost block succeeds."""
        if self._draft:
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
            self._draft = draft = Draft(scratch)
            try:
                yield
            finally:
                self._draft, self._sound_texts = None, set()
            if draft.records:
                draft.publish(self.root, self.run(), self.extracted())

    @contextmanager
    def replacing(self, stage: str) -> Iterator[Replacement]:
        assert self._draft, "needs the lock"
        with explained(self.root), ExitStack() as streams:
            yield Replacement(self._draft, stage, streams)

    def withdraw(self, stage: str) -> None:
        """Remove a stage's files, as what they were made from has changed."""
        if record := self.run().get(stage):
            with self.replacing(stage) as files:
                files.commit({}, record["files"])

    def write(self, name: str, data: bytes) -> None:
        """At once, for what is worth keeping whatever becomes of the command."""
        with replacing(self / name, self._draft.scratch if self._draft else None) as stream:
            stream.write(data)

    def run(self) -> dict[str, Any]:
        drafted = self._draft.records if self._draft else {}
        try:
            run = json.loads((self / layout.RUN).read_bytes())
            newer = run["format"] > layout.FORMAT_VERSION
        except (FileNotFoundError, NotADirectoryError):
            return drafted
        except (ValueError, KeyError, TypeError) as error:
            raise OutputError(
                f"{self / layout.RUN} is damaged or not sdgcount's: use another --out"
            ) from error
        if newer:
            raise OutputError(f"{self.root} was written by a newer sdgcount: upgrade to open it")
        return dict(run) | drafted

    def record(self, stage: str) -> Record | None:
        """None if the stage has not run to its end here."""
        record: Record | None = self.run().get(stage)
        return record if record and "unfinished" not in record else None

    def required_record(self, stage: str) -> Record:
        record = self.record(stage)
        if record is None or (stage == "extract" and not self.current(layout.EXTRACTED).exists()):
            is_lost = not self.run() and (self / layout.EXTRACTED).exists()
            needed = "run" if is_lost else stage
            raise OutputError(
                f"{self.root} has no finished {stage}: run {self.command(needed)} first"
            )
        return record

    def origins(self) -> Origins:
        return Origins.read(self.current(layout.ORIGINS), self.root)

    def check_inputs(self, then: str) -> None:
        """Refuse text that the pages file or a report has outdated. `then` mends that."""
        is_fresh = self._draft and "extract" in self._draft.records
        if not is_fresh and (changed := self.origins().first_change()):
            raise OutputError(
                f"{changed} has changed since {self.root} was extracted: "
                f"run {self.command(then)} first"
            )

    def extracted(self) -> Iterator[Extracted]:
        """Every report, in order, read as it is needed."""
        if not (path := self.current(layout.EXTRACTED)).exists():
            return
        with path.open("rb") as lines:
            try:
                yield from map(Extracted.from_json, lines)
            except (ValueError, KeyError, TypeError) as error:
                fix = f"delete it and run {self.command('extract')} again"
                raise OutputError(f"{path} is damaged: {fix}") from error

    def holds(self, name: str, stamp: Stamp | None) -> bool:
        """Whether a file is as it was written."""
        if self._draft and name in self._draft.files:
            return True
        is_gone = self._draft and name in self._draft.obsolete
        return not is_gone and is_as_stamped(self / name, stamp)

    def has_text(self, report: Extracted) -> bool:
        text = report.text_file, report.text_hash
        if text in self._sound_texts:
            return True
        is_sound = self.holds(report.text_file, (report.text_bytes, report.text_hash))
        if is_sound and self._draft:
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
