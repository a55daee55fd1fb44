"""`sdgcount show`."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from sdgcount.cli.output import console, print_rows
from sdgcount.cli.session import Form, Session, log, plural, printable
from sdgcount.cli.terminal import Cells
from sdgcount.goals import COLOURS
from sdgcount.reporting import showing
from sdgcount.study.options import ShowOptions
from sdgcount.workspace.extracted import label_of
from sdgcount.workspace.results import frame_records, frame_rows

_NOUNS = {
    showing.CITED: "claim",
    showing.ICON: "claim",
    "reused": "reused sentence",
    "boilerplate": "boilerplate sentence",
}


def main(session: Session, options: ShowOptions, form: Form) -> None:
    frame = showing.show(options)
    nouns = frame["kind"].replace(_NOUNS)
    if form is Form.TABLE:
        _print_by_report(frame_records(frame.assign(kind=nouns)))
    else:
        print_rows(frame_rows(frame), form)
    numbers = nouns.value_counts(sort=False).to_dict()
    numbers = numbers if "text" in frame else {showing.MENTION: 0} | numbers
    log.info("%s", " and ".join(plural(n, str(noun)) for noun, n in numbers.items()) or "None")


def _print_by_report(rows: list[Cells]) -> None:
    screen = console()
    for (company, year, noun), group in groupby(rows, itemgetter("company", "year", "kind")):
        own, label = list(group), label_of(company, year)
        screen.print(Text(printable(f"{label}: {plural(len(own), noun)}"), "bold"))
        files = {row["file"] for row in own}
        for row in own:
            place = f"{printable(row['file'])} " * (len(files) > 1) + f"p. {row['page']}"
            words = _statement(row) if "text" in row else _mention(row, bool(screen.color_system))
            screen.print(Text.assemble((f"  {place:<7}", "dim"), " ", words), soft_wrap=True)


def _mention(row: Cells, has_colour: bool) -> Text:
    match = printable(row["match"]) or f"icon of goal {row['goal']}"
    marked = match if has_colour else f"«{match}»", _style(row)
    return Text.assemble(printable(row["before"]), marked, printable(row["after"]))


def _statement(row: Cells) -> Text:
    goal = f"goal {row['goal']}: " if row["goal"] else ""
    line = Text.assemble((goal, _style(row)), printable(row["text"]))
    notes = {
        "reason": "why",
        "earlier": "year before",
        "commonest": f"commonest form (companies with such a sentence: {row.get('companies')})",
    }
    for column, label in notes.items():
        if row.get(column):
            note = "the same" if row[column] == row["text"] else printable(row[column])
            line.append(f"\n{'':10}{label}: {note}", "dim")
    return line


def _style(row: Cells) -> str:
    return f"bold {COLOURS.get(row['goal'], 'yellow')}"
