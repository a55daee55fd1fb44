"""What the weights are fitted to: texts, each with how much it speaks for and against each goal."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evaluation import labels_data
from evaluation.labels_data import Judgement
from evaluation.labels_reports import passage_texts, read_reports
from fitting.vocabulary import Entry
from sdgcount.text.matching import Matcher
from sdgcount.text.passages import GOAL_COLUMNS, gather_evidence
from sdgcount.text.terms import TermList
from sdgcount.text.tokens import tokenise

SENTENCES = Path(__file__).parent / "sentences.txt"

# How much one text of each source counts.
BENCHMARK = 3.0
OSDG_POSITIVES_PER_GOAL = 150.0
"""Shared by a goal's texts, since the sample has five times as many for some goals as others."""
OSDG_NEGATIVE = 1.0
OSDG_OTHER_GOAL = 0.025
"""Volunteers judged a text for one goal only, so it is weak evidence against the others."""
UN_TARGET = 0.5
SENTENCE = 2.0
SENTENCE_OTHER_GOAL = 0.2
NOTES = 0.4
GOVERNANCE = 0.05
GOVERNANCE_GOALS = [5, 10, 16]
"""Governance statements do cover board diversity and corruption."""
REPORT_SENTENCE = 0.06

_SENTENCE_END = re.compile(r"(?<=[a-z)]\.) (?=[A-Z])")
_SENTENCE_WORDS = range(8, 80)


@dataclass(frozen=True)
class Example:
    text: str
    positive: NDArray[np.float64]
    negative: NDArray[np.float64]


def read_examples(folder: Path, entries: list[Entry]) -> list[Example]:
    """Never the held-out half of the benchmark, the corporate sentences or measured reports."""
    tuning, _ = labels_data.benchmark_halves(folder)
    return [
        *(_judged(row, BENCHMARK, BENCHMARK, 0) for row in tuning),
        *_osdg(folder),
        *_un_targets(folder),
        *_sentences(),
        *_report_prose(folder),
        *_report_sentences(folder, entries),
    ]


def _example(text: str, goals: list[int], weight: float, against_others: float) -> Example:
    positive, negative = np.zeros(GOAL_COLUMNS), np.full(GOAL_COLUMNS, against_others, np.float64)
    positive[goals], negative[[0, *goals]] = weight, 0
    return Example(text, positive, negative)


def _judged(row: Judgement, if_true: float, if_false: float, against_others: float) -> Example:
    example = _example(row.text, [row.goal], if_true * row.label, against_others)
    example.negative[row.goal] = 0 if row.label else if_false
    return example


def _osdg(folder: Path) -> list[Example]:
    rows = labels_data.osdg(folder)
    sizes = np.bincount([row.goal for row in rows if row.label])
    return [
        _judged(row, OSDG_POSITIVES_PER_GOAL / sizes[row.goal], OSDG_NEGATIVE, OSDG_OTHER_GOAL)
        for row in rows
    ]


def _un_targets(folder: Path) -> list[Example]:
    rows = labels_data.read_rows(folder / "sdg" / "un-targets.csv")
    targets = [row for row in rows if row["level"] != "indicator"]
    return [_example(row["text"], [int(row["sdg"])], UN_TARGET, 0) for row in targets]


def _sentences() -> list[Example]:
    return [
        _example(text, sorted(goals), SENTENCE, SENTENCE_OTHER_GOAL if goals else SENTENCE)
        for text, goals in labels_data.read_labelled(SENTENCES)
    ]


def _report_prose(folder: Path) -> list[Example]:
    reports = [report for report in read_reports(folder) if report.for_tuning]
    notes = passage_texts([page for report in reports for page in report.notes()])
    governance = passage_texts([page for report in reports for page in report.governance()])
    return [
        *(_example(text, [], 0, NOTES) for text in notes),
        *(_example(text, GOVERNANCE_GOALS, 0, GOVERNANCE) for text in governance),
    ]


def _report_sentences(folder: Path, entries: list[Entry]) -> list[Example]:
    """Unlabelled company prose, which shows the fit how common the weaker cues are there.

    A sentence counts against the goals of which it has no mention. In a sustainability section it
    counts for those of which it has one, and a strong cue leaves it undecided.
    """
    reports = [report for report in read_reports(folder) if report.for_tuning]
    front = _split([page for r in reports for page in r.pages[: r.section.start]])
    texts = front + _split([page for r in reports for page in r.section_pages()])
    matcher = Matcher(TermList("vocabulary", tuple(entry.term for entry in entries)))
    tokens = tokenise([text.encode() for text in texts])
    found = gather_evidence(matcher, matcher.candidates(tokens), tokens.bounds)
    tiers = np.array([entry.tier for entry in entries])[found.term]
    mention, strong = np.zeros((2, len(texts), GOAL_COLUMNS), np.bool_)
    for table, rows in ((mention, tiers == "mention"), (strong, tiers == "strong")):
        table[found.stretch[rows], matcher.goals[found.term[rows]]] = True
    in_section = (np.arange(len(texts)) >= len(front))[:, None]
    positive = REPORT_SENTENCE * (mention & in_section)
    negative = REPORT_SENTENCE * ~(mention | (strong & in_section))
    return list(map(Example, texts, positive, negative))


def _split(pages: list[str]) -> list[str]:
    sentences = {text for page in pages for text in _SENTENCE_END.split(" ".join(page.split()))}
    return sorted(text for text in sentences if len(text.split()) in _SENTENCE_WORDS)
