// Plays the classroom jump with pasted physics, called as its opening comment says.
public class Driver extends Jump implements Runnable {
  public void run() {
    Sprite player = new Sprite();
    player.center_x = 32;
    player.center_y = 284;
    player.add_platform(-1000, 300, 6000, 40);
    for (int frame = 0; frame <= 56; frame++) {
      System.out.println(frame + "," + player.center_x + "," + player.center_y + "," + player.change_x + "," + player.change_y);
      Sprite.Keys keys = player.new Keys();
      keys.direction = 1;
      keys.arrows_changed = frame == 0;
      keys.jump_pressed = frame == 0;
      player.update(keys);
    }
  }
}
