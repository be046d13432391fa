"""The player, the solids and the guilty line are found in each way that people write a game."""

import importlib.util
import subprocess
import unittest

import pygame
from harness import FRAMESTEP, LOOP, RECORDER, GameTest

# A floor and a wall, which the scripted keys reach, and a ledge and a coin, which they pass.
LEVEL = """
BOXES = [(0, 280, 480, 40), (300, 180, 40, 100), (400, 100, 60, 20)]
stones = [pygame.Rect(box) for box in BOXES]
berries = [pygame.Rect(140, 262, 10, 10), pygame.Rect(20, 40, 10, 10)]
"""

MOVER = """
class Thing(pygame.sprite.Sprite):
    def __init__(self, *box):
        super().__init__()
        self.rect = pygame.Rect(box)
        self.fall = 0

    def step(self, way, jumps, solids):
        self.rect.x += 3 * way
        for stone in pygame.sprite.spritecollide(self, solids, False):
            if way > 0:
                self.rect.right = stone.rect.left
            else:
                self.rect.left = stone.rect.right
        self.fall = -10 if jumps else min(self.fall + 1, 9)
        self.rect.y += self.fall
        for stone in pygame.sprite.spritecollide(self, solids, False):
            if self.fall > 0:
                self.rect.bottom = stone.rect.top
            else:
                self.rect.top = stone.rect.bottom
            self.fall = 0

group = pygame.sprite.Group(Thing(*box) for box in BOXES)
"""


