// Records your game for Framestep. Put this file in your sketch's folder, and add one line at the end of draw():
//
//   framestep(x, y, w, h, walls);     or, if the player is an object:     framestep(player, walls);
//
// Play until it goes wrong, close the game, and open the .framestep file in the sketch's folder with Framestep.
//
// walls is an ArrayList or an array. Each wall is {x, y, w, h} or an object. For a grid, use framestepTiles(grid, 50).
// An object needs fields such as x and y, center_x and center_y or a PVector pos, and w and h or size.
// x and y may be the top left corner or the centre.
//
// To record more boxes, name each one or each list just before that line. With no walls, end with framestep(player).
//
//   framestepAlso("bullets", bullets);     framestepAlso("ball", ballX, ballY, 10, 10);

FramestepRecorder framestepRecorder = new FramestepRecorder(this);

void framestep(float x, float y, float w, float h, Object walls) {
  framestepRecorder.record(new float[] {x, y, w, h}, this, walls);
}

void framestep(Object player, Object walls) {
  framestepRecorder.record(player, player, walls);
}

void framestep(Object player) {
  framestep(player, null);
}

void framestepAlso(String name, Object boxes) {
  framestepRecorder.others.put(name, boxes);
}

void framestepAlso(String name, float x, float y, float w, float h) {
  framestepAlso(name, new float[] {x, y, w, h});
}

// The walls of grid[row][column], where every number above 0 is solid.
ArrayList<float[]> framestepTiles(int[][] grid, float size) {
  return framestepRecorder.tiles(grid, size);
}

public class FramestepRecorder {
  final int MOST_FRAMES = 100000;
  final int MOST_LETTERS = 30000000;
  final int MOST_GROUPS = 200;
  final String[] POSITIONS = {
    "center_x center_y", "centerx centery", "x y", "pos.x pos.y", "position.x position.y", "location.x location.y",
    "loc.x loc.y", "xpos ypos", "posx posy", "left top"
  };
  final String[] SIZES = {"w h", "width height", "size.x size.y", "size size", "sizex sizey", "wide high", "s s",
    "diameter diameter"};

  // Only keys that games are steered with, so that nothing typed is kept.
  final int[] KEY_CODES = {
    PConstants.LEFT, PConstants.RIGHT, PConstants.UP, PConstants.DOWN, ' ', 'A', 'D', 'W', 'S', 'Q', 'Z', 'X', 'C', 'J', 'K'
  };
  final String[] KEY_NAMES = {"left", "right", "up", "down", "space", "a", "d", "w", "s", "q", "z", "x", "c", "j", "k"};

  final PApplet sketch;
  java.io.PrintWriter file;
  boolean stopped;
  // What x and y are taken for where their names do not say. Framestep corrects it from where the player rests.
  boolean assumesCenter;
  boolean hasAssumed;
  int firstFrame, frames, letters, lastMillis, lastId;
  float[] lastBox;
  float lastMove;
  java.util.Set<Integer> held = new java.util.HashSet<Integer>();
  // The other boxes of this frame, and the groups' names. The walls are group 0, and the player is box 0 of group 1.
  java.util.Map<String, Object> others = new java.util.LinkedHashMap<String, Object>();
  java.util.List<String> groups = new java.util.ArrayList<String>();
  // The boxes' ids on this frame and on the one before.
  java.util.Map<Object, Integer> ids, lastIds = new java.util.IdentityHashMap<Object, Integer>();
  java.util.Map<String, String> lastPlaces = new java.util.HashMap<String, String>();
  java.util.Map<String, String> lastFields = new java.util.HashMap<String, String>();

  FramestepRecorder(PApplet sketch) {
    this.sketch = sketch;
  }

  ArrayList<float[]> tiles(int[][] grid, float size) {
    ArrayList<float[]> tiles = new ArrayList<float[]>();
    float inset = takesCenters() ? size / 2 : 0;
    for (int row = 0; row < grid.length; row++) {
      for (int column = 0; column < grid[row].length; column++) {
        float side = grid[row][column] > 0 ? size : 0;
        tiles.add(new float[] {column * size + inset, row * size + inset, side, side});
      }
    }
    return tiles;
  }

  // It is settled on the first frame, so that all the frames are written alike.
  boolean takesCenters() {
    if (frames == 0) {
      assumesCenter = sketch.g.rectMode == PConstants.CENTER || sketch.g.imageMode == PConstants.CENTER;
    }
    return assumesCenter;
  }

