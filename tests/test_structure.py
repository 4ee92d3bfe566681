import ast
import graphlib
from collections import Counter

from samples import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in (ROOT / "uttt_qt").rglob("*.py")
}


def imports_of(tree):
    """Late ones too, and those that only the type checker sees."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in SOURCES else node.module


def types_in(tree):
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and "TypeVar" not in ast.unparse(node.value):
            name = ast.unparse(node.targets[0])
            if name.isalpha() and not name.isupper():
                yield name


def test_no_module_imports_itself_by_any_way():
    graph = {name: set(imports_of(tree)) & SOURCES.keys() for name, tree in SOURCES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES) > 100


def test_each_public_type_name_means_one_thing():
    names = Counter(name for tree in SOURCES.values() for name in types_in(tree))
    assert [name for name, count in names.items() if count > 1 and name[0].isupper()] == []


def test_the_tests_mirror_the_folders():
    def folders(parent):
        return {path.parent.name for path in (ROOT / parent).glob("*/*.py")}

    assert folders("tests") - {"support"} == folders("uttt_qt")
