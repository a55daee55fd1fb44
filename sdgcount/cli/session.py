"""What every command shares: formats, messages, progress, the clock, and errors as exit codes."""

import logging
import math
import os
import re
import signal
import sys
import time
import traceback
from enum import StrEnum
from typing import TYPE_CHECKING, Self

import typer

from sdgcount.errors import SdgcountError, UsageError

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


FAILED, WRONG_USAGE, SOME_FAILED, INTERRUPTED = 1, 2, 3, 130
_BAR_AFTER_SECONDS = 0.3
_LOG_EVERY_SECONDS = 30
_PACE_AFTER_SECONDS = 3
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PREFIXES = {logging.WARNING: ("Warning: ", "yellow"), logging.ERROR: ("Error: ", "red")}

log = logging.getLogger("sdgcount")


class Form(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def time_left(seconds: float, done: int, left: int) -> str:
    """At the pace so far, where `done` took so many seconds. Empty until there is a pace."""
    if done <= 0 or left <= 0 or seconds < _PACE_AFTER_SECONDS:
        return ""
    expected = seconds * left / done
    if expected < 55:
        return f"about {5 * math.ceil(expected / 5)} s left"
    hours, minutes = divmod(round(expected / 60), 60)
    return f"about {f'{hours} h ' * bool(hours)}{minutes} min left"


class _Interrupt(KeyboardInterrupt):
    """Of a plain one that passed through `exec`, as in an import, Python dies even once caught."""


class Session(logging.Handler):
    """Everything here goes to standard error."""

    def __init__(self, quiet: bool, verbose: bool, debug: bool) -> None:
        super().__init__(logging.DEBUG if verbose else logging.WARNING if quiet else logging.INFO)
        self.exit_code, self.is_interrupted = 0, False
        self._quiet, self._debug = quiet, debug
        self._started = self._logged_at = time.monotonic()
        self._bars: Progress | None = None
        self._tasks: dict[str, TaskID] = {}
        self._steps: dict[str, tuple[float, int]] = {}
        """When each step was first heard of, and how much of it was done then."""

    def __enter__(self) -> Self:
        log.handlers, log.propagate = [self], False
        log.setLevel(self.level)
        signal.signal(signal.SIGTERM, self.interrupt)
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as for a background job
            signal.signal(signal.SIGINT, self.interrupt)
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        """Turn an error into a message and an exit code."""
        self.stop_bars()
        try:
            sys.stdout.flush()
        except BrokenPipeError as broken:
            error = error or broken
        if isinstance(error, BrokenPipeError):  # `| head` has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        elif error:
            if self._debug:
                return False
            self.exit_code = _explain(_Interrupt() if self.is_interrupted else error)
        return True

    def interrupt(self, *_: object) -> None:
        """Remembered, as a library that is being imported may turn it into another error."""
        self.is_interrupted = True
        raise _Interrupt

    def done(self, next_command: str = "") -> None:
        self.stop_bars()
        advice = next_command and f" Next: {next_command}"
        log.info("Done in %.1f s.%s", time.monotonic() - self._started, advice)

    def emit(self, record: logging.LogRecord) -> None:
        prefix, colour = _PREFIXES.get(record.levelno, ("", None))
        self.stop_bars()
        opening = prefix and typer.style(prefix, colour)
        typer.echo(opening + printable(record.getMessage()), err=True)
        if record.exc_info and self._debug:
            typer.echo(printable("".join(traceback.format_exception(*record.exc_info))), err=True)

    def stop_bars(self) -> None:
        if self._bars:
            self._bars.stop()
            self._bars, self._tasks = None, {}

    def progress(self, label: str, done: int, total: int) -> None:
        now = time.monotonic()
        if label not in self._steps or not done:
            self._steps[label] = now, done
        if self._quiet or now - self._started < _BAR_AFTER_SECONDS or not total:
            return
        since, done_then = self._steps[label]
        left = time_left(now - since, done - done_then, total - done)
        if not sys.stderr.isatty():
            if now - self._logged_at > _LOG_EVERY_SECONDS:
                self._logged_at = now
                log.info("%s: %d%%%s", label, 100 * done // total, left and f", {left}")
            return
        if not self._bars:
            from rich import progress
            from rich.console import Console

            # Rich's own estimate rests on the last 30 seconds, in which no job may have ended.
            columns = (
                progress.TextColumn("{task.description}"),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                progress.TextColumn("{task.fields[left]}"),
            )
            self._bars = progress.Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bars.start()
        if label not in self._tasks:
            self._tasks[label] = self._bars.add_task(label, left=left)
        self._bars.update(self._tasks[label], completed=done, total=total, left=left)


def _explain(error: BaseException) -> int:
    if isinstance(error, KeyboardInterrupt):
        log.warning("interrupted. Run the command again to finish the job")
        return INTERRUPTED
    if isinstance(error, SdgcountError):
        log.error("%s", error)
    elif isinstance(error, ImportError):
        log.error("sdgcount is not installed rightly (%s): install it again", error)
    elif isinstance(error, OSError) and error.filename:
        log.error("cannot use %s: %s", error.filename, error.strerror)
    else:
        log.error("%s: %s. Run again with --debug to see where", type(error).__name__, error)
    return WRONG_USAGE if isinstance(error, UsageError) else FAILED
