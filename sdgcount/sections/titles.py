"""The titles that reports give their sections, and what each one means for the search."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache


class Kind(IntEnum):
    """Of two readings of one title, the higher wins."""

    UNKNOWN = 0
    TOPIC = 1
    """A usual subject within a sustainability section."""
    AMBIGUOUS = 2
    """A section of an annual report, but also a heading within sustainability sections."""
    ANNEX = 3
    """A data table, index or assurance report, which belongs to the section before it."""
    OTHER = 4
    """Certainly another section of an annual report."""
    INFORMAL = 5
    """May name the sustainability section, or only a paragraph of another section."""
    FORMAL = 6
    """Names the sustainability section."""

    @property
    def is_section(self) -> bool:
        return self >= Kind.INFORMAL


def _any_of(*alternatives: str) -> re.Pattern[str]:
    """Titles are compared without spaces, which letter-spacing and kerning make unreliable."""
    return re.compile("|".join(alternatives).replace(" ", ""))


_ESG = "(esg|environment(al)? (and)? social (and)? (corporate)? governance (esg)?)"
_CSR = "(csr|corporate (social|environmental and social)? responsibilit(y|ies) (csr|cr)?)"
_SUBJECT = f"(sustainability|sustainable development|{_ESG}|{_CSR})"
_SUBJECTS = f"{_SUBJECT}((and)? {_SUBJECT}|and (climate|tcfd) (related)?)?"
_DOCUMENT = "(statements?|report(ing)?|review|disclosures?)"
_QUALIFIER = (
    "(our|the|group|corporate|annual|consolidated|combined|separate|integrated|summary (of)?)"
)

_FORMAL = _any_of(
    f"{_QUALIFIER}* {_SUBJECTS} (summary)? {_DOCUMENT} (and {_DOCUMENT}|summary|overview|esg)?",
    f"(statement|report) (on|of) {_QUALIFIER}? {_SUBJECTS}",
    f"{_QUALIFIER}* non financial (group)? (performance)? (statement|report|declaration)",
    "economic environment(al)? and social (ees)? (sustainability)? (statement|report)",
    "(penyata|laporan) (kemampanan|kelestarian|keberlanjutan|kemapanan)",
    "nachhaltigkeits(bericht|erklarung)",
    "(zusammengefasster?)? nichtfinanzieller? (konzern)?(erklarung|bericht)",
    "declaration de performance extra financiere|(rapport|etat) de durabilite",
    "(informe|memoria) de sostenibilidad|estado de informacion no financiera",
    "duurzaamheids(verslag|verklaring)|hallbarhets(rapport|redovisning)",
    "(bilancio|rendicontazione) di sostenibilita|relatorio de sustentabilidade",
    "[环環]境[和与與及]?社[会會]([责責]任|[和与與及]?(公司)?(管治|治理))([报報]告)?",
    "(可持[续續][发發]展|(企[业業])?社[会會][责責]任)[报報]告",
)
_INFORMAL = _any_of(
    f"{_QUALIFIER}? {_SUBJECTS} (overview|summary|journey|section|update|in action)?",
    f"{_SUBJECT} at (?!aglance)[a-z]{{2,20}}",
    f"(our)? (approach|commitment) to {_SUBJECT}",
    f"(managing|driving|delivering|embedding|advancing|building) {_SUBJECT}",
    "(our|a|being a|doing|building a|operating as a)? (responsible|sustainable) business"
    f" {_DOCUMENT}?",
    "(operating|acting|doing business) (responsibly|sustainably)",
    "(our)? (social|environmental and social) responsibility (report)?|corporate citizenship",
    "kemampanan|kelestarian|keberlanjutan|tanggung jawab sosial (korporat|perusahaan)",
    "nachhaltigkeit|developpement durable|sostenibilidad|duurzaamheid|可持[续續][发發]展",
)
_COMMITTEE = "(board)? (audit|risk|nominat(ion|ing)|remuneration)[a-z]{0,32} committe+s?"
_OTHER = _any_of(
    "corporate governance (overview)? (statement|report)|corporate governance overview",
    "(statement|report) (on|of) corporate governance|governance report",
    f"{_COMMITTEE} [a-z]{{0,5}} (report|statement)",
    f"(report|statement) (of|on|by) (the)? {_COMMITTEE}",
    "(directors)? statement (on|of) (risk management (and)?)? internal controls?",
    "risk management and internal controls? (statement|report)",
    "(additional|other) (compliance|disclosure) (information|requirements|statement).{0,30}",
    "(additional|other) (compliance|corporate) disclosures?|particulars of .{0,12} properties",
    "(statement (of|on))? (the)? (board of)? directors? responsibilit(y|ies)"
    " (statement|(for|in) .*(financial|account).*)?",
    "directors (remuneration)? (report|statement)|(report|statement) (of|by) (the)? directors",
    "remuneration report|statutory declaration",
    "((directors)? reports? and|audited|consolidated|group)* financial (statements?|reports?)",
    "notes to (the)? (consolidated)? (financial statements|accounts)",
    "(consolidated)? statements? of (financial position|profit or loss.*|comprehensive income)",
    "independent auditors? report (to the (members|shareholders).*)?",
    "[a-z]{0,24} managements? discussions? and analysis (mdanda|mda|statement|of .*)?",
    "profiles? of (the|our)? (board of)? (directors|key.*|senior management)",
    "(board of)? directors profiles?|(key senior|key|senior) managements? (team)? profiles?",
    "biographical details.*|chief financial officers (review|report)",
    "(analysis|statistics) (of|on) shareholdings?|shareholdings? (statistics|analysis)",
    "lists? of (group|material|top)* properties.{0,20}",
    "notice of [a-z]{0,20} annual general meeting",
    "proxy form|form of proxy",
    "penyata (kewangan|(gambaran keseluruhan)? tadbir urus korporat)",
    "laporan (pengarah|jawatankuasa.*)|(group)? management report",
    "(konzern|jahres)abschluss|vergutungsbericht|bericht des aufsichtsrats",
    "重要事[项項]|公司治理|企[业業]管治[报報]告|董事[会會][报報]告|[财財][务務][报報][告表]",
    "[独獨]立核[数數][师師][报報]告|管理[层層][讨討][论論][与與及]分析|股份变动及股东情况",
)
_AMBIGUOUS = _any_of(
    "(our|corporate)? governance|(our)? leadership (team)?|(our)? board of directors",
    "(other)? (corporate|shareholders?|additional|other|investor) information",
    "(group)? corporate (structure|profile|directory|milestones|calendar)|group structure",
    "[a-z]{0,48} (chairm[ae]n|chair|chairperson|ceo|officer|director)s?"
    " (statement|message|review|letter)",
    "(message|letter|statement) (from|to) .*",
    "([a-z]{0,14} years?)? (group)? financial (highlights|review|summary|calendar|contents)",
    "financials|(operations?|operating|business|operational) review|investor relations",
    "(enterprise)? risk management (report)?|principal risks.*|viability statement",
    "(key)? (senior)? management (team)?|key executives|executive (officers|management)",
    "awards (and (recognitions?|accolades))?",
)
_ANNEX = _any_of(
    "(gri|sasb|tcfd|issb|ifrs s|esrs|global reporting initiative).{0,60}(index|table|disclosures?)",
    "(bursa.{0,30}|sustainability|esg) (performance)? (data|table|report table|indicators).{0,20}",
    "(bursa.{0,30}|sustainability|esg) performance (report)?|performance data (table|summary)?",
    "prescribed table|(hkex|sgx|esg|content) .{0,40} index|content index",
    ".{0,30} assurance (statement|report|opinion).{0,60}|statement of assurance",
    "task force on climate.*|tcfd (report|statement)?",
)
_TOPIC = _any_of(
    "sustainab|esg|environment|climate|carbon|emission|energy|water|waste|biodivers|planet",
    "social|communit|people|employee|work(force|place)|human (capital|rights)|talent|diversity",
    "safety|health|labour|stakeholder|material(ity|matter|topic|issue)|suppl(y|ier)|economic",
    "marketplace|corruption|ethic|sdg|about this (report|statement)|scorecard|net zero|tcfd",
)
_EMBELLISHED = _any_of(
    "(?!about|notes?|.*(index|assurance|committee|policy|basis|scope|appendix|annex))"
    ".{0,30} sustainability (statement|report) (?!ing).{0,30}"
)
_FAMILIES = (
    (Kind.FORMAL, _FORMAL),
    (Kind.INFORMAL, _INFORMAL),
    (Kind.OTHER, _OTHER),
    (Kind.ANNEX, _ANNEX),
    (Kind.AMBIGUOUS, _AMBIGUOUS),
)

CONTINUED = re.compile(r"\b(cont\W{0,3}d|continued|con\Wt|cont|sambungan)\b|[续續][)）]", re.I)
_DECORATION = re.compile(
    r"\b(for\s+the\s+)?(financial\s+)?(year|period)\s+ended\b.*|\bfye?(?=\s*\d)"
    r"|^\W*(section|part|chapter)\s+(\d+|[a-z]|[ivx]+)\b|^\W*([a-h]|[ivx]+)[.)]\s|^第.{1,3}[节節章]"
)
_REPEATED_WORDS = re.compile(r"\b(\w[\w ]+?) \1\b")  # fake bold and shadows print twice
_NOT_LATIN = re.compile("[^a-z]+")
_NOT_CHINESE = re.compile("[^\u4e00-\u9fff]+")
_SEPARATOR = re.compile(r"\s[-–—/l]\s|[|•·:>]|//")


def key(title: str) -> str:
    """A title's letters alone, without numbering, year or "continued"."""
    return next(iter(_keys(title)), "")


