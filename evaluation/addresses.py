"""Labels are kept by address, never with their text, which belongs to the companies.

An address is a file's name, a page, a number of words and a hash of those words. It finds its
text in any output folder that has the page, however that is cut into sentences.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sdgcount.substance.parsing import Parse
from sdgcount.text.tokens import tokenise
from sdgcount.workspace.extracted import Extracted


@dataclass(frozen=True)
class Page:
    company: str
    year: int | None
    file: str
    number: int
    is_prescribed: bool
    text: bytes


def read_pages(folders: Iterable[Path]) -> Iterator[Page]:
    """The pages of output folders of `sdgcount extract`."""
    for folder in folders:
        for line in (folder / "extracted.jsonl").read_bytes().splitlines():
            report = Extracted.from_json(line)
            texts = (
                (folder / report.text_file).read_bytes().split(b"\f") if report.text_file else []
            )
            for (file, number, note), text in zip(report.pages(), texts, strict=False):
                yield Page(*report.key, Path(file).name, number, note.prescribed, text)


def digest(words: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:10]


def find(rows: list[dict[str, str]], pages: Iterable[Page]) -> tuple[list[dict[str, str]], Parse]:
    """The rows whose words are found, each with its `company`, and those words."""
    wanted = {(row["file"], int(row["page"])) for row in rows}
    kept = {(p.file, p.number): p for p in pages if (p.file, p.number) in wanted}
    tokens = tokenise([page.text for page in kept.values()])
    words, places = tokens.words(), {key: place for place, key in enumerate(kept)}
    found, spans = [], []
    for row in rows:
        key, size = (row["file"], int(row["page"])), int(row["words"])
        first, last = tokens.bounds[places[key] : places[key] + 2] if key in places else (0, 0)
        for start in range(first, last - size + 1):
            if digest(words[start : start + size]) == row["hash"]:
                found.append({**row, "company": kept[key].company})
                spans.append((start, start + size))
                break
    return found, Parse(tokens, *np.array(spans).T)
