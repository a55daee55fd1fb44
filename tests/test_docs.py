"""The docs' commands run, and the package works when it is installed."""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from collections import Counter

import pandas as pd
import pytest
import typer

import sdgcount
from samples import build
from samples.fill import fill
from sdgcount.cli import app
from sdgcount.workspace import columns
from tests.support.study import ROOT, Study, parse_csv

COMMANDS = typer.main.get_command(app).commands
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def with_samples(study):
    shutil.copytree(ROOT / "reports", study.reports, dirs_exist_ok=True)
    return study


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    """The folder after every command of the tutorial."""
    study = with_samples(Study(tmp_path_factory.mktemp("tutorial")))
    shutil.copytree(ROOT / "samples", study.folder / "samples")
    study.printed = {}
    for program, line in re.findall(r"^(sdgcount|python) (.*)", doc("tutorial.md"), re.M):
        if program == "python":
            subprocess.run([sys.executable, *shlex.split(line)], cwd=study.folder, check=True)
        else:
            study.printed[line] = study.cli(*shlex.split(line)).stdout
    return study


def printed(tutorial, part):
    [text] = [text for line, text in tutorial.printed.items() if part in line]
    return text


def climate_trend(out, sector, balanced):
    table = sdgcount.report(out=out, by="sector,year", goal=13, balanced=balanced)
    return table[table["sector"] == sector].set_index("year")["per_10k"]


def test_the_tutorial_locates_every_sample_without_doubt(tutorial):
    rows, known = tutorial.rows("pages.csv", "."), parse_csv((ROOT / "pages.csv").read_text())
    assert {row["file"]: {name: row[name] for name in known[0]} for row in rows} == {
        row["file"]: row for row in known
    }
    assert {(row["confidence"], row["to_check"]) for row in rows} == {("high", "")}
    assert sorted(Counter(row["company"] for row in rows).values()) == [1] * 3 + [3] * 6


def test_the_tutorials_trend_in_technology_is_one_newcomer(tutorial):
    for sector in ("Plantation", "Technology"):
        trend = climate_trend(tutorial.out, sector, balanced=False)
        assert trend[2024] > 2 * trend[2022]
    assert climate_trend(tutorial.out, "Plantation", balanced=True).is_monotonic_increasing
    technology = climate_trend(tutorial.out, "Technology", balanced=True)
    assert technology[2024] < technology[2022]


def test_the_tutorials_findings_on_substance(tutorial):
    panel = sdgcount.panel(out=tutorial.out)
    assert set(panel.filter(regex=r"^depth_\d").stack()) == {0, 1, 2, 3, 4}
    latest = panel[panel["year"] == 2024].set_index("company")
    rekaan, umpama = latest.loc["Rekaan Circuits Berhad"], latest.loc["Umpama Foods Berhad"]
    assert rekaan["goals_claimed"] == 9 < 2 * rekaan["goals_unsupported"]
    assert umpama["goals_claimed"] == 0 < 2 < umpama["goals_addressed"]
    most = latest[["cheap_talk", "reused", "boilerplate"]].idxmax()
    assert {*most, latest["depth_score"].idxmin()} == {"Olokan Software Berhad"}

    shown = sdgcount.show(out=tutorial.out, goal=13, only="rekaan*2024")
    assert shown[["kind", "page"]].to_numpy().tolist() == [["icon", 5]]
    assert re.findall(r"^(\w+) .* (\d{4}):", printed(tutorial, "--depth 4"), re.M) == [
        (company, "2024") for company in ("Andaian", "Contoh", "Kiasan")
    ]
    assert "our greatest asset" in printed(tutorial, "--reused")
    assert "tone from the top" in printed(tutorial, "--boilerplate")


def test_the_tutorials_validation_and_robustness(tutorial):
    scores = {(r["measure"], r["goal"]): r["value"] for r in tutorial.rows("validation.csv")}
    assert all(0.8 < float(scores[name, "all"]) < 1 for name in ("precision", "recall", "f1"))
    classic = tutorial.folder / "out-classic"
    correlations = dict(re.findall(r"^(\d+) +(-?\d\.\d+)", printed(tutorial, "compare"), re.M))
    assert float(correlations["13"]) > 0.7
    assert float(correlations["8"]) < 0.2
    plantation = climate_trend(classic, "Plantation", balanced=True)
    assert plantation[2024] > 2 * plantation[2022]


def test_the_tutorial_publishes_the_panel_and_the_validation(tutorial):
    assert (
        len(pd.read_stata(tutorial.folder / "study.dta")) == len(tutorial.rows("panel.csv")) == 21
    )
    assert (tutorial.folder / "study.xlsx").exists()
    assert "sample of 150 sentences" in (tutorial.folder / "study.html").read_text("utf-8")


def test_the_examples_in_the_help_and_the_python_example_run(tutorial, study, monkeypatch):
    # From the tutorial's folder, so that no PDF is read again and `compare` has its second folder.
    unwanted = shutil.ignore_patterns("*.xlsx")
    shutil.copytree(tutorial.folder, study.folder, ignore=unwanted, dirs_exist_ok=True)
    monkeypatch.chdir(study.folder)
    for name, command in COMMANDS.items():
        [example] = re.findall(r"Example: sdgcount (.*)", command.help)
        if name == "validate":
            for sheet in re.findall(r"\S+\.xlsx", example):
                fill("sheet.xlsx", sheet)
        study.cli(*shlex.split(example))
    exec(re.search(r"```python\n(.*?)```", doc("commands.md"), re.S)[1], names := {})
    counts = [int(row["count"]) for row in study.rows("counts.csv") if row["term"] == "net zero"]
    assert len(names["labelled"]) == sum(counts) > 0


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


def test_the_samples_match_their_source(study):
    build.main(study.folder)
    built, kept = ({pdf.name for pdf in f.iterdir()} for f in (study.reports, ROOT / "reports"))
    assert built == kept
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
