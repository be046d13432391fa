"""Has Python load the game's modules through the rewriter."""

from __future__ import annotations

import ast
import os
import tokenize
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from .recorder import Recorder
from .rewriter import Rewriter

STANDARD_LIBRARY = Path(os.__file__).resolve().parent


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


class LibraryLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, afterwards: Callable[[ModuleType], None]) -> None:
        super().__init__(name, path)
        self.afterwards = afterwards

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.afterwards(module)


class GameLoader(SourceFileLoader):
    """This loader neither reads nor writes compiled files, so nothing rewritten ever reaches the disk."""

    def __init__(self, name: str, path: str, recorder: Recorder) -> None:
        super().__init__(name, path)
        self.recorder = recorder

    def get_code(self, fullname: str) -> CodeType:
        try:
            with tokenize.open(self.path) as stream:
                source = self.recorder.sources.add(self.path, stream.read())
            tree = Rewriter(source, self.recorder.sites).visit(ast.parse(source.text, self.path))
            return compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True)
        except Exception:  # noqa: BLE001, S110
            pass  # A mistake in the game's own text is reported from the next line, as Python would.
        code = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        self.recorder.file.note(f"{self.recorder.sources.path_of(self.path) or 'A module'} ran without being recorded.")
        return code
