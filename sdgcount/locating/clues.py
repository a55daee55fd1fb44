"""What a report prints about its company and its year. Nothing is decided here."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from sdgcount.languages import any_of, words
from sdgcount.locating.filenames import year_of
from sdgcount.locating.findings import Clues
from sdgcount.locating.spellings import LEGAL_FORM, TRUST, either_fit
from sdgcount.locating.votes import Voter, Votes, is_firm, rank_names
from sdgcount.pdf.metadata import Metadata
from sdgcount.pdf.structure import ShownLine
from sdgcount.sections.document import Document
from sdgcount.sections.found import Genre
from sdgcount.sections.shown_page import COVER_CHARS, ShownPage
from sdgcount.sections.titles import REPORT_TITLE, TitleKind, kind_of, parts, tidy, title_pattern

USUAL_FACTS_PAGES = (4, 5, 6)
"""Where an annual report gives its stock code, if the contents do not say."""
MOST_EXTRA_PAGES = 3
SOUGHT = 45
"""Pages that are searched for the period that a report covers."""
MOST_VALUES = 8
"""Of each voter."""
MOST_PHRASES = 80
LONGEST_NAME = 80
"""Characters."""
BESIDE = 2.5
"""In font sizes, from a report's title to the name that goes with it."""
BESIDE_SHARE = 0.3
ROW_HEIGHT = 5
"""Points."""

_Tally = defaultdict[Voter, Counter[str]]


def _words(key: str) -> str:
    day = any_of("identity", "day")
    return f"(?i:{any_of('identity', key).replace('<day>', day)})"


_FY, _THROUGH = _words("financial_year"), any_of("references", "through")
_WORD = rf"(?:[A-Z0-9À-Þ(][\w&'’.()+-]*|[a-z]{{1,2}}[A-Z]\w*|&|{any_of('identity', 'within_name')})"
_FORM = rf"(?=[A-Z]|{any_of('identity', 'lower_case_forms')})(?i:{LEGAL_FORM}|{TRUST})(?!\w)"
_FORMS = re.compile(rf" {_FORM}(?:,? {_FORM})*")
_WORDS_BEFORE = re.compile(rf"(?<!\S){_WORD}(?:,? {_WORD}){{0,6}},?$")
_UNCASED_NAME = re.compile(_words("names"))
_PHRASE = re.compile(r"(?<![\w-])[A-Z][\w-]*(?: (?:& )?[A-Z][\w-]*){0,6}")
_BARE_NAME = re.compile(rf"(?=\D){_WORD}(?: {_WORD}){{0,6}}")
_LEAD_INS = (
    _words("before_name"),
    rf".*\b{_FY}?(19|20)\d\d(/\d+)?\W* ",
    r"\(|[^(]*\) ",
    r"(\d{1,3}|.* \d{2,3}|.*[a-z]{5}\.) (?=\w+ \w)",  # a page number, or the sentence before
)
_LEAD_IN = re.compile(f"^({'|'.join(_LEAD_INS)})+")
_THIRD_PARTY = re.compile(_words("third_parties"))
_INTRODUCED = re.compile(_words("introduced"))
_ADDRESSED = re.compile(_words("addressed"))
_FORMERLY = re.compile(_words("formerly") + "$")
_SPEAKS = re.compile(any_of("identity", "speaks"))
_BEFORE_SENTENCE = re.compile(rf".*\b{any_of('identity', 'sentence_openers')} ")
_NOBODY = frozenset(words("identity", "nobody"))
_REGISTRATION = re.compile(r"(?<!\d)(\d{4,7}) ?- ?([A-Z])\b")
_LEGAL_PAPERS, _SCOPE = title_pattern("legal_papers"), title_pattern("scope")
_COMPANY_FACTS = title_pattern("company_facts")
_STOCK_CODE = re.compile(
    rf"{_words('stock_code')}(?: ?[:：-] ?| )?"
    r"(?:[A-Z&]{2,12} ?[/(,] ?)?(\d{3,6}(?:[A-Z]{2})?|(?=[A-Z]*\d)[A-Z0-9]{3,4})\b"
)

