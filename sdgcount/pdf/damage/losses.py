"""Which pages of a flawed file have lost something that they need."""

from bisect import bisect_left
from collections.abc import Iterator

import pypdf
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NullObject, PdfObject

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.damage.flaws import Flaws
from sdgcount.pdf.pypdf_errors import parsing

_DRAWN = ("/Contents", "/Resources", "/MediaBox", "/CropBox", "/Rotate")
# Nothing behind these keys changes the words or the pictures of a page.
_UNSEEN = {"/Parent", "/P", "/Metadata", "/PieceInfo", "/Properties", "/OPI", "/CIDSet"}


class Losses:
    def __init__(self, reader: pypdf.PdfReader, data: bytes, flaws: Flaws) -> None:
        self._reader, self._data, self._spans = reader, data, flaws.spans
        self._whole: set[int] = set()
        """Objects that are sound, with all that they refer to."""

    def in_page_tree(self) -> bool:
        """Once a page or a branch of them is gone, the later pages have the wrong numbers."""
        pending, seen = [self._reader.root_object.get("/Pages")], set()
        while pending:
            if isinstance(node := pending.pop(), IndirectObject):
                if node.idnum in seen:
                    continue
                seen.add(node.idnum)
                if (node := self._load(node)) is None:
                    return True
            if isinstance(node, ArrayObject):
                pending += node
            elif isinstance(node, DictionaryObject):
                pending.append(node.get("/Kids"))
        return False

    def on_page(self, page: pypdf.PageObject) -> bool:
        pending, seen = [page.get(key) for key in _DRAWN], set()
        while pending:
            if isinstance(item := pending.pop(), IndirectObject):
                if item.idnum in seen or item.idnum in self._whole:
                    continue
                seen.add(item.idnum)
                if (item := self._load(item)) is None:
                    return True
            pending += _parts(item)
        self._whole |= seen
        return False

    def _load(self, reference: IndirectObject) -> PdfObject | None:
        """None if the object is missing or spoilt."""
        try:
            with parsing():
                found = reference.get_object()
        except UnreadableFileError:
            return None
        number, generation = reference.idnum, reference.generation
        if packed := self._reader.xref_objStm.get(number):
            number, generation = packed[0], 0
        start = self._reader.xref.get(generation, {}).get(number)
        if start is None:
            return None
        end = self._data.find(b"endobj", start)
        last = bisect_left(self._spans, (end, 0)) - 1
        if last >= 0 and self._spans[last][1] > start:
            return None
        # pypdf also answers with null for an object that it could not find.
        is_lost = (
            isinstance(found, NullObject) and not packed and b"null" not in self._data[start:end]
        )
        return None if is_lost else found


def _parts(item: PdfObject | None) -> Iterator[PdfObject]:
    if isinstance(item, DictionaryObject):
        yield from (value for key, value in item.items() if key not in _UNSEEN)
    elif isinstance(item, ArrayObject):
        yield from item
