"""Fit sdgcount/substance/weights.csv to the sentences of labels.csv and written.txt.

python -m fitting.substance.fit OUT...

Each OUT is a folder that `sdgcount extract` wrote for the real reports. The labels are a model's.
`--check` writes nothing, and scores each fifth of the companies by a fit to the others.
"""

import argparse
import csv
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from evaluation.addresses import find, read_pages
from evaluation.agreement import macro_f1, precision_and_recall
from sdgcount.substance import features
from sdgcount.substance.main_clause import MainClauses
from sdgcount.substance.parsing import Parse
from sdgcount.substance.rulings import Rulings, Stance
from sdgcount.substance.weights import COLUMNS, WEIGHTS, Weights
from sdgcount.text.tokens import tokenise

LABELS = Path(__file__).with_name("labels.csv")
WRITTEN = Path(__file__).with_name("written.txt")
STANCES = COLUMNS[:-1]
MIN_COMPANIES = 4
"""That use a word or pair, so that no company's own names get a weight."""
PENALTIES = {"word": 14.0, "pair": 14.0, "kinds": 40.0, "fact": 7.0}
"""On the square of each weight."""
SMALLEST = 0.07
"""A feature with no weight as large is dropped, and the others are fitted again."""
WRITTEN_TIMES = 2
FOLDS = 5


def written() -> tuple[list[dict[str, str]], Parse]:
    rows, texts, labels = [], [], {}
    for line in WRITTEN.read_text("utf-8").splitlines():
        if line.startswith("["):
            stance, *flags = line.strip("[]").split()
            labels = {"stance": stance, "specific": str(int("specific" in flags))}
        elif line and not line.startswith("#"):
            rows.append(labels)
            texts.append(line.encode())
    tokens = tokenise(texts)
    return rows, Parse(tokens, tokens.bounds[:-1], tokens.bounds[1:])


def candidates(parse: Parse, companies: list[str]) -> list[str]:
    vocabulary, users = parse.vocabulary.to_pylist(), defaultdict(set)
    for company, (first, last) in zip(companies, pairwise(parse.bounds), strict=True):
        words = [vocabulary[word] for word in parse.ids[first:last]]
        for name in (*words, *map(" ".join, pairwise(words))):
            users[name].add(company)
    common = [name for name, own in users.items() if len(own) >= MIN_COMPANIES]
    clauses = MainClauses(parse)
    of_clauses = *features.verb_facts(parse, clauses), *features.opening_facts(parse, clauses)
    facts = [name for names, _ in (*features.facts(parse), *of_clauses) for name in names if name]
    plain = sorted(name for name in common if name.replace(" ", "").isalpha())
    places = features.OPENING, features.VERB
    placed = [place + name for place in places for name in plain if " " not in name]
    return [*facts, *features.KIND_PAIRS, *plain, *placed]


def design(parse: Parse, names: list[str]) -> sparse.csr_array:
    """How often each sentence has each feature, found by the judge's own code."""
    blank = Weights({name: [0] * len(COLUMNS) for name in names})
    cells = [(parse.sentence[at], rows) for at, own in blank.of_words(parse) for rows in own]
    cells += [(np.arange(len(parse)), rows) for rows in blank.of_sentences(parse)]
    places = np.concatenate(cells, axis=1)
    shape = len(parse), len(names) + 1
    return sparse.csr_array((np.ones(places.shape[1]), tuple(places)), shape)[:, 1:]


def penalty(name: str) -> float:
    if name.startswith(features.OPENING):
        return PENALTIES["word"]
    group = "fact" if ":" in name else "kinds" if "<" in name else "pair" if " " in name else "word"
    return PENALTIES[group]


def regress(x: sparse.csr_array, labels: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """Multinomial logistic regression, in which a rare class counts for more."""
    truth = np.eye(labels.max() + 1)[labels]
    importance = truth @ (truth.shape[1] * truth.mean(axis=0)) ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(x.shape[1], -1)
        logs, pull = special.log_softmax(x @ weights, axis=1), penalties[:, None] * weights
        slope = x.T @ ((np.exp(logs) - truth) * importance[:, None]) + pull
        return (pull * weights).sum() / 2 - importance @ (logs * truth).sum(axis=1), slope.ravel()

    start = np.zeros(x.shape[1] * truth.shape[1])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x.reshape(x.shape[1], -1)


def fit(
    x: sparse.csr_array, names: list[str], rows: list[dict[str, str]]
) -> dict[str, list[float]]:
    """To the rows and the written sentences. Those are clear cases, so each counts for more."""
    more_rows, more = written()
    x = sparse.vstack([x, *[design(more, names)] * WRITTEN_TIMES], format="csr")
    rows = rows + more_rows * WRITTEN_TIMES
    stances = np.array([STANCES.index(row["stance"]) for row in rows])
    specific = np.array([int(row["specific"]) for row in rows])
    penalties = np.array([penalty(name) for name in names])

    def both(kept: np.ndarray) -> np.ndarray:
        of_specific = np.diff(regress(x[:, kept], specific, 2 * penalties[kept]))
        return np.hstack([regress(x[:, kept], stances, penalties[kept]), of_specific])

    kept = np.flatnonzero(x.sum(axis=0))
    kept = kept[np.abs(both(kept)).max(axis=1) >= SMALLEST]
    return {names[i]: own for i, own in zip(kept, both(kept).round(2).tolist(), strict=True)}


def cross_validate(x, names: list[str], rows: list[dict[str, str]], parse: Parse) -> np.ndarray:
    """Each sentence's stance, and whether it is specific, a result and a dated target."""
    companies = [row["company"].split()[0] for row in rows]
    ranks = {company: rank for rank, (company, _) in enumerate(Counter(companies).most_common())}
    folds = np.array([ranks[company] % FOLDS for company in companies])
    found = np.zeros((4, len(rows)), int)
    for fold in range(FOLDS):
        others = np.flatnonzero(folds != fold)
        judged = Rulings(parse, Weights(fit(x[others], names, [rows[i] for i in others])))
        is_result = judged.quantified & (judged.stance == Stance.DONE)
        verdicts = np.stack([judged.stance, judged.specific, is_result, judged.dated_target])
        found[:, folds == fold] = verdicts[:, folds == fold]
    return found


def print_scores(rows: list[dict[str, str]], found: np.ndarray) -> None:
    stances = [row["stance"].replace("heading", "general") for row in rows]
    print(f"stance: macro-F1 {macro_f1(stances, [str(Stance(s)) for s in found[0]]):.3f}")
    print(f"specific: macro-F1 {macro_f1([int(row['specific']) for row in rows], found[1]):.3f}")
    for name, given in zip(("result", "dated_target"), found[2:], strict=True):
        precision, recall = precision_and_recall([row[name] == "1" for row in rows], given > 0)
        print(f"{name}: precision {precision:.3f}, recall {recall:.3f}")


def write(weights: dict[str, list[float]]) -> None:
    with WEIGHTS.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["feature", *COLUMNS])
        for name in sorted(weights, key=lambda name: (":" not in name, "<" not in name, name)):
            writer.writerow([name, *(f"{weight:g}" if weight else "" for weight in weights[name])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="OUT")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    with LABELS.open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))
    rows, parse = find(labels, read_pages(arguments.folders))
    print(f"found {len(rows)} of {len(labels)} labelled sentences")
    names = candidates(parse, [row["company"] for row in rows])
    x = design(parse, names)
    if arguments.check:
        print_scores(rows, cross_validate(x, names, rows, parse))
    else:
        write(fit(x, names, rows))


if __name__ == "__main__":
    main()
