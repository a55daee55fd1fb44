"""How the sample came about, and how it was counted, in words fit for a paper."""

from collections import Counter
from collections.abc import Iterable

from sdgcount.study.pages_file import Coverage
from sdgcount.study.term_file import BUILT_IN
from sdgcount.text import wording
from sdgcount.text.passages import PASSAGE_WORDS, rule_in_words
from sdgcount.text.terms import Kind
from sdgcount.workspace.extracted import FAILED, NO_TEXT, NOT_COUNTED, OTHER_LANGUAGE
from sdgcount.workspace.results import Results

# A report with several of these statuses is lost once, for the first.
_LOSSES = {
    FAILED: "Failed: a file could not be read",
    Coverage.NO_SECTION.value: "No sustainability section",
    Coverage.ELSEWHERE.value: "Section is in a part of the filing that was not supplied",
    Coverage.NOT_A_REPORT.value: "Not a company’s report",
    NOT_COUNTED: "Extracted but not counted",
    NO_TEXT: "No readable text",
    Coverage.CUT_SHORT.value: "Section cut short by the end of the file",
    OTHER_LANGUAGE: "Text mostly in another language than the term list",
}
_HASH_DIGITS = 12

FlowStep = tuple[str, int]
"""A total, or with a negative number a loss on the way to the next total."""


def sample_flow(results: Results) -> list[FlowStep]:
    """From the files supplied to the company-years that have figures in the panel."""
    sample = results.extract_record["sample"]
    named, unnamed, listed = sample["named"], sample["unnamed"], sample["reports"]
    statuses = results.companies["status"].to_numpy()
    selection = ", ".join([*results.only, *results.where])
    outside = f"Outside the selection ({selection})" if selection else "Outside the selection"
    counted = results.companies["mentions"].notna().to_numpy()
    used = results.usable.to_numpy()
    return [
        ("Files supplied", named + unnamed),
        *_loss("Not named in the pages file", unnamed),
        ("Files named in the pages file", named),
        ("Company-years in these files", listed),
        *_loss(outside, listed - len(results.selected)),
        *_loss("Of companies without figures in every year", len(results.selected) - len(statuses)),
        *_losses(statuses[~counted]),
        ("Company-years counted, and used in the rankings", int(counted.sum())),
        *_losses(statuses[counted & ~used]),
        ("Company-years used in the panel", int(used.sum())),
    ]


def method_paragraph(results: Results) -> str:
    """Says only what this run did, so a rule that was switched off is not described."""
    parts = (_scope, _reading, _matching, _passages, _claims, _substance, _repetition, _validation)
    sentences = [part(results) for part in parts]
    return " ".join([*filter(None, sentences), "All measures describe disclosure, not conduct."])


def _loss(label: str, number: int) -> list[FlowStep]:
    return [(label, -number)] if number else []


def _losses(statuses: Iterable[str]) -> list[FlowStep]:
    reasons = Counter(
        next((label for word, label in _LOSSES.items() if word in status), status)
        for status in statuses
    )
    return [(label, -number) for label, number in sorted(reasons.items())]


def _scope(results: Results) -> str:
    counted = results.companies[results.companies["mentions"].notna()]
    years = counted["year"].dropna()
    span = " to ".join(map(str, sorted({years.min(), years.max()}))) if len(years) else ""
    balance = " Only companies with a usable report in every year are included."
    return (
        "We counted terms related to the UN Sustainable Development Goals (SDGs) in "
        f"{_some(len(counted), 'report')} of "
        f"{_some(counted['company'].nunique(), 'company', 'companies')}"
        f"{' for ' + span if span else ''} ({_some(counted['pages'].sum(), 'page')}, "
        f"{_some(counted['words'].sum(), 'word')}) with sdgcount {results.record['build']}."
        f"{balance if results.balanced else ''}"
    )


def _reading(results: Results) -> str:
    record, companies = results.extract_record, results.companies
    if not any(name.lower().endswith(".pdf") for name in record["inputs"]):
        return "The reports were supplied as text files."
    if len(record["settings"]) > 1:
        return "The reports were extracted with different settings, which sections.csv lists."
    settings, versions = record["settings"][0], record["libraries"]
    reader = "pypdf" if settings["engine"] == "pypdf" else "pypdfium2"
    ocr = (
        f"and text missing from it by OCR (RapidOCR {versions['rapidocr']}, used on "
        f"{_some(companies['ocr_pages'].sum(), 'page')})"
        if settings["ocr"]
        else "without OCR"
    )
    unread = companies["unread_pages"].sum()
    return (
        f"The text layer of PDF pages was read with {reader} {versions[reader]}, {ocr}"
        + (f"; {_some(unread, 'page')} remained wholly or partly unread. " if unread else ". ")
        + f"Running headers and footers were {'kept' if settings['keep_headers'] else 'removed'}."
    )


