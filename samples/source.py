"""The sample reports as `reports.toml` and `companies.csv` describe them."""

import csv
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
CODE = re.compile(r" \[(?P<goals>[\d ]+)/(?P<depth>\d)\]")
"""The example code that follows a sentence."""


@dataclass(frozen=True)
class Report:
    company: str
    stock_code: str
    sector: str
    business: str
    title: str
    year: int
    icons: list[int]
    coded_pages: list[str]

    @property
    def file(self) -> str:
        return f"{self.company.removesuffix(' Berhad').lower().replace(' ', '-')}-{self.year}.pdf"

    @property
    def pages(self) -> list[str]:
        return [CODE.sub("", page) for page in self.coded_pages]


def reports() -> Iterator[Report]:
    source = tomllib.loads((FOLDER / "reports.toml").read_text("utf-8"))
    with (FOLDER / "companies.csv").open(encoding="utf-8", newline="") as stream:
        sectors = {row["company"]: row["sector"] for row in csv.DictReader(stream)}
    for company in source["company"]:
        for report in company["report"]:
            yield Report(
                company=company["name"],
                stock_code=company["code"],
                sector=sectors[company["name"]],
                business=company["business"],
                title=company["title"],
                year=report["year"],
                icons=report["icons"],
                coded_pages=[page.format_map(source["boilerplate"]) for page in report["pages"]],
            )
