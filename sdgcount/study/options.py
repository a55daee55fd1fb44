"""Every option, declared once.

A command's class gives its flags and help text to the command line, and its arguments to the
Python function. Fields come in the reverse order of the bases, so those are listed last to first.
"""

from enum import StrEnum
from typing import Any

from sdgcount import limits
from sdgcount.study.fields import Address, Options, Several, argument, between, ending, option


class Engine(StrEnum):
    PDFIUM = "pdfium"
    PYPDF = "pypdf"


class Numbering(StrEnum):
    PDF = "pdf"
    PRINTED = "printed"


class CodingUnit(StrEnum):
    PASSAGE = "passage"
    SENTENCE = "sentence"


class _Pages(Options, kw_only=False):
    pages: Address = option("pages.csv", "The table of company, file, start and end.", "FILE")


class _Reports(Options, kw_only=False):
    reports: Address | None = option(
        None, "The PDFs.  [default: reports/ beside the pages file]", "DIR"
    )


class _Out(Options, kw_only=False):
    out: Address = option("out", "The output folder.", "DIR")


class _Terms(Options, kw_only=False):
    terms: Address = option("sdg", "The term list.", "sdg|classic|FILE")


class _Only(Options):
    only: Several = option((), "Only this company or file. Repeatable.", "PATTERN", variable=False)


class _Force(Options):
    force: bool = option(False, "Redo the work even if nothing changed.", variable=False)


class _Goal(Options):
    goal: int | None = option(
        None, "Only this goal, 1 to 17.", "N", kind=int, check=between(1, 17), variable=False
    )


class _Top(Options):
    top: int | None = option(None, "Print only this many rows.", "N", kind=int, check=between(1))


class _Seed(Options):
    seed: int = option(0, "The same seed draws the same sample.", "S", variable=False)


class _PageSeconds(Options):
    page_seconds: float = option(
        limits.PAGE_SECONDS,
        "Give up on a PDF if a page takes longer.",
        "N",
        check=lambda seconds: "" if seconds > 0 else "give a number above 0",
    )


class WorkerOptions(Options):
    workers: int | None = option(
        None, "Processes.  [default: the usable cores]", "N", kind=int, check=between(1, 256)
    )
    scheduler: str | None = option(
        None, "A running Dask scheduler, or `local` to start one.", "ADDRESS"
    )
    dashboard: int | None = option(
        None,
        "With --scheduler local, serve Dask's dashboard on loopback.",
        "PORT",
        kind=int,
        check=between(0, 65_535, "give a port, such as 8787"),
    )


class _Locating(Options):
    names: str | None = option(
        None, "Take company and year from the path, as in '{company}_{year}_*'.", "PATTERN"
    )
    whole: bool = option(False, "Each file is the section.")
    companies: Address | None = option(
        None, "Your list of companies: its names are used, and its columns carried.", "FILE"
    )


class _Extracting(Options):
    engine: str = option(Engine.PDFIUM, "pypdf takes the text layer as it is, without OCR.")
    ocr: bool = option(True, "Text layer only: no OCR and no icons.")
    keep_headers: bool = option(False, "Count running headers and footers.")
    numbering: str = option(
        Numbering.PDF, "Whether pages are positions in the PDF or printed numbers."
    )
    split: bool = option(False, "Also save each section as a PDF.")


class _Substance(Options):
    substance: bool = option(
        False, "Judge stance and specifics. In count, a list with weights needs no flag."
    )


class _Counting(_Substance):
    min_share: float = option(
        0.01,
        "The share of a report's passages that makes a goal addressed.",
        "X",
        check=between(0, 1, "give a share from 0 to 1, such as 0.01"),
    )


class _Filtering(Options):
    balanced: bool = option(False, "Only companies that have figures in every year.")
    where: Several = option(
        (), "Only reports with this value in a column. Repeatable.", "COLUMN=VALUE", variable=False
    )


class _Reporting(_Filtering, _Top, _Goal):
    by: str = option(
        "term", "What to rank, or columns to group by.", "term|goal|target|company|A,B"
    )
    html: Address | None = option(
        None, "Write a page to explore.", "FILE", check=ending(".html", ".htm"), variable=False
    )
    xlsx: Address | None = option(
        None, "Write a workbook.", "FILE", check=ending(".xlsx"), variable=False
    )
    dta: Address | None = option(
        None, "Write the panel for Stata.", "FILE", check=ending(".dta"), variable=False
    )


class RunOptions(
    WorkerOptions,
    _Force,
    _Reporting,
    _Counting,
    _Terms,
    _PageSeconds,
    _Extracting,
    _Locating,
    _Only,
    _Out,
    _Reports,
    _Pages,
):
    """Extract, count and report in one go.

    Without a pages file, it first locates the sections and writes one.

    Example: sdgcount run --reports reports --top 10
    """


