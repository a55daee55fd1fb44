"""Put the template, the styles, the scripts and the data into one file."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from sdgcount.errors import OutputError
from sdgcount.reporting.page.data import page_data
from sdgcount.reporting.results import Results

_HERE = Path(__file__).parent
_STYLES = ("controls", "page", "figures", "dialogs", "print")
# They share one scope, in this order.
_SCRIPTS = (
    "text", "elements", "study", "plots", "figure", "rows", "sentences",
    "rankings", "heatmap", "claims", "trends", "company", "filters", "main",
)  # fmt: skip


def page(results: Results) -> str:
    """The same results give the same text."""
    data = json.dumps(
        page_data(results), ensure_ascii=False, allow_nan=False, separators=(",", ":")
    )
    parts = {
        "styles": "\n".join(_read(_HERE / "styles" / f"{name}.css") for name in _STYLES),
        "data": data.replace("<", "\\u003c"),  # so that no sentence can close its <script>
        "plotly": _read(_plotly()),
        "scripts": "\n".join(_read(_HERE / "scripts" / f"{name}.js") for name in _SCRIPTS),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _read(_HERE / "template.html"))


def _plotly() -> Path:
    """Found without importing the package, of which only this file is needed."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise OutputError("the page needs the plotly package: run `pip install plotly`")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def _read(path: Path) -> str:
    return path.read_text("utf-8")
