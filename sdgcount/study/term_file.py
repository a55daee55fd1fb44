"""A built-in name or a term file, to a term list."""

import logging
import math
import re
import unicodedata
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, pairwise, zip_longest
from pathlib import Path

from sdgcount.errors import BadRowsError, InputError
from sdgcount.files.paths import Address, content_id, resolve
from sdgcount.files.tables import Grid, NoHeaderError, Row, Table, read_table, whole_number
from sdgcount.goals import NAMES
from sdgcount.study.term_cells import spellings, terms_in
from sdgcount.text.patterns import parse_patterns
from sdgcount.text.terms import COLUMNS, FORM_SEPARATOR, Kind, Term, TermList

log = logging.getLogger(__name__)

BUILT_IN = ("sdg", "classic")
_TITLE_LINES = 3
MAX_TERMS = 100_000
_GOAL_HEADER = re.compile(r"(?is)(?:sdg|goal)[\s_-]*(\d\d?)\b.*|(\d\d?)(?:[.:]? \D+)?")
_TOTAL = re.compile(r"(?i)(grand )?totals?\W*\d*")
_HEADERS = {
    "term": ("terms", "keyword", "keywords", "word", "words", "phrase", "search term"),
    "goal": (
        "goals",
        "sdg",
        "sdgs",
        "un sdg",
        "sdg goal",
        "sdg goals",
        "goal number",
        "goal no",
        "sdg number",
        "sdg no",
    ),
    "weight": ("weights",),
    "kind": (),
    "target": (),
    "forms": (),
}


def load_terms(source: Address) -> TermList:
    """`sdg`, `classic`, or the address of a term file."""
    if isinstance(source, str) and source in BUILT_IN:
        return _built_in(source)
    path = resolve(source)
    if not path.exists():
        raise InputError(f"{path} is neither a term file nor one of {', '.join(BUILT_IN)}")
    return replace(_read(path, path.name), content=content_id(path))


@cache
def _built_in(name: str) -> TermList:
    return _read(Path(__file__).parents[1] / "text" / "lists" / f"{name}.csv", name)


def _read(path: Path, name: str) -> TermList:
    try:
        table = read_table(
            path, _HEADERS, lambda found: "term" in found, "term", max_rows=MAX_TERMS
        )
        rows = _checked(table, path)
    except NoHeaderError as error:
        rows = _goal_columns(error.readings) or _plain_list(error.readings, path)

    terms: dict[object, Term] = {}
    names: dict[object, str] = {}
    problems = []
    for row in _without_total(rows, path):
        try:
            for term in _parse(row):
                # Water and water are one term, shown as it was first spelled.
                pattern = parse_patterns(term.name)[0]
                if names.setdefault(pattern, term.name) != term.name:
                    term = replace(term, name=names[pattern])
                if terms.setdefault((pattern, term.goal, term.kind), term) != term:
                    raise ValueError(f"{term.name!r} is listed twice with different values")
        except ValueError as error:
            problems.append((row.line, str(error)))
        if len(terms) > MAX_TERMS:
            raise InputError(f"{path} has too many terms; the limit is {MAX_TERMS:,}")
    if problems:
        raise BadRowsError(str(path), problems)
    if all(term.kind is Kind.EXCLUDE for term in terms.values()):
        raise InputError(f"{path} has no terms: put one on each line")
    return TermList(name, tuple(terms.values()))


def _checked(table: Table, path: Path) -> list[Row]:
    """Refuse a header that would silently cost terms or goals."""
    named = [column for column in table.columns if column]
    if len(named) == 1 and table.title:
        if len(table.title) > _TITLE_LINES or not all(" " in line for line in table.title):
            problem = "this could be a header or a term: put the header `term` on the first line"
            raise BadRowsError(str(path), [(table.header_line, problem)])
        log.warning("Taken as the title of %s, not as terms: %s", path, "; ".join(table.title))
    for column in named if "goal" not in named else ():
        filled = [row[column] for row in table.rows if row[column]]
        if column not in _HEADERS and filled and all(map(_goals, filled)):
            problem = f"{column!r} looks like the goals: call it `goal`, or remove it"
            raise BadRowsError(str(path), [(table.header_line, problem)])
    if "goal" in named and named.index("goal") < named.index("term"):
        _check_goals_filled(table.rows, path)
    return table.rows


def _check_goals_filled(rows: list[Row], path: Path) -> None:
    """A goal that is written once beside its terms, as in a merged cell, would get only one."""
    goals = [_goals(row["goal"]) for row in rows if row["goal"]]
    blanks = [below for row, below in pairwise(rows) if row["goal"] and not below["goal"]]
    if blanks[1:] and rows[0]["goal"] and goals == sorted(set(goals)):
        problem = "this could share the goal above: fill it in, or put terms without a goal first"
        raise BadRowsError(str(path), [(row.line, problem) for row in blanks])