  // If anything goes wrong here, the game goes on.
  void record(Object player, Object owner, Object walls) {
    if (stopped) return;
    try {
      hasAssumed = false;
      float[] box = boxOf(player);
      String playerAnchor = assumption();
      java.util.Map<String, String> places = new java.util.LinkedHashMap<String, String>();
      places.put("0", "[1," + written(box) + "]");
      ids = new java.util.IdentityHashMap<Object, Integer>();
      ids.put(player, 0);
      addBoxes(walls, 0, places, new int[] {0});
      if (file == null) begin(playerAnchor, assumption());
      for (String name : others.keySet()) addGroup(name, places);
      others.clear();
      writeFrame(box, numbersOf(owner), places);
      if (frames >= MOST_FRAMES || letters >= MOST_LETTERS) throw new IllegalStateException("the recording is full");
    } catch (RuntimeException problem) {
      System.err.println("Framestep has stopped recording: " + problem.getMessage() + ".");
      stopped = true;
    }
  }

  void addGroup(String name, java.util.Map<String, String> places) {
    int known = groups.lastIndexOf(name), group = known < 2 ? groups.size() : known;
    if (group >= MOST_GROUPS) throw new IllegalArgumentException("framestepAlso was given too many names");
    int before = places.size();
    addBoxes(others.get(name), group, places, new int[] {0});
    // An empty list does not yet show what its x and y are.
    String anchor = assumption();
    if (group == groups.size() && places.size() > before) declare("group", group, name, anchor);
  }

  void declare(String kind, int number, String name, String anchor) {
    if (kind.equals("group")) groups.add(name);
    String word = "\"" + String.valueOf(name).replaceAll("[^\\p{L}\\p{N}_]+", "_") + "\"";
    write("{\"" + kind + "\":" + number + ",\"name\":" + word + ",\"words\":[" + word + "]" + anchor + "}");
  }

  // The key for a declaration, if a box that was read since the last call had to be assumed.
  String assumption() {
    String text = hasAssumed ? ",\"assumed\":\"" + (assumesCenter ? "center" : "corner") + "\"" : "";
    hasAssumed = false;
    return text;
  }

  void begin(String playerAnchor, String wallAnchor) {
    String name = sketch.getClass().getSimpleName();
    java.io.File path = sketch.sketchFile(name + ".framestep");
    for (int number = 2; path.exists(); number++) path = sketch.sketchFile(name + "-" + number + ".framestep");
    file = PApplet.createWriter(path);
    write("{\"format\":\"framestep-recording\",\"version\":2,\"game\":\"" + name + ".pde\",\"library\":\"Processing\"}");
    declare("group", 0, "walls", wallAnchor);
    declare("group", 1, "player", playerAnchor);
    declare("actor", 0, "player", playerAnchor);
    write("{\"guess\":{\"player\":0,\"solid\":[0]}}");
    firstFrame = sketch.frameCount;
    sketch.registerMethod("keyEvent", this);
    sketch.registerMethod("dispose", this);
    System.out.println("Framestep is recording to " + path);
  }

  public void keyEvent(processing.event.KeyEvent event) {
    if (event.getAction() == processing.event.KeyEvent.PRESS) held.add(event.getKeyCode());
    if (event.getAction() == processing.event.KeyEvent.RELEASE) held.remove(event.getKeyCode());
  }

  public void dispose() {
    if (!stopped) write("{\"end\":\"quit\"}");
    file.close();
  }

  void write(String line) {
    letters += line.length();
    file.print(line + "\n");
    file.flush();
  }

  void writeFrame(float[] box, java.util.Map<String, Float> numbers, java.util.Map<String, String> places) {
    java.util.Map<String, String> fields = new java.util.LinkedHashMap<String, String>();
    for (String name : numbers.keySet()) fields.put(name, numbers.get(name).toString());

    // A sudden leap is a restart, in which the player did not pass what lies between.
    float move = lastBox == null ? 0 : PApplet.dist(box[0], box[1], lastBox[0], lastBox[1]);
    boolean isNew = frames > 1 && move > 2 * (lastMove + PApplet.max(box[2], box[3], 25));
    int now = sketch.millis();
    write("{\"frame\":" + (firstFrame + frames) + ",\"ms\":" + (now - lastMillis) + ",\"keys\":[" + keys()
      + "],\"boxes\":{" + changes(lastPlaces, places) + "},\"actors\":{\"0\":{\"fields\":{"
      + changes(lastFields, fields) + "}" + (isNew ? ",\"new\":true" : "") + "}}}");
    frames++;
    lastBox = box;
    lastMove = isNew ? 0 : move;
    lastMillis = now;
    lastPlaces = places;
    lastIds = ids;
    lastFields = fields;
  }

  String keys() {
    java.util.List<String> names = new java.util.ArrayList<String>();
    for (int i = 0; i < KEY_CODES.length; i++) {
      if (held.contains(KEY_CODES[i])) names.add("\"" + KEY_NAMES[i] + "\"");
    }
    return String.join(",", names);
  }

  String changes(java.util.Map<String, String> before, java.util.Map<String, String> now) {
    java.util.List<String> parts = new java.util.ArrayList<String>();
    for (String name : now.keySet()) {
      if (!now.get(name).equals(before.get(name))) parts.add("\"" + name + "\":" + now.get(name));
    }
    for (String name : before.keySet()) {
      if (!now.containsKey(name)) parts.add("\"" + name + "\":null");
    }
    return String.join(",", parts);
  }

