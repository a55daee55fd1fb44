"""Options, spelled once. Those with a variable take it when the flag is absent."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from sdgcount.extraction import options as extraction


class Form(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _option(flag: str, metavar: str | None, text: str, *short: str) -> Any:
    variable = "SDGCOUNT_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(
        flag, *short, metavar=metavar, help=text, envvar=variable, show_envvar=False
    )


Pages = Annotated[str, _option("--pages", "FILE", "The table of company, file, start and end.")]
Reports = Annotated[
    str | None,
    _option("--reports", "DIR", "The PDFs.  [default: reports/ beside the pages file]"),
]
Out = Annotated[str, _option("--out", "DIR", "The output folder.")]
Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="PATTERN", help="Only this company or file. Repeatable."),
]
Force = Annotated[bool, typer.Option("--force", help="Redo the work even if nothing changed.")]

Engine = Annotated[
    extraction.Engine,
    _option("--engine", None, "pypdf takes the text layer as it is, without OCR."),
]
Numbering = Annotated[
    extraction.Numbering,
    _option("--numbering", None, "Whether pages are positions in the PDF or printed numbers."),
]
Split = Annotated[bool, _option("--split", None, "Also save each section as a PDF.")]
NoOcr = Annotated[bool, _option("--no-ocr", None, "Text layer only: no OCR and no icons.")]
KeepHeaders = Annotated[bool, _option("--keep-headers", None, "Count running headers and footers.")]
PageSeconds = Annotated[
    float, _option("--page-seconds", "N", "Give up on a PDF if a page takes longer.")
]

Terms = Annotated[str, _option("--terms", "sdg|classic|FILE", "The term list.")]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="DIR", help="Count the text of this other output folder."),
]
MinShare = Annotated[
    float,
    _option("--min-share", "X", "The share of a report's passages that makes a goal addressed."),
]

By = Annotated[
    str, _option("--by", "term|goal|company|year|COLUMN", "What to rank, or a column to group by.")
]
Goal = Annotated[int | None, typer.Option("--goal", metavar="N", help="Only this goal, 1 to 17.")]
Top = Annotated[int | None, _option("--top", "N", "Print only this many rows.")]
Html = Annotated[
    str | None, typer.Option("--html", metavar="FILE", help="Write a page to explore.")
]
Xlsx = Annotated[str | None, typer.Option("--xlsx", metavar="FILE", help="Write a workbook.")]
Format = Annotated[Form, _option("--format", None, "How to print the result.")]
OptionalFormat = Annotated[Form | None, _option("--format", None, "Print a row for each report.")]

Workers = Annotated[
    int | None, _option("--workers", "N", "Processes.  [default: the usable cores]")
]
Scheduler = Annotated[
    str | None,
    _option("--scheduler", "ADDRESS", "A running Dask scheduler, or `local` to start one."),
]
Dashboard = Annotated[
    int | None,
    _option("--dashboard", "PORT", "With --scheduler local, serve Dask's dashboard on loopback."),
]

Quiet = Annotated[bool, _option("--quiet", None, "Only results, warnings and errors.", "-q")]
Verbose = Annotated[bool, _option("--verbose", None, "Say which worker handled which file.", "-v")]
Debug = Annotated[bool, _option("--debug", None, "Show the traceback of an error.")]
