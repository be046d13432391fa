"""Keeps the game's modules and the recorder's apart. This comes first, before the recorder imports anything else."""

from __future__ import annotations

import os
import sys

# A game's own token.py or random.py must not stand in for the modules that the recorder imports.
MODULES_AT_START = set(sys.modules)
PATH_AT_START = sys.path[:]
FOLDERS_AT_START = {os.path.realpath(os.path.dirname(__file__)), os.path.realpath("")}
sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) not in FOLDERS_AT_START]


def restore_imports(game_folder: str) -> None:
    """Leaves the imports as `python GAME.py` would, so that the game's own random.py is the one that it gets."""
    from importlib.machinery import PathFinder

    sys.path[:] = [game_folder, *PATH_AT_START[1:]]
    for name in set(sys.modules) - MODULES_AT_START:
        package = name.partition(".")[0]
        own = PathFinder.find_spec(package, [game_folder])
        if own and own.has_location and package not in sys.builtin_module_names:
            del sys.modules[name]
