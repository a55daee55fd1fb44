"""The one stream through which all work reaches the workers, with the one retry."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, NamedTuple

from sdgcount.execution.sandbox.parent import DiedError

_BYTES_IN_FLIGHT = 256 << 20
_CHECK_SECONDS = 1.0


class Work(NamedTuple):
    key: Any
    start: Callable[[], Future[Any]]
    size: int
    """The bytes that the client holds for it."""
    slots: int = 1
    """How many workers it keeps busy."""


def stream(
    work: Iterable[Work], slots: Callable[[], int], *, in_order: bool
) -> Iterator[tuple[Work, Future[Any]]]:
    """Each piece of work with its finished future. Work is taken only as results are used.

    `slots` says how many tasks can run at once, and raises once none ever will.
    """
    waiting = iter(work)
    running: dict[Future[Any], Work] = {}

    def has_room() -> bool:
        return (
            sum(item.slots for item in running.values()) < 2 * slots() + 2
            and sum(item.size for item in running.values()) < _BYTES_IN_FLIGHT
        )

    def first_of(futures: list[Future[Any]]) -> Future[Any]:
        while not (done := wait(futures, _CHECK_SECONDS, FIRST_COMPLETED).done):
            slots()
        return done.pop()

    def fill() -> None:
        while (not running or has_room()) and (item := next(waiting, None)):
            running[item.start()] = item

    fill()
    while running:
        future = first_of([next(iter(running))] if in_order else list(running))
        item = running.pop(future)
        if isinstance(future.exception(), DiedError):
            # A death may be another task's doing, so try this one again with no company.
            for other in running:
                first_of([other])
            future = first_of([item.start()])
        fill()  # first, so that the workers are busy while the result is used
        yield item, future