_YEAR = (
    rf"(?:{_FY} ?)?(?<!\d)(?:(?:19|20)\d\d(?: ?[/–-] ?(?:20)?\d\d)?|\d\d/\d\d)(?!\d)|{_FY} ?\d\d\b"
)
# Spaces are optional, as covers are often letter-spaced.
_TITLE = "(?i:{})".format(REPORT_TITLE.pattern.replace(r"\b", "").replace(" ", " ?"))
_DATED_TITLE = re.compile(
    rf"{_TITLE}\W{{0,3}}({_YEAR})|({_YEAR}) ?{_TITLE}(?!\W{{0,3}}(?:{_YEAR}))"
)
_IMPRINT = re.compile(rf"{_TITLE}|{_YEAR}|\b\d{{1,3}}\b")
_PERIOD = re.compile(rf"{_words('period')} ((?:19|20)\d\d)(?!\d| (?:{_THROUGH}|[-–]) )")
_YEAR_END = re.compile(rf"{_words('year_ended')} ((?:19|20)\d\d)(?!\d)")
_IN_PROSE = re.compile(rf"(\b{_words('deadline')} |: )?\b({_YEAR})")


def read_clues(document: Document, genre: Genre, metadata: Metadata) -> Clues:
    """Mostly from the pages that finding the section has read anyway."""
    reader = _ClueReader(document, genre, metadata)
    reader.read(page.number for page in (*document.opening, *document.pages_read))
    if genre == Genre.ANNUAL and not reader.stock_code:
        listed = next(document.pages_listed(_COMPANY_FACTS), None)
        for number in (listed, listed + 1) if listed else USUAL_FACTS_PAGES:
            reader.read([] if reader.stock_code else [number])
    reader.read(document.structure.pages_read)
    if genre != Genre.ANNUAL and reader.lacks_year():
        reader.read(islice(document.pages_listed(_SCOPE), 1))
        count = document.page_count  # the period is stated near either end
        for number in sorted(range(1, count + 1), key=lambda n: min(n, 2 * (count - n)))[:SOUGHT]:
            reader.read([number] * reader.lacks_year())
    if not is_firm(rank_names(reader.name_votes()), either_fit):
        reader.read([*islice(document.pages_listed(_LEGAL_PAPERS), MOST_EXTRA_PAGES)])
        reader.read([document.page_count])
    return Clues(
        reader.name_votes(),
        _commonest(reader.years),
        dict(reader.phrases.most_common(MOST_PHRASES)),
        tuple(reader.renamings),
        reader.stock_code,
        next((number for number, _ in reader.registrations.most_common(1)), ""),
    )


def _commonest(tally: Mapping[Voter, Counter[str]]) -> Votes:
    return {voter: dict(found.most_common(MOST_VALUES)) for voter, found in tally.items() if found}


