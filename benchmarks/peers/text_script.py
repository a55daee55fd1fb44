"""Text files to word counts: text_script counter|duckdb|bag FOLDER OUT

`counter` and `duckdb` write each file's words and its classic words, as `count` does.
`bag` writes the words of all files together, as `words` does.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from benchmarks.peers import CLASSIC, PROCESSES, WORD


def rows_of(path: Path) -> tuple[str, list[tuple[str, str, int]]]:
    words = Counter(WORD.findall(path.read_text("utf-8").lower()))
    name = path.stem
    lines = "".join([f"{name},{word},{count}\n" for word, count in words.most_common()])
    return lines, [(name, word, words[word]) for word in CLASSIC]


def counter(folder: Path, out: Path) -> None:
    from multiprocessing import Pool

    with (
        Pool(PROCESSES) as pool,
        (out / "words.csv").open("w", encoding="utf-8") as words,
        (out / "counts.csv").open("w", encoding="utf-8") as counts,
    ):
        for lines, classic in pool.imap(rows_of, sorted(folder.glob("*.txt")), 8):
            words.write(lines)
            csv.writer(counts).writerows(classic)


def duckdb(folder: Path, out: Path) -> None:
    import duckdb

    duckdb.connect(config={"threads": PROCESSES}).execute(rf"""
        CREATE TABLE words AS
        SELECT name, word, count(*) AS n FROM (
            SELECT parse_filename(filename, true) AS name,
                   unnest(regexp_extract_all(lower(content), '[\pL\pN]+')) AS word
            FROM read_text('{folder}/*.txt')
        ) GROUP BY ALL ORDER BY name, n DESC;
        COPY words TO '{out}/words.csv';
        COPY (FROM words WHERE word IN {tuple(CLASSIC)}) TO '{out}/counts.csv';
    """)


def bag(folder: Path, out: Path) -> None:
    import dask.bag

    files = sorted(folder.glob("*.txt"))
    lines = dask.bag.read_text(files, files_per_partition=max(1, len(files) // 100))
    words = lines.map(str.lower).map(WORD.findall).flatten().frequencies(sort=True)
    with (out / "words.csv").open("w", encoding="utf-8") as stream:
        csv.writer(stream).writerows(words.compute(num_workers=PROCESSES, chunksize=1))


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