def _without_total(rows: list[Row], path: Path) -> list[Row]:
    """A last line of nothing but "Total" and numbers sums the table up."""
    last = [row for row in rows if row.line == rows[-1].line]
    cells = [cell for row in last for cell in row.values if cell]
    words = [cell for cell in cells if not re.fullmatch(r"[\d.,]+", cell)]
    if words and all(map(_TOTAL.fullmatch, words)) and re.search(r"\d", "".join(cells)):
        log.warning("Line %d of %s is taken as a total, not as a term", last[0].line, path)
        return rows[: -len(last)]
    return rows


def _goal_columns(readings: list[Grid]) -> list[Row]:
    """The terms of a table with a column for each goal, or none if it is no such table."""
    for grid in readings:
        for index, (_, header) in enumerate(grid[: _TITLE_LINES + 1]):
            found = [_GOAL_HEADER.fullmatch(cell) for cell in header]
            goals = [
                match[1] or match[2] if match else cell * bool(_goal_called(cell))
                for match, cell in zip(found, header, strict=True)
            ]
            named = list(filter(None, goals))
            if len(set(named)) > 1 and len(named) == sum(map(bool, header)):
                return [
                    Row(line, ("term", "goal") if goal else (), (cell, goal))
                    for line, cells in grid[index + 1 :]
                    for goal, cell in zip_longest(goals, cells, fillvalue="")
                    if cell
                ]
            if sum(map(bool, header)) > 1:  # no title, so no header follows
                break
    return []


def _plain_list(readings: list[Grid], path: Path) -> list[Row]:
    """A file without a header: a term on each line, or a term and its goal."""
    filled = [[(line, cells) for line, cells in grid if any(cells)] for grid in readings]
    for grid in filled:
        with_goal = sum(len(cells) > 1 and bool(_goals(cells[1])) for _, cells in grid)
        if 2 * with_goal >= max(len(grid), 1):
            line, first = grid[0]
            if not any(first[1:]):
                message = "Line %d of %s is counted as a term. If %r is a title, remove it"
                log.warning(message, line, path, first[0])
            return [Row(line, ("term", "goal", "weight"), cells) for line, cells in grid]
    rows = [Row(line, ["term"], [" , ".join(filter(None, cells))]) for line, cells in filled[0]]
    if rows and all(re.search(r"[,;\t]\s*\w", row["term"]) for row in rows):
        raise InputError(
            f"{path} has several cells on every line: add the header term,goal "
            "or put one term on each line"
        )
    return rows


def _parse(row: Row) -> list[Term]:
    if row.surplus:
        raise ValueError(row.surplus_problem())
    # A row as `sdgcount terms` writes it holds one term, so that a list reads back as itself.
    is_exact = bool(row["kind"]) and all(column in row.cells for column in COLUMNS)
    entries = [spellings(term) for term in terms_in(row["term"], keep_commas=is_exact) or [""]]
    forms = tuple(
        spelling
        for cell in row["forms"].split(FORM_SEPARATOR)
        for form in terms_in(cell, keep_commas=is_exact)
        for spelling in spellings(form)
    )
    if forms and entries[1:]:
        raise ValueError("several terms share these forms: give each term a line")
    for spelling in chain(*entries, forms):
        try:
            parse_patterns(spelling)
        except ValueError as error:
            raise ValueError(f"the term {spelling[:80]!r} {error}") from error
    goals = _goals(row["goal"])
    if row["goal"] and not (goals and all(1 <= goal <= 17 for goal in goals)):
        raise ValueError(f"goal {row['goal']!r} is not a number from 1 to 17")
    kind = row["kind"].lower() or Kind.MENTION
    if kind not in list(Kind):
        raise ValueError(f"kind {row['kind']!r} is not one of {', '.join(Kind)}")
    weight = _weight(row["weight"])
    return [
        Term(name, goal, weight, Kind(kind), row["target"], (*endings, *forms))
        for name, *endings in entries
        for goal in goals or (None,)
    ]


@lru_cache
def _goals(cell: str) -> tuple[int, ...]:
    """The numbers in `6`, `6.0`, `SDG 6`, `6; 14` or a goal's name. Empty for anything else."""
    if goal := _goal_called(cell):
        return (goal,)
    cell = re.sub(r"(?i)sdgs?|goals?", "", cell).strip()
    if (goal := whole_number(cell)) is not None:
        return (goal,)
    # 6,1 could be a target written with a decimal comma, so a comma needs its space.
    goals = [whole_number(part) for part in re.split(r"\s*(?:[;|/&]|, |\s)\s*", cell)]
    return () if None in goals else tuple(goal for goal in goals if goal is not None)


def _goal_called(cell: str) -> int | None:
    """`No Poverty`, or `SDG 1: No poverty`."""
    return _GOALS_BY_NAME.get(_plain(cell))


def _plain(name: str) -> str:
    return re.sub(r"\W|^(sdg|goal)", "", name.casefold().replace("&", "and"))


_GOALS_BY_NAME = {_plain(n): goal for goal, name in NAMES.items() for n in (name, f"{goal}{name}")}


def _weight(cell: str) -> float | None:
    if not cell:
        return None
    try:
        weight = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        weight = math.nan
    if not math.isfinite(weight):
        raise ValueError(f"weight {cell!r} is not a number")
    return weight
