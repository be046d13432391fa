"""The game's modules."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Dict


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


class Sources(Dict[str, Source]):
    """The rewritten modules, by their file names as Python has them."""

    def __init__(self, game_folder: Path) -> None:
        self.game_folder = game_folder.resolve()
        self.words = {"rect", "drawn", "on", "line"}

    def mention(self, key: object) -> bool:
        """Returns whether the game's code has these words. A key of a dict may be something that was typed."""
        return not isinstance(key, str) or key in self.words or self.words.issuperset(re.findall(r"[^\W\d]\w*", key))

    def path_of(self, file: str) -> str | None:
        path = Path(file).resolve()
        return path.relative_to(self.game_folder).as_posix() if self.game_folder in path.parents else None

    def add(self, file: str, text: str) -> Source:
        self.words.update(re.findall(r"\w+", text))
        source = self.setdefault(file, Source(self.path_of(file), text))
        source.text = source.text or text
        return source
