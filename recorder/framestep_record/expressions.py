"""Rewrites an expression twice: to report what it reads, and to run at almost its own speed."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Callable
from typing import Any

from .keys import KEY_NAMES
from .secrecy import carried_names
from .sites import Logic, Part, Site, Tally
from .syntax import NESTED_CODE, IndexName, access_path, called, roots_of, sure_names

HOOKS = "__framestep__"
PAIR_TESTS = {"colliderect": "rect", "collidepoint": "rect", "collide_rect": "rect", "contains": "inline"}
PAIR_TESTS.update(collide_mask="mask", collide_circle="mask", overlap="mask")
LIST_TESTS = {"collidelist", "collidelistall", "collideobjects", "collideobjectsall"}
LIST_TESTS |= {"spritecollide", "spritecollideany", "groupcollide"}
TEST_NAME = re.compile(
    r"colli[ds]|touch|(?<!can_)hit(?!box)|overlap|intersect|meet|contact|catch|crash|bump", re.IGNORECASE
)
SYMBOLS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}
SYMBOLS.update(Is="is", IsNot="is not", In="in", NotIn="not in")
OTHER_KEY = re.compile(rf"\b(K_|keys\.|keyboard\.)(?!({'|'.join(KEY_NAMES)})\b)\w", re.IGNORECASE)


def hooked(*path: str) -> ast.expr:
    node: ast.expr = ast.Name(HOOKS, ast.Load())
    for name in path:
        node = ast.Attribute(node, name, ast.Load())
    return node


def hook(name: str, site: Site, *arguments: Any) -> ast.Call:
    """Returns a call to a hook. An argument is a node, the name of a variable, or a number."""
    nodes = [
        ast.Name(a, ast.Load()) if isinstance(a, str) else ast.Constant(a) if isinstance(a, int) else a
        for a in arguments
    ]
    return ast.Call(hooked(name), [hooked(f"site{site.number}"), *nodes], [])


def tick(tally: str, gives: bool) -> ast.expr:
    return ast.Call(hooked("next"), [hooked(tally), ast.Constant(gives)], [])


def with_children(node: Any, rewrite: Callable[[Any], Any]) -> Any:
    """Returns a copy of the node, with its children rewritten."""
    node = copy.copy(node)
    for name, value in ast.iter_fields(node):
        if isinstance(value, list):
            setattr(node, name, [rewrite(item) if isinstance(item, ast.AST) else item for item in value])
        elif isinstance(value, ast.AST):
            setattr(node, name, rewrite(value))
    return node


def is_condition(node: ast.expr) -> bool:
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    is_test = isinstance(node, ast.Call) and (called(node) in PAIR_TESTS or TEST_NAME.search(called(node)))
    return bool(
        isinstance(node, (ast.Compare, ast.BoolOp)) or is_negation or (is_test and not called(node)[0].isupper())
    )


class Expressions:
    """Rewrites the expressions of one site. `nested` rewrites what has sites of its own, such as a comprehension."""

    def __init__(self, site: Site, nested: Callable[[Any, Callable[[Any], Any]], Any], modules: set[str]) -> None:
        self.site, self.nested, self.modules = site, nested, modules
        # The slots that have been read, in order, and those of them since the current part began.
        self.order: list[int] = []
        self.fresh: set[int] = set()
        self.leaves: list[ast.expr] = []

    def slot(self, node: ast.expr) -> int:
        site, text = self.site, self.site.source.text_of(node)
        if text not in site.names:
            if path := access_path(node):
                site.paths[len(site.names)] = path
            constant = node.value if isinstance(node, ast.Constant) else ""
            is_shown = isinstance(constant, (int, float)) and abs(constant) < 1e12
            site.names.append(text)
            site.constants.append("None" if constant is None else constant if is_shown else None)
            site.carried.append(carried_names(node))
        self.order.append(site.names.index(text))
        return self.order[-1]

    def plain(self, node: Any) -> Any:
        return self.nested(node, self.plain) or with_children(node, self.plain)

    def traced(self, node: Any) -> Any:
        if isinstance(getattr(node, "ctx", None), ast.Load) and access_path(node):
            return self.read(node)
        if isinstance(node, (ast.JoinedStr, *NESTED_CODE)):
            return self.plain(node)
        return self.nested(node, self.traced) or self.call(node)

    def call(self, node: Any) -> Any:
        """A function is no value to report, though the object whose method it is may be."""
        function = getattr(node, "func", None)
        if not (function and access_path(function)) or access_path(function)[0] not in self.modules:
            is_method = isinstance(function, ast.Attribute)
            inner = with_children(function, self.traced) if is_method else function and self.plain(function)
            return with_children(node, lambda child: inner if child is function else self.traced(child))
        return with_children(node, lambda child: child if child is function else self.traced(child))

    def read(self, node: Any, owners: int = 2) -> Any:
        """Reports the value of an expression. A field's two nearest owners are reported with it."""
        path = access_path(node)
        if isinstance(node, ast.Starred):
            return self.traced(node)
        inner = node if path or isinstance(node, ast.Constant) else self.traced(node)
        if len(path) > 1 and owners and path[0] not in self.modules:
            inner = copy.copy(node)
            inner.value = self.read(node.value, owners - 1)
        slot = self.slot(node)
        if isinstance(node, ast.Constant) or (path and slot in self.fresh):
            return inner
        self.fresh.add(slot)
        if len(path) == 2 and isinstance(path[1], IndexName):
            return ast.copy_location(hook("read_item", self.site, slot, inner, path[0], path[1].name), node)
        return ast.copy_location(hook("read", self.site, slot, inner), node)

    def operand(self, node: ast.expr, slots: list[list[int]]) -> Any:
        """Reports a value, and adds the slots that it is made from to `slots`. Its own is the last."""
        start = len(self.order)
        inner = self.read(node)
        slots.append(self.order[start:])
        return inner

    def traced_part(self, node: Any, part: Part) -> Any:
        """Rewrites a part of a condition, and works out whether it may be a test of two boxes."""
        self.fresh, start = set(), len(self.order)
        sides: list[list[int]] = []
        name = called(node)
        if isinstance(node, ast.Compare):
            operands = [self.operand(operand, sides) for operand in (node.left, *node.comparators)]
            part.operators = [SYMBOLS[type(operator).__name__] for operator in node.ops]
            part.operands, part.spans = [slots[-1] for slots in sides], [self.order[start:]] * len(node.ops)
            is_distance = any(called(inner) in ("hypot", "sqrt", "dist", "distance_to") for inner in ast.walk(node))
            is_distance |= any(isinstance(inner, ast.Pow) for inner in ast.walk(node))
            if is_distance:
                part.how, part.sides, part.spans = "inline", [[slot] for slot in self.order[start:]], []
            return ast.copy_location(ast.Compare(operands[0], node.ops, operands[1:]), node)
        if not isinstance(node, ast.Call) or name in LIST_TESTS or not node.args:
            return self.traced(node)

        def rewrite(child: Any) -> Any:
            if child is not node.func:
                return self.operand(child, sides) if isinstance(child, ast.expr) else self.traced(child)
            if not isinstance(child, ast.Attribute) or access_path(child)[:1] in [(name,) for name in self.modules]:
                return self.plain(child)
            return with_children(child, lambda owner: self.operand(owner, sides) if owner is child.value else owner)

        inner = self.nested(node, self.traced) or with_children(node, rewrite)
        if len(sides) > 1 and not name[:1].isupper() and name not in ("isinstance", "hasattr", "get", "startswith"):
            part.how = PAIR_TESTS.get(name) or ("own" if TEST_NAME.search(name) else "inline")
            # A Rect may be given as four numbers.
            is_pygames = name in PAIR_TESTS and len(node.args) == len(sides) - 1
            part.sides = [sides[0], [slot for side in sides[1:] for slot in side]] if is_pygames else sides
        return inner

    def add_parts(self, node: ast.expr, earlier: list[int]) -> Logic | int:
        """Gives the site its parts. `earlier` has those that must be true for this one to run."""
        parts = self.site.parts
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return Logic("not", [self.add_parts(node.operand, earlier)])
        if isinstance(node, ast.BoolOp):
            is_and, terms = isinstance(node.op, ast.And), []
            for value in node.values:
                terms.append(self.add_parts(value, earlier))
                earlier = [*earlier, terms[-1]] if is_and and isinstance(terms[-1], int) else earlier
            return Logic("and" if is_and else "or", terms)
        text = self.site.source.text_of(node)
        parts.append(Part(text, node.lineno, implied=earlier, names_other_key=OTHER_KEY.search(text) is not None))
        self.leaves.append(node)
        return len(parts) - 1

    def condition(self, node: ast.expr, needs_value: bool, passes: Tally | None = None) -> tuple[ast.expr, ast.expr]:
        """Returns the traced and the plain form. Unless its value is needed, it comes out as True or False."""
        site = self.site
        site.logic = self.add_parts(node, [])
        site.parts[0].passes = passes
        traced = [self.traced_part(leaf, part) for leaf, part in zip(self.leaves, site.parts)]
        last = site.parts[-1]
        compared = [
            part
            for part in (*(site.parts[at] for at in last.implied), last)
            if set(part.operators) & {*"<>", "<=", ">="}
        ]
        if (
            last in compared
            and sum(len(part.operators) for part in compared) > 1
            and not any(p.how for p in site.parts)
        ):
            last.how, last.sides = "inline", [[slot] for slot in dict.fromkeys(self.order)]
            last.spans = [span for part in compared for span in part.spans]
        plain, has_tested = [], False
        for index, (leaf, part) in enumerate(zip(self.leaves, site.parts)):
            sure = {name for at in (*part.implied, index) for name in sure_names(self.leaves[at])}
            part.roots = [name for name in roots_of(site.paths.values()) if name in sure] if part.how else []
            truth = traced[index] if needs_value else ast.IfExp(traced[index], ast.Constant(True), ast.Constant(False))
            traced[index] = hook("part", site, index, truth)
            # What follows a test runs only after a hit, which is traced.
            plain.append(traced[index] if has_tested else self.counted(index, self.plain(leaf), needs_value))
            has_tested |= bool(part.roots)
        return joined(site.logic, traced, node), joined(site.logic, plain, node)

    def counted(self, index: int, leaf: ast.expr, needs_value: bool) -> ast.expr:
        site, roots = self.site, self.site.parts[index].roots
        if needs_value:
            return hook("part", site, index, leaf, *roots)
        held = tick(f"true{site.number}_{index}", True)
        held = ast.BoolOp(ast.And(), [held, hook("late", site, index, *roots)]) if roots else held
        missed = ast.Constant(False) if site.parts[index].passes else tick(f"false{site.number}_{index}", False)
        return ast.IfExp(leaf, held, missed)


def joined(logic: Logic | int, leaves: list[Any], place: ast.expr) -> ast.expr:
    if isinstance(logic, int):
        return ast.copy_location(leaves[logic], place)  # type: ignore[no-any-return]
    terms = [joined(term, leaves, place) for term in logic.terms]
    if logic.operator == "not":
        return ast.copy_location(ast.UnaryOp(ast.Not(), terms[0]), place)
    return ast.copy_location(ast.BoolOp(ast.And() if logic.operator == "and" else ast.Or(), terms), place)
