"""The columns of the CSV files in `out/`. docs/files.md says what each means."""

from sdgcount.text.terms import COLUMNS as TERMS
from sdgcount.workspace import folder

SECTIONS = (
    "company", "year", "status", "file", "ranges", "pages", "ocr_pages", "unread_pages",
    "engine", "ocr", "keep_headers", "text_file", "message",
)  # fmt: skip
PAGE_INDEX = (
    "company", "year", "file", "page", "method", "unread", "hidden_words", "dropped",
    "prescribed", "icons", "poster",
)  # fmt: skip
COUNTS = ("company", "year", "goal", "term", "count")
WORDS = ("company", "year", "word", "count")
GOALS = (
    "company", "year", "goal", "mentions", "passages", "references", "icons",
    "mentions_excl_tables", "addressed", "claimed",
)  # fmt: skip
FIGURES = (
    "pages", "lines", "words", "chars", "mentions", "per_10k",
    "words_excl_tables", "mentions_excl_tables", "per_10k_excl_tables", "table_pages",
    "ocr_pages", "unread_pages", "passages", "goals_addressed",
    "mentions_sdgs", "goals_referenced", "goals_claimed", "poster",
)  # fmt: skip
COMPANIES = ("company", "year", "status", *FIGURES, "message")

FRACTIONAL = ("per_10k", "per_10k_excl_tables", "weight")
_NUMERIC = {
    folder.SECTIONS: ("year", "pages", "ocr_pages", "unread_pages", "ocr", "keep_headers"),
    folder.COUNTS: ("year", "goal", "count"),
    folder.GOALS: GOALS[1:],
    folder.COMPANIES: ("year", *FIGURES),
    folder.TERMS: TERMS[1:3],
}


def numeric(file: str) -> tuple[str, ...]:
    return _NUMERIC[file]


def carried_name(column: str) -> str:
    """A column of the pages file must not pass for one of ours."""
    return f"input_{column}" if column.lower() in COMPANIES else column


def density(mentions: int, words: int) -> float | None:
    """Mentions per 10,000 words."""
    return round(10_000 * mentions / words, 2) if words else None
