"""`sdgcount locate`."""

import shlex

from sdgcount.cli.output import console, print_rows
from sdgcount.cli.session import SOME_FAILED, Form, Session, log, plural
from sdgcount.execution.workers import Workers
from sdgcount.locating.overview import Overview, PagesRow
from sdgcount.locating.rows import Located
from sdgcount.locating.stage import LocateSummary, locate
from sdgcount.sections.found import LEVELS
from sdgcount.study.options import LocateOptions
from sdgcount.study.pages_file import Coverage

_DOUBTS_ON_SCREEN = 20
_COMPANIES_ON_SCREEN = 60
_FINE, _GAP = "+", "."
_LEGEND = f"{_FINE} a section   {_GAP} no file   0 no pages   2 files counted together   ? to check"


def main(session: Session, options: LocateOptions, form: Form) -> None:
    with Workers(options, session.progress) as workers:
        summary = locate(options, workers)
    say_located(session, summary)
    if form is not Form.TABLE:
        print_rows(summary.table(), form)
    else:
        if summary.doubtful:
            _print_doubts(summary.doubtful)
        _print_grid(summary.overview)
    given = ["--pages", str(options.pages)] * (options.pages != LocateOptions.pages)
    given += ["--reports", str(options.reports)] * bool(options.reports)
    command = shlex.join(["sdgcount", "run", *given])
    session.done(f"`{command}`" if summary.added or summary.kept else "")


def say_located(session: Session, summary: LocateSummary) -> None:
    found = sum(row.section.start is not None for row in summary.added)
    kept = f", and kept its {plural(summary.kept, 'row')}" * bool(summary.kept)
    if summary.added:
        added = plural(len(summary.added), "row")
        log.info("Added %s, %d with a section, to %s%s", added, found, summary.pages, kept)
    elif not summary.failed:
        log.info("%s has a row for every PDF already", summary.pages)
    for file, section in ((row.file.path, row.section) for row in summary.added):
        if section.coverage == Coverage.NOT_A_REPORT:
            log.warning("%s is left out as no company's report (%s)", file, section.evidence)
    if missing := summary.overview.missing:
        gaps = (
            f"{name} has no file" + f" for {', '.join(years)}" * any(years)
            for name, years in missing.items()
        )
        log.warning("%s", "; ".join(gaps))
    if summary.doubtful:
        log.warning("check %s in %s", plural(len(summary.doubtful), "doubtful row"), summary.pages)
    if summary.failed:
        log.warning("%s could not be read", plural(len(summary.failed), "file"))
        session.exit_code = SOME_FAILED


def _print_doubts(rows: list[Located]) -> None:
    # Those that are likeliest to be wrong come first.
    rows = sorted(rows, key=lambda row: LEVELS.index(row.confidence))
    table = [["File", "Pages", "Confidence", "To check"]]
    for row in rows[:_DOUBTS_ON_SCREEN]:
        section = row.section
        span = f"{section.start}-{section.end}" if section.start else "none"
        table.append([row.file.path, span, row.confidence, "; ".join(row.doubts)])
    print_rows(table, Form.TABLE)
    if len(rows) > _DOUBTS_ON_SCREEN:
        more = len(rows) - _DOUBTS_ON_SCREEN
        log.info("and %d more: see the column to_check", more)


def _print_grid(overview: Overview) -> None:
    grid = [
        [company, *(_cell(own.get(year, [])) for year in overview.years)]
        for company, own in overview.entries.items()
    ]
    if not grid:
        return
    # Of a long list, those with most to look into are shown.
    worst = sorted(grid, key=lambda row: (set(row[1:]) <= {_FINE, _GAP}, row.count(_FINE)))
    shown = {row[0] for row in worst[:_COMPANIES_ON_SCREEN]}
    is_narrow = 5 * len(overview.years) > console().width * 0.6
    header = ["Company", *(year[2 * is_narrow :] or "none" for year in overview.years)]
    console().print()
    print_rows([header, *(row for row in grid if row[0] in shown)], Form.TABLE)
    if len(grid) > len(shown):
        console().print(f"and {len(grid) - len(shown)} more companies, with fewer gaps and doubts")
    console().print(_LEGEND)


def _cell(entries: list[PagesRow]) -> str:
    if not entries:
        return _GAP
    counted = len({entry.file for entry in entries if entry.has_pages})
    return (_FINE if counted == 1 else str(counted)) + "?" * any(e.is_doubtful for e in entries)
