"""Which wording many companies share, from a sample of them, before any report is counted."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

import numpy as np

from sdgcount.counting.blocks import Block
from sdgcount.counting.corpus import Corpus
from sdgcount.counting.repetition import CommonWording
from sdgcount.text import wording
from sdgcount.text.tokens import tokenise
from sdgcount.text.wording import Hashes, Runs, distinct
from sdgcount.workspace.stored_text import BLOCK_BYTES


@dataclass(frozen=True)
class _Company:
    name: str
    size: int
    blocks: list[Block]

    def __str__(self) -> str:
        return self.name


def common_wording(corpus: Corpus) -> CommonWording | None:
    """None in a study that is too small to tell."""
    sizes = Counter[str]()
    for report in corpus:
        sizes[report.company] += min(report.text_bytes, BLOCK_BYTES)
    sizes = +sizes  # without those that have no text
    if len(sizes) < wording.FEWEST_COMPANIES:
        return None
    sample = _sample(sizes)
    companies = (
        _Company(name, sizes[name], [b for r in own for b in takewhile(_opens, corpus.cut(r))])
        for name, own in groupby(corpus, lambda report: report.company)
        if name in sample
    )
    size = sum(sizes[name] for name in sample)
    uses = _joined(corpus.workers.compute("Comparing wording", companies, size, _graph))
    uses.sort()  # each run once for each company that uses it
    share = math.ceil(wording.BOILERPLATE_SHARE * (len(sample) - 1))
    others = max(wording.BOILERPLATE_COMPANIES, share)
    common = (distinct(uses[n - 1 :][uses[n - 1 :] == uses[: 1 - n]]) for n in (others, others + 1))
    return CommonWording(sample, *common)


def _sample(sizes: dict[str, int]) -> frozenset[str]:
    """All, or in a large study those whose names hash first, so that memory stays flat."""
    names = sorted(sizes, key=lambda name: hashlib.sha256(name.encode()).digest())
    fitting = np.searchsorted(np.cumsum([sizes[name] for name in names]), wording.SAMPLE_BYTES)
    return frozenset(names[: np.clip(fitting, *wording.SAMPLE_COMPANIES)])


def _opens(block: Block) -> bool:
    return block.offset < BLOCK_BYTES


def _graph(companies: Any) -> Any:
    return companies.map(_runs_used).reduction(_joined, _joined)


def _runs_used(company: _Company) -> Hashes:
    return distinct(Runs.of(tokenise([block.read() for block in company.blocks])).hashes)


def _joined(hashes: Iterable[Hashes]) -> Hashes:
    return np.concatenate(list(hashes))
