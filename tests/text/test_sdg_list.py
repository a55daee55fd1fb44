from dataclasses import replace

import pytest

from evaluation.labels_data import GOALS, read_labelled, written_sentences
from fitting.examples import SENTENCES
from fitting.vocabulary import read_vocabulary
from sdgcount.study.term_file import load_terms
from sdgcount.text.matching import matcher_for
from sdgcount.text.passages import THRESHOLD, judge
from sdgcount.text.terms import Kind
from sdgcount.text.tokens import tokenise

TERMS = load_terms("sdg")
MENTIONS = [term for term in TERMS.rows if term.kind is Kind.MENTION]


def mentions(text: str) -> list[tuple[str, int | None]]:
    matcher = matcher_for(TERMS)
    found = matcher.mentions(matcher.candidates(tokenise([text.encode()])))
    return [(TERMS.rows[row].name, TERMS.rows[row].goal) for row in found.term]


def goals(text: str) -> list[int]:
    matcher, tokens = matcher_for(TERMS), tokenise([text.encode()])
    return judge(matcher, matcher.candidates(tokens), tokens.bounds).goals(0)


@pytest.mark.parametrize("goal", range(1, 18))
def test_every_goal_has_mentions_tied_to_its_own_targets(goal: int) -> None:
    targets = [term.target for term in MENTIONS if term.goal == goal and term.target]
    assert len(targets) >= 15
    assert {target.split(".")[0] for target in targets} == {str(goal)}
    assert mentions(f"SDG {goal}") == [(f"SDG {goal}", goal)]


def test_a_mention_stands_on_its_own_and_has_a_plain_name() -> None:
    assert [t.name for t in MENTIONS if (t.weight or 0) < THRESHOLD or "*" in t.name] == []


def test_every_form_of_a_mention_is_counted_under_its_name() -> None:
    forms = [(row, form) for row, t in enumerate(TERMS.rows) for form in (t.name, *t.forms)]
    forms = [(row, form) for row, form in forms if TERMS.rows[row].kind is Kind.MENTION]
    matcher, tokens = matcher_for(TERMS), tokenise([f.replace("*", "").encode() for _, f in forms])
    found = matcher.mentions(matcher.candidates(tokens))
    counted = set(zip(found.first.tolist(), found.term.tolist(), strict=True))
    starts = tokens.bounds.tolist()
    assert [form for i, (row, form) in enumerate(forms) if (starts[i], row) not in counted] == []


def test_the_list_was_fitted_from_the_present_vocabulary() -> None:
    written = {replace(entry.term, weight=None) for entry in read_vocabulary()}
    listed = {replace(term, weight=None, name=term.name.lower()) for term in TERMS.rows}
    written = {replace(term, name=term.name.lower()) for term in written}
    assert listed <= written
    assert {term.kind for term in written - listed} <= {Kind.CUE}


@pytest.mark.parametrize(
    ("spellings", "name", "goal"),
    [
        (["child labour", "Child Labor", "buruh kanak-kanak"], "child labour", 8),
        (["greenhouse gas (GHG) emissions", "GHGs"], "greenhouse gas emissions", 13),
        (["Scope 3", "scope 3 emissions"], "scope 3 emissions", 13),
        (["lost-time injuries", "LTIFR"], "lost time injury", 8),
        (["whistle-blowing", "whistleblowers"], "whistleblowing", 16),
        (["scheduled wastes", "sisa terjadual"], "scheduled waste", 12),
        (["R&D", "research & development"], "research and development", 9),
        (["perubahan iklim"], "climate change", 13),
    ],
)
def test_spellings_share_one_name(spellings: list[str], name: str, goal: int) -> None:
    assert [mentions(spelling) for spelling in spellings] == [[(name, goal)]] * len(spellings)


@pytest.mark.parametrize(
    "text",
    [
        "The business climate improved, and so did our financial health.",
        "Human resources supported revenue growth.",
        "Plant is depreciated over its useful life.",
        "Gains are recycled to profit or loss.",
        "Employee benefits expense rose.",
        "Our digital ecosystem uses machine learning.",
    ],
)
def test_false_friends_get_nothing(text: str) -> None:
    assert mentions(text) == []
    assert goals(text) == []


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Pupils do better when their teachers stay at the same school.", 4),
        ("Girls marry later where mothers and other women earn their own income.", 5),
        ("Trawlers landed fewer tuna, and fishers blamed the warming sea.", 14),
        ("The courts freed the prisoners after the police admitted violence.", 16),
    ],
)
def test_cues_add_up_to_a_goal_without_any_mention(text: str, goal: int) -> None:
    assert mentions(text) == []
    assert goal in goals(text)


@pytest.mark.parametrize(
    "text",
    [
        "We have aligned our material matters with the United Nations Sustainable Development "
        "Goals.",
        "The Group backs the UN Sustainable Development Goals (UN SDGs) and picked five SDGs.",
        "The 2030 Agenda for Sustainable Development sets out 17 Global Goals.",
    ],
)
def test_naming_the_sdgs_addresses_no_goal(text: str) -> None:
    assert goals(text) == []


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Our accident severity rate fell, with 12 man-days lost.", 8),
        ("There were 31 lost workdays.", 8),
        ("Every entrance has wheelchair access.", 10),
        ("We take care to protect our guests' personal data.", 16),
        ("All staff completed cyber-security training.", 16),
        ("Electric forklifts have replaced the diesel ones.", 7),
        ("Fire drills are held twice a year.", 8),
        ("Local suppliers received 80% of our spending.", 8),
        ("Each employee had four training days.", 4),
        ("We work with governments and NGOs in a global partnership.", 17),
    ],
)
def test_plain_corporate_sentences_get_their_goal(text: str, goal: int) -> None:
    assert goals(text) == [goal]


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("We now measure emissions from employee commuting.", 11),
        ("The chilled water plant was replaced.", 6),
        ("The mall has accessible public toilets.", 6),
        ("We bought less non-renewable packaging.", 7),
        ("It is among the top 10 housing projects.", 10),
        ("Our invoices need no carbon paper.", 13),
        ("Our tissue is made of recycled fibre.", 9),
        ("Rainwater harvesting saves money, and we harvest rainwater at two sites.", 2),
    ],
)
def test_a_word_in_another_sense_gives_no_goal(text: str, goal: int) -> None:
    assert goal not in goals(text)


def test_the_written_sentences_cover_every_goal_and_none_is_fitted() -> None:
    rows = written_sentences()
    texts = {text for text, _ in rows}
    assert len(texts) == len(rows)
    assert set().union(*(labels for _, labels in rows)) == set(GOALS)
    assert texts.isdisjoint(text for text, _ in read_labelled(SENTENCES))
