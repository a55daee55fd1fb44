"""Pages already read, kept by the file's content, so that no page is read twice."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from sdgcount.files.paths import files_under
from sdgcount.identity import build_id
from sdgcount.pdf.records import Page
from sdgcount.workspace.folder import CACHE, Workspace

_ENTRY = re.compile(r"([0-9a-f]{8})-([0-9a-f]{32})-[0-9a-f]{8}\.json")
_FIELDS = attrgetter(*Page.__dataclass_fields__)


@dataclass
class Known:
    """What has been read of one file."""

    page_count: int | None = None
    pages: dict[int, Page] = field(default_factory=dict)


class PageCache:
    """One small file for each finished job, as an object store cannot append."""

    def __init__(self, workspace: Workspace, variant: str) -> None:
        """`variant` names the settings under which pages are read."""
        self._workspace, self._variant = workspace, variant
        self._build = _hash(build_id())[:8]
        self._entries: dict[str, list[str]] = defaultdict(list)
        for name, path in files_under(workspace / CACHE):
            if entry := _ENTRY.fullmatch(name):
                if entry[1] == self._build:
                    self._entries[entry[2]].append(name)
                else:
                    path.unlink()

    def load(self, content: str) -> Known:
        known = Known()
        for name in self._entries.get(self._key(content), ()):
            try:
                page_count, rows = json.loads((self._workspace / CACHE / name).read_bytes())
                pages = [Page(*row) for row in rows]
            except (ValueError, TypeError, FileNotFoundError):  # then it is read again
                continue
            known.page_count = page_count
            for page in pages:
                if not page.awaits_ocr or page.number not in known.pages:
                    known.pages[page.number] = page
        return known

    def save(self, content: str, page_count: int, pages: list[Page]) -> None:
        key, data = self._key(content), json.dumps([page_count, list(map(_FIELDS, pages))])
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
