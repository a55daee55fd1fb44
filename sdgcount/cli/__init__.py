"""The command line: the only code that prints or exits.

Commands import their stage when they run, so that `--help` is quick.
"""

import atexit
import gc
import os
from typing import Annotated

import typer

from sdgcount.cli import locate, pipeline, tools
from sdgcount.cli.session import command
from sdgcount.defaults import COLLECT_AFTER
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
    # Arrow's own allocator keeps what it has freed, so memory would grow with the study.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Nothing here multiplies matrices, and the threads would spin while NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)  # or Python searches all that pandas and Dask made for cycles
    app(prog_name="sdgcount")
