final static float GRAVITY = 0.5f;
final static float MAX_STEP = 8;

class Sprite {
  float center_x, center_y, change_x, change_y, w, h;

  Sprite(float x, float y, float w, float h) {
    center_x = x;
    center_y = y;
    this.w = w;
    this.h = h;
  }

  float getLeft() { return center_x - w / 2; }
  float getRight() { return center_x + w / 2; }
  float getTop() { return center_y - h / 2; }
  float getBottom() { return center_y + h / 2; }
  void setLeft(float x) { center_x = x + w / 2; }
  void setRight(float x) { center_x = x - w / 2; }
  void setTop(float y) { center_y = y + h / 2; }
  void setBottom(float y) { center_y = y - h / 2; }
}

// Touching is not overlapping.
static boolean checkCollision(Sprite a, Sprite b) {
  boolean apart_in_x = a.getRight() <= b.getLeft() || a.getLeft() >= b.getRight();
  boolean apart_in_y = a.getBottom() <= b.getTop() || a.getTop() >= b.getBottom();
  return !apart_in_x && !apart_in_y;
}

static ArrayList<Sprite> checkCollisionList(Sprite s, ArrayList<Sprite> list) {
  ArrayList<Sprite> hits = new ArrayList<Sprite>();
  for (Sprite other : list)
    if (checkCollision(s, other)) hits.add(other);
  return hits;
}
