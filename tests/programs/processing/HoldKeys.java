// Holds each frame's keys on the sketch, and prints where its player is.
public class Driver extends Jump implements Runnable {
  static final String[] NAMES = {"LEFT", "RIGHT", "SPACE"};
  static final int[] CODES = {LEFT, RIGHT, ' '};

  void report() {
    System.out.println(frameCount + "," + player.center_x + "," + player.center_y + "," + player.change_x + "," + player.change_y);
  }

  public void run() {
    setup();
    report();
    String[] frames = HELD_KEYS;
    for (int frame = 0; frame < frames.length; frame++) {
      for (int index = 0; index < NAMES.length; index++) {
        keyCode = CODES[index];
        key = keyCode == ' ' ? ' ' : (char) CODED;
        boolean was = frame > 0 && frames[frame - 1].contains(NAMES[index]), is = frames[frame].contains(NAMES[index]);
        boolean stays = frame + 1 < frames.length && frames[frame + 1].contains(NAMES[index]);
        // A held key repeats, and a press of one frame is over before that frame runs.
        if (is) keyPressed();
        if (is ? !was && !stays : was) keyReleased();
      }
      frameCount++;
      g.resetMatrix();
      draw();
      report();
    }
  }
}
