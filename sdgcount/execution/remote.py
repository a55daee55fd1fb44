"""A distributed scheduler: one that is running, or one started on this machine."""

import asyncio
import contextlib
import logging
import pickle
import tempfile
import threading
import time
import warnings
from collections.abc import Awaitable, Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from importlib.util import find_spec
from typing import Any

import dask
from dask.system import CPU_COUNT
from dask.utils import parse_timedelta
from distributed import Client, KilledWorker, LocalCluster, Security, rpc
from distributed.versions import VersionMismatchWarning

from sdgcount.builds import build_id
from sdgcount.errors import ClusterError, UnreadableFileError, UsageError
from sdgcount.execution.sandbox.parent import Sandbox
from sdgcount.execution.workers import WorkerDiedError

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 8
NO_WORKER_SECONDS = 60  # during a run, so that killed workers have time to come back
ANSWER_SECONDS = 30
_REFRESH_SECONDS = 1.0
_CLIENT_SETTINGS = {
    # A PDF in a task is large on purpose: scattered data dies with its worker.
    "distributed.admin.large-graph-warning-threshold": "1TB",
    # Or Dask keeps a thousand messages of up to 1 MB for debugging, with the PDFs in them.
    "distributed.admin.low-level-log-length": 0,
}
_LOCAL_SETTINGS = {
    "distributed.scheduler.worker-ttl": "60s",
    "distributed.scheduler.allowed-failures": 1,
}
_hosted: list[Any] = []  # in the process that hosts a local cluster


class Cluster:
    def __init__(self, address: str, workers: int | None, dashboard: int | None) -> None:
        self.shares_files = address == "local"
        self._address, self._wanted = address, f"sdgcount {build_id()}"
        self._patience = parse_timedelta(
            dask.config.get("distributed.scheduler.no-workers-timeout")
        )
        self._threads, self._counted_at, self._idle_since = 0, 0.0, 0.0
        self._heartbeats: dict[str, tuple[float, float]] = {}
        self._closed: Future[None] = Future()
        self._closing = threading.Lock()
        self._installed, self._checked = _portable()
        with contextlib.ExitStack() as stack:
            stack.enter_context(dask.config.set(_CLIENT_SETTINGS))
            _quieten(stack)
            target = _start(stack, workers, dashboard) if self.shares_files else (address, None)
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

    def window(self) -> int:
        return 2 * self.slots() + 2

    def run(self, graph: Any, *, sandboxed: bool) -> Any:
        if not sandboxed:
            return self._result(lambda: self._client.compute(graph))
        # A worker that cannot unpickle a task dies of it, and the PDF would get the blame.
        arguments = self._checked, self._wanted, pickle.dumps(graph, protocol=5)
        try:
            build, value = self._result(lambda: self._client.submit(*arguments, key=graph.key))
        except UsageError as error:
            raise ClusterError(f"on a worker, {error}") from None
        if build != self._wanted:
            raise self._differs([f"a worker that joined has {build}"])
        return value

    def close(self) -> None:
        self._cleanup.close()

    def _result(self, submit: Callable[[], Any]) -> Any:
        future = None
        try:
            future = submit()
            return self._await(lambda: future)
        except KilledWorker as error:
            # Dask must have forgotten the task before its second try, or it repeats the verdict.
            future.release()  # type: ignore[union-attr]
            self._ask(lambda: asyncio.sleep(0))
            raise WorkerDiedError from error
        except Exception as error:
            if future is not None and future.status == "error":  # the task's own
                raise
            if self._client.status != "running" or isinstance(error, OSError | CancelledError):
                raise self._lost() from error
            raise
        finally:
            if future is not None:
                future.release()

    def _await(self, start: Callable[[], Awaitable[Any]], seconds: float | None = None) -> Any:
        """Unlike Dask's own waits, this ends on `close` even if the scheduler has frozen."""

        async def awaited() -> Any:
            return await start()

        with self._closing:
            if self._closed.done():
                raise TimeoutError
            answer = asyncio.run_coroutine_threadsafe(awaited(), self._client.loop.asyncio_loop)
        wait([answer, self._closed], seconds, FIRST_COMPLETED)
        if not answer.done():  # closing cancels it; doing so here would race with the loop's end
            raise TimeoutError
        return answer.result()

    def _ask(self, start: Callable[[], Awaitable[Any]]) -> Any:
        if self._client.status != "running":
            raise self._lost()
        try:
            return self._await(start, ANSWER_SECONDS)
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
        with self._closing:
            self._closed.set_result(None)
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
        async def on(worker: str) -> Any:
            # One that is frozen or leaving must not hold up the rest, and each task checks again.
            with contextlib.suppress(TimeoutError):
                asked = self._client.run(self._installed, workers=[worker], on_error="ignore")
                return (await asyncio.wait_for(asked, CONNECT_SECONDS)).get(worker)

        builds = self._ask(lambda: asyncio.gather(*map(on, workers)))
        found = {f"worker {worker}": build for worker, build in zip(workers, builds, strict=True)}
        found["the scheduler"] = self._ask(lambda: self._client.run_on_scheduler(self._installed))
        if odd := [f"{who} has {it}" for who, it in found.items() if it and it != self._wanted]:
            raise self._differs(odd)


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

    def checked(wanted: str, graph: bytes) -> tuple[str, Any]:
        if (build := installed()) != wanted:
            return build, None
        return build, pickle.loads(graph).compute(scheduler="synchronous")

    return installed, checked


def _start(
    stack: contextlib.ExitStack, workers: int | None, dashboard: int | None
) -> tuple[str, Any]:
    """In a subprocess: its workers do not import the caller's script, and end with the client."""
    if dashboard is not None and not find_spec("bokeh"):
        raise UsageError("--dashboard needs Bokeh: install sdgcount with its [dashboard] extra")
    scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    host = stack.enter_context(contextlib.closing(Sandbox()))
    arguments = workers or CPU_COUNT, dashboard, scratch, dask.config.config
    try:
        (address, security, link), _ = host.call(_host, *arguments, seconds=300)
    except UnreadableFileError as error:
        cause = str(error).removeprefix("could not be read ")
        raise ClusterError(
            f"the local cluster did not start {cause}: try fewer --workers"
        ) from None
    if dashboard is not None:
        log.info("Dashboard: %s", link)
    return address, security


def _host(workers: int, dashboard: int | None, scratch: str, config: Any) -> tuple[str, Any, str]:
    dask.config.update(dask.config.config, config)
    dask.config.set(_LOCAL_SETTINGS | {"temporary-directory": scratch})
    # With no dashboard the scheduler still serves HTTP, on every interface unless told otherwise.
    http = {"dashboard": dashboard is not None, "dashboard_address": f"127.0.0.1:{dashboard or 0}"}
    # A key for this run only, as other users of the machine can reach loopback too.
    security = Security.temporary()  # type: ignore[no-untyped-call]
    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        security=security,
        dashboard_address=None,
        scheduler_kwargs=http,
    )
    _hosted.append(cluster)
    return cluster.scheduler_address, security, cluster.dashboard_link


def _quieten(stack: contextlib.ExitStack) -> None:
    """Dask logs tracebacks for failures that end in a message of ours."""
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logger = logging.getLogger(name)
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
