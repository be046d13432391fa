package labs;

import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.DoublePredicate;
import processing.core.PVector;

/** The four labs' checks on one compiled sketch. Boxes are left, top, width and height. */
public class Checks {
  static final double CLOSE = 0.001;
  static final int LOOP_TURNS = 20_000;
  static final float[] FAR = {3000, 3000, 50, 50}, FLOOR = {0, 200, 400, 50}, CEILING = {0, 0, 400, 50};
  static final float[] RIGHT = {200, -400, 50, 1000}, LEFT = {0, -400, 50, 1000}, THIN = {20, -20, 4, 40};
  static int turns;

  record After(double left, double top, double changeY, Object result) {}

  final Class<?> sketchClass;
  final List<String> failed = new ArrayList<>();
  Object sketch;

  Checks(Class<?> sketchClass) {
    this.sketchClass = sketchClass;
  }

  public static void countTurn() {
    if (++turns > LOOP_TURNS) throw new IllegalStateException("out of work");
  }

  List<String> failedIn(String lab) {
    switch (lab) {
      case "lab-platforms" -> platforms();
      case "lab-substeps" -> substeps();
      case "lab-segment" -> segment();
      case "lab-swept" -> swept();
      default -> throw new IllegalArgumentException(lab);
    }
    return failed;
  }

  void platforms() {
    check("falls", () -> {
      After[] path = move(100, 100, 0, 0, 3, FAR);
      double first = path[0].top - 100, second = path[1].top - path[0].top, third = path[2].top - path[1].top;
      return second > first + CLOSE && third >= second - CLOSE && Arrays.stream(path).allMatch(s -> near(s.left, 100));
    });
    check("walks", () -> near(move(100, 100, 4, 0, 1, FAR)[0].left, 104) && near(move(100, 100, -4, 0, 1, FAR)[0].left, 96));
    check("floor", () -> {
      After[] path = move(100, 167, 0, 8, 10, FLOOR);
      boolean isStopped = path[0].changeY < 8 - CLOSE && near(path[9].changeY, path[0].changeY);
      return isStopped && Arrays.stream(path).allMatch(s -> near(s.top, 170));
    });
    check("ceiling", () -> {
      After[] path = move(100, 52, 0, -12, 3, CEILING);
      return near(path[0].top, 50) && path[2].top > 50 + CLOSE;
    });
    check("right-wall", () -> near(move(168, 0, 4, 0, 1, RIGHT)[0].left, 170));
    check("left-wall", () -> near(move(52, 0, -4, 0, 1, LEFT)[0].left, 50));
    check("wall-while-falling", () -> near(move(170, 0, 4, 0, 5, RIGHT)[4].top, move(170, 0, 4, 0, 5, FAR)[4].top)
        && near(move(50, 0, -4, 0, 5, LEFT)[4].top, move(50, 0, -4, 0, 5, FAR)[4].top));
    check("seam", () -> {
      float[][] tiles = new float[8][];
      Arrays.setAll(tiles, i -> box(50 * i, 200, 50, 50));
      After[] path = move(10, 170, 4, 0, 30, tiles);
      for (int i = 0; i < 30; i++) if (!near(path[i].left, 14 + 4 * i) || !near(path[i].top, 170)) return false;
      return true;
    });
    check("probe-ground", () -> probe(100, 170, FLOOR).result.equals(true));
    check("probe-air", () -> probe(100, 140, FLOOR).result.equals(false) && probe(170, 0, RIGHT).result.equals(false)
        && probe(100, 50, CEILING).result.equals(false));
    check("probe-restores", () -> {
      After on = probe(100, 170, FLOOR), above = probe(100, 140, FLOOR);
      return near(on.left, 100) && near(on.top, 170) && near(above.left, 100) && near(above.top, 140);
    });
  }

  void substeps() {
    shot("free-flight", box(0, 0, 6, 6), 50, FAR, false, left -> near(left, 50));
    shot("thin-wall", box(0, 0, 6, 6), 50, THIN, true, left -> left < 24 - CLOSE);
    shot("leftwards", box(40, 0, 6, 6), -50, THIN, true, left -> left > 14 + CLOSE);
    shot("just-under-two-steps", box(0, 0, 2, 2), 15, box(4, -20, 10, 40), true, left -> true);
    shot("still", box(0, 0, 6, 6), 0, THIN, false, left -> near(left, 0));
  }

  void segment() {
    line("through", 0, 10, 200, 20, true);
    line("leftwards", 200, 10, 0, 20, true);
    line("vertical", 110, -50, 110, 100, true);
    line("too-short", 0, 10, 80, 10, false);
    line("beside", 0, 60, 200, 60, false);
    line("behind", 150, 10, 250, 10, false);
  }

