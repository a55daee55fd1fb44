"""Starting a cluster, connecting to one, and each way in which that fails."""

import os
import re
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest
from distributed import Security

from tests.support import clusters
from tests.support.clusters import Cluster, family, finish, is_alive, running, sample_study, until
from tests.support.pdfs import endless
from tests.support.study import ROOT

QUICK = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.3s"}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    study = sample_study(tmp_path_factory.mktemp("study"))
    study.cli("run", "--out", "local")
    return study


def refusal(study, address, env=None):
    [line] = study.cli("run", "--scheduler", address, code=1, env=env).stderr.splitlines()
    assert not study.out.exists()
    return line


def watched(command):
    """Every process and listening address that the command had, once it has ended."""
    processes, addresses = set(), set()

    def has_ended():
        processes.update(members := family(command.pid))
        addresses.update(clusters.listeners(members))
        return command.poll() is not None

    until(has_ended, 180)
    return processes, addresses


def test_no_scheduler(sample):
    with clusters.closed_port() as port:
        address = f"tcp://127.0.0.1:{port}"
        assert f"no Dask scheduler answers at {address}" in refusal(sample, address, QUICK)
    with socket.create_server(("127.0.0.1", 0)) as silent:  # like a frozen one, or a web server
        assert "no Dask scheduler" in refusal(sample, f"127.0.0.1:{silent.getsockname()[1]}", QUICK)
    assert "check the address" in refusal(sample, "pigeon://127.0.0.1:1")


def test_no_workers_and_then_the_wrong_ones(sample, tmp_path):
    with Cluster(tmp_path / "cluster") as cluster:
        brief = {"DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT": "0.2s"}
        assert f"`dask worker {cluster.address}`" in refusal(sample, cluster.address, brief)
        cluster.add_workers(faults=False, env=clusters.other_build(tmp_path / "other"))
        cluster.add_workers(faults=False, env=clusters.no_sdgcount(tmp_path / "bare"))
        line = refusal(sample, cluster.address)
    assert re.search(r"worker tcp://\S+ has no sdgcount", line)
    assert len(set(re.findall(r"has sdgcount ([\w.+]+)", line))) == 2
    assert "the scheduler" not in line


def test_another_python_is_refused_before_any_function_is_sent(sample, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import distributed.versions as versions\n"
        "real = versions.get_system_info\n"
        "versions.get_system_info = lambda: real() | {'python': '3.99.0.final.0'}\n"
    )
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_workers(faults=False, env={"PYTHONPATH": str(tmp_path)})
        assert re.search(r"worker tcp://\S+ has Python 3.99", refusal(sample, cluster.address))
        assert "Run out-of-band function" not in (cluster.folder / "1.log").read_text()


def certificates(folder):
    """Dask's settings for a new key and its self-signed certificate."""
    folder.mkdir()
    security = Security.temporary()
    (key := folder / "key.pem").write_text(security.tls_client_key)
    (certificate := folder / "cert.pem").write_text(security.tls_client_cert)
    env = {"REQUIRE_ENCRYPTION": "True", "TLS__CA_FILE": certificate}
    for role in ("CLIENT", "SCHEDULER", "WORKER"):
        env |= {f"TLS__{role}__KEY": key, f"TLS__{role}__CERT": certificate}
    return {f"DASK_DISTRIBUTED__COMM__{name}": str(value) for name, value in env.items()}


def test_tls_admits_only_the_right_certificate(sample, tmp_path):
    trusted = certificates(tmp_path / "trusted")
    with Cluster(tmp_path / "cluster", trusted, "tls") as cluster:
        cluster.add_workers(threads=2)
        assert cluster.address.startswith("tls://")
        sample.cli("run", "--out", "tls", "--scheduler", cluster.address, env=trusted)
        assert "certificates" in refusal(sample, cluster.address)
        stranger = certificates(tmp_path / "other")
        assert "certificates" in refusal(sample, cluster.address, stranger | QUICK)
    assert sample.count_files("tls") == sample.count_files("local")


@pytest.mark.parametrize("options", [[], ["--scheduler", "local"]], ids=["default", "local"])
def test_nothing_listens_beyond_loopback_or_stays_behind(sample, options):
    out = f"watched-{len(options)}"
    with running(sample, "run", "--out", out, "--workers", 2, *options) as command:
        processes, addresses = watched(command)
        finish(command)
    assert {address.ip for address in addresses} == ({"127.0.0.1"} if options else set())
    assert len(processes) > 2
    until(lambda: not any(map(is_alive, processes)))
    assert sample.count_files(out) == sample.count_files("local")


def test_the_dashboard_is_on_loopback_and_ctrl_c_ends_everything(study):
    study.add("Endless", endless)
    options = ["--scheduler", "local", "--workers", 1, "--dashboard", 0]
    with running(study, "extract", *options, start_new_session=True) as command:
        link = command.stderr.readline().removeprefix("Dashboard: ").strip()
        assert link.startswith("http://127.0.0.1:")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(link, timeout=60) as page:
            assert b"Bokeh" in page.read()
        until((study.out / ".lock").exists)
        processes = family(command.pid)
        assert {address.ip for address in clusters.listeners(processes)} == {"127.0.0.1"}
        os.killpg(command.pid, signal.SIGINT)  # as a terminal does
        assert "interrupted" in finish(command, 130)
    until(lambda: not any(map(is_alive, processes)))


def test_a_script_needs_no_main_guard(sample):
    script = sample.folder / "script.py"
    script.write_text(
        "import sdgcount\nprint('started')\nsdgcount.run(out='api', scheduler='local', workers=1)\n"
    )
    done = subprocess.run(
        [sys.executable, script],
        cwd=sample.folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "started\n", "")
    assert sample.count_files("api") == sample.count_files("local")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--dashboard", 8787], "needs --scheduler local"),
        (["--scheduler", "local", "--dashboard", 70000], "give a port"),
    ],
)
def test_a_dashboard_that_cannot_be_is_wrong_usage(sample, options, advice):
    assert advice in sample.cli("run", *options, code=2).stderr
