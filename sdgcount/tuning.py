"""Settings for the processes that are sdgcount's own. The Python API leaves its caller's alone."""

import atexit
import gc
import os

ENVIRONMENT = {
    # Each worker has one core, and the client's idle threads would spin while NumPy loads.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Arrow's own allocator keeps what it has freed, so memory would grow with the study.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
}
WORKER_ENVIRONMENT = ENVIRONMENT | {
    # Without these, glibc returns each large array to the system and faults the next one in.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}


def tune_client() -> None:
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Too late for glibc's variables, but once it has freed such a block it reuses smaller ones.
    bytes(31 << 20)
    gc.set_threshold(5_000)  # objects; imports make many, but so do Dask's graphs, with cycles
    atexit.register(gc.freeze)  # or Python searches all that pandas and Dask made for cycles


def tune_worker() -> None:
    gc.set_threshold(100_000)  # objects; a page makes thousands of tuples, and hardly a cycle
