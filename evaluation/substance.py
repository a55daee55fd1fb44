"""Score the sentence judge against texts that people labelled.

python -m evaluation.substance SHARED [--unread]

Nothing is fitted to these texts. A hash of each text puts it in one of two halves. One half may
be read while the rules are written. The other is only scored, and seldom.
"""

import argparse
import csv
import hashlib
import re
from pathlib import Path

from evaluation.agreement import macro_f1
from sdgcount.substance import Judgement, judge_texts

_LATER_YEAR = re.compile(r"(?<!\d)20(2[3-9]|[3-9]\d)(?!\d)")  # the texts date from 2022 or before


def judged(shared: Path, name: str, unread: bool) -> list[tuple[dict[str, str], Judgement]]:
    with (shared / "substance" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows = [row for row in rows if hashlib.sha256(row["text"].encode()).digest()[0] % 2 == unread]
    return list(zip(rows, judge_texts([row["text"] for row in rows]), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--unread", action="store_true")
    arguments = parser.parse_args()
    actions, paragraphs, targets = (
        judged(arguments.shared, name, arguments.unread)
        for name in ("actions", "paragraphs", "emission-targets")
    )
    for name, pairs in {
        "stance": [(row["stance"], found.stance) for row, found in actions],
        "specific": [(row["specific"] == "1", found.specific) for row, found in paragraphs],
        "commitment": [
            (row["commitment"] == "1", found.stance != "general") for row, found in paragraphs
        ],
    }.items():
        print(f"{name}: macro-F1 {macro_f1(*zip(*pairs, strict=True)):.3f} on {len(pairs)} texts")
    with_year = [
        found for r, found in targets if r["label"] != "none" and _LATER_YEAR.search(r["text"])
    ]
    for name, group in {
        "targets that give a year": with_year,
        "texts with no emission target": [found for r, found in targets if r["label"] == "none"],
    }.items():
        print(f"{name}: {sum(found.dated_target for found in group)} of {len(group)} dated targets")


if __name__ == "__main__":
    main()
