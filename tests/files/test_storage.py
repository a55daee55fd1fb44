"""Inputs and results in an S3-compatible store."""

import json
import pickle
import time

import pytest

from sdgcount.errors import OutputError, UsageError
from sdgcount.files.paths import Store, StoreError, StorePath, files_under, resolve
from sdgcount.workspace import locking
from sdgcount.workspace.folder import Workspace
from tests.support.clusters import Cluster, closed_port, sample_study, until
from tests.support.pdfs import pdf_bytes
from tests.support.stores import KEY, SECRET, serving
from tests.support.study import COUNT_FILES, Study


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("store")) as store, pytest.MonkeyPatch.context() as patch:
        for name, value in store.env.items():  # for this process, and for all that it starts
            patch.setenv(name, value)
        patch.delenv("AWS_PROFILE", raising=False)
        yield store


@pytest.fixture(scope="module")
def sample(store, tmp_path_factory):
    study = sample_study(tmp_path_factory.mktemp("study"))
    study.add("Nestlé", "Clean water for all.", file="Nestlé [2023] #1 a+b %20?.pdf")
    study.add_text("Plain", "We recycle waste.")
    study.add_text("Empty", "")
    study.cli("run")
    store.upload(study, "sample")
    return study


def stored_counts(store, folder):
    return {name: store.fs.cat_file(f"{folder}/{name}") for name in COUNT_FILES}


def downloads(requests):
    return [line for line in requests if line.startswith("GET") and ".pdf" in line]


def test_a_study_lives_in_a_store_and_only_changes_are_redone(store, sample, tmp_path):
    here, out = Study(tmp_path), ["--out", "s3://changing/out"]
    store.upload(sample, "changing")
    run = ["run", "--pages", "s3://changing/pages.csv", *out]
    first = here.cli(*run, "-v")
    assert stored_counts(store, "changing/out") == sample.count_files()
    assert not here.out.exists()
    for view in (["report", "--by", "company"], ["show", "--goal", 13]):
        assert here.cli(*view, *out).stdout == sample.cli(*view).stdout != ""
    kept = store.fs.cat(store.fs.find("changing/out"))
    assert "changing/out/run.json" in kept
    assert "changing/out/.lock" not in kept
    everything = b"".join(kept.values()) + (first.stdout + first.stderr).encode()
    assert KEY.encode() not in everything
    assert SECRET.encode() not in everything

    with store.recording() as requests:
        here.cli(*run)
    assert not [line for line in requests if ".pdf" in line or ".txt" in line]

    changed = sample_study(tmp_path / "changed")
    (changed.reports / "report-1.pdf").write_bytes(pdf_bytes("Child labour.", "Biodiversity."))
    changed.cli("run")
    store.fs.put_file(changed.pages, "changing/pages.csv")
    store.fs.put_file(changed.reports / "report-1.pdf", "changing/reports/report-1.pdf")
    with store.recording() as requests:
        here.cli(*run)
    assert downloads(requests) == ["GET /changing/reports/report-1.pdf"]
    assert stored_counts(store, "changing/out") == changed.count_files()
    assert len(store.fs.ls("changing/out/text")) == 8


def test_a_clusters_workers_read_from_the_store_themselves(store, sample, tmp_path):
    run = ["run", "--reports", "s3://sample/reports", "--scheduler"]
    with Cluster(tmp_path) as cluster:
        [worker] = cluster.add_workers(threads=4)
        sample.cli(*run, cluster.address, "--out", "far")
        worker.kill()
        until(lambda: "Lost all workers" in cluster.log())
        cluster.add_workers(env={"AWS_ACCESS_KEY_ID": "WRONGKEY"})
        said = sample.cli(*run, cluster.address, "--out", "refused", code=1)
    assert sample.count_files("far") == sample.count_files()
    assert "worker tcp://" in said.stderr
    assert "the store refused" in said.stderr
    assert "WRONGKEY" not in said.stderr


def test_locate_reads_and_writes_a_store(store, sample):
    sample.cli("locate", "--pages", "located.csv")
    sample.cli("locate", "--pages", "s3://sample/located.csv")
    assert store.fs.cat_file("sample/located.csv") == (sample.folder / "located.csv").read_bytes()


def test_words_takes_files_folders_and_globs_past_a_thousand_keys(store, study):
    store.fs.mkdir("many")
    store.fs.pipe({f"many/t/{n:04}.txt": f"all w{n}".encode() for n in range(1003)}, batch_size=8)
    names = [name for name, _ in files_under(resolve("s3://many/t/"))]
    assert names == [f"{n:04}.txt" for n in range(1003)]
    with store.recording() as requests:
        lines = study.cli("words", "s3://many/t").stdout.splitlines()
    assert (lines[0], len(lines)) == ("all\t1003", 1004)
    assert len(requests) < 1003 + 10
    assert study.cli("words", "s3://many/t/100?.txt").stdout.startswith("all\t3\n")
    assert study.cli("words", "s3://many/t/0007.txt").stdout == "all\t1\nw7\t1\n"
    assert "does not exist" in study.cli("words", "s3://many/none", code=1).stderr


def test_a_large_object_is_read_in_parts(store, sample):
    content = bytes(range(256)) * 70_000
    store.fs.pipe_file("sample/large", content)
    with store.recording() as requests, resolve("s3://sample/large").open("rb") as stream:
        assert b"".join(iter(lambda: stream.read(1 << 20), b"")) == content
        assert (stream.seek(258), stream.read(2)) == (258, b"\2\3")
    assert 1 < sum(line.startswith("GET") for line in requests) < 6


