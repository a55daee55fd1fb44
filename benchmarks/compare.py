"""sdgcount beside its peers, on the same two cores, printed as a Markdown table.

    python -m benchmarks.compare FOLDER [GROUP...] [--scratch DIR]

sdgcount uses every core and the peers two, so run it on two (`taskset -c 0,1`).
FOLDER holds pages.csv and pdf/. The peers need pdftotext and tesseract on the PATH.
"""

import argparse
import csv
import io
import tempfile
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.measure import Command, Timing, in_turns, python, run, sdgcount

_EVERY_PAGE = 'ls -S "$0"/*.pdf | xargs -d "\\n" -P 2 -I {} pdftotext -q {} -'


def row(work: str, ours: Timing, peer: str = "", theirs: Timing | None = None) -> None:
    speed = f"{theirs.seconds / ours.seconds:.2f}" if theirs else ""
    print(f"| {work} | {ours} | {peer} | {theirs or ''} | {speed} |", flush=True)


def pdf_peer(engine: str, pages: Path, reports: Path | None = None) -> Command:
    return python(
        "-m", "benchmarks.peers.pdf_script", engine, pages, reports or pages.parent / "reports"
    )


def text_peer(name: str, pages: Path) -> Command:
    return python(
        "-m", "benchmarks.peers.text_script", name, pages.parent / "reports", pages.parent
    )


def job(command: str, pages: Path, *options: object, cold: bool = True) -> Command:
    out = pages.parent / "out"
    return sdgcount(command, "--pages", pages, "--out", out, *options, fresh=out if cold else None)


def default(corpus: Corpus) -> None:
    pages = corpus.reports(len(corpus.rows))
    ours, theirs = in_turns(job("run", pages), pdf_peer("liteparse", pages))
    row(f"`run`, {len(corpus.rows)} reports", ours, "LiteParse", theirs)


def plain(corpus: Corpus) -> None:
    for number in (40, 400):
        pages = corpus.reports(number)
        ours, theirs = in_turns(job("run", pages, "--no-ocr"), pdf_peer("pdftotext", pages))
        row(f"`run --no-ocr`, {number} reports", ours, "pdftotext script", theirs)
    for peer in ("PyMuPDF", "pypdf"):
        row("The same", ours, f"{peer} script", run(pdf_peer(peer.lower(), pages)))


def changes(corpus: Corpus) -> None:
    pages = corpus.reports(400)
    cold, again = run(job("run", pages)), job("run", pages, cold=False)
    row("`run`, 400 reports, again", run(again), "its cold run", cold)
    with (pages.parent / "reports" / "0.pdf").open("ab") as changed:
        changed.write(b"% changed\n")
    row("With one report changed", run(again), "its cold run", cold)
    terms = pages.with_name("terms.csv")
    terms.write_bytes((pages.parent / "out" / "terms-used.csv").read_bytes() + b"kampung,11,1\n")
    row(
        "With a term added",
        run(job("run", pages, "--terms", terms, cold=False)),
        "its cold run",
        cold,
    )


def long(corpus: Corpus) -> None:
    for kind, length in (("scanned", 100), ("photographs", 600)):
        pages, halves = corpus.long_report(kind, length)
        size = (pages.parent / "reports" / "long.pdf").stat().st_size / 1e6
        work = f"`run`, {length} pages, {kind}, {size:.0f} MB"
        row(work, run(job("run", pages)), "LiteParse", run(pdf_peer("liteparse", halves)))


def text(corpus: Corpus) -> None:
    one_file = corpus.texts(30, files=1).parent / "reports"
    mrjob = run(
        python("benchmarks/peers/mrjob_script.py", "-r", "local", "--num-cores", 2, one_file)
    )
    for pages in (corpus.texts(300), corpus.texts(300, whole=True), corpus.texts(300, files=40)):
        size = f"300 MB in {len(pages.read_text().splitlines()) - 1:,} files"
        row(f"`extract`, {size}", run(job("extract", pages)))
        count = ("count", "--out", pages.parent / "out", "--force")
        classic, full, alone, counter, words, bag = in_turns(
            sdgcount(*count, "--terms", "classic"),
            sdgcount(*count),
            sdgcount(*count, "--workers", 1),
            text_peer("counter", pages),
            sdgcount("words", pages.parent / "reports"),
            text_peer("bag", pages),
        )
        row("`count --terms classic`", classic, "`Counter` script", counter)
        row("`count --terms classic`", classic, "DuckDB", run(text_peer("duckdb", pages)))
        row("`count`", full, "`--terms classic`", classic)
        row("`count`", full, "one worker", alone)
        row("`words`", words, "Dask bag of words", bag)
        scaled = Timing(10 * mrjob.seconds, mrjob.megabytes)
        row("`words`", words, "mrjob, scaled from 30 MB", scaled)


def huge(corpus: Corpus) -> None:
    pages = corpus.texts(2000, files=1)
    row("`words`, one 2 GB file", run(sdgcount("words", pages.parent / "reports")))
    row("`extract`, the same", run(job("extract", pages)))
    row("`count`, the same", run(sdgcount("count", "--out", pages.parent / "out")))


