"""The company, financial year and stock code that a report prints."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sdgcount.locating.findings import Identity
from sdgcount.locating.legalnames import LEGAL_FORM, name_key
from sdgcount.sections.document import Document
from sdgcount.sections.headings import in_margin
from sdgcount.sections.titles import key

MARGIN_VOTES = 4
"""For a name or year on the cover or in a margin, against one for a mention in the text."""
FEWEST_NAME_VOTES = 2
SURE_NAME_VOTES = 6
"""With fewer, more pages are read. A bank needs as many, since every report lists its bankers."""
OPENING_PAGES = 3
MOST_EXTRA_PAGES = 3

_WORD = r"(?:[A-Z0-9À-Þ(][\w&'’.()+-]*|[a-z]{1,2}[A-Z]\w*|&|(?<=Bank )of)"
_NAME = re.compile(rf"(?<!\S)((?:{_WORD},? ){{1,7}}(?=[A-Zpb])(?i:{LEGAL_FORM}))(?!\w)")
_CHINESE_NAME = re.compile(r"^[\u4e00-\u9fff（）()]{2,20}?有限公司")
_LEAD_IN = re.compile(
    r"(?i)^(.*\b(report|statements?|accounts|tahunan|(19|20)\d\d|about|to|for|by|at|in)\W* "
    r"|.*\b(members|shareholders|directors|meeting) of "
    r"|\d{1,3} (?=\w+ \w)|(the |our )?(company|group) )+"
)
_THIRD_PARTY = re.compile(
    r"(?i)\b(sdn|pte|pty|private)\b|bursa malaysia (securities|depository)|securities berhad"
    r"|stock exchange|securities trading|central depository|registrars?\b|nominees"
    r"|^(independent|a|the|with|public|company|is|has) limited$"
)
_INTRODUCED = re.compile(r" ?\(.{0,40}(Company|Group)")
_ADDRESSED = re.compile(r"(?i)(to the (members|shareholders)|general meeting\W.{0,10}) ?of $")
_FORMAL_PAPERS = re.compile("auditors?report|directors(report|statement)|noticeof")
_REGISTRATION = re.compile(r"(?<!\d)(\d{4,7}) ?- ?([A-Z])\b")
_YEAR = r"((?:19|20)\d\d)(?!\d)"
_TITLE_YEAR = re.compile(
    rf"(?i)(?:(?:annual|integrated|sustainability|esg|governance)report(?:(?:and|&)[a-z]{{8,20}})?"
    rf"|laporantahunan|bericht)\W?(?:fye?)?{_YEAR}(?:[/–-]((?:19|20)?\d\d)(?!\d))?"
    rf"|{_YEAR}(?:[/–-]((?:19|20)?\d\d))?(?:(?:integrated)?annualreport|sustainabilityreport|年年?度?[报報])"
)
_YEAR_ENDED = re.compile(
    rf"(?i)(?:year|period|fye?)\W{{0,12}}(?:\(\W?fye?\W?\) )?(?:ended?|end(?:ed)? on)? ?"
    rf"(?:\d\d(?:st|th)? [a-z]{{3,9}},?|[a-z]{{3,9}} \d\d,) {_YEAR}"
)
_STOCK_CODE = re.compile(
    r"(?i:stock|share|trading|sgx|counter) (?i:code|number|no\b\.?|symbol)(?: ?[:：-] ?| )"
    r"(?:[A-Z&]{2,12} ?[/(,] ?)?(\d{3,6}(?:[A-Z]{2})?|(?=[A-Z]*\d)[A-Z0-9]{3,4})\b"
    r"|(?:股票|股份|证券|證券)(?:代[码碼號号])\W{0,3}(\d{3,6})"
)
_CODE_LABEL = re.compile(r"(?i)stock (short )?(name ?(/|and|&) ?(stock )?)?(code|number)")
_BARE_CODE = re.compile(r"(?<![\d-])(\d{4,5})(?![\d-])")
_INFORMATION = re.compile(
    "(corporate|company|shareholders?)(information|directory)|公司(简介|資料)"
)


def identify(document: Document) -> Identity:
    """Mostly from the pages that finding the section has read anyway."""
    for number in range(1, OPENING_PAGES + 1):
        document.structure.layout(number)
    stock_code = _stock_code(document)
    names, registrations = _names(document)
    if not _best_name(names, SURE_NAME_VOTES):
        for number in _formal_pages(document):
            document.structure.layout(number)
        names, registrations = _names(document)
    company = _best_name(names, FEWEST_NAME_VOTES)
    registration = registrations.most_common(1)[0][0] if registrations else ""
    return Identity(company, _year(document), stock_code, registration)


def _texts(document: Document) -> Iterator[tuple[str, int]]:
    """Each piece of text that has been read, with the weight of what it says."""
    for number in document.structure.pages_read:
        layout = document.structure.layout(number)
        body = []
        for line in layout.lines:
            if number == 1 or in_margin(line, layout):
                yield " ".join(line.text.split()), MARGIN_VOTES
            body.append(line.text)
        yield " ".join(" ".join(body).split()), 1


def _names(document: Document) -> tuple[Counter[str], Counter[str]]:
    names: Counter[str] = Counter()
    registrations: Counter[str] = Counter()
    for text, votes in _texts(document):
        found = Counter(_CHINESE_NAME.findall(text))
        for match in _NAME.finditer(text):
            name = _LEAD_IN.sub("", match[1])
            if " " in name and not _THIRD_PARTY.search(name):
                # Reports introduce their own company as: Acme Berhad ("Acme" or "the Company").
                after = text[match.end() : match.end() + 60]
                before = text[max(0, match.start() - 30) : match.end() - len(name)]
                introduced = _INTRODUCED.match(after) or _ADDRESSED.search(before)
                found[name] = max(found[name], MARGIN_VOTES if introduced else votes)
        names.update({name: max(count, votes) for name, count in found.items()})
        if votes > 1:
            registrations.update(f"{n}-{letter}" for n, letter in _REGISTRATION.findall(text))
    return names, registrations


def _formal_pages(document: Document) -> list[int]:
    """Those on which the law asks for the company's full name."""
    entries = [entry for entry in document.contents if _FORMAL_PAPERS.search(key(entry.title))]
    pages = (document.folios.position(entry.number) for entry in entries[:MOST_EXTRA_PAGES])
    return [page for page in pages if page]


