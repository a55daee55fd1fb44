"""How well a term list labels texts: `python -m evaluation.labels FOLDER`.

FOLDER holds `sdg/` (the labelled texts) and `reports/` (`pages.csv` and `pdf/`).
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluation.labels_data import (
    GOALS,
    Judgement,
    Labelled,
    benchmark_halves,
    corporate_sentences,
    written_sentences,
)
from evaluation.labels_reports import Report, read_reports
from sdgcount.study.options import CountOptions
from sdgcount.study.term_file import load_terms
from sdgcount.text.matching import Matcher, matcher_for
from sdgcount.text.passages import (
    GOAL_COLUMNS,
    addresses_goal,
    judge,
    only_names_goal,
    split_passages,
)
from sdgcount.text.prescribed import is_prescribed
from sdgcount.text.tokens import tokenise

RESAMPLES = 10_000
TIMED_RUNS = 5


def label_texts(matcher: Matcher, texts: Sequence[str]) -> NDArray[np.bool_]:
    """Texts by goals, from goal 1."""
    tokens = tokenise([text.encode() for text in texts])
    return judge(matcher, matcher.candidates(tokens), tokens.bounds).addressed[:, 1:]


def label_passages(matcher: Matcher, pages: Sequence[str]) -> NDArray[np.bool_]:
    """Passages by goals, from goal 1."""
    tokens = tokenise([page.encode() for page in pages])
    return judge(matcher, matcher.candidates(tokens), split_passages(tokens)).addressed[:, 1:]


def addressed_goals(matcher: Matcher, pages: Sequence[str]) -> list[bool]:
    """For the pages as one report, from goal 1."""
    table = label_passages(matcher, pages)
    tokens = tokenise([page.encode() for page in pages if not is_prescribed(page)])
    rows = matcher.mentions(matcher.candidates(tokens)).term.tolist()
    goals = matcher.goals[[row for row in rows if not only_names_goal(matcher.terms.rows[row])]]
    figures = zip(table.sum(axis=0), np.bincount(goals, minlength=GOAL_COLUMNS)[1:], strict=True)
    return [addresses_goal(len(table), *pair, CountOptions.min_share) for pair in figures]


def print_benchmark(matcher: Matcher, name: str, rows: list[Judgement]) -> None:
    goals, truth = np.array([row.goal for row in rows]), np.array([row.label for row in rows])
    said = label_texts(matcher, [row.text for row in rows])[np.arange(len(rows)), goals - 1]
    print(f"Benchmark, {name} half\ngoal  rows  accuracy  missed  false")
    random = np.random.default_rng(0)
    accuracies, resampled = [], []
    for goal in GOALS:
        mine = goals == goal
        right = (said == truth)[mine]
        accuracies.append(right.mean())
        resampled.append(random.binomial(len(right), right.mean(), RESAMPLES) / len(right))
        missed, false = (truth & ~said)[mine].sum(), (said & ~truth)[mine].sum()
        print(f"{goal:4}  {len(right):4}  {right.mean():8.1%}  {missed:6}  {false:5}")
    low, high = np.percentile(np.mean(resampled, axis=0), [2.5, 97.5])
    print(f"mean  {len(rows):4}  {np.mean(accuracies):8.1%}  (95%: {low:.1%} to {high:.1%})\n")


def print_sentences(matcher: Matcher, name: str, rows: list[Labelled]) -> None:
    said = label_texts(matcher, [text for text, _ in rows])
    truth = np.array([[goal in goals for goal in GOALS] for _, goals in rows])
    print(name)
    _print_share("no-goal sentences given a goal", said[~truth.any(axis=1)].any(axis=1))
    _print_share("goal labels found", said[truth])
    _print_share("goals given that are labels", truth[said])


def print_notes(matcher: Matcher, name: str, reports: list[Report]) -> None:
    notes = [pages for report in reports if (pages := report.notes())]
    labelled = [label_passages(matcher, pages) for pages in notes]
    print(f"Notes to the financial statements, {name} companies")
    _print_share("passages given a goal", np.concatenate(labelled).any(axis=1))
    _print_share("report-goal pairs with a passage", np.ravel([t.any(axis=0) for t in labelled]))
    addressed = [addressed_goals(matcher, pages) for pages in notes]
    _print_share("report-goal pairs addressed", np.ravel(addressed))


def print_sections(matcher: Matcher, reports: list[Report]) -> None:
    labelled = [label_passages(matcher, report.section_pages()) for report in reports]
    print("Sustainability sections")
    _print_share("passages given a goal", np.concatenate(labelled).any(axis=1))
    goals = [sum(addressed_goals(matcher, report.section_pages())) for report in reports]
    print(f"  goals addressed: {min(goals)} to {max(goals)}, median {np.median(goals):g}")

    texts = [[page.encode() for page in report.section_pages()] for report in reports]
    speeds = []
    for _ in range(TIMED_RUNS):
        started, words = time.process_time(), 0
        for pages in texts:
            tokens = tokenise(pages)
            judge(matcher, matcher.candidates(tokens), split_passages(tokens))
            words += len(tokens)
        speeds.append(words / (time.process_time() - started) / 1e6)
    print(
        f"  million words per CPU second, a report at a time: {speeds[0]:.1f} at first, "
        f"median {np.median(speeds):.1f} of {TIMED_RUNS} runs"
    )


def _print_share(what: str, values: ArrayLike) -> None:
    flags = np.asarray(values)
    print(f"  {what}: {flags.sum():,} of {len(flags):,} ({flags.sum() / max(len(flags), 1):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terms", default="sdg", help="a built-in list or a term file")
    parser.add_argument(
        "--tuning", action="store_true", help="show only data that tuning may look at"
    )
    arguments = parser.parse_args()
    matcher = matcher_for(load_terms(arguments.terms))
    tuning, held_out = benchmark_halves(arguments.folder)
    reports = read_reports(arguments.folder)
    print_benchmark(matcher, "tuning", tuning)
    if not arguments.tuning:
        print_benchmark(matcher, "held-out", held_out)
        print_sentences(matcher, "Corporate sentences", corporate_sentences(arguments.folder))
        print_notes(matcher, "held-out", [r for r in reports if not r.for_tuning])
    print_sentences(matcher, "Model-written sentences", written_sentences())
    print_notes(matcher, "tuning", [r for r in reports if r.for_tuning])
    print_sections(matcher, reports)


if __name__ == "__main__":
    main()
