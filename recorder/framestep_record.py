"""Records a pygame game for Framestep, without changing the game.

Put this file beside your game and run it, from IDLE, Thonny or a terminal:

    python framestep_record.py [GAME.py] [--to FILE] [--player NAME] [--solids NAME]

Play until something goes wrong, and quit. Then drop the .framestep file on Framestep.
That file holds the code that moved your player, so share it only if you would share that code.

It needs Python 3.8 or later, and pygame, pygame-ce or Pygame Zero.

How it works, in the order of the sections below: the game's modules are given extra calls as
they are imported, in memory only. Those calls note what each line did to the boxes that may be
the player. At each flip of the display, the notes become one line of the recording.
"""

from __future__ import annotations

import os
import sys

# A game's own token.py or random.py must not stand in for the modules that the recorder imports.
MODULES_AT_START = set(sys.modules)
PATH_AT_START = sys.path[:]
FOLDERS_AT_START = {os.path.realpath(os.path.dirname(__file__)), os.path.realpath("")}
sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) not in FOLDERS_AT_START]

import argparse
import ast
import builtins
import contextlib
import importlib.metadata
import importlib.util
import json
import math
import re
import time
import tokenize
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, update_wrapper
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from traceback import walk_tb
from types import BuiltinMethodType, CodeType, FrameType, ModuleType, TracebackType
from typing import Any, Dict, NamedTuple, Tuple, Union

# Limits, as docs/recording-format.md states them. The file is kept in parts, and the oldest goes first.
PARTS = 5
FRAMES_IN_PART = 3_600
BYTES_IN_PART = 3_000_000
MOST_STEPS = 120
MOST_FIELDS = 48
MOST_ACTORS_AT_ONCE = 6
MOST_ACTORS = 24
MOST_GROUPS = 200
MOST_BOXES = 10_000
# Limits on the work of one frame.
MOST_EVENTS = 4_000
MOST_CANDIDATES = 120
# Frames in which the player's code did not run, after which the game is taken to be paused.
PAUSE = 120
# Pixels. Lengths this close are equal.
HAIR = 0.01
# Pixels. Some games leave the feet this far into the floor.
SHALLOW = 2
# Frames of evidence: enough to be no accident, and enough to need no other hint.
SEVERAL = 3
OFTEN = 8

PLAYER_NAME = re.compile(r"player|hero|avatar|^char(acter)?$", re.IGNORECASE)
SOLID_NAME = re.compile(r"wall|plat|floor|(?<!back)(?<!fore)ground|solid|block|brick|tile|terrain|ledge", re.IGNORECASE)
NOT_SOLID_NAME = re.compile(
    r"coin|enem|mob|spike|lava|water|ladder|bullet|projectile|goal|exit|power|hazard|decor", re.IGNORECASE
)
CAMERA_NAME = re.compile(r"cam|scroll|offset", re.IGNORECASE)
POSITION_NAME = re.compile(r"(^d?|_|center|pos)[xy]$|[a-z][XY]$|(left|right|top|bottom)$|^[01]$")


# ---------------------------------------------------------------------------------------------------- boxes and values

# Left, top, width and height. An axis is 0 for x and 1 for y, so `box[axis + 2]` is the size along it.
Box = Tuple[float, ...]
# The attributes and indices that lead from an object to a value: ("pos", 0).
Route = Tuple[Any, ...]
# A line of the recording, or a part of one.
Entry = Dict[str, Any]


class Classes:
    """The libraries' classes, which are known only once the game has imported them."""

    rects: tuple[type[Any], ...] = ()
    vectors: tuple[type[Any], ...] = (list, tuple)
    # Pygame Zero's Actor, which keeps its box in `_rect`.
    zero_actors: tuple[type[Any], ...] = ()


# For each of a Rect's position attributes, how far across the box it lies along each axis.
ANCHORS: dict[Any, tuple[float | None, float | None]] = {
    "x": (0, None), "left": (0, None), "centerx": (0.5, None), "right": (1, None), 0: (0, None),
    "y": (None, 0), "top": (None, 0), "centery": (None, 0.5), "bottom": (None, 1), 1: (None, 0),
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip
SIZES = {"w", "h", "width", "height", "size", 2, 3}
# Where an object with no Rect keeps its box.
CORNER_ROUTES: list[list[Route]] = [[("x",), ("y",)], [("pos", 0), ("pos", 1)], [("position", 0), ("position", 1)]]
SIZE_ROUTES: list[list[Route]] = [[("width",), ("height",)], [("w",), ("h",)], [("size", 0), ("size", 1)]]


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e12


def is_vector(value: Any) -> bool:
    return isinstance(value, Classes.vectors) and len(value) == 2 and is_number(value[0]) and is_number(value[1])


def member(holder: Any, key: Any) -> Any:
    """The attribute or item, or None. It runs none of the game's code, so it skips the game's properties."""
    if isinstance(holder, dict):
        return dict.get(holder, key) if isinstance(key, (str, int)) else None
    if isinstance(key, int):
        return holder[key] if isinstance(holder, Classes.vectors) and 0 <= key < len(holder) else None
    if isinstance(key, str) and is_safe_to_read(holder.__class__, key):
        return getattr(holder, key, None)
    return None


@lru_cache(maxsize=None)
def is_safe_to_read(kind: type, name: str) -> bool:
    found = getattr(kind, name, None)
    getters = [getattr(found, "fget", None), getattr(found, "func", None), getattr(kind, "__getattr__", None)]
    return all(getter is None or str(getter.__module__).startswith(("pygame", "pgzero")) for getter in getters)


def follow(holder: Any, route: Route) -> Any:
    for key in route:
        if isinstance(holder, Classes.rects):
            return None
        holder = member(holder() if type(holder) is weakref.ref else holder, key)
    return holder


def reference_to(thing: Any) -> Callable[[], Any]:
    """A weak reference, unless the thing can have none, as a list or a dict cannot."""
    try:
        return weakref.ref(thing)
    except TypeError:
        return lambda: thing


def members(owner: Any) -> dict[Any, Any]:
    if isinstance(owner, dict):
        return owner
    slots = {name: member(owner, name) for name in getattr(type(owner), "__slots__", ())}
    return {**slots, **(member(owner, "__dict__") or {})}


def shape_of(thing: Any) -> Any:
    """The Rect or the four numbers that a sprite, a tile or a call's arguments stand for, or None."""
    if isinstance(thing, Classes.rects):
        return thing
    if isinstance(thing, (tuple, list)):
        if len(thing) == 4 and all(map(is_number, thing)):
            return thing
        if len(thing) == 2 and all(map(is_vector, thing)):
            return (*thing[0], *thing[1])
        return next((part for part in thing[:4] if isinstance(part, Classes.rects)), None)
    if isinstance(thing, Classes.zero_actors):
        return thing._rect
    rect = getattr(thing, "rect", None) if is_safe_to_read(thing.__class__, "rect") else None
    if rect is None and isinstance(thing, dict):
        rect = member(thing, "rect")
    if isinstance(rect, Classes.rects):
        return rect
    corner = numbers_of(thing, CORNER_ROUTES)
    size = corner and numbers_of(thing, SIZE_ROUTES)
    return (*corner.values(), *size.values()) if corner and size else None


def numbers_of(thing: Any, choices: list[list[Route]]) -> dict[Route, float] | None:
    """By their routes, the first pair of numbers that the object has."""
    for across, down in choices:
        if is_number(x := follow(thing, across)) and is_number(y := follow(thing, down)):
            return {across: x, down: y}
    return None


def shapes_of(things: Iterable[Any]) -> list[Any]:
    return [shape for shape in map(shape_of, things) if shape is not None]


def things_in(collection: Any) -> list[Any]:
    """Iterators are left alone, since looking would use them up."""
    if isinstance(collection, (list, tuple, set)):
        return list(collection)
    if isinstance(collection, dict):
        return list(collection.values())
    return list(member(collection, "spritedict") or filter(None, [member(collection, "sprite")]))


def shifted(box: Box, by: Sequence[float]) -> Box:
    return (box[0] + by[0], box[1] + by[1], box[2], box[3])


def overlap(a: Box, b: Box, axis: int) -> float:
    """How far the boxes would have to part along the axis. It is negative for a gap."""
    return min(a[axis] + a[axis + 2] - b[axis], b[axis] + b[axis + 2] - a[axis])


def depth(a: Box, b: Box) -> float:
    return min(overlap(a, b, 0), overlap(a, b, 1))


def difference(a: Box, b: Box) -> float:
    return sum(abs(one - other) for one, other in zip(a, b))


def tidy(numbers: Iterable[float]) -> list[float]:
    return [int(number) if number == int(number) else round(number, 6) for number in numbers]


# ------------------------------------------------------------------------------------------------------------ privacy

# From a drive, a share, the root, a home or a parent folder. Its last name has spaces only if a quote ends it.
OUTSIDE_PATH = re.compile(
    r"""(?<![\w.)\]}<:/\\])(?:[A-Za-z]:[\\/]|\\\\(?=\\*\w+\\)|/(?=[\w.])|~[\\/]|\.\.[\\/])"""
    r"""(?:[^'"\n]*[\\/])?(?P<name>[^'"\n]*(?=['"])|[^\s'"]*)"""
)
STRING_OR_COMMENT = re.compile(r"""('''|\"\"\")[\s\S]*?\1|(['"])(?:\\.|(?!\2)[^\\\n])*\2|#.*""")


class Redactor:
    """Takes outside paths and the user's name out of text, since a recording may be shared."""

    def __init__(self, game_folder: Path) -> None:
        home = os.path.expanduser("~")
        names = {re.split(r"[\\/]", home)[-1], *(os.environ.get(key, "") for key in ("USER", "USERNAME", "LOGNAME"))}
        users = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if len(name) > 1)
        self.game_folder, self.home = folder_pattern(str(game_folder)), folder_pattern(home)
        self.user = re.compile(rf"(?<![^\W_])(?:{users or '(?!)'})(?![^\W_])", re.IGNORECASE)

    def message(self, text: str) -> str:
        text = self.home.sub("~", self.game_folder.sub(".", text))
        return self.user.sub("...", OUTSIDE_PATH.sub(file_name_alone, text))

    def code(self, text: str) -> str:
        return STRING_OR_COMMENT.sub(lambda found: self.message(found[0]), text)


def folder_pattern(folder: str) -> re.Pattern[str]:
    """Matches the folder with either slash, and with the doubled backslashes of a quoted Windows path."""
    names = re.split(r"[\\/]", folder.rstrip("\\/"))
    pattern = r"[\\/]+".join(map(re.escape, names)) if len(names) > 1 else "(?!)"
    return re.compile(rf"(?<![\w.]){pattern}(?![\w.-])", re.IGNORECASE)


def file_name_alone(path: re.Match[str]) -> str:
    """A folder may be called after a person, so only a name with an extension stays."""
    return f".../{path['name']}" if re.search(r"\.\w{1,4}$", path["name"]) else "..."


# -------------------------------------------------------------------------------------------- reading the game's source


class Link(NamedTuple):
    """A number that a box's position is copied from, as in `self.rect.bottom = self.pos.y`."""

    axis: int
    anchor: float
    route: Route
    is_rounded: bool = False


def route_of(node: ast.AST) -> Route:
    """The route that an expression spells out, from its first name. It is empty if the expression computes."""
    if isinstance(node, ast.Name):
        return (node.id,)
    if isinstance(node, ast.Attribute) and route_of(node.value):
        return (*route_of(node.value), node.attr)
    if isinstance(node, ast.Subscript) and isinstance(index := index_of(node), ast.Constant) and route_of(node.value):
        return (*route_of(node.value), index.value)
    if isinstance(node, ast.Call) and called(node) in ("int", "round", "float") and len(node.args) == 1:
        return route_of(node.args[0])
    return ()


