"""Write the ranking and the panel, and the page and workbook where they are asked for."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sdgcount.builds import build_id
from sdgcount.errors import OutputError
from sdgcount.files.outputs import check_replaceable, is_same_file
from sdgcount.files.paths import resolve
from sdgcount.files.writing import BOM, csv_bytes, replacing
from sdgcount.reporting import views
from sdgcount.reporting.codebook import codebook, stata_file
from sdgcount.reporting.page import page_pieces
from sdgcount.study.options import PanelOptions, ReportOptions
from sdgcount.workspace import layout
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results, frame_rows

log = logging.getLogger(__name__)
STAGE = "report"


@dataclass(frozen=True)
class ReportSummary:
    view: pd.DataFrame
    results: Results
    written: list[Path]


def report(
    options: ReportOptions, workspace: Workspace, *, own_page: bool = False
) -> ReportSummary:
    """`only` and the goal narrow the view. The folder's own files always hold everything."""
    html, xlsx, dta = (resolve(p) if p else None for p in (options.html, options.xlsx, options.dta))
    results = Results(workspace, options.only, options.where, options.balanced)
    if html and not results.is_narrowed and is_same_file(html, workspace / layout.PAGE):
        html, own_page = None, True
    whole = Results(workspace) if results.is_narrowed else results
    whole.check_current()
    if xlsx:
        check_replaceable(xlsx, whole.inputs)
    view = views.table(results, options.by, options.goal)
    written = _write_own(
        whole, [layout.RANKING, layout.PANEL, layout.CODEBOOK, *[layout.PAGE] * own_page]
    )
    if html:
        _save(html, page_pieces(results))
    if xlsx:
        from sdgcount.reporting.workbook import workbook  # openpyxl is slow to import

        _save(xlsx, [workbook(results)])
    if dta:
        _save(dta, [stata_file(views.panel(results), codebook(results))])
    return ReportSummary(view, results, [*written, *filter(None, (html, xlsx, dta))])


def panel(options: PanelOptions) -> pd.DataFrame:
    results = Results(Workspace(options.out), options.only, options.where, options.balanced)
    results.check_current()
    return views.panel(results)


def _write_own(results: Results, names: list[str]) -> list[Path]:
    """Only what is missing or another sdgcount's: `count` removes these when the counts change."""
    workspace = results.workspace
    record = workspace.record(STAGE) or {}
    stamps = record.get("files", {})
    made_with = {"build": build_id(), "validate": workspace.record("validate")}
    is_outdated = not made_with.items() <= record.items()
    names = list(dict.fromkeys([*names, *(stamps if is_outdated else ())]))
    missing = [name for name in names if is_outdated or not workspace.holds(name, stamps.get(name))]
    for name in missing if not is_outdated else ():
        if name in stamps and name != layout.PAGE and (workspace / name).exists():
            log.warning(
                "%s was edited, and is left alone: delete it for a new one", workspace / name
            )
            names.remove(name)
    if missing := [name for name in missing if name in names]:
        if workspace.is_read_only:
            log.warning("%s is read-only, so %s is not written", workspace.root, missing[0])
            return []
        makers: dict[str, Callable[[], Iterable[bytes]]] = {
            layout.RANKING: lambda: [BOM, csv_bytes(frame_rows(views.by_term(results)))],
            layout.PANEL: lambda: [BOM, csv_bytes(frame_rows(views.panel(results)))],
            layout.CODEBOOK: lambda: [BOM, csv_bytes(frame_rows(codebook(results)))],
            layout.PAGE: lambda: page_pieces(results),
        }
        with workspace.writing(), workspace.replacing(STAGE) as files:
            if workspace.record("count") != results.record:
                raise OutputError(f"another sdgcount has just counted {workspace.root}: run again")
            for name in missing:
                files.open(name).writelines(makers[name]())
            files.commit(made_with | {"files": stamps})
    return [workspace / name for name in names]


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(pieces)
