"""Runs exported games with --trace, and adds the other sprites' numbers to each line that they print."""

import sys
from pathlib import Path


def run(path):
    game = {"__name__": "__main__"}

    def print_with_others(line):
        for sprite in game.get("sprites", [])[1:]:
            line += f",{sprite.center_x},{sprite.center_y},{sprite.change_x},{sprite.change_y}"
        print(line)

    game["print"] = print_with_others
    sys.argv = [path, "--trace"]
    try:
        exec(compile(Path(path).read_text(encoding="utf-8"), path, "exec"), game)  # noqa: S102
    except SystemExit as ending:
        if ending.code:
            raise
    print()


for path in sys.argv[1:]:
    run(path)
