"""Plays a saved game for a second with the right arrow held, and prints where the player's right edge is drawn."""

import collections
import os
import runpy
import sys
from unittest.mock import patch

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
import pygame

with (
    patch("pygame.key.get_pressed", return_value=collections.defaultdict(bool, {pygame.K_RIGHT: True})),
    patch("pygame.event.get", side_effect=[[]] * 60 + [[pygame.event.Event(pygame.QUIT)]]),
    patch("pygame.time.Clock"),
):
    runpy.run_path(sys.argv[1], run_name="__main__")
screen = pygame.display.get_surface()
assert screen is not None
print(pygame.mask.from_threshold(screen, "royalblue", (1, 1, 1)).get_bounding_rects()[0].right)
