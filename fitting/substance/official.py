"""Write the fingerprints of the UN's goals and targets.

python -m fitting.substance.official un-targets.csv

The table needs the columns `level` (goal, target or indicator) and `text`. Indicators are left
out, since a company may head its own figures with one.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from sdgcount.substance.official import FINGERPRINTS, fingerprints
from sdgcount.substance.phrasing import Phrasing
from sdgcount.text.tokens import tokenise

_PER_LINE = 10


def main(table: Path) -> None:
    with table.open(encoding="utf-8-sig", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file) if row["level"] != "indicator"]
    tokens = tokenise([text.encode() for text in texts])
    prints = np.setdiff1d(fingerprints(Phrasing(tokens, tokens.bounds[:-1], tokens.bounds[1:])), 0)
    lines = np.split(prints, range(_PER_LINE, len(prints), _PER_LINE))
    FINGERPRINTS.write_text("".join(" ".join(f"{p:08x}" for p in line) + "\n" for line in lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
