"""`sdgcount show`."""

from itertools import groupby
from typing import Any

from rich.console import Console
from rich.text import Text

from sdgcount.cli.forms import Form
from sdgcount.cli.output import console, print_frame
from sdgcount.cli.session import Session, log, plural, printable
from sdgcount.goals import COLOURS
from sdgcount.reporting import showing
from sdgcount.study.options import ShowOptions
from sdgcount.workspace.records import label_of
from sdgcount.workspace.results import frame_records

Row = dict[str, Any]
_NOUNS = {
    showing.CITED: "claim",
    showing.ICON: "claim",
    "reused": "reused sentence",
    "boilerplate": "boilerplate sentence",
}


def main(session: Session, options: ShowOptions, form: Form) -> None:
    frame = showing.show(options)
    if form is Form.TABLE:
        _print_by_report(console(), frame_records(frame))
    else:
        print_frame(frame, form)
    numbers = frame["kind"].replace(_NOUNS).value_counts(sort=False).to_dict()
    numbers = numbers if "text" in frame else {showing.MENTION: 0} | numbers
    log.info("%s", " and ".join(plural(n, str(noun)) for noun, n in numbers.items()) or "None")


def _print_by_report(screen: Console, rows: list[Row]) -> None:
    for (label, noun), group in groupby(
        rows,
        lambda row: (
            label_of(row["company"], row["year"]),
            str(_NOUNS.get(row["kind"], row["kind"])),
        ),
    ):
        own = list(group)
        screen.print(Text(printable(f"{label}: {plural(len(own), noun)}"), "bold"))
        files = {row["file"] for row in own}
        for row in own:
            place = f"{printable(row['file'])} " * (len(files) > 1) + f"p. {row['page']}"
            words = _statement(row) if "text" in row else _mention(row, bool(screen.color_system))
            screen.print(Text.assemble((f"  {place:<7}", "dim"), " ", words), soft_wrap=True)


def _mention(row: Row, has_colour: bool) -> Text:
    match = printable(row["match"]) or f"icon of goal {row['goal']}"
    marked = match if has_colour else f"«{match}»", _style(row)
    return Text.assemble(printable(row["before"]), marked, printable(row["after"]))


def _statement(row: Row) -> Text:
    line = Text.assemble(
        (f"goal {row['goal']}: " * bool(row["goal"]), _style(row)), printable(row["text"])
    )
    notes = {
        "reason": "why",
        "earlier": "year before",
        "commonest": f"commonest form (companies with just these words: {row.get('companies')})",
    }
    for column, label in notes.items():
        if row.get(column):
            note = "the same" if row[column] == row["text"] else printable(row[column])
            line.append(f"\n{'':10}{label}: {note}", "dim")
    return line


def _style(row: Row) -> str:
    return f"bold {COLOURS.get(row['goal'], 'yellow')}"
