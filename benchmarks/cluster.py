"""Whether time per report and the client's memory stay level as a study grows tenfold.

Small generated reports, all different, go through `sdgcount run` on a real scheduler and workers
on loopback. They are small so that what is measured is the bookkeeping, not the reading.

    python -m benchmarks.cluster [--sizes 1000 10000] [--workers 2]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.clusters import Cluster
from tests.support.pdfs import filler, pdf_bytes
from tests.support.study import Study

TARGET = 1.3
_FEW = 10  # a run this small is all start-up


@dataclass(frozen=True)
class Measured:
    reports: int
    seconds: float
    cpu_seconds: float
    """Of the client and the cluster, which other load on the machine changes less."""
    megabytes: float


def generate(folder: Path, reports: int) -> Study:
    study = Study(folder)
    with study.pages.open("w") as pages:
        print("company,year,file,start,end", file=pages)
        for n in range(reports):
            claim = f"Site {n} cut waste and faces climate change with renewable energy."
            (study.reports / f"{n}.pdf").write_bytes(pdf_bytes([claim, *filler(n)]))
            print(f"Firm {n // 10},{2015 + n % 10},{n}.pdf,1,1", file=pages)
    return study


def cpu_seconds() -> float:
    """Of the cluster, and of the clients that have ended."""
    ended, running = os.times(), psutil.Process().children(recursive=True)
    return (
        ended.children_user + ended.children_system + sum(sum(p.cpu_times()[:2]) for p in running)
    )


def measure(folder: Path, reports: int, scheduler: str) -> Measured:
    study = generate(folder, reports)
    started, used = time.perf_counter(), cpu_seconds()
    options = ["--no-ocr", "--quiet", "--scheduler", scheduler]
    with study.start("run", *options, stdout=subprocess.DEVNULL, stderr=None) as client:
        _, status, usage = os.wait4(client.pid, 0)
    seconds, used = time.perf_counter() - started, cpu_seconds() - used
    counted = 0 if status else sum(int(row["mentions"]) > 0 for row in study.rows("companies.csv"))
    if counted != reports:
        sys.exit(f"only {counted} of {reports} reports were counted")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(reports, seconds, used, peak / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=[1_000, 10_000])
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder, "cluster")) as cluster:
        cluster.add_workers(arguments.workers, faults=False)
        _, few, small, large = (  # the first run warms the workers up
            measure(Path(folder, str(nth)), size, cluster.address)
            for nth, size in enumerate([_FEW, _FEW, *arguments.sizes])
        )
    figures = {
        "ms per report": lambda run: 1000 * run.seconds / run.reports,
        "the same without start-up": lambda run: (
            1000 * (run.seconds - few.seconds) / (run.reports - _FEW)
        ),
        "CPU ms without start-up": lambda run: (
            1000 * (run.cpu_seconds - few.cpu_seconds) / (run.reports - _FEW)
        ),
        "client's peak memory, MB": lambda run: run.megabytes,
    }
    print(f"{'reports':26}{small.reports:>8,}{large.reports:>8,}   ratio (target {TARGET})")
    for name, figure in figures.items():
        print(
            f"{name:26}{figure(small):8.1f}{figure(large):8.1f}{figure(large) / figure(small):8.2f}"
        )


if __name__ == "__main__":
    main()
