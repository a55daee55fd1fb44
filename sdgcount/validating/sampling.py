"""The `sample` command: draw texts by strata, keep the design, and write the blind sheet."""

import hashlib
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from sdgcount.errors import InputError, OutputError, UsageError
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import resolve
from sdgcount.files.writing import BOM, csv_bytes, replacing
from sdgcount.study.options import SampleOptions
from sdgcount.validating import instructions
from sdgcount.validating.blank_sheet import coding_workbook, sheet_rows
from sdgcount.validating.design import ID, Design
from sdgcount.validating.filled_sheet import read_sheet
from sdgcount.validating.stratified import draw
from sdgcount.validating.verdicts import terms_of
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results

log = logging.getLogger(__name__)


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
    design = draw(results, terms_of(results), options, workers)
    if (size := len(design.items)) < options.size:
        log.warning("The reports have only %d %ss, so the sheet has them all", size, design.unit)
    header, *rows = table = sheet_rows(design)
    is_csv = path.suffix.lower() == ".csv"
    data = BOM + csv_bytes(table) if is_csv else coding_workbook(design)
    with workspace.writing():
        _check_blank(path, workspace)  # again, as the draw may have taken a while
        earlier = Design.load(design.name, [workspace]) or design
        blank = sorted({*earlier.blank_sheets, hashlib.sha256(data).hexdigest()})
        replace(design, blank_sheets=blank).save(workspace)  # first: no sheet without its design
        with replacing(path) as stream:
            stream.write(data)
    written = [path]
    if is_csv:  # which has no second sheet for the instructions
        name = f"{path.name.removesuffix(path.suffix)}-{design.unit}-instructions.txt"
        written.append(path.parent / name)
        if not written[1].exists():  # the researcher may have added to them
            with replacing(written[1]) as stream:
                stream.write(BOM + instructions.as_text(design.unit).encode())
    return Sampled(design, pd.DataFrame(rows, columns=header), written)


def _check_blank(path: Path, workspace: Workspace) -> None:
    """Only a sheet that is byte for byte as `sample` wrote it can hold nobody's work."""
    if not path.exists():
        return
    with suppress(InputError, OutputError):
        found = next(filter(None, (ID.fullmatch(row["id"]) for row in read_sheet(path).rows)), None)
        design = found and Design.load(found["name"], [workspace])
        if design and hashlib.sha256(path.read_bytes()).hexdigest() in design.blank_sheets:
            return
    raise UsageError(
        f"{path} exists and may hold someone's work, so it is left alone: give another --sheet"
    )
