"""The files of the folder that are no PDF, and what to do about each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from sdgcount.study.sources import TEXT_SUFFIXES

MOST_NAMED = 20
"""Of one kind."""

_ADVICE = {
    (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"): "unpack archives into the folder",
    (".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".htm", ".html", ".xhtml", ".mht"): (
        "save or print a report as a PDF"
    ),
    TEXT_SUFFIXES: "to count a text file, add its row with start and end left blank",
    (".crdownload", ".part", ".download"): "the download is unfinished, so fetch it again",
    (".jpg", ".jpeg", ".png", ".tif", ".tiff"): "join a report's scanned pages into a PDF",
    (".csv", ".tsv", ".xls", ".xlsx", ".ods"): "a list of companies can be given to --companies",
}
_OTHERWISE = "if a report is among them, save it as a PDF with the ending .pdf"


def passed_over(files: Iterable[str]) -> Iterator[str]:
    """A message for each kind of file."""
    kinds = defaultdict(list)
    for file in files:
        ending = PurePosixPath(file).suffix.lower()
        kinds[next((a for e, a in _ADVICE.items() if ending in e), _OTHERWISE)].append(file)
    for advice, own in kinds.items():
        more = f" and {len(own) - MOST_NAMED} more" * (len(own) > MOST_NAMED)
        yield f"passed over {', '.join(own[:MOST_NAMED])}{more}: {advice}"