class _ClueReader:
    def __init__(self, document: Document, genre: Genre, metadata: Metadata) -> None:
        self._has_cover = genre != Genre.CHAPTER
        self._document = document
        self._read: set[int] = set()
        self._titled_pages = 0
        self.names: _Tally = defaultdict(Counter)
        self.years: _Tally = defaultdict(Counter)
        self.phrases: Counter[str] = Counter()
        self.registrations: Counter[str] = Counter()
        self.stock_code = ""
        self.renamings: list[tuple[str, str]] = []
        for text in map(tidy, (metadata.title, metadata.author)):
            self.names[Voter.METADATA].update(name for name, _ in _formal_names(text))
            self.years[Voter.METADATA].update(_title_years(text))
        if created := metadata.year_created:
            self.years[Voter.CREATION].update((str(created - 1), str(created)))

    def read(self, numbers: Iterable[int]) -> None:
        for number in sorted(set(numbers) - self._read):
            self._read.add(number)
            page = self._document.page(number)
            if number == 1 and self._has_cover and len(page.text) <= COVER_CHARS:
                self._read_labels(page.lines, Voter.COVER)
            else:
                self._read_labels(page.margin, Voter.RUNNING_TITLE)
            self._read_prose(page.text)
            self.stock_code = self.stock_code or _stock_code(page)

    def lacks_year(self) -> bool:
        """Whether no period has been stated, and title and text do not agree."""
        title, prose = (self.years[s].most_common(1) for s in (Voter.TITLE, Voter.PROSE))
        return not (self.years[Voter.PERIOD] or (title and prose and title[0][0] == prose[0][0]))

    def name_votes(self) -> Votes:
        """A name goes with the title throughout, and a chapter's heading only here and there."""
        fewest = BESIDE_SHARE * self._titled_pages
        found = self.names[Voter.BESIDE_TITLE].items()
        spoken_for = self.names[Voter.VOICE]
        beside = Counter({x: n for x, n in found if n >= fewest or spoken_for[x] > 1})
        return _commonest({**self.names, Voter.BESIDE_TITLE: beside})

    def _read_labels(self, lines: Sequence[ShownLine], voter: Voter) -> None:
        texts = [tidy(line.text) for line in lines]
        joined = " ".join(texts)
        found = {name for text in texts for name, _ in _formal_names(text)}
        if voter is Voter.COVER:  # where a name may take several lines
            found = found or {name for name, _ in _formal_names(joined)}
        self.names[voter].update(sorted(found))
        self.names[Voter.BESIDE_TITLE].update(sorted(set(_beside_title(lines))))
        self._titled_pages += any(map(REPORT_TITLE.search, texts))
        years = {year for text in texts for year in _title_years(text)}
        years = years or {*_title_years(joined)} or {*_title_years(joined.replace(" ", ""))}
        self.years[Voter.TITLE].update(sorted(years) * (1 + (voter is Voter.COVER)))
        self.registrations.update(f"{n}-{letter}" for n, letter in _REGISTRATION.findall(joined))

    def _read_prose(self, text: str) -> None:
        previous = ""
        for name, end in _formal_names(text):
            before = text[max(0, end - len(name) - 30) : end - len(name)]
            self.names[Voter.MENTION][name] += 1
            if _FORMERLY.search(before):
                self.renamings.append((previous, name))
            elif _INTRODUCED.match(text, end) or _ADDRESSED.search(before):
                self.names[Voter.INTRODUCTION][name] += 1
            previous = name
        for match in _PHRASE.finditer(text):
            if phrase := _somebody(match[0]):
                self.phrases[phrase] += 1
                if _SPEAKS.match(text, match.end()) and f" {phrase.lower()} " not in text:
                    self.names[Voter.VOICE][phrase] += 1
        self.years[Voter.PERIOD].update(_PERIOD.findall(text))
        self.years[Voter.YEAR_END].update(_YEAR_END.findall(text))
        for is_not_its_own, written in _IN_PROSE.findall(text):
            if not is_not_its_own and (year := year_of(written)):
                # A financial year is named on purpose, while any event has a calendar year.
                self.years[Voter.PROSE][year] += 1 if written.isdigit() else 3


def _stock_code(page: ShownPage) -> str:
    """A table's text may run down its columns, so the page is read row by row too."""
    rows = sorted(page.lines, key=lambda line: (round(line.bottom / ROW_HEIGHT), line.left))
    match = _STOCK_CODE.search(page.text) or _STOCK_CODE.search(" ".join(x.text for x in rows))
    return match[1] if match else ""


def _formal_names(text: str) -> Iterator[tuple[str, int]]:
    """Each with the place where it ends."""
    for match in _UNCASED_NAME.finditer(text):
        yield match[0], match.end()
    # Looking for the endings first spares trying a name at every capital.
    start = 0
    for ending in _FORMS.finditer(text):
        before = _WORDS_BEFORE.search(
            text, max(start, ending.start() - LONGEST_NAME), ending.start()
        )
        start = ending.end()
        name = _LEAD_IN.sub("", before[0] + ending[0]) if before else ""
        if " " in name and _somebody(name) and not _THIRD_PARTY.search(name):
            yield name, ending.end()


def _somebody(phrase: str) -> str:
    """From the start of its sentence on. Empty for "The Group" and the like."""
    name = _BEFORE_SENTENCE.sub("", phrase)
    return "" if len(name) < 2 or _NOBODY.issuperset(name.casefold().split()) else name


def _title_years(text: str) -> Iterator[str]:
    return filter(None, (year_of(after or before) for after, before in _DATED_TITLE.findall(text)))


def _beside_title(lines: Sequence[ShownLine]) -> Iterator[str]:
    """The name in "Acme | Annual Report 2024", or on the line next to such a title."""
    for title in (line for line in lines if REPORT_TITLE.search(line.text)):
        for line in sorted(lines, key=lambda line: (line is not title, _gap(line, title))):
            pieces = parts(_IMPRINT.sub("|", tidy(line.text)))
            found = [p for p in pieces if _BARE_NAME.fullmatch(p) and kind_of(p) <= TitleKind.TOPIC]
            if _gap(line, title) < BESIDE and (found := list(filter(_somebody, found))):
                yield from found
                break


def _gap(line: ShownLine, other: ShownLine) -> float:
    across = max(line.left - other.right, other.left - line.right)
    down = max(line.top - other.bottom, other.top - line.bottom)
    return max(across, down) / max(1, min(line.size, other.size))
