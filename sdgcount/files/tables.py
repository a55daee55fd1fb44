"""The one reader for tables that users supply, however they saved them."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from sdgcount.errors import BadRowsError, InputError
from sdgcount.files.cells import unguard
from sdgcount.files.decoding import opened_text

log = logging.getLogger(__name__)

MAX_BYTES = 256 << 20
HEADER_SEARCH_ROWS = 100
_ONE_COLUMN = "\x1f"  # a delimiter that never occurs, so that commas stay in the cell
_DELIMITERS = _ONE_COLUMN + ",;\t"
_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[ >][^<]*</f>(<v ?/>|<v></v>)?</c>')
_EXCEL_HINT = re.compile(r'(?i)"?sep=.?"?\s*')
_END = "\x1e"
_UNCLOSED = "\0"  # no tidy cell holds it
_MERGED = "\0\0"
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t])) *"(?:[^"]++|"")*+"(?P<stray> *[^\s,;])?')

Headers = Mapping[str, Sequence[str]]
"""Each known column, with the other headers that people give it."""
Grid = list[tuple[int, list[str]]]
"""Rows of cells, each with its line number."""
Readings = Mapping[str, Callable[[], Iterator[tuple[int, list[str]]]]]
"""For each sheet or delimiter, what yields the file's rows."""


@dataclass(frozen=True)
class Row:
    line: int
    columns: Sequence[str]
    values: Sequence[str]
    """Every cell in order, also under no header."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @cached_property
    def cells(self) -> dict[str, str]:
        return dict(zip(self.columns, self.values, strict=False))

    @property
    def surplus(self) -> list[str]:
        """Cells to the right of the last header, as an unquoted comma makes."""
        return list(filter(None, self.values[len(self.columns) :]))

    def surplus_problem(self) -> str:
        return (
            f"{self.surplus[-1]!r} lies beyond the last column: "
            "put quotes around a cell that holds a comma"
        )


@dataclass(frozen=True)
class Table:
    columns: list[str]
    """In order: known columns by their standard name, others as written, unnamed ones empty."""
    rows: list[Row]
    header_line: int
    delimiter: str
    """Empty for a workbook."""
    sheet: str = ""
    title: tuple[str, ...] = ()
    """The lines above the header."""


class NoHeaderError(InputError):
    """No row holds the required columns. `readings` are the ways to split the file."""

    def __init__(self, message: str, readings: list[Grid]) -> None:
        super().__init__(message)
        self.readings = readings


def read_table(
    path: Path,
    headers: Headers,
    has_required: Callable[[set[str]], bool],
    required: str,
    *,
    every_row: bool = False,
    max_rows: int | None = None,
) -> Table:
    """Read CSV or xlsx from the first row whose known columns satisfy `has_required`.

    Rows of empty cells and repeats of the header are left out, unless `every_row` is wanted.
    """
    known = {_key(other): name for name, others in headers.items() for other in (name, *others)}
    data = _read_bytes(path)
    is_workbook = data.startswith(b"PK\x03\x04")
    splittings = {mark: partial(_split, data, path, mark) for mark in _DELIMITERS}
    readings = _sheets(data, path) if is_workbook else splittings
    if max_rows:
        for read in islice(readings.values(), None if is_workbook else 1):
            filled = (cells for _, cells in read() if any(cells))
            if next(islice(filled, max_rows + HEADER_SEARCH_ROWS, None), None):
                raise InputError(f"{path} has too many rows; the limit is {max_rows:,}")

    found = []
    for label, read in readings.items():
        for index, (_, cells) in enumerate(islice(read(), HEADER_SEARCH_ROWS)):
            names = {known[key] for key in map(_key, cells) if key in known}
            if has_required(names):
                # In a workbook the first sheet wins, in CSV the split that explains most.
                found.append((() if is_workbook else (len(names), len(cells)), label, index))
                break
    if not found:
        grids = [list(read()) for read in readings.values()]
        _check_quotes(grids[0] if grids else [], path)
        raise NoHeaderError(f"{path} has no header row with {required}", grids)

    _, label, index = max(found, key=lambda entry: entry[0])
    if is_workbook and found[1:]:
        others = ", ".join(repr(sheet) for _, sheet, _ in found[1:])
        log.warning("Only the sheet %r of %s is read, and not %s", label, path, others)
    grid = readings[label]()
    title = tuple(" ".join(cells).strip() for _, cells in islice(grid, index) if any(cells))
    (header_line, header), *body = grid
    _check_quotes(body, path)
    while body and not any(body[-1][1]):
        body.pop()
    columns = _name_columns(header, known, path, header_line)
    rows = [
        Row(line, columns, cells)
        for line, cells in body
        if (any(cells) and cells != header) or (every_row and len(cells) >= len(columns))
    ]
    delimiter, sheet = ("", label) if is_workbook else (label.replace(_ONE_COLUMN, ","), "")
    return Table(columns, rows, header_line, delimiter, sheet, title)


def _check_quotes(grid: Grid, path: Path) -> None:
    """An open quote swallows the rest of the file, up to the mark that was put after it."""
    if grid and grid[-1][1][-1:] == [_UNCLOSED]:
        raise BadRowsError(str(path), [(grid[-1][0], 'a quote (") is opened, never closed')])
    problem = 'a quote (") joins this row to the next: remove it, or write it twice within quotes'
    if problems := [(line, problem) for line, cells in grid if cells == [_MERGED]]:
        raise BadRowsError(str(path), problems)


def _are_merged(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one record are rows between stray quotes, not a cell with breaks."""
    cells = _QUOTED_CELL.finditer("".join(lines))
    if any(cell["stray"] and re.search(r"[\r\n]", cell[0]) for cell in cells):
        return True
    # Prose may hold as many commas as a row, but hardly also start as the row above does.
    if width < 2 or any(line.count(delimiter) + 1 < width for line in lines if line.strip()):
        return False
    rows = [line.split(delimiter) for line in lines if line.strip()]
    starts = {re.sub(r"\d+", "0", row[0]) for row in rows}
    return len(starts) == 1 or (width > 3 and all(len(row) == width for row in rows))


