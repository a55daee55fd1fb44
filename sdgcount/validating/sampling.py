"""The `sample` command: draw texts by strata, keep the design, and write the blind sheet."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdgcount.errors import InputError, OutputError, UsageError
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import resolve
from sdgcount.files.writing import BOM, csv_bytes, replacing
from sdgcount.study.options import SampleOptions
from sdgcount.validating import instructions
from sdgcount.validating.allocation import allocate, merged_strata
from sdgcount.validating.blank_sheet import sheet_rows, workbook
from sdgcount.validating.census import DATED_TARGET, NEAR_MISS, NO_GOAL, take_census
from sdgcount.validating.design import ID, Design, Item, Stratum, corpus_id
from sdgcount.validating.filled_sheet import read_sheet
from sdgcount.validating.verdicts import terms_of
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results

log = logging.getLogger(__name__)
_NAMES = {DATED_TARGET: "dated target", NEAR_MISS: "near miss", NO_GOAL: "no goal"}


@dataclass(frozen=True)
class Sampled:
    design: Design
    rows: pd.DataFrame
    written: list[Path]


def sample(options: SampleOptions, workers: Workers) -> Sampled:
    workspace, path = Workspace(options.out), resolve(options.sheet)
    results = Results(workspace, options.only)
    results.check_current()
    _check_blank(path, workspace)
    design = _draw(results, options, workers)
    header, *rows = table = sheet_rows(design)
    is_csv = path.suffix.lower() == ".csv"
    data = BOM + csv_bytes(table) if is_csv else workbook(design)
    with workspace.writing():
        _check_blank(path, workspace)  # again, as the draw may have taken a while
        earlier = Design.load(design.name, [workspace]) or design
        blank = sorted({*earlier.blank_sheets, hashlib.sha256(data).hexdigest()})
        replace(design, blank_sheets=blank).save(workspace)  # first: no sheet without its design
        with replacing(path) as stream:
            stream.write(data)
    written = [path, *(_write_instructions(path, design.unit) if is_csv else ())]
    return Sampled(design, pd.DataFrame(rows, columns=header), written)


def _check_blank(path: Path, workspace: Workspace) -> None:
    """Only a sheet that is byte for byte as `sample` wrote it can hold nobody's work."""
    if not path.exists():
        return
    with suppress(InputError, OutputError):
        found = next(filter(None, (ID.fullmatch(row["id"]) for row in read_sheet(path).rows)), None)
        design = found and Design.load(found[1], [workspace])
        if design and hashlib.sha256(path.read_bytes()).hexdigest() in design.blank_sheets:
            return
    raise UsageError(
        f"{path} exists and may hold someone's work, so it is left alone: give another --sheet"
    )


def _write_instructions(sheet: Path, unit: str) -> list[Path]:
    """CSV has no second sheet for them. The researcher may have added to them."""
    path = sheet.parent / f"{sheet.name.removesuffix(sheet.suffix)}-{unit}-instructions.txt"
    if not path.exists():
        with replacing(path) as stream:
            stream.write(BOM + instructions.as_text(unit).encode())
    return [path]


def _draw(results: Results, options: SampleOptions, workers: Workers) -> Design:
    terms, unit = terms_of(results), str(options.unit)
    sizes, lowest = take_census(results, terms, unit, options.seed, options.size, workers)
    if not sizes.any():
        raise UsageError(f"the counted reports of {results.workspace.root} have no {unit}s to draw")
    if sizes.sum() < options.size:
        log.warning("The reports have only %d %ss, so the sheet has them all", sizes.sum(), unit)
    groups = merged_strata(sizes, options.size)
    strata = [
        Stratum(
            ", ".join(_NAMES.get(part, f"goal {part}") for part in sorted(group)),
            int(sizes[group].sum()),
            min(group) < NEAR_MISS,
        )
        for group in groups
    ]
    drawn = []
    for index, (group, number) in enumerate(
        zip(groups, allocate(strata, options.size), strict=True)
    ):
        own = lowest[np.isin(lowest["stratum"], group)]
        drawn.append(own[np.argsort(own["lot"])[:number]])
        drawn[-1]["stratum"] = index
    # Not in the order of the lots, which are lower in a larger stratum.
    shuffled = sorted(_items(results, np.concatenate(drawn)), key=lambda pair: pair[0])
    items, only = [item for _, item in shuffled], list(map(str, options.only))
    return Design(unit, options.seed, only, corpus_id(results), terms.digest, strata, items)


def _items(results: Results, drawn: NDArray[Any]) -> Iterator[tuple[bytes, Item]]:
    """Each with a second lot, which is independent of its first."""
    wanted = set(drawn["report"].tolist())
    for place, report in (pair for pair in results.reports() if pair[0] in wanted):
        with results.source.current(report.text_file).open("rb") as text:
            for lot, stratum, _, page, offsets in drawn[drawn["report"] == place].tolist():
                text.seek(int(offsets[0]))
                before, words, after = (text.read(n).decode() for n in np.diff(offsets).tolist())
                where = *report.key, *report.page_at(page), int(offsets[1])
                item = Item(stratum, *where, before, words, after)
                yield hashlib.sha256(str(lot).encode()).digest(), item
