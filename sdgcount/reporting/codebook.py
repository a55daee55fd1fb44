"""What each column of the panel means, for codebook.csv and for Stata."""

import io
import re
from datetime import datetime
from itertools import count

import pandas as pd
from pandas.io.stata import StataParser

from sdgcount.goals import NAMES
from sdgcount.workspace import columns
from sdgcount.workspace.measures import OF_GOALS, OF_REPORTS, Measure
from sdgcount.workspace.results import Results

_STATA_LABEL, _STATA_NAME = 80, 32  # characters
_STATA_WORDS = re.compile("|".join([r"\d.*|str\d+", *StataParser().RESERVED_WORDS]))  # type: ignore[attr-defined]


def codebook(results: Results) -> pd.DataFrame:
    entries = {
        "company": ("Company", "text", "As in the pages file"),
        "year": ("Year", "integer", "The year in which the financial year ends"),
        "status": ("Status", "text", "ok, or each reason to treat the figures with care"),
    }
    entries |= {name: (name, "text", "Carried from the pages file") for name in results.carried}
    for m in OF_REPORTS:
        entries[m.name] = m.label, _type(m), m.meaning
    for prefix, name in columns.PANEL_GOALS.items():
        [m] = (measure for measure in OF_GOALS if measure.name == name)
        for goal, title in NAMES.items():
            entries[f"{prefix}_{goal}"] = f"{m.label}, goal {goal} ({title})", _type(m), m.meaning
    rows = [(name, *entries[name]) for name in columns.panel(results.carried)]
    return pd.DataFrame(rows, columns=["column", "label", "type", "meaning"])


def _type(measure: Measure) -> str:
    return "decimal" if measure.decimals else "integer"


def stata_file(panel: pd.DataFrame, book: pd.DataFrame) -> bytes:
    """For Stata 14 and later. The same results give the same bytes."""
    names: list[str] = []
    for column, is_text in zip(book["column"], book["type"] == "text", strict=True):
        others = set(panel.columns) - {column} if is_text else set()
        names.append(_stata_name(column, {*names, *others}))
    labels = [
        label if len(long := f"{label}: {meaning}") > _STATA_LABEL or kind == "text" else long
        for label, kind, meaning in book[["label", "type", "meaning"]].to_numpy().tolist()
    ]
    panel.set_axis(names, axis=1).to_stata(
        stream := io.BytesIO(),
        write_index=False,
        version=118,
        time_stamp=datetime(1980, 1, 1),
        data_label="sdgcount panel",
        variable_labels={n: label[:_STATA_LABEL] for n, label in zip(names, labels, strict=True)},
    )
    return stream.getvalue()


def _stata_name(column: str, taken: set[str]) -> str:
    name = re.sub(r"[\W\x80-\xbf]+", "_", column).strip("_") or "column"
    name = f"v_{name}" if _STATA_WORDS.fullmatch(name) else name
    options = (name[: _STATA_NAME - 4] + f"_{n}" if n > 1 else name[:_STATA_NAME] for n in count(1))
    return next(option for option in options if option not in taken)
