"""A distributed scheduler: one that is running, or one started on this machine."""

import asyncio
import contextlib
import logging
import pickle
import sys
import time
import warnings
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any

import dask
from dask.utils import parse_timedelta
from distributed import Client, KilledWorker, Security, rpc
from distributed.versions import VersionMismatchWarning

from sdgcount.builds import build_id
from sdgcount.errors import ClusterError, UsageError
from sdgcount.execution.jobs import Outcome, Task
from sdgcount.execution.local_cluster import start_cluster
from sdgcount.execution.sandbox.parent import DiedError

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 8
NO_WORKER_SECONDS = 60  # during a run, so that killed workers have time to come back
ANSWER_SECONDS = 30
_REFRESH_SECONDS = 1.0
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_CLIENT_SETTINGS = {
    # A PDF in a task is large on purpose: scattered data dies with its worker.
    "distributed.admin.large-graph-warning-threshold": "1TB",
    # Or Dask keeps a thousand messages of up to 1 MB for debugging, with the PDFs in them.
    "distributed.admin.low-level-log-length": 0,
}


class Cluster:
    def __init__(self, address: str, workers: int | None, dashboard: int | None) -> None:
        self.shares_files = address == "local"
        self._address, self._wanted = address, f"sdgcount {build_id()}"
        self._patience = parse_timedelta(
            dask.config.get("distributed.scheduler.no-workers-timeout")
        )
        self._threads, self._counted_at, self._idle_since = 0, 0.0, 0.0
        self._heartbeats: dict[str, tuple[float, float]] = {}
        self._installed, self._checked = _portable()
        with contextlib.ExitStack() as stack:
            stack.enter_context(dask.config.set(_CLIENT_SETTINGS))
            _quieten(stack)
            target = (
                start_cluster(stack, workers, dashboard) if self.shares_files else (address, None)
            )
            self._client = _connect(*target)
            stack.callback(self._disconnect)
            self._check_builds(self._first_workers())
            self._cleanup = stack.pop_all()

    def slots(self) -> int:
        if time.monotonic() - self._counted_at > _REFRESH_SECONDS:
            workers = self._workers()
            self._threads = sum(worker["nthreads"] for worker in workers.values())
            self._counted_at = now = time.monotonic()
            self._idle_since = 0 if workers else self._idle_since or now
            self._mention_silence(workers, now)
            if not workers and now - self._idle_since > (self._patience or NO_WORKER_SECONDS):
                raise ClusterError(
                    f"all workers of {self._address} have left, or paused for lack of memory: "
                    "start some, and run again to finish the job"
                )
        return max(1, self._threads)

    def run(self, task: Task) -> Future[Outcome[Any]]:
        # A worker that cannot unpickle a task dies of it, and the PDF would get the blame.
        arguments = self._checked, self._wanted, pickle.dumps(task, protocol=5)

        async def outcome() -> Any:
            build, value = await self._result(self._client.submit(*arguments, pure=False))
            if build != self._wanted:
                raise self._differs([f"a worker that joined has {build}"])
            return value

        return self._on_loop(outcome)

    def compute(self, collection: Any) -> Future[Any]:
        return self._on_loop(lambda: self._result(self._client.compute(collection)))

    def close(self) -> None:
        self._cleanup.close()

    async def _result(self, future: Any) -> Any:
        try:
            return await future
        except KilledWorker as error:
            raise DiedError("killed its worker, also when it ran alone", 0) from error
        except UsageError as error:
            raise ClusterError(f"on a worker, {error}") from None
        except (OSError, CancelledError) as error:
            raise error if future.status == "error" else self._lost() from None
        finally:
            future.release()

    def _on_loop(self, start: Callable[[], Awaitable[Any]]) -> Future[Any]:
        """Unlike Dask's own futures, this can be waited for with a limit if the scheduler froze."""

        async def awaited() -> Any:
            if self._client.status != "running":
                raise self._lost()
            return await start()

        return asyncio.run_coroutine_threadsafe(awaited(), self._client.loop.asyncio_loop)

    def _ask(self, start: Callable[[], Awaitable[Any]]) -> Any:
        try:
            return self._on_loop(start).result(ANSWER_SECONDS)
        except (OSError, CancelledError, RuntimeError) as error:
            raise self._lost() from error

    def _workers(self) -> dict[str, Any]:
        """Those that take tasks."""
        known = self._ask(lambda: self._client.scheduler.identity(n_workers=-1))["workers"]
        return {name: worker for name, worker in known.items() if worker["status"] == "running"}

    def _mention_silence(self, workers: dict[str, Any], now: float) -> None:
        """The scheduler is patient for minutes, which looks like a hang."""
        earlier, self._heartbeats = self._heartbeats, {}
        for name, worker in workers.items():
            beat, since = earlier.get(name, (None, now))
            if beat != worker["last_seen"]:
                since = now
            elif now - since > ANSWER_SECONDS:
                since = float("inf")
                log.warning(
                    "worker %s is silent: its tasks move after the scheduler's worker-ttl", name
                )
            self._heartbeats[name] = worker["last_seen"], since

    def _lost(self) -> ClusterError:
        return ClusterError(f"lost the scheduler at {self._address}: run again to finish the job")

    def _differs(self, odd: list[str]) -> ClusterError:
        return ClusterError(
            f"this machine has {self._wanted}, but {', '.join(odd[:5])}: "
            "install the same version of sdgcount and its libraries on all of them"
        )

    def _disconnect(self) -> None:
        with contextlib.suppress(Exception):  # it may be gone, and the reason for leaving matters
            # Requests that this cuts short would each print a traceback when collected.
            self._client.loop.asyncio_loop.set_exception_handler(lambda *_: None)
            self._client.close(timeout=CONNECT_SECONDS)
        self._client.status = "closed"  # or its finaliser tries again, aloud

    def _first_workers(self) -> list[str]:
        deadline = time.monotonic() + (self._patience or FIRST_WORKER_SECONDS)
        while not (workers := self._workers()):
            if time.monotonic() > deadline:
                raise ClusterError(
                    f"the scheduler at {self._address} has no workers: "
                    f"start some with `dask worker {self._address}`"
                )
            time.sleep(0.1)
        return list(workers)

    def _check_builds(self, workers: list[str]) -> None:
        client = self._client

        async def python_of(worker: str) -> Any:
            asked = {"op": "versions"}
            found = await client.scheduler.broadcast(msg=asked, workers=[worker], on_error="ignore")
            return found.get(worker)

        async def build_of(worker: str) -> Any:
            found = await client.run(self._installed, workers=[worker], on_error="ignore")
            return found.get(worker)

        # First without sending a function, whose bytecode would crash another Python.
        versions = self._ask_all(client.scheduler.versions, python_of, workers)
        pythons = {who: "{}.{}".format(*it["host"]["python"].split(".")) for who, it in versions}
        if odd := [f"{who} has Python {it}" for who, it in pythons.items() if it != _PYTHON]:
            raise ClusterError(
                f"this machine has Python {_PYTHON}, but {', '.join(odd[:5])}: "
                "run sdgcount with the cluster's version of Python"
            )
        builds = self._ask_all(lambda: client.run_on_scheduler(self._installed), build_of, workers)
        if odd := [f"{who} has {it}" for who, it in builds if it != self._wanted]:
            raise self._differs(odd)

    def _ask_all(
        self,
        of_scheduler: Callable[[], Awaitable[Any]],
        of_worker: Callable[[str], Awaitable[Any]],
        workers: list[str],
    ) -> list[tuple[str, Any]]:
        async def patiently(worker: str) -> Any:
            # One that is frozen or leaving must not hold up the rest, and each task checks again.
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(of_worker(worker), CONNECT_SECONDS)

        answers = self._ask(lambda: asyncio.gather(*map(patiently, workers)))
        found = [(f"worker {name}", it) for name, it in zip(workers, answers, strict=True) if it]
        return [*found, ("the scheduler", self._ask(of_scheduler))]


