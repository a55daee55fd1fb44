"""The commands on a running cluster, whose workers cannot see the reports, and which fails."""

import gc
import os
import signal
import tracemalloc

import pytest

import sdgcount
from sdgcount.counting import corpus
from sdgcount.counting.blocks import Block, Owner
from sdgcount.errors import ClusterError
from sdgcount.execution.jobs import Job
from sdgcount.execution.workers import Workers
from sdgcount.study.options import WorkerOptions
from tests.support import clusters
from tests.support.clusters import POISON, STALL, Cluster, finish, running, sample_study, until
from tests.support.pdfs import filler, scan_of
from tests.support.study import parse_csv

# Dask then blames every task that a dying worker held, at the first death.
HASTY = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    study = sample_study(tmp_path_factory.mktemp("local"))
    study.cli("run", "--workers", 1)
    assert len({row["mentions"] for row in study.rows("companies.csv")}) == 8
    return study


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), HASTY) as cluster:
        cluster.add_workers(2, threads=3, nanny=True)
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.allow_stall()
    yield shared_cluster
    shared_cluster.end_stall()


def test_every_stage_gives_the_local_result(cluster, tmp_path):
    study = sample_study(tmp_path)
    study.add("Scanned", scan_of(["Climate change and clean water matter.", *filler(1, 2)]))
    study.add("Broken", data=b"%PDF-1.4 and no more")
    study.add_text("Plain", "We recycle waste. " * 9000)
    study.cli("run", "--split", "--out", "local", code=3)
    said = study.cli("run", "--split", "-v", "--scheduler", cluster.address, code=3).stderr
    assert study.count_files() == study.count_files("local")
    assert study.rows("page-index.csv") == study.rows("page-index.csv", "local")
    assert study.companies()["Scanned"]["ocr_pages"] == "1"
    assert len(list(study.out.glob("split/*.pdf"))) == 9
    assert "worker tcp://127.0.0.1" in said
    assert "worker process" not in said

    words = study.cli("words", "out/text", "-v", "--scheduler", cluster.address)
    assert words.stdout == study.cli("words", "out/text").stdout
    assert "worker tcp://127.0.0.1" in words.stderr


def test_pure_tasks_in_dasks_settings_mix_up_no_reports(cluster, expected, tmp_path):
    study = sample_study(tmp_path)
    study.cli("run", "--scheduler", cluster.address, env={"DASK_DELAYED_PURE": "True"})
    assert study.count_files() == expected.count_files()


def test_a_report_is_folded_from_partitions_on_several_workers(cluster, study, monkeypatch, caplog):
    study.add_text("Long", "We recycle waste.\n" * 300_000)
    sdgcount.extract(study.pages, out=study.out)
    monkeypatch.setattr(corpus, "BLOCK_BYTES", 100_000)
    with caplog.at_level("DEBUG", "sdgcount"):
        sdgcount.count(study.out, terms="classic", scheduler=cluster.address)
    assert study.companies()["Long"]["words"] == "900000"
    assert [line.count("worker tcp") for line in caplog.messages if "counted Long" in line] == [2]


