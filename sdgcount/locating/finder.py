"""One PDF in, one finding out."""

import hashlib
import io
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sdgcount.locating.clues import read_clues
from sdgcount.locating.findings import Finding
from sdgcount.pdf.metadata import Metadata, read_metadata
from sdgcount.pdf.opening import open_document
from sdgcount.pdf.structure import Structure
from sdgcount.sections.boundaries import find_section
from sdgcount.sections.document import Document
from sdgcount.sections.strangers import as_stranger

FINGERPRINT_CHARS = 500
"""With less text than this, different files could look alike."""


def examine_file(source: Path | bytes, skipped: Collection[int] = ()) -> Finding:
    """The section, company and year. `skipped` pages, which hang the reader, count as empty."""
    with open_document(source) as pdf:
        finding = examine_structure(Structure(pdf, skipped), read_metadata(pdf))
    if finding.fingerprint:
        return finding
    # A scan has no text to compare, so only its bytes can tell.
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream:
        return replace(finding, fingerprint=hashlib.file_digest(stream, "sha256").hexdigest())


def examine_structure(structure: Structure, metadata: Metadata) -> Finding:
    document, count = Document(structure), structure.page_count
    section = find_section(document)
    clues = read_clues(document, section.genre, metadata)
    first = document.folios.first_number if document.folios.is_later_part else 1
    step = folio.per_page if (folio := document.folios.near(1)) else 1
    # From fixed pages, since which others were read depends on the bookmarks.
    fixed = sorted({1, 2, 3, section.start or (count + 1) // 2, section.end or count})
    fingerprint = _digest("".join(document.page(number).text for number in fixed))
    return Finding(
        as_stranger(document, section) or section,
        clues,
        range(first, first + count * step, step),
        fingerprint,
        frozenset(filter(None, (_digest(page.text) for page in document.pages_read))),
    )


def _digest(text: str) -> str:
    """Without spaces, which a program that saves a file may set anew."""
    digest = hashlib.sha256(text.replace(" ", "").encode(errors="replace")).hexdigest()
    return digest[:16] if len(text) >= FINGERPRINT_CHARS else ""
