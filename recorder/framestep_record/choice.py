"""Chooses the game and the recording's name, when the command line gives none."""

from __future__ import annotations

import re
from pathlib import Path

from .expressions import HOOKS


def imported_from(start: Path, texts: dict[Path, str]) -> set[Path]:
    """Returns the file, and those beside it that it imports, directly or not."""
    reached = [start]
    for file in reached:
        lines = " ".join(re.findall(r"^\s*(?:import|from) .*", texts[file], re.MULTILINE))
        reached += [other for other in texts if other not in reached and other.stem in re.findall(r"\w+", lines)]
    return set(reached)


def ask_for_game() -> Path:
    """IDLE, Thonny and a double click give no arguments. The user is asked unless one file imports all the others."""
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
