"""Runs exported games with --trace, and adds the other sprites' numbers to each line that they print."""

import os
import sys
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame

spritecollide = pygame.sprite.spritecollide


def spritecollide_with_a_rect(sprite, *arguments):
    """Unlike pygame-ce, pygame 2.6 reads the sprite's rect even when it is given a test of our own."""
    assert sprite.rect is not None
    return spritecollide(sprite, *arguments)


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


pygame.sprite.spritecollide = spritecollide_with_a_rect
for path in sys.argv[1:]:
    run(path)
