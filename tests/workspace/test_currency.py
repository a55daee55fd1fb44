"""Old figures never pass as current."""

import re
import shlex
import shutil

import pytest

import sdgcount
from sdgcount import SdgcountError
from tests.support.pdfs import pdf_bytes


@pytest.fixture
def counted(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    (study.folder / "terms.txt").write_text("water\npeace\n")
    study.add_text("Acme", "water\fwater water", start=1, end=1, sector="Farms")
    study.add_text("Beta", "peace").add_text("Stone", "water")
    sdgcount.run(terms="terms.txt", ocr=False)
    return study


def mentions(study):
    return {name: row["mentions"] for name, row in study.companies().items()}


CHANGES = {
    "range": lambda study: study.listed[0].update(end=2),
    "name": lambda study: study.listed[0].update(company="Acme Bhd"),
    "carried": lambda study: study.listed[0].update(sector="Banks"),
    "deleted": lambda study: study.listed.pop(),
    "added": lambda study: study.add_text("New", "water"),
    "bad row": lambda study: study.listed[0].update(end="x"),
    "file": lambda study: (study.reports / "report-1.txt").write_text("water"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_changed_inputs_are_refused_with_the_command(counted, change):
    CHANGES[change](counted)
    counted.save()
    with pytest.raises(SdgcountError, match=r"has changed .* `sdgcount extract --no-ocr` first"):
        sdgcount.count(terms="terms.txt")
    for command in (sdgcount.report, sdgcount.panel, lambda: sdgcount.show("water")):
        with pytest.raises(SdgcountError, match=r"`sdgcount run --no-ocr --terms terms.txt` first"):
            command()


def test_following_the_advice_keeps_the_settings(counted):
    (counted.folder / "terms.txt").write_text("peace\n")
    [advice] = re.findall(r"`sdgcount (.*)`", counted.cli("report", code=1).stderr)
    assert "of the terms.txt list" in counted.cli(*shlex.split(advice)).stderr
    assert list(sdgcount.report()["term"]) == ["peace"]


def test_inputs_that_were_only_saved_again_are_current(counted):
    counted.listed.reverse()
    counted.save()
    (counted.folder / "terms.txt").write_bytes(b"water\r\npeace\r\n")
    (counted.reports / "report-1.txt").write_text("peace")
    assert sdgcount.report()["mentions"].sum() == 3


@pytest.mark.parametrize("place", ["archive", "elsewhere/out"])
def test_a_folder_away_from_its_inputs_still_reports(counted, place):
    shutil.copytree(counted.out, place)
    counted.listed.pop()
    counted.save()
    assert sdgcount.report(place)["mentions"].sum() == 3


def test_a_study_that_moved_whole_is_still_checked(counted, tmp_path_factory):
    moved = shutil.copytree(counted.folder, tmp_path_factory.mktemp("moved") / "study")
    assert sdgcount.report(moved / "out")["mentions"].sum() == 3
    (moved / "reports" / "report-1.txt").write_text("water")
    with pytest.raises(SdgcountError, match=r"report-1\.txt has changed"):
        sdgcount.report(moved / "out")


def test_only_neither_drops_nor_keeps_the_old_figures_of_another(counted):
    counted.listed[0].update(end=2)
    counted.listed[1].update(company="Beta Berhad")
    counted.add_text("Never asked for", "water")
    assert sdgcount.run(terms="terms.txt", ocr=False, only="one")["mentions"].sum() == 1
    assert mentions(counted) == {"Acme": "3", "Beta Berhad": "1", "Stone": "1"}


def test_a_report_that_failed_has_no_zero_to_show(counted):
    counted.add("Broken", data=pdf_bytes("water")[:300])
    sdgcount.run(terms="terms.txt", ocr=False)
    with pytest.raises(SdgcountError, match=r"nothing was counted in Broken .*damaged"):
        sdgcount.show("water", only="broken")


def test_a_folder_that_lost_its_record_is_made_again(counted):
    (counted.out / "run.json").unlink()
    with pytest.raises(SdgcountError, match="`sdgcount run`"):
        sdgcount.report()
    sdgcount.run(terms="classic")
    assert mentions(counted) == {"Acme": "1", "Beta": "1", "Stone": "1"}
    assert (counted.out / "set-aside" / "panel.csv").exists()


def test_only_keeps_a_report_whose_file_was_put_away_unless_its_row_changed(counted):
    (counted.reports / "report-0.txt").unlink()
    sdgcount.run(terms="terms.txt", ocr=False, only="Beta")
    assert mentions(counted)["Acme"] == "1"
    counted.listed[0].update(end=2)
    counted.save()
    with pytest.raises(SdgcountError, match=r"'report-0\.txt' is not in"):
        sdgcount.run(terms="terms.txt", ocr=False, only="Beta")


def test_two_files_of_a_report_that_swap_names_are_read_again(counted):
    counted.add_text("Acme", "peace peace peace\fnothing", start=2, end=2)
    sdgcount.run(terms="terms.txt")
    one, other = (counted.reports / f"report-{number}.txt" for number in (0, 3))
    texts = one.read_bytes(), other.read_bytes()
    one.write_bytes(texts[1])
    other.write_bytes(texts[0])
    sdgcount.run(terms="terms.txt")
    assert mentions(counted)["Acme"] == "5"


def test_a_missing_folder_of_reports_is_said_once(counted):
    shutil.rmtree(counted.reports)
    with pytest.raises(SdgcountError) as raised:
        sdgcount.run()
    assert str(raised.value).count("name the folder with --reports") == 1
