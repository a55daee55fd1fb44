"""The rules of docs/architecture.md that can be read off the imports."""

import ast
from graphlib import TopologicalSorter

from tests.support.study import ROOT

STAGES = {"locating", "extraction", "counting", "reporting", "validating"}
FRONT_ENDS = {"cli", "api", "pipeline"}
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in (ROOT / "sdgcount").rglob("*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in TREES else node.module


def part(module):
    return [*module.split("."), ""][1] if module.startswith("sdgcount") else ""


def test_only_the_front_ends_import_a_stage():
    crossings = {
        (module, other)
        for module, tree in TREES.items()
        for other in imports(tree)
        if part(other) in STAGES - {part(module)} and part(module) not in FRONT_ENDS
    }
    assert not crossings


def test_no_modules_import_each_other():
    graph = {name: set(imports(tree)) for name, tree in TREES.items() if name != "sdgcount"}
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()


def test_only_pdf_knows_a_pdf_library():
    knowing = (n for n, tree in TREES.items() if any(m.startswith("pypdf") for m in imports(tree)))
    assert set(map(part, knowing)) == {"pdf"}


def test_few_imports_hide_in_functions():
    functions = (n for t in TREES.values() for n in ast.walk(t) if isinstance(n, ast.FunctionDef))
    hidden = {
        n for f in functions for n in ast.walk(f) if isinstance(n, ast.Import | ast.ImportFrom)
    }
    assert len(hidden) <= 25
