"""Every text here is made up."""

import numpy as np
import pytest

from sdgcount.substance import Stance, assess, judge_texts
from sdgcount.text.matching import matcher_for
from sdgcount.text.sentences import split_sentences
from sdgcount.text.terms import Term, TermList
from sdgcount.text.tokens import tokenise
from sdgcount.text.words import BLOCK_END

CELL = BLOCK_END + "\t"
TOPICS = {"water": 6, "energy": 7, "waste": 12, "emissions": 13, "bribery": 16}


def terms(weight):
    return TermList("own", tuple(Term(name, goal, weight) for name, goal in TOPICS.items()))


def assessed(text, term_list):
    tokens, matcher = tokenise([text.encode()]), matcher_for(term_list)
    return assess(tokens, matcher, matcher.candidates(tokens), split_sentences(tokens))


@pytest.mark.parametrize("weight", [1.0, None], ids=["weights", "no weights"])
@pytest.mark.parametrize(
    ("text", "depths"),
    [
        ("", {}),
        ("We sold 300 cars in 2023.", {}),
        ("Water Management", {}),
        ("GRI 303-5 Water consumption, page 42", {}),
        ("By 2030, double the global rate of improvement in energy efficiency", {}),
        ("We believe that water is precious.", {6: 1}),
        ("In 2023 we installed water meters at our Ipoh mill.", {6: 2}),
        ("We used 1,200 m3 of water.", {6: 3}),
        (f"Water used{CELL}1,200{CELL}1,350", {6: 3}),
        ("We will cut water use by 20% by 2030.", {6: 4}),
        ("We aim to cut water use at our Ipoh mill by 20%.", {6: 2}),
        (f"Governance{CELL}Maintain zero cases of bribery", {16: 2}),
        (f"Reduce waste by 5%{CELL}7%", {12: 3}),
        ("We cut energy use by 12% and waste by 8%.", {7: 3, 12: 3}),
        ("In 2023 we cut energy use by 12%, while water was reviewed.", {6: 2, 7: 3}),
        ("We will cut waste by 20% by 2030; water remains a concern.", {6: 2, 12: 4}),
        ("The government aims to cut emissions by 45% by 2030.", {13: 1}),
        ("Like the government, we aim to cut emissions by 45% by 2030.", {13: 4}),
        ("We will cut emissions in Malaysia by 45% by 2030.", {13: 4}),
        (
            "In 2023 we ranked 12 topics such as water, energy, waste, emissions and bribery.",
            dict.fromkeys(TOPICS.values(), 1),
        ),
    ],
)
def test_depth_of_each_goal(text, depths, weight):
    deepest = assessed(text, terms(weight)).depth.max(axis=0, initial=0)
    assert {goal: deepest[goal] for goal in np.flatnonzero(deepest)} == depths


def test_a_figure_far_from_a_goal_is_not_its_result():
    text = (
        "In 2023 we donated RM5,000 to a school near the town where our oldest mill stands "
        "and our staff later gave its pupils a talk on water."
    )
    found = assessed(text, terms(1.0))
    assert (found.quantified[0], found.depth[0, 6]) == (True, 2)


def test_an_emission_factor_is_no_result():
    found = assessed("We calculated emissions with a factor of 0.758 tonnes per MWh.", terms(1.0))
    assert 0 < found.depth[0, 13] < 3


def test_a_list_without_goals_uses_column_zero():
    found = assessed(
        "We used 12 litres of water. We sold 5 cars.", TermList("own", (Term("water"),))
    )
    assert np.argwhere(found.depth).tolist() == [[0, 0]]
    assert found.quantified.tolist() == [True, False]


def test_a_report_and_a_table_of_its_sentences_are_judged_alike():
    sentences = [
        "We believe that water is precious.",
        "We check our energy use regularly.",
        "Our waste fell by 8% in 2023.",
        "We will have net zero emissions by 2050.",
    ]
    found = assessed(" ".join(sentences), terms(1.0))
    stances = [str(Stance(stance)) for stance in found.stance]
    rows = zip(stances, found.specific, found.quantified, found.dated_target, strict=True)
    assert list(rows) == [judgement[:4] for judgement in judge_texts(sentences)]
