// Prints what --trace does, and then the same with every sprite on each row.
public class EverySprite {
  public static void main(String[] args) {
    Game.main(new String[] {"--trace"});
    System.out.println();
    // This is the second run, so it shows too that restarting forgets the first.
    for (Game.restart(); Game.frame <= Game.FRAMES; Game.next_frame()) {
      StringBuilder row = new StringBuilder().append(Game.frame);
      for (Game.Sprite s : Game.sprites)
        for (double value : new double[] {s.center_x, s.center_y, s.change_x, s.change_y})
          row.append(',').append(value);
      System.out.println(row);
    }
    System.out.println();
  }
}
