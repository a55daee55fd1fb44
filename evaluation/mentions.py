"""The commonest mentions, and a sample to read: `python -m evaluation.mentions FOLDER`.

The share of the sample that is about its goal estimates the precision of the counts.
"""

import argparse
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from evaluation.labels_reports import Report, read_reports
from sdgcount.study.term_file import load_terms
from sdgcount.text.matching import Matcher, matcher_for
from sdgcount.text.prescribed import is_prescribed
from sdgcount.text.terms import Term
from sdgcount.text.tokens import tokenise

CONTEXT_WORDS = 12


@dataclass(frozen=True)
class Mention:
    term: Term
    file: str
    page: int
    prescribed: bool
    context: str


def find_mentions(matcher: Matcher, report: Report) -> list[Mention]:
    mentions = []
    for index in report.section:
        text = report.pages[index]
        tokens, prescribed = tokenise([text.encode()]), is_prescribed(text)
        found = matcher.mentions(matcher.candidates(tokens))
        for first, length, row in zip(found.first, found.length, found.term, strict=True):
            start, end = tokens.starts[first], tokens.ends[first + length - 1]
            left = tokens.starts[max(first - CONTEXT_WORDS, 0)]
            right = tokens.ends[min(first + length + CONTEXT_WORDS, len(tokens)) - 1]
            data = tokens.data
            marked = b"%s[[%s]]%s" % (data[left:start], data[start:end], data[end:right])
            context = " ".join(marked.decode().split())
            term = matcher.terms.rows[row]
            mentions.append(Mention(term, report.file, index + 1, prescribed, context))
    return mentions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terms", default="sdg", help="a built-in list or a term file")
    parser.add_argument("--top", type=int, default=30)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    matcher = matcher_for(load_terms(arguments.terms))
    mentions = [m for r in read_reports(arguments.folder) for m in find_mentions(matcher, r)]

    pages = {(m.file, m.page) for m in mentions if m.prescribed}
    on_them = sum(mention.prescribed for mention in mentions)
    print(f"{len(mentions):,} mentions, of which {on_them:,} on {len(pages)} prescribed pages\n")
    for term, count in Counter(m.term for m in mentions).most_common(arguments.top):
        print(f"{count:6}  goal {term.goal}  {term.name}")
    print()
    sample = random.Random(arguments.seed).sample(mentions, min(arguments.sample, len(mentions)))
    for number, m in enumerate(sample, 1):
        print(f"{number}\t{m.file} p.{m.page}\tgoal {m.term.goal}\t{m.context}")


if __name__ == "__main__":
    main()
