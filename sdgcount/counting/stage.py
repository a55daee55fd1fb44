"""Count the extracted text, unless the same text was counted the same way before."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import tee

from sdgcount.builds import build_id
from sdgcount.execution.graphs import BAG_MODULES
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import is_remote
from sdgcount.study.options import CountOptions
from sdgcount.study.selection import select
from sdgcount.study.term_file import load_terms
from sdgcount.text.terms import COLUMNS, TermList
from sdgcount.workspace import columns, folder
from sdgcount.workspace.folder import Record, Workspace
from sdgcount.workspace.records import Extracted

STAGE = "count"


@dataclass(frozen=True)
class CountSummary:
    reports: int
    words: int
    mentions: int
    failed: int
    unchanged: bool


def count(options: CountOptions, workspace: Workspace, workers: Workers) -> CountSummary:
    """Count the text of the folder `--from`, or else its own, into `workspace`."""
    terms, only, force = load_terms(options.terms), options.only, options.force
    source = Workspace(options.source) if options.source else workspace
    extracted = source.required_record("extract")
    with workspace.writing():
        earlier = workspace.record(STAGE) or {}
        record: Record = {
            "build": build_id(),
            "extract": extracted["id"],
            "from": _address(source, workspace),
            "terms": {"name": terms.name, "hash": terms.digest, "weighted": terms.weighted},
            "min_share": options.min_share,
            "only": _chosen(source, only, earlier),
        }
        unchanged = not force and record.items() <= earlier.items() and _intact(workspace, earlier)
        if unchanged:
            source.check_text()
        record = earlier if unchanged else _recount(workspace, source, terms, workers, record)
    return CountSummary(**record["totals"], unchanged=unchanged)


def _chosen(source: Workspace, only: Sequence[str], earlier: Record) -> list[str] | None:
    """The text files to count, or None for all. Those counted before stay, on the new terms."""
    if not only:
        return None
    reports = select([(r.names, r.text_file) for r in source.extracted()], only, lambda r: r[0])
    if earlier and earlier["only"] is None:
        return None
    return sorted({text_file for _, text_file in reports}.union(earlier.get("only", ())))


def _address(source: Workspace, workspace: Workspace) -> str | None:
    """Relative where possible, so that the two folders can move together."""
    if is_remote(source.root) or is_remote(workspace.root):
        address = str(source.root if is_remote(source.root) else source.root.resolve())
        return None if source.root == workspace.root else address
    here, there = workspace.root.resolve(), source.root.resolve()
    address = os.path.relpath(there, here) if here.drive == there.drive else str(there)
    return None if here == there else address.replace(os.sep, "/")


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
    workers.prepare("sdgcount.counting.tally", *BAG_MODULES, total_bytes=size)
    # Arrow and Dask are slow to import, and a run that changes nothing needs neither.
    from sdgcount.counting import figures
    from sdgcount.counting.bags import tally_reports
    from sdgcount.workspace.evidence import evidence_writer

    reports, ahead = tee(source.extracted())
    maker, carried = figures.RowMaker(terms, record["min_share"]), extracted["carried"]
    totals = {"reports": 0, "words": 0, "mentions": 0, "failed": 0}

    with workspace.replacing(STAGE) as files:
        files.table(folder.TERMS, COLUMNS)(term.cells() for term in terms.rows)
        add_company = files.table(
            folder.COMPANIES, [*columns.COMPANIES, *map(columns.carried_name, carried)]
        )
        counts = files.open(folder.COUNTS, columns.COUNTS)
        goals = files.open(folder.GOALS, columns.GOALS)
        words = files.open(folder.WORDS, columns.WORDS)
        with evidence_writer(files.open(folder.EVIDENCE)) as evidence:
            wanted = filter(is_wanted, ahead)
            tallies = tally_reports(wanted, size, source, terms, workers, evidence.add)
            for report in reports:
                if is_wanted(report):
                    tally = next(tallies)
                    rows = maker.from_tally(report, tally)
                    words.write(tally.word_rows)
                else:
                    rows = maker.without_text(report)
                counts.write(rows.counts)
                goals.write(rows.goals)
                cells, own = (
                    map(rows.figures.get, columns.FIGURES),
                    map(report.carried.get, carried),
                )
                add_company([(*report.key, rows.status, *cells, report.message, *own)])
                evidence.end_report()
                totals["reports"] += "words" in rows.figures
                totals["failed"] += bool(report.error)
                for name in ("words", "mentions"):
                    totals[name] += rows.figures.get(name, 0)
        record |= {"totals": totals, "files": files.stamps()}
        # A ranking of the old counts must not stay beside the new ones.
        files.commit(record, (workspace.record("report") or {}).get("files", ()))
    return record