@lru_cache(maxsize=4096)
def _keys(title: str) -> tuple[str, ...]:
    """One for each script, since Hong Kong's reports give a title in two."""
    text = unicodedata.normalize("NFKD", title).casefold().replace("&", " and ")
    text = _REPEATED_WORDS.sub(r"\1", _DECORATION.sub("", CONTINUED.sub("", text)))
    return tuple(filter(None, (_NOT_LATIN.sub("", text), _NOT_CHINESE.sub("", text))))


@lru_cache(maxsize=4096)
def kind_of(title: str) -> Kind:
    """What the title means, taken whole."""
    keys = _keys(title)
    for kind, pattern in _FAMILIES:
        if any(map(pattern.fullmatch, keys)):
            return kind
    return Kind.TOPIC if any(map(_TOPIC.search, keys)) else Kind.UNKNOWN


def subject_words(text: str) -> int:
    """How often a text names a usual subject of sustainability sections."""
    return len(_TOPIC.findall(text.casefold()))


def parts(title: str) -> list[str]:
    """Of a title such as "Acme Berhad | Sustainability Statement"."""
    return [part.strip() for part in _SEPARATOR.split(title) if part.strip()]


def kind_of_any_part(title: str) -> Kind:
    """For an entry of the contents, which can be read more freely than a line on a page."""
    whole = kind_of(title)
    if whole > Kind.TOPIC:
        return whole
    if _EMBELLISHED.fullmatch(key(title)):
        return Kind.FORMAL
    return max(map(kind_of, parts(title)), default=whole)


def tidy(title: str) -> str:
    """For showing: on one line, without control characters or "(cont'd)"."""
    shown = "".join(char if char.isprintable() else " " for char in CONTINUED.sub("", title))
    return " ".join(re.sub(r"[(\[][\s.]*[)\]]", "", shown).split())
