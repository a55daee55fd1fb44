"""Commands for messages. They repeat a folder's settings, so that following them changes none."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sdgcount.files.paths import is_remote, resolve
from sdgcount.study.options import RunOptions
from sdgcount.study.term_file import BUILT_IN
from sdgcount.workspace import layout
from sdgcount.workspace.origins import Link, Origins, as_typed, follow
from sdgcount.workspace.publishing import Record

_QUOTED = subprocess.list2cmdline if os.name == "nt" else shlex.join


def command_for(name: str, root: Path, run: dict[str, Any], origins: Origins) -> str:
    settings: dict[str, object] = {}
    if name in ("extract", "run") and run.get("extract"):
        settings |= _extracting(run["extract"], origins)
    if name in ("count", "run") and run.get("count"):
        settings |= _counting(run["count"], root)
    words = ["sdgcount", *name.split()]
    for option, value in (settings | {"out": root}).items():
        if value is not None and str(value) != str(getattr(RunOptions, option, None)):
            flag = f"--{'no-' * (value is False)}{option.replace('_', '-')}"
            words += [flag] if isinstance(value, bool) else [flag, str(value)]
    return f"`{_QUOTED(words)}`"


def source_of(count: Record, root: Path) -> Path | None:
    """The other folder whose text was counted, if one was."""
    if not (address := count["from"]):
        return None
    is_relative = "://" not in address and not is_remote(root)
    return (
        as_typed(Path(os.path.normpath(root.resolve() / address)))
        if is_relative
        else resolve(address)
    )


def _typed(link: Link | None, root: Path) -> str | None:
    """An input as its user would name it. A store is named without being asked."""
    if link and "://" in link["address"]:
        return link["address"]
    path = follow(link, root)
    return str(as_typed(path)) if path else None


def _extracting(record: Record, origins: Origins) -> Iterator[tuple[str, object]]:
    pages, reports = (_typed(link, origins.root) for link in (origins.pages, origins.reports))
    yield "pages", pages
    if not (pages and reports == re.sub(r"[^/\\]*$", "reports", pages, count=1)):
        yield "reports", reports
    for settings in record["settings"][:1]:
        is_plain = settings["engine"] == "pypdf"  # which implies the rest
        yield from ((n, v) for n, v in settings.items() if not (is_plain and isinstance(v, bool)))
    yield "split", any(name.startswith("split/") for name in record.get("files", ()))


def _counting(record: Record, root: Path) -> Iterator[tuple[str, object]]:
    terms = record["terms"]
    if terms["name"] in BUILT_IN and not terms.get("file"):
        yield "terms", terms["name"]
    else:
        yield "terms", _typed(terms.get("file"), root) or as_typed(root / layout.TERMS)
    yield "min_share", record["min_share"]
    yield "substance", bool(record.get("substance") and not terms["weighted"])
    yield "from", source_of(record, root)
