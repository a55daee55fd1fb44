"""Results on standard output. CSV and JSON bypass rich, which would wrap and cut them."""

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from rich.console import Console

from sdgcount.cli.session import Form, printable
from sdgcount.cli.terminal import plain_table
from sdgcount.files.writing import csv_bytes
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import COMPANIES

_ROWS_AT_ONCE = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # for the session, in place of rich's exit with an error


def console() -> Console:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    return _Console(highlight=False, markup=False, emoji=False)


def print_bytes(data: bytes) -> None:
    sys.stdout.flush()
    view = memoryview(printable(data.decode()).encode() if sys.stdout.isatty() else data)
    while view:  # an unbuffered pipe may take only a part
        view = view[sys.stdout.buffer.write(view) :]


def print_rows(rows: Iterable[Sequence[Any]], form: Form) -> None:
    """The first row is the header."""
    if form is Form.CSV:
        remaining = iter(rows)
        while batch := list(islice(remaining, _ROWS_AT_ONCE)):
            print_bytes(csv_bytes(batch))
        return
    header, *body = rows
    if form is Form.JSON:
        records = (dict(zip(header, row, strict=True)) for row in body)
        lines = (json.dumps(record, ensure_ascii=False) for record in records)
        print_bytes(("[" + ",\n ".join(lines) + "]\n").encode())
        return
    console().print(plain_table(header, body))


def print_reports(workspace: Workspace, name: str, form: Form | None) -> None:
    """A stage's row for each report, if a format is asked for."""
    if form:
        from sdgcount.workspace.results import Results, frame_rows, read_frame  # brings pandas

        frame = Results(workspace).companies if name == COMPANIES else read_frame(workspace / name)
        brief = ["company", "year", "status", "pages", "words", "mentions", "ocr_pages"]
        print_rows(frame_rows(frame.filter(brief) if form is Form.TABLE else frame), form)
