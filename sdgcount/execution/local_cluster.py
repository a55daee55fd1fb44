"""`--scheduler local`: a Dask cluster on this machine, which listens only on loopback."""

import contextlib
import logging
import tempfile
from importlib.util import find_spec
from typing import Any

import dask
from dask.system import CPU_COUNT
from distributed import LocalCluster, Security

from sdgcount.errors import ClusterError, InternalError, UsageError
from sdgcount.execution.sandbox.parent import Sandbox, StoppedError

log = logging.getLogger(__name__)

_LOCAL_SETTINGS = {
    "distributed.scheduler.worker-ttl": "60s",
    "distributed.scheduler.allowed-failures": 1,
}
_hosted: list[Any] = []  # in the process that hosts a local cluster


def start_cluster(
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
    except (InternalError, StoppedError) as error:
        raise ClusterError(
            f"the local cluster did not start ({error}): try fewer --workers"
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
