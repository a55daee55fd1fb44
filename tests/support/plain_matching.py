"""Tokenising and matching in plain code that a reader can check."""

import unicodedata
from collections import Counter
from itertools import groupby

from hypothesis import strategies as st

from sdgcount.text.matching import Matcher
from sdgcount.text.terms import Term, TermList
from sdgcount.text.tokens import tokenise


def plain_words(text):
    def in_word(char):
        category = unicodedata.category(char)
        return category[0] in "LM" or category in ("Nd", "Nl") or "₀" <= char <= "₉"

    text = "".join(char for char in text if char not in "\u00ad\u200c\u200d\u2060\ufeff")
    runs = ("".join(run) for inside, run in groupby(text, in_word) if inside)
    folded = (
        unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", r).casefold()) for r in runs
    )
    return ["".join(filter(in_word, word)) for word in folded]


def plain_mentions(words, terms):
    def fits(wanted, word):
        return word.startswith(wanted[:-1]) if wanted.endswith("*") else word == wanted

    found = [
        (-len(parts), i, term.name.count("*"), -len(term.name), row)
        for row, term in enumerate(terms)
        for parts in [term.name.split()]
        for i in range(len(words) - len(parts) + 1)
        if all(map(fits, parts, words[i:]))
    ]
    taken, counts = set(), Counter()
    for length, i, _, _, row in sorted(found):
        cells = {(terms[row].goal, j) for j in range(i, i - length)}
        if not cells & taken:
            taken |= cells
            counts[terms[row].name, terms[row].goal] += 1
    return counts


def mentions(text, *terms):
    rows = tuple(Term(term, 1) if isinstance(term, str) else term for term in terms)
    matcher = Matcher(TermList("test", rows))
    found = matcher.mentions(matcher.candidates(tokenise([text.encode()])))
    return Counter((rows[row].name, rows[row].goal) for row in found.term)


few_words = st.sampled_from(["a", "ab", "b", "c"])
phrases = st.lists(few_words | st.sampled_from(["a*", "ab*"]), min_size=1, max_size=3).map(" ".join)
term_lists = st.lists(st.builds(Term, phrases, st.integers(1, 2)), min_size=1, max_size=6)
