"""A class of options, to the function from which Typer makes a command."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass, fields
from importlib import import_module
from typing import Annotated, Any

import typer

from sdgcount.cli.session import Form, Session
from sdgcount.study.fields import Options, Several, option, spelling_of

_SHORT = {"quiet": ["-q"], "verbose": ["-v"]}


def command(name: str, declared: type[Options], usual_form: Form | None) -> Callable[..., None]:
    @dataclass(frozen=True)
    class Printing:
        form: Form | None = option(
            usual_form, "How to print the result.", kind=Form, flag="--format"
        )
        quiet: bool = option(False, "Only results, warnings and errors.")
        verbose: bool = option(False, "Say which worker handled which file.")
        debug: bool = option(False, "Show the traceback of an error.")

    def run(*, form: Form | None, quiet: bool, verbose: bool, debug: bool, **given: Any) -> None:
        for switch in (field.name for field in fields(declared) if field.default is True):
            given[switch] = not given[switch]
        with Session(quiet, verbose, debug) as session:
            options = declared(**given)
            import_module(f"sdgcount.cli.commands.{name}").main(session, options, form)
        raise typer.Exit(session.exit_code)

    parameters = list(map(_parameter, (*fields(declared), *fields(Printing))))
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__doc__ = inspect.cleandoc(declared.__doc__ or "").replace("Example:", "\b\nExample:")
    return run


def _parameter(field: Field[Any]) -> inspect.Parameter:
    spelling, default = spelling_of(field), field.default
    kind = spelling.kind or (str if default in (None, MISSING) else type(default))
    if field.type == Several:
        kind, default = list[str], default or None
    shown: dict[str, Any] = {"metavar": spelling.metavar, "help": spelling.help}
    if spelling.flag:
        variable = "SDGCOUNT_" + spelling.flag.removeprefix("--").replace("-", "_").upper()
        flags = (spelling.flag, *_SHORT.get(field.name, ()))
        envvar = variable if spelling.variable else None
        described = typer.Option(*flags, **shown, envvar=envvar, show_envvar=False)
    else:
        described = typer.Argument(**shown)
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if default is MISSING else default is not True and default,
        annotation=Annotated[kind, described],
    )
