"""Reads the game's expressions: what they name, and which numbers a box is placed by."""

from __future__ import annotations

import ast
import re
from typing import Any, NamedTuple

from .boxes import ANCHORS
from .objects import AccessPath

CAMERA_NAME = re.compile(r"cam|scroll|offset", re.IGNORECASE)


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
    if isinstance(node, ast.Attribute) and access_path(node.value):
        return (*access_path(node.value), node.attr)
    if (
        isinstance(node, ast.Subscript)
        and isinstance(index := index_of(node), ast.Constant)
        and access_path(node.value)
    ):
        return (*access_path(node.value), index.value)
    if isinstance(node, ast.Call) and called(node) in ("int", "round", "float") and len(node.args) == 1:
        return access_path(node.args[0])
    return ()


def index_of(node: ast.Subscript) -> ast.AST:
    """Python 3.8 wraps what stands in the brackets in an `Index`."""
    return vars(node.slice)["value"] if type(node.slice).__name__ == "Index" else node.slice


def called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def without_camera(node: ast.expr) -> ast.expr:
    """Returns a copy of the place where something is drawn, with `x` for `x - camera.x`."""
    if isinstance(node, (ast.Tuple, ast.List)):
        return ast.Tuple([without_camera(part) for part in node.elts], ast.Load())
    if isinstance(node, ast.BinOp) and CAMERA_NAME.search(" ".join(map(str, access_path(node.right)))):
        return node.left
    return node


def links_to(anchor: Any, value: ast.AST) -> list[Link]:
    fractions = ANCHORS.get(anchor, (None, None))
    if None in fractions:
        paths = [access_path(value)] * 2
    elif isinstance(value, (ast.Tuple, ast.List)):
        paths = [access_path(part) for part in value.elts]
    else:
        paths = [(*access_path(value), axis) if access_path(value) else () for axis in (0, 1)]
    both = enumerate(zip(fractions, paths))
    is_rounded = any(isinstance(part, ast.Call) and called(part) == "round" for part in ast.walk(value))
    return [Link(axis, fraction, path, is_rounded) for axis, (fraction, path) in both if fraction is not None and path]


def links_in(node: ast.AST) -> list[Link]:
    """Returns the links of an expression that builds a box, such as `Rect(x, y, 20, 30)` or `get_rect(center=pos)`."""
    if isinstance(node, ast.Call) and called(node) == "get_rect":
        return [link for keyword in node.keywords for link in links_to(keyword.arg, keyword.value)]
    is_rect = isinstance(node, ast.Call) and called(node) in ("Rect", "FRect")
    parts: list[ast.expr] = getattr(node, "args" if is_rect else "elts", [])
    if len(parts) == 4:
        return links_to("x", parts[0]) + links_to("y", parts[1])
    if len(parts) == 3 and isinstance(parts[0], ast.Starred):
        return links_to("topleft", parts[0].value)
    return links_to("topleft", parts[0]) if len(parts) == 2 and is_rect else []
