"""Timing whole commands."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# Installed packages are compiled, so ours must be allowed to be.
_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
}


@dataclass(frozen=True)
class Command:
    arguments: tuple[object, ...]
    fresh: Path | None = None
    """A file or folder to delete first, so that the run is cold."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    """The peak of the largest process."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def sdgcount(*arguments: object, fresh: Path | None = None) -> Command:
    return Command((Path(sys.executable).with_name("sdgcount"), *arguments), fresh)


def python(*arguments: object, fresh: Path | None = None) -> Command:
    return Command((sys.executable, *arguments), fresh)


def run(command: Command) -> Timing:
    if command.fresh and command.fresh.exists():
        shutil.rmtree(command.fresh) if command.fresh.is_dir() else command.fresh.unlink()
    os.sync()  # an earlier command's writes must not be flushed on this one's time
    with tempfile.TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command.arguments)),
            stdout=subprocess.DEVNULL,
            stderr=messages,
            env=_ENVIRONMENT,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            raise SystemExit(f"{command.arguments} failed:\n{messages.read().decode()}")
    return Timing(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def in_turns(*commands: Command, repeats: int = 3) -> list[Timing]:
    """Each command's median. Taking turns spreads any drift of the machine over all."""
    turns = [[run(command) for command in commands] for _ in range(repeats)]
    return [
        Timing(statistics.median(t.seconds for t in own), max(t.megabytes for t in own))
        for own in zip(*turns, strict=True)
    ]
