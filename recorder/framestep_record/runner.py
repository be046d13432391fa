"""Runs the game, and records it from its first line to its end."""

from __future__ import annotations

import argparse
import builtins
import contextlib
import importlib.metadata
import importlib.util
import random
import re
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from .crashes import describe_crash, game_traceback
from .expressions import HOOKS
from .hooks import Hooks
from .importer import GameImporter, GameLoader
from .imports import restore_imports
from .recorder import Recorder
from .writer import Entry, without_empty


def needs_pgzrun(game: Path) -> bool:
    """A Pygame Zero game, as Mu runs them, has a `draw()` and nothing that would call it."""
    text = game.read_bytes()
    has_draw = re.search(rb"^def draw\(\s*\)", text, re.MULTILINE) is not None
    return has_draw and not re.search(rb"(?<![\w.])(?<!def )draw\s*\(|set_mode|import +pgzrun", text)


def run_module(game: Path, hooks: Hooks) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(game)
    loader = GameLoader("__main__", str(game), hooks)
    loader.scope.variables = vars(module)
    code = loader.get_code("__main__")
    runner = importlib.import_module("pgzero.runner") if needs_pgzrun(game) else None
    if runner:
        runner.prepare_mod(module)
    exec(code, vars(module))  # noqa: S102
    if runner:
        runner.run_mod(module)


def play(game: Path, arguments: list[str], hooks: Hooks) -> BaseException | None:
    """Runs the game as `python GAME.py` would, and returns the error that ended it."""
    sys.argv = [str(game), *arguments]
    restore_imports(str(game.parent))
    setattr(builtins, HOOKS, hooks.names)
    after_import: dict[str, Callable[[ModuleType], None]] = {
        "pygame": lambda module: hooks.safely(hooks.watch_pygame, module),
        "pgzero.actor": lambda module: hooks.safely(hooks.watch_pygame_zero, module),
    }
    # An editor may have imported them already.
    for name in filter(sys.modules.__contains__, after_import):
        after_import[name](sys.modules[name])
    sys.meta_path.insert(sys.meta_path.index(PathFinder), GameImporter(hooks, after_import))
    try:
        run_module(game, hooks)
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
    recorder = Recorder(game, to, options)
    file, old = recorder.file, recorder.inputs.old
    seed = old.seed if old else random.getrandbits(48)
    random.seed(seed)
    header = {"format": "framestep-recording", "version": 2, "game": game.name, "library": library(), "seed": seed}
    file.declare({**header, **without_empty({"player": options.player, "replay": bool(old), "kept_keys": options.key})})
    if old and old.had_other_keys:
        file.note("The old run had keys that a recording does not keep, so this replay may differ. `--key` keeps one.")
        print(f"Framestep: {file.notes[-1]}", file=sys.stderr)
    hooks = Hooks(recorder)
    error = play(game, arguments, hooks)
    if error is None or isinstance(error, KeyboardInterrupt):
        ending: Entry = {"end": "interrupted" if error else "quit"}
    else:
        recorder.has_waited = True
        hooks.safely(recorder.end_frame)
        ending = describe_crash(error, recorder)
    hooks.safely(recorder.write_last_lines)
    # The disk may be full, which the user has been told.
    with contextlib.suppress(OSError), file.stream:
        if recorder.tracer.frame > (ending["end"] == "crash") and not file.parts:
            file.declare({"frame": recorder.tracer.frame - 1})
        if not hooks.is_on:
            file.summarise({"guess": {**recorder.guess, "notes": file.notes}})
        file.declare(ending)
    hooks.is_on = False
    if file.keeps_older:
        raise OSError(f"nothing in the game moved, so {to.name} is left as it was.")
