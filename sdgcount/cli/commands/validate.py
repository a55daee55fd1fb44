"""`sdgcount validate`."""

from typing import Any

from rich.text import Text

from sdgcount.cli.output import console, print_rows
from sdgcount.cli.session import Form, Session, log, plural, printable
from sdgcount.cli.terminal import estimate_cell
from sdgcount.study.options import ValidateOptions
from sdgcount.validating.validation import validate
from sdgcount.workspace.extracted import label_of
from sdgcount.workspace.results import frame_records, frame_rows

_HEADINGS = {"precision": "Precision", "recall": "Recall", "f1": "F1", "kappa": "Coders' kappa"}


def main(session: Session, options: ValidateOptions, form: Form) -> None:
    found = validate(options)
    frame = found.disagreements if options.disagreements else found.scores
    if form is not Form.TABLE:
        print_rows(frame_rows(frame), form)
    elif options.disagreements:
        _print_disagreements(frame_records(frame))
    else:
        _print_scores(frame_records(frame))
        console().print(f"\n{found.summary}")
    written = ", ".join(map(str, found.written)) or "--disagreements lists them"
    log.info("Found %s: %s", plural(len(found.disagreements), "disagreement"), written)
    session.done()


def _print_scores(rows: list[dict[str, Any]]) -> None:
    cells = {(row["measure"], row["goal"]): row for row in rows}
    measures = [measure for measure in _HEADINGS if (measure, "all") in cells]
    body = (
        [goal, *(estimate_cell(cells[measure, goal]) for measure in measures), row["n"]]
        for (measure, goal), row in cells.items()
        if measure == "f1"
    )
    print_rows([["Goal", *(_HEADINGS[measure] for measure in measures), "n"], *body], Form.TABLE)
    if any(row["value"] is None and row["low"] is not None for row in rows):
        console().print("A recall with only an interval needs a larger sheet for one figure.")


def _print_disagreements(rows: list[dict[str, Any]]) -> None:
    screen = console()
    for row in rows:
        what = row["kind"] + f", goal {row['goal']}" * bool(row["goal"])
        where = f"{label_of(row['company'], row['year'])}, p. {row['page']}"
        verdicts = f"sdgcount: {row['sdgcount']}; {row['coders']}\n  why: {row['evidence']}"
        lines = Text.assemble(
            (printable(f"{row['id']} {what} ({where})"), "bold"),
            printable(f"\n  {row['text']}\n  "),
            (printable(verdicts), "dim"),
        )
        screen.print(lines, soft_wrap=True)
