"""Plays an exported game in its window, and prints where its first sprite is after each frame.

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
held = collections.defaultdict(bool)


def get_events():
    if not frames:
        return [pygame.event.Event(pygame.QUIT)]
    keys = [getattr(pygame, f"K_{name}") for name in frames.pop(0).split("+") if name]
    events = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in keys if not held[key]]
    held.clear()
    held.update(dict.fromkeys(keys, True))
    return events


def flip():
    sprite = game.get("player") or game.get("sprite") or game["sprites"][0]
    point = ((sprite.center_x, sprite.center_y) - game["view"]) * game["SCALE"]
    screen = game["screen"]
    is_drawn = screen.get_rect().collidepoint(point) and screen.get_at((int(point.x), int(point.y))) == ORANGE
    print(f"{sprite.center_x:g} {sprite.center_y:g}", "drawn" if is_drawn else "hidden")


class NoWaiting:
    def tick(self, frames_per_second):
        pass


ORANGE = pygame.Color("orange")
pygame.event.get = get_events
pygame.key.get_pressed = lambda: held
pygame.display.flip = flip
pygame.time.Clock = NoWaiting
exec(compile(Path(path).read_text(encoding="utf-8"), path, "exec"), game)  # noqa: S102
