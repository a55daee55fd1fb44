"""The whole `sdgcount locate` command beside pdftotext on every page, on the same cores.

    python -m benchmarks.locate FOLDER [--workers 2] [--repeats 5]

FOLDER holds the PDFs. Processor time includes every child process.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def locate(folder: Path, workers: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [Path(sys.executable).with_name("sdgcount"), "locate", "--reports", folder]
        command += ["--pages", Path(scratch) / "pages.csv", "--workers", str(workers)]
        subprocess.run(command, check=True, capture_output=True)


def pdftotext(folder: Path, workers: int) -> None:
    def convert(path: Path) -> None:
        subprocess.run(["pdftotext", "-q", path, "-"], check=True, stdout=subprocess.DEVNULL)

    # Largest first, so that neither process ends long after the other.
    paths = sorted(folder.rglob("*.pdf"), key=lambda path: -path.stat().st_size)
    with ThreadPoolExecutor(workers) as threads:
        list(threads.map(convert, paths))


def timed(run: Callable[[Path, int], None], folder: Path, workers: int) -> tuple[float, float]:
    """Seconds on the clock and of the processors."""

    def processor_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    clock, processor = time.perf_counter(), processor_seconds()
    run(folder, workers)
    return time.perf_counter() - clock, processor_seconds() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    # Taking turns spreads any other load on the machine over both.
    turns = [
        [timed(run, options.folder, options.workers) for run in (locate, pdftotext)]
        for _ in range(options.repeats)
    ]
    ours, theirs = (
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*turns, strict=True)
    )
    print(f"{f'median of {options.repeats}':<18}{'clock':>8}{'processor':>11}")
    print(f"{'sdgcount locate':<18}{ours[0]:>7.2f}s{ours[1]:>10.2f}s")
    print(f"{'pdftotext':<18}{theirs[0]:>7.2f}s{theirs[1]:>10.2f}s")
    print(f"{'ratio':<18}{ours[0] / theirs[0]:>8.2f}{ours[1] / theirs[1]:>11.2f}")


if __name__ == "__main__":
    main()
