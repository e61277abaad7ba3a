"""The shape of the package, beyond the layers that import-linter holds."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from tests.support import ROOT

MOST_FILES = 20  # in one folder


def circle_in(package):
    """Some modules that import each other at run time, even inside functions; none if there are none."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)

    def run_by(module):
        """Importing a.b.c also runs a.b, unless the importer lies in a.b and so has run it already."""
        for imported in graph.find_modules_directly_imported_by(module):
            yield imported
            while (imported := imported.rpartition(".")[0]) and not f"{module}.".startswith(f"{imported}."):
                yield imported

    try:
        TopologicalSorter({module: set(run_by(module)) for module in graph.modules}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in("fogwalk") == []


@pytest.mark.parametrize("back", ["one", "inner.leaf"])
def test_a_circle_is_found_inside_a_function_and_through_a_package(tmp_path, monkeypatch, back):
    package = tmp_path / "looping"
    (package / "inner").mkdir(parents=True)
    for name, code in {
        "__init__.py": "",
        "one.py": "import looping.two",
        "two.py": f"def later():\n    import looping.{back}",
        "inner/__init__.py": "import looping.one",
        "inner/leaf.py": "",
    }.items():
        (package / name).write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    assert {"looping.one", "looping.two"} <= set(circle_in("looping"))


def test_no_folder_is_a_long_flat_list():
    folders = (path for path in (ROOT / "src").glob("**") if path.is_dir() and path.name != "__pycache__")
    counts = {str(folder): sum(path.is_file() for path in folder.iterdir()) for folder in folders}
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
