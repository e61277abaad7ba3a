"""The program in a Jupyter notebook: its classes and what they need, without the cells that try them out."""

import ast
import json
import re
import symtable
from collections.abc import Iterator
from typing import NamedTuple

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.encoding import decode

_WRITEFILE = re.compile(r"\s*%%(?:writefile|file) +(?:\S*/)?([\w.-]+) *\n")
_TIMING = re.compile(r"\s*%%(?:time|capture)\b.*")
_MAGIC = re.compile(r"^([ \t]*)(?:[%!][A-Za-z].*|[\w.]+\?+)$", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Notebook(NamedTuple):
    program: str  # empty if it defines no agent
    files: dict[str, str]  # those that its %%writefile cells write


class _Statement(NamedTuple):
    text: str
    node: ast.stmt
    reads: set[str]
    binds: set[str]


def read_notebook(name: str, content: bytes) -> Notebook:
    try:
        cells = [cell for cell in json.loads(decode(content))["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{quote(name, 80)} is damaged, or is not a Jupyter notebook") from None
    files: dict[str, str] = {}
    statements: list[_Statement] = []
    for source in sources:
        if written := _WRITEFILE.match(source):
            files[written[1]] = source[written.end() :]
            continue
        source = _MAGIC.sub(r"\1pass", _TIMING.sub("", source, count=1))
        try:
            statements += _statements(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            if re.search(r"^class ", source, re.MULTILINE):
                return Notebook(source, files)  # playing it shows the student the error
    return Notebook("".join(f"{statement.text}\n" for statement in _needed(statements)), files)


def _statements(source: str) -> list[_Statement]:
    statements = []
    for node in ast.parse(source).body:
        text = ast.unparse(node)
        top = symtable.symtable(text, "cell", "exec")
        binds = {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}
        statements.append(_Statement(text, node, set(_globals_read(top)), binds))
    return statements


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced())
    for inner in scope.get_children():
        yield from _globals_read(inner)


def _needed(statements: list[_Statement]) -> list[_Statement]:
    """The classes, and each statement that makes or changes something that a kept one reads."""
    kept = {place for place, statement in enumerate(statements) if _is_agent_code(statement.node)}
    if not kept:
        return []
    definitions = (ast.Import, ast.ImportFrom, ast.ClassDef, *_FUNCTIONS)
    variables = {name for each in statements if not isinstance(each.node, definitions) for name in each.binds}
    classes = {each.node.name for each in statements if isinstance(each.node, ast.ClassDef)}
    functions = {each.node.name: each for each in statements if isinstance(each.node, _FUNCTIONS)}
    affects = []
    for each in statements:
        changed = set() if isinstance(each.node, definitions) else _changed(each.node, variables, classes)
        if isinstance(each.node, ast.Expr):  # such as fill_table()
            for called in map(functions.get, each.reads):
                if called:
                    changed |= _changed(called.node, variables, classes)
        affects.append(each.binds | changed)
    while True:
        wanted = {name for place in kept for name in statements[place].reads}
        more = {place for place, each in enumerate(statements) if affects[place] & wanted or _is_broad(each)}
        if more <= kept:
            return [statements[place] for place in sorted(kept)]
        kept |= more


def _is_agent_code(node: ast.stmt) -> bool:
    return isinstance(node, ast.ClassDef) or (
        isinstance(node, _FUNCTIONS) and node.name.startswith("PyAgent_")
    )


def _is_broad(statement: _Statement) -> bool:
    """An import whose effect does not show in the names that it binds."""
    node = statement.node
    return isinstance(node, ast.ImportFrom) and (node.module == "__future__" or node.names[0].name == "*")


def _changed(node: ast.AST, variables: set[str], classes: set[str]) -> set[str]:
    """The names in `TABLE[0] = 1`, `TABLE.append(1)`, `MyAI.act = act` and `global TABLE`."""
    changed: set[str] = set()
    for inner in ast.walk(node):
        if isinstance(inner, ast.Global):
            changed.update(inner.names)
        elif isinstance(inner, ast.Attribute | ast.Subscript) and isinstance(inner.ctx, ast.Store):
            changed |= {_root(inner)} & (variables | classes)
        elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):
            changed |= {_root(inner.value.func)} & variables
    return changed


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
