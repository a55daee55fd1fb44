"""The subprocess: runs the calls that arrive on standard input, and ends when that closes."""

import os
import pickle
import queue
import threading
import traceback
from typing import IO, Any

from sdgcount.errors import InternalError, SdgcountError

PAGE, RESULT, ERROR = "page", "result", "error"
_replies: IO[bytes] | None = None


def at_page(number: int) -> None:
    """Tell the parent which page is being read, which restarts the time limit."""
    _send(PAGE, number)


def serve() -> None:
    global _replies
    # Whatever a library prints must not reach the pipe.
    _replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, loading a library waits for a pending read of standard input.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests, calls], daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(calls.get())
            _send(RESULT, function(*arguments))
        except SdgcountError as error:
            _send(ERROR, error)
        except Exception as error:  # as text, since not every exception survives pickling
            what = f"{type(error).__name__}: {error}"
            fault = (
                ImportError(str(error)) if isinstance(error, ImportError) else InternalError(what)
            )
            fault.add_note(traceback.format_exc())
            _send(ERROR, fault)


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
