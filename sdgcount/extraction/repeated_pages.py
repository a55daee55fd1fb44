"""The same pages count once in a report, as when a chapter lies beside the file it was cut from."""

import re
from collections import Counter

from sdgcount.pdf.records import Page

_RUN_WORDS = 5
_SAME = 0.8  # share of a page's runs; another program may order or break a few lines differently


class RepeatedPages:
    def __init__(self, files: int) -> None:
        self._is_needed = files > 1
        self._runs: set[int] = set()
        self._dropped: Counter[str] = Counter()

    def without(self, file: str, pages: list[Page]) -> list[Page]:
        """Those of a file's pages that no earlier file has, be it as spreads or as single pages."""
        if not self._is_needed:
            return pages
        runs = list(map(_runs_of, pages))
        kept = [
            page
            for page, own in zip(pages, runs, strict=True)
            if not own or len(own & self._runs) < _SAME * len(own)
        ]
        self._runs.update(*runs)
        self._dropped[file] += len(pages) - len(kept)
        return kept

    def warnings(self) -> list[str]:
        return [
            f"{number} page{'s' * (number > 1)} of {file} repeat another file's, and count once"
            for file, number in (+self._dropped).items()
        ]


def _runs_of(page: Page) -> set[int]:
    words = re.findall(r"\w+", page.text.casefold())
    firsts = range(max(len(words) - _RUN_WORDS + 1, bool(words)))
    return {hash(tuple(words[first : first + _RUN_WORDS])) for first in firsts}
