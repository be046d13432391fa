"""Rewrites conditions, loops and the calls that are watched, wherever they stand in a statement."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable
from typing import Any

from .expressions import LIST_TESTS, Expressions, hook, hooked, is_condition, with_children
from .functions import TEXT_NAME, Drawing, Function, drawing_in, helpers_in
from .objects import Scope
from .sites import Site, Target
from .source import Source
from .syntax import CAMERA_NAME, access_path, called, links_to, names_in, position_in, roots_of, sure_names

WATCHED_CALLS = {"flip", "present", "get_pressed", "tick", "tick_busy_loop", "get_time", "get_rawtime", "get_fps"}
WATCHED_CALLS |= {"time", "perf_counter", "monotonic"}
# Calls that go through the same items as what they are given, or are called on.
SAME_ITEMS = {"enumerate", "reversed", "list", "sorted", "tuple", "zip", "range", "len"}
SAME_ITEMS_OF_OWNER = {"sprites", "copy", "values"}


class SiteMaker:
    """Makes a module's sites. Each of the game's expressions still runs once, in its order and on its line."""

    def __init__(
        self, source: Source, tree: ast.Module, scope: Scope, sites: list[Site], names: dict[str, Any]
    ) -> None:
        """New sites are appended to `sites`, and put in `names`, where the rewritten code finds them."""
        self.source, self.sites, self.names = source, sites, names
        self.function = Function(tree, scope)
        self.helpers = helpers_in(tree)
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import)]
        libraries = [
            alias for node in imports for alias in node.names if alias.name.startswith(("pygame", "math", "random"))
        ]
        self.modules = {alias.asname or alias.name.split(".")[0] for alias in libraries}
        # The traced and the plain form of a statement share the sites inside it.
        self.shared: dict[ast.AST, Any] = {}
        # The conditions that each pass of a loop begins with.
        self.first_in_loop: set[ast.AST] = set()

    def site(self, node: ast.expr | ast.stmt, kind: str, is_statement: bool = False) -> Site:
        text = self.source.text_of(node)[:200]
        site = Site(len(self.sites), self.source, node.lineno, kind, text)
        site.function, site.last_line = self.function.line, node.end_lineno or 0
        site.is_statement, site.loop = is_statement, self.function.loops[-1][0] if self.function.loops else None
        self.sites.append(site)
        self.names[f"site{site.number}"] = site
        return site

    def expressions(self, site: Site) -> Expressions:
        return Expressions(site, self.nested, self.modules)

    def plain(self, node: Any) -> Any:
        return self.nested(node, self.plain) or with_children(node, self.plain)

    def complete(self, site: Site) -> None:
        """Works out where the site's variables are, once it has all its slots."""
        function = self.function
        site.locals = [
            name
            for name in roots_of([*site.paths.values(), *(t.path for t in site.targets)])
            if name in function.locals
        ]
        for slot, (name, *rest) in site.paths.items():
            loops = [
                loop for loop, target in function.loops if isinstance(target, ast.Tuple) and name in names_in(target)
            ]
            if loops and not rest and loops[-1].name:
                site.unpacked[slot] = loops[-1]
            elif not rest and (scope := function.scope_of(name)):
                site.variables[slot] = (id(scope), name)
        for index, part in enumerate(site.parts):
            self.names[f"true{site.number}_{index}"] = part.trues.ticks
            self.names[f"false{site.number}_{index}"] = part.falses.ticks
        site.names_other_key = any(part.names_other_key for part in site.parts)
        if site.loop and any(part.how for part in site.parts):
            site.loop.tests.append(site)

    def is_players(self) -> ast.expr:
        if not self.function.has_self:
            return ast.Constant(False)
        return ast.Compare(ast.Name("self", ast.Load()), [ast.Is()], [ast.Call(hooked("player"), [], [])])

    def gate(self, site: Site) -> ast.expr:
        """Returns the test of whether a run is traced. The player's are past the quota, but not those for each tile."""
        is_on = hooked(f"site{site.number}", "on")
        is_own = any(target.path[:1] == ("self",) and len(target.path) > 1 for target in site.targets)
        site.follows_player = self.function.has_self and (is_own or site.loop is None)
        if site.follows_player:
            is_on = ast.BoolOp(ast.Or(), [is_on, self.is_players()])
        return ast.BoolOp(ast.And(), [is_on, hook("begin", site)])

    def condition(self, node: ast.expr, needs_value: bool = False, is_statement: bool = False) -> ast.expr:
        """Unless its value is needed, a condition comes out as True or False."""
        if isinstance(node, ast.Constant):
            return node
        site = self.site(node, "if", is_statement)
        passes = site.loop.passes if site.loop and node in self.first_in_loop else None
        traced, plain = self.expressions(site).condition(node, needs_value, passes)
        self.complete(site)
        # A hit begins a run in the middle of the plain form, which must then end it.
        if needs_value and any(part.roots for part in site.parts):
            plain = hook("end", site, plain)
        elif any(part.roots for part in site.parts):
            missed: ast.expr = ast.Constant(False)
            if site.logic != 0:
                missed = ast.IfExp(hooked(f"site{site.number}", "run"), hook("end", site, missed), missed)
            plain = ast.IfExp(plain, hook("end", site, ast.Constant(True)), missed)
        return ast.copy_location(ast.IfExp(self.gate(site), hook("end", site, traced), plain), node)

    def loop(self, items: ast.expr, is_statement: bool = False) -> tuple[Site, ast.expr]:
        """Returns a loop's site, and what it goes through."""
        site = self.site(items, "for", is_statement)
        self.names[f"passes{site.number}"] = site.passes.endless

        def rewrite(node: Any) -> Any:
            if called(node) in SAME_ITEMS and node.args and not isinstance(node.args[0], ast.Starred):
                first = rewrite(node.args[0])
                return with_children(node, lambda child: first if child is node.args[0] else self.plain(child))
            site.name = self.list_name(node)
            return ast.copy_location(hook("looping", site, self.plain(node), self.is_players()), node)

        # `compress` passes every item on, and counts them without leaving C.
        counted = ast.Call(hooked("compress"), [rewrite(items), hooked(f"passes{site.number}")], [])
        return site, ast.copy_location(counted, items)

    def list_name(self, node: Any) -> str:
        """Returns the name of the list that an expression is or copies, unless that is only a function's name for it."""
        if called(node) in SAME_ITEMS_OF_OWNER and isinstance(node.func, ast.Attribute):
            node = node.func.value
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            node = node.value
        path = access_path(node)
        is_local = len(path) == 1 and self.function.scope_of(path[0]) is None
        return path[-1] if path and isinstance(path[-1], str) and not is_local else ""

    def nested(self, node: Any, rewrite: Callable[[Any], Any]) -> Any:
        """Returns the rewritten node if it has a site of its own, and otherwise None. `rewrite` is for its children."""
        if isinstance(node, ast.Call):
            return self.call(node, rewrite)
        if isinstance(node, ast.IfExp):
            if node not in self.shared:
                self.shared[node] = self.condition(node.test)
            return with_children(node, lambda child: self.shared[node] if child is node.test else rewrite(child))
        if node not in self.shared and isinstance(node, (ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp)):
            self.shared[node] = self.comprehension(node)
        return self.shared.get(node)

    def comprehension(self, node: Any) -> Any:
        if any(generator.is_async for generator in node.generators):
            return node
        function, node = self.function, copy.copy(node)
        outer = function.loops, function.locals
        generators = []
        for generator in node.generators:
            site, items = self.loop(generator.iter)
            function.loops = [*function.loops, (site, generator.target)]
            function.locals = function.locals | names_in(generator.target)
            self.first_in_loop.update(generator.ifs[:1])
            generators.append(ast.comprehension(generator.target, items, list(map(self.condition, generator.ifs)), 0))
        node.generators = []
        is_test = is_condition(getattr(node, "elt", node))
        node = with_children(node, (lambda item: self.condition(item, needs_value=True)) if is_test else self.plain)
        node.generators = generators
        function.loops, function.locals = outer
        return node

    def call(self, node: ast.Call, rewrite: Callable[[Any], Any]) -> Any:
        name = called(node)
        if node not in self.shared:
            self.shared[node] = self.call_site(node)
        site = self.shared[node]
        if site is None and name not in WATCHED_CALLS:
            return None
        call = with_children(node, lambda child: self.plain(child) if child is node.func else rewrite(child))
        if site is None:
            call.func = ast.copy_location(ast.Call(hooked("watched"), [call.func, ast.Constant(name)], []), node.func)
        elif name in LIST_TESTS:
            # The hook makes the call for the game, and so sees its arguments and its result.
            call.func, call.args = hooked("list_tested"), hook("list_tested", site, call.func, *call.args).args
        else:
            seen = ast.copy_location(hook("drew", site, call, *site.roots), node)
            call = (
                ast.copy_location(ast.IfExp(hooked(f"site{site.number}", "on"), seen, call), node)
                if site.draws_item
                else seen
            )
        return call

    def call_site(self, node: ast.Call) -> Site | None:
        name, places = called(node), self.helpers.get(called(node), [])
        is_plain = not any(isinstance(argument, ast.Starred) for argument in node.args)
        if name in LIST_TESTS:
            site = self.site(node, "call")
            lists = node.args[0 if name.startswith("collide") else 1 :]
            site.name, site.list_name = name, self.list_name(lists[0]) if lists else ""
            return site
        if places and is_plain and max(places) < len(node.args):
            site = self.drawing(
                node, Drawing("topleft", ast.Tuple([node.args[at] for at in places], ast.Load())), "drawn"
            )
            site.calls_helper = True
            return site
        if not TEXT_NAME.search(self.function.name) and (drawing := drawing_in(node)):
            return self.drawing(node, drawing, "drawn")
        is_built = name in ("Rect", "FRect", "get_rect") and len(links_to(*position_in(node))) == 2
        return self.drawing(node, Drawing(*position_in(node)), "built") if is_built else None

    def drawing(self, node: ast.Call, drawing: Drawing, kind: str) -> Site:
        site, function = self.site(node, kind), self.function
        links, sure = links_to(drawing.anchor, drawing.position, is_exact=kind == "built"), set(sure_names(node))
        roots = roots_of(link.path for link in links)
        scopes = {function.scope_of(link.path[0]) for link in links}
        site.is_many = any(function.is_item(link.path[0]) for link in links)
        is_fields = len(links) == 2 and links[0].path[0] == links[1].path[0]
        # A function's own numbers last only for one call.
        if len(links) == 2 and len(scopes) == 1 and (is_fields or not (site.is_many or None in scopes)):
            site.links, site.targets = links, [Target((), scopes.pop(), {})]
        else:
            roots = []
        picture = access_path(drawing.picture) if drawing.picture else ()
        owners = [*picture[:1]] * (len(picture) > 1) + ["self"] * (function.has_self and kind == "drawn")
        site.roots = [name for name in dict.fromkeys([*roots, *owners]) if name in sure or name == "self"]
        site.has_camera = CAMERA_NAME.search(ast.dump(drawing.position)) is not None
        if site.loop and kind == "drawn" and site.roots[:1] == [getattr(function.loops[-1][1], "id", None)]:
            site.draws_item = True
            site.loop.tests.append(site)
        site.is_in_helper = function.name in self.helpers
        site.name = f"drawn on line {site.line}"
        return site