  // Rows of numbers may be made anew each frame, so a new one is known by its place in the list.
  void addBoxes(Object boxes, int group, java.util.Map<String, String> places, int[] rowCount) {
    if (boxes instanceof Object[]) {
      for (Object box : (Object[]) boxes) addBoxes(box, group, places, rowCount);
    } else if (boxes instanceof Iterable) {
      for (Object box : (Iterable<?>) boxes) addBoxes(box, group, places, rowCount);
    } else if (boxes != null) {
      boolean isRow = boxes.getClass().isArray();
      Object identity = isRow ? ("row " + rowCount[0]++ + " of " + group).intern() : boxes;
      Integer id = lastIds.containsKey(boxes) ? lastIds.get(boxes) : lastIds.get(identity);
      float[] box = boxOf(boxes);
      if (box[2] == 0 || box[3] == 0 || ids.containsKey(boxes)) return;
      if (id == null || places.containsKey(id.toString())) id = ++lastId;
      ids.put(boxes, id);
      ids.put(identity, id);
      places.put(id.toString(), "[" + group + "," + written(box) + "]");
    }
  }

  String written(float[] box) {
    String text = box[0] + "," + box[1] + "," + box[2] + "," + box[3];
    if (!Float.isFinite(box[0] + box[1] + box[2] + box[3])) throw new IllegalArgumentException("a box is at " + text);
    return text;
  }

  // Left, top, width and height.
  float[] boxOf(Object thing) {
    if (thing == null) throw new IllegalArgumentException("the player is null");
    float[] box = new float[4];
    String xName = "x";
    if (thing.getClass().isArray()) {
      if (java.lang.reflect.Array.getLength(thing) != 4) {
        throw new IllegalArgumentException("a box is not {x, y, w, h}. For a grid of tiles, pass framestepTiles(grid, size)");
      }
      for (int i = 0; i < 4; i++) box[i] = ((Number) java.lang.reflect.Array.get(thing, i)).floatValue();
    } else {
      java.util.Map<String, Float> numbers = new java.util.TreeMap<String, Float>(String.CASE_INSENSITIVE_ORDER);
      numbers.putAll(numbersOf(thing));
      String[] position = pairIn(numbers, POSITIONS, thing), size = pairIn(numbers, SIZES, thing);
      box = new float[] {numbers.get(position[0]), numbers.get(position[1]), numbers.get(size[0]), numbers.get(size[1])};
      xName = position[0];
    }
    boolean isNamed = xName.startsWith("center") || xName.equals("left");
    boolean isCentered = isNamed ? xName.startsWith("center") : takesCenters();
    hasAssumed |= !isNamed;
    return isCentered ? new float[] {box[0] - box[2] / 2, box[1] - box[3] / 2, box[2], box[3]} : box;
  }

  String[] pairIn(java.util.Map<String, Float> numbers, String[] pairs, Object thing) {
    for (String pair : pairs) {
      String[] names = pair.split(" ");
      if (numbers.containsKey(names[0]) && numbers.containsKey(names[1])) return names;
    }
    String wanted = pairs == SIZES ? "w and h" : "x and y";
    throw new IllegalArgumentException("a " + thing.getClass().getSimpleName() + " has no fields such as " + wanted
      + ". Add them, or pass numbers as {x, y, w, h}");
  }

  // Framestep works out which of them are the velocity.
  java.util.Map<String, Float> numbersOf(Object thing) {
    java.util.Map<String, Float> numbers = new java.util.LinkedHashMap<String, Float>();
    for (Class<?> kind = thing.getClass(); kind != null && kind != PApplet.class; kind = kind.getSuperclass()) {
      for (java.lang.reflect.Field field : kind.getDeclaredFields()) {
        Object value = valueOf(field, thing);
        if (value instanceof Number) addNumber(numbers, field.getName(), ((Number) value).floatValue());
        if (value instanceof PVector) {
          addNumber(numbers, field.getName() + ".x", ((PVector) value).x);
          addNumber(numbers, field.getName() + ".y", ((PVector) value).y);
        }
      }
    }
    return numbers;
  }

  void addNumber(java.util.Map<String, Float> numbers, String name, float value) {
    if (Float.isFinite(value) && !numbers.containsKey(name)) numbers.put(name, value);
  }

  // Null for one of Java's own private fields.
  Object valueOf(java.lang.reflect.Field field, Object thing) {
    try {
      if (!java.lang.reflect.Modifier.isPublic(field.getModifiers() & field.getDeclaringClass().getModifiers())) {
        field.setAccessible(true);
      }
      return field.get(thing);
    } catch (Exception refused) {
      return null;
    }
  }
}
