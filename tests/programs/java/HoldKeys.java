import java.awt.event.KeyEvent;

// Holds each frame's keys on the game's panel, and prints what --trace would.
public class HoldKeys {
  static final String[] NAMES = {"LEFT", "RIGHT", "SPACE"};
  static final int[] CODES = {KeyEvent.VK_LEFT, KeyEvent.VK_RIGHT, KeyEvent.VK_SPACE};

  static void report() {
    Game.Sprite s = Game.sprites.get(0);
    System.out.println(Game.frame + "," + s.center_x + "," + s.center_y + "," + s.change_x + "," + s.change_y);
  }

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    Game.Screen screen = new Game.Screen();
    Game.restart();
    report();
    String[] frames = HELD_KEYS;
    for (int frame = 0; frame < frames.length; frame++) {
      for (int key = 0; key < NAMES.length; key++) {
        KeyEvent event = new KeyEvent(screen, KeyEvent.KEY_PRESSED, 0, 0, CODES[key], KeyEvent.CHAR_UNDEFINED);
        boolean was = frame > 0 && frames[frame - 1].contains(NAMES[key]), is = frames[frame].contains(NAMES[key]);
        boolean stays = frame + 1 < frames.length && frames[frame + 1].contains(NAMES[key]);
        // A held key repeats, and a press of one frame is over before that frame runs.
        if (is) screen.keyPressed(event);
        if (is ? !was && !stays : was) screen.keyReleased(event);
      }
      screen.actionPerformed(null);
      report();
    }
    System.out.println();
  }
}
