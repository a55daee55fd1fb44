"""From a figure to the sentences behind it."""

from sdgcount.reporting.page import quotes
from tests.support.varied import results_of
from tests.support.yearly import BOILERPLATE, CHEAP, LONG, REUSED, TARGET

QUOTES = "#drawer blockquote"


def test_a_click_shows_the_mentions(varied, visit_in_each):
    tab = visit_in_each(varied)
    tab.open_target("term-figure", "water: ")
    assert len(tab.texts(QUOTES)) == 100
    tab.click("#drawer .more")
    water = [int(row["count"]) for row in varied.rows("counts.csv") if row["term"] == "water"]
    assert tab.texts("#drawer mark") == ["water"] * sum(water)
    assert 'script> water </script><img src="x"> is clean.' in tab.text(QUOTES)
    assert tab.text("#drawer").count("in a prescribed table") == 1
    assert not tab.texts("#drawer .notice")

    tab.open_target("heat-figure", "Printed 2021, Goal 6:")
    assert tab.text("#drawer .sentence") == "We clean our water.PDF page 2 · report-10.pdf"
    tab.open_target("heat-figure", "Alpha 2021, Goal 6:")
    tab.click("#drawer .chips button:nth-child(2)")
    assert tab.texts(QUOTES) == ["We support SDG 6 and kindness.", "Our wastewater is treated."]


def test_a_name_leads_to_the_company(varied, visit):
    tab = visit(varied)
    tab.open_target("heat-figure", "Broken 2024 * (failed)")
    assert "Status: failed" in tab.text("#company-status")
    assert not tab.is_visible("#company-figures")
    tab.select("#company-choice", "Alpha 2021")
    assert tab.rows("#company-years")[2][:4] == ["2023", "no report", None, None]


def test_a_claim_opens_its_evidence_and_its_verdict(yearly, visit_in_each):
    tab = visit_in_each(yearly, "#report=Bay+Berhad+2022")
    assert "claimed, unsupported" in tab.settled().text("#company-goal-figure .plot")
    for figure, target in (
        ("company-goal-figure", "Goal 14"),
        ("gap-figure", "Bay Berhad 2022, Goal 14"),
    ):
        tab.open_target(figure, target)
        assert tab.text("#drawer .unsupported").startswith("Claimed. Unsupported: ")
        assert tab.texts(QUOTES)[0] == "We support SDG 14."
    tab.open_target("gap-figure", "Claims of Bay Berhad 2022")
    assert tab.texts("#drawer .summary")[0] == "Goals unsupported: at least 2 and 14."
    assert tab.texts(QUOTES) == ["See SDG 2.", "We support SDG 14.", "We support SDG 13."]
    tab.open_target("claim-figure", "Goal 2:")
    assert tab.text("#drawer .unsupported").startswith("Unsupported in Bay Berhad 2021, Bay")


def test_a_depth_opens_the_sentence_that_earned_it(yearly, visit_in_each):
    tab = visit_in_each(yearly, "#heat=depth")
    assert tab.text(tab.target("heat-figure", "Ash Berhad 2021, Goal 13")) == "4"
    tab.open_target("heat-figure", "Ash Berhad 2021, Goal 13")
    assert tab.text("#drawer .verdict").startswith("Depth 4: dated target.")
    assert tab.texts(QUOTES)[0] == TARGET


def test_cheap_talk_and_repetition_open_their_sentences(yearly, visit):
    tab = visit(yearly)
    tab.open_target("course-figure", "Dune Berhad 2022:")
    assert tab.texts(QUOTES).count(CHEAP) == 3
    assert TARGET not in tab.texts(QUOTES)
    tab.close_dialog()
    tab.select("#measure-choice", "Reused")
    tab.open_target("course-figure", "Dune Berhad 2022:")
    assert REUSED.format("Dune", 101) in tab.texts(QUOTES)
    assert f"In 2021: {REUSED.format('Dune', 100)}" in tab.texts("#drawer .earlier")
    tab.close_dialog()
    tab.select("#measure-choice", "Boilerplate")
    tab.open_target("course-figure", "Dune Berhad 2022:")
    [shared] = [text for text in tab.texts("#drawer .sentence") if BOILERPLATE in text]
    assert shared.endswith("also in Ash Berhad, Bay Berhad, Cove Berhad and 6 more")


def test_a_quote_is_its_whole_sentence(yearly, visit):
    tab = visit(yearly, "#search=energy+efficiency")
    tab.open_target("term-figure", "energy efficiency")
    assert tab.texts(QUOTES) == [LONG] * 4
    assert tab.texts("#drawer mark") == ["energy efficiency"] * 4


def test_search_knows_forms_and_tells_unused_from_unlisted(yearly, visit_in_each):
    tab = visit_in_each(yearly)
    for typed, term in {
        "GHG emissions": "greenhouse gas emissions",
        "ghg-Emissions³": "greenhouse gas emissions",
        "carbon emissions": "carbon emission",
    }.items():
        tab.fill("#term-search", typed)
        assert [row[0] for row in tab.table("term-figure")] == [term]
    for typed, answer in {
        "net-zero": "Listed, but not used in the selected reports: “net",
        "health & safety": "Listed, but not used",
        "xylophone": "“xylophone” is not a term of the list “sdg”, so it was not counted.",
        "agribusinesses": "only as a cue",
    }.items():
        tab.fill("#term-search", typed)
        assert answer in tab.text("#term-figure .empty")


def test_page_says_when_sentences_are_a_sample(varied, visit, monkeypatch):
    monkeypatch.setattr(quotes, "room_for_quotes", lambda _: 1)
    tab = visit(results=results_of(varied))
    assert "a sample of the sentences" in tab.text("#sample-notice")
    tab.open_target("heat-figure", "Alpha 2022, Goal 6:")
    assert tab.text("#drawer .summary") == "131 mentions in Alpha 2022"
    assert "of these 131 sentences. sdgcount show --goal 6 lists" in tab.text("#drawer .notice")
