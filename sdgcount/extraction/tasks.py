"""What runs in the sandbox."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from sdgcount.pdf.opening import open_document
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.reader import read_page
from sdgcount.pdf.records import Depth, Page, Range, Reading
from sdgcount.sections.numbering import mistaken_for_positions, plainly_opens_section, to_positions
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
        pypdf_engine = _pypdf_engine()
        reader = pypdf_engine.open_reader(source)
        count = len(reader.pages)
        return Reading(
            count,
            {n: pypdf_engine.read_page(reader, n) for n in numbers if n <= count},
            dict.fromkeys(checked),
        )

    with open_document(source, by_page=True) as document:
        count, layers = len(document), PageLayers(document, avoided, depth)
        meant: dict[Range, Range | None] = dict.fromkeys(checked)
        # The check reads pages that nobody asked for, so it is dropped once one has hung.
        for first, last in () if avoided else checked:
            if last > count:
                continue
            before = layers.texts(first - 1) + layers.texts(first - 2)
            if not plainly_opens_section(layers.texts(first), before):
                meant[first, last] = mistaken_for_positions(document, first, last)
        pages = {n: read_page(layers, n, depth) for n in numbers if n <= count}
    return Reading(count, pages, meant)


def recover(source: Path | bytes, looked_at: Sequence[Page], avoided: Sequence[int]) -> Reading:
    """Pages that await OCR, with what it adds."""

    from sdgcount.pdf.pixels.recovery import Recovery  # loads the OCR engine

    with open_document(source, by_page=True) as document:
        recovery = Recovery(PageLayers(document, avoided, Depth.OCR))
        return Reading(len(document), {p.number: recovery.recover(p) for p in looked_at}, {})


def find_printed(source: Path | bytes, ranges: Sequence[Range]) -> tuple[tuple[Range, ...], str]:
    """The positions of printed page numbers, or why they cannot be found."""

    with open_document(source) as document:
        positions = to_positions(document, ranges)
    return tuple(positions.ranges), positions.problem


def cut_out(source: Path | bytes, numbers: Sequence[int], earlier: bytes | None) -> bytes:
    """A PDF of these pages, after those of an `earlier` part."""
    part: bytes = _pypdf_engine().cut_out(source, numbers, earlier)
    return part


def _pypdf_engine() -> ModuleType:
    from sdgcount.pdf import pypdf_engine  # slow to import, and rarely needed

    return pypdf_engine
