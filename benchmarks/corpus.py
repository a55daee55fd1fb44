"""Large inputs made from a folder of real reports. No two files have the same bytes."""

import csv
import random
import shutil
from collections.abc import Iterable
from functools import cached_property
from itertools import count, cycle
from pathlib import Path

from benchmarks.measure import python, run, sdgcount


class Corpus:
    """`folder` has pages.csv and pdf/. What is made in `scratch` is kept for the next run."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.pdfs, self.scratch = folder / "pdf", scratch
        with (folder / "pages.csv").open(encoding="utf-8-sig") as table:
            self.rows = list(csv.DictReader(table))
        scratch.mkdir(parents=True, exist_ok=True)

    def reports(self, number: int) -> Path:
        """The pages file of that many reports, which lie in reports/ beside it."""
        pages = self._study(f"pdf-{number}")
        if not pages.exists():
            rows = []
            for copy, row in zip(range(number), cycle(self.rows)):
                data = (self.pdfs / row["file"]).read_bytes() + b"\n%% copy %d\n" % copy
                (pages.parent / "reports" / f"{copy}.pdf").write_bytes(data)
                rows.append(row | {"company": f"{row['company']} {copy}", "file": f"{copy}.pdf"})
            _write(pages, rows)
        return pages

    def whole_reports(self) -> Path:
        """The pages file of every page of every PDF, most of which lie in no section."""
        pages = self._study("whole")
        names = [
            Path(shutil.copy(pdf, pages.parent / "reports")).name for pdf in self.pdfs.iterdir()
        ]
        _write(pages, [{"company": n, "file": n, "start": "", "end": ""} for n in sorted(names)])
        return pages

    def long_report(self, kind: str, pages: int) -> tuple[Path, Path]:
        """The pages file of one report that is `scanned` or full of `photographs`.

        And one with its two halves as rows, so that a peer's two processes share the work.
        """
        table = self._study(kind)
        if not table.exists():
            sections = [f"{self.pdfs / r['file']}:{r['start']}:{r['end']}" for r in self.rows]
            pdf = table.parent / "reports" / "long.pdf"
            # In a process of its own: a parent's memory would count towards each command's peak.
            run(python("-m", "benchmarks.long_reports", kind, pages, pdf, *sections))
            row = {"company": "Long", "file": "long.pdf", "start": 1, "end": pages}
            halves = [row | {"end": pages // 2}, row | {"start": pages // 2 + 1}]
            _write(table.with_name("halves.csv"), halves)
            _write(table, [row])
        return table, table.with_name("halves.csv")

    def texts(self, megabytes: int, files: int = 0, *, whole: bool = False) -> Path:
        """The pages file of that much text: real sections, with their pages in another order.

        Each section is a file, unless a number of `files` is given. With `whole`, they are whole
        reports, which have several times as many different words.
        """
        pages = self._study(f"text-{megabytes}{f'-in-{files}' * bool(files)}{'-whole' * whole}")
        if not pages.exists():
            chance, names, size = random.Random(1), {}, 0
            sections = self._pages_of(self.whole_reports()) if whole else self._sections
            for copy, section in zip(count(), cycle(sections)):
                names[name := f"{copy % files if files else copy}.txt"] = None
                text = f"Copy {copy}\n" + "\f".join(chance.sample(section, len(section)))
                with (pages.parent / "reports" / name).open("ab") as stream:
                    size += stream.write(text.encode())
                if size >= megabytes * 1_000_000:
                    break
            _write(
                pages,
                [{"company": n, "year": 2024, "file": n, "start": "", "end": ""} for n in names],
            )
        return pages

    def passages(self, copies: int) -> Path:
        """A table with a page of text in each row."""
        texts = (page for _ in range(copies) for section in self._sections for page in section)
        _write(table := self.scratch / f"passages-{copies}.csv", [{"text": text} for text in texts])
        return table

    @cached_property
    def _sections(self) -> list[list[str]]:
        return self._pages_of(self.reports(len(self.rows)))

    def _pages_of(self, pages: Path) -> list[list[str]]:
        out = self.scratch / "sections"
        run(sdgcount("extract", "--no-ocr", "--pages", pages, "--out", out))
        return [path.read_text("utf-8").split("\f") for path in sorted(out.glob("text/*.txt"))]

    def _study(self, name: str) -> Path:
        (self.scratch / name / "reports").mkdir(parents=True, exist_ok=True)
        return self.scratch / name / "pages.csv"


def _write(path: Path, rows: Iterable[dict[str, object]]) -> None:
    rows = list(rows)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)
