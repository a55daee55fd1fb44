from dataclasses import dataclass

from sdgcount.errors import UsageError
from sdgcount.files.paths import Address
from sdgcount.goals import NAMES


@dataclass(frozen=True)
class ViewOptions:
    by: str = "term"
    goal: int | None = None
    html: Address | None = None
    xlsx: Address | None = None

    def __post_init__(self) -> None:
        check_goal(self.goal)
        # A slip such as `--html pages.csv` must not cost the user that file.
        for flag, path, endings in (
            ("--html", self.html, (".html", ".htm")),
            ("--xlsx", self.xlsx, (".xlsx",)),
        ):
            if path is not None and not str(path).lower().endswith(endings):
                raise UsageError(f"{flag} needs a file name that ends in {endings[0]}")


def check_goal(goal: int | None) -> None:
    if goal is not None and goal not in NAMES:
        raise UsageError(f"--goal is {goal}: give a number from 1 to 17")


def check_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise UsageError(f"--top is {top}: give a number from 1")