def index_of(node: ast.Subscript) -> ast.AST:
    """Python 3.8 wraps what stands in the brackets in an `Index`."""
    return vars(node.slice)["value"] if type(node.slice).__name__ == "Index" else node.slice


def called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def without_camera(node: ast.expr) -> ast.expr:
    """A copy of the place where something is drawn, with `x` for `x - camera.x`."""
    if isinstance(node, (ast.Tuple, ast.List)):
        return ast.Tuple([without_camera(part) for part in node.elts], ast.Load())
    if isinstance(node, ast.BinOp) and CAMERA_NAME.search(" ".join(map(str, route_of(node.right)))):
        return node.left
    return node


def links_to(anchor: Any, value: ast.AST) -> list[Link]:
    fractions = ANCHORS.get(anchor, (None, None))
    if None in fractions:
        routes = [route_of(value)] * 2
    elif isinstance(value, (ast.Tuple, ast.List)):
        routes = [route_of(part) for part in value.elts]
    else:
        routes = [(*route_of(value), axis) if route_of(value) else () for axis in (0, 1)]
    both = enumerate(zip(fractions, routes))
    is_rounded = any(isinstance(part, ast.Call) and called(part) == "round" for part in ast.walk(value))
    return [
        Link(axis, fraction, route, is_rounded) for axis, (fraction, route) in both if fraction is not None and route
    ]


def links_in(node: ast.AST) -> list[Link]:
    """For an expression that builds a box, such as `Rect(x, y, 20, 30)` or `get_rect(center=pos)`."""
    if isinstance(node, ast.Call) and called(node) == "get_rect":
        return [link for keyword in node.keywords for link in links_to(keyword.arg, keyword.value)]
    is_rect = isinstance(node, ast.Call) and called(node) in ("Rect", "FRect")
    parts: list[ast.expr] = getattr(node, "args" if is_rect else "elts", [])
    if len(parts) == 4:
        return links_to("x", parts[0]) + links_to("y", parts[1])
    if len(parts) == 3 and isinstance(parts[0], ast.Starred):
        return links_to("topleft", parts[0].value)
    return links_to("topleft", parts[0]) if len(parts) == 2 and is_rect else []


class Context(NamedTuple):
    """What the code around a test suggests about the boxes that it tests."""

    collection: str = ""
    # The collection is a parameter, so it is the caller that knows what it is.
    is_passed_in: bool = False
    # The result is returned, so it is the caller that acts on a hit.
    is_returned: bool = False
    # A hit leads to a line like `player.bottom = wall.top`.
    snaps: bool = False
    # It leads to a line like `speed = 0`.
    stops: bool = False
    uses_masks: bool = False
    # It leads to `y = wall.top + 1`, which keeps the feet inside on purpose.
    rests_inside: bool = False


@dataclass(eq=False)
class Source:
    # From the game's folder. It is None for a module outside that, which a recording neither holds nor names.
    path: str | None
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        """The node's code, on one line. Its columns count bytes."""
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]] or [b""]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        return " ".join(line.decode(errors="ignore").strip() for line in lines)

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.text)

    def line(self, number: int) -> str:
        return "".join(self.lines[number - 1 : number]).split("#")[0]

    def context(self, line: int) -> Context:
        # Each statement around the line, outermost first, with those that follow it.
        chain: list[list[ast.stmt]] = []
        for node in ast.walk(self.tree):
            for block in (getattr(node, name, None) for name in ("body", "orelse", "finalbody")):
                for index, statement in enumerate(block if isinstance(block, list) else []):
                    if statement.lineno <= line <= statement.end_lineno:
                        chain.append(block[index:])  # type: ignore[index]
        if not chain:
            return Context()
        statement, *later = chain[-1]
        region = [statement]
        if isinstance(statement, ast.Assign):
            results = names_in(statement.targets[0])
            region += [following for following in later[:3] if names_in(following) & results][:1]
        elif isinstance(statement, ast.If) and isinstance(statement.body[0], ast.Continue):
            region += later
        parts = [part for whole in region for part in ast.walk(whole)]

        around = [block[0] for block in reversed(chain)]
        header = getattr(statement, "test", None) or getattr(statement, "iter", None) or statement
        loops: list[ast.For | ast.comprehension] = [p for p in ast.walk(header) if isinstance(p, ast.comprehension)]
        loops += [loop for loop in around if isinstance(loop, ast.For)]
        loops = [loop for loop in loops if loop is statement or names_in(loop.target) & names_in(header)]
        collection = self.text_of(loops[0].iter) if loops else ""
        function = next((node for node in around if isinstance(node, ast.FunctionDef)), None)
        parameters = {argument.arg for argument in function.args.args} - {"self"} if function else set()
        is_passed_in = bool(parameters & names_in(loops[0].iter if loops else header))

        tested = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
        tested |= names_in(header) - {"self"}
        uses_masks = any("mask" in getattr(part, "attr", "") for part in parts)
        snaps = [self.text_of(part) for part in parts if isinstance(part, ast.Assign) and is_snap(part, tested)]
        rests_inside = any(re.search(r"\.top *\+ *[12]$", snap) for snap in snaps)
        stops = any(isinstance(part, ast.Assign) and getattr(part.value, "value", None) == 0 for part in parts)
        is_returned = any(isinstance(part, ast.Return) for part in parts)
        return Context(collection, is_passed_in, is_returned, bool(snaps), stops, uses_masks, rests_inside)


def is_snap(node: ast.Assign, tested: set[str]) -> bool:
    target = route_of(node.targets[0])
    if not target or not POSITION_NAME.search(str(target[-1])):
        return False
    for part in ast.walk(node.value):
        if isinstance(part, (ast.Attribute, ast.Subscript)):
            route = route_of(part)
            if route and route[-1] in ANCHORS and route[0] in tested and route[0] != target[0]:
                return True
    return False


class Scope(Dict[str, Any]):
    """A copy of the variables of a module, or of the function that runs the game's loop."""

    def __init__(self) -> None:
        # The names that have been given a value more than once, or one that can change.
        self.varying: dict[str, None] = {}

    def assign(self, name: str, value: Any) -> None:
        """Copies what may be a position. Any other object is not kept alive, since the game may rely on its end."""
        if name in self or (is_vector(value) and not isinstance(value, tuple)):
            self.varying[name] = None
        if isinstance(value, (int, float)) or may_hold_position(value):
            self[name] = value
        else:
            self[name] = weakref.ref(value) if type(value).__weakrefoffset__ else None


def may_hold_position(value: Any) -> bool:
    if isinstance(value, Classes.vectors):
        return len(value) >= 2 and is_number(value[0]) and is_number(value[1])
    return isinstance(value, dict) and len(value) <= MOST_FIELDS and any(map(is_number, dict.values(value)))


@dataclass(eq=False)
class Site:
    """A place in the game's code that reports to the recorder."""

    source: Source
    line: int
    text: str
    # The variable or attribute that a store goes to, or for a test the text of the boxes that it is given.
    name: str = ""
    # The name of what is stored into: `rect` in `self.rect.x = 0`.
    holder: Any = None
    # The variables among which that name, or the first name of a link, is found.
    scope: Scope | None = None
    reads: set[str] = field(default_factory=set)
    # 1 for `+=`, -1 for `-=`, and otherwise 0.
    sign: int = 0
    links: list[Link] = field(default_factory=list)
    run: Run | None = None


# ------------------------------------------------------------------------------------------ rewriting the game's source

HOOKS = "__framestep__"
PAIR_TESTS = {"colliderect", "collidepoint", "collide_rect", "collide_mask"}
CROWD_TESTS = {"collidelist", "collidelistall", "collideobjects", "collideobjectsall"}
CROWD_TESTS |= {"spritecollide", "spritecollideany", "groupcollide"}
RECT_MOVES = {"move_ip", "clamp_ip", "inflate_ip"}
# A window's and a renderer's ways to show a frame.
SHOWS = {"flip", "present"}
# Subscripts that stand for more than one item. Only Python 3.8 has the last.
MANY_ITEMS = {"Slice", "Tuple", "ExtSlice"}
LOOP_CALLS = re.compile(r"(\.tick|flip|\.present|display\.update|event\.get)$")


class Rewriter(ast.NodeTransformer):
    """Adds calls to the hooks. Each of the game's expressions still runs once, in its order and on its line."""

    def __init__(self, source: Source, recorder: Recorder) -> None:
        self.source, self.recorder = source, recorder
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
            arguments = (ast.Constant(len(self.recorder.sites)), *arguments)
            self.recorder.sites.append(site)
        function = ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), place)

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
        calls = (".".join(map(str, route_of(part.func))) for part in in_loops if isinstance(part, ast.Call))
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
        route = route_of(target)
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
            site.holder = getattr(target.value, "attr", None) or (route[-2] if route else None)
            site.scope = self.scope_of(route[0]) if route else None
        site.reads = names_in(value)
        if isinstance(node, ast.AugAssign):
            site.sign = {"Add": 1, "Sub": -1}.get(type(node.op).__name__, 0)
        elif is_whole and route:
            is_built = isinstance(value, ast.Call) and links_in(value)
            links, owner = (links_in(value), route[:-1]) if is_built else (links_to(route[-1], value), route[:-2])
            own = (link for link in links if link.route[: len(owner)] == owner)
            site.links = [link._replace(route=link.route[len(owner) :]) for link in own]
        return site

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, route, links = called(node), route_of(node.func), links_in(node)
        is_plain = not any(isinstance(argument, ast.Starred) for argument in node.args)
        places = [without_camera(argument) for argument in node.args] if is_plain else []
        is_drawing = route[-2:-1] == ("draw",)
        site = self.site(node.func, reads={name for argument in node.args for name in names_in(argument)})
        site.name = self.source.text_of(node.args[min(1, len(node.args) - 1)]) if node.args else ""
        if name in RECT_MOVES and len(route) > 1:
            site.holder, site.scope = route[-2], self.scope_of(route[0])
        self.generic_visit(node)

        if name in PAIR_TESTS | CROWD_TESTS | RECT_MOVES:
            hook = "pair_tested" if name in PAIR_TESTS else "crowd_tested" if name in CROWD_TESTS else "rect_moved"
            owner = getattr(getattr(node.func, "value", None), "value", None)
            is_own = name in RECT_MOVES and isinstance(owner, ast.Name) and len(route) == 3
            extra = [ast.Name(route[0], ast.Load()) if is_own else ast.Constant(None)] if name in RECT_MOVES else []
            if name in PAIR_TESTS:
                self.pair_tests.append(len(self.recorder.sites))
            call = self.hook(hook, node, site, *extra, node.func, *node.args)
            call.keywords = node.keywords
            return call
        if name in SHOWS and not node.args:
            node.func = self.hook("showing", node.func, None, node.func)
        if name == "get_pressed" and "mouse" not in route:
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
        first, second = (link.route for link in links)
        has_root = first[0] == second[0] and len(first) > 1
        if not has_root and self.scope_of(first[0]) is None:
            return size
        root = ast.Name(first[0], ast.Load()) if has_root else ast.Constant(None)
        site = Site(self.source, place.lineno, "", scope=self.scope_of(first[0]), links=links)
        return self.hook("built", place, site, size, root)


