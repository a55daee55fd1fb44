import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.text.matching import Matcher
from sdgcount.text.passages import (
    MAX_SHIFT_WORDS,
    PASSAGE_WORDS,
    Reason,
    Scored,
    addresses_goal,
    judge,
    only_names_goal,
    rule_in_words,
    split_passages,
    threshold_for,
)
from sdgcount.text.terms import Kind, Term, TermList
from sdgcount.text.tokens import tokenise

MATCHER = Matcher(
    TermList(
        "test",
        (
            Term("clean water", 6, 1.0),
            Term("water", 6, 0.3, Kind.CUE),
            Term("water pipe network", 6, 0.2, Kind.CUE),
            Term("river", 6, 0.6, Kind.CUE),
            Term("well", 6, 0.1, Kind.CUE),
            Term("water", 14, 0.1, Kind.CUE),
            Term("climate", 13),
            Term("business climate", 13, None, Kind.EXCLUDE),
            Term("fair value", None, -0.5, Kind.CUE),
            Term("ESG", None, 1.0),
        ),
    )
)


def verdicts(*texts: str) -> Scored:
    tokens = tokenise([text.encode() for text in texts])
    return judge(MATCHER, MATCHER.candidates(tokens), tokens.bounds)


def sizes(*texts: str, forced: tuple[int, ...] = ()) -> list[int]:
    return np.diff(split_passages(tokenise([text.encode() for text in texts]), forced)).tolist()


def test_each_text_gets_its_own_goals() -> None:
    found = verdicts("Clean water and the climate", "", "water", "business climate", "river water")
    assert [found.goals(i) for i in range(5)] == [[6, 13], [], [], [], [6]]


def test_a_sum_that_reaches_the_threshold_by_hand_reaches_it() -> None:
    assert verdicts("river well").goals(0) == [6]


def test_a_term_counts_twice_at_most() -> None:
    found = verdicts("water " * 9)
    assert found.reasons(0, 6) == [Reason("water", 0.3, 2)]
    assert found.goals(0) == []


def test_a_word_counts_once_for_a_goal_and_a_cue_never_hides_a_mention() -> None:
    found = verdicts("clean water pipe network", "water pipe network")
    assert found.reasons(0, 6) == [Reason("clean water", 1.0, 1)]
    assert found.reasons(0, 14) == [Reason("water", 0.1, 1)]
    assert found.reasons(1, 6) == [Reason("water pipe network", 0.2, 1)]


def test_a_cue_without_a_goal_counts_for_every_goal_and_a_mention_for_none() -> None:
    found = verdicts("fair value of clean water and climate", "ESG")
    assert found.scores[0, [6, 13]].tolist() == [0.5, 0.5]
    assert found.goals(0) == found.goals(1) == []
    assert found.scores[1].tolist() == [1.0] + [0.0] * 17


def test_the_threshold_grows_with_length() -> None:
    assert threshold_for(np.array([0, 49, 100, 400])).tolist() == [0.7, 0.7, 1.0, 2.0]
    assert verdicts("climate " + "x " * 99).goals(0) == [13]
    assert verdicts("climate " + "x " * 399).goals(0) == []


def test_matches_outside_the_bounds_are_ignored() -> None:
    tokens = tokenise([b"climate clean water climate"])
    found = judge(MATCHER, MATCHER.candidates(tokens), np.array([1, 2]))
    assert found.goals(0) == [6]


def test_no_text_gives_no_passages() -> None:
    tokens = tokenise([b"", b"..."])
    found = judge(MATCHER, MATCHER.candidates(tokens), split_passages(tokens))
    assert found.addressed.shape == (0, 18)


WORDS = ["clean", "water", "river", "climate", "business", "fair value", "ESG", "x.", "x\n"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=300).map(" ".join), max_size=4)


@given(TEXTS)
def test_reasons_add_up_to_the_score(texts: list[str]) -> None:
    found = verdicts(*texts)
    for stretch in range(len(texts)):
        for goal in (6, 13, 14):
            total = sum(reason.weight * reason.times for reason in found.reasons(stretch, goal))
            assert total == pytest.approx(found.scores[stretch, goal], abs=1e-6)


def test_passages_end_at_sentence_ends() -> None:
    assert sizes(("word " * 22 + "end. ") * 10) == [69, 92, 69]


def test_a_table_is_cut_between_lines() -> None:
    assert sizes("Energy used 1 2 3 4 5\n" * 34) == [77, 84, 77]


def test_unbroken_text_is_cut_evenly() -> None:
    assert sizes("word " * 800) == [PASSAGE_WORDS] * 10


def test_no_passage_crosses_a_forced_boundary() -> None:
    assert sizes("word " * 30, "word " * 5, forced=(10, 10, 30)) == [10, 20, 5]


@given(st.lists(st.tuples(st.integers(1, 150), st.sampled_from([". ", "\n"])), max_size=12))
def test_cuts_do_not_depend_on_neighbouring_texts(runs: list[tuple[int, str]]) -> None:
    text = "".join("w " * length + end for length, end in runs)
    alone = sizes(text)
    assert sizes("one. two", text, "three. four") == [2, *alone, 2]
    assert all(0 < size <= 1.5 * PASSAGE_WORDS + 2 * MAX_SHIFT_WORDS for size in alone)


@pytest.mark.parametrize("total", [4, 10, 11, 100])
@pytest.mark.parametrize(
    ("passages", "mentions", "expected"),
    [(1, 1, False), (4, 0, False), (0, 5, False), (2, 1, True), (1, 2, True)],
)
def test_short_and_middling_reports_need_the_same(total, passages, mentions, expected) -> None:
    assert addresses_goal(total, passages, mentions, 0.01) is expected


def test_a_long_report_needs_its_share_and_no_more() -> None:
    assert addresses_goal(700, 7, 13, 0.01)
    assert not addresses_goal(701, 7, 13, 0.01)
    assert not addresses_goal(700, 7, 13, 0.02)
    assert rule_in_words(0.01).startswith("at least 1% of its passages do")


def test_without_a_share_any_passage_decides() -> None:
    assert addresses_goal(1000, 1, 0, 0)
    assert not addresses_goal(0, 0, 0, 0)
    assert rule_in_words(0) == "any of its passages does"


@pytest.mark.parametrize(
    ("name", "goal", "expected"),
    [
        ("SDG 14", 14, True),
        ("life below water", 14, True),
        ("good health and well-being", 3, True),
        ("marine life", 14, False),
        ("SDG financing", 17, False),
        ("climate action", None, False),
    ],
)
def test_a_goals_number_and_name_are_not_its_topic(name, goal, expected) -> None:
    assert only_names_goal(Term(name, goal)) is expected
