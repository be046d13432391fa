import processing.awt.PGraphicsJava2D;
import processing.core.PApplet;

// Gives each of p0.Driver, p1.Driver and so on a canvas with no window, and runs it.
public class Sketches {
  public static void main(String[] args) throws ReflectiveOperationException {
    for (int index = 0; index < Integer.parseInt(args[0]); index++) {
      PApplet sketch = (PApplet) Class.forName("p" + index + ".Driver").getConstructor().newInstance();
      sketch.g = new PGraphicsJava2D();
      sketch.g.setParent(sketch);
      sketch.g.setSize(8, 8);
      sketch.g.beginDraw();
      ((Runnable) sketch).run();
      System.out.println();
    }
  }
}
