"""PDF to counts of the classic words: pdf_script ENGINE PAGES REPORTS"""

import csv
import os
import subprocess
import sys
from collections import Counter
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from benchmarks.peers import CLASSIC, PROCESSES, WORD


def pdftotext(path: str, first: int, last: int) -> str:
    command = ["pdftotext", "-q", "-f", str(first), "-l", str(last), path, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def pymupdf(path: str, first: int, last: int) -> str:
    import pymupdf

    with pymupdf.open(path) as document:
        return "\n".join(page.get_text() for page in document.pages(first - 1, last))


def pypdf(path: str, first: int, last: int) -> str:
    import pypdf

    return "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages[first - 1 : last])


def liteparse(path: str, first: int, last: int) -> str:
    """It also drops hidden text, and uses OCR only where that is needed."""
    os.environ["OMP_THREAD_LIMIT"] = "1"
    from liteparse import LiteParse

    parser = LiteParse(
        ocr_backend="tesseract",
        tessdata_path=_tessdata(),
        num_workers=1,
        output_format="text",
        target_pages=f"{first}-{last}",
        quiet=True,
    )
    return parser.parse(path).text


@cache
def _tessdata() -> str:
    """The installed Tesseract's, so that LiteParse downloads none."""
    listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, check=True)
    return listed.stdout.decode().split('"')[1]


def count(engine: str, folder: str, row: dict[str, str]) -> list[tuple[str, str, int]]:
    first, last = int(row["start"] or 1), int(row["end"] or 10_000)
    text = globals()[engine](f"{folder}/{row['file']}", first, last)
    words = Counter(WORD.findall(text.lower()))
    return [(row["company"], word, words[word]) for word in CLASSIC]


if __name__ == "__main__":
    engine, pages, folder = sys.argv[1:]
    with Path(pages).open(encoding="utf-8-sig") as table, Pool(PROCESSES) as pool:
        for rows in pool.starmap(count, [(engine, folder, r) for r in csv.DictReader(table)], 1):
            csv.writer(sys.stdout).writerows(rows)
