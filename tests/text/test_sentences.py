from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdgcount.text.sentences import MAX_WORDS, split_sentences
from sdgcount.text.tokens import tokenise
from sdgcount.text.words import BLOCK_END

END, CELL = BLOCK_END + "\n", BLOCK_END + "\t"
WRAPPED = (
    "Our factory in the north of the state is run by the\nGroup and by a partner from\nPenang."
)


@pytest.mark.parametrize(
    "sentences",
    [
        ["We planted trees. ", "Did they grow? ", "They did!"],
        ["we planted trees. ", "they grew."],
        ["We buy fuels, e.g. Diesel and petrol, i.e. oil."],
        ["Contoh Sdn. Bhd. (“CSB”) and Dr. A. Tan hold No. 5."],
        ["It is run by Contoh Sdn. Bhd. ", "The site is small."],
        ["Contoh Ltd., Penang, warmed by 1.5 degrees, see example.com today."],
        ["It rose to 25. ", "Next it fell."],
        ["It rose to\n25. ", "Next it fell."],
        ["We did this:\n", "• fitted lamps\n", "• cut waste\n", "- Saved water\n", "\uf0b7 hired"],
        ["We cut emissions\n- all of them - by half."],
        ["Steps:\n", "1. Fit lamps\n", "2) Cut waste\n", "(c) Save water"],
        ["Water\n\n", "We save water"],
        ["Energy use\n", "Lamps in all of the warehouses were changed during the year."],
        ["Power used (kWh) 1,200 1,300\n", "Water used (m3) 40 50\n", "Women on the board 30%"],
        [WRAPPED],
        ["Water and\r\nWaste are both handled by one team."],
        [
            f"Energy use{END}",
            f"Lamps were{END}changed in the{END}Spring at\nThe Hub{END}",
            f"Power{CELL}12{CELL}13{END}",
        ],
    ],
    ids=lambda sentences: sentences[0][:20],
)
def test_text_is_cut_where_a_reader_would(sentences):
    tokens = tokenise(["".join(sentences).encode()])
    words = tokens.words()
    found = [words[first:last] for first, last in pairwise(split_sentences(tokens))]
    assert found == [tokenise([sentence.encode()]).words() for sentence in sentences]


def test_a_long_run_is_cut_at_the_starts_of_lines():
    bounds = split_sentences(tokenise([b"one two three four five six seven\n" * 100]))
    assert np.diff(bounds).max() <= MAX_WORDS
    assert not (bounds % 7).any()


def test_texts_without_words_have_no_sentences():
    assert split_sentences(tokenise([b"", b" ... "])).tolist() == [0]


PIECES = ["The ", "we ", "of", "Bhd", "e", "Water ", "12", "%", ". ", ".", ") ", "• ", "- ", "& "]
PIECES += [" ", "\n", "\n\n", END, CELL, "word " * 60]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map(lambda parts: "".join(parts).encode())


@settings(max_examples=200)
@given(st.lists(texts, min_size=1, max_size=4))
def test_a_text_is_cut_the_same_alone_among_others_and_as_a_page(several):
    tokens = tokenise(several)
    bounds = split_sentences(tokens)
    alone = [split_sentences(tokenise([text])) for text in several]
    assert bounds.tolist() == sorted(
        {int(start + cut) for start, own in zip(tokens.bounds, alone, strict=False) for cut in own}
    )
    assert split_sentences(tokenise([b"\n\f".join(several)]), tokens.bounds).tolist() == list(
        bounds
    )
    assert all(0 < size <= MAX_WORDS for size in np.diff(bounds))
