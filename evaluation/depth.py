"""Score `depth` on reports of companies that took no part in building the judge.

python -m evaluation.depth OUT... [--sheet]

Each OUT is a folder that `sdgcount extract` wrote for the real reports. depth-labels.csv has a
model's depth for each goal of nine reports, given from the pages before any output was seen.
depth-sentences.csv says, by address, whether a sentence has the depth of 3 or 4 that it was given
for a goal. `--sheet` prints the sentences that it lacks, to be read and added.
"""

import argparse
import csv
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from evaluation.addresses import Page, digest, read_pages
from evaluation.agreement import weighted_kappa
from sdgcount.study.term_file import load_terms
from sdgcount.substance import assess
from sdgcount.substance.depth import MEASURED, TARGETED
from sdgcount.text.matching import matcher_for
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise

ADDRESS = ("file", "page", "words", "hash", "goal", "depth")


def read(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def depths(pages: list[Page]) -> Iterator[tuple[int, int, tuple[str, ...], str]]:
    """For each goal of each sentence: the goal, the depth, the address and the text."""
    tokens, matcher = tokenise([page.text for page in pages]), matcher_for(load_terms("sdg"))
    bounds, words = split_sentences(tokens), tokens.words()
    depth = assess(tokens, matcher, matcher.candidates(tokens), bounds).depth
    for sentence, goal in np.argwhere(depth).tolist():
        first, last = bounds[sentence : sentence + 2]
        page, level = (
            pages[np.searchsorted(tokens.bounds, first, "right") - 1],
            depth[sentence, goal],
        )
        address = page.file, page.number, last - first, digest(words[first:last]), goal, level
        text = tokens.data[tokens.starts[first] : tokens.ends[last - 1] + 1].decode(errors="ignore")
        yield goal, int(level), tuple(map(str, address)), " ".join(text.replace("\t", "| ").split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="OUT")
    parser.add_argument("--sheet", action="store_true")
    arguments = parser.parse_args()
    pages = defaultdict(list)
    for page in read_pages(arguments.folders):
        if not page.is_prescribed:
            pages[page.company, str(page.year)].append(page)

    labelled, found, shown = [], [], {}
    for row in read("depth-labels.csv"):
        sentences = list(depths(pages[row["company"], row["year"]]))
        for goal in range(1, 18):
            labelled.append(int(row[f"goal_{goal}"]))
            found.append(max((depth for own, depth, *_ in sentences if own == goal), default=0))
        shown |= {address: text for _, depth, address, text in sentences if depth >= MEASURED}
    checked = {
        tuple(r[key] for key in ADDRESS): int(r["right"]) for r in read("depth-sentences.csv")
    }
    if arguments.sheet:
        csv.writer(sys.stdout).writerows((*at, shown[at]) for at in shown if at not in checked)
        return

    for name, power in ("linear", 1), ("quadratic", 2):
        print(f"kappa, {name} weights: {weighted_kappa(labelled, found, power):.3f}")
    gaps = np.abs(np.subtract(labelled, found))
    print(f"of {len(gaps)} pairs, {np.sum(gaps == 0)} are equal, {np.sum(gaps <= 1)} within one")
    print("labelled (rows) by found (columns):")
    print(np.bincount(5 * np.array(labelled) + found, minlength=25).reshape(5, 5))
    for depth in MEASURED, TARGETED:
        own = [address for address in shown if address[-1] == str(depth)]
        marks = [checked[address] for address in own if address in checked]
        print(f"depth {depth}: {sum(marks)} right of {len(marks)} checked, of {len(own)} shown")


if __name__ == "__main__":
    main()
