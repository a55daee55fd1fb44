"""Failures that are the user's to mend. Each message names the cause and the fix."""

from collections.abc import Iterable


class SdgcountError(Exception):
    """Base of every error that sdgcount raises on purpose."""


class UsageError(SdgcountError):
    """An option has a value that makes no sense."""


class InputError(SdgcountError):
    """A file that the user supplied cannot be used."""


class BadRowsError(InputError):
    """Rows of a table are wrong. All are listed, so that one edit mends the file."""

    def __init__(self, table: str, problems: Iterable[tuple[int, str]]) -> None:
        self.problems = sorted(set(problems))
        listed = "".join(f"\n  line {line}: {problem}" for line, problem in self.problems)
        super().__init__(f"{table} needs mending:{listed}")


class UnreadableFileError(InputError):
    """One report's file is corrupt, locked or past a limit. The other reports go on."""


class OutputError(SdgcountError):
    """The output folder cannot be written, or does not hold what the command needs."""


class ClusterError(SdgcountError):
    """The workers cannot be reached or cannot do the job."""


class InternalError(Exception):
    """A fault of sdgcount's own, in another process. Its note is the traceback there."""


def unopened(error: OSError) -> str:
    """What is wrong with a report's file, to follow its name."""
    return f"cannot be opened ({error.strerror or 'refused'}): mend the link or the permissions"
