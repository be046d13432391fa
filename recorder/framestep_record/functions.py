"""What the rewriter knows of the function that it is in, and of the calls that draw."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from .objects import Scope
from .sites import Site
from .syntax import access_path, called, inputs_in, links_to, names_in, position_in, with_inputs

LOOP_CALLS = re.compile(r"(\.tick|flip|\.present|display\.update|event\.get)$")
# What is drawn on a picture is not on the screen, and text is no box.
PICTURE_NAME = re.compile(r"image|img|icon|mask", re.IGNORECASE)
TEXT_NAME = re.compile(r"render|text(?!ure)|txt|label|font|score|msg|message|title", re.IGNORECASE)


class Function:
    """A function's variables. A module is read as one whose variables are all global."""

    def __init__(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Module, module: Scope) -> None:
        self.module, self.line = module, getattr(node, "lineno", 0)
        self.name = getattr(node, "name", "")
        parts = list(ast.walk(node)) if self.line else []
        self.parameters = [] if isinstance(node, ast.Module) else [parameter.arg for parameter in node.args.args]
        self.locals = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}
        self.locals |= {part.arg for part in parts if isinstance(part, ast.arg)}
        self.locals -= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        deleted = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Del)}
        self.has_self = self.parameters[:1] == ["self"] and "self" not in deleted
        self.inputs = inputs_in(node)
        in_loops = (part for loop in parts if isinstance(loop, (ast.While, ast.For)) for part in ast.walk(loop))
        calls = (".".join(map(str, access_path(part.func))) for part in in_loops if isinstance(part, ast.Call))
        # Only the function that runs the game's loop has variables that last from frame to frame.
        self.scope = Scope() if any(map(LOOP_CALLS.search, calls)) else None
        (self.scope or (Scope() if self.line else module)).inputs = self.inputs
        # The loops around the current line, with the variables that each gives its items to.
        self.loops: list[tuple[Site, ast.expr]] = []

    def scope_of(self, name: str) -> Scope | None:
        return self.scope if name in self.locals else self.module

    def is_item(self, name: str) -> bool:
        """Returns whether the variable is a different thing on each pass or call."""
        is_passed = name in self.parameters and self.scope is None
        return is_passed or any(name in names_in(target) for _, target in self.loops)


class Drawing(NamedTuple):
    """Where a call draws, and what."""

    anchor: str
    position: ast.expr
    picture: ast.expr | None = None


def drawing_in(call: ast.Call) -> Drawing | None:
    name, path, arguments = called(call), access_path(call.func), call.args
    if any(isinstance(argument, ast.Starred) for argument in arguments):
        return None
    drawing, surface = None, getattr(call.func, "value", None)
    if path[-2:-1] == ("draw",) and len(arguments) >= 3 and name in ("rect", "ellipse", "circle", "polygon"):
        anchor, position = ("center", arguments[2]) if name == "circle" else position_in(arguments[2])
        drawing, surface = Drawing(anchor, position), arguments[0]
    elif name == "fill" and len(arguments) == 2:
        drawing = Drawing(*position_in(arguments[1]))
    elif name == "blit" and len(arguments) >= 2 and not TEXT_NAME.search(ast.dump(arguments[0]).replace("ctx", "")):
        drawing = Drawing(*position_in(arguments[1]), arguments[0])
    return None if surface is None or PICTURE_NAME.search(str(access_path(surface)[-1:])) else drawing


def helpers_in(tree: ast.Module) -> dict[str, list[int]]:
    """Returns the functions that draw at two of their arguments, as `draw_ship(x, y)` does, with those two's places."""
    helpers = {}
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    for function in (function for function in functions if not TEXT_NAME.search(function.name)):
        parameters, inputs = [each.arg for each in function.args.args if each.arg != "self"], inputs_in(function)
        for drawing in filter(None, (drawing_in(call) for call in ast.walk(function) if isinstance(call, ast.Call))):
            pair = getattr(drawing.position, "elts", [])
            found = [[name for name in with_inputs(names_in(part), inputs) if name in parameters] for part in pair]
            is_of_fields = any(len(link.path) > 1 for link in links_to(drawing.anchor, drawing.position, False))
            if len(found) == 2 and all(found) and found[0][0] != found[1][0] and not is_of_fields:
                helpers[function.name] = [parameters.index(names[0]) for names in found]
    return helpers
