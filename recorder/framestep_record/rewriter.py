"""Adds calls to the hooks to a module's syntax tree."""

from __future__ import annotations

import ast
import re
from typing import Any

from .source import Site, Source
from .syntax import Link, access_path, called, index_of, links_in, links_to, names_in, without_camera
from .variables import Scope

HOOKS = "__framestep__"
PAIR_TESTS = {"colliderect", "collidepoint", "collide_rect", "collide_mask"}
LIST_TESTS = {"collidelist", "collidelistall", "collideobjects", "collideobjectsall"}
LIST_TESTS |= {"spritecollide", "spritecollideany", "groupcollide"}
RECT_MOVES = {"move_ip", "clamp_ip", "inflate_ip"}
# A window's and a renderer's ways to show a frame.
SHOWS = {"flip", "present"}
# Subscripts that stand for more than one item. Only Python 3.8 has the last.
MANY_ITEMS = {"Slice", "Tuple", "ExtSlice"}
LOOP_CALLS = re.compile(r"(\.tick|flip|\.present|display\.update|event\.get)$")


class Rewriter(ast.NodeTransformer):
    """Adds calls to the hooks. Each of the game's expressions still runs once, in its order and on its line."""

    def __init__(self, source: Source, sites: list[Site]) -> None:
        """New sites are appended to `sites`, and a hook is given the index of its own."""
        self.source, self.sites = source, sites
        self.module = Scope()
        # Where the current function's own variables are copied to, if anywhere, and their names.
        self.scope: Scope | None = self.module
        self.locals: set[str] = set()
        self.in_class_body = False
        # The numbers of the sites that test one box against another, in the order that they were rewritten.
        self.pair_tests: list[int] = []
        # The variables that the current assignment has been given.
        self.temporaries: list[str] = []

    def scope_of(self, name: str) -> Scope | None:
        return self.scope if name in self.locals else self.module

    def site(self, node: ast.expr, **details: Any) -> Site:
        return Site(self.source, node.lineno, self.source.text_of(node), **details)

    def hook(self, name: str, place: ast.AST, site: Site | None, *arguments: ast.expr) -> ast.Call:
        if site:
            arguments = (ast.Constant(len(self.sites)), *arguments)
            self.sites.append(site)
        function = ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), place)

    def hook_around(self, name: str, call: ast.Call, site: Site, *extra: ast.expr) -> ast.Call:
        """The hook makes the call for the game, and so sees its arguments and its result."""
        hook = self.hook(name, call, site, *extra, call.func, *call.args)
        hook.keywords = call.keywords
        return hook

    def hook_statement(self, name: str, place: ast.AST, site: Site | None, *arguments: ast.expr) -> ast.stmt:
        return ast.copy_location(ast.Expr(self.hook(name, place, site, *arguments)), place)

    def keep(self, node: ast.AST, part: str) -> ast.expr:
        """Makes a part of the node remember its value in a variable, and returns a reading of that variable."""
        value, name = getattr(node, part), f"__framestep_{len(self.temporaries)}__"
        self.temporaries.append(name)
        setattr(node, part, ast.copy_location(ast.NamedExpr(ast.Name(name, ast.Store()), value), value))
        return ast.Name(name, ast.Load())

    def releasing(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Deletes the temporaries after the statements, however those end, so that they keep nothing alive."""
        names, self.temporaries = self.temporaries, []
        if not names:
            return statements
        # Deleting one that a failed statement never set would be an error.
        clear = ast.Assign([ast.Name(name, ast.Store()) for name in names], ast.Constant(None))
        delete = ast.Delete([ast.Name(name, ast.Del()) for name in names])
        return [ast.copy_location(ast.Try(statements, [], [], [clear, delete]), statements[0])]

    def visit_counting_tests(self, node: ast.AST) -> ast.expr | None:
        """Rewrites the node's children, and returns the numbers of the pair tests among them."""
        before = len(self.pair_tests)
        self.generic_visit(node)
        numbers: list[ast.expr] = [ast.Constant(number) for number in self.pair_tests[before:]]
        return ast.Tuple(numbers, ast.Load()) if numbers else None

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        if tests := self.visit_counting_tests(node):
            node.body = ast.BoolOp(ast.Or(), [self.hook("entered", node, None, tests), node.body])
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> ast.AST:
        if tests := self.visit_counting_tests(node):
            loop = node.generators[0]
            loop.iter = self.hook("entered", loop.iter, None, tests, loop.iter)
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        outer = self.scope, self.locals, self.in_class_body
        parts = list(ast.walk(node))
        own = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
        own |= {part.arg for part in parts if isinstance(part, ast.arg)}
        self.locals = own - {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        in_loops = (part for loop in parts if isinstance(loop, (ast.While, ast.For)) for part in ast.walk(loop))
        calls = (".".join(map(str, access_path(part.func))) for part in in_loops if isinstance(part, ast.Call))
        self.scope = Scope() if any(map(LOOP_CALLS.search, calls)) else None
        self.in_class_body = False
        if tests := self.visit_counting_tests(node):
            after_docstring = int(ast.get_docstring(node, clean=False) is not None)
            node.body.insert(after_docstring, self.hook_statement("entered", node, None, tests))
        self.scope, self.locals, self.in_class_body = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self.in_class_body = self.in_class_body, True
        self.generic_visit(node)
        self.in_class_body = outer
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        site = self.site(node.iter, name=self.source.text_of(node.iter))
        self.generic_visit(node)
        node.iter = self.hook("looping", node.iter, site, node.iter)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None or self.in_class_body:
            return [node]
        whole: list[ast.expr] = node.targets if isinstance(node, ast.Assign) else [node.target]
        targets = [part for target in whole for part in getattr(target, "elts", [target])]
        sites = [self.store_site(node, node.value, target, target in whole) for target in targets]
        if any(site and site.links for site in sites):
            # The Rect gets a name here, so it is not one that exists only for a moment.
            self.generic_visit(node.value)
        else:
            node.value = self.visit(node.value)
        reports: list[ast.stmt] = []
        value: ast.expr | None = None
        nothing = ast.Constant(None)
        for target, site in zip(targets, sites):
            if site and isinstance(target, ast.Name):
                reports.append(self.hook_statement("assigned", target, site, ast.Name(target.id, ast.Load())))
            elif site and isinstance(target, (ast.Attribute, ast.Subscript)):
                if site.sign:
                    value = value or self.keep(node, "value")
                has_owner = isinstance(target.value, (ast.Attribute, ast.Subscript))
                owner = self.keep(target.value, "value") if has_owner else nothing
                holder = self.keep(target, "value")
                if isinstance(target, ast.Attribute):
                    key: ast.expr = ast.Constant(target.attr)
                else:
                    is_bare = index_of(target) is target.slice
                    key = self.keep(target, "slice") if is_bare else self.keep(target.slice, "value")
                reports.append(self.hook_statement("stored", target, site, owner, holder, key, value or nothing))
        return self.releasing([node, *reports])

    visit_AugAssign = visit_AnnAssign = visit_Assign

    def store_site(self, node: ast.stmt, value: ast.expr, target: ast.expr, is_whole: bool) -> Site | None:
        path = access_path(target)
        if isinstance(target, ast.Name):
            site = self.site(target, name=target.id, scope=self.scope_of(target.id))
            if site.scope is None:
                return None
        elif isinstance(target, ast.Attribute):
            site = self.site(target, name=target.attr)
        elif isinstance(target, ast.Subscript) and type(index_of(target)).__name__ not in MANY_ITEMS:
            site = self.site(target)
        else:
            return None
        if not isinstance(target, ast.Name):
            site.holder = getattr(target.value, "attr", None) or (path[-2] if path else None)
            site.scope = self.scope_of(path[0]) if path else None
        site.reads = names_in(value)
        if isinstance(node, ast.AugAssign):
            site.sign = {"Add": 1, "Sub": -1}.get(type(node.op).__name__, 0)
        elif is_whole and path:
            is_built = isinstance(value, ast.Call) and links_in(value)
            links, owner = (links_in(value), path[:-1]) if is_built else (links_to(path[-1], value), path[:-2])
            own = (link for link in links if link.path[: len(owner)] == owner)
            site.links = [link._replace(path=link.path[len(owner) :]) for link in own]
        return site

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, path, links = called(node), access_path(node.func), links_in(node)
        is_plain = not any(isinstance(argument, ast.Starred) for argument in node.args)
        places = [without_camera(argument) for argument in node.args] if is_plain else []
        is_drawing = path[-2:-1] == ("draw",)
        site = self.site(node.func, reads={name for argument in node.args for name in names_in(argument)})
        site.name = self.source.text_of(node.args[min(1, len(node.args) - 1)]) if node.args else ""
        if name in RECT_MOVES and len(path) > 1:
            site.holder, site.scope = path[-2], self.scope_of(path[0])
        self.generic_visit(node)

        if name in PAIR_TESTS:
            self.pair_tests.append(len(self.sites))
            return self.hook_around("pair_tested", node, site)
        if name in LIST_TESTS:
            return self.hook_around("list_tested", node, site)
        if name in RECT_MOVES:
            owner = getattr(getattr(node.func, "value", None), "value", None)
            has_owner = isinstance(owner, ast.Name) and len(path) == 3
            owner = ast.Name(path[0], ast.Load()) if has_owner else ast.Constant(None)
            return self.hook_around("rect_moved", node, site, owner)
        if name in SHOWS and not node.args:
            node.func = self.hook("showing", node.func, None, node.func)
        if name == "get_pressed" and "mouse" not in path:
            return self.hook("polled", node, None, node)
        if name in ("tick", "tick_busy_loop"):
            return self.hook("ticked", node, None, node)
        if is_drawing and name == "rect" and len(places) >= 3:
            site.name = "drawn boxes"
            own_links = links_in(places[2]) if isinstance(places[2], ast.Tuple) else []
            node.args[2] = self.hook("drawn", node, site, self.built(node, node.args[2], own_links))
        elif is_drawing and name == "circle" and len(places) >= 4:
            node.args[3] = self.built(node, node.args[3], links_to("center", places[2]))
        elif name == "blit" and len(places) == 2:
            node.args[0] = self.built(node, node.args[0], links_to("topleft", places[1]))
        return self.built(node, node, links)

    def built(self, place: ast.expr, size: ast.expr, links: list[Link]) -> ast.expr:
        """Reports a box that the game makes from two of its numbers, through the expression that gives its size."""
        if len(links) != 2 or self.in_class_body:
            return size
        first, second = (link.path for link in links)
        has_root = first[0] == second[0] and len(first) > 1
        if not has_root and self.scope_of(first[0]) is None:
            return size
        root = ast.Name(first[0], ast.Load()) if has_root else ast.Constant(None)
        site = Site(self.source, place.lineno, "", scope=self.scope_of(first[0]), links=links)
        return self.hook("built", place, site, size, root)
