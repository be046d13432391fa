"""A recording holds every box of a game, and what the game's lines did."""

import subprocess
import sys
import unittest

from harness import FRAMESTEP, RECORDER, GameTest

SHOOTER = """
ship, shots = pygame.Rect(100, 290, 20, 20), []
aliens = [pygame.Rect(30 * index, 100, 20, 20) for index in range(COUNT)]
ground = 300
for frame, (way, jumps) in enumerate(frames(60)):
    if frame in (2, 6):
        shot = pygame.Rect(95 if frame == 2 else 112, 280, 4, 8)
        shots.append(shot)
    for shot in shots[:]:
        shot.y -= 10
        for alien in aliens[:]:
            if shot.colliderect(alien) and alien.width > 0:
                aliens.remove(alien)
                shots.remove(shot)
    height = 299.5 - abs(frame - 41)
    if frame > 3 and height == ground:
        print("landed")
    for box in [ship, *shots, *aliens]:
        pygame.draw.rect(screen, "red", box)
"""


class Boxes(GameTest):
    def test_shots_are_born_and_die(self):
        self.record(SHOOTER.replace("COUNT", "8"))
        facts = self.facts()
        # The first shot is at 270 on frame 2, and at 110 on frame 18. The second passes between two aliens.
        self.assertEqual(facts.lives("shots"), [(2, 18), (6, 59)])
        self.assertEqual(facts.lives("aliens"), [(0, 59)] * 3 + [(0, 18)] + [(0, 59)] * 4)
        self.assertEqual(facts.last_boxes("ship"), [[100, 290, 20, 20]])

    def test_numbers_in_lists_that_a_function_draws_and_another_tests(self):
        self.record("""
picture = pygame.Surface((20, 10))
foeX, foeY, shotX, shotY = [50, 150], [40, 60], 150, 200

def show(x, y):
    screen.blit(picture, (x + 4, y))

def isCollision(ax, ay, bx, by):
    distance = ((ax - bx) ** 2 + (ay - by) ** 2) ** 0.5
    return distance < 9

for _ in frames(20):
    shotY -= 8
    for i in range(2):
        foeY[i] += 1
        collision = isCollision(foeX[i], foeY[i], shotX, shotY)
        show(foeX[i], foeY[i])
    show(shotX, shotY)
""")
        facts = self.facts()
        self.assertEqual(facts.last_boxes("foeX"), [[54, 60, 20, 10], [154, 80, 20, 10]])
        tests = facts.steps("collision = isCollision(foeX[i], foeY[i], shotX, shotY)", 15)
        self.assertEqual(
            [(len(test["hit"]), test["how"], test["inner"]) for test in tests], [(0, "own", 2), (1, "own", 2)]
        )
        self.assertEqual({tests[1]["of"], tests[1]["with"]}, {facts.ids("foeX")[1], *facts.ids("shotX")})
        self.assertEqual(facts.steps("return distance < 9", 15)[1]["values"], {"distance": 4, "9": 9})

    def test_centres_circles_and_what_is_only_drawn(self):
        self.record("""
class Ball:
    def __init__(self):
        self.x, self.y, self.radius = 100, 100, 5

class Bat:
    def __init__(self):
        self.x, self.y, self.w, self.h = 200, 200, 40, 10

ball, bat = Ball(), Bat()
for frame, _ in enumerate(frames(10)):
    ball.x += 2
    pygame.draw.circle(screen, "red", (ball.x, ball.y), ball.radius)
    pygame.draw.rect(screen, "red", (bat.x - bat.w / 2, bat.y - bat.h / 2, bat.w, bat.h))
    pygame.draw.rect(screen, "red", (3 * frame, 2 * 150, 8, 8))
""")
        facts = self.facts()
        self.assertEqual(facts.last_boxes("ball") + facts.last_boxes("bat"), [[115, 95, 10, 10], [180, 195, 40, 10]])
        self.assertEqual((facts.lives("drawn"), facts.last_boxes("drawn")), ([(0, 9)], [[27, 300, 8, 8]]))

    @unittest.skipIf(sys.version_info < (3, 9), "exported programs need Python 3.9")
    def test_each_methods_export_has_its_sprite_and_its_platforms(self):
        ending = "\n    frames_left = globals().get('frames_left', 43) - 1\n    frames_left or sys.exit()\n"
        for method in ("discrete", "substep", "segment", "swept", "mask"):
            with self.subTest(method):
                game = self.folder / "game.py"
                export = [FRAMESTEP, "export", "landing", "--method", method, "--to", game]
                subprocess.run(export, check=True, capture_output=True)
                game.write_text(game.read_text().replace("clock.tick(", "min(1, ").rstrip() + ending)
                self.assertEqual(self.python(RECORDER, game, "--to", self.recording).stderr, "")
                facts = self.facts()
                last = facts.boxes[max(facts.boxes)]
                _, _, top, _, height = last.pop(facts.guess["player"])
                group, _, floor, _, _ = max(last.values(), key=lambda box: box[3])
                self.assertEqual(len(last), game.read_text().count('),  # "'))
                # The segment method stops the centre.
                self.assertAlmostEqual(top + (height / 2 if method == "segment" else height), floor, delta=1)
                self.assertIn(group, facts.guess["solid"] + facts.guess["mask"])


