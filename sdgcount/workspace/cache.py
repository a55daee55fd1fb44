"""Pages already read, kept by the file's content, so that no page is read twice."""

import hashlib
import json
import re
from collections import defaultdict
from operator import attrgetter

from sdgcount.builds import reader_id
from sdgcount.files.paths import files_under
from sdgcount.pdf.records import Page, Range, Reading
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import CACHE

_ENTRY = re.compile(r"([0-9a-f]{8})-([0-9a-f]{32})-[0-9a-f]{8}\.json")
_FIELDS = attrgetter(*Page.__dataclass_fields__)


class PageCache:
    """One small file for each finished job, as an object store cannot append."""

    def __init__(self, workspace: Workspace, variant: str) -> None:
        """`variant` names the settings under which pages are read."""
        self._workspace, self._variant = workspace, variant
        self._build = _hash(reader_id())[:8]
        self._entries: dict[str, list[str]] = defaultdict(list)
        for name, path in files_under(workspace / CACHE):
            if entry := _ENTRY.fullmatch(name):
                if entry[1] == self._build:
                    self._entries[entry[2]].append(name)
                else:
                    path.unlink()

    def load(self, content: str) -> Reading:
        """All that has been read of one file."""
        page_count = 0
        checked: dict[Range, Range | None] = {}
        pages: dict[int, Page] = {}
        for name in self._entries.get(self._key(content), ()):
            try:
                count, rows, checks = json.loads((self._workspace / CACHE / name).read_bytes())
                loaded = [Page(*row) for row in rows]
            except (ValueError, TypeError, FileNotFoundError):  # then it is read again
                continue
            page_count = count
            pages |= {p.number: p for p in loaded if not p.awaits_ocr or p.number not in pages}
            checked |= {tuple(recorded): meant and tuple(meant) for recorded, meant in checks}
        return Reading(page_count, pages, checked)

    def save(self, content: str, reading: Reading) -> None:
        rows = list(map(_FIELDS, reading.pages.values()))
        key = self._key(content)
        data = json.dumps([reading.page_count, rows, [*reading.checked.items()]])
        name = f"{self._build}-{key}-{_hash(data)[:8]}.json"
        self._workspace.write(f"{CACHE}/{name}", data.encode())
        self._entries[key].append(name)

    def forget(self, content: str) -> None:
        for name in self._entries.pop(self._key(content), ()):
            (self._workspace / CACHE / name).unlink(missing_ok=True)

    def _key(self, content: str) -> str:
        return _hash(f"{content} {self._variant}")[:32]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
