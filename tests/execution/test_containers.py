"""The Dockerfile and compose.yaml, as far as they can be checked without a container engine."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml

from tests.support import clusters
from tests.support.clusters import sample_study, until
from tests.support.study import ROOT

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_the_image_is_not_root_and_gets_only_what_the_package_needs():
    assert re.findall(r"^USER (.+)", DOCKERFILE, re.MULTILINE) == ["1000"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = re.search(r"/src\[(.+)\]", DOCKERFILE)[1].split(",")
    assert set(extras) <= set(project["optional-dependencies"])
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert {"*", "!pyproject.toml", "!sdgcount", f"!{project['readme']}"} <= set(rules)


def test_no_port_is_published_and_only_the_command_sees_the_study():
    assert not [name for name, it in SERVICES.items() if {"ports", "network_mode"} & set(it)]
    assert [name for name, service in SERVICES.items() if "volumes" in service] == ["sdgcount"]


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="Compose is not installed")
def test_compose_accepts_the_file():
    command = ["docker-compose", "--profile", "command", "config", "--format", "json"]
    env = os.environ | {"WORKERS": "4"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    services = json.loads(done.stdout)["services"]
    assert set(services) == {"scheduler", "worker", "sdgcount"}
    assert services["worker"]["deploy"]["replicas"] == 4


def test_the_services_commands_run_as_plain_processes(tmp_path):
    study = sample_study(tmp_path / "study")
    with clusters.closed_port() as port:
        pass

    def on_loopback(words):
        return [word.replace("scheduler", "127.0.0.1").replace("8786", str(port)) for word in words]

    def settings(service):
        given = {name: value for name, value in service["environment"].items() if value}
        return dict(zip(given, on_loopback(given.values()), strict=True))

    def start(service, *more):
        process = subprocess.Popen(
            [sys.executable, "-m", *service["entrypoint"], *on_loopback(service["command"]), *more],
            cwd=tmp_path,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)} | settings(service),
            stderr=subprocess.DEVNULL,
        )
        stack.callback(clusters.kill, process)
        return process

    with contextlib.ExitStack() as stack:
        started = [start(SERVICES["scheduler"])]
        _, _, *check = on_loopback(SERVICES["scheduler"]["healthcheck"]["test"])
        until(lambda: not subprocess.run([sys.executable, *check], capture_output=True).returncode)
        # In a container it may listen everywhere, but not here.
        started.append(start(SERVICES["worker"], "--host", "127.0.0.1"))
        command = SERVICES["sdgcount"]
        said = study.cli(*command["command"], "-v", env=settings(command)).stderr
        members = [member for process in started for member in clusters.family(process.pid)]
        assert {address.ip for address in clusters.listeners(members)} == {"127.0.0.1"}
    assert "worker tcp://127.0.0.1" in said
    study.cli("run", "--out", "local")
    assert study.count_files() == study.count_files("local")
