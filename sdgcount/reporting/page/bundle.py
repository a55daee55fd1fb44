"""Put the template, the styles, the scripts and the data into one file."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from sdgcount.reporting.page.data import page_data
from sdgcount.workspace.results import Results

_HERE = Path(__file__).parent
_PLOTLY = "plotly/package_data/plotly.min.js"  # all that is needed, so the package is not imported
_STYLES = ("controls", "page", "figures", "grid", "dialogs", "print")
# They share one scope, in this order: what all use, the drawer, the sections, and the start.
_SCRIPTS = (
    "text", "elements", "address", "study", "measures", "totals",
    "plots", "saving", "figure", "bars", "grid", "lines",
    "dialogs", "sentences", "evidence",
    "search", "rankings", "heatmap", "claims", "substance", "trends", "company", "method",
    "filters", "main",
)  # fmt: skip


def page_pieces(results: Results) -> Iterator[bytes]:
    """In pieces, as a large study's data is several times larger in Python than in the file."""
    parts: dict[str, Iterable[bytes]] = {
        "styles": [b"\n".join(_read(_HERE / "styles" / f"{name}.css") for name in _STYLES)],
        "data": _json_pieces(page_data(results, _json)),
        "plotly": [_read(Path(str(distribution("plotly").locate_file(_PLOTLY))))],
        "scripts": [b"\n".join(_read(_HERE / "scripts" / f"{name}.js") for name in _SCRIPTS)],
    }
    for nth, piece in enumerate(re.split(rb"\{\{(\w+)\}\}", _read(_HERE / "template.html"))):
        yield from parts[piece.decode()] if nth % 2 else [piece]


def _json(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").encode()  # so that no sentence can close its <script>


def _json_pieces(value: Any) -> Iterator[bytes]:
    """Bytes are JSON already."""
    if isinstance(value, dict) and value:
        for nth, (key, item) in enumerate(value.items()):
            yield (b"," if nth else b"{") + _json(str(key)) + b":"
            yield from _json_pieces(item)
        yield b"}"
    elif isinstance(value, list) and any(isinstance(item, bytes) for item in value):
        for nth, item in enumerate(value):
            yield b"," if nth else b"["
            yield from _json_pieces(item)
        yield b"]"
    else:
        yield value if isinstance(value, bytes) else _json(value)


def _read(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")
