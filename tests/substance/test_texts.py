"""Every text here is made up."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdgcount.substance import judge_texts
from sdgcount.substance.main_clause import HELPERS, SUBJECTS, MainClauses
from sdgcount.substance.parsing import Parse
from sdgcount.text.tokens import tokenise
from sdgcount.text.words import BLOCK_END

CELL = BLOCK_END + "\t"


def judge(text):
    return judge_texts([text])[0]


@pytest.mark.parametrize(
    ("text", "stance", "specific"),
    [
        ("In March 2024 we installed solar panels at our Ipoh warehouse.", "done", True),
        ("We regularly train our staff to work safely.", "done", False),
        ("Waste fell by 12% to 340 tonnes.", "done", True),
        (f"Water used (m3){CELL}1,200{CELL}1,350", "done", True),
        ("We will continue to look for ways to save energy.", "planned", False),
        ("We plan to open a recycling centre in Kuantan in 2027.", "planned", True),
        ("Reduce water use by 10%", "planned", True),
        ("We see the harm that waste does and are committed to reducing it.", "planned", False),
        ("The Board reviews the main climate risks with management.", "general", False),
        ("We believe that diversity is essential to our success.", "general", False),
        ("Floods may disrupt supply chains and could raise our costs.", "general", False),
    ],
)
def test_stance_and_detail(text, stance, specific):
    assert judge(text)[:2] == (stance, specific)


@pytest.mark.parametrize(
    "text",
    [
        "We used 1,234.5 MWh.",
        "We used 500kg of ink.",
        "Women hold 40 per cent of the seats.",
        "We gave RM5,000 to a school.",
        "We gave S$ 5,000 to a school.",
        "We gave €300 to a school.",
        "In 2023, 14 students joined us.",
        "We recorded two work-related injuries.",
        "There were zero cases of bribery.",
        "The injury rate was 0.4.",
        "Scope 1 and 2 emissions were 900 tonnes.",
        "Fatalities 0 0 1",
        f"Scope 1{CELL}33{CELL}70",
        f"Number of spills{CELL}3",
    ],
)
def test_a_figure_that_measures_is_quantified(text):
    assert judge(text).quantified


@pytest.mark.parametrize(
    "text",
    [
        "We reported on it in 2023 and in FY2022/23.",
        "We measure Scope 1, 2 and 3 emissions.",
        "We hold ISO 14001:2015 and ISO 45001 certificates.",
        "We support SDGs 3, 4 and 13, and all 17 Sustainable Development Goals.",
        "We explain this on pages 12 to 14 and in Table 3.",
        "We met on 26 June 2024 during COVID-19.",
        "We support the limit of 1.5°C.",
        "We have zero tolerance of bribery, and a 24-hour hotline that is open 24/7.",
        "We reduced our waste 2 during the year.",
        "We adopted Industry 4.0 tools at 85 Mill Lane.",
        "We have four key pillars.",
        "3. We save water.",
        "Staff by age: <30, 30 to 50, above 50, ≥60",
        "Average hours of training(1)",
        "Spending on local suppliers (RM’000)",
        "We count injuries per 100,000 workers.",
        "We follow the standard (ISO) 45001 closely from 9:00 until the age of 62.",
        f"Energy consumption{CELL}64–65",
        f"Health and safety{CELL}42",
    ],
)
def test_other_numbers_are_not(text):
    assert not judge(text).quantified


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("Net zero by 2050", True),
        ("We aim to halve our waste by the end of financial year 2030.", True),
        ("By FY27, 40% of managers will be women.", True),
        ("Our 2030 target is a cut of 25% against 2019.", True),
        ("We aim to be carbon neutral in 2040.", True),
        ("We will convert 100% of our vans within three years.", True),
        ("In 2021 we set a target to cut waste by 20% by 2026.", True),
        ("It adopted a net-zero target for 2050.", True),
        ("Emissions should be reduced by 40% by 2030.", True),
        ("We cut waste, met our goal, and aim to halve it by 2030.", True),
        ("We will cut emissions by 46% in FY2031 compared with FY2014.", True),
        ("Waste is 30% lower than in 2010, and we aim to reduce it further by 2030.", False),
        ("Waste is 30% lower than in 2010, and we aim to cut it by 50% by 2030.", True),
        ("We became carbon neutral in 2020.", False),
        ("Seas could rise by 30% by 2050.", False),
        ("We aim to cut waste by 20%.", False),
        ("We aim to cut waste by 20% from a 2019 baseline.", False),
        ("In 2021, we set a target to cut waste by 20%.", False),
        ("We aim to keep 80% of our staff in the coming years.", False),
        ("We aim to improve our culture by 2030.", False),
        ("Our waste decreased by 20% by 2020.", False),
        ("We met our 2020 target of 15%.", False),
        ("FY2020: zero complaints", False),
        ("The market is projected to reach $5 billion by 2030.", False),
    ],
)
def test_a_dated_target_is_planned_measurable_and_due(text, dated):
    assert judge(text).dated_target == dated


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Energy and Water Management", "a heading or label"),
        ("305-1 Direct emissions from our own sources, page 42", "an index line"),
        ("7.3 By 2030, double the global rate of improvement in energy efficiency", "UN's wording"),
        ("", "no words"),
    ],
)
def test_what_says_nothing_of_the_company_is_general(text, reason):
    found = judge(text)
    assert found[:4] == ("general", False, False, False)
    assert reason in found.reason


def test_a_paragraph_has_the_verdicts_of_its_strongest_sentences():
    talk = "Climate change is a serious threat. It may affect us all. "
    assert judge(talk)[:4] == ("general", False, False, False)
    assert judge(talk + "In 2023 we cut emissions by 12%.")[:4] == ("done", True, True, False)
    assert judge(talk + "We will be net zero by 2040.")[:4] == ("planned", True, False, True)


def test_the_reason_quotes_the_figure_and_the_deadline():
    assert judge("We will cut waste by 12.5% by 2030.").reason == (
        "planned: a measure with a deadline; specific: a dated target; "
        'quantified: "12.5%"; dated target: "12.5%" and "by 2030"'
    )


def test_the_reason_quotes_the_figure_nearest_the_deadline():
    reason = judge("Solar now meets 55% of our needs and will reach 80% by 2028.").reason
    assert reason.endswith('dated target: "80%" and "by 2028"')


@pytest.mark.parametrize(
    ("text", "subject", "helper", "verb"),
    [
        ("To save water, the mill has also fitted meters.", "other", "<has> ", "fitted"),
        ("As prices rose, year by year, we will act.", "we", "<will> ", "act"),
        ("The Group strictly prohibits bribes.", "the company", "", "prohibits"),
        ("Our boilers have been regularly checked.", "our thing", "<has> <was> ", "checked"),
        ("This allows the use of rainwater.", "this", "", "allows"),
        ("Installed new pumps", "none", "", "Installed"),
    ],
)
def test_the_main_clause_is_found_past_a_lead_in(text, subject, helper, verb):
    tokens = tokenise([text.encode()])
    parse = Parse(tokens, tokens.bounds[:-1], tokens.bounds[1:])
    found = MainClauses(parse)
    assert (SUBJECTS[found.subjects[0]], HELPERS[found.helpers[0]]) == (subject, helper)
    assert parse.quote(found.verbs[0], found.verbs[0]) == verb


def test_the_reason_quotes_the_words_that_weigh_most():
    reason = judge("We installed new pumps that save 1,200 litres a day.").reason
    assert re.fullmatch(
        r'done: .*"installed" \+.*; specific: "1,200 litres" \+.*; quantified: "1,200 litres"',
        reason,
    )


WORDS = "We we will by in to and 2030 FY24 12 1,200 30% zero net Scope cut Reduce tonnes target"
PIECES = [
    *(f"{word} " for word in WORDS.split()),
    ". ",
    ", ",
    "; ",
    "\n",
    CELL,
    "-",
    "$",
    "é",
    "水",
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12)


@settings(max_examples=60)
@given(st.lists(texts, max_size=5))
def test_a_text_is_judged_the_same_alone_and_among_others(several):
    together = judge_texts(several)
    assert together == [judge(text) for text in several]
    assert all(
        found.stance == "planned" and found.specific for found in together if found.dated_target
    )


@pytest.mark.parametrize("text", ["Training of staff (2) 2022", "Employees trained (1) (2)"])
def test_a_footnote_mark_is_no_figure_whatever_was_judged_before_it(text):
    for before in "We have two mills.", "We have 12 mills.":
        assert not judge_texts([before, text])[1].quantified