def tenfold(corpus: Corpus) -> None:
    """Ten times the inputs of the other groups, for memory and for growth in time."""
    row("`run --no-ocr`, 4,000 reports", run(job("run", corpus.reports(4000), "--no-ocr")))
    pages = corpus.texts(3000, whole=True)
    row("`words`, 3 GB", run(sdgcount("words", pages.parent / "reports")))
    row("`extract`, the same", run(job("extract", pages)))
    count = ("count", "--out", pages.parent / "out", "--force")
    ours, alone = run(sdgcount(*count)), run(sdgcount(*count, "--workers", 1))
    row("`count`, the same", ours, "one worker", alone)


def api(corpus: Corpus) -> None:
    """Each function beside its command, both from a fresh interpreter."""
    pairs = {}
    for number in (40, 400):
        pages = corpus.reports(number)
        pairs[f"`run`, no OCR, {number} reports"] = (
            f"run('{pages}', out='{pages.parent / 'out'}', ocr=False)",
            job("run", pages, "--no-ocr"),
        )
    texts, table = corpus.texts(300, whole=True).parent / "reports", corpus.passages(50)
    pairs["`words`, 300 MB"] = f"words('{texts}')", sdgcount("words", texts)
    pairs["`label`, 99 MB"] = f"label('{table}')", sdgcount("label", table)
    for work, (call, command) in pairs.items():
        function = python("-c", f"import sdgcount; sdgcount.{call}", fresh=command.fresh)
        ours, theirs = in_turns(function, command)
        row(f"API: {work}", ours, "the command", theirs)


def others(corpus: Corpus) -> None:
    found = corpus.scratch / "located.csv"
    locate = sdgcount("locate", "--reports", corpus.pdfs, "--pages", found, fresh=found)
    ours, theirs = in_turns(locate, Command(("sh", "-c", _EVERY_PAGE, corpus.pdfs)))
    row("`locate`, every PDF", ours, "pdftotext on every page", theirs)
    for flag in ("--help", "--version"):
        row(f"`{flag}`", *in_turns(sdgcount(flag), repeats=5))
    for copies in (1, 50):
        table = corpus.passages(copies)
        row(f"`label`, {table.stat().st_size / 1e6:.0f} MB", *in_turns(sdgcount("label", table)))
        row("The same with `--substance`", *in_turns(sdgcount("label", table, "--substance")))
    for pages in (corpus.reports(40), corpus.texts(50)):
        run(job("run", pages, "--no-ocr"))
        out, reports = pages.parent / "out", len(pages.read_text().splitlines()) - 1
        sheet, filled = out.with_name("sheet.csv"), out.with_name("filled.csv")
        run(sample := sdgcount("sample", "--out", out, "--sheet", sheet, fresh=sheet))
        _fill(sheet, filled)
        commands = {
            "`report`": sdgcount("report", "--out", out),
            "`show recycling`": sdgcount("show", "recycling", "--out", out),
            "`report --html`": sdgcount("report", "--out", out, "--html", out.with_suffix(".html")),
            "`report --xlsx`": sdgcount("report", "--out", out, "--xlsx", out.with_suffix(".xlsx")),
            "`report --by year --dta`": sdgcount(
                "report", "--out", out, "--by", "year", "--dta", out.with_suffix(".dta")
            ),
            "`show --depth 4`": sdgcount("show", "--depth", 4, "--out", out),
            "`show --boilerplate --sample 50`": sdgcount(
                "show", "--boilerplate", "--sample", 50, "--out", out
            ),
            "`sample`": sample,
            "`validate`": sdgcount("validate", filled, "--out", out),
            "`compare`": sdgcount("compare", out, out),
            "API: `validate`, `compare`": python(
                "-c",
                f"import sdgcount as s; s.validate('{filled}', out='{out}'); "
                f"s.compare('{out}', '{out}')",
            ),
            "API: `count`, `report`": python(
                "-c", f"import sdgcount as s; s.count('{out}', force=True); s.report('{out}')"
            ),
        }
        for work, timing in zip(commands, in_turns(*commands.values()), strict=True):
            row(f"{work}, {reports:,} reports", timing)


def _fill(sheet: Path, filled: Path) -> None:
    """Any codes take as long to score as right ones."""
    rows = list(csv.reader(io.StringIO(sheet.read_text("utf-8-sig"), newline="")))
    header = next(n for n, cells in enumerate(rows) if cells[:1] == ["id"])
    for number, cells in enumerate(rows[header + 1 :]):
        cells[rows[header].index("goals")] = str(number % 17 + 1)
    with filled.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)


def main() -> None:
    groups = {
        group.__name__: group
        for group in (default, plain, changes, long, text, huge, others, api, tenfold)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(groups)}; all by default")
    parser.add_argument("--scratch", type=Path, help="keep the generated inputs here (25 GB)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        corpus = Corpus(options.folder, options.scratch or Path(temporary))
        print("| work | sdgcount | peer | its time | times as fast |\n|---|---|---|---|---|")
        for name in options.groups or groups:
            groups[name](corpus)


if __name__ == "__main__":
    main()
