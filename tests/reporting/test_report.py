"""Rankings, the panel, and the evidence behind them."""

import io
import json
import shutil
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import sdgcount
from sdgcount.reporting import stage
from sdgcount.text.quoting import context
from tests.support.study import Study, parse_csv

LONG_NAME = "Perbadanan Pembangunan Contoh dan Rakan-Rakan (Ayer Keroh) Holdings Berhad"


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("counted"))
    study.add_text(
        "Acme",
        "Water, water and peace.\fMore water for life.",
        year=2021,
        sector="Food",
        code="0012",
    )
    study.add_text("Acme", "The climate is changing fast.", year=2023, sector="Food", code="0012")
    study.add_text(LONG_NAME, "water " * 12345 + "and so on " * 40_000, year=2023, sector="Tech")
    study.add_text(
        "=SUM(1) [group] [/b] \x1b[31m", "Peace at last. -1 water", year=2023, sector="@x"
    )
    study.add("NA", data=b"%PDF broken", year=2023, sector="Tech")
    study.cli("run", "--terms", "classic", code=3)
    return study


def view(study, *arguments):
    return parse_csv(study.cli("report", "--format", "csv", *arguments).stdout)


def pick(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_terms_are_ranked_and_top_shortens_only_the_screen(counted):
    assert pick(view(counted, "--top", 3), "rank", "term", "goal", "mentions", "companies") == [
        ("1", "water", "6", "12349", "3"),
        ("2", "peace", "16", "2", "2"),
        ("3", "climate", "13", "1", "1"),
    ]
    assert len(counted.rows("ranking.csv")) == 17


def test_companies_are_ranked_by_density_and_a_failure_has_no_rank(counted):
    assert pick(view(counted, "--by", "company"), "rank", "mentions", "words", "per_10k") == [
        ("1", "5", "8", "6250.0"),
        ("2", "2", "4", "5000.0"),
        ("3", "1", "5", "2000.0"),
        ("4", "12345", "132345", "932.79"),
        ("", "", "", ""),
    ]


def test_a_goal_and_a_company_narrow_the_view_but_not_the_files(counted):
    before = counted.rows("ranking.csv")
    rows = view(counted, "--by", "year", "--only", "acme", "--goal", 6)
    assert pick(rows, "year", "mentions", "per_10k") == [
        ("2021", "3", "3750.0"),
        ("2022", "", ""),
        ("2023", "0", "0.0"),
    ]
    assert counted.rows("ranking.csv") == before


def test_goals_and_groups(counted):
    assert pick(view(counted, "--by", "goal")[:2], "goal", "mentions", "reports_addressing") == [
        ("6", "12349", ""),
        ("16", "2", ""),
    ]
    assert pick(view(counted, "--by", "Sector"), "sector", "reports", "mentions", "words") == [
        ("'@x", "1", "2", "4"),
        ("Food", "2", "6", "13"),
        ("Tech", "1", "12345", "132345"),
    ]
    assert "sector, code" in counted.cli("report", "--by", "size", code=2).stderr


def test_the_panel_has_true_zeros_gaps_and_carried_text(counted):
    assert pick(
        counted.rows("panel.csv")[1:4], "company", "goal_6", "goal_13", "status", "code"
    ) == [
        ("Acme", "3", "0", "ok", "0012"),
        ("Acme", "0", "1", "ok", "0012"),
        ("NA", "", "", "failed", ""),
    ]
    assert sdgcount.panel(counted.out)["code"].tolist()[1] == "0012"


@pytest.mark.parametrize("by", ["term", "goal", "company", "year", "sector"])
def test_tables_fit_80_columns_cut_no_number_and_mark_doubts(counted, by):
    screen = counted.cli("report", "--by", by).stdout
    assert max(map(len, screen.splitlines())) <= 80
    assert "12,34" in screen
    assert "NA 2023: failed" in screen
    assert "\x1b" not in screen


def test_a_narrow_or_plain_terminal_still_gets_whole_numbers(counted):
    screen = counted.cli(
        "report", "--by", "company", env={"COLUMNS": "40", "PYTHONIOENCODING": "ascii"}
    ).stdout
    assert "132,345" in screen


def test_names_stay_text(counted):
    assert (
        "=SUM(1) [group] [/b]"
        in counted.cli("report", "--by", "company", env={"COLUMNS": "200"}).stdout
    )
    for name in (
        "companies.csv",
        "counts.csv",
        "words.csv",
        "sections.csv",
        "page-index.csv",
        "panel.csv",
    ):
        assert (counted.out / name).read_bytes().startswith(b"\xef\xbb\xbfcompany,")
        assert counted.rows(name)[0]["company"].startswith("'=SUM")
    records = json.loads(counted.cli("report", "--by", "company", "--format", "json").stdout)
    assert (records[1]["company"][:4], records[4]["company"], records[4]["mentions"]) == (
        "=SUM",
        "NA",
        None,
    )


def test_show_adds_up_to_the_counts_and_gives_page_and_sentence(counted):
    shown = parse_csv(counted.cli("show", "WATER", "--format", "csv").stdout)
    counts = [row for row in counted.rows("counts.csv") if row["term"] == "water"]
    assert Counter(pick(shown, "company", "year")) == {
        (r["company"], r["year"]): int(r["count"]) for r in counts
    }
    assert pick(shown[:4], "page", "before", "match", "after") == [
        ("1", "'-1 ", "water", ""),
        ("1", "", "Water", ", water and peace."),
        ("1", "Water, ", "water", " and peace."),
        ("2", "More ", "water", " for life."),
    ]
    assert (
        "p. 2    More «water» for life."
        in counted.cli("show", "--goal", 6, "--only", "Acme").stdout
    )
    assert "try 'water'" in counted.cli("show", "watr", code=2).stderr


@given(st.text(" \n\faé.•A", max_size=400), st.text(" \n\faé.•A", max_size=400))
@example("a" + " " * 200, " " * 200)
def test_context_holds_the_match_whatever_surrounds_it(before, after):
    start = len(before.encode())
    found = context(io.BytesIO(f"{before}water{after}".encode()), start, start + 5)
    assert found[1] == "water"
    assert "".join(before.split()).endswith("".join(found[0].lstrip("…").split()))


def test_a_sample_is_repeatable(counted):
    def draw(seed):
        return sdgcount.show(sample=3, seed=seed, only="Acme", out=counted.out).to_csv()

    assert draw(1) == draw(1) != draw(2)
    assert len(sdgcount.show("peace", sample=50, out=counted.out)) == 2


def test_output_piped_to_head_ends_quietly(counted):
    with counted.start("show", "water", "--format", "csv") as process:
        process.stdout.readline()
        process.stdout.close()
        assert "rror" not in process.stderr.read()
    assert process.returncode == 0


def test_a_moved_folder_still_works_and_an_edited_one_is_refused(counted, study):
    shutil.copytree(counted.out, study.out)
    assert view(study) == view(counted)
    [text] = study.out.glob("text/acme-2023*")
    text.write_text(text.read_text().replace("climate", "poverty"))
    for command in (["report"], ["show", "water"], ["count"]):
        assert "was edited" in study.cli(*command, code=1).stderr


def test_counts_that_were_edited_are_refused_and_made_again(counted, study):
    shutil.copytree(counted.out, study.out)
    counts = study.out / "counts.csv"
    counts.write_bytes(counts.read_bytes().replace(b"12345", b"54321"))
    assert "`sdgcount count --terms classic`" in study.cli("report", code=1).stderr
    study.cli("count", "--terms", "classic")
    assert study.count_files() == counted.count_files()


def test_a_carried_column_may_have_any_name(study):
    study.add_text("A", "water", rank="first", reports="many").cli("run", "--terms", "classic")
    assert pick(view(study, "--by", "rank"), "rank", "input_rank") == [("1", "first")]
    assert pick(view(study, "--by", "reports"), "reports", "input_reports") == [("1", "many")]


def test_a_robustness_check_leaves_the_main_results_alone(counted, study):
    before = counted.count_files()
    (study.folder / "mine.txt").write_text("chang*\nclimate")
    study.cli("count", "--from", counted.out, "--terms", "mine.txt", "--only", "Acme")
    assert pick(view(study), "term", "goal", "mentions") == [
        ("chang*", "", "1"),
        ("climate", "", "1"),
    ]
    assert pick(view(study, "--by", "goal", "--top", 1), "name", "mentions") == [("No goal", "2")]
    assert {row["goal_13"] for row in study.rows("panel.csv")} == {""}
    assert "«changing»" in study.cli("show", "chang*").stdout
    assert counted.count_files() == before


def test_a_study_in_which_nothing_could_be_read_still_reports(study):
    study.add("A", data=b"")
    assert "A: failed" in study.cli("run", code=3).stdout
    for by in ("goal", "company", "year"):
        assert {row["mentions"] for row in view(study, "--by", by)} == {""}
    assert study.cli("show", "--goal", 6).stdout == ""


@pytest.mark.parametrize(
    ("arguments", "code", "advice"),
    [
        (["report"], 1, "`sdgcount count`"),
        (["count"], 1, "`sdgcount extract`"),
        (["extract"], 1, "sdgcount locate"),
        (["count", "--terms", "clasic"], 1, "sdg, classic"),
        (["report", "--goal", 18], 2, "1 to 17"),
        (["report", "--top", 0], 2, "from 1"),
        (["report", "--html", "pages.csv"], 2, ".html"),
        (["run", "--workers", 0], 2, "from 1"),
    ],
)
def test_a_mistake_gets_its_fix(study, arguments, code, advice):
    assert advice in study.cli(*arguments, code=code).stderr


def test_a_flag_beats_a_variable(counted):
    variables = {"SDGCOUNT_TOP": "1", "SDGCOUNT_FORMAT": "json"}
    assert len(json.loads(counted.cli("report", env=variables).stdout)) == 1
    assert len(json.loads(counted.cli("report", "--top", 2, env=variables).stdout)) == 2


def test_a_reader_that_has_seen_enough_is_no_error(counted):
    with counted.start("show", "water") as command:
        command.stdout.readline()
        command.stdout.close()
        assert command.wait(60) == 0
        assert "Error" not in command.stderr.read()


def test_a_narrowed_page_is_renewed_though_the_tables_were_renewed_first(study, monkeypatch):
    page = study.add_text("Acme", "water").add_text("Rival Corp", "peace").out / "report.html"
    monkeypatch.chdir(study.folder)
    sdgcount.run()
    sdgcount.report(only="Rival Corp", html=page)
    narrowed = page.read_bytes()
    monkeypatch.setattr(stage, "build_id", lambda: "other")
    monkeypatch.setattr(stage, "page_pieces", lambda results: [results.selection.encode()])
    sdgcount.report()
    assert page.read_bytes() == narrowed
    sdgcount.report(only="Rival Corp", html=page)
    assert page.read_bytes() == b"Rival Corp"
