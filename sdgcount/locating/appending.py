"""Adding rows to a pages file, in whatever form it was saved, without touching its own rows."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sdgcount.errors import BadRowsError
from sdgcount.files.decoding import decode
from sdgcount.files.tables import Table
from sdgcount.files.writing import BOM, csv_bytes, replacing

Cells = Mapping[str, str | int | None]
Grid = list[list[str | int | None]]

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")


def column_named(table: Table, name: str) -> str | None:
    """The user's column for `name`, such as "Stock Code" for stock_code."""
    wanted = name.replace("_", "")
    return next((c for c in table.columns if re.sub(r"[\W_]", "", c.casefold()) == wanted), None)


def check_extensible(path: Path, table: Table) -> None:
    """Refuse, before any work, a file that could not be extended without loss."""
    if problems := [(row.line, row.surplus_problem()) for row in table.rows if row.surplus]:
        raise BadRowsError(str(path), problems)


def add_rows(path: Path, table: Table | None, rows: Sequence[Cells]) -> None:
    """Write `rows` below those of `table`, which was read from `path`, or as a new file."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    if table is None:
        grid: Grid = [list(columns), *([row.get(name) for name in columns] for row in rows)]
        is_workbook = path.suffix.lower() == ".xlsx"
        data = _new_workbook(grid) if is_workbook else BOM + csv_bytes(grid)
    else:
        # Beside the user's own rows ours must say how they count, in case theirs are printed.
        own = ["numbering"] * ("numbering" in table.columns or not column_named(table, "evidence"))
        headers = {name: column_named(table, name) for name in (*columns, *own)}
        added = [name for name, header in headers.items() if header is None]
        names = {header or name: name for name, header in headers.items()}
        grid = [
            [{**row, "numbering": "pdf"}.get(names.get(c, "")) for c in (*table.columns, *added)]
            for row in rows
        ]
        old = path.read_bytes()
        if table.sheet:
            from sdgcount.locating.sheets import extended  # loads openpyxl, which is slow

            data = extended(old, table, added, grid)
        else:
            data = _text(old, table, added, grid)
    with replacing(path) as stream:
        stream.write(data)


def _text(old: bytes, table: Table, added: list[str], grid: Grid) -> bytes:
    text = decode(old, "the pages file")
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines[table.header_line - 1 :], delimiter=table.delimiter)
    next(reader)
    header = lines[table.header_line + reader.line_num - 2]  # a header's cell may hold a line break
    bare = header.rstrip("\r\n")
    newline = header[len(bare) :] or "\n"
    extended = table.delimiter.join([bare, *added]) + newline
    new = io.StringIO("".join(extended if line == header else line for line in lines), newline="")
    if not new.read().endswith(("\n", "\r")):
        new.write(newline)
    new.write(csv_bytes(grid, table.delimiter, newline).decode())
    return _encoded_like(old, text, new.getvalue())


def _encoded_like(old: bytes, old_text: str, text: str) -> bytes:
    """In the file's own encoding, or in UTF-8 as Excel wants it where that lacks a letter."""
    if not old.isascii() or b"\0" in old or text.isascii():
        for encoding in _ENCODINGS:
            for mark in ("", "\ufeff"):
                try:
                    if (mark + old_text).encode(encoding) == old:
                        return (mark + text).encode(encoding)
                except UnicodeEncodeError:
                    continue
    return BOM + text.encode()


def _new_workbook(grid: Grid) -> bytes:
    import openpyxl  # slow to import, and most pages files are CSV

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for line, row in enumerate(grid, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # never a formula
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
