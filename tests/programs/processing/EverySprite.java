// Calls setup and draw as Processing does, and prints every sprite until the scene starts again.
public class Driver extends Jump implements Runnable {
  public void frameRate(float rate) {}

  public void run() {
    setup();
    do {
      String row = "" + frameCount;
      for (Sprite s : SPRITES) {
        // As doubles, so that every bit shows.
        for (double number : new double[] {s.center_x, s.center_y, s.change_x, s.change_y}) row += "," + number;
      }
      System.out.println(row);
      frameCount++;
      g.resetMatrix();
      draw();
    } while (frameCount > 0);
  }
}
