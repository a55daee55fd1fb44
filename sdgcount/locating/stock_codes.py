"""The stock code that a report prints."""

import re
from collections.abc import Iterable

from sdgcount.languages import any_of
from sdgcount.sections.document import Document
from sdgcount.sections.found import Genre
from sdgcount.sections.titles import title_pattern

_STOCK_CODE = re.compile(
    rf"(?i:{any_of('identity', 'stock_code')})(?: ?[:：-] ?| )?"
    r"(?:[A-Z&]{2,12} ?[/(,] ?)?(\d{3,6}(?:[A-Z]{2})?|(?=[A-Z]*\d)[A-Z0-9]{3,4})\b"
)
_CODE_LABEL = re.compile(any_of("identity", "stock_code_column"), re.I)
_BARE_CODE = re.compile(r"(?<![\d-])(\d{4,5})(?![\d-])")
_COMPANY_FACTS = title_pattern("company_facts")
_USUAL_PAGES = (4, 5, 6)


def read_stock_code(document: Document, genre: Genre) -> str:
    def first_on(pages: Iterable[int]) -> str:
        return next(filter(None, (_code_on(document, number) for number in pages)), "")

    code = first_on(document.structure.pages_read)
    if code or genre != Genre.ANNUAL:
        return code
    page = next(document.pages_listed(_COMPANY_FACTS), None)
    return first_on((page, page + 1) if page else _USUAL_PAGES)


def _code_on(document: Document, number: int) -> str:
    lines = document.structure.layout(number).lines
    text = " ".join(" ".join(line.text for line in lines).split())
    if match := _STOCK_CODE.search(text):
        return match[1]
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
