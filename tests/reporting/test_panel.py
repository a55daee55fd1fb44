"""Groups, trends, the balanced panel, targets, Stata and the codebook."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sdgcount
from sdgcount import SdgcountError
from sdgcount.workspace import columns
from tests.support.study import Study

WATER = {
    ("A", "Farms"): {2021: 1, 2022: 3, 2024: 4},
    ("B", "Farms"): {2021: 2, 2022: 8, 2024: 5},
    ("C", "Farms"): {2021: 6, 2022: 1},
    ("D", "Banks"): {2021: 0, 2022: 2, 2024: 9},
}
TERMS = "term,goal,weight,target\nwater,6,1,6.4\nwell,6,1,\nsolar,7,1,7.2\n"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("panel"))
    for (company, sector), years in WATER.items():
        for year, times in years.items():
            odd = {"2 größe, in RM": "顶级", "long": "x" * 3000, "class": "", "m²": ""}
            study.add_text(
                company, "water " * times + "to " * (10 - times), year=year, sector=sector, **odd
            )
    study.add_text("C", "water " * 9, year=2024, sector="Farms", coverage="cut short")
    study.add(
        "E", "A well. We support SDG Targets 6.4 and 7.2, and SDG 14.", year=2021, sector="Mines"
    )
    (study.folder / "terms.csv").write_text(TERMS)
    sdgcount.run(study.pages, out=study.out, terms=study.folder / "terms.csv")
    return study


def test_a_trend_by_sector_has_gaps_means_and_students_interval(study):
    trend = sdgcount.report(study.out, by="Sector, year").set_index(["sector", "year"])
    assert list(trend.index[:4]) == [("Banks", year) for year in range(2021, 2025)]
    assert trend.loc[("Farms", 2023)].isna().all()
    row, densities = trend.loc[("Farms", 2022)], [3000, 8000, 1000]
    interval = stats.ttest_1samp(densities, 0).confidence_interval()
    assert (row["reports"], row["per_10k"], row["mean_per_10k"]) == (3, 4000, 4000)
    assert interval.low < row["per_10k_low"] == 0
    assert row["per_10k_high"] == pytest.approx(interval.high, abs=0.01)
    assert pd.isna(trend.loc[("Banks", 2022), "per_10k_low"])


def test_a_companys_years_are_one_cluster(study):
    row = sdgcount.report(study.out, by="sector").set_index("sector").loc["Farms"]
    own = [
        1000 * np.array(list(years.values())) for key, years in WATER.items() if key[1] == "Farms"
    ]
    mean = np.concatenate(own).mean()
    error = np.sqrt(1.5 * sum((values - mean).sum() ** 2 for values in own)) / 8
    assert row["per_10k_high"] == pytest.approx(mean + stats.t.ppf(0.975, 2) * error, abs=0.01)


@pytest.mark.parametrize("goal", [None, 6])
def test_a_report_that_the_panel_leaves_empty_is_in_no_group(study, goal):
    row = sdgcount.report(study.out, by="year", where="sector=farms", goal=goal).iloc[-1]
    assert (row["year"], row["reports"], row["mentions"], row["flagged_reports"]) == (2024, 2, 9, 1)


def test_balanced_keeps_companies_with_figures_in_every_year(study):
    assert set(sdgcount.panel(study.out, balanced=True)["company"]) == {"A", "B", "D"}
    early = sdgcount.panel(study.out, balanced=True, where=["year=2021-2022", "sector=Farms"])
    assert list(early["company"]) == list("AABBCC")
    assert (
        sdgcount.report(study.out, by="year", balanced=True)["reports"].dropna().tolist() == [3] * 3
    )
    assert len(study.rows("panel.csv")) == 13


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"where": "size=big"}, "one of: company, year, status, sector"),
        ({"where": "sector=Farm"}, "sector has: Banks, Farms, Mines"),
        ({"where": ["sector=Mines", "year=2024"]}, "no report fits every"),
        ({"only": ["C 2022", "E"], "balanced": True}, "--where year=2021-2021 keeps"),
        ({"by": "sector,size"}, "one or more of: year, sector"),
        ({"dta": "pages.csv"}, "ends in .dta"),
    ],
)
def test_a_slip_gets_its_fix(study, options, advice):
    with pytest.raises(SdgcountError, match=advice):
        sdgcount.report(study.out, **options)


def test_targets_add_up_to_their_goals(study):
    rows = sdgcount.report(study.out, by="target")
    assert (rows["target"] != "").sum() == 169
    used = rows[(rows["mentions"].fillna(0) > 0) | (rows["references"] > 0)]
    assert used[["target", "goal", "mentions", "references"]].fillna(-1).to_numpy().tolist() == [
        ["6.4", 6, 50, 1],
        ["", 6, 1, 0],
        ["7.2", 7, 0, 1],
        ["", 14, -1, 1],
    ]


def test_the_terminal_names_unsupported_claims_and_fits(study):
    screens = [
        study.cli("report", "--by", by).stdout for by in ("company", "sector,year", "target")
    ]
    assert max(len(line) for screen in screens for line in screen.splitlines()) <= 80
    assert screens[0].split("Substance")[1].count("6 7 14") == 1
    assert "interval" in screens[1]


def test_stata_gets_every_figure_with_its_label_and_its_gaps(study, tmp_path):
    sdgcount.report(study.out, dta=tmp_path / "panel.dta", by="2 größe, in RM")
    panel = sdgcount.panel(study.out)
    with pd.read_stata(tmp_path / "panel.dta", iterator=True) as reader:
        saved, labels = reader.read(), reader.variable_labels()
    figures = panel.select_dtypes("number").columns
    np.testing.assert_array_equal(saved[figures].astype(float), panel[figures].astype(float))
    assert saved["mentions"].isna().sum() == 1
    assert (saved["v_2_größe_in_RM"][0], len(saved["v_long"][0])) == ("顶级", 3000)
    assert labels["per_10k"] == "Density: Mentions per 10,000 words"
    assert all(labels.values())


def test_the_codebook_defines_every_column_of_the_panel(study):
    book = study.rows("codebook.csv")
    assert [row["column"] for row in book] == list(study.rows("panel.csv")[0])
    assert all(row["label"] and row["meaning"] for row in book)
    assert {"depth_17", "addressed_1", "claimed_9", "mentions_sdgs"} < set(columns.panel())


def test_no_mean_rests_on_the_values_that_can_be_known_without_icons(study, tmp_path):
    small = Study(tmp_path).add_text("A", "We support SDG 6.", year=2021)
    small.add_text("B", "We sell shoes.", year=2021).add_text("C", "We sell hats.", year=2021)
    for goal in (None, 6):
        [row] = sdgcount.run(small.pages, out=small.out, by="year", goal=goal).to_dict("records")
        names = ("mentions_sdgs", "goals_claimed", "goals_unsupported")
        assert pd.isna([row.get(f"mean_{name}") for name in names]).all()
        assert row["mean_goals_addressed"] == 0
        assert pd.isna(row["goals_addressed_high"])
    assert sdgcount.report(small.out, by="company")["unsupported"].dropna().tolist() == [
        "6 or more"
    ]


def test_an_interval_ends_where_its_measure_does(study):
    row = sdgcount.report(study.out, by="year", goal=6).iloc[0]
    assert 0 < row["mean_goals_addressed"] < row["goals_addressed_high"] == 1


def test_the_span_that_balances_best_is_named(study):
    with pytest.raises(SdgcountError, match="--where year=2021-2022 keeps"):
        sdgcount.panel(study.out, only=["C 2021", "C 2022", "A 2024"], balanced=True)
