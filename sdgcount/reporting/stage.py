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
from sdgcount.reporting.page.bundle import page_pieces
from sdgcount.study.options import PanelOptions, ReportOptions
from sdgcount.workspace import layout
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results, frame_rows

log = logging.getLogger(__name__)
STAGE = "report"
_TABLES: dict[str, Callable[[Results], pd.DataFrame]] = {
    layout.RANKING: views.by_term,
    layout.PANEL: views.panel,
    layout.CODEBOOK: codebook,
}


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
        from sdgcount.reporting.excel import results_workbook  # openpyxl is slow to import

        _save(xlsx, [results_workbook(results)])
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
    record = workspace.record(STAGE) or {}
    stamps, page_of = record.get("files", {}), record.get("page_of", "")
    made_with = {"build": build_id(), "validate": workspace.record("validate")}
    current = stamps if made_with.items() <= record.items() else {}
    if layout.PAGE in stamps and not current:
        # Nobody asked to widen a narrowed page, which may be about to be shared. It stays outdated.
        paged, page_of = paged or (results if page_of == "" else None), None

    own, due = [], dict[str, Iterable[bytes]]()
    for name, table in _TABLES.items():
        if name not in current or not (workspace / name).exists():
            due[name] = [BOM, csv_bytes(frame_rows(table(results)))]
        elif not workspace.holds(name, current[name]):
            log.warning(
                "%s was edited, and is left alone: delete it for a new one", workspace / name
            )
            continue
        own.append(workspace / name)
    if paged:
        if page_of != paged.selection or not workspace.holds(layout.PAGE, current.get(layout.PAGE)):
            due[layout.PAGE], page_of = page_pieces(paged), paged.selection
        own.append(workspace / layout.PAGE)

    if due and workspace.is_read_only:
        log.warning("%s is read-only, so %s is not written", workspace.root, next(iter(due)))
        return []
    if due:
        with workspace.writing(), workspace.replacing(STAGE) as files:
            if workspace.record("count") != results.record:
                raise OutputError(f"another sdgcount has just counted {workspace.root}: run again")
            for name, pieces in due.items():
                files.open(name).writelines(pieces)
            files.commit(made_with | {"page_of": page_of, "files": stamps})
    return own


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(pieces)
