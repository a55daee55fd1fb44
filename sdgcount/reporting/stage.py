"""Write the ranking and the panel, and the page and workbook where they are asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sdgcount.files.paths import resolve
from sdgcount.files.writing import BOM, csv_bytes, replacing
from sdgcount.reporting import views
from sdgcount.study.options import ReportOptions
from sdgcount.workspace import folder
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import Results, frame_rows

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
    html, xlsx = (resolve(path) if path else None for path in (options.html, options.xlsx))
    workspace.required_record("count")
    with workspace.writing():
        whole = Results(workspace)
        whole.check_current()
        results = Results(workspace, options.only) if options.only else whole
        view = views.table(results, options.by, options.goal)
        names = [folder.RANKING, folder.PANEL, *[folder.PAGE] * own_page]
        _write_own(whole, names)
        if html:
            _save(html, _page(results))
        if xlsx:
            from sdgcount.reporting.workbook import workbook

            _save(xlsx, [workbook(results)])
    written = [*(workspace / name for name in names), *filter(None, (html, xlsx))]
    return ReportSummary(view, results, written)


def _write_own(results: Results, names: list[str]) -> None:
    """Only what is missing: `count` deletes these files when the counts change."""
    workspace = results.workspace
    stamps = (workspace.record(STAGE) or {}).get("files", {})
    makers: dict[str, Callable[[], Iterable[bytes]]] = {
        folder.RANKING: lambda: [BOM, csv_bytes(frame_rows(views.by_term(results)))],
        folder.PANEL: lambda: [BOM, csv_bytes(frame_rows(views.panel(results)))],
        folder.PAGE: lambda: _page(results),
    }
    if missing := [name for name in names if not workspace.holds(name, stamps.get(name))]:
        with workspace.replacing(STAGE) as files:
            for name in missing:
                files.open(name).writelines(makers[name]())
            files.commit({"files": stamps | files.stamps()})


def _page(results: Results) -> Iterator[bytes]:
    from sdgcount.reporting.page import page_pieces

    return page_pieces(results)


def _save(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(pieces)