class GameImporter:
    """Rewrites the game's modules, which are those that no library holds, and says when a library has been imported."""

    def __init__(self, recorder: Recorder, after_import: dict[str, Callable[[ModuleType], None]]) -> None:
        self.recorder, self.after_import = recorder, after_import

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if not (spec and spec.origin and type(spec.loader) is SourceFileLoader):
            return spec
        file = Path(spec.origin).resolve()
        is_library = {"site-packages", "dist-packages"} & set(file.parts) or name.split(".")[0] in ("pygame", "pgzero")
        if name in self.after_import:
            spec.loader = LibraryLoader(name, spec.origin, self.after_import[name])
        elif not is_library and STANDARD_LIBRARY not in file.parents:
            spec.loader = GameLoader(name, spec.origin, self.recorder)
        return spec


STANDARD_LIBRARY = Path(os.__file__).resolve().parent


class LibraryLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, afterwards: Callable[[ModuleType], None]) -> None:
        super().__init__(name, path)
        self.afterwards = afterwards

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.afterwards(module)


class GameLoader(SourceFileLoader):
    """It neither reads nor writes compiled files, so nothing rewritten ever reaches the disk."""

    def __init__(self, name: str, path: str, recorder: Recorder) -> None:
        super().__init__(name, path)
        self.recorder = recorder

    def get_code(self, fullname: str) -> CodeType:
        try:
            with tokenize.open(self.path) as stream:
                source = self.recorder.file.add_source(self.path, stream.read())
            tree = Rewriter(source, self.recorder).visit(ast.parse(source.text, self.path))
            return compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True)
        except Exception:  # noqa: BLE001, S110
            pass  # A mistake in the game's own text is reported from the next line, as Python would.
        code = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        self.recorder.file.note(f"{self.recorder.file.path_of(self.path) or 'A module'} ran without being recorded.")
        return code


# ---------------------------------------------------------------------------------------- boxes that may be the player


class Body:
    """A box that an object or a scope keeps: as a Rect under `key`, or only as two numbers."""

    def __init__(self, owner: Any, key: Any, frame: int) -> None:
        self.owner = reference_to(owner)
        self.key = key
        self.kind = "" if isinstance(owner, (dict, list)) else type(owner).__name__
        self.rect: Any = None
        self.links: dict[int, Link] = {}
        # For a box of two numbers. One that is made into a Rect loses its fractions.
        self.size: Box = (0, 0)
        self.is_whole = False
        self.born = self.last_active = frame
        self.active_frames = 0
        self.last_box: Box | None = None
        self.last_move: Box = (0, 0)
        # Grows as it follows the keys.
        self.score = 0.0
        self.own_tests = 0
        self.actor: Actor | None = None
        # Its number in the recording, once it has been an actor.
        self.number: int | None = None

    @property
    def label(self) -> str:
        return f"{self.kind}.{self.key}" if self.kind else str(self.key)

    def linked_edge(self, axis: int, size: float) -> float | None:
        link = self.links.get(axis)
        value: Any = follow(self.owner(), link.route) if link else None
        if link is None or not is_number(value):
            return None
        value = round(value) if link.is_rounded else value
        return float(int(value) - int(link.anchor * size) if self.is_whole else value - link.anchor * size)

    def box(self) -> Box | None:
        if self.rect is not None:
            box = tuple(self.rect)
            return box if math.isfinite(sum(box)) else None
        left, top = (self.linked_edge(axis, self.size[axis]) for axis in (0, 1))
        return None if left is None or top is None else (left, top, *self.size)


class Bodies:
    """Every body that the game has made and still keeps."""

    def __init__(self) -> None:
        # By the owner's id and the key, and by the Rect's id.
        self.by_field: dict[tuple[int, Any], Body] = {}
        self.by_rect: dict[int, Body] = {}
        self.room = 1_000

    def at(self, owner: Any, key: Any, frame: int) -> Body:
        body = self.by_field.get((id(owner), key))
        if body is None or body.owner() is not owner:
            if len(self.by_field) > self.room:
                self.forget(frame)
            body = self.by_field[id(owner), key] = Body(owner, key, frame)
        return body

    def bind(self, owner: Any, key: Any, rect: Any, frame: int) -> Body:
        """The owner's field is followed and not the Rect, which some games make anew on every frame."""
        known = self.by_rect.get(id(rect))
        if known and (known.kind or known.actor or isinstance(owner, Scope)):
            return known  # This is only another name for it.
        body = self.at(owner, key, frame)
        self.by_rect.pop(id(body.rect), None)
        body.rect, self.by_rect[id(rect)] = rect, body
        return body

    def forget(self, frame: int) -> None:
        def is_kept(body: Body) -> bool:
            # A list or a dict has no weak reference, so it is let go unless it is in use.
            is_in_use = body.actor is not None or body.last_active >= frame - 1
            return body.owner() is not None and (isinstance(body.owner, weakref.ref) or is_in_use)

        self.by_field = {key: body for key, body in self.by_field.items() if is_kept(body)}
        self.by_rect = {id(body.rect): body for body in self.by_field.values() if body.rect is not None}
        self.room = 1_000 + 2 * len(self.by_field)


class Moved(NamedTuple):
    actor: Actor
    site: Site
    box: Box
    by: Sequence[float] | None


class Stored(NamedTuple):
    actor: Actor
    site: Site
    name: str
    value: float


class Scrolled(NamedTuple):
    site: Site


