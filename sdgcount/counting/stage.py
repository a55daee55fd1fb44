"""Count the extracted text, unless the same text was counted the same way before."""

import logging
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import tee

from sdgcount.builds import build_id
from sdgcount.counting.boilerplate import common_wording
from sdgcount.counting.corpus import Corpus
from sdgcount.counting.figures import CountTables
from sdgcount.counting.folding import tally_reports
from sdgcount.counting.tally import CountingRules
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import Address, is_remote, resolve
from sdgcount.study.options import CountOptions
from sdgcount.study.selection import select
from sdgcount.study.term_file import BUILT_IN, load_terms
from sdgcount.text.terms import TermList
from sdgcount.workspace import layout
from sdgcount.workspace.evidence import EvidenceWriter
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


def count(
    options: CountOptions, workspace: Workspace, workers: Workers, terms: TermList | None = None
) -> CountSummary:
    """Count the text of the folder `--from`, or else its own, into `workspace`."""
    terms, only, force = terms or load_terms(options.terms), options.only, options.force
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
            totals = earlier["totals"]
        else:
            corpus = Corpus(source, frozenset(record["only"] or ()), terms, workers)
            totals = _recount(workspace, corpus, record)
    return CountSummary(**totals, terms=terms.name, unchanged=unchanged)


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
    return record | {"file": link_to(resolve(address), workspace.root), "content": terms.content}


def _address(source: Workspace, workspace: Workspace) -> str | None:
    here, there = (
        path if is_remote(path) else path.resolve() for path in (workspace.root, source.root)
    )
    return None if here == there else address_from(here, there)


def _intact(workspace: Workspace, record: Record) -> bool:
    """Whether the count files are still there, and were not saved again by a spreadsheet."""
    return all(workspace.holds(name, stamp) for name, stamp in record["files"].items())


def _recount(workspace: Workspace, corpus: Corpus, record: Record) -> dict[str, int]:
    terms, substance = corpus.terms, record["substance"]
    common = common_wording(corpus) if substance else None
    rules = CountingRules(terms.digest, pickle.dumps(terms), substance, common)
    carried = corpus.source.required_record("extract")["carried"]
    reports, ahead = tee(corpus.source.extracted())
    with workspace.replacing(STAGE) as files:
        tables = CountTables(files, terms, record["min_share"], carried)
        streams = files.open(layout.EVIDENCE), files.open(layout.VERDICTS)
        evidence, blocks = EvidenceWriter(files.streams, *streams), corpus.blocks(ahead, substance)
        tallies = tally_reports(blocks, corpus.size(), rules, corpus.workers, evidence.add)
        for report in reports:
            tally = next(tallies) if report in corpus else None
            if tally:
                by, names = " and ".join(sorted(tally.workers)), [*report.files, report.text_file]
                log.debug("%s counted %s (%s)", by, report.label, ", ".join(names))
            tables.add(report, tally)
            evidence.end_report()
        compared = len(common.companies) if common else 0
        files.commit(record | {"totals": tables.totals, "compared": compared})
    for later in ("report", "validate"):  # what was made of the old counts must not stay
        workspace.withdraw(later)
    return tables.totals
