"""One PDF in, one finding out."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from sdgcount.locating.findings import Finding
from sdgcount.locating.identity import identify
from sdgcount.pdf.opening import open_document
from sdgcount.pdf.structure import Structure
from sdgcount.sections.document import Document
from sdgcount.sections.found import FoundSection
from sdgcount.sections.weighing import find_section

FINGERPRINT_CHARS = 500
"""With less text than this, different files could look alike."""


def examine_file(source: Path | bytes, skipped: Collection[int] = ()) -> Finding:
    """The section, company and year. `skipped` pages, which hang the reader, count as empty."""
    with open_document(source) as pdf:
        return examine_structure(Structure(pdf, skipped))


def examine_structure(structure: Structure) -> Finding:
    document = Document(structure)
    section = find_section(document)
    identity = identify(document)
    first = document.folios.first_of_later_part()
    folio = document.folios.near(1)
    fingerprint = _fingerprint(structure, section)
    return Finding(
        section,
        identity,
        structure.page_count,
        len(structure.pages_read),
        fingerprint,
        first,
        folio.per_page if folio else 1,
    )


def _fingerprint(structure: Structure, section: FoundSection) -> str:
    """From fixed pages, since which others were read depends on the bookmarks."""
    count = structure.page_count
    pages = sorted({1, 2, 3, section.start or (count + 1) // 2, section.end or count})
    text = "".join(line.text for page in pages for line in structure.layout(page).lines)
    if len(text) < FINGERPRINT_CHARS:
        return ""
    return hashlib.sha256(f"{count} {text}".encode(errors="replace")).hexdigest()
