"""Real `dask scheduler` and `dask worker` processes on loopback, and faults to give them.

As a worker's `--preload`, this module makes it stall or die on PDFs that carry a mark.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.pdfs import filler, pdf_bytes
from tests.support.study import ROOT, Study

POISON, STALL = b"\n%kills its worker\n", b"\n%stalls its first worker\n"


def dask_setup(worker):
    from sdgcount.execution.jobs import Task

    run = Task.run

    def faulty(task):
        data = task.source if isinstance(task.source, bytes) else b""
        if data.endswith(POISON):
            os._exit(1)
        if data.endswith(STALL):
            note = Path(os.environ["STALL_NOTE"])
            with contextlib.suppress(FileExistsError):
                note.symlink_to(str(os.getpid()))  # appears whole, and only once
                while note.is_symlink() and note.readlink().name == str(os.getpid()):
                    time.sleep(0.05)
        return run(task)

    Task.run = faulty


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


@contextlib.contextmanager
def closed_port():
    """Held for the test, so that nothing else can come to listen there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def family(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return [parent := psutil.Process(pid), *parent.children(recursive=True)]
    return []


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def listeners(processes):
    found = set()
    for process in processes:
        with contextlib.suppress(psutil.Error):
            found |= {c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    return found


def kill(process):
    for member in family(process.pid) if process.poll() is None else ():
        with contextlib.suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


@contextlib.contextmanager
def running(study, *arguments, **options):
    # A shell's background job ignores Ctrl-C, and would pass that on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = study.start(*arguments, **options)
    signal.signal(signal.SIGINT, before)
    with process:
        try:
            yield process
        finally:
            kill(process)


def finish(process, code=0):
    """What the command said."""
    _, said = process.communicate(timeout=180)
    assert process.returncode == code, said
    assert "Traceback" not in said, said
    return said


def sample_study(folder, mark=b""):
    """Eight reports with counts of their own. A mark on the third changes none of them."""
    study = Study(folder)
    for n in range(8):
        claims = ["We cut waste and face climate change with renewable energy."] * (n + 1)
        data = pdf_bytes(claims + filler(n), [f"Gender equality at site {n}.", *filler(n + 10)])
        study.add(f"Firm {n}", data=data + mark * (n == 2), start=1, end=2, year=2020 + n % 2)
    return study


def other_build(folder):
    """The environment of a machine whose sdgcount differs by one line."""
    shutil.copytree(ROOT / "sdgcount", folder / "sdgcount")
    with (folder / "sdgcount" / "limits.py").open("a") as source:
        source.write("PAGES = 5\n")
    return {"PYTHONPATH": str(folder)}


def no_sdgcount(folder):
    """The environment of a machine where importing sdgcount fails as if it were not installed."""
    folder.mkdir(parents=True)
    (folder / "sitecustomize.py").write_text(
        "import sys\n"
        "class Missing:\n"
        "    def find_spec(name, *_):\n"
        "        if name == 'sdgcount':\n"
        "            raise ModuleNotFoundError('No module named sdgcount', name=name)\n"
        "sys.meta_path.insert(0, Missing)\n"
    )
    return {"PYTHONPATH": str(folder)}


class Cluster(contextlib.ExitStack):
    """It works in a folder of its own, where a study's relative paths lead nowhere."""

    def __init__(self, folder, env=None, protocol="tcp"):
        super().__init__()
        self.folder, self._protocol, self._started = Path(folder), protocol, 0
        self.folder.mkdir(parents=True, exist_ok=True)
        self._stall_note = self.folder / "stalled"
        self._env = {
            "PYTHONPATH": str(ROOT),
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            "STALL_NOTE": str(self._stall_note),
        } | (env or {})

    def __enter__(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", file)
        with contextlib.ExitStack() as stack:
            stack.push(self)
            until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
            stack.pop_all()
        self.address = json.loads(file.read_text())["address"]
        return self

    def add_workers(self, count=1, threads=1, nanny=False, faults=True, env=None):
        """Returns once they have joined."""
        joined = self._joined()
        options = ["--nthreads", threads, "--nanny" if nanny else "--no-nanny"]
        options += ["--memory-limit", "4GB", *["--preload", __name__] * faults]
        started = [self._dask("worker", self.address, *options, env=env) for _ in range(count)]
        until(lambda: self._joined() >= joined + count)
        return started

    def stalled_worker(self):
        until(self._stall_note.is_symlink)
        return psutil.Process(int(self._stall_note.readlink().name))

    def end_stall(self):
        """Let the task go on, with no other to stall."""
        (moved := self.folder / "ended").symlink_to("0")
        moved.replace(self._stall_note)

    def allow_stall(self):
        self._stall_note.unlink(missing_ok=True)

    def log(self):
        return (self.folder / "0.log").read_text()

    def _joined(self):
        return self.log().count("Starting worker compute stream")

    def _dask(self, *arguments, env=None):
        loopback = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command = [*map(str, arguments), *loopback, "--protocol", self._protocol]
        with (self.folder / f"{self._started}.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *command],
                cwd=self.folder,
                env=os.environ | self._env | (env or {}),
                stdout=log,
                stderr=log,
            )
        self._started += 1
        self.callback(kill, process)
        return process
