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

Row = dict[str, Any]

MARK = "*"
GAP = "–"
_BAR = "bar"
_BAR_WIDTHS = 6, 20
_NARROWEST_NAME = 14
_NOTES = 8
_POOLED = {"reports": "Reports", "mentions": "Mentions", "words": "Words", "per_10k": "Density"}
_VIEWS = {
    "term": {"term": "Term", "goal": "Goal", "mentions": "Mentions", "companies": "Companies"},
    "goal": {
        "goal": "Goal",
        "mentions": "Mentions",
        "per_10k": "Density",
        "reports_addressing": "Addressed",
        "reports_claiming": "Claimed",
    },
    "company": {
        "company": "Company",
        "year": "Year",
        "mentions": "Mentions",
        "words": "Words",
        "per_10k": "Density",
        "goals_addressed": "Goals in\ntext",
        "goals_claimed": "Goals\nclaimed",
    },
}


def print_ranking(console: Console, title: str, rows: list[Row], flagged: list[Row]) -> None:
    if not rows:
        console.print("No term of the list occurs in the text.")
    else:
        console.print(Text(printable(title), "bold"))
        console.print(_ranking(rows, console), crop=False)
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


def _ranking(rows: list[Row], console: Console) -> Table:
    subject = next(name for name in rows[0] if name != "rank")
    headers = {"rank": "Rank"} if "rank" in rows[0] else {}
    headers |= _VIEWS.get(subject) or {subject: printable(subject.capitalize()), **_POOLED}
    # A column that nothing fills, such as years in a study of one year, is left out.
    headers = {
        n: h
        for n, h in headers.items()
        if n in (subject, "mentions") or any(r[n] is not None for r in rows)
    }
    cells = {name: [_cell(name, row, subject) for row in rows] for name in headers}
    widths = {
        name: max(*map(len, header.split("\n")), *(cell.cell_len for cell in cells[name]))
        for name, header in headers.items()
    }
    names = [name for name in headers if name in (subject, "goal") and name != "year"]
    room = console.width - sum(widths.values()) - 2 * (len(widths) - 1)
    has_bar = subject != "company" or room > _BAR_WIDTHS[0] + 2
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
        cells[_BAR] = list(
            _bars(
                rows, "mentions" if subject in ("term", "goal") else "per_10k", bar_width, console
            )
        )
    table.width = sum(column.width or 0 for column in table.columns) + 2 * (len(table.columns) - 1)
    for row in zip(*cells.values(), strict=True):
        table.add_row(*row)
    return table


def _cell(name: str, row: Row, subject: str) -> Text:
    value = row[name]
    if name == "goal" and value:
        return Text.assemble((f"{value:>2}", f"bold {COLOURS[value]}"), f" {NAMES[value]}")
    if name == subject == "goal":
        return Text(row["name"])
    is_marked = row.get("status", "ok") != "ok" or (
        subject not in _VIEWS and row["flagged_reports"]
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