def _matching(results: Results) -> str:
    record = results.record["terms"]
    terms = results.terms[results.terms["kind"] == Kind.MENTION.value]
    name = record["name"]
    source = f"the built-in list “{name}”" if name in BUILT_IN else f"the list “{name}”"
    facts = [
        _some(terms["term"].nunique(), "term"),
        _some(terms["goal"].nunique(), "goal"),
        *["model-written"] * (name == "sdg"),
        f"SHA-256 {record['hash'][:_HASH_DIGITS]}",
    ]
    pages = results.companies["table_pages"].sum()
    tables = "Mentions are given with and without prescribed indicator tables and content indexes"
    return (
        f"A mention is a match of a term from {source} ({', '.join(facts)}) on whole words, "
        "ignoring case and without stemming. A phrase never crosses the end of a sentence, "
        "the longest match within a goal wins, and a term that serves two goals counts for each "
        "goal but once in a report’s total. Density is mentions per 10,000 words, not counting "
        "bare numbers; a group’s density is that of all its text together, "
        "and its means have 95% intervals with errors clustered by company."
    ) + (f" {tables} ({_some(pages, 'page')})." if pages else "")


def _passages(results: Results) -> str:
    if not results.record["terms"]["weighted"]:
        return ""
    rule = rule_in_words(results.record["min_share"])
    if not results.has_verdicts:  # format 1, which had another rule
        rule = f"enough of its passages do (at least {100 * results.record['min_share']:g}%)"
    return (
        f"The text was also cut into passages of about {PASSAGE_WORDS} words. A passage addresses "
        "a goal when the weights of its terms and cues reach a threshold, and a report does when "
        f"{rule}."
    )


def _claims(results: Results) -> str:
    known = results.companies["goals_claimed"].count()
    unknown = results.companies["mentions"].count() - known
    if not known:
        return "SDG icons were not read, so the goals that each report claims are not fully known."
    return (
        "A report claims a goal when its text cites it as an SDG, as in “SDG 7”, or a page shows "
        "its icon; a poster or list of all 17 goals claims none."
        + " A claim is unsupported where the report does not address the goal."
        * bool(results.record["terms"]["weighted"])
    ) + (f" Icons were not read in {_some(unknown, 'report')}." if unknown else "")


def _substance(results: Results) -> str:
    if not results.record.get("substance"):
        return ""
    return (
        "Outside prescribed tables, each sentence or table row about a goal was classed by rules "
        "and weights fitted to model-labelled sentences as done, planned or general (after Ong et "
        "al., 2025), and as specific (after Bingler et al., 2024), quantified or a dated target. "
        "A goal’s depth is that of its deepest sentence: 0 for none, 1 general, 2 a specific "
        "action or plan, 3 a quantified result, 4 a dated target. The depth score is the sum of "
        "the 17 depths over 68, and cheap talk is the share of done or planned goal sentences "
        "that are not specific (after Bingler et al.)."
    )


def _repetition(results: Results) -> str:
    sources = {
        "reused": "the company’s report of the year before",
        "boilerplate": f"at least {wording.BOILERPLATE_COMPANIES} and "
        f"{wording.BOILERPLATE_SHARE:.0%} of the others among {results.record.get('compared')} "
        "companies of the study (after Lang and Stice-Lawrence, 2015)",
    }
    return " ".join(
        f"A sentence is {name} when, figures aside, two thirds of its words lie in runs of "
        f"{wording.RUN_WORDS} words that are also used by {source}; the measure is the share of "
        f"words in such sentences, among those of {wording.SHORTEST_SENTENCE} words or more "
        "outside prescribed tables."
        for name, source in sources.items()
        if results.companies[name].count()
    )


def _validation(results: Results) -> str:
    summary = str((results.workspace.record("validate") or {}).get("summary", ""))
    is_wider = summary and results.is_narrowed
    return f"{summary} That sample was drawn before the selection." if is_wider else summary


def _some(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
