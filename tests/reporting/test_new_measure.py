"""A measure is added to a copy of the package, by one edit."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd

import sdgcount

OF_REPORTS = """OF_REPORTS += (Measure("rate", "Rate", "Mentions a word", lambda c: \
c.share("mentions", "words"), in_panel=True, decimals=4), \
Measure("part", "Part", "A namesake", lambda c: 1))
"""
OF_GOALS = """OF_GOALS += (Measure("part", "Part", "Of the mentions", lambda c: \
[n / c.totals["mentions"] for n in c.goals["mentions"]], in_panel=True, decimals=2),)
"""


def test_one_entry_reaches_every_output_and_is_unknown_in_an_older_folder(study):
    study.add_text("Acme", "Climate change and drinking water matter to us all.\n")
    study.cli("run", "--out", "old")
    package = shutil.copytree(Path(sdgcount.__file__).parent, study.folder / "sdgcount")
    measures = package / "workspace" / "measures.py"
    before, name, after = measures.read_text("utf-8").partition("\nBY_NAME =")
    measures.write_text(f"{before}\n{OF_REPORTS}{OF_GOALS}{name}{after}", "utf-8")
    study.cli("count", "--from", "old", "--out", "new")
    assert study.rows("companies.csv", "new")[0]["rate"] == "0.2222"

    for out, expected in ("new", [0.2222, 0.5]), ("old", [None, None]):
        study.cli("report", "--out", out, "--xlsx", "a.xlsx", "--html", "a.html", "--dta", "a.dta")
        for panel in (
            pd.read_csv(study.folder / out / "panel.csv"),
            pd.read_excel(study.folder / "a.xlsx", "Panel"),
            pd.read_stata(study.folder / "a.dta"),
        ):
            assert [
                None if pd.isna(n) else n for n in panel.loc[0, ["rate", "part_13"]]
            ] == expected
        types = {row["column"]: row["type"] for row in study.rows("codebook.csv", out)}
        assert types["rate"] == types["part_13"] == "decimal"
        page = (study.folder / "a.html").read_text("utf-8")
        data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])
        assert [data["reports"]["rate"][0], data["goalRows"]["part"][12]] == expected
