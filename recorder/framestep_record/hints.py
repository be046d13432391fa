"""Reads the code around a collision test for hints of whether its boxes are solid."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from typing import NamedTuple

from .boxes import ANCHORS
from .source import Source
from .syntax import access_path, assignments_in, names_in

POSITION_NAME = re.compile(r"(^d?|_|center|pos)[xy]$|[a-z][XY]$|(left|right|top|bottom)$|^[01]$")


class CodeHints(NamedTuple):
    """What the code around a test suggests about the boxes that it tests."""

    # The collection is a parameter, so it is the caller that knows what it is.
    is_passed_in: bool = False
    # The result is returned, so it is the caller that acts on a hit.
    is_returned: bool = False
    # A hit leads to a line like `player.bottom = wall.top`.
    snaps: bool = False
    # A hit leads to a line like `speed = 0`.
    stops: bool = False
    uses_masks: bool = False
    # A hit leads to `y = wall.top + 1`, which keeps the feet inside on purpose.
    rests_inside: bool = False


@lru_cache(maxsize=None)
def hints_at(source: Source, line: int) -> CodeHints:
    blocks = blocks_around(source.tree, line)
    if not blocks:
        return CodeHints()
    statement, *later = blocks[-1]
    around = [block[0] for block in reversed(blocks)]
    header = getattr(statement, "test", None) or getattr(statement, "iter", None) or statement
    collection = collection_of(header, around)
    function = next((node for node in around if isinstance(node, ast.FunctionDef)), None)
    parameters = {argument.arg for argument in function.args.args} - {"self"} if function else set()

    parts = [part for whole in response_to(statement, later) for part in ast.walk(whole)]
    tested = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
    tested |= names_in(header) - {"self"}
    stores = [store for part in parts if isinstance(part, ast.Assign) for store in assignments_in(part)]
    snaps = [source.text_of(value) for target, value in stores if is_snap(target, value, tested)]
    return CodeHints(
        is_passed_in=bool(parameters & names_in(collection or header)),
        is_returned=any(isinstance(part, ast.Return) for part in parts),
        snaps=bool(snaps),
        stops=any(getattr(value, "value", None) == 0 for _, value in stores),
        uses_masks=any("mask" in getattr(part, "attr", "") for part in parts),
        rests_inside=any(re.search(r"\.top *\+ *[12]$", snap) for snap in snaps),
    )


def blocks_around(tree: ast.Module, line: int) -> list[list[ast.stmt]]:
    """Returns each statement around the line, outermost first, with the statements that follow it in its block."""
    blocks: list[list[ast.stmt]] = []
    for node in ast.walk(tree):
        for block in (getattr(node, name, None) for name in ("body", "orelse", "finalbody")):
            if isinstance(block, list):
                blocks += [block[at:] for at, first in enumerate(block) if first.lineno <= line <= first.end_lineno]
    return blocks


def response_to(test: ast.stmt, later: list[ast.stmt]) -> list[ast.stmt]:
    """Returns the test's statement, and those after it that act on its result."""
    if isinstance(test, ast.Assign):
        results = names_in(test.targets[0])
        return [test, *[following for following in later[:3] if names_in(following) & results][:1]]
    if isinstance(test, ast.If) and isinstance(test.body[0], ast.Continue):
        return [test, *later]
    return [test]


def collection_of(header: ast.AST, around: list[ast.stmt]) -> ast.expr | None:
    """Returns what the nearest loop that feeds the test goes through. `around` starts with the test's statement."""
    loops: list[ast.For | ast.comprehension] = [p for p in ast.walk(header) if isinstance(p, ast.comprehension)]
    loops += [loop for loop in around if isinstance(loop, ast.For)]
    return next((loop.iter for loop in loops if loop is around[0] or names_in(loop.target) & names_in(header)), None)


def is_snap(stored_to: ast.expr, value: ast.expr, tested: set[str]) -> bool:
    target = access_path(stored_to)
    if not target or not POSITION_NAME.search(str(target[-1])):
        return False
    for part in ast.walk(value):
        if isinstance(part, (ast.Attribute, ast.Subscript)):
            path = access_path(part)
            if path and path[-1] in ANCHORS and path[0] in tested and path[0] != target[0]:
                return True
    return False
