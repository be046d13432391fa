"""The game does not notice the recorder, and the recording survives whatever the game does."""

import ast
import os
import shutil
from unittest import mock

from harness import HEADLESS, RECORDER, GameTest

GAME = """
floor, hero, vy = pygame.Rect(0, 280, 480, 40), pygame.Rect(60, 200, 20, 30), 0
for frame, (way, jumps) in enumerate(frames(COUNT)):
    hero.x += way
    vy = -10 if jumps else vy + 1
    hero.y += vy
    if hero.colliderect(floor):
        hero.bottom, vy = floor.top, 0
    LAST
"""


def game(last="pass", count=240):
    return GAME.replace("LAST", last).replace("COUNT", str(count))


class Guarantees(GameTest):
    def assert_runs_as_without(self, text):
        recorded, plain = self.record(text), self.python(self.folder / "game.py")
        self.assertEqual((recorded.stdout, recorded.stderr), (plain.stdout, plain.stderr))
        return recorded

    def test_expressions_run_once_and_in_order_and_properties_are_left_alone(self):
        text = '''
"""Its own words."""
import enum, pickle, sys

def say(value):
    print("ran", value)
    return value

class Mood(enum.Enum):
    GLAD = 1

class Player:
    __slots__ = ("box", "__secret", "pair")
    size = [1, 2]
    size[0] += 1

    def __init__(self):
        self.box, self.__secret, self.pair = pygame.Rect(0, 0, 5, 5), 0, [0, 0]

    @property
    def rect(self):
        return say(self.box)

    def colliderect(self, other, *, how):
        return say(how)

    def step(self):
        self.rect.x += say(1)
        say(self.pair)[say(0)] = self.pair[say(1)] = say(7)
        self.pair[:] = [n for n in self.pair if self.box.colliderect(self.rect)]
        self.__secret += 1
        first, *self.pair = 1, 2, 3
        return self.colliderect(None, how=self.__secret) and self.box.colliderect(self)

player = pickle.loads(pickle.dumps(Player()))
for _ in frames(5):
    print(player.step(), list(Mood), Player.size, __name__, sys.argv[1:], sys.path[0])
    for once in iter([pygame.Rect(1, 2, 3, 4)]):
        print(once)
'''
        self.assertIn("ran 7", self.assert_runs_as_without(text).stdout)

    def test_a_traceback_is_the_games_own(self):
        self.write("def bump(box):\n    return box.colliderect('wall')\n", "rules.py")
        done = self.assert_runs_as_without("import rules\n" + game("frame < 50 or rules.bump(hero)"))
        self.assertIn('rules.py", line 2', done.stderr)
        self.assertRegex(self.report("check")["notes"][0], "at game.py line 12: TypeError.*raised in rules.py, line 2")
        self.assertEqual(self.report("check")["frames"], 50)

    def test_a_syntax_error_is_the_games_own(self):
        self.write("x = 1\ny = (\n", "rules.py")
        self.assert_runs_as_without("import rules\n")
        self.assertRegex(self.entries()[-1]["error"], r"^SyntaxError.*raised in rules.py, line 2")

    def test_no_file_changes_and_no_path_is_kept(self):
        self.record(game("frame < 50 or open(__file__ + '.missing')"))
        self.assertEqual(sorted(os.listdir(self.folder)), ["game.py", "loop.py", "run.framestep"])
        self.assertNotIn(str(self.folder), self.recording.read_text())

    def test_a_file_in_another_encoding_with_windows_line_ends(self):
        text = "# coding: cp1251\n# игра\nimport pygame\nfrom loop import frames\n" + game()
        (self.folder / "game.py").write_bytes(text.replace("\n", "\r\n").encode("cp1251"))
        self.python(RECORDER, "game.py", "--to", self.recording)
        self.assertIn("# игра\n", self.sources()["game.py"])
        self.assertEqual(self.last_centre(), (110, 265))

    def test_the_game_goes_on_when_the_recorder_fails(self):
        done = self.record(game("frame == 60 and setattr(__framestep__.recorder, 'stage', None)") + "print('over')")
        self.assertIn("over", done.stdout)
        self.assertEqual(done.stderr.count("The recorder stopped on frame 60"), 1)
        summary = self.report("check")
        self.assertEqual((summary["frames"], summary["platforms"]), (59, 1))
        self.assertIn("The recorder stopped on frame 60", summary["notes"][0])

    def test_a_game_that_is_killed_leaves_its_frames(self):
        self.write("import os, pygame\nfrom loop import frames\n" + game("frame == 100 and os._exit(9)"))
        self.python(RECORDER, "game.py", "--to", self.recording)
        summary = self.report("check")
        self.assertEqual((summary["frames"], summary["player"], summary["platforms"]), (99, "hero", 1))

    def test_two_flips_are_one_frame_and_a_pause_is_short(self):
        pause = "for _ in range(1000 if frame == 50 else 0): pygame.event.get(); pygame.display.flip()"
        self.record(game("pygame.display.update()\n    " + pause))
        self.assertLess(self.report("check")["frames"], 240 + 125)
        self.assertEqual(self.last_centre(), (110, 265))

    def test_a_long_session_keeps_its_end(self):
        shorten = "__import__('sys').modules['framestep_record'].FRAMES_IN_PART = 100\n"
        self.record(shorten + game(count=1200))
        self.assertEqual(list(self.facts().details), list(range(1000, 1200)))
        summary = self.report("check")
        self.assertEqual((summary["first_frame"], summary["frames"], summary["platforms"]), (700, 499, 1))
        self.assertIn("only its last minutes", " ".join(summary["notes"]))
        self.assertEqual(self.last_centre(), (270, 265))

    def test_a_move_pixel_by_pixel_is_capped(self):
        self.record(game("for way in [1, -1] * 500: hero.x += way", count=10))
        facts = self.facts()
        moves = facts.steps("hero.x += way", 9)
        self.assertLess(len(moves), 120)
        self.assertIn(moves[-1]["at"], facts.details[9]["dropped"])
        self.assertEqual(facts.details[9]["partial"], facts.ids("hero"))

    def test_run_from_an_editor_it_finds_the_game_beside_it(self):
        self.write("import pygame\nfrom loop import frames\n" + game())
        shutil.copy(RECORDER, self.folder)
        (self.folder / "other.py").write_text("# display.set_mode\n")
        for name in ("game.framestep", "game-2.framestep"):
            self.assertIn(name, self.python(RECORDER.name, input="nothing\ngame\n").stdout)
            self.recording = self.folder / name
            self.assertEqual(self.report("check")["platforms"], 1)

    def test_run_from_an_editor_it_asks_unless_one_file_starts_all_the_others(self):
        for name in (RECORDER.name, "framestep_record (1).py"):
            shutil.copy(RECORDER, self.folder / name)
        # It is loop.py that opens the window.
        self.write("import pygame\nfrom loop import frames\n" + game())
        self.assertIn("game.framestep", self.python(RECORDER.name, input="").stdout)
        self.write("import game\n", "try_it.py")
        self.write("if __name__ == '__main__':\n    import loop\n")
        self.assertIn("Which file starts your game?", self.python(RECORDER.name, input="").stdout)

    def test_a_game_gets_its_own_modules_whatever_they_are_called(self):
        shutil.copy(RECORDER, self.folder)
        for name in ("token", "random", "copy", "select", "json", "tokenize", "argparse", "dataclasses"):
            with self.subTest(name):
                self.write("MINE = 7\n", f"{name}.py")
                self.write(f"import {name}\nprint({name}.MINE)\nimport pygame\nfrom loop import frames\n" + game())
                if self.python("game.py").returncode == 0:
                    for recorder in (RECORDER, RECORDER.name):
                        done = self.python(recorder, "game.py", "--to", self.recording)
                        self.assertEqual((done.returncode, done.stdout[:2], done.stderr), (0, "7\n", ""))
                        self.assertEqual(self.last_centre(), (110, 265))
                else:
                    self.assertNotEqual(name, "argparse", "only a name that pygame needs may fail alone")
                (self.folder / f"{name}.py").unlink()

    def test_objects_end_when_they_would_without_it(self):
        text = """
class Loud:
    def __init__(self, name):
        self.name, self.parts = name, [0]

    def __del__(self):
        print("end of", self.name)

def lines():
    try:
        yield 1
    finally:
        print("closed")

def touch(box):
    local = Loud("a local beside a test")
    return box.colliderect(box)

def main():
    kept = Loud("a local of the loop")
    for _ in frames(2):
        pygame.event.get()
        player_sound = Loud("a player's")
        del player_sound
        Loud("a holder").parts[0] += 1
        try:
            Loud("a holder that fails").missing += 1
        except AttributeError:
            print(sorted(locals()))
        touch(pygame.Rect(0, 0, 5, 5))
        for _ in lines():
            break
        for _ in [Loud("one of a list")]:
            pass
        _ = print("frame")

main()
first = Loud("a global")
several = [Loud("one in a global")]
del first, several
print("over", [name for name in dir() if "framestep" in name])
"""
        self.assertIn("end of a global", self.assert_runs_as_without(text).stdout)

    def test_pygames_functions_do_not_become_methods(self):
        text = """
class Screen:
    flip, events = pygame.display.flip, pygame.event.get

    def present(self):
        "Its own."
        return self.flip(), self.events(), pygame.Rect(0, 0, 1, 1).colliderect(0, 0, 1, 1)

print(Screen().present()[::2], Screen.present.__doc__, pygame.display.flip.__name__)
"""
        self.assertIn("Its own. flip", self.assert_runs_as_without(text).stdout)

    def test_a_run_in_which_nothing_moves_replaces_no_recording(self):
        self.record(game())
        good = self.recording.read_bytes()
        idle = "import pygame\nfrom loop import frames\nhero = pygame.Rect(0, 0, 5, 5)\nlist(frames(5))"
        for text in ("def typo(:", "import pygame\npygame.innit()", idle):
            self.write(text, "typo.py")
            done = self.python(RECORDER, "typo.py", "--to", self.recording)
            self.assertEqual((done.returncode, self.recording.read_bytes()), (2, good))
            self.assertIn("run.framestep is left as it was", done.stderr)
        self.record(game(count=20))
        self.assertEqual((self.report("check")["frames"], self.report("check")["notes"]), (19, []))

    def test_only_the_games_own_files_that_moved_or_tested_a_box_are_held(self):
        outside = self.folder / "alice"
        outside.mkdir()
        (outside / "login.py").write_text("PASSWORD = 'hunter2'\ndef push(box):\n    box.x += 1\n")
        self.folder = self.folder / "cave"
        self.folder.mkdir()
        shutil.move(self.folder.parent / "loop.py", self.folder / "loop.py")
        self.write("KEY = 'sesame'\ndef slow(thing):\n    thing.vy = 0\n", "settings.py")
        self.write("def lands(box, floor):\n    return box.colliderect(floor)\n", "rules.py")
        start = f"import sys\nsys.path.append({str(outside)!r})\nimport login, rules, settings\n"
        start += "class Box(pygame.Rect): pass\n"
        last = "login.push(hero); rules.lands(hero, floor); settings.slow(hero)"
        self.record(start + game(last).replace("pygame.Rect(60", "Box(60"))
        self.assertEqual(sorted(self.sources()), ["game.py", "rules.py"])
        self.assertNotRegex(self.recording.read_text(), "hunter2|sesame|alice|login.py")
        self.assertEqual(self.last_centre(), (350, 265))

    def test_no_outside_path_and_no_user_name_is_kept(self):
        paths = [
            r"C:\Users\Alice Smith\Desktop\hero.png",
            "c:/users/ALICE SMITH/hero.png",
            r"\\school\pupils\Smith A\hero.png",
            r"D:\Year 9\Smith",
            "/home/asmith/hero.png",
            "../../Smith/hero.png",
            "~/Smith/hero.png",
            "made by asmith",
        ]
        with mock.patch.dict(HEADLESS, USERNAME="asmith"):
            self.record(f"PATHS = {paths!r}  # {paths[0]}\n" + game("assert frame < 8 /2/1, (PATHS, ' '.join(PATHS))"))
        self.assertNotRegex(self.recording.read_text(), "(?i)smith|alice|users|school|home")
        self.assertIn("'.../hero.png'", self.entries()[-1]["error"])
        self.assertIn("frame < 8 /2/1", self.sources()["game.py"])

    def test_no_two_of_the_joined_modules_define_one_name(self):
        names = []
        for node in ast.parse(RECORDER.read_text()).body:
            targets = [*getattr(node, "targets", []), *([node.target] if isinstance(node, ast.AnnAssign) else [])]
            names += [target.id for target in targets if isinstance(target, ast.Name)]
            names += [node.name] if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else []
        self.assertIn("Recorder", names)
        self.assertEqual([name for name in names if names.count(name) > 1], [])

    def test_refusals_name_their_cause(self):
        self.write("print('ran')")
        for words, status, cause in [
            (["missing.py"], 2, "no file called missing.py"),
            (["game.py", "--to", "loop.py"], 2, "loop.py is not a recording"),
            (["game.py", "--to", "nowhere/run.framestep"], 2, "No such file"),
        ]:
            done = self.python(RECORDER, *words)
            self.assertEqual((done.returncode, done.stdout), (status, ""))
            self.assertIn(cause, done.stderr)
        self.assertIn("pip install pygame-ce", self.python("-S", RECORDER, "game.py").stderr)
