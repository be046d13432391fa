"""Rewrites a module's statements. Each becomes a choice between a traced form, and the one that the game wrote."""

from __future__ import annotations

import ast
import copy
from typing import Any

from .expressions import LIST_TESTS, Expressions, hook, hooked, is_condition
from .functions import Function, drawing_in
from .nested import SiteMaker
from .secrecy import carried_names
from .sites import Site, Target
from .syntax import access_path, called, links_to, names_in, position_in, roots_of


def is_tracable(node: ast.stmt) -> bool:
    """A statement that yields lets other code run in its middle."""
    return not any(isinstance(part, (ast.Yield, ast.YieldFrom, ast.Await)) for part in ast.walk(node))


class Rewriter(SiteMaker, ast.NodeTransformer):
    """A class's own statements are left as they are, and so are the heads of `with`, `def` and `match`."""

    in_class_body = False

    def visit(self, node: ast.AST) -> Any:
        is_left_alone = self.in_class_body and not isinstance(
            node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
        )
        return node if isinstance(node, ast.expr) or is_left_alone else super().visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        outer = self.function, self.in_class_body
        self.function, self.in_class_body = Function(node, self.function.module), False
        self.generic_visit(node)
        self.function, self.in_class_body = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self.in_class_body = self.in_class_body, True
        self.generic_visit(node)
        self.in_class_body = outer
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        node.test = self.condition(node.test, is_statement=True)
        return self.generic_visit(node)

    visit_While = visit_If

    def visit_For(self, node: ast.For) -> ast.AST:
        site, node.iter = self.loop(node.iter, is_statement=True)
        self.function.loops.append((site, node.target))
        if isinstance(node.body[0], ast.If):
            self.first_in_loop.add(node.body[0].test)
        self.generic_visit(node)
        self.function.loops.pop()
        return node

    def marked(self, node: ast.stmt) -> list[ast.stmt]:
        """A statement with no values to show only says, once, that it ran."""
        site = self.site(node, "", is_statement=True)
        mark = ast.If(hooked(f"site{site.number}", "on"), [ast.Expr(hook("ran", site))], [])
        return [ast.copy_location(mark, node), self.plain(node)]

    visit_Pass = visit_Break = visit_Continue = visit_Raise = visit_Delete = visit_Assert = marked

    def either(self, node: Any, site: Site, traced: list[ast.stmt], plain: ast.expr) -> list[ast.stmt]:
        self.complete(site)
        return [ast.copy_location(ast.If(self.gate(site), traced, [with_value(node, plain)]), node)]

    def value_of(self, node: Any, expressions: Expressions) -> tuple[ast.expr, ast.expr]:
        """Returns the traced and the plain form of a statement's value."""
        if is_condition(node.value) and called(node.value) not in LIST_TESTS:
            return expressions.condition(node.value, needs_value=True)
        return expressions.traced(node.value), self.plain(node.value)

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        if node.value is None or not is_tracable(node):
            return self.marked(node)
        site = self.site(node, "return", is_statement=True)
        traced, plain = self.value_of(node, self.expressions(site))
        site.carried.append(carried_names(node.value))
        plain = hook("end", site, plain) if any(part.roots for part in site.parts) else plain
        return self.either(node, site, [with_value(node, hook("end", site, traced))], plain)

    def visit_Expr(self, node: ast.Expr) -> list[ast.stmt]:
        call = node.value
        if isinstance(call, ast.Constant):
            return [node]
        is_library = access_path(getattr(call, "func", call))[:1] in [(name,) for name in self.modules]
        if not isinstance(call, ast.Call) or drawing_in(call) or is_library or not is_tracable(node):
            return self.marked(node)
        site = self.site(node, "call", is_statement=True)
        expressions, site.name = self.expressions(site), called(call)
        if site.name == "move_ip":
            slots: list[list[int]] = []
            traced = copy.copy(call)
            traced.args = [expressions.operand(argument, slots) for argument in call.args]
            site.sign, site.operands = 1, [own[-1] for own in slots if own]
        else:
            traced = expressions.traced(call)
        self.add_targets(site, expressions, [call.func.value] if isinstance(call.func, ast.Attribute) else [], node)
        report = ast.Expr(hook("stored", site, *site.roots))
        return self.either(node, site, [with_value(node, traced), report], self.plain(call))

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None or not is_tracable(node):
            return self.marked(node)
        site = self.site(node, "set", is_statement=True)
        expressions = self.expressions(site)
        whole: list[ast.expr] = node.targets if isinstance(node, ast.Assign) else [node.target]
        targets = [part for target in whole for part in getattr(target, "elts", [target])]
        site.sets = [self.source.text_of(target) for target in targets]
        if isinstance(node, ast.AugAssign):
            site.sign = {"Add": 1, "Sub": -1}.get(type(node.op).__name__, 0)
            traced, plain = expressions.read(node.value), self.plain(node.value)
            site.operands = [expressions.slot(node.value)]
        else:
            self.add_links(site, access_path(whole[0]), node.value)
            traced, plain = self.value_of(node, expressions)
        self.add_targets(site, expressions, targets, node)
        site.carried += [carried_names(target) | carried_names(node.value) for target in targets]
        report = ast.Expr(hook("stored", site, *site.roots))
        statements = self.either(node, site, [with_value(node, traced), report], plain)
        if any(part.roots for part in site.parts):
            vars(statements[0])["orelse"].append(report)
        return statements

    visit_AugAssign = visit_AnnAssign = visit_Assign

    def add_targets(self, site: Site, expressions: Expressions, targets: list[ast.expr], node: ast.stmt) -> None:
        for target in targets:
            path = access_path(target)
            slots: dict[int, int] = {}
            owner = getattr(target, "value", None) if site.sets else target
            while path and owner and len(slots) < 2:
                slots[len(access_path(owner))] = expressions.slot(owner)
                owner = getattr(owner, "value", None)
            site.targets.append(Target(path, self.function.scope_of(path[0]) if path else None, slots))
        site.roots = roots_of(target.path for target in site.targets)
        site.reads = names_in(vars(node)["value"])
        site.scopes = list(dict.fromkeys(filter(None, map(self.function.scope_of, sorted(site.reads)))))

    def add_links(self, site: Site, path: tuple[Any, ...], value: ast.expr) -> None:
        """Finds the owner's numbers that the line copies into its Rect, whole or along one axis."""
        is_built = called(value) in ("Rect", "FRect", "get_rect")
        if not path or (is_built and len(path) == 1 and self.function.scope_of(path[0]) is None):
            return
        if is_built:
            # The Rect gets a name here, so it is not one that exists only for a moment.
            self.shared[value] = None
        links, owner = (
            (links_to(*position_in(value)), path[:-1]) if is_built else (links_to(path[-1], value), path[:-2])
        )
        scope_of = self.function.scope_of
        own = [
            link for link in links if link.path[: len(owner)] == owner and scope_of(link.path[0]) is scope_of(path[0])
        ]
        site.links = [link._replace(path=link.path[len(owner) :]) for link in own if len(link.path) > len(owner)]


def with_value(node: Any, value: ast.expr) -> ast.stmt:
    statement = copy.copy(node)
    statement.value = value
    return statement  # type: ignore[no-any-return]