def _connect(address: str, security: Any) -> Any:
    seconds = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    try:
        security = security or Security()  # type: ignore[no-untyped-call]
        _greet(address, security, min(seconds, CONNECT_SECONDS))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", VersionMismatchWarning)
            client = Client(
                address, timeout=CONNECT_SECONDS, security=security, set_as_default=False
            )  # type: ignore[no-untyped-call]
    except Exception as error:  # whatever listens there may answer anything
        tls = "the certificates under distributed.comm.tls in Dask's configuration"
        raise ClusterError(
            f"no Dask scheduler answers at {address}: start one with `dask scheduler`, or check "
            f"the address and {tls if address.startswith('tls') else 'whether it needs tls://'}"
        ) from error
    for warning in caught:
        if warning.category is VersionMismatchWarning:
            log.warning("%s", warning.message)
    return client


def _greet(address: str, security: Any, seconds: float) -> None:
    """A Client waits for ever on a port that stays silent, and cannot be closed if it fails."""

    async def greet() -> None:
        async with rpc(address, connection_args=security.get_connection_args("client")) as peer:  # type: ignore[no-untyped-call]
            if (await peer.identity())["type"] != "Scheduler":
                raise ConnectionError(f"{address} is not a scheduler")

    with ThreadPoolExecutor(1) as thread:  # a notebook has an event loop on this one
        thread.submit(asyncio.run, asyncio.wait_for(greet(), seconds)).result()


def _portable() -> tuple[Callable[[], str], Callable[[str, bytes], tuple[str, Any]]]:
    """Nested functions are pickled by value, so they also run where sdgcount is missing."""

    def installed() -> str:
        try:
            import sdgcount.builds

            return f"sdgcount {sdgcount.builds.build_id()}"
        except ImportError as error:
            return f"no {error.name}"

    def read(wanted: str, task: bytes) -> tuple[str, Any]:
        if (build := installed()) != wanted:
            return build, None
        return build, pickle.loads(task).run()

    return installed, read


def _quieten(stack: contextlib.ExitStack) -> None:
    """Dask logs tracebacks for failures that end in a message of ours."""
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logger = logging.getLogger(name)
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
