"""One PDF in, one finding out."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from sdgcount.locating.clues import read_clues
from sdgcount.locating.findings import Finding
from sdgcount.pdf.metadata import Metadata, read_metadata
from sdgcount.pdf.opening import open_document
from sdgcount.pdf.structure import Structure
from sdgcount.sections.document import Document
from sdgcount.sections.found import FoundSection
from sdgcount.sections.strangers import as_stranger
from sdgcount.sections.weighing import find_section

FINGERPRINT_CHARS = 500
"""With less text than this, different files could look alike."""


def examine_file(source: Path | bytes, skipped: Collection[int] = ()) -> Finding:
    """The section, company and year. `skipped` pages, which hang the reader, count as empty."""
    with open_document(source) as pdf:
        return examine_structure(Structure(pdf, skipped), read_metadata(pdf))


def examine_structure(structure: Structure, metadata: Metadata) -> Finding:
    document = Document(structure)
    section = find_section(document)
    clues = read_clues(document, section.genre, metadata)
    first = document.folios.first_of_later_part()
    folio = document.folios.near(1)
    fingerprint = _fingerprint(structure, section)
    return Finding(
        as_stranger(document, section) or section,
        clues,
        structure.page_count,
        len(structure.pages_read),
        fingerprint,
        first,
        folio.per_page if folio else 1,
        frozenset(filter(None, (_digest(structure, [n]) for n in structure.pages_read))),
    )


def _fingerprint(structure: Structure, section: FoundSection) -> str:
    """From fixed pages, since which others were read depends on the bookmarks."""
    count = structure.page_count
    pages = sorted({1, 2, 3, section.start or (count + 1) // 2, section.end or count})
    return _digest(structure, pages, str(count))


def _digest(structure: Structure, pages: list[int], salt: str = "") -> str:
    """Without spaces, which a program that saves a file may set anew."""
    text = "".join(line.text for page in pages for line in structure.layout(page).lines)
    if len(text) < FINGERPRINT_CHARS:
        return ""
    signs = "".join(text.split())
    return hashlib.sha256(f"{salt} {signs}".encode(errors="replace")).hexdigest()[:16]
