import processing.event.KeyEvent;

// Walks right, jumps, walks left and quits, through Processing's own queue of events. The argument is the sketch's folder.
public class Driver extends Jump {
  public static void main(String[] args) {
    runSketch(new String[] {"--sketch-path=" + args[0], "Driver"}, new Driver());
  }

  static final char JUMP_KEY = ' ';

  void hold(int key, int code, int from, int to) {
    if (frameCount != from && frameCount != to) return;
    postEvent(new KeyEvent(null, 0, frameCount == from ? KeyEvent.PRESS : KeyEvent.RELEASE, 0, (char) key, code));
  }

  public void draw() {
    super.draw();
    hold(CODED, RIGHT, 25, 60);
    hold(JUMP_KEY, Character.toUpperCase(JUMP_KEY), 40, 45);
    hold(CODED, LEFT, 75, 90);
    if (frameCount == 100) exit();
  }
}