class Styles(GameTest):
    def test_a_rect_that_is_rebuilt_on_every_frame(self):
        game = """
def main():
    box, fall = pygame.Rect(60, 200, 20, 30), 0
    for way, jumps in frames():
        pygame.event.get(pygame.QUIT)
        box = box.move(3 * way, 0)
        if (index := box.collidelist(stones)) >= 0:
            box = box.move(-3 * way, 0)
        fall = -10 if jumps else fall + 1
        box = box.move(0, fall)
        for index in box.collidelistall(stones):
            box = pygame.Rect(box.x, stones[index].top - 30, 20, 30)
            fall = 0
main()
"""
        self.expect(LEVEL + game, "box", 3)

    def test_enemies_that_share_the_players_code(self):
        game = """
crowd = [Thing(20 + 25 * index, 200, 20, 30) for index in range(10)]
for frame, (way, jumps) in enumerate(frames()):
    for index, thing in enumerate(crowd):
        thing.step(way if index == 8 else (-1) ** (frame // 9 + index), jumps and index == 8, group)
print(crowd[8].rect.center)
"""
        printed = self.record(LEVEL + MOVER + game).stdout
        self.assertIn("({:.0f}, {:.0f})".format(*self.last_centre()), printed)
        self.assertEqual((self.report("check")["platforms"], self.symptoms()), (3, {}))

    def test_a_box_at_chest_height_over_an_arithmetic_floor_is_no_solid(self):
        game = """
berries = [pygame.Rect(55, 256, 16, 16)]
hero, fall = pygame.Rect(60, 250, 20, 30), 0
for way, jumps in frames():
    fall = -10 if jumps else fall + 1
    hero.move_ip(3 * way, fall)
    if hero.bottom > 280:
        hero.bottom, fall = 280, 0
    is_eating = hero.collidelist(berries) >= 0
"""
        self.expect(game, "hero", 0)

    def test_a_restart_makes_a_new_player(self):
        game = """
thing = Thing(60, 200, 20, 30)
for frame, (way, jumps) in enumerate(frames()):
    if frame == 135:
        thing = Thing(440, 240, 20, 30)
    thing.step(way, jumps, group)
"""
        self.expect(LEVEL + MOVER + game, "Thing.rect", 3)
        self.assertEqual(self.last_centre(), (350, 265))

    def test_a_player_that_is_tested_only_through_probes(self):
        game = """
class Frog:
    def __init__(self):
        self.rect, self.vy = pygame.Rect(60, 200, 20, 30), 0

    def update(self, way, jumps):
        self.vy = -10 if jumps else min(self.vy + 1, 9)
        dx, dy = 3 * way, self.vy
        for stone in stones:
            if stone.colliderect(self.rect.x + dx, self.rect.y, 20, 30):
                dx = 0
            if stone.colliderect(self.rect.move(0, dy)):
                dy, self.vy = stone.top - self.rect.bottom, 0
        self.rect.move_ip(dx, dy)

frog = Frog()
for way, jumps in frames():
    frog.update(way, jumps)
"""
        self.expect(LEVEL + game, "Frog.rect", 3)

    def test_one_helper_tests_walls_and_coins(self):
        game = """
def touching(rect, tiles):
    return [tile for tile in tiles if rect.colliderect(tile)]

state = {"rect": pygame.Rect(60, 200, 20, 30), "vy": 0}
for way, jumps in frames():
    state["rect"].x += 3 * way
    for stone in touching(state["rect"], stones):
        state["rect"].right = stone.left
    state["vy"] = -10 if jumps else state["vy"] + 1
    state["rect"].y += state["vy"]
    for stone in touching(state["rect"], stones):
        state["rect"].bottom = stone.top
        state["vy"] = 0
    for berry in touching(state["rect"], berries):
        berries.remove(berry)
"""
        summary = self.expect(LEVEL + game, "rect", 3)
        self.assertEqual(summary["velocity"][1], "self['vy']")

    def test_the_world_scrolls(self):
        game = """
thing, scrolled = Thing(60, 200, 20, 30), 0
for way, jumps in frames():
    thing.step(way, jumps, group)
    shift = 60 - thing.rect.x
    for sprite in [thing, *group]:
        sprite.rect.x += shift
    scrolled -= shift
print(thing.rect.centerx + scrolled)
"""
        self.expect(LEVEL + MOVER + game, "Thing.rect", 3)
        self.assertEqual(self.last_centre(), (110, 265))

    def test_a_rect_that_lags_its_floats_on_platforms_that_are_one_way(self):
        game = """
class Bunny(pygame.sprite.Sprite):
    def __init__(self):
        super().__init__()
        self.rect = pygame.Rect(0, 0, 20, 30)
        self.pos, self.vel = pygame.Vector2(70, 230), pygame.Vector2()

bunny, ledges = Bunny(), [stones[0], pygame.Rect(150, 232, 100, 12)]
for way, jumps in frames():
    bunny.vel = pygame.Vector2(2.5 * way, -12 if jumps else bunny.vel.y + 1.2)
    bunny.pos += bunny.vel
    bunny.rect.midbottom = bunny.pos
    for ledge in ledges:
        if bunny.rect.colliderect(ledge) and bunny.vel.y > 0:
            bunny.pos.y = ledge.top
            bunny.vel.y = 0
"""
        summary = self.expect(LEVEL + game, "Bunny.rect", 2)
        self.assertEqual([group["one_way"] for group in summary["groups"] if group["solid"]], [True])
        self.assertEqual(self.last_centre()[1], 232 - 15)

    def test_plain_numbers_and_tests_written_by_hand(self):
        game = """
x, y, vy = 60.0, 200.0, 0.0
for way, jumps in frames():
    x += 1.5 * way
    vy = -9 if jumps else vy + 0.5
    y += vy
    for left, top, width, height in BOXES:
        if x + 20 > left and x < left + width and y + 30 > top and y < top + height:
            y, vy = top - 30, 0
    pygame.draw.rect(screen, "red", (x, y, 20, 30))
"""
        self.expect(LEVEL + game, "x, y", 3)
        self.assertEqual(self.last_centre(), (130, 265))

    def test_vectors_with_a_size_that_are_drawn_at_another_vector(self):
        game = """
class Thing:
    def __init__(self, left, top, width, height):
        self.pos, self.width, self.height = pygame.Vector2(left, top), width, height
        self.picture, self.fall = pygame.Surface((width, height)), 0

    def show(self, eye):
        self.shown = self.pos - eye
        screen.blit(self.picture, (self.shown.x, self.shown.y))

    def land_on(self, other):
        if -self.width < self.pos.x - other.pos.x < other.width and 0 <= self.pos.y + self.height - other.pos.y < 12:
            self.pos.y, self.fall = other.pos.y - self.height, 0

slabs, walker = [Thing(*box) for box in BOXES], Thing(60, 200, 20, 30)
for way, jumps in frames():
    walker.fall = -9 if jumps else walker.fall + 0.5
    walker.pos += pygame.Vector2(1.5 * way, walker.fall)
    for slab in slabs:
        walker.land_on(slab)
    for thing in [*slabs, walker]:
        thing.show(walker.pos - (230, 150))
"""
        self.expect(LEVEL + game, "Thing.pos", 3)
        self.assertEqual(self.last_centre(), (130, 265))

    def test_a_grid_that_is_looked_up_and_drawn(self):
        game = """
GRID = [" " * 12] * 7 + ["#" * 12]
hero, vy = pygame.Rect(60, 200, 20, 30), 0
for way, jumps in frames():
    hero.x += 2 * way
    vy = -10 if jumps else vy + 1
    hero.y += vy
    if GRID[hero.bottom // 40][hero.centerx // 40] == "#":
        hero.bottom, vy = hero.bottom // 40 * 40, 0
    for row, line in enumerate(GRID):
        for column, sign in enumerate(line):
            if sign == "#":
                pygame.draw.rect(screen, "gray", (column * 40, row * 40, 40, 40))
"""
        self.expect(game, "hero", 12)

    def test_a_platform_that_moves_and_gets_a_new_rect_each_frame(self):
        game = """
places = [[0, 280, 480, 40], [200, 100, 80, 10]]
pos, vel = [60, 200], [0, 0]
def collide():
    box = pygame.Rect(pos[0], pos[1], 20, 30)
    for place in places:
        other = pygame.Rect(place)
        if box.colliderect(other):
            pos[1], vel[1] = other.top - 30, 0
for frame, (way, jumps) in enumerate(frames()):
    places[1][0] += 2 * (-1) ** (frame // 50)
    pos[0] += 2 * way
    vel[1] = -10 if jumps else vel[1] + 1
    pos[1] += vel[1]
    collide()
"""
        summary = self.expect(game, "pos", 2)
        self.assertEqual(summary["velocity"][1], "vel[1]")

    def test_a_subclass_of_rect_with_a_camera_that_follows_it(self):
        game = """
class Robot(pygame.Rect):
    vy = 0

camera, robot = pygame.Rect(0, 0, 480, 320), Robot(60, 200, 20, 30)
for way, jumps in frames():
    robot.x += 2 * way
    robot.vy = -10 if jumps else robot.vy + 1
    robot.y += robot.vy
    for stone in stones:
        if robot.colliderect(stone):
            robot.bottom, robot.vy = stone.top, 0
    camera.centerx = robot.centerx
"""
        self.assertEqual(self.expect(LEVEL + game, "robot", 3)["velocity"][1], "self.vy")

    @unittest.skipUnless(hasattr(pygame, "FRect"), "only pygame-ce has FRect")
    def test_a_hitbox_inside_a_picture_with_a_measured_dt(self):
        game = """
class Knight:
    def __init__(self):
        self.rect = pygame.FRect(50, 190, 40, 40)
        self.hitbox, self.vel = self.rect.inflate(-20, -10), pygame.Vector2()

knight = Knight()
for frame, (way, jumps) in enumerate(frames()):
    dt = (16 + frame % 3) / 1000
    knight.vel.x, knight.vel.y = 90 * way, -500 if jumps else knight.vel.y + 1500 * dt
    knight.hitbox.x += knight.vel.x * dt
    knight.hitbox.y += knight.vel.y * dt
    for stone in stones:
        if stone.colliderect(knight.hitbox):
            knight.hitbox.bottom, knight.vel.y = stone.top, 0
    knight.rect.center = knight.hitbox.center
"""
        self.expect(LEVEL + game, "Knight.hitbox", 3)

    def test_a_rect_that_is_a_property_and_keys_that_are_polled(self):
        game = """
import collections
pressed = collections.defaultdict(bool)
pygame.key.get_pressed = lambda: pressed

class Blob:
    def __init__(self, x, steering):
        self.x, self.y, self.dy, self.steering = x, 200, 0, steering

    @property
    def rect(self):
        return pygame.Rect(round(self.x), round(self.y), 20, 30)

    def update(self):
        self.x += 1.5 * self.steering()
        self.dy += 0.5
        self.y += self.dy
        for stone in stones:
            if self.rect.colliderect(stone):
                self.y, self.dy = stone.top - 30, 0

def by_keys():
    keys = pygame.key.get_pressed()
    return keys[pygame.K_d] - keys[pygame.K_a]

blobs = [Blob(200, lambda: -0.5), Blob(60, by_keys)]
for frame in range(150):
    pressed[pygame.K_d] = 20 <= frame < 101
    for blob in blobs:
        blob.update()
    pygame.display.update()
print(blobs[1].rect.center)
"""
        printed = self.record(LEVEL + game).stdout
        self.assertIn("({:.0f}, {:.0f})".format(*self.last_centre()), printed)
        self.assertEqual((self.report("check")["platforms"], self.symptoms()), (3, {}))

    def test_a_ride_on_a_moving_platform_is_no_scrolling(self):
        game = """
lift = Thing(40, 240, 80, 10)
group.add(lift)
thing = Thing(60, 200, 20, 30)
for frame, (way, jumps) in enumerate(frames(60)):
    lift.rect.x += 1
    thing.rect.x += 1
    thing.step(way if frame < 35 else 0, False, group)
"""
        self.expect(LEVEL + MOVER + game, "Thing.rect (thing)", 4)
        self.assertEqual(self.last_centre(), (70 + 60 + 15, 225))

    def test_what_kills_or_is_climbed_is_not_solid(self):
        game = """
pits, ropes = [pygame.Rect(200, 270, 30, 10)], [pygame.Rect(100, 150, 20, 130)]
thing = Thing(60, 200, 20, 30)
for way, jumps in frames():
    thing.step(way, False, group)
    for pit in pits:
        if thing.rect.colliderect(pit):
            thing.rect.topleft, thing.fall = (60, 200), 0
    if thing.rect.collidelist(ropes) >= 0:
        thing.fall = 0
"""
        self.expect(LEVEL + MOVER + game, "Thing.rect", 3)

    def test_projectiles_are_not_tiles(self):
        game = """
hero, projectiles = Thing(60, 200, 20, 30), [pygame.Rect(420, 10, 4, 4)]
for way, jumps in frames():
    hero.step(way, jumps, group)
    for shot in projectiles:
        if hero.rect.colliderect(shot):
            projectiles.remove(shot)
"""
        self.expect(LEVEL + MOVER + game, "Thing.rect", 3)

    def test_flags_name_the_player_and_the_solids(self):
        game = """
first, second = Thing(60, 200, 20, 30), Thing(200, 200, 20, 30)
for way, jumps in frames():
    first.step(way, jumps, group)
    second.step(0, False, group)
"""
        self.record(LEVEL + MOVER + game, "--player", "second", "--solids", "berries")
        self.assertEqual((self.last_centre(), self.report("check")["platforms"]), ((210, 265), 2))
        self.assertEqual(self.report("check", "--player", "second")["player"], self.report("check")["player"])
        self.record(LEVEL + MOVER + game, "--player", "third", "--solids", "rocks")
        notes = " ".join(self.report("check")["notes"])
        self.assertIn("Nothing called `third`", notes)
        self.assertIn("Nothing called `rocks`", notes)


