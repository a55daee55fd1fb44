"""The subprocess: runs the calls that arrive on standard input, and ends when that closes."""

import importlib
import os
import pickle
import queue
import threading
from typing import IO, Any

from sdgcount.errors import UnreadableFileError
from sdgcount.tuning import tune_worker

PAGE, RESULT, ERROR = "page", "result", "error"
_replies: IO[bytes] | None = None


def at_page(number: int) -> None:
    """Tell the parent which page is being read, which restarts the time limit."""
    _send(PAGE, number)


def serve(modules: tuple[str, ...]) -> None:
    global _replies
    # Whatever a library prints must not reach the pipe.
    _replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, loading a library waits for a pending read of standard input.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tune_worker()
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests, calls], daemon=True).start()
    for module in modules:
        importlib.import_module(module)
    while True:
        try:
            function, arguments = pickle.loads(calls.get())
            _send(RESULT, function(*arguments))
        except UnreadableFileError as error:
            _send(ERROR, str(error))
        except Exception as error:  # a damaged file can make a parser raise anything
            _send(ERROR, f"could not be read ({type(error).__name__}: {error})")


def _listen(requests: IO[bytes], calls: "queue.SimpleQueue[bytes]") -> None:
    """In a thread of its own, so that even a hung call ends with the parent."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def _send(kind: str, value: Any) -> None:
    if _replies:
        _replies.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        _replies.flush()
