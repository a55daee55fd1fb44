"""What runs in the sandbox. PDF libraries are imported there, and only the one that is needed."""

from collections.abc import Sequence
from pathlib import Path

from sdgcount.pdf.records import Depth, Page, Range, Reading
from sdgcount.study.options import Engine


def read(
    source: Path | bytes,
    numbers: Sequence[int],
    engine: str,
    depth: Depth,
    avoided: Sequence[int],
    checked: Sequence[Range],
) -> Reading:
    """Those of the pages that exist: the client reports any that lie past the end."""
    if engine == Engine.PYPDF:
        from sdgcount.pdf import pypdf_engine

        reader = pypdf_engine.open_reader(source)
        count = len(reader.pages)
        return Reading(
            count,
            {n: pypdf_engine.read_page(reader, n) for n in numbers if n <= count},
            dict.fromkeys(checked),
        )

    from sdgcount.pdf.opening import open_document
    from sdgcount.pdf.page_layers import PageLayers
    from sdgcount.pdf.reader import read_page
    from sdgcount.sections.printed import mistaken_for_positions, plainly_opens_section

    with open_document(source) as document:
        count, sheets = len(document), PageLayers(document, avoided)
        meant: dict[Range, Range | None] = dict.fromkeys(checked)
        # The check reads pages that nobody asked for, so it is dropped once one has hung.
        for first, last in () if avoided else checked:
            if last > count:
                continue
            before = sheets.texts(first - 1) + sheets.texts(first - 2)
            if not plainly_opens_section(sheets.texts(first), before):
                meant[first, last] = mistaken_for_positions(document, first, last)
        pages = {n: read_page(sheets, n, depth) for n in numbers if n <= count}
    return Reading(count, pages, meant)


def recover(source: Path | bytes, looked_at: Sequence[Page], avoided: Sequence[int]) -> Reading:
    """Pages that await OCR, with what it adds."""
    from sdgcount.pdf.opening import open_document
    from sdgcount.pdf.page_layers import PageLayers
    from sdgcount.pdf.reader import recover_page

    with open_document(source) as document:
        sheets = PageLayers(document, avoided)
        return Reading(len(document), {p.number: recover_page(sheets, p) for p in looked_at}, {})


def find_printed(source: Path | bytes, ranges: Sequence[Range]) -> tuple[tuple[Range, ...], str]:
    """The positions of printed page numbers, or why they cannot be found."""
    from sdgcount.pdf.opening import open_document
    from sdgcount.sections.printed import to_positions

    with open_document(source) as document:
        positions = to_positions(document, ranges)
    return tuple(positions.ranges), positions.problem


def cut_out(source: Path | bytes, numbers: Sequence[int], earlier: bytes | None) -> bytes:
    """A PDF of these pages, after those of an `earlier` part."""
    from sdgcount.pdf import pypdf_engine

    return pypdf_engine.cut_out(source, numbers, earlier)
