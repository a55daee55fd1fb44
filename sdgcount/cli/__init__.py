"""The command line: the only code that prints or exits."""

import atexit
import gc
import os
from typing import Annotated

import typer

from sdgcount.cli.flags import command
from sdgcount.cli.session import Form
from sdgcount.execution.sandbox.parent import ENVIRONMENT
from sdgcount.study import options
from sdgcount.study.fields import Options
from sdgcount.version import __version__

COMMANDS: dict[str, tuple[type[Options], Form | None]] = {
    "run": (options.RunOptions, Form.TABLE),
    "locate": (options.LocateOptions, Form.TABLE),
    "extract": (options.ExtractOptions, None),
    "count": (options.CountOptions, None),
    "report": (options.ReportOptions, Form.TABLE),
    "show": (options.ShowOptions, Form.TABLE),
    "sample": (options.SampleOptions, None),
    "validate": (options.ValidateOptions, Form.TABLE),
    "compare": (options.CompareOptions, Form.TABLE),
    "label": (options.LabelOptions, Form.CSV),
    "terms": (options.TermsOptions, Form.CSV),
    "words": (options.WordsOptions, None),
}
"""Each module of `commands/`, with its options and its format by default."""

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"sdgcount {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Count what company reports say about the UN Sustainable Development Goals.

    \b
    Example: sdgcount run --reports reports
    """


for _name, (_options, _form) in COMMANDS.items():
    app.command(_name)(command(_name, _options, _form))


def main() -> None:
    os.environ.update(ENVIRONMENT | os.environ)
    atexit.register(gc.freeze)  # or Python searches all that pandas and Dask made for cycles
    # On Windows, Typer would expand `--only "p*"` into file names. `words` expands its own globs.
    app(prog_name="sdgcount", windows_expand_args=False)
