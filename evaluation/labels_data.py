"""The labelled texts, and the rule that keeps half of the benchmark out of all tuning."""

import csv
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

GOALS = range(1, 18)
WRITTEN = Path(__file__).parents[1] / "fitting" / "corporate"

Labelled = tuple[str, set[int]]
"""A text and every goal that it addresses."""


@dataclass(frozen=True)
class Judgement:
    """Whether a text addresses one goal. It says nothing about the other goals."""

    text: str
    goal: int
    label: bool


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def benchmark_halves(folder: Path) -> tuple[list[Judgement], list[Judgement]]:
    """The tuning and held-out halves: each goal's rows alternate, in order of their ids' hash."""
    rows = read_rows(folder / "sdg" / "benchmark-dev.csv")
    rows.sort(key=lambda row: (int(row["sdg"]), hashlib.sha256(row["id"].encode()).digest()))
    judged = [Judgement(r["text"], int(r["sdg"]), r["label"].lower() == "true") for r in rows]
    return judged[0::2], judged[1::2]


def osdg(folder: Path) -> list[Judgement]:
    rows = read_rows(folder / "sdg" / "osdg-sample.csv")
    return [
        Judgement(r["text"], int(r["sdg"]), int(r["labels_positive"]) > int(r["labels_negative"]))
        for r in rows
    ]


def corporate_sentences(folder: Path) -> list[Labelled]:
    """For evaluation only."""
    rows = read_rows(folder / "sdg" / "corporate-sentences.csv")
    return [(row["text"], set(map(int, re.findall(r"\d+", row["goals"])))) for row in rows]


def read_labelled(path: Path) -> list[Labelled]:
    """Each line is goals, or `-` for none, and then a text that starts with no digit."""
    rows = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            text = line.lstrip("-0123456789 ")
            rows.append((text, set(map(int, line.removesuffix(text).strip("- ").split()))))
    return rows


def written_sentences() -> list[Labelled]:
    """Model-written corporate sentences to develop against. The list is not fitted to them."""
    return [row for path in sorted(WRITTEN.glob("*.txt")) for row in read_labelled(path)]
