"""The places that `count` has stored, in a report's text."""

from typing import IO

import numpy as np

from sdgcount.text.quoting import quote
from sdgcount.workspace.evidence import MENTIONS, Evidence
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.results import Results


def references(report: Extracted) -> Evidence:
    """The references that claim a goal, as mentions of no term."""
    rows = [(-1, c.goal, c.place, c.start, c.end) for c in report.claiming_citations]
    return np.array(rows, MENTIONS)


def open_text(results: Results, report: Extracted) -> IO[bytes]:
    return results.source.current(report.text_file).open("rb")


def quoted(results: Results, report: Extracted, rows: Evidence) -> list[str]:
    if not len(rows):  # which spares a store the request
        return []
    with open_text(results, report) as text:
        return [quote(text, *span) for span in rows[["start", "end"]].tolist()]
