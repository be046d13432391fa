"""The game's modules, and the places in them that report to the recorder."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Dict

from .syntax import Link
from .variables import Scope


@dataclass(eq=False)
class Source:
    # The path from the game's folder. A module outside that has None, and a recording neither holds nor names it.
    path: str | None
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def text_of(self, node: ast.expr | ast.stmt) -> str:
        """Returns the node's code, on one line. A node's columns count bytes."""
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]] or [b""]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        return " ".join(line.decode(errors="ignore").strip() for line in lines)

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.text)

    def line(self, number: int) -> str:
        return "".join(self.lines[number - 1 : number]).split("#")[0]


class Sources(Dict[str, Source]):
    """The rewritten modules, by their file names as Python has them."""

    def __init__(self, game_folder: Path) -> None:
        self.game_folder = game_folder.resolve()

    def path_of(self, file: str) -> str | None:
        path = Path(file).resolve()
        return path.relative_to(self.game_folder).as_posix() if self.game_folder in path.parents else None

    def add(self, file: str, text: str) -> Source:
        return self.setdefault(file, Source(self.path_of(file), text))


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
    # The sign is 1 for `+=`, -1 for `-=`, and otherwise 0.
    sign: int = 0
    links: list[Link] = field(default_factory=list)
