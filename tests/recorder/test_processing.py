"""The Processing tab records several boxes. tests/programs/processing_tab.rs plays whole sketches in a window."""

import os
import shutil
import subprocess
import unittest

from harness import ROOT, GameTest

CORE = os.environ.get("PROCESSING_CORE", "")
SKETCH = """
import processing.core.*;
import java.util.ArrayList;

public class Shots extends PApplet {
  class Thing {
    float x, y, w = 4, h = 8;
  }

  public static void main(String[] folder) {
    new Shots().play(folder[0]);
  }

  void play(String folder) {
    g = new PGraphics();
    Thing ship = new Thing();
    ArrayList<Thing> bullets = new ArrayList<Thing>();
    for (frameCount = 1; frameCount <= 10; frameCount++) {
      if (frameCount == 2 || frameCount == 4) bullets.add(new Thing());
      if (frameCount == 6) bullets.remove(0);
      for (Thing bullet : bullets) bullet.y -= 5;
      ship.x += 2;
      framestepAlso("bullets", bullets);
      framestepAlso("ball", 100 + frameCount, 50, 10, 10);
      framestep(ship);
    }
  }

  public java.io.File sketchFile(String name) {
    return new java.io.File(name).getAbsoluteFile();
  }

TAB
}
"""


@unittest.skipUnless(CORE and shutil.which("javac"), "needs a JDK and Processing's core.jar")
class Tab(GameTest):
    def test_bullets_are_born_and_die_and_keep_their_ids(self):
        self.write(SKETCH.replace("TAB", (ROOT / "recorder" / "Framestep.pde").read_text()), "Shots.java")
        path = os.pathsep.join([".", CORE])
        compile_it = ["javac", "-Xlint:all,-options,-path,-classfile,-serial", "-Werror", "-cp", path, "Shots.java"]
        for words in (compile_it, ["java", "-Djava.awt.headless=true", "-cp", path, "Shots", "."]):
            done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.recording = self.folder / "Shots.framestep"
        facts = self.facts()
        self.assertEqual(facts.lives("bullets"), [(2, 5), (4, 10)])
        self.assertEqual(facts.last_boxes("bullets"), [[0, -35, 4, 8]])
        self.assertEqual(facts.last_boxes("ball") + facts.last_boxes("player"), [[110, 50, 10, 10], [20, 0, 4, 8]])
