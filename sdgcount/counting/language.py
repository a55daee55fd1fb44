"""Whether a report is in another language than the term list."""

from functools import lru_cache

import pyarrow.compute as pc

from sdgcount.counting.wordcounts import WordCounts
from sdgcount.text import arrays
from sdgcount.text.english import COMMONEST, is_word
from sdgcount.text.terms import Kind, TermList

_COMMONEST_WORDS = 20
_PLAINLY_ENGLISH = 0.10  # share of the commonest English words among them; prose has about 0.18
_TOO_SHORT_TO_TELL = 100  # bytes of words


def is_foreign(ranked: WordCounts, words: int, has_mentions: bool, terms: TermList) -> bool:
    """Two languages that are not English are taken to differ if no term occurs."""
    is_english = _is_english(ranked, words)
    if is_english is None:
        return False
    if is_english:
        return not has_mentions and not _list_is_english(terms)
    return not has_mentions or _list_is_english(terms)


def _is_english(ranked: WordCounts, words: int) -> bool | None:
    """Whether most of a text is English words. None where there is too little to tell."""
    commonest = ranked.head(_COMMONEST_WORDS).pairs()
    if sum(count for word, count in commonest if word in COMMONEST) > _PLAINLY_ENGLISH * words:
        return True
    # Weighed in bytes, since one Chinese "word" is a whole clause.
    lengths = arrays.to_numpy(pc.binary_length(ranked.words)).astype(int)
    sizes = lengths * ranked.counts * arrays.to_numpy(pc.utf8_is_alpha(ranked.words))
    if (total := int(sizes.sum())) < _TOO_SHORT_TO_TELL:
        return None
    known = unknown = 0
    for word, size in WordCounts(ranked.words, sizes).pairs():
        if size and is_word(word):
            known += size
        else:
            unknown += size
        if 2 * known >= total or 2 * unknown > total:  # the rarer words cannot change it
            break
    return 2 * known >= total


@lru_cache(maxsize=2)
def _list_is_english(terms: TermList) -> bool:
    """Most words are English, or are abbreviations and stems, which belong to no language."""
    names = " ".join(term.name for term in terms.rows[:200] if term.kind is Kind.MENTION)
    words = [word for word in names.split() if word.isalpha() and not word.isupper()]
    return 2 * sum(map(is_word, words)) >= len(words)
