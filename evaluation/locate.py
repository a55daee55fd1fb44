"""How often `locate` finds the known section, also with evidence taken away.

    python -m evaluation.locate FOLDER [--part development|held-out] [--wrong]

FOLDER holds `sections.csv` (file, start, end, printed_start, printed_end, confidence) and `pdf/`.
"""

import argparse
import csv
import hashlib
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2

from evaluation.locate_ablations import ABLATIONS, Span
from sdgcount.extraction.tasks import read
from sdgcount.locating.finder import examine_structure
from sdgcount.pdf.metadata import Metadata
from sdgcount.pdf.records import Depth
from sdgcount.pdf.structure import Structure
from sdgcount.sections.found import FoundSection
from sdgcount.sections.numbering import to_positions
from sdgcount.study.options import Engine

PARTS = ("development", "held-out")
AS_PUBLISHED = "as published"


@dataclass(frozen=True)
class Label:
    path: Path
    span: Span
    printed: Span
    certain: bool

    @property
    def part(self) -> str:
        """A third of the companies is held out, each with all of its years."""
        company = re.split(r"-\d{4}", self.path.name)[0]
        return PARTS[hashlib.sha256(company.encode()).digest()[0] % 3 == 0]


@dataclass(frozen=True)
class Result:
    label: Label
    condition: str
    expected: Span
    section: FoundSection
    pages_read: int

    @property
    def found(self) -> Span:
        start, end = self.section.start, self.section.end
        return (start, end) if start and end else None

    def within(self, pages: int) -> bool:
        if self.found is None or self.expected is None:
            return self.found == self.expected
        return all(abs(a - b) <= pages for a, b in zip(self.found, self.expected, strict=True))


def read_labels(folder: Path) -> list[Label]:
    def span(start: str, end: str) -> Span:
        return (int(start), int(end)) if start.isdigit() and end.isdigit() else None

    with (folder / "sections.csv").open(encoding="utf-8-sig", newline="") as stream:
        return [
            Label(
                folder / "pdf" / row["file"],
                span(row["start"], row["end"]),
                span(row["printed_start"], row["printed_end"]),
                row["confidence"] == "high",
            )
            for row in csv.DictReader(stream)
        ]


def locate_in_all_conditions(label: Label) -> list[Result]:
    with closing(pypdfium2.PdfDocument(label.path)) as pdf:
        structure = Structure(pdf)
        finding = examine_structure(structure, Metadata())
        pages_read = len(structure.pages_read)
        results = [Result(label, AS_PUBLISHED, label.span, finding.section, pages_read)]
        for condition, ablate in ABLATIONS.items():
            if case := ablate(structure, label.span):
                finding = examine_structure(case[0], Metadata())
                results.append(Result(label, condition, case[1], finding.section, 0))
    return results


def print_table(title: str, groups: dict[str, list[Result]]) -> None:
    print(f"\n{title:<44}{'files':>6}{'exact':>7}{'within 1':>10}{'invented':>10}")
    for name, results in groups.items():
        exact, near = (sum(result.within(pages) for result in results) for pages in (0, 1))
        invented = sum(r.expected is None and r.found is not None for r in results)
        print(f"{name:<44}{len(results):>6}{exact:>7}{near:>10}{invented:>10}")


def by_confidence(results: list[Result]) -> dict[str, list[Result]]:
    levels = ("high", "medium", "low")
    return {level: [r for r in results if r.section.confidence == level] for level in levels}


def _meant(path: Path, recorded: tuple[int, int]) -> Span:
    """The positions that `extract` suggests for a range."""
    return read(path, [], Engine.PDFIUM, Depth.LAYER, (), [recorded]).checked[recorded]


def print_numbering(labels: Iterable[Label]) -> None:
    mapped, noticed, alarms = [], [], []
    for label in labels:
        if label.span is None:
            continue
        with closing(pypdfium2.PdfDocument(label.path)) as pdf:
            alarms.append(_meant(label.path, label.span) is not None)
            if label.printed:
                mapped.append(to_positions(pdf, [label.printed]).ranges == (label.span,))
            if label.printed and label.printed != label.span:
                noticed.append(_meant(label.path, label.printed) == label.span)
    print(f"\nprinted ranges mapped exactly: {sum(mapped)} of {len(mapped)}")
    print(f"printed ranges noticed when given as positions: {sum(noticed)} of {len(noticed)}")
    print(f"false alarms on correct ranges: {sum(alarms)} of {len(alarms)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=PARTS, help="leave the other part unseen")
    parser.add_argument("--wrong", action="store_true", help="list the wrong answers")
    options = parser.parse_args()

    labels = [label for label in read_labels(options.folder) if options.part in (None, label.part)]
    results = [result for label in labels for result in locate_in_all_conditions(label)]
    published = [result for result in results if result.condition == AS_PUBLISHED]
    altered = [result for result in results if result.condition != AS_PUBLISHED]
    groups = {part: [r for r in published if r.label.part == part] for part in PARTS}
    groups["high-confidence labels"] = [r for r in published if r.label.certain]
    print_table(AS_PUBLISHED, {**groups, "all": published})
    print_table("confidence, as published", by_confidence(published))
    print_table("altered", {c: [r for r in altered if r.condition == c] for c in ABLATIONS})
    print_table("confidence, altered", by_confidence(altered))
    print_numbering(labels)
    print(f"pages read as published: {sum(result.pages_read for result in published)}")
    for r in results if options.wrong else ():
        if not r.within(0):
            print(f"{r.label.path.name}, {r.condition}: {r.expected}, not {r.found}", end=" ")
            print(f"[{r.section.confidence}] {r.section.evidence}")


if __name__ == "__main__":
    main()
