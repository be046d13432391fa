"""Finds the names whose numbers may be a key or something typed, so that a recording does not hold them."""

from __future__ import annotations

import ast
import re

from .syntax import assignments_in, called

TYPED_NAMES = {"key", "unicode", "scancode", "mod", "input", "ord", "getpass", "environ", "getenv", "argv", "stdin"}
# Calls whose result tells of their argument, and calls that put their argument in a container.
CONVERSIONS = {"int", "float", "str", "chr", "len", "eval", "list", "tuple", "sorted", "join", "abs", "round", "sum"}
ADDITIONS = {"append", "add", "insert", "extend", "appendleft"}


def carried_names(node: ast.AST) -> set[str]:
    """Returns the last names of the values that an expression passes on. A comparison passes on none."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.Attribute):
        is_typed_text = node.attr == "text" and re.match(r"e$|ev", getattr(node.value, "id", ""))
        return {"unicode" if is_typed_text else node.attr}
    if isinstance(node, ast.Subscript):
        return carried_names(node.value)
    if isinstance(node, ast.Call):
        name = called(node)
        parts = [*node.args] if name in CONVERSIONS else []
        if isinstance(node.func, ast.Attribute) and not name.startswith("get_"):
            parts.append(node.func.value)
        return {name}.union(*map(carried_names, parts))
    return set() if isinstance(node, ast.Compare) else set().union(*map(carried_names, ast.iter_child_nodes(node)))


class Secrets:
    """Follows values through assignments, containers, arguments and results, by name alone and across modules."""

    def __init__(self) -> None:
        self.names = set(TYPED_NAMES)
        # Each name, or a function's name and the place of an argument, with the names that it is given.
        self.flows: list[tuple[set[str], set[str]]] = []

    def read(self, tree: ast.Module) -> None:
        self.flows += [(carried_names(target), carried_names(value)) for target, value in assignments_in(tree)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                self.read_call(node)
            elif isinstance(node, ast.comprehension):
                self.flows.append((carried_names(node.target), carried_names(node.iter)))
            elif isinstance(node, ast.FunctionDef):
                self.read_function(node, node.name)
            elif isinstance(node, ast.ClassDef):
                for method in node.body:
                    if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                        self.read_function(method, node.name)
        count = 0
        while count < len(self.names):
            count = len(self.names)
            self.names.update(*(given for given, values in self.flows if not self.names.isdisjoint(values)))

    def read_call(self, call: ast.Call) -> None:
        self.flows += [({f"{called(call)} {at}"}, carried_names(value)) for at, value in enumerate(call.args)]
        self.flows += [({str(keyword.arg)}, carried_names(keyword.value)) for keyword in call.keywords]
        if isinstance(call.func, ast.Attribute) and call.func.attr in ADDITIONS and call.args:
            self.flows.append((carried_names(call.func.value), carried_names(call.args[-1])))

    def read_function(self, function: ast.FunctionDef, name: str) -> None:
        parameters = [parameter.arg for parameter in function.args.args if parameter.arg != "self"]
        self.flows += [({parameter}, {f"{name} {at}"}) for at, parameter in enumerate(parameters)]
        results = [node.value for node in ast.walk(function) if isinstance(node, ast.Return) and node.value]
        self.flows += [({name}, carried_names(result)) for result in results]
