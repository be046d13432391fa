"""The command line."""

from __future__ import annotations

import argparse
import importlib.metadata
import importlib.util
import os
import sys
from pathlib import Path

from .choice import ask_for_game, free_name
from .runner import record


def main() -> int:
    words = sys.argv[1:]
    own, arguments = (words[: words.index("--")], words[words.index("--") + 1 :]) if "--" in words else (words, [])
    parser = argparse.ArgumentParser(description="Records a pygame game for Framestep. The game's arguments follow --.")
    parser.add_argument("game", nargs="?", type=Path, help="the file that starts your game")
    parser.add_argument("--to", type=Path, metavar="FILE", help="where to write the recording")
    parser.add_argument("--player", metavar="NAME", help="the player's variable or class")
    parser.add_argument("--solids", metavar="NAME", action="append", default=[], help="a list or group of solids")
    parser.add_argument("--replay", type=Path, metavar="OLD", help="a recording whose keys and clock to play back")
    parser.add_argument("--key", metavar="NAME", action="append", default=[], help="another key to keep, as in RETURN")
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
        if options.replay and not options.replay.is_file():
            raise OSError(f"there is no recording called {options.replay} to replay.")
        if options.replay and to.exists() and to.samefile(options.replay):
            raise OSError(f"the replay would replace {to.name}, which it is to be compared with. Choose another name.")
        options.replay = options.replay and options.replay.resolve()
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