def _best_name(names: Counter[str], fewest_votes: int) -> str:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name, votes in sorted(names.items()):
        spellings[name_key(name)][name] = votes
    likely = [s for k, s in spellings.items() if "bank" not in k or s.total() >= SURE_NAME_VOTES]
    best = max(likely, key=Counter.total, default=Counter[str]())
    if best.total() < fewest_votes:
        return ""
    # Capitals throughout hide how the company spells itself.
    return max(best, key=lambda name: (not name.isupper(), best[name]))


def _year(document: Document) -> str:
    titled: Counter[int] = Counter()
    ended: Counter[int] = Counter()
    for text, votes in _texts(document):
        for groups in _TITLE_YEAR.findall(text.replace(" ", "")):
            first, second = groups[0] or groups[2], groups[1] or groups[3]
            spans_two = second and int(second) % 100 == (int(first) + 1) % 100
            titled[int(first) + bool(spans_two)] += votes
        ended.update(int(year) for year in _YEAR_ENDED.findall(text))
    if not titled:
        return str(max(ended, key=lambda year: (ended[year], year))) if ended else ""
    year = titled.most_common(1)[0][0]
    # "Annual Report 2024" may be for a year that ended in January 2025.
    if not ended[year]:
        year = next((other for other in (year + 1, year - 1) if ended[other] >= 2), year)
    return str(year)


def _stock_code(document: Document) -> str:
    structure = document.structure
    if code := next(filter(None, (_code_on(document, n) for n in structure.pages_read)), ""):
        return code
    for number in _information_pages(document):
        if code := _code_on(document, number):
            return code
    return ""


def _information_pages(document: Document) -> list[int]:
    for entry in document.bookmarks:
        if _INFORMATION.match(key(entry.title)):
            return [entry.number, entry.number + 1]
    for entry in document.contents:
        if _INFORMATION.match(key(entry.title)) and not entry.heads_group:
            page = document.folios.position(entry.number)
            return [page, page + 1] if page else []
    return list(range(OPENING_PAGES + 1, OPENING_PAGES + 1 + MOST_EXTRA_PAGES))


def _code_on(document: Document, number: int) -> str:
    lines = document.structure.layout(number).lines
    text = " ".join(" ".join(line.text for line in lines).split())
    if match := _STOCK_CODE.search(text):
        return match[1] or match[2]
    # In a table the label and the code are far apart in the text, but close on the page.
    for label in (line for line in lines if _CODE_LABEL.search(line.text)):
        near = [
            line
            for line in lines
            if -0.5 * label.size < line.top - label.top < 2.5 * label.size
            and -label.size < line.left - label.left < 25 * label.size
            and len(line.text) < 40
        ]
        for line in sorted(near, key=lambda line: (round(line.top / label.size), line.left)):
            if match := _BARE_CODE.search(line.text):
                return match[1]
    return ""
