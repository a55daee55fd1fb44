"""One writer at a time for each output folder."""

import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sdgcount.errors import OutputError
from sdgcount.files.paths import StoreError, StorePath

_WAIT_SECONDS = 2
LEASE_SECONDS = 60


@contextmanager
def locked(path: Path) -> Iterator[None]:
    busy = OutputError(
        f"another sdgcount is writing {path.parent}: wait for it, or use another --out"
    )
    if isinstance(path, StorePath):
        with _leased(path, busy):
            yield
        return
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(path).acquire(_WAIT_SECONDS)  # the system frees it if we are killed
    except Timeout:
        raise busy from None
    with lock:
        yield


@contextmanager
def _leased(path: StorePath, busy: OutputError) -> Iterator[None]:
    lease = _Lease(path)
    if not lease.take():
        raise OutputError(f"{busy} (a killed run frees it within {LEASE_SECONDS} seconds)")
    released = threading.Event()

    def keep() -> None:
        while not released.wait(LEASE_SECONDS / 4):
            with suppress(StoreError, OutputError):  # the next write finds out
                lease.renew()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    before, path.store.before_change = path.store.before_change, lease.confirm
    try:
        yield
    finally:
        released.set()
        keeper.join()
        path.store.before_change = before
        with suppress(StoreError):  # then it runs out by itself
            if lease.is_mine():
                path.unlink(missing_ok=True)


class _Lease:
    """A store has no locks, so the writer keeps renewing an object that says until when."""

    def __init__(self, path: StorePath) -> None:
        self._path, self._owner, self._until = path, os.urandom(8).hex(), 0.0
        self._renewing = threading.Lock()

    def take(self) -> bool:
        if self._is_taken():
            return False
        try:
            self._write("create")
        except StoreError:  # a rival was quicker, an old lease is there, or "create" is unknown
            if self._is_taken():
                return False
            self._write("overwrite")
            time.sleep(_WAIT_SECONDS)  # of two who take over at once, the later one wins
        return self.is_mine()

    def confirm(self) -> None:
        """After a sleep or an outage, the folder may have passed to another writer."""
        if time.time() > self._until - LEASE_SECONDS / 2:
            self.renew()

    def renew(self) -> None:
        with self._renewing:
            if not self.is_mine():
                self._until = 0
                raise OutputError(
                    f"another sdgcount took over {self._path.parent} while this one was cut off: "
                    "wait for it, and run again"
                )
            self._write("overwrite")

    def is_mine(self) -> bool:
        return self._read()[0] == self._owner

    def _is_taken(self) -> bool:
        owner, until = self._read()
        return owner != self._owner and until > time.time()

    def _read(self) -> tuple[str, float]:
        try:
            lease = json.loads(self._path.read_bytes())
            return lease["owner"], float(lease["until"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return "", 0  # a folder that was copied from a disk has an empty lock file

    def _write(self, mode: str) -> None:
        until = time.time() + LEASE_SECONDS
        lease = json.dumps({"owner": self._owner, "until": until})
        with self._path.requesting("write") as fs:
            fs.pipe_file(self._path.path, lease.encode(), mode=mode)
        self._until = until
