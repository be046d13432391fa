// Plays the course of feel.rs with pasted physics, called as its opening comment says.
public class PastedFeel {
  public static void main(String[] args) {
    Sprite player = new Sprite();
    player.w = player.h = 20;
    player.center_x = 10;
    player.center_y = 90;
    Sprite.add_platform(-20, 100, 40, 10);
    Sprite.add_platform(-500, 140, 1000, 40);
    Sprite.add_platform(130, 0, 40, 140);
    String[] frames = HELD_KEYS;
    for (int frame = 0; frame <= frames.length; frame++) {
      System.out.println(frame + "," + player.center_x + "," + player.center_y + "," + player.change_x + "," + player.change_y);
      String held = frame < frames.length ? frames[frame] : "", before = frame > 0 ? frames[frame - 1] : "";
      Sprite.Keys keys = new Sprite.Keys();
      keys.direction = (held.contains("RIGHT") ? 1 : 0) - (held.contains("LEFT") ? 1 : 0);
      keys.jump_pressed = held.contains("SPACE") && !before.contains("SPACE");
      keys.jump_released = before.contains("SPACE") && !held.contains("SPACE");
      player.update(keys);
    }
    System.out.println();
  }
}