class Libraries(GameTest):
    PLAIN = LEVEL + MOVER + "thing = Thing(60, 200, 20, 30)\nfor keys in frames():\n    thing.step(*keys, group)\n"

    def test_a_game_that_jumps_on_a(self):
        self.write(LOOP.replace("K_SPACE", "K_a"), "loop.py")
        self.expect(self.PLAIN, "Thing.rect", 3)
        scene = self.folder / "scene.toml"
        subprocess.run([FRAMESTEP, "export", self.recording, "--to", scene], check=True, capture_output=True)
        self.assertEqual([scene.read_text().count(f'"{key}"') for key in ("left", "right", "jump")], [1, 1, 2])

    @unittest.skipUnless(hasattr(pygame, "Window"), "only pygame-ce has Window")
    def test_a_window_that_flips_itself(self):
        opening = "window = pygame.Window(size=(480, 320))\nscreen = window.get_surface()"
        loop = LOOP.replace("screen = pygame.display.set_mode((480, 320))", opening)
        self.write(loop.replace("pygame.display.flip()", "window.flip()"), "loop.py")
        self.expect(self.PLAIN, "Thing.rect", 3)

    @unittest.skipUnless(importlib.util.find_spec("pgzero"), "Pygame Zero is not installed")
    def test_pygame_zero_with_pgzrun_and_as_mu_has_it(self):
        game = """
import pygame
WIDTH, HEIGHT = 480, 320
alien, frame = Actor("alien", (70, 215)), 0
alien.fall = 0
stones = [Rect(0, 280, 480, 40), Actor("alien", (400, 100))]

def update():
    global frame
    frame += 1
    if frame == 20:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0))
    if frame == 50:
        exit()
    if keyboard.right:
        alien.x += 3
    alien.fall += 1
    alien.y += alien.fall
    for stone in stones:
        if alien.colliderect(stone):
            alien.bottom, alien.fall = stone.top, 0

def draw():
    alien.draw()
"""
        (self.folder / "images").mkdir()
        pygame.image.save(pygame.Surface((20, 30)), str(self.folder / "images" / "alien.png"))
        for text in (game, f"import pgzrun\n{game}\npgzrun.go()\n"):
            self.write(text)
            done = self.python(RECORDER, "game.py", "--to", self.recording)
            self.assertNotRegex(done.stderr, "Framestep|Traceback")
            summary = self.report("check")
            self.assertEqual((summary["player"], summary["velocity"][1]), ("Actor.rect", "self.fall"))
            self.assertEqual((self.last_centre(), self.symptoms()), ((70 + 29 * 3, 265), {}))
            self.assertEqual(summary["platforms"], 2)


