"""words, label and terms, and the Python API."""

import re
import subprocess
import sys

import pandas as pd
import pytest

import sdgcount
from tests.support.study import ROOT, parse_csv

CLIMATE = "We cut greenhouse gas emissions to limit climate change and reach net zero."


def test_words_of_files_globs_folders_and_standard_input(study):
    (study.reports / "Acme [2023].txt").write_text("The Café's\ncafé", encoding="utf-16")
    (study.reports / "b.txt").write_text("the end")
    (study.reports / "empty.txt").write_text("")
    expected = "café\t2\nthe\t2\nend\t1\ns\t1\n"
    for inputs in (
        ["reports"],
        ["reports/*.txt"],
        ["reports/Acme [2023].txt", "reports/b.txt", "reports"],
    ):
        assert study.cli("words", *inputs).stdout == expected
    assert study.cli("words", stdin="The Café's\ncafé the end").stdout == expected
    assert study.cli("words", "reports", "--stats").stdout == "characters\t22\nwords\t6\nlines\t1\n"
    assert study.cli("words", stdin="").stdout == ""
    assert "does not exist" in study.cli("words", "nothing.txt", code=1).stderr
    assert (
        "is a PDF" in study.cli("words", ROOT / "reports" / "contoh-palm-2023.pdf", code=1).stderr
    )


@pytest.mark.parametrize("space", [" ", "\n", "\t", ","])
def test_words_of_a_text_that_takes_several_workers(study, space):
    text = space.join(["Nestlé", "water", "water"] * 500_000)
    (study.folder / "large.txt").write_text(text, encoding="utf-8")
    assert (
        study.cli("words", "large.txt", "--workers", 2).stdout == "water\t1000000\nnestlé\t500000\n"
    )
    assert study.cli("words", "--top", 1, stdin=text).stdout == "water\t1000000\n"


@pytest.mark.parametrize("repeats", [1, 300_000])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")],
)
def test_words_are_the_same_however_a_small_or_large_file_was_saved(
    study, encoding, line_end, repeats
):
    (study.folder / "a.txt").write_text("Nestlé’s water\n" * repeats, encoding, newline=line_end)
    stats = sdgcount.words(study.folder / "a.txt", stats=True)
    assert stats.to_numpy().tolist() == [[15 * repeats, 3 * repeats, repeats]]
    assert list(sdgcount.words(study.folder / "a.txt")["word"]) == ["nestlé", "s", "water"]


def test_words_names_a_large_file_that_stops_being_utf8(study):
    (study.folder / "a.txt").write_bytes("café ".encode() * 1_500_000 + b"caf\xe9")
    assert "a.txt does not read as text in UTF-8" in study.cli("words", "a.txt", code=1).stderr


@pytest.mark.parametrize("sign", "▪■✓")
def test_utf8_full_of_symbols_is_still_utf8(study, sign):
    (study.folder / "a.txt").write_text(f"{sign}Nestlé{sign}water\n" * 3, "utf-8")
    assert study.cli("words", "a.txt").stdout == "nestlé\t3\nwater\t3\n"


@pytest.mark.parametrize("lines", [1, 400_000, 800_000])
def test_windows_1252_is_known_however_late_it_shows(study, lines):
    data = b"clean water\n" * lines + "\x01\x02\x03\x04 café\n".encode("cp1252")
    study.add("A", file="a.txt", data=data).cli("run", "--terms", "classic")
    assert study.cli("words", "reports").stdout.count("café\t1\n") == 1
    assert {row["word"] for row in study.rows("words.csv")} == {"clean", "water", "café"}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_is_read_and_not_counted_as_zero(study, encoding):
    study.add("A", file="a.txt", data="clean water".encode(encoding))
    assert list(sdgcount.words(study.reports)["word"]) == ["clean", "water"]
    assert sdgcount.run(study.pages, out=study.out)["mentions"].sum() == 1


