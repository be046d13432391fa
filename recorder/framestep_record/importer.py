"""Has Python load the game's modules through the rewriter."""

from __future__ import annotations

import ast
import os
import tokenize
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from .hooks import Hooks
from .objects import Scope
from .rewriter import Rewriter

STANDARD_LIBRARY = Path(os.__file__).resolve().parent


class GameImporter:
    """Rewrites the game's modules, which are those that no library holds, and says when a library has been imported."""

    def __init__(self, hooks: Hooks, after_import: dict[str, Callable[[ModuleType], None]]) -> None:
        self.hooks, self.after_import = hooks, after_import

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if not (spec and spec.origin and type(spec.loader) is SourceFileLoader):
            return spec
        file = Path(spec.origin).resolve()
        is_library = {"site-packages", "dist-packages"} & set(file.parts) or name.split(".")[0] in ("pygame", "pgzero")
        if name in self.after_import:
            spec.loader = LibraryLoader(name, spec.origin, self.after_import[name])
        elif not is_library and STANDARD_LIBRARY not in file.parents:
            spec.loader = GameLoader(name, spec.origin, self.hooks)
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

    def __init__(self, name: str, path: str, hooks: Hooks) -> None:
        super().__init__(name, path)
        self.hooks, self.scope = hooks, Scope({})

    def exec_module(self, module: ModuleType) -> None:
        self.scope.variables = vars(module)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        # A mistake in the game's own text is reported, and warned of, as Python would.
        recorder = self.hooks.recorder
        recorder.sources.add(self.path, "")
        code = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        try:
            with tokenize.open(self.path) as stream, warnings.catch_warnings():
                warnings.simplefilter("ignore")
                source = recorder.sources.add(self.path, stream.read())
                tree = ast.parse(source.text, self.path)
                recorder.secrets.read(source.tree)
                tree = Rewriter(source, tree, self.scope, recorder.sites, vars(self.hooks.names)).visit(tree)
                code = compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True)
        except Exception:  # noqa: BLE001
            recorder.file.note(f"{recorder.sources.path_of(self.path) or 'A module'} ran without being recorded.")
        for site in recorder.sites:
            site.secret = [slot for slot, names in enumerate(site.carried) if names & recorder.secrets.names]
        return code