def test_requests_grow_no_faster_than_the_job(store, tmp_path):
    made = {}
    for size in (2, 22):
        study = Study(tmp_path / str(size))
        for n in range(size):
            study.add(f"Firm {n}", f"Waste fell at site {n}.", start=1, end=1)
        store.upload(study, bucket := f"growth-{size}")
        with store.recording() as made[size]:
            study.cli("run", "--pages", f"s3://{bucket}/pages.csv", "--out", f"s3://{bucket}/out")
    others = {size: [line for line in made[size] if ".lock" not in line] for size in made}
    assert len(others[22]) - len(others[2]) <= 20 * 7  # one asks if the file changed meanwhile


@pytest.mark.parametrize("option", ["--pages", "--reports", "--out"])
def test_a_missing_bucket_is_named(store, sample, option):
    [line] = sample.cli("extract", option, "s3://absent/x", code=1).stderr.splitlines()
    assert "s3://absent/x" in line
    assert "the bucket does not exist" in line


def test_a_refusal_or_silence_is_not_taken_for_a_missing_file(store, sample):
    def said(**env):
        done = sample.cli("extract", "--pages", "s3://sample/pages.csv", code=1, env=env)
        [line] = done.stderr.splitlines()
        return line

    assert "the store refused" in (line := said(AWS_ACCESS_KEY_ID="WRONGKEY"))
    assert "WRONGKEY" not in line
    assert "no usable credentials" in said(AWS_ACCESS_KEY_ID="", AWS_SECRET_ACCESS_KEY="")
    with closed_port() as port:
        endpoint = f"http://127.0.0.1:{port}"
        assert "does not answer" in said(AWS_ENDPOINT_URL_S3=endpoint, AWS_MAX_ATTEMPTS="1")


@pytest.mark.parametrize("address", ["s3://id:hush@bucket/x", "s3://bucket/x?signature=hush"])
def test_an_address_may_hold_no_credentials(store, address):
    with pytest.raises(UsageError, match="holds credentials") as error:
        resolve(address)
    assert "hush" not in str(error.value)


def test_addresses_name_a_known_store_and_a_bucket(store, tmp_path):
    with pytest.raises(UsageError, match="install their fsspec package"):
        resolve("pigeon://loft/x")
    with pytest.raises(UsageError, match="names no bucket"):
        resolve("s3://")
    assert resolve(f"file://{tmp_path}") == tmp_path


def test_a_path_travels_as_its_address(store, sample):
    path = resolve("s3://sample/reports/") / "report-0.pdf"
    assert pickle.loads(sent := pickle.dumps(path)).read_bytes().startswith(b"%PDF")
    assert len(sent) < 120
    assert (path.name, path.suffix, path.parent.is_dir()) == ("report-0.pdf", ".pdf", True)
    with pytest.raises(StoreError, match="bucket"):
        resolve("s3://absent/x").is_file()


def test_one_writer_at_a_time(store, sample):
    with Workspace("s3://sample/busy").writing():
        said = sample.cli("extract", "--out", "s3://sample/busy", code=1).stderr
        assert store.fs.exists("sample/busy/.lock")
    assert "another sdgcount is writing s3://sample/busy" in said
    assert not store.fs.exists("sample/busy/.lock")


@pytest.mark.parametrize("left", [b'{"owner": "killed", "until": 1}', b""])
def test_a_lease_that_ran_out_is_taken_over_and_renewed(store, sample, monkeypatch, left):
    monkeypatch.setattr(locking, "LEASE_SECONDS", 0.4)
    monkeypatch.setattr(locking, "_WAIT_SECONDS", 0)
    store.fs.pipe_file("sample/old/.lock", left)
    with Workspace("s3://sample/old").writing():
        now = time.time()
        until(lambda: json.loads(store.fs.cat_file("sample/old/.lock"))["until"] > now + 0.4)
    assert not store.fs.exists("sample/old/.lock")


def test_a_writer_that_slept_through_its_lease_writes_no_more(store, sample, monkeypatch):
    rival = json.dumps({"owner": "rival", "until": time.time() + 9999}).encode()
    with (workspace := Workspace("s3://sample/lost")).writing():
        store.fs.pipe_file("sample/lost/.lock", rival)
        monkeypatch.setattr(locking, "LEASE_SECONDS", 1000)  # as if most of it had passed
        with pytest.raises(OutputError, match="took over"):
            workspace.write("counts.csv", b"stale")
    assert store.fs.cat(store.fs.find("sample/lost")) == {"sample/lost/.lock": rival}


class HttpError(Exception):
    """As gcsfs raises it for a 401. A 403 is an OSError."""

    code = 401


@pytest.mark.parametrize("error", [HttpError("secret"), OSError("Forbidden: b/study\nsecret")])
def test_a_refusal_by_google_storage_points_to_the_credentials(error):
    path = StorePath("gs://study/pages.csv", Store(None))
    with pytest.raises(StoreError, match="Check the credentials") as raised, path.requesting():
        raise error
    assert "secret" not in str(raised.value)


def test_advice_on_a_local_folder_names_its_inputs_in_the_store(store, sample, tmp_path):
    here = Study(tmp_path)
    here.cli("extract", "--pages", "s3://sample/pages.csv", "--only", "Plain")
    next(here.out.glob("text/*")).unlink()
    advice = here.cli("count", code=1).stderr
    assert "`sdgcount extract --pages s3://sample/pages.csv`" in advice
