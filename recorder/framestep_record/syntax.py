"""Reads the game's expressions: what they name, and which numbers a box is placed by."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .boxes import ANCHORS
from .objects import AccessPath

CAMERA_NAME = re.compile(r"cam|scroll|offset|view", re.IGNORECASE)
NESTED_CODE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class IndexName(NamedTuple):
    """A step of an access path that a variable chooses, as `i` in `enemy_x[i]`."""

    name: str


class Link(NamedTuple):
    """A number that a box's position is copied from, as in `self.rect.bottom = self.pos.y`."""

    axis: int
    anchor: float
    path: AccessPath
    is_rounded: bool = False


def access_path(node: ast.AST) -> AccessPath:
    """Returns the path that an expression spells out, from its first name. An expression that computes has none."""
    if isinstance(node, ast.Name):
        return (node.id,)
    start = access_path(node.value) if isinstance(node, (ast.Attribute, ast.Subscript)) else ()
    if start and isinstance(node, ast.Attribute):
        return (*start, node.attr)
    index = index_of(node) if start and isinstance(node, ast.Subscript) else None
    if isinstance(index, ast.Name):
        return (*start, IndexName(index.id))
    return (*start, index.value) if isinstance(index, ast.Constant) and type(index.value) in (str, int) else ()


def index_of(node: ast.Subscript) -> ast.AST:
    """Python 3.8 wraps what stands in the brackets in an `Index`."""
    return vars(node.slice)["value"] if type(node.slice).__name__ == "Index" else node.slice


def roots_of(paths: Iterable[AccessPath]) -> list[str]:
    """Returns the variables that are needed to follow the paths."""
    names = [[path[0], *(key.name for key in path if isinstance(key, IndexName))] for path in paths if path]
    return list(dict.fromkeys(name for own in names for name in own))


def with_indices(path: AccessPath, variables: dict[str, Any]) -> AccessPath:
    if IndexName not in map(type, path):
        return path
    keys = [variables.get(key.name) if type(key) is IndexName else key for key in path]
    return tuple(key if type(key) in (str, int) else None for key in keys)


def called(node: ast.AST) -> str:
    """Returns the name of the function, if this is a call."""
    function = getattr(node, "func", None)
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def sure_names(node: ast.AST) -> Iterator[str]:
    """Yields the variables that must have values once the expression has run, whichever way it went."""
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.Compare):
        yield from (*sure_names(node.left), *sure_names(node.comparators[0]))
    elif isinstance(node, (ast.BoolOp, ast.IfExp)):
        yield from sure_names(node.values[0] if isinstance(node, ast.BoolOp) else node.test)
    elif not isinstance(node, NESTED_CODE):
        for child in ast.iter_child_nodes(node):
            yield from sure_names(child)


def assignments_in(tree: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yields each target with what it is given, in assignments and loops."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.NamedExpr, ast.For)):
            value = node.iter if isinstance(node, ast.For) else node.value
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                targets, values = getattr(target, "elts", [target]), getattr(value, "elts", [])
                pairs = zip(targets, values if len(values) == len(targets) > 1 else [value] * len(targets))
                yield from ((target, given) for target, given in pairs if given)


def inputs_in(tree: ast.AST) -> dict[str, set[str]]:
    """Returns, for each variable, the names that it is computed from."""
    inputs: dict[str, set[str]] = {}
    for target, value in assignments_in(tree):
        for name in access_path(target)[:1]:
            inputs.setdefault(name, set()).update(names_in(value))
    return inputs


def with_inputs(names: Iterable[str], inputs: dict[str, set[str]]) -> list[str]:
    """Returns the names, and then those that they are computed from, directly or not."""
    reached = sorted(names)
    for name in reached:
        reached += sorted(inputs.get(name, set()).difference(reached))
    return reached


def unconverted(node: ast.AST) -> ast.AST:
    is_conversion = isinstance(node, ast.Call) and called(node) in ("int", "round", "float", "tuple")
    return node.args[0] if isinstance(node, ast.Call) and is_conversion and len(node.args) == 1 else node


def without_offset(node: ast.AST) -> ast.AST:
    """Returns `x` for `int(x - camera.x + 16)`."""
    node = unconverted(node)
    is_offset = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))
    return without_offset(node.left) if isinstance(node, ast.BinOp) and is_offset else node


def links_to(anchor: Any, value: ast.AST, is_exact: bool = True) -> list[Link]:
    """Returns the links of a position. Unless `is_exact`, it may be at an offset from its numbers."""
    bare = unconverted if is_exact else without_offset
    fractions, whole = ANCHORS.get(anchor, (None, None)), bare(value)
    if None in fractions:
        paths = [access_path(whole)] * 2
    elif isinstance(whole, (ast.Tuple, ast.List)):
        paths = [access_path(bare(part)) for part in whole.elts]
    else:
        paths = [(*access_path(whole), axis) if access_path(whole) else () for axis in (0, 1)]
    both = enumerate(zip(fractions, paths))
    is_rounded = any(called(part) == "round" for part in ast.walk(value))
    return [Link(axis, fraction, path, is_rounded) for axis, (fraction, path) in both if fraction is not None and path]


def position_in(node: ast.expr) -> tuple[str, ast.expr]:
    """Returns the anchor and the position of a box, such as `Rect(x, y, 20, 30)` or `get_rect(center=pos)`."""
    if isinstance(node, ast.Call) and called(node) == "get_rect" and len(node.keywords) == 1:
        return str(node.keywords[0].arg), node.keywords[0].value
    is_rect = called(node) in ("Rect", "FRect")
    parts: list[ast.expr] = getattr(node, "args" if is_rect else "elts", [])
    if parts and isinstance(parts[0], ast.Starred):
        return "topleft", parts[0].value
    if len(parts) == 4:
        return "topleft", ast.Tuple(parts[:2], ast.Load())
    is_corner_and_size = len(parts) == 2 and (is_rect or isinstance(parts[1], (ast.Tuple, ast.List)))
    return "topleft", parts[0] if is_corner_and_size else node
