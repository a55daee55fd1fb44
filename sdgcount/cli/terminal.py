"""Rankings as rich tables. Names give way to narrow screens, numbers never do."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sdgcount.cli.session import plural, printable
from sdgcount.goals import COLOURS, NAMES
from sdgcount.workspace.measures import BY_NAME

Row = dict[str, Any]

MARK = "*"
GAP = "–"
_BAR, _INTERVAL = " bar", " interval"  # no column of a user's starts with a space
_BAR_WIDTHS = 6, 20
_NARROWEST_NAME = 14
_NOTES = 8
_COLUMNS = {
    "term": ("goal", "mentions", "companies"),
    "target": ("goal", "mentions", "references", "companies"),
    "goal": ("mentions", "per_10k", "reports_addressing", "reports_claiming", "mean_depth"),
    "company": ("year", "mentions", "words", "per_10k", "goals_addressed", "goals_claimed"),
}
_OF_GROUPS = ("reports", "mentions", "words", "per_10k", "mean_per_10k", _INTERVAL)
_SUBSTANCE = ("depth", "depth_score", "cheap_talk", "reused", "boilerplate")
_MEANS = tuple(f"mean_{name}" for name in ("goals_claimed", "goals_unsupported", *_SUBSTANCE))
_HEADERS = {
    "reports_addressing": "Reports addressing",
    "reports_claiming": "Reports claiming",
    "mean_per_10k": "Mean density",
    "mean_depth": "Mean depth",
    "unsupported": "Unsupported claims",
    _INTERVAL: "95% interval",
}


def print_ranking(
    console: Console, title: str, rows: list[Row], subjects: list[str], flagged: list[Row]
) -> None:
    """Reports and groups get a second table, of what lies behind their words."""
    if not rows:
        console.print("No term of the list occurs in the text.")
    else:
        is_group = "mean_per_10k" in rows[0]
        rows = [row | {_INTERVAL: _interval(row)} for row in rows]
        figures = _OF_GROUPS if is_group else _COLUMNS[subjects[0]]
        console.print(Text(printable(title), "bold"))
        console.print(_ranking(rows, ["rank", *subjects], figures, console), crop=False)
        figures = _MEANS if is_group else (*_SUBSTANCE, "unsupported")
        if any(row.get(name) is not None for row in rows for name in figures):
            console.print(Text(f"\nSubstance and claims{', means' * is_group}", "bold"))
            keys = subjects if is_group else ["company", "year"]
            console.print(_ranking(rows, keys, figures, console), crop=False)
    if flagged:
        console.print(f"{MARK} Take care with {plural(len(flagged), 'report')}:", style="yellow")
        for row in flagged[:_NOTES]:
            console.print(
                Padding(Text(f"{_label(row)}: {row['status']}"), (0, 0, 0, 2), expand=False)
            )
        if len(flagged) > _NOTES:
            console.print(f"  and {len(flagged) - _NOTES} more, listed in companies.csv")


def plain_table(header: Sequence[str], rows: list[Sequence[Any]]) -> Table:
    table = _table()
    for i, name in enumerate(header):
        is_number = any(isinstance(row[i], int | float) for row in rows)
        table.add_column(
            Text(printable(name)), justify="right" if is_number else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(_shown(name, cell)) for name, cell in zip(header, row, strict=True)))
    return table


def _table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _header(name: str, subjects: Sequence[str]) -> str:
    """A measure goes by its label, on two lines."""
    measure = BY_NAME.get(name.removeprefix("mean_"))
    if name in subjects or not (measure or name in _HEADERS):
        return printable(name.capitalize())
    return (_HEADERS.get(name) or measure.label).replace(" ", "\n", 1)  # type: ignore[union-attr]


def _interval(row: Row) -> str | None:
    low, high = row.get("per_10k_low"), row.get("per_10k_high")
    return None if low is None else f"{low:,.0f} to {high:,.0f}"


def _ranking(rows: list[Row], keys: list[str], figures: Sequence[str], console: Console) -> Table:
    subjects = [name for name in keys if name != "rank"]
    subject = subjects[0]
    # A column that nothing fills, such as years in a study of one year, is left out.
    headers = {
        name: _header(name, subjects)
        for name in (*keys, *figures)
        if name in (subject, "mentions") or any(row.get(name) is not None for row in rows)
    }
    cells = {name: [_cell(name, row, subject) for row in rows] for name in headers}
    widths = {
        name: max(*map(len, header.split("\n")), *(cell.cell_len for cell in cells[name]))
        for name, header in headers.items()
    }
    names = [name for name in headers if name in (*subjects, "goal") and name != "year"]
    room = console.width - sum(widths.values()) - 2 * (len(widths) - 1)
    is_count = subject in ("term", "goal", "target") and "mean_per_10k" not in figures
    has_bar = "mentions" in figures and (subject == "term" or room > _BAR_WIDTHS[0] + 2)
    bar_width = min(max(room - 2, _BAR_WIDTHS[0]), _BAR_WIDTHS[1]) if has_bar else -2
    for name in reversed(names):
        cut = min(max(0, bar_width + 2 - room), max(0, widths[name] - _NARROWEST_NAME))
        widths[name], room = widths[name] - cut, room + cut

    table = _table()
    for name, header in headers.items():
        is_name = name in names
        # A goal's name may be shortened, as its number stands before it.
        shortened = name == "goal"
        table.add_column(
            Text(header),
            justify="left" if is_name else "right",
            width=widths[name],
            no_wrap=shortened or not is_name,
            overflow="ellipsis" if shortened else "fold",
        )
    if has_bar:
        table.add_column("", width=bar_width, no_wrap=True)
        cells[_BAR] = list(_bars(rows, "mentions" if is_count else "per_10k", bar_width, console))
    table.width = sum(column.width or 0 for column in table.columns) + 2 * (len(table.columns) - 1)
    for row in zip(*cells.values(), strict=True):
        table.add_row(*row)
    return table


def _cell(name: str, row: Row, subject: str) -> Text:
    value = row[name]
    if name == "goal" and isinstance(value, int):
        return Text.assemble((f"{value:>2}", f"bold {COLOURS[value]}"), f" {NAMES[value]}")
    if name == subject == "goal" and "name" in row:
        return Text(row["name"])
    is_marked = row.get("status", "ok") != "ok" or (
        "mean_per_10k" in row and row["flagged_reports"]
    )
    return Text.assemble(
        _shown(name, value), (f" {MARK}" * bool(name == subject and is_marked), "yellow")
    )


def _shown(name: str, value: Any) -> str:
    if value is None or value == "":
        return GAP
    if isinstance(value, float):
        return f"{value:,.2f}"
    return f"{value:,}" if isinstance(value, int) and name != "year" else printable(str(value))


def _bars(rows: list[Row], measure: str, width: int, console: Console) -> Iterator[Text]:
    longest = max(row[measure] or 0 for row in rows) or 1
    for row in rows:
        whole, eighths = divmod(round(8 * width * (row[measure] or 0) / longest), 8)
        bar = (
            "#" * whole if console.options.ascii_only else "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
        )
        yield Text(bar, COLOURS.get(row.get("goal", 0), "cyan"))


def _label(row: Row) -> str:
    return printable(f"{row['company']} {row['year'] or ''}".strip())
