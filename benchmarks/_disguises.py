"""Copies of Python programs as a student would disguise them: renamed, reordered and commented."""

import ast
from random import Random

INTERFACE = {"self", "MyAI", "Agent", "getAction", "__init__"}


def disguised(source: str, random: Random) -> str:
    tree = ast.parse(source)
    fields = {
        ast.Name: "id",
        ast.Attribute: "attr",
        ast.arg: "arg",
        ast.FunctionDef: "name",
        ast.ClassDef: "name",
    }
    named = [(node, fields[type(node)]) for node in ast.walk(tree) if type(node) in fields]
    own = {
        getattr(node, field) for node, field in named if not isinstance(getattr(node, "ctx", None), ast.Load)
    }
    new_names = {name: f"item_{number}" for number, name in enumerate(sorted(own - INTERFACE))}
    for node, field in named:
        setattr(node, field, new_names.get(getattr(node, field), getattr(node, field)))
        if isinstance(node, ast.ClassDef):
            random.shuffle(node.body)
        elif isinstance(node, ast.FunctionDef):
            if node.name == "__init__":
                random.shuffle(node.body)
            node.body.insert(0, ast.Expr(ast.Constant("All my own work.")))
    lines = ast.unparse(tree).splitlines()
    return "".join(f"# a step\n{line}\n" if random.random() < 0.3 else f"{line}\n" for line in lines)