class PlantedBugs(GameTest):
    GAME = LEVEL + MOVER + "thing = Thing(60, 250, 20, 30)\nfor keys in frames():\n    thing.step(*keys, group)\n"

    def plant(self, old, new, symptoms, solids=3):
        self.assertIn(old, self.GAME)
        self.expect(self.GAME.replace(old, new), "Thing.rect", solids, symptoms)

    def test_none(self):
        self.plant("", "", {})

    def test_a_fall_through_the_only_floor_that_is_never_hit(self):
        game = (
            self.GAME.replace("min(self.fall + 1, 9)", "self.fall + 17")
            .replace("60, 250", "60, 200")
            .replace("280, 480, 40", "282, 480, 2")
        )
        self.expect(game, "Thing.rect", 3, {"tunnelled": "self.rect.y += self.fall"})

    def test_a_stop_without_a_snap(self):
        game = """
box, fall = pygame.Rect(60, 200, 20, 30), 0
for way, jumps in frames():
    box.x += way
    fall += 1
    if box.collidelist(stones) != -1:
        fall = 0
    box.y += fall
"""
        self.expect(LEVEL + game, "box", 3, {"inside": "box.y += fall"})

    def test_a_speed_that_is_never_reset(self):
        self.plant("            self.fall = 0\n\n", "\n", {"speed-builds-up": "self.rect.bottom = stone.rect.top"})

    def test_a_wall_that_is_taken_for_a_floor(self):
        walls = self.GAME[self.GAME.index("        for stone") : self.GAME.index("        self.fall = -10")]
        game = self.GAME.replace(walls, "").replace("self.fall > 0", "self.fall >= 0")
        self.expect(game, "Thing.rect", 3, {"lifted": "self.rect.bottom = stone.rect.top"})

    def test_a_fraction_that_is_lost(self):
        self.plant("self.rect.x += 3 * way", "self.rect.x += 0.4 * way", {"fraction-lost": "self.rect.x += 0.4 * way"})

    def test_a_ceiling_that_keeps_the_speed(self):
        game = self.GAME.replace("(400, 100, 60, 20)", "(0, 215, 280, 20)").replace(
            "            self.fall = 0\n\n", "\n"
        )
        game = game.replace("= stone.rect.top\n", "= stone.rect.top\n                self.fall = 0\n")
        self.expect(game, "Thing.rect", 3, {"stuck-to-ceiling": "self.rect.top = stone.rect.bottom"})

    def test_a_wall_that_stops_the_fall(self):
        game = self.GAME.replace("(300, 180, 40, 100)", "(225, 100, 40, 180)")
        game = game.replace("= stone.rect.left\n", "= stone.rect.left\n                self.fall = 0\n")
        self.expect(game, "Thing.rect", 3, {"stuck-to-wall": "self.rect.y += self.fall"})

    def test_a_bullet_with_no_keys(self):
        game = """
wall, shot = pygame.Rect(200, 0, 4, 300), pygame.Rect(10, 100, 6, 6)
for _ in range(12):
    shot.x += 50
    if shot.colliderect(wall):
        shot.right = wall.left
    pygame.display.flip()
"""
        self.expect(game, "shot", 1, {"tunnelled": "shot.x += 50"})

    def test_floats_that_are_not_put_back_with_their_rect_in_a_world_that_scrolls(self):
        game = """
class Runner:
    def __init__(self):
        self.x = 60.0
        self.rect = pygame.Rect(self.x, 250, 20, 30)

runner, tiles = Runner(), [(None, stone) for stone in stones]
for way, jumps in frames(135):
    runner.x += 3.5 * way
    runner.rect = pygame.Rect(runner.x, runner.rect.y, 20, 30)
    for tile in tiles:
        if tile[1].colliderect(runner.rect):
            runner.rect.right = tile[1].left
    scroll = min(0, 100 - runner.rect.x)
    runner.x += scroll
    runner.rect.x += scroll
    for tile in tiles:
        tile[1][0] += scroll
"""
        self.record(LEVEL + game)
        self.assertEqual((self.report("check")["platforms"], list(self.symptoms())), (3, ["tunnelled"]))
        self.assertEqual(self.last_centre(), (70 + 350, 265))
