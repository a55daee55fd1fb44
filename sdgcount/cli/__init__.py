"""The command line: the only code that prints or exits.

Commands import their stage when they run, so that `--help` is quick.
"""

from typing import Annotated

import typer

from sdgcount.cli import locate, pipeline, tools
from sdgcount.cli.session import command
from sdgcount.tuning import tune_client
from sdgcount.version import __version__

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


for _function in (
    pipeline.run,
    locate.locate,
    pipeline.extract,
    pipeline.count,
    pipeline.report,
    tools.show,
    tools.label,
    tools.terms,
    tools.words,
):
    app.command()(command(_function))


def main() -> None:
    tune_client()
    app(prog_name="sdgcount")
