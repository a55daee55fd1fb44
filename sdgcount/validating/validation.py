"""The `validate` command: score filled sheets by the folder's list, and keep the result."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from sdgcount.errors import OutputError, UsageError
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import content_id, resolve
from sdgcount.files.writing import BOM, csv_bytes
from sdgcount.study.options import CodingUnit, SampleOptions, ValidateOptions
from sdgcount.text.terms import TermList
from sdgcount.validating.design import NAME, Design, corpus_id
from sdgcount.validating.disagreements import disagreements
from sdgcount.validating.filled_sheet import read_sheets
from sdgcount.validating.pooling import Pool, pool
from sdgcount.validating.scores import scores, summary
from sdgcount.validating.stratified import draw
from sdgcount.validating.verdicts import terms_of, verdicts_on
from sdgcount.workspace import layout
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results, frame_rows

log = logging.getLogger(__name__)
STAGE = "validate"


@dataclass(frozen=True)
class Validated:
    scores: pd.DataFrame
    disagreements: pd.DataFrame
    summary: str
    written: list[Path]


def validate(options: ValidateOptions) -> Validated:
    if not options.sheets:
        raise UsageError("give at least one filled coding sheet")
    workspace = Workspace(options.out)
    results = Results(workspace)
    results.check_current()
    terms = terms_of(results)
    paths = list(map(resolve, options.sheets))
    coders, designs = read_sheets(paths, partial(_find_design, results, terms))
    pooled = pool(coders, designs)
    _warn_of_uncoded(pooled)
    verdicts = verdicts_on([text.item for text in pooled.texts], pooled.unit, terms)
    table, differing = scores(pooled, verdicts.depths), disagreements(pooled, verdicts)
    said = summary(pooled, table, _scope(workspace, designs.values()))
    if any(design.terms != terms.digest for design in designs.values()):
        said += " The sample was drawn under another term list than the one scored."

    tables = {layout.VALIDATION: table, layout.DISAGREEMENTS: differing}
    if workspace.is_read_only:
        log.warning("%s is read-only, so %s is not written", workspace.root, layout.VALIDATION)
        return Validated(table, differing, said, [])
    sheets = [[coder.path.name, content_id(coder.path)] for coder in coders]
    record = {"unit": pooled.unit, "samples": list(designs), "sheets": sheets}
    with workspace.writing(), workspace.replacing(STAGE) as files:
        if workspace.record("count") != results.record:
            raise OutputError(f"another sdgcount has just counted {workspace.root}: run again")
        for name, frame in tables.items():
            files.open(name).write(BOM + csv_bytes(frame_rows(frame)))
        # A paper may report on passages and on sentences, which are validated one after the other.
        summaries = (workspace.record(STAGE) or {}).get("summaries", {}) | {pooled.unit: said}
        together = " ".join(summaries[unit] for unit in sorted(summaries))
        files.commit({"summary": together, "summaries": summaries, **record})
    return Validated(table, differing, said, [workspace / name for name in tables])


def _find_design(results: Results, terms: TermList, name: str) -> Design | None:
    """One that is lost, as with a folder that was deleted and made anew, is drawn again."""
    if design := Design.load(name, [results.workspace, results.source]):
        return design
    parts = NAME.fullmatch(name)
    assert parts
    [unit] = (unit for unit in CodingUnit if unit.startswith(parts["unit"]))
    with suppress(UsageError):
        options = SampleOptions(size=int(parts["size"]), seed=int(parts["seed"]), unit=unit)
        with Workers(options) as workers:
            design = draw(results, terms, options, workers)
    if not design or design.name != name:
        return None
    log.info("Drew the sample %s again, as its design was missing", name)
    if not results.workspace.is_read_only:
        design.save(results.workspace)
    return design


def _warn_of_uncoded(pooled: Pool) -> None:
    if any(pooled.lacks_kind.values()):
        log.warning("Too few rows are coded for most figures, which stay empty: code more")
    elif pooled.uncoded:
        log.warning(
            "No row is coded yet of those drawn for: %s. Such a goal has no figures of its own, "
            "and other texts stand for these in the rest: code more rows",
            "; ".join(dict.fromkeys(pooled.uncoded)),
        )


def _scope(workspace: Workspace, designs: Collection[Design]) -> str:
    for design in designs:
        with suppress(UsageError):  # --only picks no report any more
            if corpus_id(Results(workspace, design.only)) == design.corpus:
                continue
        log.warning(
            "The reports or their text have changed since sample %s was drawn. The figures "
            "are of the text as it was then: draw a new sample for the study as it is",
            design.name,
        )
        return ", drawn before the reports or their text last changed,"
    return " from a part of the reports" if any(design.only for design in designs) else ""
