"""How closely extracted text matches what a reader sees.

    python -m evaluation.reading FOLDER [--out DIR] [--cases FILE] [--peer]

FOLDER holds pages.csv, clean-pages.csv, hard-pages.csv and pdf/. With --out, a finished
extraction there is used again. FILE lists pages with a phrase and the count that a reader sees
(file, page, phrase, count, kind). Its paths start at FOLDER's parent, and its default is
reading/cases.csv there.
"""

import argparse
import csv
import re
import tempfile
from collections import Counter
from pathlib import Path

import sdgcount
from benchmarks.peers.pdf_script import liteparse
from sdgcount.text.matching import Matcher
from sdgcount.text.terms import Term, TermList
from sdgcount.text.tokens import tokenise
from sdgcount.workspace.folder import Workspace

RECOVERED = 0.85
TOLERANCE = 0.2

Texts = dict[tuple[str, int], str]


def labelled(path: Path, texts: Texts) -> list[tuple[dict[str, str], str]]:
    with path.open(encoding="utf-8-sig") as table:
        return [(row, texts[row["file"], int(row["page"])]) for row in csv.DictReader(table)]


def listed(cell: str) -> Counter[str]:
    return Counter({word: int(count) for word, count in (p.split(":") for p in cell.split())})


def words(text: str) -> Counter[str]:
    return Counter(tokenise([text.encode()]).words())


def say(what: str, outcomes: list[tuple[dict[str, str], bool, object]]) -> None:
    print(f"{what}: {sum(passed for _, passed, _ in outcomes)} of {len(outcomes)}")
    for row, passed, found in outcomes:
        if not passed:
            print(f"  {row['file']} page {row['page']}: {found}")


def evaluate(folder: Path, out: Path) -> None:
    sections = sdgcount.extract(folder / "pages.csv", folder / "pdf", out)
    texts: Texts = {}
    for report in Workspace(out).extracted():
        pages = (out / report.text_file).read_text("utf-8").split("\f")
        texts |= {report.page_at(place): text for place, text in enumerate(pages)}

    judge(folder, texts)
    total, by_ocr, left = sections[["pages", "ocr_pages", "unread_pages"]].sum()
    print(f"pages sent to OCR: {by_ocr} of {total} ({by_ocr / total:.1%}); left unread: {left}")


def judge(folder: Path, texts: Texts) -> None:
    classic = set(sdgcount.terms("classic")["term"])
    clean = [
        (row, found == listed(row["counts"]), dict(found))
        for row, text in labelled(folder / "clean-pages.csv", texts)
        for found in [Counter({w: n for w, n in words(text).items() if w in classic})]
    ]
    say("clean pages with exactly their counts", clean)

    unread, hidden = [], []
    for row, text in labelled(folder / "hard-pages.csv", texts):
        if row["fault"] == "unread":
            wanted = listed(row["commonest_visible"])
            share = (words(text) & wanted).total() / wanted.total()
            unread.append((row, share >= RECOVERED, f"{share:.0%}"))
        else:
            error = len(re.findall(r"[^\W\d_]{3,}", text)) / int(row["visible_words"]) - 1
            hidden.append((row, abs(error) <= TOLERANCE, error))
    say(f"unread pages with {RECOVERED:.0%} of their commonest words", unread)
    say(f"hidden pages within {TOLERANCE:.0%} of their visible words", hidden)
    print(f"  largest error: {max(abs(error) for _, _, error in hidden):.1%}")


def evaluate_peer(folder: Path) -> None:
    """LiteParse on the labelled pages."""
    places = set()
    for name in ("clean-pages.csv", "hard-pages.csv"):
        with (folder / name).open(encoding="utf-8-sig") as table:
            places |= {(row["file"], int(row["page"])) for row in csv.DictReader(table)}
    judge(folder, {(f, n): liteparse(str(folder / "pdf" / f), n, n) for f, n in sorted(places)})


def evaluate_cases(cases: Path, root: Path, scratch: Path) -> None:
    with cases.open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    places = sorted({(row["file"], row["page"]) for row in rows})
    with (scratch / "pages.csv").open("w", encoding="utf-8", newline="") as table:
        listing = [(f"case {i}", file, page, page) for i, (file, page) in enumerate(places)]
        csv.writer(table).writerows([("company", "file", "start", "end"), *listing])
    sdgcount.extract(scratch / "pages.csv", root, scratch / "cases")
    texts = {
        places[int(report.company.split()[1])]: (scratch / "cases" / report.text_file).read_bytes()
        for report in Workspace(scratch / "cases").extracted()
    }
    outcomes = []
    for row in rows:
        matcher = Matcher(TermList("case", (Term(row["phrase"], 1),)))
        tokens = tokenise([texts[row["file"], row["page"]]])
        found = len(matcher.mentions(matcher.candidates(tokens)).term)
        outcomes.append((row, found == int(row["count"]), f"{row['phrase']} {found} times"))
    say("known faults with the right count", outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--cases", type=Path)
    parser.add_argument("--peer", action="store_true", help="judge LiteParse instead")
    options = parser.parse_args()
    if options.peer:
        evaluate_peer(options.folder)
        return
    with tempfile.TemporaryDirectory() as scratch:
        evaluate(options.folder, options.out or Path(scratch) / "out")
        root = options.folder.resolve().parent
        if (cases := options.cases or root / "reading" / "cases.csv").exists() or options.cases:
            evaluate_cases(cases, root, Path(scratch))


if __name__ == "__main__":
    main()
