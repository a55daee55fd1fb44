"""Count the extracted text, unless the same text was counted the same way before."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import tee

from sdgcount.builds import build_id
from sdgcount.counting import figures
from sdgcount.counting.blocks import Block, blocks_of
from sdgcount.counting.folding import tally_reports
from sdgcount.counting.repetition import common_wording
from sdgcount.counting.tally import CountingRules
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import Address, content_id, is_remote, resolve
from sdgcount.study.options import CountOptions
from sdgcount.study.pages_file import Coverage
from sdgcount.study.selection import select
from sdgcount.study.term_file import BUILT_IN, load_terms
from sdgcount.text.terms import COLUMNS, TermList
from sdgcount.text.wording import LONGEST_REUSED
from sdgcount.workspace import columns, layout
from sdgcount.workspace.evidence import evidence_writer
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.origins import address_from, link_to
from sdgcount.workspace.publishing import Record

log = logging.getLogger(__name__)
STAGE = "count"


@dataclass(frozen=True)
class CountSummary:
    reports: int
    words: int
    mentions: int
    failed: int
    terms: str
    unchanged: bool


def count(options: CountOptions, workspace: Workspace, workers: Workers) -> CountSummary:
    """Count the text of the folder `--from`, or else its own, into `workspace`."""
    terms, only, force = load_terms(options.terms), options.only, options.force
    source = Workspace(options.source) if options.source else workspace
    extracted = source.required_record("extract")
    source.check_inputs("extract")
    with workspace.writing():
        earlier = workspace.record(STAGE) or {}
        record: Record = {
            "build": build_id(),
            "extract": extracted["id"],
            "from": _address(source, workspace),
            "terms": _terms_record(terms, options.terms, workspace),
            "min_share": options.min_share,
            "substance": options.substance or terms.weighted,
            "only": _chosen(source, only, earlier),
        }
        unchanged = not force and record.items() <= earlier.items() and _intact(workspace, earlier)
        if unchanged:
            source.check_text()
        record = earlier if unchanged else _recount(workspace, source, terms, workers, record)
    return CountSummary(**record["totals"], terms=terms.name, unchanged=unchanged)


def _chosen(source: Workspace, only: Sequence[str], earlier: Record) -> list[str] | None:
    """The text files to count, or None for all. Those counted before stay, on the new terms."""
    if not only:
        return None
    reports = select([(r.names, r.text_file) for r in source.extracted()], only, lambda r: r[0])
    if earlier and earlier["only"] is None:
        return None
    return sorted({text_file for _, text_file in reports}.union(earlier.get("only", ())))


def _terms_record(terms: TermList, address: Address, workspace: Workspace) -> Record:
    record = {"name": terms.name, "hash": terms.digest, "weighted": terms.weighted}
    if address in BUILT_IN:
        return record
    file = resolve(address)
    return record | {"file": link_to(file, workspace.root), "content": content_id(file)}


def _address(source: Workspace, workspace: Workspace) -> str | None:
    here, there = (
        path if is_remote(path) else path.resolve() for path in (workspace.root, source.root)
    )
    return None if here == there else address_from(here, there)


def _intact(workspace: Workspace, record: Record) -> bool:
    """Whether the count files are still there, and were not saved again by a spreadsheet."""
    return all(workspace.holds(name, stamp) for name, stamp in record["files"].items())


def _recount(
    workspace: Workspace, source: Workspace, terms: TermList, workers: Workers, record: Record
) -> Record:
    only = record["only"] and set(record["only"])
    extracted = source.required_record("extract")

    def is_wanted(report: Extracted) -> bool:
        return bool(report.text_file) and (not only or report.text_file in only)

    size = (
        sum(r.text_bytes for r in filter(is_wanted, source.extracted()))
        if only
        else extracted["text_bytes"]
    )
    cut = partial(blocks_of, source=source, terms=terms, workers=workers)
    substance = record["substance"]
    common = (
        common_wording(lambda: filter(is_wanted, source.extracted()), cut, workers)
        if substance
        else None
    )
    method = CountingRules(terms.digest, pickle.dumps(terms), substance, common)
    reports, ahead = tee(source.extracted())
    maker, carried = figures.RowMaker(terms, record["min_share"]), extracted["carried"]
    totals = {"reports": 0, "words": 0, "mentions": 0, "failed": 0}

    with workspace.replacing(STAGE) as files:
        files.table(layout.TERMS, COLUMNS)(term.cells() for term in terms.rows)
        header = columns.companies(carried_names := columns.carried_names(carried))
        add_company = files.table(layout.COMPANIES, header)
        counts = files.open(layout.COUNTS, columns.COUNTS)
        goals = files.open(layout.GOALS, columns.GOALS)
        words = files.open(layout.WORDS, columns.WORDS)
        with evidence_writer(files.open(layout.EVIDENCE), files.open(layout.VERDICTS)) as evidence:
            blocks = _blocks(ahead, is_wanted, cut, method.substance)
            tallies = tally_reports(blocks, size, method, workers, evidence.add)
            for report in reports:
                if is_wanted(report):
                    tally = next(tallies)
                    names = ", ".join([*report.files, report.text_file])
                    by = " and ".join(sorted(tally.workers))
                    log.debug("%s counted %s (%s)", by, report.label, names)
                    rows = maker.from_tally(report, tally)
                    words.write(tally.word_rows)
                else:
                    rows = maker.without_text(report)
                counts.write(rows.counts)
                goals.write(rows.goals)
                cells = rows.cells | dict(
                    zip(carried_names, map(report.carried.get, carried), strict=True)
                )
                cells |= {"company": report.company, "year": report.year, "message": report.message}
                add_company([list(map(cells.get, header))])
                evidence.end_report()
                totals["reports"] += "words" in rows.cells
                totals["failed"] += bool(report.error)
                for name in ("words", "mentions"):
                    totals[name] += rows.cells.get(name, 0)
        compared = len(method.common.companies) if method.common else 0
        files.commit(record := record | {"totals": totals, "compared": compared})
    for later in ("report", "validate"):  # what was made of the old counts must not stay
        workspace.withdraw(later)
    return record


def _blocks(
    reports: Iterable[Extracted],
    is_wanted: Callable[[Extracted], bool],
    cut: Callable[..., Iterator[Block]],
    measures_reuse: bool,
) -> Iterator[Block]:
    """Reports come by company and year, so that of the year before is the last one."""
    before = None
    for number, report in enumerate(reports):
        if is_wanted(report):
            follows = measures_reuse and before and _follows(report, before)
            yield from cut(report, number, tuple(cut(before)) if follows else ())
        before = report


def _follows(report: Extracted, before: Extracted) -> bool:
    is_next = bool(before.year) and report.key == (before.company, (before.year or 0) + 1)
    is_whole = before.coverage != Coverage.CUT_SHORT and before.text_bytes > before.page_count
    return is_next and is_whole and max(report.text_bytes, before.text_bytes) <= LONGEST_REUSED
