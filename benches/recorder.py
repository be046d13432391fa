"""Plays a tile platformer and a shooter with and without the recorder, and prints what a frame costs.

Run it with `python benches/recorder.py`. It needs pygame, and the program that `cargo build` makes or FRAMESTEP names.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

FRAMESTEP = os.environ.get("FRAMESTEP", Path(__file__).resolve().parents[1] / "target" / "debug" / "framestep")
FRAMES = 1_200
REPEATS = 5
# Tiles and enemies. Every walker tests every tile along both axes, as most tutorials do.
SIZES = [(30, 0), (200, 0), (200, 4), (1_000, 4)]
# Bullets and enemies. Every bullet moves, and tests every enemy.
VOLLEYS = [(50, 10), (500, 10)]

PLATFORMER = """
import sys, time
import pygame

tile_count, enemy_count, frames = map(int, sys.argv[1:])
pygame.init()
screen = pygame.display.set_mode((800, 480))
tiles = [pygame.Rect(index % 25 * 32, 448 + index // 25 * 32, 32, 32) for index in range(tile_count)]

class Walker:
    def __init__(self, x):
        self.rect, self.vy = pygame.Rect(x, 380, 24, 30), 0

    def update(self, way, jumps):
        self.rect.x += 3 * way
        for tile in tiles:
            if self.rect.colliderect(tile):
                self.rect.x -= 3 * way
        self.vy = -12 if jumps else self.vy + 1
        self.rect.y += self.vy
        for tile in tiles:
            if self.rect.colliderect(tile):
                self.rect.bottom, self.vy = tile.top, 0

player, enemies = Walker(300), [Walker(100 + 120 * index) for index in range(enemy_count)]
began = time.process_time()
for frame in range(frames):
    way = 1 if frame // 60 % 2 else -1
    if frame % 60 == 0:
        pygame.event.post(pygame.event.Event(pygame.KEYUP, key=pygame.K_LEFT if way > 0 else pygame.K_RIGHT))
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RIGHT if way > 0 else pygame.K_LEFT))
    pygame.event.get()
    player.update(way, frame % 50 == 0)
    for enemy in enemies:
        enemy.update(1 if frame // 17 % 2 else -1, False)
    screen.fill("black")
    for box in [*tiles, player.rect, *(enemy.rect for enemy in enemies)]:
        pygame.draw.rect(screen, "gray", box)
    pygame.display.flip()
print((time.process_time() - began) * 1000 / frames)
"""

SHOOTER = """
import sys, time
import pygame

bullet_count, enemy_count, frames = map(int, sys.argv[1:])
pygame.init()
screen = pygame.display.set_mode((800, 480))

class Bullet:
    def __init__(self, x, y):
        self.rect, self.speed = pygame.Rect(x, y, 4, 8), 4

    def update(self):
        self.rect.y -= self.speed
        for enemy in enemies:
            if self.rect.colliderect(enemy):
                return False
        return self.rect.bottom > 0

ship, enemies = pygame.Rect(390, 450, 20, 20), [pygame.Rect(80 * index, 40, 30, 20) for index in range(enemy_count)]
bullets = [Bullet(index * 37 % 800, index * 53 % 480) for index in range(bullet_count)]
began = time.process_time()
for frame in range(frames):
    pygame.event.get()
    for box in [ship, *enemies]:
        box.x += 1 if frame // 60 % 2 else -1
    bullets = [bullet for bullet in bullets if bullet.update()]
    while len(bullets) < bullet_count:
        bullets.append(Bullet((frame * 131 + len(bullets) * 37) % 800, 470))
    screen.fill("black")
    for box in [ship, *enemies]:
        pygame.draw.rect(screen, "gray", box)
    for bullet in bullets:
        pygame.draw.rect(screen, "yellow", bullet.rect)
    pygame.display.flip()
print((time.process_time() - began) * 1000 / frames)
"""


def milliseconds(*words: object) -> float:
    """The least of several runs, which is the one that the machine disturbed least."""
    headless = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, *map(str, words)]
    return min(float(subprocess.check_output(command, env=headless).split()[-1]) for _ in range(REPEATS))


def main() -> None:
    print("        boxes  enemies  plain ms  recorded ms  added ms  ratio  kB a minute")
    with tempfile.TemporaryDirectory() as folder:
        game, recording = Path(folder, "game.py"), Path(folder, "run.framestep")
        recorder = Path(folder, "framestep_record.py")
        subprocess.run([FRAMESTEP, "recorder", "pygame", "--to", recorder], check=True, capture_output=True)
        rows = [(PLATFORMER, "tiles", *size) for size in SIZES] + [(SHOOTER, "bullets", *size) for size in VOLLEYS]
        for text, kind, count, enemies in rows:
            game.write_text(text)
            plain = milliseconds(game, count, enemies, FRAMES)
            recorded = milliseconds(recorder, game, "--to", recording, "--", count, enemies, FRAMES)
            kept = recording.read_bytes().count(b'\n{"frame":')
            size = recording.stat().st_size / kept * 3_600 / 1_000
            times = f"{plain:8.2f}  {recorded:11.2f}  {recorded - plain:8.2f}  {recorded / plain:5.1f}"
            print(f"{count:5} {kind:7}  {enemies:7}  {times}  {size:11.0f}")


if __name__ == "__main__":
    main()
