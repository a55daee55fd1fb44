"""Adding rows to a pages file, in whatever form it was saved, without touching its own rows."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sdgcount.errors import BadRowsError
from sdgcount.files.decoding import UTF8, codec_of
from sdgcount.files.tables import Table
from sdgcount.files.writing import BOM, csv_bytes, replacing

NEW_SHEET = "Sheet"
"""As openpyxl names it."""

Cell = str | int | None


def header_of(table: Table, name: str) -> str | None:
    """The user's column for `name`, such as "Stock Code" for stock_code."""
    wanted = name.replace("_", "")
    return next((c for c in table.columns if re.sub(r"[\W_]", "", c.casefold()) == wanted), None)


def check_extensible(path: Path, table: Table) -> None:
    """Refuse, before any work, a file that could not be extended without loss."""
    if problems := [(row.line, row.surplus_problem()) for row in table.rows if row.surplus]:
        raise BadRowsError(str(path), problems)


def add_rows(path: Path, table: Table | None, rows: Sequence[Mapping[str, Cell]]) -> None:
    """Write `rows` below those of `table`, which was read from `path`, or as a new file."""
    wanted = list(dict.fromkeys(name for row in rows for name in row))
    old = path.read_bytes() if table else b""
    if table is None:
        table = Table([], [], 1, ",", NEW_SHEET if path.suffix.lower() == ".xlsx" else "")
    elif "numbering" in table.columns or not header_of(table, "evidence"):
        wanted.append("numbering")  # ours must say how they count, in case the user's are printed
    names = {header_of(table, name) or name: name for name in wanted}
    added = [column for column in names if column not in table.columns]
    grid = [
        [{**row, "numbering": "pdf"}.get(names.get(c, "")) for c in (*table.columns, *added)]
        for row in rows
    ]
    if table.sheet:
        from sdgcount.locating.workbook_rows import extended  # loads openpyxl, which is slow

        data = extended(old, table, added, grid)
    else:
        data = _text(old, table, added, grid) if old else BOM + csv_bytes([added, *grid])
    with replacing(path) as stream:
        stream.write(data)


def _text(old: bytes, table: Table, added: list[str], grid: list[list[Cell]]) -> bytes:
    codec = codec_of(old, "the pages file")
    lines = list(io.StringIO(old.decode(codec), newline=""))
    reader = csv.reader(lines[table.header_line - 1 :], delimiter=table.delimiter)
    next(reader)
    header = lines[table.header_line + reader.line_num - 2]  # a header's cell may hold a line break
    bare = header.rstrip("\r\n")
    newline = header[len(bare) :] or "\n"
    text = "".join(
        table.delimiter.join([bare, *added]) + newline if line == header else line for line in lines
    )
    text += "" if text.endswith(("\n", "\r")) else newline
    text += csv_bytes(grid, table.delimiter, newline).decode()
    # In the file's own encoding, or in UTF-8 as Excel wants it where that lacks a letter.
    if old.isascii() and b"\0" not in old:
        codec = "ascii"
    elif codec == UTF8 and not old.startswith(BOM):
        codec = "utf-8"
    try:
        return text.encode(codec)
    except UnicodeEncodeError:
        return text.encode(UTF8)
