"""The MapReduce word count. mrjob copies this one file to its workers, so it imports no other."""

import re
from collections.abc import Iterable, Iterator

from mrjob.job import MRJob

WORD = re.compile(r"[^\W_]+")


class WordCount(MRJob):
    def mapper(self, _: None, line: str) -> Iterator[tuple[str, int]]:
        for word in WORD.findall(line.lower()):
            yield word, 1

    def reducer(self, word: str, counts: Iterable[int]) -> Iterator[tuple[str, int]]:
        yield word, sum(counts)

    combiner = reducer


if __name__ == "__main__":
    WordCount.run()
