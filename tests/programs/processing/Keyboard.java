import processing.event.KeyEvent;

// Plays the classroom jump in a real window, through Processing's own loop and queue of events.
public class Driver extends Jump {
  int drawn;

  public static void main(String[] args) {
    main(Driver.class.getName());
  }

  void send(int action, int key, int code) {
    postEvent(new KeyEvent(null, 0, action, 0, (char) key, code));
  }

  void report() {
    // The colour at the player's centre on the screen, unless the view has scrolled.
    int colour = get(round((player.center_x + 66.67f) * 1.8f), round((player.center_y - 37.5f) * 1.8f));
    System.out.println(round(player.center_x) + " " + round(player.center_y) + " " + hex(colour, 6));
  }

  public void draw() {
    super.draw();
    drawn++;
    if (drawn == 5 || drawn == 20) send(KeyEvent.PRESS, CODED, drawn == 5 ? RIGHT : LEFT);
    if (drawn == 15 || drawn == 23) send(KeyEvent.RELEASE, CODED, drawn == 15 ? RIGHT : LEFT);
    // Space is held for longer than a jump lasts, so the system repeats it.
    if (drawn >= 30 && drawn < 90) send(KeyEvent.PRESS, ' ', ' ');
    if (drawn == 90) send(KeyEvent.RELEASE, ' ', ' ');
    if (drawn == 91) send(KeyEvent.PRESS, ' ', ' ');
    if (drawn == 114) send(KeyEvent.PRESS, 'r', 'R');
    if (java.util.Arrays.asList(17, 53, 89, 114, 116).contains(drawn)) report();
    if (drawn == 116) exit();
  }
}