def whole_number(cell: str) -> int | None:
    """The number in `24`, `24.0` or `24,0`, and in `1,024` or `1 024`."""
    if match := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", cell):
        return int(match[1])
    match = re.fullmatch(r"([1-9]\d{0,2})[, '](\d{3})(?:\.0+)?", cell)
    return int(match[1] + match[2]) if match else None


def _read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(
            f"{path} {'is a folder, not a file' if path.is_dir() else 'does not exist'}"
        )
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES >> 20} MB, the limit for a table: split it")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or locked Excel file: save it as plain .xlsx or CSV")
    if data.startswith(b"%PDF"):
        raise InputError(f"{path} is a PDF, not a table: give a CSV or .xlsx file")
    return data


def _key(header: str) -> str:
    return "".join(filter(str.isalnum, header[:200].casefold()))


def _name_columns(header: list[str], known: dict[str, str], path: Path, line: int) -> list[str]:
    """A column spelled by its standard name beats one that only may mean the same."""
    exact = {_key(cell) for cell in header}
    columns = []
    for cell in header:
        name = known.get(_key(cell), cell)
        columns.append(cell if _key(name) in exact and _key(name) != _key(cell) else name)
    for name in columns:
        if name and columns.count(name) > 1:
            twins = [cell for cell, other in zip(header, columns, strict=True) if other == name]
            problem = f"{' and '.join(map(repr, twins))} name the same column: rename one"
            raise BadRowsError(str(path), [(line, problem)])
    return columns


def _tidy(cell: str) -> str:
    return unguard(
        cell.replace("\0", "").replace("\u00a0", " ").strip().strip("\u200b\ufeff\x1a").strip()
    )


def _split(data: bytes, path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)
    with opened_text(io.BytesIO(data), str(path), newline="") as text:
        lines, raw = tee(chain(text, [_END]))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        line, width = 1, 0
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                yield line, [_UNCLOSED]
                return
            record = list(islice(raw, reader.line_num + 1 - line))
            if record[1:] and _are_merged(record, delimiter, width):
                yield line, [_MERGED]
            elif not (line == 1 and _EXCEL_HINT.fullmatch(record[0])):
                yield line, [_tidy(cell) for cell in cells]
            width = len(cells) or width
            line = reader.line_num + 1


def _sheets(data: bytes, path: Path) -> Readings:
    import openpyxl  # slow to import, and most tables are CSV

    try:
        parts = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in parts.infolist()) > MAX_BYTES:
            raise InputError(f"{path} unpacks to over {MAX_BYTES >> 20} MB: save it as CSV")
        sheets = (parts.read(n) for n in parts.namelist() if n.startswith("xl/worksheets/"))
        if any(map(_UNCALCULATED.search, sheets)):  # they would read as blank
            raise InputError(f"{path} has formulas without values: open it in Excel and save it")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            grids = {}
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # other programs state them wrongly
                rows = [[_shown(cell) for cell in row] for row in sheet.iter_rows()]
                width = max(map(len, rows), default=0)
                grids[sheet.title] = [row + [""] * (width - len(row)) for row in rows]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise InputError(f"{path} is not a readable workbook: save it as .xlsx or CSV") from error
    return {title: partial(enumerate, rows, 1) for title, rows in grids.items()}


def _shown(cell: Any) -> str:
    """A workbook cell as its user sees it: 12 in the format 0000 is the stock code 0012."""
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else _tidy(str(value).removesuffix(" 00:00:00"))
