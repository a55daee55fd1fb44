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
    """A selection narrows the view and the files that are named. The others hold everything."""
    html, xlsx, dta = (resolve(p) if p else None for p in (options.html, options.xlsx, options.dta))
    results = Results(workspace, options.only, options.where, options.balanced)
    whole = paged = Results(workspace) if results.is_narrowed else results
    if html and is_same_file(html, workspace / layout.PAGE):
        html, own_page, paged = None, True, results
    whole.check_current()
    if xlsx:
        check_replaceable(xlsx, whole.inputs)
    view = views.table(results, options.by, options.goal)
    written = _write_own(whole, paged if own_page else None)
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


def _write_own(results: Results, paged: Results | None) -> list[Path]:
    """Only what is missing or another sdgcount's: `count` removes these when the counts change.

    `paged` is what the folder's page is to show, if it is asked for.
    """
    workspace = results.workspace
    makers: dict[str, Callable[[], Iterable[bytes]]] = {
        layout.RANKING: lambda: [BOM, csv_bytes(frame_rows(views.by_term(results)))],
        layout.PANEL: lambda: [BOM, csv_bytes(frame_rows(views.panel(results)))],
        layout.CODEBOOK: lambda: [BOM, csv_bytes(frame_rows(codebook(results)))],
    }
    record = workspace.record(STAGE) or {}
    stamps, selection = record.get("files", {}), record.get("page_of", "")
    made_with = {"build": build_id(), "validate": workspace.record("validate")}
    is_current = made_with.items() <= record.items()
    # Nobody asked to widen a narrowed page, which may be about to be shared.
    if paged or (layout.PAGE in stamps and not is_current and not selection):
        makers[layout.PAGE] = lambda: page_pieces(paged or results)
    made_with["page_of"] = paged.selection if paged else selection
    missing = [
        name
        for name in makers
        if not (is_current and workspace.holds(name, stamps.get(name)))
        or (name == layout.PAGE and made_with["page_of"] != selection)
    ]
    for name in [name for name in missing if is_current and name in stamps and name != layout.PAGE]:
        if (path := workspace / name).exists():
            log.warning("%s was edited, and is left alone: delete it for a new one", path)
            missing.remove(name)
            del makers[name]
    if missing and workspace.is_read_only:
        log.warning("%s is read-only, so %s is not written", workspace.root, missing[0])
        return []
    if missing:
        with workspace.writing(), workspace.replacing(STAGE) as files:
            if workspace.record("count") != results.record:
                raise OutputError(f"another sdgcount has just counted {workspace.root}: run again")
            for name in missing:
                files.open(name).writelines(makers[name]())
            files.commit(made_with | {"files": stamps})
    return [workspace / name for name in makers]


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(pieces)