def numbers_in(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if is_number(value):
        yield name, value
    elif is_vector(value):
        yield from ((part_name(name, value, axis), value[axis]) for axis in (0, 1))


def part_name(name: str, holder: Any, key: Any) -> str:
    if isinstance(holder, Scope):
        return str(key)
    if isinstance(holder, (dict, list, tuple)):
        return f"{name}[{key!r}]"
    return f"{name}.{'xy'[key % 2] if isinstance(key, int) else key}"


class Actor:
    """A body that is being recorded. A restart may give it a new one."""

    def __init__(self, number: int, body: Body, box: Box, camera: Box) -> None:
        self.number = number
        self.evidence: dict[Group, Evidence] = {}
        # The variables that its moves are computed from, directly or not, and where they are.
        self.inputs: set[str] = set()
        self.scopes: dict[int, Scope] = {}
        # At the end of the last frame, and of the one before, in the world's coordinates.
        self.place = self.earlier_place = shifted(box, camera)
        self.take(body, box)

    def take(self, body: Body, box: Box) -> None:
        self.body, body.actor, body.number = body, self, self.number
        self.is_new = True
        self.box = box
        self.edges: list[float | None] = [None, None]
        # For each axis, the line that changed a linked number since the Rect last copied it.
        self.lagging: dict[int, Site] = {}
        self.link_ages = [0, 0]

    def look(self, site: Site, by: Sequence[float] | None = None) -> Moved | None:
        """Sees what the line at this site did to the box."""
        body, before = self.body, self.box
        self.box = body.box() or before
        for axis in body.links if body.rect is not None else ():
            edge = body.linked_edge(axis, self.box[axis + 2])
            if any(link is body.links[axis] for link in site.links):
                self.link_ages[axis] = 0
                self.lagging.pop(axis, None)
            elif self.box[axis::2] != before[axis::2]:
                self.lagging.pop(axis, None)
            elif edge != self.edges[axis] and self.link_ages[axis] <= 1:
                self.lagging[axis] = site
            self.edges[axis] = edge
        self.depend_on(site)
        return None if self.box == before and not (by and any(by)) else Moved(self, site, self.box, by)

    def depend_on(self, site: Site) -> None:
        self.inputs |= site.reads
        if site.scope is not None:
            self.scopes[id(site.scope)] = site.scope

    def owns(self, variable: str) -> bool:
        """A scope has the whole game's variables, and only some are the actor's."""
        is_linked = any(link.route[0] == variable for link in self.body.links.values())
        return variable.startswith("self") or variable in self.inputs or is_linked

    def end_frame(self, camera: Box) -> None:
        self.box = self.body.box() or self.box
        box = list(self.box)
        # A Rect that has yet to copy its numbers is not where the player is.
        for axis in self.lagging:
            edge = self.body.linked_edge(axis, box[axis + 2])
            if edge is not None and abs(edge - box[axis]) >= 1:
                box[axis] = edge if isinstance(box[axis], float) else int(edge)
        place = shifted(tuple(box), camera)
        self.earlier_place, self.place = place if self.is_new else self.place, place

    def holders(self) -> Iterator[tuple[str, Any]]:
        """The objects whose numbers are its own, each with the name that the game calls it by."""
        owner = self.body.owner()
        if owner is not None and not isinstance(owner, Scope):
            yield "self", owner
        if hasattr(self.body.rect, "__dict__"):
            yield "self", self.body.rect
        scopes = {id(owner): owner, **self.scopes} if isinstance(owner, Scope) else self.scopes
        yield from (("", scope) for scope in scopes.values())

    def values(self) -> Iterator[tuple[str, Any]]:
        for name, holder in self.holders():
            if isinstance(holder, Scope):
                inputs = sorted(self.inputs & holder.keys())
                others = holder.varying if holder is self.body.owner() else {}
                yield from ((key, holder[key]) for key in dict.fromkeys([*inputs, *others]))
            else:
                yield from ((part_name(name, holder, key), value) for key, value in members(holder).items())

    def fields(self) -> dict[str, float]:
        numbers = [pair for name, value in self.values() for pair in numbers_in(name, value)][:MOST_FIELDS]
        return dict(zip((name for name, _ in numbers), tidy(number for _, number in numbers)))


# ------------------------------------------------------------------------------------------------------------- solids


@dataclass(eq=False)
class Run:
    """The tests that one site made in one pass through a loop. Each has two sides, which are Rects or four numbers."""

    site: Site
    loop: int
    # The file and line of the call that led here, since one helper may test walls and coins alike.
    caller: tuple[str, int]
    bodies: Sequence[Body | None] = ()
    pairs: list[Sequence[Any]] = field(default_factory=list)
    hits: list[Sequence[Any]] = field(default_factory=list)
    # For one box against many, these are the second sides.
    crowd: Any = None
    is_loose: bool = False

    @property
    def has_many(self) -> bool:
        return len(self.pairs) > 1 or self.crowd is not None

    def side_of(self, actor: Actor, rivals: Iterable[Body]) -> int | None:
        """Which side is the actor, or a probe beside it."""
        for side, body in enumerate(self.bodies):
            if body is actor.body:
                return side if self.pairs[0][side] is self.pairs[-1][side] else None
        sides = [side for side in range(len(self.bodies)) if self.may_be_probe(side, actor)]
        if not sides:
            return None
        side = min(sides, key=lambda side: sum(difference(self.pairs[end][side], actor.box) for end in (0, -1)))
        probe = self.pairs[0][side]
        distance = difference(probe, actor.box)
        others = (body.last_box for body in rivals if body.owner() is not actor.body.owner())
        return None if any(box and difference(probe, box) < distance for box in others) else side

    def may_be_probe(self, side: int, actor: Actor) -> bool:
        """A probe is no other object's, stays beside the actor, and is of its size, or smaller if it meets many."""
        body, here = self.bodies[side], actor.box
        if body and body.kind and body.owner() is not actor.body.owner():
            return False
        first, last = self.pairs[0][side], self.pairs[-1][side]
        is_alike = abs(first[2] - here[2]) <= 4 or abs(first[3] - here[3]) <= 4
        is_smaller = first[2] <= here[2] and first[3] <= here[3]
        if not (is_alike or (is_smaller and self.has_many)) or first[2] * first[3] > 2 * here[2] * here[3]:
            return False
        reach = max(here[2:]) / 2 + sum(map(abs, actor.body.last_move))
        return min(depth(first, here), depth(last, here)) >= -reach

    def others(self, side: int) -> list[Any]:
        return [pair[1 - side] for pair in self.pairs] if self.crowd is None else shapes_of(things_in(self.crowd))


Event = Union[Moved, Stored, Scrolled, Run]


@dataclass(eq=False)
class Solid:
    """A box that may be solid."""

    number: int
    shape: Any
    # As the game had it, and in the world's coordinates.
    seen: Box
    place: Box


@dataclass(eq=False)
class Group:
    """Boxes that the game tests together. Sites that test the same boxes share a group."""

    number: int
    # For a group that the game only loops over or draws, as when its tests are written by hand.
    is_untested: bool
    # The code that names it.
    words: str = ""
    # As in `Context`. Loose boxes are tested by their masks, or some other way, and so may overlap without a hit.
    snaps: bool = False
    stops: bool = False
    rests_inside: bool = False
    is_loose: bool = False
    solids: list[Solid] = field(default_factory=list)
    # The shapes that this frame has tested, by id.
    fresh: dict[int, Any] = field(default_factory=dict)
    # Its shapes and their boxes as they were last read, and whether that changed them.
    shapes: list[Any] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    has_changed: bool = False
    # The sprite group or the list, where a test was given one, since it can be read on frames with no test.
    crowd: Any = None
    was_hit: bool = False
    idle_frames: int = 0
    # Its boxes are made anew for each test, a few at a time, as by a look-up of the tiles near the player.
    is_local: bool = True
    # Frames on which most of its boxes were others, as those that are drawn through a camera are.
    upheavals: int = 0

    def read(self) -> list[Box]:
        """Takes this frame's boxes. Returns how far each has moved, of those that are known to be the same ones."""
        old_shapes, old_boxes = self.shapes, self.boxes
        if self.fresh:
            self.shapes = list(self.fresh.values())
        elif self.idle_frames > 2 * PAUSE and not self.is_local:
            self.shapes = []
        elif self.crowd is not None:
            self.shapes = shapes_of(things_in(self.crowd))
        boxes = self.boxes = list(map(tuple, self.shapes))
        self.has_changed = boxes != old_boxes
        if not self.has_changed:
            return [(0, 0)] * len(boxes)
        known = dict(zip(map(id, old_shapes), old_boxes))
        pairs = [(known[id(shape)], box) for shape, box in zip(self.shapes, boxes) if id(shape) in known]
        # A level that is made anew on each frame keeps its order.
        if not (pairs or self.is_untested) and len(boxes) == len(old_boxes) >= 8 and set(boxes).isdisjoint(old_boxes):
            pairs = list(zip(old_boxes, boxes))
        return [(new[0] - old[0], new[1] - old[1]) for old, new in pairs]

    def deepest_at(self, box: Box) -> Solid | None:
        """Of the solids that the box overlaps or stands on."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        near = []
        for solid in self.solids:
            x, y, width, height = solid.place
            if x < right and x + width > left and y <= bottom and y + height > top:
                near.append(solid)
        return max(near, key=lambda solid: depth(box, solid.place), default=None)

    def settle(self, level: Level, player: Actor | None) -> None:
        """Matches this frame's boxes with the solids that it had, and reports the changes."""
        by_shape = {id(solid.shape): solid for solid in self.solids}
        by_place = {solid.place: solid for solid in self.solids}
        found: dict[int, Solid] = {}
        unknown: dict[Box, tuple[Any, Box]] = {}
        for shape, box in zip(self.shapes, self.boxes):
            place = shifted(box, level.camera)
            solid = by_shape.get(id(shape))
            if solid and self.fresh and isinstance(shape, Classes.rects):
                self.is_local = False
            solid = solid or by_place.get(place)
            if solid:
                found[solid.number] = level.put(self, solid, shape, box)
            elif box[2] > 0 and box[3] > 0:
                unknown[place] = shape, box
        self.is_local &= len(self.boxes) <= 16 and not self.is_untested
        missing = [solid for solid in self.solids if solid.number not in found]
        self.upheavals += self.is_untested and 2 * len(missing) > len(self.solids)
        for place, (shape, box) in unknown.items():
            # A moving platform may be given a new Rect on every frame.
            near = (s for s in missing[:20] if s.place[2:] == box[2:] and difference(s.place, place) < max(box[2:]) / 2)
            solid = next(near, None)
            if solid:
                missing.remove(solid)
            solid = solid or level.new_solid()
            if solid:
                found[solid.number] = level.put(self, solid, shape, box)
        for solid in missing:
            # A loop may stop at its first hit, and a look-up leaves out what is far away.
            may_be_there = self.is_local or (self.was_hit and self.crowd is None)
            if may_be_there and not (player and (player.is_new or depth(player.place, solid.place) > 1)):
                found[solid.number] = solid
            else:
                level.remove(solid)
        self.solids = list(found.values())


@dataclass
class Evidence:
    """What came of one actor's meetings with one group's boxes, in frames."""

    landings: int = 0
    # Landings at the height of the frame before.
    stands: int = 0
    other_stops: int = 0
    # Stops that left it exactly against the box.
    flush: int = 0
    # It stood with its feet inside. A box that is higher up its body is more likely a coin.
    sunk: int = 0
    passes: int = 0
    # Passes upwards or sideways, which a one-way platform allows.
    crossings: int = 0

    def weigh(self, actor: Actor, box: Box, was_stopped: bool) -> None:
        here, before = actor.place, actor.earlier_place
        across, down = overlap(here, box, 0), overlap(here, box, 1)
        is_above = here[1] + here[3] / 2 < box[1] + box[3] / 2
        reach = max(1.0, min(here[2:]) / 2)
        if is_above and across > 0 and -reach <= down <= SHALLOW:
            self.landings += 1
            self.stands += here[1] == before[1]
        elif max(across, down) > 0 and -reach <= min(across, down) <= HAIR:
            self.other_stops += 1
        elif was_stopped and across > 0 and here[1] == before[1] and 0 < here[1] + here[3] - box[1] < here[3] / 2:
            self.sunk += 1
        else:
            self.passes += 1
        self.flush += abs(min(across, down)) <= HAIR

    def says_solid(self, group: Group) -> bool:
        """What happened counts most. The code decides for solids that were never met, or that a bug lets it through."""
        stops = self.landings + self.other_stops + self.sunk
        stood = self.stands >= SEVERAL
        if NOT_SOLID_NAME.search(group.words):
            return stood and self.landings > 2 * (self.passes + self.sunk)
        if group.is_untested:
            is_shown = stood or group.snaps or (group.stops and self.sunk >= SEVERAL)
            return is_shown and stops >= self.passes and group.upheavals <= SEVERAL
        is_named = SOLID_NAME.search(group.words) is not None
        is_shown = stood or self.sunk > SEVERAL or stops >= OFTEN + 2 * self.passes
        return (is_named and group.snaps) or ((is_named or group.snaps or is_shown) and 5 * stops >= self.passes)


class Level:
    """All the groups, and the camera that moves them."""

    def __init__(self, file: RecordingFile, bodies: Bodies, wanted: list[str]) -> None:
        self.file, self.bodies = file, bodies
        # The names that the user gave for the solids, and the last thing stored under each.
        self.wanted = [name.split(".")[-1] for name in wanted]
        self.named: dict[str, tuple[Site, Any]] = {}
        self.groups: list[Group] = []
        self.by_site: dict[tuple[Site, tuple[str, int], str], Group] = {}
        # Added to the game's coordinates, it gives the world's.
        self.camera: Box = (0, 0)
        # A solid's Rect. The line that moves it is the one that scrolls.
        self.landmark: Any = None
        self.has_scrolled = False
        # By the solids' numbers: all of them as the file has them, and this frame's changes.
        self.entries: dict[int, list[float]] = {}
        self.changes: dict[int, list[float] | None] = {}
        self.next_number = 0

    def new_solid(self) -> Solid | None:
        if len(self.entries) >= MOST_BOXES:
            self.file.note(f"Only {MOST_BOXES:,} boxes at a time were recorded.")
            return None
        self.next_number += 1
        return Solid(self.next_number - 1, None, (), ())

    def put(self, group: Group, solid: Solid, shape: Any, box: Box) -> Solid:
        solid.shape, solid.seen, place = shape, box, shifted(box, self.camera)
        if place != solid.place:
            solid.place = place
            self.changes[solid.number] = self.entries[solid.number] = [group.number, *tidy(place)]
        return solid

    def remove(self, solid: Solid) -> None:
        del self.entries[solid.number]
        self.changes[solid.number] = None

    def gather(self, run: Run, shapes: list[Any], is_untested: bool) -> list[Group]:
        """Adds the shapes to their groups. Those of different classes are judged apart."""
        homes = self.bodies.by_rect
        by_kind: dict[str, list[Any]] = {}
        for shape in shapes:
            home = homes.get(id(shape))
            by_kind.setdefault(home.kind if home else "", []).append(shape)
        groups = []
        for kind, alike in by_kind.items():
            key = (run.site, run.caller, kind)
            group = self.by_site.get(key) or self.group_for(run, kind if len(by_kind) > 1 else "", alike, is_untested)
            if group:
                self.by_site[key] = group
            if group and group.is_untested == is_untested:
                group.fresh.update(zip(map(id, alike), alike))
                group.was_hit |= bool(run.hits)
                group.crowd = run.crowd if len(by_kind) == 1 and not is_untested else None
                groups.append(group)
        return groups

    def group_for(self, run: Run, kind: str, shapes: list[Any], is_untested: bool) -> Group | None:
        """For a site's first test. It learns what the code there says of the boxes."""
        site = run.site
        context = site.source.context(site.line)
        name = site.name if is_untested or run.crowd is not None else context.collection
        if not name:
            body = self.bodies.by_rect.get(id(shapes[0]))
            name = body.label if body else site.name
        group = self.group_with(set(map(tuple, shapes)), bool(run.hits))
        if group is None and len(self.groups) < MOST_GROUPS:
            group = Group(len(self.groups), is_untested)
            self.groups.append(group)
            title = self.file.redactor.code(name)[:60] + (f" ({kind})" if kind else "")
            if site.source.path:
                title += f", {site.source.path} line {site.line}"
            self.file.declare({"group": group.number, "name": title})
        if group is None:
            return None
        contexts = [context]
        caller = self.file.sources.get(run.caller[0])
        if caller and context.is_passed_in and not is_untested:
            # A parameter's name says little of what a helper was given, unless the helper itself puts the player back.
            name = caller.line(run.caller[1]) + (f" {name}" if context.snaps else "")
        if caller and not (is_untested or context.snaps) and (context.is_passed_in or context.is_returned):
            contexts.append(caller.context(run.caller[1]))
        group.words += f" {name} {kind}"
        group.is_untested &= is_untested
        group.is_loose |= run.is_loose or context.uses_masks
        group.stops |= context.stops
        group.snaps |= any(context.snaps for context in contexts)
        group.rests_inside |= any(context.rests_inside for context in contexts)
        return group

    def group_with(self, boxes: set[Box], was_hit: bool) -> Group | None:
        """The group that has these boxes. Either may have only some of them, if its loop stopped at a hit."""
        for group in self.groups:
            theirs = set(map(tuple, group.fresh.values())) or set(group.boxes)
            may_have_more = was_hit or group.was_hit or (group.is_local and group.solids)
            if boxes == theirs or (boxes < theirs and may_have_more) or (theirs and theirs < boxes and group.was_hit):
                return group
        return None

    def solid_groups(self, player: Actor | None) -> list[Group]:
        if self.wanted:
            names = "|".join(map(re.escape, self.wanted))
            return [group for group in self.groups if re.search(rf"\b({names})\b", group.words)]
        solid = [group for group, seen in player.evidence.items() if seen.says_solid(group)] if player else []
        return [group for group in solid if not group.is_untested] or solid

    def follow_camera(self, player: Actor | None) -> None:
        shifts = {group: group.read() for group in self.groups}
        solid = [group for group in self.solid_groups(player) if group.fresh or not group.is_local]
        scroll = common_shift([shift for group in solid for shift in shifts[group]])
        self.camera = (self.camera[0] - scroll[0], self.camera[1] - scroll[1])
        self.has_scrolled = any(scroll)
        self.landmark = next(
            (shape for group in solid for shape in group.shapes if isinstance(shape, Classes.rects)), None
        )

    def settle(self, player: Actor | None, has_run: bool) -> None:
        """`has_run`: some of the actors' code ran on this frame, so the game is not paused."""
        for group in self.groups:
            is_stale = group.has_changed or self.has_scrolled or len(group.solids) != len(group.boxes)
            if group.fresh if group.is_local else is_stale:
                group.settle(self, player)
            group.idle_frames = 0 if group.fresh else group.idle_frames + has_run
            group.fresh, group.was_hit = {}, False


def common_shift(shifts: list[Box]) -> Box:
    """When nearly all the solids move alike, it is the camera. Whole pixels may leave some of them one out."""
    if len(shifts) < 2:
        return (0, 0)
    counts = Counter(shifts)
    commonest = counts.most_common(1)[0][0]
    alike = sum(count for shift, count in counts.items() if any(shift) and difference(shift, commonest) <= 1)
    return commonest if alike >= 0.9 * len(shifts) else (0, 0)


# --------------------------------------------------------------------------------------------------------------- keys


# Only keys that games are steered with, so that nothing typed is kept. Framestep works out what each one does.
KEY_NAMES = ["LEFT", "RIGHT", "UP", "DOWN", "SPACE", *"adwsqzxcjk"]


class Keys:
    """The keys that are held, by name. Games read events, or poll, or both."""

    def __init__(self, pygame: ModuleType) -> None:
        self.pygame = pygame
        self.names = {getattr(pygame, f"K_{name}"): name.lower() for name in KEY_NAMES}
        self.down: set[str] = set()
        self.tapped: set[str] = set()
        self.polled: set[str] = set()
        self.held: set[str] = set()
        # The keys that went down on this frame, and on the one before.
        self.pressed: list[set[str]] = [set(), set()]

    def see_events(self, events: Any) -> None:
        for event in events if isinstance(events, list) else [events]:
            name = self.names.get(getattr(event, "key", None))
            if name and event.type == self.pygame.KEYDOWN:
                self.down.add(name)
                self.tapped.add(name)
            elif name and event.type == self.pygame.KEYUP:
                self.down.discard(name)

    def see_poll(self, pressed: Any) -> None:
        # It may have been some other `get_pressed`.
        with contextlib.suppress(LookupError, TypeError):
            self.polled = {name for key, name in self.names.items() if pressed[key]}

    def end_frame(self) -> None:
        held = self.down | self.tapped | self.polled
        self.pressed = [held - self.held, self.pressed[0]]
        self.held, self.tapped = held, set()

    @property
    def direction(self) -> int:
        """The arrows come first, since a game that walks with them may jump on A."""
        return ("right" in self.held) - ("left" in self.held) or ("d" in self.held) - ("a" in self.held)

    @property
    def may_jump(self) -> bool:
        return bool((self.pressed[0] | self.pressed[1]) - {"left", "right"})


# ----------------------------------------------------------------------------------------------------------- the file


def as_line(entry: Entry) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


@dataclass
class Part:
    # Its first frame with nothing left out, for when the parts before it are gone.
    opening: bytes
    lines: list[bytes] = field(default_factory=list)
    size: int = 0


class RecordingFile:
    """Each line is written at once, so the file is whole however the game ends."""

    def __init__(self, path: Path, game_folder: Path) -> None:
        self.path, self.game_folder = path, game_folder
        self.redactor = Redactor(game_folder)
        self.stream = path.open("ab", buffering=0)
        # An older recording of this name stays as it is until a box has moved.
        self.keeps_older = path.stat().st_size > 0
        self.has_motion = False
        self.declarations: list[bytes] = []
        self.sources: dict[str, Source] = {}
        # The sources that the recording holds: those in which a line has moved or tested a box.
        self.source_numbers: dict[Source, int] = {}
        self.site_numbers: dict[Site, int] = {}
        self.notes: list[str] = []
        self.parts: list[Part] = []
        # As they were last written.
        self.casting: Entry = {}
        self.guess = b""
        self.keys: list[str] | None = None
        self.actors: dict[int, Entry] = {}

    def write(self, line: bytes) -> None:
        if not self.keeps_older:
            self.stream.write(line)

    def declare(self, entry: Entry) -> None:
        self.declarations.append(as_line(entry))
        self.write(self.declarations[-1])

    def path_of(self, file: str) -> str | None:
        """The file's path from the game's folder, or None if it is outside that."""
        path, folder = Path(file).resolve(), self.game_folder.resolve()
        return path.relative_to(folder).as_posix() if folder in path.parents else None

    def add_source(self, file: str, text: str) -> Source:
        return self.sources.setdefault(file, Source(self.path_of(file), text))

    def hold(self, source: Source) -> None:
        if source not in self.source_numbers:
            number = self.source_numbers[source] = len(self.source_numbers)
            self.declare({"source": number, "path": source.path, "text": self.redactor.code(source.text)})

    def number_of(self, site: Site) -> int:
        if site not in self.site_numbers:
            number = self.site_numbers[site] = len(self.site_numbers)
            source, text = self.source_numbers[site.source], self.redactor.code(site.text)
            self.declare({"site": number, "source": source, "line": site.line, "text": text})
        return self.site_numbers[site]

    def numbered(self, steps: list[tuple[Site, Entry]]) -> list[Entry]:
        """The steps as the file has them. One that only stored a number is no reason to hold its source."""
        for site, step in steps:
            if site.source.path and "set" not in step:
                self.hold(site.source)
        return [{"at": self.number_of(site), **step} for site, step in steps if site.source in self.source_numbers]

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def set_guess(self, casting: Entry) -> None:
        self.casting = casting
        line = as_line({"guess": {**casting, "notes": self.notes}})
        if line != self.guess:
            self.guess = line
            self.write(line)
            if self.parts:
                self.parts[-1].size += len(line)

    def add_frame(self, frame: Entry, changed_boxes: dict[int, list[float] | None]) -> None:
        """It is given the whole frame, and writes what has changed."""
        if not self.parts or len(self.parts[-1].lines) >= FRAMES_IN_PART or self.parts[-1].size >= BYTES_IN_PART:
            if len(self.parts) == PARTS:
                self.drop_oldest_part()
            self.parts.append(Part(as_line(frame)))
        changes = {"frame": frame["frame"], "ms": frame["ms"]}
        if frame["keys"] != self.keys:
            changes["keys"] = self.keys = frame["keys"]
        if changed_boxes:
            changes["boxes"] = changed_boxes
        actors = {number: self.news_of(number, actor) for number, actor in frame["actors"].items()}
        line = as_line({**changes, "actors": {number: news for number, news in actors.items() if news}})
        self.parts[-1].lines.append(line)
        self.parts[-1].size += len(line)
        self.write(line)
        if self.keeps_older and self.has_motion:
            self.keeps_older = False
            self.rewrite()

    def news_of(self, number: int, actor: Entry) -> Entry:
        old, news = self.actors.get(number), dict(actor)
        self.actors[number] = actor
        if old is None:
            del news["new"]
        else:
            news["box"] = actor["box"] if actor["box"] != old["box"] else None
            self.has_motion |= actor["box"] != old["box"]
            news["fields"] = {name: now for name, now in actor["fields"].items() if old["fields"].get(name) != now}
        return {key: value for key, value in news.items() if value}

    def drop_oldest_part(self) -> None:
        del self.parts[0]
        self.note("The game ran for long, so only its last minutes were kept.")
        if not self.keeps_older:
            self.rewrite()

    def rewrite(self) -> None:
        frames = [line for part in self.parts for line in part.lines]
        draft = self.path.with_name(self.path.name + ".part")
        draft.write_bytes(b"".join([*self.declarations, self.guess, self.parts[0].opening, *frames[1:]]))
        self.stream.close()
        draft.replace(self.path)
        self.stream = self.path.open("ab", buffering=0)


# ------------------------------------------------------------------------------------------------- who the player is


@lru_cache(maxsize=None)
def is_players_name(name: str, wanted: str | None) -> bool:
    return wanted.split(".")[-1].lower() == name.lower() if wanted else PLAYER_NAME.search(name) is not None


class Cast:
    """The bodies that are being recorded, and which of them is the player.

    A body scores 1 for each frame that it moves the way of the keys. Its promise adds its name and its tests to that.
    """

    # Scores: of a box that follows the keys, and of one so far ahead that the others are dropped.
    FOLLOWS = 10
    LEADS = 60
    # What a jump after a key, a move with no key, a name like `player` and a test of its own are worth.
    JUMP = 5
    STRAY = -0.3
    NAME = 20
    TESTED = 5

    def __init__(self, wanted: str | None, file: RecordingFile) -> None:
        self.wanted, self.file = wanted, file
        self.actors: list[Actor] = []
        self.labels: list[str] = []
        self.player: Actor | None = None
        # The bodies that this frame has moved or tested.
        self.active: dict[Body, None] = {}
        # By id, the latest things that were given a name like `player`.
        self.named: dict[int, Callable[[], Any]] = {}
        # While the player is beyond doubt, its class. Bodies of other classes are then passed over.
        self.settled_kind: str | None = None

    def see_name(self, name: str, value: Any) -> None:
        if is_players_name(name, self.wanted) and not isinstance(value, (int, float, str)):
            self.named = {**dict(list(self.named.items())[-8:]), id(value): reference_to(value)}

    def has_named_owner(self, body: Body) -> bool:
        named = self.named.get(id(body.owner()))
        return named is not None and named() is body.owner()

    def is_named(self, body: Body) -> bool:
        own_name = body.kind or str(body.key)
        return is_players_name(own_name, self.wanted) or self.wanted == body.label or self.has_named_owner(body)

    def is_open_to(self, kind: str) -> bool:
        return self.settled_kind in (None, kind) and len(self.active) < MOST_CANDIDATES

    def promise(self, body: Body) -> float:
        name = (1e9 if self.wanted else self.NAME) * self.is_named(body)
        return name + body.score + self.TESTED * bool(body.own_tests)

    def count_own_tests(self, runs: list[Run], frame: int) -> None:
        for run in runs:
            for side, body in enumerate(run.bodies):
                if body is None or run.pairs[0][side] is not run.pairs[-1][side]:
                    continue
                has_moved = body in self.active and body.born < frame
                is_button = run.crowd is None and not any(tuple(run.pairs[0][1 - side])[2:])
                if (run.has_many or has_moved) and not is_button:
                    body.own_tests += 1
                    self.active[body] = None

    def hand_over(self) -> bool:
        """A restart makes a new player, of the same class, and the old one's code stops running."""
        has_restarted = False
        for actor in self.actors:
            old = actor.body
            if old in self.active or not (actor is self.player or old.score >= self.FOLLOWS):
                continue
            heirs = [b for b in self.active if b.label == old.label and b.born >= old.last_active and not b.actor]
            # Enemies may be of its class too.
            heir = max(heirs, key=self.has_named_owner, default=None)
            if heir and (box := heir.box()):
                heir.score, heir.own_tests = old.score, old.own_tests
                old.actor = old.number = None
                actor.take(heir, box)
                has_restarted = True
        return has_restarted

    def update(self, keys: Keys, frame: int, camera: Box) -> None:
        for body in self.active:
            self.score(body, keys, frame)
        least = 0.3 * self.player.body.score if self.player and self.player.body.score >= self.LEADS else -math.inf
        for actor in [actor for actor in self.actors if actor is not self.player]:
            may_come_back = actor.body.score >= self.FOLLOWS and actor.evidence
            if not may_come_back and (self.promise(actor.body) < least or actor.body.owner() is None):
                self.retire(actor)
        # A newborn body may be about to take an actor's place.
        labels = {actor.body.label for actor in self.actors}
        for body in [b for b in self.active if not b.actor and (b.born < frame or b.label not in labels)]:
            if self.promise(body) >= least + self.FOLLOWS:
                self.audition(body, camera)
        if self.actors:
            self.player = self.likeliest()

    def score(self, body: Body, keys: Keys, frame: int) -> None:
        before = body.actor.earlier_place if body.actor else body.last_box
        body.last_box, body.last_active = body.box(), frame
        body.active_frames += 1
        box = body.actor.place if body.actor else body.last_box
        if box is None or before is None:
            return
        # Of the middle of its feet, which a change of picture leaves where they are.
        move = (box[0] + box[2] / 2 - before[0] - before[2] / 2, box[1] + box[3] - before[1] - before[3])
        if abs(move[0]) > HAIR:
            body.score += math.copysign(1, move[0]) * keys.direction or self.STRAY
        takes_off = move[1] < min(0, body.last_move[1]) - 1.5
        if takes_off and keys.may_jump:
            body.score += self.JUMP
        body.last_move = move

    def audition(self, body: Body, camera: Box) -> None:
        """Gives the body a place, if one is free or it is clearly better than the weakest."""
        box, promise = body.last_box, self.promise(body)
        is_lively = body.own_tests or self.is_named(body) or (body.active_frames > 1 and any(body.last_move))
        # The last places are kept for boxes that follow the keys.
        places = MOST_ACTORS if promise >= self.NAME + self.FOLLOWS else MOST_ACTORS // 2
        if not (box and is_lively and len(self.labels) < places):
            return
        if len(self.actors) == MOST_ACTORS_AT_ONCE:
            weakest = min((a for a in self.actors if a is not self.player), key=lambda a: self.promise(a.body))
            if promise < self.promise(weakest.body) + self.TESTED:
                return
            self.retire(weakest)
        if body.number is None:
            body.number = len(self.labels)
            self.labels.append(body.label)
            repeats = self.labels.count(body.label)
            self.file.declare({"actor": body.number, "name": body.label + (f" {repeats}" if repeats > 1 else "")})
        self.actors.append(Actor(body.number, body, box, camera))

    def retire(self, actor: Actor) -> None:
        self.actors.remove(actor)
        actor.body.actor = None

    def likeliest(self) -> Actor:
        """A hitbox, a probe and a picture may all follow the keys. The player is the one that the solids stop."""
        # So does a menu's cursor, which stands on nothing.
        followers = [actor for actor in self.actors if actor.body.score >= self.FOLLOWS and not self.wanted]
        rivals = [actor for actor in followers if any(seen.stands for seen in actor.evidence.values())] or self.actors
        best = max(self.promise(actor.body) for actor in rivals)
        leaders = [actor for actor in rivals if self.promise(actor.body) >= best - 0.3 * abs(best) - self.TESTED]
        flush = {actor: sum(seen.flush for seen in actor.evidence.values()) for actor in leaders}
        leaders = [actor for actor in leaders if flush[actor] >= max(flush.values()) / 2]
        return max(leaders, key=lambda a: (bool(a.body.own_tests), self.is_named(a.body), a.body.score, -a.number))

    def is_sure_of(self, actor: Actor) -> bool:
        if self.wanted:
            return self.is_named(actor.body)
        is_alone = not any(other.evidence for other in self.actors if other is not actor and any(other.body.last_move))
        return self.promise(actor.body) >= self.FOLLOWS or (bool(actor.evidence) and is_alone)

    def start_frame(self) -> None:
        body = self.player.body if self.player else None
        self.settled_kind = None
        if body and body in self.active and body.score >= self.FOLLOWS and self.promise(body) >= 2 * self.NAME:
            self.settled_kind = body.kind
        self.active = {}
        for actor in self.actors:
            actor.is_new = False


# ------------------------------------------------------------------------------------------------------- the recorder


class Meeting(NamedTuple):
    """A run of tests, as one actor met it."""

    tested: int
    hits: list[Box]
    groups: list[Group]

    def solids_hit(self) -> list[tuple[Group, Solid]]:
        groups = self.groups if self.hits else []
        return [(group, solid) for group in groups for solid in group.solids if solid.seen in self.hits]


class Recorder:
    """Collects a frame's events, and writes the frame when the display flips."""

    def __init__(self, game: Path, to: Path, player: str | None, solids: list[str]) -> None:
        self.file = RecordingFile(to, game.parent)
        self.bodies = Bodies()
        self.cast = Cast(player, self.file)
        self.level = Level(self.file, self.bodies, solids)
        # These come when the game imports pygame.
        self.keys: Keys | None = None
        self.sites: list[Site] = []
        self.frame = 0
        self.idle_frames = 0

        self.events: list[Event] = []
        # By id, the objects that hold the actors' numbers, with their names. They are kept, so the ids stay theirs.
        self.watched: dict[int, tuple[Any, str, list[Actor]]] = {}
        # What the game loops over or draws. It is collected only while no tested boxes are solid.
        self.untested: dict[Site, Any] = {}
        self.wants_untested = True
        # Counts the loops that have begun.
        self.loop = 0
        self.has_waited = False
        self.milliseconds: float | None = None
        self.last_flip = time.perf_counter()

    # What happens during a frame.

    def log(self, event: Event | None) -> None:
        if event is not None and len(self.events) < MOST_EVENTS:
            self.events.append(event)

    def touch(self, body: Body, site: Site, by: Sequence[float] | None = None) -> None:
        for link in site.links:
            body.links[link.axis] = link
        if body.actor:
            self.log(body.actor.look(site, by))
        if body.actor or self.cast.is_open_to(body.kind) or self.cast.is_named(body):
            self.cast.active[body] = None

    def rect_changed(self, site: Site, owner: Any, rect: Any, by: Sequence[float] | None) -> None:
        if rect is self.level.landmark:
            self.log(Scrolled(site))
        body = self.bodies.by_rect.get(id(rect))
        if body is None and owner is not None and member(owner, site.holder) is rect:
            body = self.bodies.bind(owner, site.holder, rect, self.frame)
        if body and (body.actor or self.cast.is_open_to(body.kind)):
            self.touch(body, site, by)

    def value_stored(self, site: Site, holder: Any, key: Any, value: Any) -> None:
        if isinstance(value, Classes.rects):
            self.touch(self.bodies.bind(holder, key, value, self.frame), site)
        elif isinstance(value, Classes.zero_actors):
            self.touch(self.bodies.bind(value, "rect", value._rect, self.frame), site)
        elif id(holder) in self.watched:
            _, holder_name, actors = self.watched[id(holder)]
            name = part_name(holder_name, holder, key)
            for actor in actors:
                if actor.owns(key if isinstance(holder, Scope) else holder_name):
                    self.number_stored(site, actor, name, value)
        self.cast.see_name(site.name, value)
        if site.name in self.level.wanted:
            self.level.named[site.name] = site, value

    def number_stored(self, site: Site, actor: Actor, name: str, value: Any) -> None:
        actor.depend_on(site)
        if is_vector(value):
            self.watch(actor, name, value)
        for part, number in numbers_in(name, value):
            self.log(Stored(actor, site, part, number))
        if actor.body.links:
            self.log(actor.look(site))

    def watch(self, actor: Actor, name: str, holder: Any) -> None:
        _, _, actors = self.watched.setdefault(id(holder), (holder, name, []))
        if actor not in actors:
            actors.append(actor)

    def box_built(self, site: Site, size: Any, root: Any) -> None:
        """`size` is the Rect, the four numbers, the picture or the radius that goes with two of the game's numbers."""
        owner, routes = site.scope, [link.route for link in site.links]
        if root is not None and not isinstance(root, Classes.vectors):
            owner, routes = root, [route[1:] for route in routes]
        if not all(is_number(follow(owner, route)) for route in routes):
            return
        is_rect = isinstance(size, Classes.rects)
        # An object may be drawn at a second position, which is its place on a screen that scrolls.
        corner = None if is_rect or owner is site.scope else numbers_of(owner, CORNER_ROUTES)
        if corner and numbers_of(owner, SIZE_ROUTES):
            routes = list(corner)
        key = routes[0][0] if routes[0][0] == routes[1][0] else f"{routes[0][0]}, {routes[1][0]}"
        body = self.bodies.at(owner, key, self.frame)
        # The box that is tested counts for more than the picture that is drawn.
        if is_rect or not body.is_whole:
            body.is_whole = is_rect and isinstance(size.x, int)
            body.links = {link.axis: link._replace(route=route) for link, route in zip(site.links, routes)}
            if is_number(size):
                body.size = (2 * size, 2 * size)
            elif hasattr(size, "get_size"):
                body.size = size.get_size()
            elif (shape := shape_of(size)) is not None:
                body.size = tuple(shape)[2:]
        self.cast.active[body] = None

    def looped_over(self, site: Site, collection: Any) -> None:
        """Only boxes are kept until the frame ends. A file or a generator must close when the game is done with it."""
        if shapes_of(things_in(collection)[:1]):
            self.untested[site] = collection

    def start_run(self, site: Site, frame: FrameType, sides: Sequence[Any]) -> Run:
        caller = frame.f_back
        if caller and frame.f_code.co_name in ("<listcomp>", "<genexpr>"):
            caller = caller.f_back
        place = (caller.f_code.co_filename, caller.f_lineno) if caller else ("", 0)
        site.run = Run(site, self.loop, place, [self.bodies.by_rect.get(id(side)) for side in sides])
        self.log(site.run)
        return site.run

    # The end of a frame.

    def end_frame(self) -> None:
        is_second_flip = self.frame > 0 and not (self.has_waited or self.events)
        if self.keys is None or is_second_flip:
            return
        cast, level = self.cast, self.level
        self.keys.end_frame()
        runs = [event for event in self.events if isinstance(event, Run) and event.pairs]
        cast.count_own_tests(runs, self.frame)
        if cast.hand_over():
            level.camera = (0, 0)
        # The first actors are cast before the tests are looked at, so that their first frame has its solids.
        is_first = not cast.actors
        if is_first:
            cast.update(self.keys, self.frame, level.camera)

        meetings = self.gather_tests(runs)
        self.gather_untested()
        old_camera = level.camera
        level.follow_camera(cast.player)
        for actor in cast.actors:
            actor.end_frame(level.camera)
        level.settle(cast.player, has_run=bool(self.events))
        steps = {actor: self.steps_of(actor, meetings[actor], old_camera) for actor in cast.actors}
        for actor in cast.actors:
            has_zeroed = any(isinstance(e, Stored) and e.actor is actor and e.value == 0 for e in self.events)
            weigh(actor, meetings[actor].values(), has_zeroed)
        if not is_first:
            cast.update(self.keys, self.frame, level.camera)

        is_idle = cast.player is not None and not any(steps.values()) and not level.changes
        self.idle_frames = self.idle_frames + 1 if is_idle else 0
        if self.idle_frames <= PAUSE:
            self.write_frame(steps, self.keys)
            self.write_guess()
            self.frame += 1
        for run in runs:
            run.site.run = None
        self.start_frame()

    def start_frame(self) -> None:
        self.cast.start_frame()
        self.events, self.untested, self.watched, self.level.changes = [], {}, {}, {}
        self.has_waited, self.milliseconds, self.last_flip = False, None, time.perf_counter()
        self.loop += 1
        self.wants_untested = all(group.is_untested for group in self.level.solid_groups(self.cast.player))
        for actor in self.cast.actors:
            vectors = [(name, value) for name, value in actor.values() if is_vector(value)]
            for name, holder in [*actor.holders(), *vectors]:
                self.watch(actor, name, holder)

    def gather_tests(self, runs: list[Run]) -> dict[Actor, dict[Run, Meeting]]:
        meetings: dict[Actor, dict[Run, Meeting]] = {actor: {} for actor in self.cast.actors}
        for run in runs:
            sides = {actor: run.side_of(actor, self.cast.active) for actor in self.cast.actors}
            players_side = sides[self.cast.player] if self.cast.player else None
            for actor, side in sides.items():
                # What the player is tested against does not make the player a solid.
                if side is None or players_side not in (None, side):
                    continue
                others = [shape for shape in run.others(side) if shape is not actor.body.rect]
                hits = [hit[1 - side] for hit in run.hits if hit[1 - side] is not actor.body.rect]
                groups = self.level.gather(run, others + hits, is_untested=False)
                meetings[actor][run] = Meeting(max(len(others), len(hits)), list(map(tuple, hits)), groups)
        return meetings

    def gather_untested(self) -> None:
        player = self.cast.player
        if player is None:
            return
        own = {id(actor.body.rect) for actor in self.cast.actors if self.cast.promise(actor.body) >= Cast.FOLLOWS}
        for site, collection in [*self.untested.items(), *self.level.named.values()]:
            is_one_box = isinstance(collection, Classes.rects) or member(collection, "rect") is not None
            things = [collection] if is_one_box else things_in(collection)
            if not things or shape_of(things[0]) is None or len(things) > MOST_BOXES:
                continue
            shapes = [s for s in shapes_of(things) if id(s) not in own and difference(s, player.box) >= 2]
            for group in self.level.gather(Run(site, 0, ("", 0)), shapes, is_untested=True):
                for actor in self.cast.actors:
                    actor.evidence.setdefault(group, Evidence())

    def steps_of(self, actor: Actor, meetings: dict[Run, Meeting], camera: Box) -> list[tuple[Site, Entry]]:
        """`camera` is as it was when the frame began."""
        steps: list[tuple[Site, Entry]] = []
        place = actor.earlier_place

        def move(site: Site, to: Box, by: Sequence[float] | None = None) -> None:
            nonlocal place
            place = to
            steps.append((site, {"box": tidy(to), **({"by": tidy(by)} if by else {})}))

        for event in self.events:
            if isinstance(event, Scrolled) and camera != self.level.camera:
                scroll = [new - old for new, old in zip(self.level.camera, camera)]
                camera = self.level.camera
                move(event.site, shifted(place, scroll))
            elif isinstance(event, Moved) and event.actor is actor:
                move(event.site, shifted(event.box, camera), event.by)
            elif isinstance(event, Stored) and event.actor is actor:
                steps.append((event.site, {"set": event.name, "to": tidy([event.value])[0]}))
            elif isinstance(event, Run) and (meeting := meetings.get(event)) and meeting.tested:
                if not (steps and steps[-1][0] is event.site):
                    steps.append((event.site, {"tested": 0, "hit": []}))
                _, test = steps[-1]
                test["tested"] += meeting.tested
                test["hit"] += [solid.number for _, solid in meeting.solids_hit()]
        if actor.lagging and place != actor.place:
            move(list(actor.lagging.values())[-1], actor.place)
        if steps:
            actor.link_ages = [age + 1 for age in actor.link_ages]
        return [] if actor.is_new else steps

    def write_frame(self, steps: dict[Actor, list[tuple[Site, Entry]]], keys: Keys) -> None:
        if not self.cast.actors:
            return
        actors: dict[int, Entry] = {}
        for actor in self.cast.actors:
            own, half = steps.get(actor, []), MOST_STEPS // 2
            outside_moves = sum("box" in step and not site.source.path for site, step in own)
            dropped = max(len(own) - MOST_STEPS, outside_moves, int(len(self.events) >= MOST_EVENTS))
            kept = self.file.numbered(own[:half] + own[-half:] if len(own) > MOST_STEPS else own)
            state = {"box": tidy(actor.place), "fields": actor.fields()}
            actors[actor.number] = {**state, "new": actor.is_new, "steps": kept, "dropped": dropped}
        measured = round((time.perf_counter() - self.last_flip) * 1000, 1)
        milliseconds = measured if self.milliseconds is None else self.milliseconds
        frame = {"frame": self.frame, "ms": milliseconds, "keys": sorted(keys.held), "boxes": self.level.entries}
        self.file.add_frame({**frame, "actors": actors}, self.level.changes)

    def write_guess(self, is_last: bool = False) -> None:
        likeliest = self.cast.player
        player = likeliest if likeliest and self.cast.is_sure_of(likeliest) else None
        guess: Entry = {"player": player and player.number, "solid": [], "one_way": [], "mask": []}
        groups = self.level.solid_groups(likeliest)
        for group in groups:
            seen = likeliest.evidence.get(group) if likeliest else None
            is_one_way = group.rests_inside or (seen and seen.crossings > 2 * seen.other_stops)
            guess["mask" if group.is_loose else "one_way" if is_one_way else "solid"].append(group.number)
        if is_last and self.cast.wanted and not player:
            self.file.note(f"Nothing called `{self.cast.wanted}` had a box.")
        if is_last and self.level.wanted and not groups:
            self.file.note(f"Nothing called `{'` or `'.join(self.level.wanted)}` held any boxes.")
        self.file.set_guess(guess)


def weigh(actor: Actor, meetings: Iterable[Meeting], has_zeroed: bool) -> None:
    """Adds this frame to the actor's evidence. `has_zeroed`: a line set one of its numbers to 0, as a stop does."""
    met: dict[Group, Solid] = {}
    for meeting in meetings:
        for group in meeting.groups:
            actor.evidence.setdefault(group, Evidence())
        met.update(meeting.solids_hit())
    for group, evidence in actor.evidence.items():
        # Once walls have stopped it often, they are not one-way, and there is no more to learn from overlaps.
        solid = group.deepest_at(actor.place) if group.is_untested or evidence.other_stops < OFTEN else None
        if solid:
            evidence.crossings += is_crossing(actor, solid.place)
            if group.is_untested:
                met[group] = solid
    is_on_top = any(abs(overlap(actor.place, solid.place, 1)) <= HAIR for solid in met.values())
    for group, solid in met.items():
        actor.evidence[group].weigh(actor, solid.place, was_stopped=has_zeroed and not is_on_top)


def is_crossing(actor: Actor, box: Box) -> bool:
    """Whether it is jumping up through the box, or walking on into its side."""
    here, before = actor.place, actor.earlier_place
    if min(depth(before, box), depth(here, box)) <= SHALLOW:
        return False
    is_jumping = actor.body.last_move[1] < here[1] - before[1] < 0
    is_walking_in = overlap(before, box, 0) < overlap(here, box, 0) < here[2]
    return is_jumping or (is_walking_in and box[1] + box[3] < here[1] + here[3])


# ------------------------------------------------------------------------------------ what the rewritten game calls


class Watched:
    """One of pygame's functions, with a call after it. Like pygame's own, it does not become a method in a class body."""

    def __init__(self, original: Callable[..., Any], afterwards: Callable[[Any], None]) -> None:
        update_wrapper(self, original)
        self.original, self.afterwards = original, afterwards

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        result = self.original(*arguments, **keywords)
        self.afterwards(result)
        return result


class Hooks:
    """Nothing that goes wrong in the recorder may reach the game. The first failure ends the recording."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.sites = recorder.sites
        self.is_on = True

    def safely(self, action: Callable[..., object], *arguments: Any) -> None:
        if self.is_on:
            try:
                action(*arguments)
            except Exception as error:  # noqa: BLE001
                self.fail(error)

    def fail(self, error: Exception) -> None:
        self.is_on = False
        cause = getattr(error, "strerror", None) or repr(error)
        sentence = f"The recorder stopped on frame {self.recorder.frame}, and the game went on: {cause}"
        self.recorder.file.note(self.recorder.file.redactor.message(sentence))
        print(f"Framestep: {sentence}", file=sys.stderr)

    def watch_pygame(self, pygame: ModuleType) -> None:
        Classes.rects = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
        Classes.vectors = (list, tuple, pygame.math.Vector2)
        keys = self.recorder.keys = Keys(pygame)

        def see_events(events: Any) -> None:
            self.recorder.has_waited = True
            self.safely(keys.see_events, events)

        for name in ("flip", "update"):
            setattr(pygame.display, name, Watched(getattr(pygame.display, name), self.shown))
        for name in ("get", "poll", "wait"):
            setattr(pygame.event, name, Watched(getattr(pygame.event, name), see_events))

    def watch_pygame_zero(self, actor_module: ModuleType) -> None:
        Classes.rects += (actor_module.rect.ZRect,)
        Classes.zero_actors = (actor_module.Actor,)

    def showing(self, method: Any) -> Any:
        """pygame's Window and Renderer cannot be changed, so their methods are watched where the game calls them."""
        classes = type(method.__self__).__mro__ if isinstance(method, BuiltinMethodType) else ()
        return Watched(method, self.shown) if any(c.__name__ in ("Window", "Renderer") for c in classes) else method

    def shown(self, _: Any) -> None:
        self.safely(self.recorder.end_frame)

    def entered(self, tests: tuple[int, ...], collection: Any = None) -> Any:
        """A call or a comprehension has begun, so its tests start new runs."""
        for number in tests:
            self.sites[number].run = None
        return collection

    def polled(self, pressed: Any) -> Any:
        if self.recorder.keys:
            self.safely(self.recorder.keys.see_poll, pressed)
        return pressed

    def ticked(self, milliseconds: Any) -> Any:
        if is_number(milliseconds):
            self.recorder.milliseconds, self.recorder.has_waited = milliseconds, True
        return milliseconds

    def looping(self, number: int, collection: Any) -> Any:
        self.recorder.loop += 1
        if self.recorder.wants_untested:
            self.safely(self.recorder.looped_over, self.sites[number], collection)
        return collection

    def drawn(self, number: int, shape: Any) -> Any:
        if self.recorder.wants_untested and self.is_on:
            shapes = self.recorder.untested.setdefault(self.sites[number], [])
            if len(shapes) < MOST_BOXES:
                shapes.append(shape)
        return shape

    def built(self, number: int, size: Any, root: Any) -> Any:
        kind = "" if root is None or isinstance(root, (dict, *Classes.vectors)) else type(root).__name__
        if not isinstance(root, Classes.rects) and (
            self.recorder.cast.is_open_to(kind) or isinstance(size, Classes.rects)
        ):
            self.safely(self.recorder.box_built, self.sites[number], size, root)
        return size

    def assigned(self, number: int, value: Any) -> None:
        site = self.sites[number]
        if site.scope is not None:
            self.safely(site.scope.assign, site.name, value)
            self.safely(self.recorder.value_stored, site, site.scope, site.name, value)

    def stored(self, number: int, owner: Any, holder: Any, key: Any, operand: Any) -> None:
        if not self.is_on:
            return
        site, recorder = self.sites[number], self.recorder
        try:
            if isinstance(holder, Classes.zero_actors) and (key in ANCHORS or key == "pos"):
                holder = recorder.bodies.bind(holder, "rect", holder._rect, recorder.frame).rect
            if isinstance(holder, Classes.rects) and (key == "pos" or key in ANCHORS or key in SIZES):
                by = None
                if site.sign and isinstance(operand, (int, float)) and None in ANCHORS.get(key, ()):
                    by = [0 if fraction is None else site.sign * operand for fraction in ANCHORS[key]]
                recorder.rect_changed(site, owner, holder, by)
            elif not site.sign or id(holder) in recorder.watched:
                recorder.value_stored(site, holder, key, member(holder, key))
        except Exception as error:  # noqa: BLE001
            self.fail(error)

    def rect_moved(self, number: int, owner: Any, method: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = method(*arguments, **keywords)
        rect = getattr(method, "__self__", None)
        if isinstance(rect, Classes.rects):
            by = arguments[0] if len(arguments) == 1 else arguments
            by = tuple(by) if method.__name__ == "move_ip" and is_vector(by) else None
            self.safely(self.recorder.rect_changed, self.sites[number], owner, rect, by)
        return result

    def pair_tested(self, number: int, test: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = test(*arguments, **keywords)
        if not self.is_on:
            return result
        try:
            pair: Any = (getattr(test, "__self__", None), arguments[0] if len(arguments) == 1 else arguments)
            # This runs for every tile, so the usual case of two Rects is kept short.
            if not (isinstance(pair[0], Classes.rects) and (isinstance(pair[1], Classes.rects) or len(arguments) == 4)):
                pair = pair_of(pair[0], pair[1], arguments)
                if pair is None:
                    return result
            site = self.sites[number]
            run = site.run
            if run is None or run.loop != self.recorder.loop or len(run.pairs) > MOST_BOXES:
                run = self.recorder.start_run(site, sys._getframe(1), pair)
                run.is_loose = getattr(test, "__name__", "") == "collide_mask"
            run.pairs.append(pair)
            if result:
                run.hits.append(pair)
        except Exception as error:  # noqa: BLE001
            self.fail(error)
        return result

    def crowd_tested(self, number: int, test: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = test(*arguments, **keywords)
        self.safely(
            self.see_crowd, self.sites[number], sys._getframe(1), test, [*arguments, *keywords.values()], result
        )
        return result

    def see_crowd(self, site: Site, frame: FrameType, test: Any, arguments: list[Any], result: Any) -> None:
        subject = getattr(test, "__self__", None)
        if isinstance(subject, Classes.rects):
            arguments = [subject, *arguments]
        if len(arguments) < 2:
            return
        subject, crowd, *options = arguments
        if isinstance(result, dict):
            results = [(sprite, result.get(sprite, [])) for sprite in things_in(subject)[:MOST_ACTORS_AT_ONCE]]
        else:
            hits = result if isinstance(result, list) else [] if result is None else [result]
            results = [(subject, [member(crowd, hit) if isinstance(hit, int) else hit for hit in hits])]
        for subject, hits in results:
            for shape in shapes_of([subject]):
                run = self.recorder.start_run(site, frame, [shape])
                run.crowd, run.pairs, run.hits = crowd, [[shape]], [(shape, hit) for hit in shapes_of(hits)]
                run.is_loose = any(callable(o) and getattr(o, "__name__", "") != "collide_rect" for o in options)


def pair_of(receiver: Any, other: Any, arguments: Sequence[Any]) -> Sequence[Any] | None:
    """The two sides of a test that was given sprites, numbers or a point."""
    if isinstance(receiver, Classes.rects):
        first, second = receiver, shape_of(other)
        if second is None and is_vector(other):
            second = (*other, 0, 0)
    elif len(arguments) == 2:
        first, second = map(shape_of, arguments)
    else:
        return None
    return None if first is None or second is None else (first, second)


# --------------------------------------------------------------------------------------------------- running the game


def game_traceback(traceback: TracebackType | None) -> TracebackType | None:
    """The traceback as it would be without the recorder."""
    entries = []
    while traceback:
        file = traceback.tb_frame.f_code.co_filename
        if file != game_traceback.__code__.co_filename and not file.startswith("<frozen importlib"):
            entries.append(traceback)
        traceback = traceback.tb_next
    for entry in reversed(entries):
        traceback = TracebackType(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return traceback


def describe_crash(error: BaseException, file: RecordingFile) -> Entry:
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    message = file.redactor.message(f"{type(error).__name__}: {error}")
    if isinstance(error, FileNotFoundError) and Path.cwd() != file.game_folder:
        message += " (the game was started from another folder than its own)"
    own = [(file.sources[name], line) for name, line in places if name in file.sources and file.sources[name].path]
    held = [
        {"source": file.source_numbers[source], "line": line} for source, line in own if source in file.source_numbers
    ]
    if own and own[-1][0] not in file.source_numbers:
        message += f" (raised in {own[-1][0].path}, line {own[-1][1]})"
    return {"end": "crash", "error": message, **(held[-1] if held else {})}


def restore_imports(game_folder: Path) -> None:
    """Leaves the imports as `python GAME.py` would, so that the game's own random.py is the one that it gets."""
    sys.path[:] = [str(game_folder), *PATH_AT_START[1:]]
    for name in set(sys.modules) - MODULES_AT_START:
        package = name.partition(".")[0]
        own = PathFinder.find_spec(package, [str(game_folder)])
        if own and own.has_location and package not in sys.builtin_module_names:
            del sys.modules[name]


def needs_pgzrun(game: Path) -> bool:
    """Whether it is a Pygame Zero game as Mu runs them: one that has a `draw()`, and nothing that would call it."""
    text = game.read_bytes()
    has_draw = re.search(rb"^def draw\(\s*\)", text, re.MULTILINE) is not None
    return has_draw and not re.search(rb"(?<![\w.])(?<!def )draw\s*\(|set_mode|import +pgzrun", text)


def run_module(game: Path, recorder: Recorder) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(game)
    code = GameLoader("__main__", str(game), recorder).get_code("__main__")
    runner = importlib.import_module("pgzero.runner") if needs_pgzrun(game) else None
    if runner:
        runner.prepare_mod(module)
    exec(code, vars(module))  # noqa: S102
    if runner:
        runner.run_mod(module)


def play(game: Path, arguments: list[str], hooks: Hooks) -> BaseException | None:
    """Runs the game as `python GAME.py` would, and returns the error that ended it."""
    sys.argv = [str(game), *arguments]
    restore_imports(game.parent)
    setattr(builtins, HOOKS, hooks)
    after_import: dict[str, Callable[[ModuleType], None]] = {
        "pygame": lambda module: hooks.safely(hooks.watch_pygame, module),
        "pgzero.actor": lambda module: hooks.safely(hooks.watch_pygame_zero, module),
    }
    # An editor may have imported them already.
    for name in filter(sys.modules.__contains__, after_import):
        after_import[name](sys.modules[name])
    sys.meta_path.insert(sys.meta_path.index(PathFinder), GameImporter(hooks.recorder, after_import))
    try:
        run_module(game, hooks.recorder)
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except KeyboardInterrupt as interruption:
        return interruption
    except BaseException as error:  # noqa: BLE001
        error.with_traceback(game_traceback(error.__traceback__))
        sys.excepthook(type(error), error, error.__traceback__)
        return error
    return None


def library() -> str:
    for name in ("pygame-ce", "pygame"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            return f"{name} {importlib.metadata.version(name)}"
    return "pygame"


def record(game: Path, to: Path, options: argparse.Namespace, arguments: list[str]) -> None:
    recorder = Recorder(game, to, options.player, options.solids)
    header = {"format": "framestep-recording", "version": 1, "game": game.name, "library": library()}
    recorder.file.declare({**header, "player": options.player} if options.player else header)
    hooks = Hooks(recorder)
    error = play(game, arguments, hooks)
    if error is None or isinstance(error, KeyboardInterrupt):
        ending: Entry = {"end": "interrupted" if error else "quit"}
    else:
        if any(isinstance(event, Moved) for event in recorder.events):
            hooks.safely(recorder.end_frame)
        ending = describe_crash(error, recorder.file)
    hooks.safely(recorder.write_guess, True)
    hooks.is_on = False
    # The disk may be full, which the user has been told.
    with contextlib.suppress(OSError), recorder.file.stream:
        if recorder.frame > 0 and not recorder.file.parts:
            recorder.file.declare({"frame": recorder.frame - 1})
        recorder.file.set_guess(recorder.file.casting)
        recorder.file.declare(ending)
    if recorder.file.keeps_older:
        raise OSError(f"nothing in the game moved, so {to.name} is left as it was.")


def imported_from(start: Path, texts: dict[Path, str]) -> set[Path]:
    """The file, and those beside it that it imports, directly or not."""
    reached = [start]
    for file in reached:
        lines = " ".join(re.findall(r"^\s*(?:import|from) .*", texts[file], re.MULTILINE))
        reached += [other for other in texts if other not in reached and other.stem in re.findall(r"\w+", lines)]
    return set(reached)


def ask_for_game() -> Path:
    """For IDLE, Thonny or a double click, which give no arguments. It asks unless one file imports all the others."""
    me = Path(__file__).resolve()
    texts = {
        file: file.read_text("utf-8", "replace")
        for file in sorted(me.parent.glob("*.py*"))
        if file.suffix in (".py", ".pyw")
    }
    # A browser names a second download `framestep_record (1).py`.
    texts = {file: text for file, text in texts.items() if HOOKS not in text}
    files = list(texts)
    if not files:
        raise OSError(f"there is no game beside {me.name}. Put it in your game's folder, and run it again.")
    starts = [file for file in files if imported_from(file, texts) == set(files)]
    if len(starts) == 1 and not any("__main__" in texts[file] for file in files if file != starts[0]):
        return starts[0]
    for number, file in enumerate(files, 1):
        print(f"{number}. {file.name}")
    choices = {name: file for number, file in enumerate(files, 1) for name in (str(number), file.name, file.stem)}
    answer = ""
    while answer not in choices:
        answer = input("Which file starts your game? Type its number: ").strip()
    return choices[answer]


def free_name(game: Path) -> Path:
    path, number = game.with_suffix(".framestep"), 1
    while path.exists():
        number += 1
        path = game.with_name(f"{game.stem}-{number}.framestep")
    return path


def main() -> int:
    words = sys.argv[1:]
    own, arguments = (words[: words.index("--")], words[words.index("--") + 1 :]) if "--" in words else (words, [])
    parser = argparse.ArgumentParser(description="Records a pygame game for Framestep. The game's arguments follow --.")
    parser.add_argument("game", nargs="?", type=Path, help="the file that starts your game")
    parser.add_argument("--to", type=Path, metavar="FILE", help="where to write the recording")
    parser.add_argument("--player", metavar="NAME", help="the player's variable or class")
    parser.add_argument("--solids", metavar="NAME", action="append", default=[], help="a list or group of solids")
    options = parser.parse_args(own)
    if importlib.util.find_spec("pygame") is None:
        print(f"pygame is not installed. Install it with: {sys.executable} -m pip install pygame-ce", file=sys.stderr)
        return 3
    try:
        game = Path(os.path.abspath(options.game or ask_for_game()))
        if not game.is_file():
            raise OSError(f"there is no file called {options.game}. Name the Python file that starts your game.")
        to = Path(os.path.abspath(options.to or free_name(game)))
        if to.exists() and to.stat().st_size and not to.read_bytes().startswith(b'{"format":"framestep-recording"'):
            raise OSError(f"{to.name} is not a recording, so it is not replaced. Choose another name.")
        if not options.game:
            os.chdir(game.parent)
        record(game, to, options, arguments)
    except (OSError, EOFError) as error:
        print(f"Framestep cannot record: {error}", file=sys.stderr)
        return 2
    if not options.to:
        print(f"Wrote {to}\nDrop that file on Framestep's window or page.")
    return 0


if __name__ == "__main__":
    # The game takes the name `__main__`, and this module must outlive that.
    sys.modules["framestep_record"] = sys.modules["__main__"]
    status = main()
    if status:
        sys.exit(status)