def test_gbk_is_not_taken_for_windows_1252(study):
    (study.folder / "a.txt").write_text("我们节约用水，减少排放。\n" * 9, "gbk")
    assert study.cli("words", "a.txt").stdout == "减少排放\t9\n我们节约用水\t9\n"


def test_label_keeps_every_row_and_column_and_its_weights_add_up(study):
    (study.folder / "rows.csv").write_text(
        f';Text;goals\n0;{CLIMATE};x\n;;\n2;"Revenue rose;\nso did -5.";=y\n'
    )
    rows = parse_csv(study.cli("label", "rows.csv").stdout)
    assert [(row[""], row["input_goals"], row["goals"]) for row in rows] == [
        ("0", "x", "13"),
        ("", "", ""),
        ("2", "'=y", ""),
    ]
    score, threshold, reasons = re.fullmatch(
        r"goal 13 \((.*) >= (.*)\): (.*)", rows[0]["evidence"]
    ).groups()
    assert sum(float(reason.split()[-1]) for reason in reasons.split(", ")) == pytest.approx(
        float(score)
    )
    assert float(score) >= float(threshold)
    assert "'body'" in study.cli("label", "rows.csv", "--column", "body", code=1).stderr


def test_label_of_a_single_column_with_a_list_without_weights(study):
    (study.folder / "rows.csv").write_text('text\nwater, and peace\n""\nnothing\n')
    rows = parse_csv(study.cli("label", "rows.csv", "--terms", "classic").stdout)
    assert [row["goals"] for row in rows] == ["6 16", "", ""]
    assert rows[0]["evidence"] == "goal 6: water; goal 16: peace"


def test_a_printed_list_counts_like_the_built_in_one(study):
    (study.folder / "mine.csv").write_text(study.cli("terms").stdout, encoding="utf-8")
    study.add_text("A", f"{CLIMATE} The business climate is poor.").cli("run")
    study.cli("count", "--terms", "mine.csv", "--from", "out", "--out", "other")
    assert study.count_files("other") == study.count_files()
    assert study.companies()["A"]["goals_addressed"] == "1"


def test_the_api_returns_frames(study):
    study.add("A", "clean water", year=2024).add("B", data=b"")
    assert sdgcount.extract(study.pages, out=study.out, ocr=False)["status"].tolist() == [
        "ok",
        "failed",
    ]
    counts = sdgcount.count(study.out, terms="classic")
    assert counts.to_numpy().tolist() == [["A", 2024, 6, "water", 1], ["A", 2024, 7, "clean", 1]]
    assert sdgcount.report(study.out, top=1)["term"].tolist() == ["clean"]
    assert sdgcount.words(study.out / "text").to_dict("list") == {
        "word": ["clean", "water"],
        "count": [1, 1],
    }
    assert len(sdgcount.terms("classic")) == 17
    frame = pd.DataFrame({"text": [CLIMATE, None]}, index=[7, 7])
    assert sdgcount.label(frame)["goals"].tolist() == ["13", ""]
    with pytest.raises(sdgcount.SdgcountError, match="pdfium, pypdf"):
        sdgcount.extract(study.pages, engine="other")


def test_a_script_needs_no_main_guard_under_spawn_and_prints_nothing(study):
    (study.folder / "script.py").write_text(
        "import multiprocessing, sdgcount\n"
        "multiprocessing.set_start_method('spawn')\n"
        f"located = sdgcount.locate({str(ROOT / 'reports')!r})\n"
        "located.to_csv('located.csv')\n"
        f"sdgcount.run(reports={str(ROOT / 'reports')!r}, workers=2).to_csv('ranking.csv')\n"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=study.folder, capture_output=True, check=True
    )
    assert (done.stdout, done.stderr) == (b"", b"")
    assert study.rows("ranking.csv", ".")[0]["term"] == "health and safety"

    def identities(rows):
        return {
            tuple(row[name] for name in ("company", "year", "file", "start", "end", "stock_code"))
            for row in rows
        }

    assert identities(study.rows("located.csv", ".")) == identities(
        parse_csv((ROOT / "pages.csv").read_text())
    )
