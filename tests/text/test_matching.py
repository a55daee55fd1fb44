"""The fast tokeniser and matcher, against plain code that a reader can check."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sdgcount.text.matching import Matcher
from sdgcount.text.terms import Kind, Term, TermList
from sdgcount.text.tokens import tokenise
from tests.support.plain_matching import (
    few_words,
    mentions,
    plain_mentions,
    plain_words,
    term_lists,
)


@given(st.lists(st.text() | st.text("aÉß ﬁ-'.&\u00ad\u0301²₂İ中\n1"), max_size=4))
def test_words_equal_the_plain_ones_on_any_unicode(texts):
    tokens = tokenise([text.encode() for text in texts])
    words, bounds = tokens.words(), tokens.bounds
    assert [words[bounds[i] : bounds[i + 1]] for i in range(len(texts))] == [
        plain_words(text) for text in texts
    ]


@given(
    st.lists(
        st.builds("{}{}".format, st.integers(0, 20).map("x".__mul__), st.text("aé", max_size=3))
    )
)
def test_words_that_differ_only_in_their_last_bytes_stay_apart(words):
    assert tokenise([" ".join(words * 2).encode()]).words() == list(filter(None, words * 2))


def test_more_distinct_words_than_slots_stay_apart():
    words = [f"w{number}" for number in range(300_000)]
    tokens = tokenise([" ".join(words * 2).encode()])
    assert tokens.words() == words * 2
    assert len(tokens.vocabulary) == len(words)


@given(st.lists(few_words, max_size=30), term_lists)
def test_mentions_equal_the_plain_ones(words, terms):
    assert mentions(" ".join(words), *terms) == plain_mentions(words, terms)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Eﬃcient NESTLÉ Nestle\u0301", ["efficient", "nestlé", "nestlé"]),
        ("emissions¹ CO₂ CO2 SDG13 Brand™", ["emissions", "co2", "co2", "sdg13", "brand"]),
        (
            "women’s well-being sustain\u00adability",
            ["women", "s", "well", "being", "sustainability"],
        ),
    ],
)
def test_what_a_word_is(text, words):
    assert tokenise([text.encode()]).words() == words


@pytest.mark.parametrize(
    ("term", "text", "count"),
    [
        ("water", "Water, WATER; wastewater waters", 2),
        ("clean water", "clean-water clean\nwater clean \f water", 3),
        ("clean water", "It is clean. Water is. Clean, water. clean & water", 0),
        ("health and safety", "Health & Safety, health and safety, health safety", 2),
        ("R&D", "R&D, R & D, r and d, RD, R D", 3),
        ("sustainab*", "sustainable Sustainability unsustainable", 2),
        ("café*", "cafés CAFÉ cafe caf cafè", 2),
        ("diversity, equity", "diversity, equity; diversity equity; diversity. Equity", 2),
        ("U.N. Global Compact", "the U.N. Global Compact", 1),
        ("1.5 degrees", "1.5 degrees", 1),
    ],
)
def test_how_a_term_matches(term, text, count):
    assert mentions(text, term).total() == count


def test_the_longest_match_wins_within_a_goal_only():
    terms = Term("water", 6), Term("clean water", 6), Term("water", 14)
    assert mentions("clean water", *terms) == {("clean water", 6): 1, ("water", 14): 1}


def test_forms_count_under_one_name():
    term = Term("greenhouse gas", 13, forms=("greenhouse gases", "GHG"))
    assert mentions("GHG or greenhouse gases", term) == {("greenhouse gas", 13): 2}


@pytest.mark.parametrize(("goal", "expected"), [(13, 2), (None, 2), (8, 3)])
def test_an_exclusion_hides_what_lies_inside_it(goal, expected):
    terms = (
        Term("climate", 13),
        Term("climate risk", 13),
        Term("business climate", goal, kind=Kind.EXCLUDE),
    )
    assert (
        mentions("business climate. The climate. Business climate risk", *terms).total() == expected
    )


def test_a_cue_is_not_counted_and_hides_nothing():
    terms = Term("water", 6), Term("water bill", 6, 0.2, Kind.CUE)
    assert mentions("water bill", *terms) == {("water", 6): 1}


def test_a_phrase_never_joins_two_texts():
    matcher = Matcher(TermList("test", (Term("clean. water"),)))
    assert len(matcher.candidates(tokenise([b"clean", b"water"]))) == 0
