"""Coding sheets as coders return them."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, compress
from pathlib import Path
from typing import NamedTuple

from sdgcount.errors import BadRowsError, InputError, UsageError
from sdgcount.files.outputs import is_same_file
from sdgcount.files.tables import Row, Table, read_table
from sdgcount.validating.design import ID, Design
from sdgcount.validating.entries import depth_in, goals_in
from sdgcount.workspace import layout

log = logging.getLogger(__name__)
_HEADERS = {"id": (), "text": (), "goals": ("goal", "sdg", "sdgs"), "depth": ()}

Key = tuple[str, int]
"""A sample's name, and a place in it."""
Finder = Callable[[str], Design | None]
"""From a sample's name to its design."""


class Code(NamedTuple):
    goals: frozenset[int]
    depth: int | None


class Coder(NamedTuple):
    path: Path
    codes: dict[Key, Code]


def read_sheet(path: Path) -> Table:
    return read_table(path, _HEADERS, lambda found: {"id", "goals"} <= found, "id and goals")


def read_sheets(paths: Sequence[Path], find: Finder) -> tuple[list[Coder], dict[str, Design]]:
    """The sheets that have any code, and their designs. Every bad cell of all is told at once."""
    find, unknown, coders, errors = cache(find), set[str](), [], []
    for index, path in enumerate(paths):
        if any(is_same_file(path, other) for other in paths[:index]):
            raise UsageError(f"{path} is given twice, and would count as two coders")
        try:
            coders.append(Coder(path, _codes(path, find, unknown)))
        except InputError as error:
            errors.append(error)
    if errors:
        raise InputError("\n".join(map(str, errors))) if errors[1:] else errors[0]
    coders = [coder for coder in coders if coder.codes]
    if not coders:
        raise InputError(
            f"no row of {', '.join(map(str, paths))} is coded: "
            "type goal numbers or none in the column goals, and save"
        )
    for one, other in combinations(coders, 2):
        if one.codes == other.codes:
            log.warning("%s and %s agree in every cell: is one a copy?", one.path, other.path)
    names = sorted({name for coder in coders for name, _ in coder.codes})
    return coders, {name: design for name in names if (design := find(name))}


def _codes(path: Path, find: Finder, unknown: set[str]) -> dict[Key, Code]:
    table = read_sheet(path)
    codes: dict[Key, Code] = {}
    first_lines: dict[Key, int] = {}
    problems, blank = [], 0
    for row in table.rows:
        if not any(row[column] for column in ("id", "goals", "depth")):
            continue  # a remark
        faults: list[str] = []
        key, code = _key(row, find, unknown, faults), _code(row, table, faults)
        blank += not code
        if key and code:
            line = first_lines.setdefault(key, row.line)
            if codes.setdefault(key, code) != code:
                fix = "keep one, and give each coder a file"
                faults.append(f"{row['id']} is coded otherwise in line {line}: {fix}")
        problems += [(row.line, fault) for fault in faults]
    if problems:
        raise BadRowsError(str(path), problems)
    if blank:
        message = "%s: %d of %d rows are blank, and left out. A text without a goal needs `none`"
        log.warning(message, path, blank, blank + len(codes))
    return codes


def _key(row: Row, find: Finder, unknown: set[str], faults: list[str]) -> Key | None:
    found = ID.fullmatch(row["id"].lower())
    if not found or not 0 < int(found["row"]) <= int(found["size"]):
        faults.append(f"{row['id']!r} is no id of a sample: copy it from the blank sheet")
        return None
    name, place = found["name"], int(found["row"]) - 1
    if not (design := find(name)):
        if name not in unknown:  # said once, not on each of its rows
            faults.append(
                f"the output folder has no {layout.design_name(name)}, and its reports and "
                "term list do not give that sample: check the id, give the --out from which "
                "it was drawn, or copy the file from there"
            )
        unknown.add(name)
        return None
    # A text that is none of the sample's was only edited, or saved in another encoding.
    if place not in design.places.get(row["text"], [place]):
        faults.append(
            f"the text is not that of {row['id']}, as when some columns are sorted without "
            "the others: put the ids back beside their texts"
        )
    return name, place


def _code(row: Row, table: Table, faults: list[str]) -> Code | None:
    goals = depth = None
    try:
        depth = depth_in(row["depth"])
    except ValueError as error:
        faults.append(str(error))
    try:
        # Where the comma is the decimal mark, CSV is saved with another delimiter.
        goals = goals_in(row["goals"], has_decimal_commas=table.delimiter in (";", "\t"))
        if goals is None and depth is not None:
            faults.append("it has a depth but no goals: type their numbers, or none")
    except ValueError as error:
        faults.append(str(error))
    after = table.columns.index("goals") + 1
    unnamed = compress(row.values[after:], (not name for name in table.columns[after:]))
    is_shifted = len(row.values) > len(table.columns) and row["goals"].isdecimal()
    for cell in (*unnamed, *row.surplus, *row.values[after : after + is_shifted]):
        with suppress(ValueError):
            if goals_in(cell):
                fix = "keep a row's goals in one cell, with quotes around it in CSV"
                faults.append(f"{cell!r} has slipped out of the column goals: {fix}")
                break
    return None if goals is None else Code(goals, depth)
