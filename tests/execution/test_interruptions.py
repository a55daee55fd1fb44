"""Signals, crashes, full disks and rival runs leave nothing half done."""

import contextlib
import errno
import os
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

import sdgcount
from sdgcount.execution.sandbox import parent
from sdgcount.execution.sandbox.parent import Sandbox, StoppedError
from sdgcount.workspace.folder import Workspace
from tests.support.pdfs import endless, pdf_bytes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")
RUN = ("run", "--no-ocr", "--terms", "classic", "--workers", 2)


def eventually(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def stuck(study):
    """A study that was counted once, and is now running into a page that never ends."""
    study.add("A", "water", start=1, end=1).cli(*RUN)
    study.before = study.count_files()
    study.add("B", "peace", start=1, end=1).add("C", endless, file="c.pdf", start=1, end=1)
    with study.start(*RUN, start_new_session=True) as process:
        eventually(lambda: len(list(study.out.glob("cache/*"))) == 2)
        yield process
        process.kill()


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_signal_leaves_no_orphan_and_the_next_run_finishes(study, stuck, name, code):
    children = psutil.Process(stuck.pid).children(recursive=True)
    assert children
    os.killpg(stuck.pid, getattr(signal, name))
    assert "Traceback" not in stuck.communicate(timeout=60)[1]
    assert stuck.returncode == code
    eventually(lambda: all(map(is_gone, children)))
    assert study.count_files() == study.before

    (study.reports / "c.pdf").write_bytes(pdf_bytes("life"))
    assert study.cli(*RUN, "-v").stderr.count(" read ") == 1  # what had arrived was kept
    assert study.counts() == {"water": 1, "peace": 1, "life": 1}
    assert not list(study.out.rglob("*.partial"))


@pytest.mark.parametrize("outcome", ["raise", "raise ImportError"])
def test_a_signal_during_an_import_is_an_ordinary_interruption(study, outcome):
    study.add_text("A", "water").cli(*RUN)
    (study.folder / "openpyxl.py").write_text(  # found first by -m
        "import signal\n"
        "try: exec('signal.raise_signal(signal.SIGTERM)')\n"
        f"except BaseException: {outcome}\n"
    )
    assert "interrupted" in study.cli("report", "--xlsx", "a.xlsx", code=130).stderr


def test_a_second_run_on_the_same_folder_is_turned_away(study, stuck):
    assert "another sdgcount" in study.cli(*RUN, code=1).stderr
    assert stuck.poll() is None
    assert study.count_files() == study.before


def test_a_pdf_that_keeps_crashing_its_process_costs_only_its_report(study, stuck):
    def crash_readers():
        for child in psutil.Process(stuck.pid).children():
            if not is_gone(child) and any(
                file.path.endswith("c.pdf") for file in child.open_files()
            ):
                child.send_signal(signal.SIGSEGV)
                crashed.add(child.pid)
        return len(crashed) == 2

    crashed = set()
    eventually(lambda: _ignoring_gone(crash_readers))
    assert stuck.wait(60) == 3
    assert [row["status"] for row in study.rows("companies.csv")] == ["ok", "ok", "failed"]
    assert "crashed" in study.companies()["C"]["message"]


def _ignoring_gone(function):
    try:
        return function()
    except psutil.Error:
        return False


def test_the_sandbox_survives_a_crash_and_a_hang():
    sandbox = Sandbox()
    try:
        with pytest.raises(StoppedError, match="crashed"):
            sandbox.call(os._exit, 1, seconds=60)
        assert sandbox.call(abs, -1, seconds=60)[0] == 1
        with pytest.raises(StoppedError, match="took over"):
            sandbox.call(time.sleep, 600, seconds=0.1)
    finally:
        sandbox.close()


def test_a_process_that_has_grown_is_replaced(monkeypatch):
    with contextlib.closing(Sandbox()) as sandbox:
        assert len({sandbox.call(abs, -1) for _ in range(2)}) == 1
        monkeypatch.setattr(parent, "_MEMORY_KEPT", 1)
        assert len({sandbox.call(abs, -1) for _ in range(2)}) == 2


def test_a_full_disk_keeps_the_earlier_results_whole(study):
    import resource

    study.add_text("A", "water").cli(*RUN)
    before = study.count_files()
    study.add_text("B", " ".join(f"word{n}x" for n in range(5000))).cli("extract", "--no-ocr")

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    assert (
        "disk is full" in study.cli("count", "--terms", "classic", code=1, preexec_fn=fill).stderr
    )
    assert study.count_files() == before
    assert not (study.out / ".unfinished").exists()
    study.cli(*RUN)
    assert list(study.companies()) == ["A", "B"]


def test_a_file_that_excel_holds_is_named_and_the_results_are_not_mixed(study, monkeypatch):
    study.add_text("A", "water")
    sdgcount.run(study.pages, out=study.out, terms="classic")
    replace = Path.replace

    def as_on_windows(source, target):
        if Path(target).name == "companies.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        with pytest.raises(sdgcount.SdgcountError, match=r"companies\.csv: it is open in Excel"):
            sdgcount.count(study.out)
    assert Workspace(study.out).record("count") is None
    with pytest.raises(sdgcount.SdgcountError, match="sdgcount count"):
        sdgcount.report(study.out)
    assert sdgcount.run(study.pages, out=study.out, terms="classic")["mentions"][0] == 1
