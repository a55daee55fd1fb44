"""Rich tables. Names give way to narrow screens, numbers never do."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sdgcount.cli.session import plural, printable
from sdgcount.goals import COLOURS, NAMES
from sdgcount.workspace.extracted import OK, label_of
from sdgcount.workspace.measures import BY_NAME

Cells = dict[str, Any]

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
    **{f"{prefix}{name}": m.label for name, m in BY_NAME.items() for prefix in ("", "mean_")},
    "reports_addressing": "Reports addressing",
    "reports_claiming": "Reports claiming",
    "mean_per_10k": "Mean density",
    "mean_depth": "Mean depth",
    "unsupported": "Unsupported claims",
    _INTERVAL: "95% interval",
}


def print_ranking(
    console: Console, title: str, rows: list[Cells], subjects: list[str], flagged: list[Cells]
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
            note = printable(f"{label_of(row['company'], row['year'])}: {row['status']}")
            console.print(Padding.indent(Text(note), 2))
        if len(flagged) > _NOTES:
            console.print(f"  and {len(flagged) - _NOTES} more, listed in companies.csv")


def plain_table(header: Sequence[str], rows: list[Sequence[Any]]) -> Table:
    table = _table()
    for i, name in enumerate(header):
        is_number = any(isinstance(row[i], int | float) for row in rows)
        title = Text(printable(name))
        table.add_column(title, justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_shown(name, cell)) for name, cell in zip(header, row, strict=True)))
    return table


def estimate_cell(row: Cells) -> str:
    """With its interval. Without the bounds' zeros, so that four fit a line of 80 characters."""
    if row["low"] is None:
        return "" if row["value"] is None else f"{row['value']:.2f}"
    bounds = f"{row['low']:.2f}, {row['high']:.2f}".replace("0.", ".").replace("1.00", "1")
    return f"{_shown('value', row['value'])} [{bounds}]"


def _table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _header(name: str, subjects: Sequence[str]) -> str:
    """A measure goes by its label, on two lines."""
    label = None if name in subjects else _HEADERS.get(name)
    return label.replace(" ", "\n", 1) if label else printable(name.capitalize())


def _interval(row: Cells) -> str | None:
    low, high = row.get("per_10k_low"), row.get("per_10k_high")
    return None if low is None else f"{low:,.0f} to {high:,.0f}"


def _ranking(rows: list[Cells], keys: list[str], figures: Sequence[str], console: Console) -> Table:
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
        shortened = name == "goal"  # its name may be, as its number stands before it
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


def _cell(name: str, row: Cells, subject: str) -> Text:
    value = row[name]
    if name == "goal" and isinstance(value, int):
        return Text.assemble((f"{value:>2}", f"bold {COLOURS[value]}"), f" {NAMES[value]}")
    if name == subject == "goal" and "name" in row:
        return Text(row["name"])
    is_flagged = row["flagged_reports"] if "mean_per_10k" in row else row.get("status", OK) != OK
    mark = f" {MARK}" if name == subject and is_flagged else ""
    return Text.assemble(_shown(name, value), (mark, "yellow"))


def _shown(name: str, value: Any) -> str:
    if value is None or value == "":
        return GAP
    if isinstance(value, float):
        return f"{value:,.2f}"
    is_amount = isinstance(value, int) and name.lower() != "year"
    return f"{value:,}" if is_amount else printable(str(value))


def _bars(rows: list[Cells], measure: str, width: int, console: Console) -> Iterator[Text]:
    longest = max(row[measure] or 0 for row in rows) or 1
    for row in rows:
        whole, eighths = divmod(round(8 * width * (row[measure] or 0) / longest), 8)
        blocks = "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
        colour = COLOURS.get(row.get("goal", 0), "cyan")
        yield Text("#" * whole if console.options.ascii_only else blocks, colour)
