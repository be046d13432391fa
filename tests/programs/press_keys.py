"""Plays an exported game through pygame's event queue, and prints where the sprite ends."""

import runpy
import sys

import pygame

game = runpy.run_path(sys.argv[1])
sprites = []
next_frame = game["Game"].next_frame
script = iter(
    [
        [(pygame.KEYDOWN, pygame.K_LEFT)],
        [],
        [(pygame.KEYDOWN, pygame.K_SPACE), (pygame.KEYUP, pygame.K_SPACE)],
        [(pygame.KEYDOWN, pygame.K_ESCAPE)],
    ]
)


def watched_frame(self, held):
    next_frame(self, held)
    sprites[:] = self.sprites


def flip():
    for kind, key in next(script):
        pygame.event.post(pygame.event.Event(kind, key=key))


game["Game"].next_frame = watched_frame
pygame.display.flip = flip
game["play"]()
print(sprites[0].center_x, sprites[0].center_y)
