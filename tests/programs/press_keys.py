"""Plays an exported game in its window, and prints where the player is after each frame.

Each argument after the game is one frame: the names of the keys that are held, such as LEFT+SPACE.
"""

import collections
import os
import sys
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

path, *frames = sys.argv[1:]
game = {"__name__": "__main__"}


def get_pressed():
    held = {getattr(pygame, f"K_{name}"): True for name in frames.pop(0).split("+") if name}
    return collections.defaultdict(bool, held)


def flip():
    player = game.get("player") or game["sprites"][0]
    x, y = (player.center_x, player.center_y) - game["view"]
    color = game["screen"].get_at((int(x * game["SCALE"]), int(y * game["SCALE"])))
    print(f"{player.center_x:g} {player.center_y:g}", "drawn" if color == pygame.Color("orange") else "hidden")
    if not frames:
        pygame.event.post(pygame.event.Event(pygame.QUIT))


pygame.key.get_pressed = get_pressed
pygame.display.flip = flip
exec(compile(Path(path).read_text(encoding="utf-8"), path, "exec"), game)
