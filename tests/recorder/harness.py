"""Writes a small game to a folder, plays it with scripted keys under the recorder, and asks Framestep about it."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

from facts import Facts

ROOT = Path(__file__).resolve().parents[2]
FRAMESTEP = os.environ.get("FRAMESTEP", str(ROOT / "target" / "debug" / "framestep"))
HEADLESS = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": "1"}

# The tests run the one file that students are given.
HANDOUT = tempfile.TemporaryDirectory()
atexit.register(HANDOUT.cleanup)
RECORDER = Path(HANDOUT.name, "framestep_record.py")
subprocess.run([FRAMESTEP, "recorder", "pygame", "--to", RECORDER], check=True, capture_output=True)

# Every game imports this. `frames()` gives each frame's way along x, and whether jump was pressed.
LOOP = """
import pygame

pygame.init()
screen = pygame.display.set_mode((480, 320))
SCRIPT = {
    30: (pygame.K_RIGHT, True), 70: (pygame.K_SPACE, True), 75: (pygame.K_SPACE, False),
    130: (pygame.K_RIGHT, False), 140: (pygame.K_LEFT, True), 160: (pygame.K_SPACE, True),
    165: (pygame.K_SPACE, False), 200: (pygame.K_LEFT, False),
}


def frames(count=240):
    held = set()
    for frame in range(count):
        if frame % 240 in SCRIPT:
            key, is_down = SCRIPT[frame % 240]
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN if is_down else pygame.KEYUP, key=key))
        jumps = False
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN:
                held.add(event.key)
                jumps = event.key == pygame.K_SPACE
            elif event.type == pygame.KEYUP:
                held.discard(event.key)
        yield (pygame.K_RIGHT in held) - (pygame.K_LEFT in held), jumps
        pygame.display.flip()
"""


class GameTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.recording = self.folder / "run.framestep"
        self.write(LOOP, "loop.py")

    def write(self, text, name="game.py"):
        (self.folder / name).write_text(textwrap.dedent(text), encoding="utf-8")

    def python(self, *words, **options):
        command = [sys.executable, *map(str, words)]
        return subprocess.run(
            command, cwd=self.folder, env=HEADLESS, capture_output=True, text=True, check=False, **options
        )

    def record(self, text, *flags):
        self.write("import pygame\nfrom loop import frames, screen\n" + textwrap.dedent(text))
        done = self.python(RECORDER, self.folder / "game.py", "--to", self.recording, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def entries(self):
        return [json.loads(line) for line in self.recording.read_text().splitlines()]

    def facts(self):
        return Facts(self.entries())

    def sources(self):
        return {entry["path"]: entry["text"] for entry in self.entries() if "path" in entry}

    def report(self, command, *flags):
        words = [FRAMESTEP, command, self.recording, "--format", "json", *flags]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def symptoms(self):
        """The first of each kind, with the text of its line."""
        found = {}
        for symptom in self.report("diagnose")["symptoms"]:
            lines = (self.folder / symptom["file"]).read_text().splitlines() if symptom["line"] else None
            found.setdefault(symptom["kind"], lines and lines[symptom["line"] - 1].strip())
        return found

    def expect(self, text, player, solids, symptoms=None, flags=()):
        done = self.record(text, *flags)
        self.assertNotRegex(done.stderr, "Framestep|Traceback")
        summary = self.report("check")
        self.assertEqual((summary["player"], summary["platforms"]), (player, solids), summary["groups"])
        self.assertEqual(self.symptoms(), symptoms or {})
        return summary

    def last_centre(self):
        sprite = self.report("run")["lanes"][0]["frames"][-1]["sprites"][0]
        return sprite["center_x"], sprite["center_y"]
