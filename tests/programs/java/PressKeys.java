import java.awt.event.KeyEvent;

// Sends key events to the game's panel, with no window, and prints where the player gets to.
public class PressKeys {
  static Game.Screen screen;

  static KeyEvent event(int code) {
    return new KeyEvent(screen, KeyEvent.KEY_PRESSED, 0, 0, code, KeyEvent.CHAR_UNDEFINED);
  }

  static void play(int frames) {
    for (int i = 0; i < frames; i++) screen.actionPerformed(null);
  }

  static void report() {
    System.out.println(Game.sprites.get(0).center_x + " " + Game.sprites.get(0).center_y);
  }

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    screen = new Game.Screen();
    Game.restart();
    play(10);  // the scene's own jump, which the first key cuts short

    screen.keyPressed(event(KeyEvent.VK_LEFT));
    play(2);
    screen.keyPressed(event(KeyEvent.VK_SPACE));
    play(1);
    report();

    // Space is still held when it lands, and repeats.
    screen.keyReleased(event(KeyEvent.VK_LEFT));
    play(100);
    screen.keyPressed(event(KeyEvent.VK_SPACE));
    play(1);
    report();

    // A tap between two frames still counts.
    screen.keyReleased(event(KeyEvent.VK_SPACE));
    screen.keyPressed(event(KeyEvent.VK_SPACE));
    screen.keyReleased(event(KeyEvent.VK_SPACE));
    play(1);
    report();

    screen.keyPressed(event(KeyEvent.VK_R));
    report();
  }
}
