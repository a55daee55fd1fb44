"""A distributed scheduler: one that is running, or one started on this machine."""

import contextlib
import logging
import time
from concurrent.futures import CancelledError
from typing import Any

import dask
from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster

from sdgcount.cluster.workers import WorkerDiedError
from sdgcount.errors import ClusterError
from sdgcount.identity import build_id

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 8
NO_WORKER_SECONDS = 60  # during a run, so that killed workers have time to come back
_REFRESH_SECONDS = 1.0


class Cluster:
    def __init__(self, address: str, workers: int | None, dashboard: int | None) -> None:
        self.shares_files = address == "local"
        self._address = address
        self._threads, self._counted_at, self._last_worker_at = 0, 0.0, time.monotonic()
        with contextlib.ExitStack() as stack:
            # A PDF in a graph is large on purpose: scattered data dies with its worker.
            stack.enter_context(
                dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
            )
            stack.callback(_quieten("distributed", "tornado", "bokeh").close)
            target = (
                stack.enter_context(_start(workers, dashboard)) if self.shares_files else address
            )
            self._client: Any = stack.enter_context(self._connect(target))
            self._check_workers()
            self._cleanup = stack.pop_all()

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._counted_at > _REFRESH_SECONDS:
            if self._client.status != "running":
                raise self._lost()
            try:
                threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=30)
            except OSError as error:
                raise self._lost() from error
            self._threads, self._counted_at = sum(threads.values()), now
        if self._threads:
            self._last_worker_at = now
        elif now - self._last_worker_at > NO_WORKER_SECONDS:
            raise ClusterError(f"all workers have left {self._address}: start some and run again")
        return max(1, self._threads)

    def window(self) -> int:
        return 2 * self.slots() + 2

    def run(self, graph: Any, *, sandboxed: bool) -> Any:
        try:
            return self._client.compute(graph).result()
        except KilledWorker as error:
            raise WorkerDiedError from error
        except (CancelledError, OSError) as error:
            raise self._lost() from error

    def close(self) -> None:
        self._cleanup.close()

    def _lost(self) -> ClusterError:
        return ClusterError(f"lost the scheduler at {self._address}: run again to finish the job")

    def _connect(self, target: Any) -> Any:
        try:
            return Client(target, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            fix = "start one with `dask scheduler`, or check the address"
            if self._address.startswith("tls"):
                fix += " and the certificates under distributed.comm.tls in Dask's configuration"
            raise ClusterError(f"no Dask scheduler answers at {self._address}: {fix}") from error

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise ClusterError(
                f"the scheduler at {self._address} has no workers: "
                f"start some with `dask worker {self._address}`"
            ) from error

        def installed() -> str:  # local, so that it travels by value to where sdgcount is missing
            try:
                import sdgcount.identity

                return f"sdgcount {sdgcount.identity.build_id()}"
            except ImportError as error:
                return f"no {error.name}"

        found = {
            f"worker {w}": v for w, v in self._client.run(installed, on_error="ignore").items()
        }
        found["the scheduler"] = self._client.run_on_scheduler(installed)
        wanted = f"sdgcount {build_id()}"
        if odd := [f"{where} has {build}" for where, build in found.items() if build != wanted]:
            raise ClusterError(
                f"this machine has {wanted}, but {', '.join(odd[:5])}: "
                "install the same version of sdgcount and its libraries on all of them"
            )


def _start(workers: int | None, dashboard: int | None) -> Any:
    # With no dashboard the scheduler still serves HTTP, on every interface unless told otherwise.
    try:
        cluster = LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=workers or CPU_COUNT,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={
                "dashboard": dashboard is not None,
                "dashboard_address": f"127.0.0.1:{dashboard or 0}",
            },
            silence_logs=logging.CRITICAL,
        )
    except RuntimeError as error:
        raise ClusterError(f"the local cluster did not start: {error}") from error
    if dashboard is not None:
        log.info("Dashboard: %s", cluster.dashboard_link)
    return cluster


def _quieten(*names: str) -> contextlib.ExitStack:
    """Dask logs tracebacks for failures that end in a message of ours."""
    stack = contextlib.ExitStack()
    for logger in map(logging.getLogger, names):
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
    return stack
