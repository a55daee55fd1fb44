"""The names of the files in `out/`."""

import hashlib
import re
import unicodedata

FORMAT_VERSION = 2

RUN = "run.json"
CACHE = "cache"
SET_ASIDE = "set-aside"
EXTRACTED = "extracted.jsonl"
ORIGINS = "extracted-from.json"
SECTIONS = "sections.csv"
PAGE_INDEX = "page-index.csv"
COUNTS = "counts.csv"
COMPANIES = "companies.csv"
GOALS = "goals.csv"
WORDS = "words.csv"
TERMS = "terms-used.csv"
EVIDENCE = "evidence.arrow"
VERDICTS = "verdicts.arrow"
VALIDATION = "validation.csv"
DISAGREEMENTS = "disagreements.csv"
RANKING = "ranking.csv"
PANEL = "panel.csv"
CODEBOOK = "codebook.csv"
PAGE = "report.html"

FILES_OF = {
    "extract": (EXTRACTED, ORIGINS, SECTIONS, PAGE_INDEX),
    "count": (COUNTS, COMPANIES, GOALS, WORDS, TERMS, EVIDENCE, VERDICTS),
    "report": (RANKING, PANEL, CODEBOOK, PAGE),
    "validate": (VALIDATION, DISAGREEMENTS),
}
"""Each stage's files, beside those of single reports."""


def text_name(company: str, year: int | None) -> str:
    return f"text/{_stem(company, year)}.txt"


def split_name(company: str, year: int | None) -> str:
    return f"split/{_stem(company, year)}.pdf"


def design_name(sample: str) -> str:
    """No stage's file, so that nothing replaces or removes it."""
    return f"samples/{sample}.json"


def is_split(path: str) -> bool:
    """Whether a PDF is one that `--split` wrote, in whichever output folder."""
    return bool(re.search(r"(^|/)split/([a-z0-9]+-)*[0-9a-f]{10}(-\d+)?\.pdf$", path))


def _stem(company: str, year: int | None) -> str:
    plain = unicodedata.normalize("NFKD", company).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z0-9]+", plain.lower()[:60])
    digest = hashlib.sha256(f"{company}\0{year}".encode()).hexdigest()[:10]
    return "-".join([*words, *([str(year)] if year else []), digest])
