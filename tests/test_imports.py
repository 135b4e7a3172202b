"""No module imports itself by way of others, even inside a function or only for its types."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"


def imports_of(code, modules):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in modules else node.module


def check(modules):
    graph = {name: set(imports_of(code, modules)) for name, code in modules.items()}
    TopologicalSorter(graph).prepare()


def test_imports_run_in_no_circle():
    names = {
        path: ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        for path in SOURCE.rglob("*.py")
    }
    check({name.removesuffix(".__init__"): path.read_text("utf-8") for path, name in names.items()})


def test_a_circle_through_a_function_is_found():
    with pytest.raises(CycleError):
        check({"t.a": "from t import b", "t.b": "def f():\n    from t.a import x"})