class LocateOptions(WorkerOptions, _PageSeconds, _Locating, _Only, _Pages, _Reports):
    """Find each report's sustainability section, and write the pages file.

    Rows that the file already has are never changed. The table lists the new rows to check;
    csv and json list every new row.

    Example: sdgcount locate --reports reports --pages pages.csv
    """


class ExtractOptions(
    WorkerOptions, _Force, _PageSeconds, _Extracting, _Only, _Out, _Reports, _Pages
):
    """Save the text that a reader sees on the recorded pages.

    Example: sdgcount extract --pages pages.csv
    """

    @property
    def renders(self) -> bool:
        return self.ocr and self.engine == Engine.PDFIUM

    def settings(self) -> dict[str, str | bool]:
        """The choices that can change a report's text."""
        return {
            "engine": str(self.engine),
            "ocr": self.renders,
            "keep_headers": self.keep_headers or self.engine == Engine.PYPDF,
            "numbering": str(self.numbering),
        }


class CountOptions(WorkerOptions, _Force, _Counting, _Only, _Terms, _Out):
    """Count terms, passages and claims in the extracted text.

    Example: sdgcount count --workers 4
    """

    source: Address | None = option(
        None, "Count the text of this other output folder.", "DIR", flag="--from", variable=False
    )


class PanelOptions(_Filtering, _Only, _Out):
    """The arguments of `sdgcount.panel`."""


class ReportOptions(_Only, _Reporting, _Out):
    """Rank terms, goals or companies, on screen and in files.

    Density is mentions per 10,000 words.

    Example: sdgcount report --by company --top 10
    """


class _Term(Options, kw_only=False):
    term: str | None = argument("A term of the list that was counted.", default=None)


class ShowOptions(_Only, _Seed, _Goal, _Out, _Term):
    """List each mention with its company, PDF page and sentence.

    With --goal and no term, the goal's claims follow its mentions. Other options list the
    passages and sentences behind the other measures.

    Example: sdgcount show --goal 13 --sample 5 --seed 1
    """

    sample: int | None = option(
        None, "Draw this many rows at random.", "N", kind=int, check=between(1), variable=False
    )
    passages: bool = option(False, "The passages that address a goal.", variable=False)
    depth: int | None = option(
        None, "The sentences of this depth.", "N", kind=int, check=between(1, 4), variable=False
    )
    reused: bool = option(False, "Sentences that repeat the year before.", variable=False)
    boilerplate: bool = option(False, "Sentences that many companies use.", variable=False)


class SampleOptions(WorkerOptions, _Seed, _Only, _Out):
    """Write a blind coding sheet: texts drawn at random, without sdgcount's verdicts.

    Example: sdgcount sample --size 100 --seed 1 --sheet sheet.xlsx
    """

    size: int = option(300, "How many texts.", "N", check=between(1, 20_000), variable=False)
    unit: str = option(CodingUnit.PASSAGE, "Sentences are also coded for depth.", variable=False)
    sheet: Address = option(
        "coding-sheet.xlsx",
        "The sheet to write.",
        "FILE",
        check=ending(".xlsx", ".csv"),
        variable=False,
    )


class _Sheets(Options, kw_only=False):
    sheets: Several = argument("Filled coding sheets, a file for each coder.", "SHEET...")


class ValidateOptions(_Out, _Sheets, kw_only=False):
    """Score sdgcount against filled coding sheets, and the coders against each other.

    Example: sdgcount validate coder-1.xlsx coder-2.xlsx
    """

    disagreements: bool = option(
        False, "List the disagreements, with their evidence.", variable=False
    )


class _Folders(Options, kw_only=False):
    first: Address = argument("An output folder.", "DIR")
    second: Address = argument("Another, as counted with another list or threshold.", "DIR")


class CompareOptions(_Top, _Folders):
    """Say how far two output folders agree on the reports that both have.

    Example: sdgcount compare out out-classic
    """

    movers: str | None = option(
        None, "List the reports by how far their rank on this moves.", "MEASURE", variable=False
    )


class _Table(Options, kw_only=False):
    table: Any = argument("A CSV file or workbook.", "FILE")
    column: str = option("text", "The column of text.", "NAME", variable=False)


class LabelOptions(_Substance, _Terms, _Table):
    """Add the goals that each row's text addresses, and the evidence.

    Example: sdgcount label pages.csv --column sector
    """


class TermsOptions(_Terms, kw_only=False):
    """Print a term list, to edit and pass back with --terms.

    Example: sdgcount terms classic
    """

    name: str | None = argument("The same as --terms.", default=None)


class _Files(Options, kw_only=False):
    files: Several = argument(
        "Text files, globs or folders.  [default: standard input]", "[FILES]...", default=()
    )


class WordsOptions(WorkerOptions, _Top, _Files):
    """Count every word of any text, commonest first.

    Example: sdgcount words out/text --top 20
    """

    stats: bool = option(False, "Only characters, words and lines.", variable=False)
