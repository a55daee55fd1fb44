"""A command's new files: out of sight until all are written, and never in place of the user's."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, Any

from sdgcount.errors import OutputError
from sdgcount.files.paths import content_id, is_remote
from sdgcount.files.writing import BOM, csv_bytes, explained, move_all_into_place, move_into_place
from sdgcount.version import __version__
from sdgcount.workspace import layout
from sdgcount.workspace.extracted import Extracted

log = logging.getLogger(__name__)

Stamp = tuple[int, str]
"""A file's size and hash."""
Record = dict[str, Any]
"""A stage's part of run.json."""


def is_as_stamped(path: Path, stamp: Stamp | None) -> bool:
    """In a store, only the size tells."""
    try:
        if not stamp or path.stat().st_size != stamp[0]:
            return False
        return not stamp[1] or is_remote(path) or content_id(path) == stamp[1]
    except FileNotFoundError:
        return False


@dataclass
class Draft:
    """What the stages of one command have made so far."""

    scratch: Path
    files: dict[str, Path] = field(default_factory=dict)
    obsolete: set[str] = field(default_factory=set)
    records: dict[str, Record] = field(default_factory=dict)

    def publish(self, root: Path, run: dict[str, Any], reports: Iterable[Extracted]) -> None:
        """`run` and `reports` are what `root` holds. While files move, it says it is unfinished."""
        edited = list(self._edited(root, run, reports))
        run = run | {"format": layout.FORMAT_VERSION, "sdgcount": __version__}
        unfinished = {
            stage: record | {"unfinished": True} for stage, record in self.records.items()
        }
        before, after = self.scratch / "before", self.scratch / "after"
        for path, records in ((before, unfinished), (after, self.records)):
            with explained(root):  # both now, as the disk may be full
                path.write_text(json.dumps(run | records, indent=1, sort_keys=True) + "\n", "ascii")
        for name in edited:
            self._set_aside(root, name)
        move_into_place(before, root / layout.RUN)
        for name in self.obsolete - self.files.keys():
            with explained(root / name):
                (root / name).unlink(missing_ok=True)
        move_all_into_place((path, root / name) for name, path in self.files.items())
        move_into_place(after, root / layout.RUN)

    def _edited(
        self, root: Path, run: dict[str, Any], reports: Iterable[Extracted]
    ) -> Iterator[str]:
        """The files in the way that were once ours, and may now hold the user's work."""
        touched = self.files.keys() | self.obsolete
        if not run and (root / layout.EXTRACTED).exists():  # ours, but its record is lost
            every = (name for names in layout.FILES_OF.values() for name in names)
            yield from (name for name in every if (root / name).exists())
            return
        stamps: dict[str, Stamp] = {}
        for stage, names in layout.FILES_OF.items():
            record = run.get(stage, {"files": {}})
            if not record or "unfinished" in record:
                continue
            stamps |= record.get("files", {})
            # Format 1 stamped none of extract's files.
            for name in touched.intersection(names) - stamps.keys() if "files" in record else ():
                if name != layout.ORIGINS and (root / name).exists():
                    raise OutputError(
                        f"{root / name} is not sdgcount's: move it, or use another --out"
                    )
        if "extract" in self.records and (run.get("extract") or {}).get("unfinished") is None:
            stamps |= {r.text_file: (r.text_bytes, r.text_hash) for r in reports if r.text_file}
        for name in sorted(touched & stamps.keys()):
            if not is_as_stamped(root / name, stamps[name]) and (root / name).exists():
                yield name

    def _set_aside(self, root: Path, name: str) -> None:
        own = PurePosixPath(layout.SET_ASIDE, name)
        names = (own.with_stem(f"{own.stem}-{n}") if n > 1 else own for n in count(1))
        kept = next(root / str(free) for free in names if not (root / str(free)).exists())
        with explained(root / name):
            if is_remote(root):
                (copy := self.scratch / "copy").write_bytes((root / name).read_bytes())
                move_into_place(copy, kept)
                (root / name).unlink()
            else:
                move_into_place(root / name, kept)
        log.warning("%s may have been edited, so it is kept as %s", root / name, kept)


class Replacement:
    """One stage's new files. They join the draft at `commit`."""

    def __init__(self, draft: Draft, stage: str, streams: ExitStack) -> None:
        self._draft, self._stage, self.streams = draft, stage, streams
        self._files: dict[str, Path] = {}

    def path(self, name: str) -> Path:
        """Where to write `name` for now."""
        if name not in self._files:
            self._files[name] = self._draft.scratch / name
            self._files[name].parent.mkdir(exist_ok=True)
        return self._files[name]

    def discard(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)
        del self._files[name]

    def open(self, name: str, header: Iterable[str] = ()) -> IO[bytes]:
        """A stream that `commit` closes. With a `header`, it is the start of a CSV file."""
        stream = self.streams.enter_context(self.path(name).open("wb"))
        stream.write(BOM + csv_bytes([list(header)]) if header else b"")
        return stream

    def table(self, name: str, header: Iterable[str]) -> Callable[[Iterable[Any]], object]:
        """Start a CSV file, and return the function that adds rows to it."""
        stream = self.open(name, header)
        return lambda rows: stream.write(csv_bytes(rows))

    def commit(self, record: Record, obsolete: Iterable[str] = ()) -> None:
        """`record` gains the new files' stamps, beside any that it has of files that stay."""
        self.streams.close()
        # The names come from a file in the folder, which anyone may have edited.
        gone = {name for name in obsolete if re.fullmatch(r"((text|split)/)?\w[\w.-]*", name)}
        stamps = {n: stamp for n, stamp in record.get("files", {}).items() if n not in gone}
        for name, path in self._files.items():
            # A text's stamp is in its report's record. words.csv is large, and never read back.
            if not name.startswith("text/") and name != layout.ORIGINS:
                stamps[name] = path.stat().st_size, "" if name == layout.WORDS else content_id(path)
        self._draft.files |= self._files
        self._draft.obsolete |= gone
        self._draft.records[self._stage] = record | {"files": stamps}
