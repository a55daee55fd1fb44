"""The extracted text that is to be counted, as blocks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sdgcount.counting.blocks import Block, Owner, StoredText
from sdgcount.execution.workers import Workers
from sdgcount.study.pages_file import Coverage
from sdgcount.text.terms import TermList
from sdgcount.text.wording import LONGEST_REUSED
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.stored_text import BLOCK_BYTES, read_blocks


@dataclass(frozen=True)
class Corpus:
    source: Workspace
    only: frozenset[str]
    """The text files to count, or none for all."""
    terms: TermList
    workers: Workers

    def __contains__(self, report: Extracted) -> bool:
        return bool(report.text_file) and (not self.only or report.text_file in self.only)

    def __iter__(self) -> Iterator[Extracted]:
        return (report for report in self.source.extracted() if report in self)

    def size(self) -> int:
        whole: int = self.source.required_record("extract")["text_bytes"]
        return sum(report.text_bytes for report in self) if self.only else whole

    def blocks(self, reports: Iterable[Extracted], measures_reuse: bool) -> Iterator[Block]:
        """Reports come by company and year, so that of the year before is the last one."""
        before = None
        for number, report in enumerate(reports):
            if report in self:
                earlier = before if measures_reuse and before and _follows(report, before) else None
                yield from self.cut(report, number, tuple(self.cut(earlier)) if earlier else ())
            before = report

    def cut(
        self, report: Extracted, number: int = 0, earlier: tuple[Block, ...] = ()
    ) -> Iterator[Block]:
        """At least one block, and only a report without text has an empty one."""
        owner = Owner(number, *report.key, report.text_bytes, bool(earlier))
        prescribed = tuple(place for place, note in report.notes.items() if note.prescribed)
        path = self.source.current(report.text_file)
        is_one_block = report.text_bytes <= BLOCK_BYTES and not report.stretches[1:]
        if is_one_block and self.workers.can_open(path):
            stored = StoredText(path, report.text_hash, self.source.changed_text_advice)
            yield Block(owner, report.text_bytes, prescribed, stored, earlier=earlier)
            return
        for offset, page, data in read_blocks(report, self.source, self.terms, BLOCK_BYTES):
            last = page + data.count(b"\f")
            tables = prescribed[bisect_left(prescribed, page) : bisect_right(prescribed, last)]
            yield Block(owner, len(data), tables, data, offset, page, earlier)


def _follows(report: Extracted, before: Extracted) -> bool:
    is_next = bool(before.year) and report.key == (before.company, (before.year or 0) + 1)
    is_whole = before.coverage != Coverage.CUT_SHORT and before.text_bytes > before.page_count
    return is_next and is_whole and max(report.text_bytes, before.text_bytes) <= LONGEST_REUSED