class Lines(GameTest):
    TEST = "shot.colliderect(alien) and alien.width > 0"

    def test_a_hit_has_its_pass_and_values_and_misses_are_counted(self):
        for count in (8, 400):
            self.record(SHOOTER.replace("COUNT", str(count)))
            facts = self.facts()
            shot, alien = facts.ids("shots")[0], facts.ids("aliens")[3]
            first, hit = [step for step in facts.steps(self.TEST, 18) if step["of"] == shot]
            self.assertEqual((first["tested"], first["hit"], first["parts"]), (count, [], [False, None]))
            self.assertEqual((hit["tested"], hit["hit"], hit["parts"], hit["is"]), (0, [alien], [True, True], True))
            self.assertEqual(hit["values"], {"shot": [shot], "alien": [alien], "alien.width": 20, "0": 0})
            passes = [(step.get("passes"), step.get("pass")) for step in facts.steps("aliens[:]", 18)]
            self.assertEqual(passes[:3], [(count, None), (None, 1), (None, 4)])
            move = facts.steps("shot.y -= 10", 18)[0]
            self.assertEqual((move["of"], move["box"], move["by"]), (shot, [95, 110, 4, 8], [0, -10]))

    def test_the_totals_have_what_never_ran_and_the_nearest_miss(self):
        self.record(SHOOTER.replace("COUNT", "8"))
        facts = self.facts()
        self.assertEqual(facts.never(), ['print("landed")'])
        landed = facts.condition("frame > 3 and height == ground")
        nearest = {"frame": 41, "values": [299.5, 300]}
        self.assertEqual((landed["true"], landed["false"]), (0, 60))
        self.assertEqual(landed["parts"], [{"true": 56, "false": 4}, {"true": 0, "false": 56, "nearest": nearest}])
        self.assertEqual(facts.steps("ground = 300", 0)[0]["stored"], [300])

    def test_counts_are_exact_past_the_quota(self):
        self.record("""
box = pygame.Rect(0, 0, 5, 5)
for _ in frames(5):
    box.x += 1
    for n in range(1000):
        if n % 2 == 0 or not (n % 3 == 0 and n > 500):
            continue
        if n == 801:
            break
""")
        condition = self.facts().condition("n % 2 == 0 or not (n % 3 == 0 and n > 500)")
        counts = [(part["true"] // 5, part["false"] // 5) for part in (condition, *condition["parts"])]
        self.assertEqual(counts, [(751, 51), (401, 401), (134, 267), (51, 83)])

    def test_the_player_is_traced_in_a_crowd_that_is_not(self):
        self.record("""
class Thing:
    def __init__(self):
        self.rect = pygame.Rect(0, 0, 5, 5)

    def step(self, way):
        self.rect.x += way

crowd, player = [Thing() for _ in range(300)], Thing()
for way, _ in frames(50):
    for thing in crowd:
        thing.step(1)
    player.step(way)
""")
        facts = self.facts()
        moves = facts.steps("self.rect.x += way", 49)
        self.assertLess(len(moves), 100)
        self.assertEqual(moves[-1]["of"], facts.guess["player"])
        self.assertEqual(facts.last_boxes("crowd"), [[50, 0, 5, 5]] * 300)

    def test_a_crash_has_its_line_its_values_and_its_frame_so_far(self):
        self.record(SHOOTER.replace("COUNT", "8").replace("30 * index, 100", "4 * index + 80, 100"))
        facts, end = self.facts(), self.entries()[-1]
        shot = facts.ids("shots")[0]
        self.assertEqual(
            (facts.lines[0][end["line"] - 1].strip(), end["values"]), ("shots.remove(shot)", {"shot": [shot]})
        )
        self.assertEqual([step["about"] for step in facts.steps("shots.remove(shot)", max(facts.boxes))], [[shot]])

    def test_no_other_key_and_nothing_typed_is_kept(self):
        self.record("""
def remember(code):
    last = code
    return last

box, name, scores = pygame.Rect(0, 0, 5, 5), "", {}
for frame in range(12):
    box.x += 1
    letter = "mummy"[frame % 5]
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=ord(letter), unicode=letter))
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN:
            pressed = event.key
            kept = remember(pressed)
            if pressed == pygame.K_y:
                name += event.unicode
            if event.unicode == "u":
                name += event.unicode * 2
    scores[name] = pygame.Rect(0, 9, 5, 5)
    scores[name].x += 1
    pygame.display.flip()
""")
        facts = self.facts()
        written = [entry for entry in self.entries() if not {"source", "format"} & set(entry)]
        self.assertNotRegex(str([{**entry, "ms": 0} for entry in written]), r"\b(109|117|121)\b|uu")
        self.assertEqual(facts.steps("pressed == pygame.K_y") + facts.steps('event.unicode == "u"'), [])
        self.assertEqual(facts.condition("pressed == pygame.K_y")["true"], 2)


class Replays(GameTest):
    GAME = """
import random, sys, time
import pygame
pygame.init()
pygame.display.set_mode((480, 320))
box, clock, began = pygame.Rect(0, 0, 5, 5), pygame.time.Clock(), time.time()
pygame.time.set_timer(pygame.USEREVENT, 20)
for frame in range(int(sys.argv[1])):
    if frame == 5 and "keys" in sys.argv:
        for key in (pygame.K_RIGHT, pygame.K_RETURN):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(3, 4), button=1))
    kinds = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.USEREVENT)
    events = [(e.type, getattr(e, "key", 0), getattr(e, "pos", 0)) for e in pygame.event.get() if e.type in kinds]
    box.x += random.randrange(9)
    print(events, box, clock.tick(random.choice([90, 200])), pygame.time.get_ticks(), time.time() - began)
    pygame.display.flip()
"""

    def play(self, to, *words):
        self.write(self.GAME)
        return self.python(RECORDER, "game.py", "--to", to, *words)

    def test_keys_events_clock_and_chance_are_played_back_to_the_old_end(self):
        old = self.play("old.framestep", "--key", "RETURN", "--", 30, "keys")
        new = self.play(self.recording, "--replay", "old.framestep", "--", 1000)
        self.assertIn("(768, 13, 0)", old.stdout)
        old_frames, new_frames = ([line for line in run.stdout.splitlines() if line[0] == "["] for run in (old, new))
        self.assertEqual((new_frames[:30], new.stderr), (old_frames, ""))
        self.assertEqual(max(self.facts().boxes), 29)

    def test_a_replay_says_when_the_old_run_had_a_key_that_was_not_kept(self):
        self.play("old.framestep", "--", 10, "keys")
        new = self.play(self.recording, "--replay", "old.framestep", "--", 10)
        self.assertNotIn("(768, 13, 0)", new.stdout)
        self.assertIn("keys that a recording does not keep", self.facts().guess["notes"][0])

    def test_refusals_name_their_cause(self):
        self.write('{"format":"framestep-recording","version":1}\n', "first.framestep")
        for old, to, cause in [
            ("missing.framestep", "new.framestep", "no recording called missing.framestep"),
            ("first.framestep", "new.framestep", "holds no keys and clock to replay"),
            ("first.framestep", "first.framestep", "would replace first.framestep"),
        ]:
            done = self.play(to, "--replay", old, "--", 5)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)
