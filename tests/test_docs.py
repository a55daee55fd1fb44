"""The docs' commands run, and the package works when it is installed."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
import typer

import sdgcount
from samples import build
from sdgcount.cli import app
from sdgcount.workspace import columns
from tests.support.study import ROOT, parse_csv

COMMANDS = typer.main.get_command(app).commands
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def with_samples(study):
    shutil.copytree(ROOT / "reports", study.reports, dirs_exist_ok=True)
    return study


def test_the_tutorial_runs_and_finds_what_it_says(study):
    with_samples(study)
    for line in re.findall(r"^sdgcount (.*)", doc("tutorial.md"), re.M):
        study.cli(*shlex.split(line))
    companies = study.companies()
    rekaan, umpama = companies["Rekaan Circuits Berhad"], companies["Umpama Foods Berhad"]
    assert int(rekaan["goals_claimed"]) == 9 > 2 * int(rekaan["goals_addressed"])
    assert int(umpama["goals_claimed"]) == 0 < 1 < int(umpama["goals_addressed"])
    shown = parse_csv(study.cli("show", "--goal", 13, "--only", "rekaan", "--format", "csv").stdout)
    assert [(row["kind"], row["page"]) for row in shown] == [("icon", "5")]
    climate = [int(row["goal_13"]) for row in study.rows("panel.csv") if "Contoh" in row["company"]]
    assert climate[0] == 0 < climate[1]


def test_the_examples_in_the_help_and_the_python_example_run(study, monkeypatch):
    shutil.copy(ROOT / "pages.csv", with_samples(study).pages)
    for command in COMMANDS.values():
        [example] = re.findall(r"Example: sdgcount (.*)", command.help)
        study.cli(*shlex.split(example))
    monkeypatch.chdir(study.folder)
    exec(re.search(r"```python\n(.*?)```", doc("commands.md"), re.S)[1], names := {})
    assert len(names["labelled"]) == study.counts("Dongeng Shipping Berhad")["net zero"] + 2


def test_every_command_option_and_column_is_documented():
    for name, command in COMMANDS.items():
        assert f"`sdgcount {name}`" in doc("commands.md")
        assert callable(getattr(sdgcount, name))
        for flag in (flag for option in command.params for flag in option.opts if flag[0] == "-"):
            assert f"`{flag}" in doc("commands.md")
    for column in (*columns.companies(), *columns.GOALS):
        assert re.search(rf"[`,]{column}[`,]", doc("files.md"))


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_samples_pages_file_matches_their_source(study):
    build.main(study.folder)
    assert study.pages.read_text() == (ROOT / "pages.csv").read_text()


def test_both_engines_agree_on_the_samples(study):
    results = []
    for engine in ("pdfium", "pypdf"):
        study.cli("run", "--pages", ROOT / "pages.csv", "--engine", engine, "--terms", "classic")
        results.append(
            (study.rows("counts.csv"), [row["status"] for row in study.rows("panel.csv")])
        )
    assert results[0] == results[1]
    assert set(results[0][1]) == {"ok"}


def test_a_built_wheel_runs_the_job_outside_the_checkout(study):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", study.folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    [wheel] = study.folder.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(installed := study.folder / "installed")
    # -S leaves out the link to the checkout that an editable install makes.
    paths = [str(installed), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    script = f"import sys; sys.path[:0] = {paths}; from sdgcount.cli import main; main()"
    subprocess.run(
        [sys.executable, "-S", "-c", script, "run"], cwd=with_samples(study).folder, check=True
    )
    assert study.companies()["Rekaan Circuits Berhad"]["goals_claimed"] == "9"
    assert (study.out / "report.html").exists()