def test_locate_writes_the_local_pages_file(cluster, tmp_path):
    study = sample_study(tmp_path)
    study.cli("locate", "--pages", "local.csv")
    said = study.cli("locate", "--pages", "far.csv", "-v", "--scheduler", cluster.address).stderr
    assert (tmp_path / "far.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()
    assert said.count("worker tcp://") == 8


def test_workers_get_the_bytes_and_a_vanished_file_costs_only_itself(cluster, tmp_path):
    (tmp_path / "here").write_bytes(b"content")
    with Workers(WorkerOptions(scheduler=cluster.address)) as workers:
        jobs = [Job(repr, tmp_path / name) for name in ("gone", "here")]
        outcomes = {job.file.name: outcome for job, outcome in workers.run_jobs(jobs)}
    assert outcomes["here"].value == "b'content'"
    assert outcomes["gone"].error.startswith("cannot be opened")


def test_jobs_are_taken_only_as_results_are_used(cluster, tmp_path):
    (file := tmp_path / "file").write_bytes(b"content")
    jobs = iter([Job(len, file) for _ in range(500)])
    with Workers(WorkerOptions(scheduler=cluster.address)) as workers:
        assert next(workers.run_jobs(jobs))[1].value == 7
    assert len(list(jobs)) > 400


def test_the_client_keeps_no_file_that_it_has_sent(cluster, tmp_path):
    (file := tmp_path / "file").write_bytes(bytes(200_000))
    with Workers(WorkerOptions(scheduler=cluster.address)) as workers:
        tracemalloc.start()
        try:
            sent = sum(
                done.value for _, done in workers.run_jobs(Job(len, file) for _ in range(150))
            )
            gc.collect()
            kept, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert kept < sent / 3


def test_ctrl_c_keeps_what_had_arrived(cluster, expected, tmp_path):
    study = sample_study(tmp_path, STALL)
    with running(study, "run", "--scheduler", cluster.address) as command:
        cluster.stalled_worker()
        until(lambda: len(list(study.out.glob("cache/*.json"))) == 7)
        command.send_signal(signal.SIGINT)
        assert "interrupted" in finish(command, 130)
    cluster.end_stall()
    saved = set(study.out.glob("cache/*.json"))
    study.cli("run", "--scheduler", cluster.address)
    assert saved < set(study.out.glob("cache/*.json"))
    assert study.count_files() == expected.count_files()


def test_a_killed_worker_loses_nothing_and_counts_nothing_twice(cluster, expected, tmp_path):
    study = sample_study(tmp_path, STALL)
    with running(study, "run", "--scheduler", cluster.address) as command:
        cluster.stalled_worker().kill()
        finish(command)
    assert study.count_files() == expected.count_files()


def test_a_poisonous_report_is_named_and_no_other(cluster, tmp_path):
    study = sample_study(tmp_path, POISON)
    said = study.cli("run", "--scheduler", cluster.address, code=3).stderr
    assert "Firm 2 2020: report-2.pdf killed its worker" in said
    assert [name for name, row in study.companies().items() if row["status"] != "ok"] == ["Firm 2"]

    study.cli("run", "--out", "local")
    for name, local in study.count_files("local").items():
        assert _without_firm_2(study.count_files()[name]) == _without_firm_2(local)


def _without_firm_2(table):
    """And without boilerplate, which depends on who else is in the study."""
    rows = parse_csv(table.decode())
    return [row | {"boilerplate": ""} for row in rows if row["company"] != "Firm 2"]


def test_a_graph_is_tried_again_alone_before_it_is_given_up(cluster):
    deaths = cluster.log().count("marked as failed")
    with Workers(WorkerOptions(scheduler=cluster.address)) as workers:
        results = workers.compute(
            "",
            [Block(Owner(0, "fatal", None, 0), 0, (), b"")],
            0,
            lambda bag: bag.map(lambda _: os._exit(1)),
        )
        with pytest.raises(ClusterError, match="workers keep dying on fatal"):
            list(results)
    until(lambda: cluster.log().count("marked as failed") == deaths + 2)


def test_a_worker_that_joins_takes_over_from_a_frozen_one(expected, tmp_path):
    study = sample_study(tmp_path / "study", STALL)
    impatient = {"DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL": "5s"}
    with Cluster(tmp_path / "cluster", impatient) as cluster:
        cluster.add_workers()
        with running(study, "run", "--scheduler", cluster.address) as command:
            cluster.stalled_worker().suspend()
            cluster.add_workers(nanny=True)
            finish(command)
        assert "failed to heartbeat" in cluster.log()
    assert study.count_files() == expected.count_files()


def test_losing_the_workers_or_the_scheduler_ends_in_a_message(expected, tmp_path):
    study = sample_study(tmp_path / "study", STALL)
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_workers()
        brief = {"DASK_DISTRIBUTED__SCHEDULER__NO_WORKERS_TIMEOUT": "1s"}
        with running(study, "run", "--scheduler", cluster.address, env=brief) as command:
            cluster.stalled_worker().kill()
            assert "have left" in finish(command, 1)

        cluster.allow_stall()
        cluster.add_workers()
        with running(study, "run", "--scheduler", cluster.address) as command:
            cluster.stalled_worker()
            cluster.scheduler.kill()
            [line] = finish(command, 1).splitlines()
        assert f"lost the scheduler at {cluster.address}" in line
    study.cli("run")
    assert study.count_files() == expected.count_files()


def test_a_worker_that_joins_without_sdgcount_is_blamed_and_no_report(tmp_path):
    study = sample_study(tmp_path / "study", STALL)
    with Cluster(tmp_path / "cluster", HASTY) as cluster:
        cluster.add_workers()
        with running(study, "run", "--scheduler", cluster.address) as command:
            first = cluster.stalled_worker()
            cluster.add_workers(faults=False, env=clusters.no_sdgcount(tmp_path / "bare"))
            first.kill()
            [line] = finish(command, 1).splitlines()
    assert "a worker that joined has no sdgcount" in line
