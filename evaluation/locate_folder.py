"""How often `locate` gets company, year and pages right, under other names and layouts too.

    python -m evaluation.locate_folder FOLDER [--only REGEX] [--wrong]

FOLDER holds `answers.csv` (company, year, file, start, end) and `pdf/`.
"""

import argparse
import csv
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from sdgcount.locating.company_list import CompanyList
from sdgcount.locating.filenames import read_file_names
from sdgcount.locating.finder import examine_file
from sdgcount.locating.findings import Finding, FolderFile
from sdgcount.locating.rows import Located, make_rows

Answer = Mapping[str, str]


def _noise(answer: Answer) -> str:
    return hashlib.sha256(answer["file"].encode()).hexdigest()[:10]


def _initials(answer: Answer) -> str:
    words = re.findall(r"\w+", answer["company"])
    return "".join(word[0] for word in words) if len(words) > 2 else "".join(words)


LAYOUTS: dict[str, Callable[[Answer, int], str]] = {
    "as saved": lambda a, n: a["file"],
    "random names": lambda a, n: f"{_noise(a)}.pdf",
    "download (N)": lambda a, n: f"download ({n}).pdf",
    "company/N": lambda a, n: f"{a['company']}/{n}.pdf",
    "year/random": lambda a, n: f"{a['year']}/{_noise(a)}.pdf",
    "country/N_initials_year": lambda a, n: f"Singapore/{n}_{_initials(a)}_{a['year']}.pdf",
}


def locate_as(
    layout: str, answers: list[Answer], findings: Mapping[str, Finding]
) -> list[tuple[Answer, Located]]:
    renamed = {LAYOUTS[layout](a, n): a for n, a in enumerate(sorted(answers, key=_noise), 1)}
    names = read_file_names(renamed)
    files = (FolderFile(n, findings[a["file"]], names[n]) for n, a in sorted(renamed.items()))
    rows = make_rows(files, CompanyList(), whole=False)
    return [(renamed[row.file.path], row) for row in rows]


def faults(pairs: list[tuple[Answer, Located]]) -> list[list[str]]:
    """A company is right under the name that most of its files have, if that is its own alone."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for answer, row in pairs:
        given[answer["company"]][row.identity.company] += 1
    usual = {company: names.most_common(1)[0][0] for company, names in given.items()}
    found = []
    for answer, row in pairs:
        cells, name = row.cells(), usual[answer["company"]]
        is_own = list(usual.values()).count(name) == 1 and name[0] == answer["company"][0]
        wrong = ["company"] * (cells["company"] != name or not is_own)
        found.append(wrong + [c for c in ("year", "start", "end") if str(cells[c]) != answer[c]])
    return found


def report(answers: list[Answer], findings: Mapping[str, Finding], only: str, wrong: bool) -> None:
    print(f"{'':<26}{'files':>6}{'right':>7}{'high':>6}{'right':>7}{'to check':>10}")
    for layout in LAYOUTS:
        pairs = locate_as(layout, answers, findings)
        scored = [
            (answer, row, own)
            for (answer, row), own in zip(pairs, faults(pairs), strict=True)
            if re.search(only, answer["file"])
        ]
        right = [not own for _, _, own in scored]
        high = [not own for _, row, own in scored if row.confidence == "high"]
        doubts = sum(bool(row.doubts) for _, row, _ in scored)
        print(f"{layout:<26}{len(right):>6}{sum(right):>7}{len(high):>6}{sum(high):>7}{doubts:>10}")
        for answer, row, own in scored if wrong else ():
            if own or row.doubts:
                cells = map(row.cells().get, ("company", "year", "start", "end", "confidence"))
                print("   ", answer["file"], own, *cells, row.doubts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="score only the files whose names match")
    parser.add_argument("--wrong", action="store_true", help="list wrong and doubtful rows")
    options = parser.parse_args()
    with (options.folder / "answers.csv").open(encoding="utf-8-sig", newline="") as stream:
        answers: list[Answer] = list(csv.DictReader(stream))
    folder = options.folder / "pdf"
    findings = {answer["file"]: examine_file(folder / answer["file"]) for answer in answers}
    report(answers, findings, options.only, options.wrong)


if __name__ == "__main__":
    main()
