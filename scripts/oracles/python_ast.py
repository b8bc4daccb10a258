"""Prints one JSON line of definitions and calls for each path on standard input, as Python's own parser sees them."""

import ast
import json
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def assigned_names(node):
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    for target in targets:
        for part in target.elts if isinstance(target, (ast.Tuple, ast.List)) else [target]:
            if isinstance(part, ast.Name):
                yield part.id


def definitions(parent, prefix="", in_function=False):
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            start = min(part.lineno for part in [node, *node.decorator_list])
            yield f"{start}-{node.end_lineno} {prefix}{node.name}"
            yield from definitions(node, f"{prefix}{node.name}.", isinstance(node, FUNCTIONS))
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            if not in_function or isinstance(node.value, ast.Lambda):
                for name in assigned_names(node):
                    yield f"{node.lineno}-{node.end_lineno} {prefix}{name}"
        else:
            yield from definitions(node, prefix, in_function)


def calls(tree):
    """A decorator without arguments is a call too."""
    for node in ast.walk(tree):
        for callee in [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", []):
            if isinstance(callee, ast.Name):
                yield f"{callee.lineno} {callee.id}"
            elif isinstance(callee, ast.Attribute):
                yield f"{callee.end_lineno} {callee.attr}"


for path in sys.stdin.read().splitlines():
    try:
        with open(path, "rb") as source:
            tree = ast.parse(source.read())
    except (SyntaxError, ValueError):
        continue
    print(json.dumps({"path": path, "definitions": list(definitions(tree)), "calls": list(calls(tree))}))
