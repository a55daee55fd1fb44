"""A folder as a user has it, and the real command run in it."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

from tests.support.pdfs import pdf_bytes

ROOT = Path(__file__).parents[2]
COUNT_FILES = ("counts.csv", "companies.csv", "goals.csv", "words.csv")


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


class Study:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.pages, self.reports = self.folder / "pages.csv", self.folder / "reports"
        self.out = self.folder / "out"
        self.reports.mkdir(parents=True, exist_ok=True)
        self.listed = []

    def add(self, company, *pages, file=None, data=None, **cells):
        """Add a report's file and its row. `cells` are further columns, such as start and year."""
        file = file or f"report-{len(self.listed)}.pdf"
        if pages or data is not None:
            (self.reports / file).write_bytes(pdf_bytes(*pages) if data is None else data)
        self.listed.append({"company": company, "file": file, "start": "", "end": ""} | cells)
        self.save()
        return self

    def add_text(self, company, text, **cells):
        return self.add(company, file=f"report-{len(self.listed)}.txt", data=text.encode(), **cells)

    def save(self):
        with self.pages.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(
                stream, dict.fromkeys(key for row in self.listed for key in row)
            )
            writer.writeheader()
            writer.writerows(self.listed)

    def start(self, *arguments, env=None, **options):
        own = {name: value for name, value in os.environ.items() if not name.startswith("SDGCOUNT")}
        return subprocess.Popen(
            [sys.executable, "-m", "sdgcount", *map(str, arguments)],
            cwd=self.folder,
            env=own | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"} | (env or {}),
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            | options,
            encoding="utf-8",
        )

    def cli(self, *arguments, code=0, stdin="", **options):
        """Run a command, and check its exit code and that it shows no traceback."""
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(stdin, timeout=180)
            finally:
                process.kill()
        assert process.returncode == code, stderr
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(arguments, code, stdout, stderr)

    def rows(self, name, out="out"):
        return parse_csv((self.folder / out / name).read_text("utf-8"))

    def companies(self):
        return {row["company"]: row for row in self.rows("companies.csv")}

    def counts(self, company=None):
        rows = self.rows("counts.csv")
        return {row["term"]: int(row["count"]) for row in rows if company in (None, row["company"])}

    def count_files(self, out="out"):
        return {name: (self.folder / out / name).read_bytes() for name in COUNT_FILES}