  void swept() {
    sweep("head-on", 0, 35, 80, 0, 0.25);
    sweep("leftwards", 90, 35, -80, 0, 0.5);
    sweep("falling", 35, 0, 0, 50, 0.4);
    sweep("diagonal", 0, 5, 40, 40, 0.5);
    sweep("too-far", 0, 35, 10, 0, 1);
    sweep("moving-away", 0, 35, -80, 0, 1);
    sweep("far-above", 0, -200, 80, 0, 1);
    sweep("past-a-corner", 0, 0, 100, 25, 1);
  }

  After[] move(float left, float top, float changeX, float changeY, int count, float[]... walls) throws Exception {
    return calls("resolvePlatformCollisions", box(left, top, 30, 30), changeX, changeY, count, walls);
  }

  After probe(float left, float top, float[] wall) throws Exception {
    return calls("isOnPlatforms?", box(left, top, 30, 30), 0, 0, 1, wall)[0];
  }

  void shot(String name, float[] start, float speed, float[] wall, boolean hits, DoublePredicate ends) {
    check(name, () -> {
      After after = calls("moveBullet", start, speed, 0, 1, wall)[0];
      return after.result.equals(hits) && ends.test(after.left);
    });
  }

  void line(String name, float x1, float y1, float x2, float y2, boolean hits) {
    check(name, () -> {
      Method function = afresh("segmentRectIntersect");
      Object rect = sprite(function.getParameterTypes()[2], box(100, 0, 20, 40));
      return function.invoke(sketch, new PVector(x1, y1), new PVector(x2, y2), rect).equals(hits);
    });
  }

  void sweep(String name, float left, float top, float changeX, float changeY, double time) {
    check(name, () -> {
      Method function = afresh("swept(Aabb|AABB)");
      Class<?> kind = function.getParameterTypes()[0];
      Object mover = sprite(kind, box(left, top, 10, 10)), target = sprite(kind, box(30, 30, 20, 20));
      return near(((Number) function.invoke(sketch, mover, new PVector(changeX, changeY), target)).doubleValue(), time);
    });
  }

  After[] calls(String name, float[] start, float changeX, float changeY, int count, float[]... boxes) throws Exception {
    Method function = afresh(name);
    Class<?> kind = function.getParameterTypes()[0];
    Object own = sprite(kind, start);
    ArrayList<Object> walls = new ArrayList<>();
    for (float[] box : boxes) walls.add(sprite(kind, box));
    field(kind, "change_y").set(own, changeY);
    After[] path = new After[count];
    for (int call = 0; call < count; call++) {
      field(kind, "change_x").set(own, changeX);
      Object result = function.invoke(sketch, own, walls);
      double x = field(kind, "center_x").getDouble(own), y = field(kind, "center_y").getDouble(own);
      double fall = field(kind, "change_y").getDouble(own);
      if (!Double.isFinite(x + y + fall + field(kind, "change_x").getDouble(own))) {
        throw new IllegalStateException("the sprite is nowhere");
      }
      path[call] = new After(x - start[2] / 2, y - start[3] / 2, fall, result);
    }
    return path;
  }

  /** Starts the sketch again, and finds the function whose name fits the pattern. */
  Method afresh(String pattern) throws Exception {
    turns = 0;
    sketch = open(sketchClass.getDeclaredConstructor()).newInstance();
    return open(Arrays.stream(sketchClass.getDeclaredMethods()).filter(m -> m.getName().matches(pattern)).findAny().get());
  }

  /** Made with no constructor, which may need an image. */
  Object sprite(Class<?> kind, float[] box) throws Exception {
    Object made = ((sun.misc.Unsafe) field(sun.misc.Unsafe.class, "theUnsafe").get(null)).allocateInstance(kind);
    for (Field field : kind.getDeclaredFields()) if (field.getType() == sketchClass) open(field).set(made, sketch);
    field(kind, "center_x").set(made, box[0] + box[2] / 2);
    field(kind, "center_y").set(made, box[1] + box[3] / 2);
    field(kind, "w|width").set(made, box[2]);
    field(kind, "h|height").set(made, box[3]);
    return made;
  }

  void check(String name, Callable<Boolean> holds) {
    try {
      if (!holds.call()) failed.add(name);
    } catch (Exception error) {
      failed.add(name);
    }
  }

  static Field field(Class<?> kind, String names) {
    List<String> any = List.of(names.split("\\|"));
    return open(Arrays.stream(kind.getDeclaredFields()).filter(field -> any.contains(field.getName())).findAny().get());
  }

  static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }

  static float[] box(float... numbers) {
    return numbers;
  }

  static boolean near(double got, double wanted) {
    return Math.abs(got - wanted) <= CLOSE;
  }
}
