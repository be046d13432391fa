float sweptAabb(Sprite a, PVector v, Sprite b) {
  float xEntry = Float.NEGATIVE_INFINITY, xExit = Float.POSITIVE_INFINITY;
  float yEntry = -Float.MAX_VALUE, yExit = Float.MAX_VALUE;
  if (v.x != 0) {
    xEntry = (v.x > 0 ? b.getLeft() - a.getRight() : b.getRight() - a.getLeft()) / v.x;
    xExit = (v.x > 0 ? b.getRight() - a.getLeft() : b.getLeft() - a.getRight()) / v.x;
  } else if (a.getRight() <= b.getLeft() || a.getLeft() >= b.getRight()) {
    return 1;
  }
  if (v.y != 0) {
    yEntry = (v.y > 0 ? b.getTop() - a.getBottom() : b.getBottom() - a.getTop()) / v.y;
    yExit = (v.y > 0 ? b.getBottom() - a.getTop() : b.getTop() - a.getBottom()) / v.y;
  } else if (a.getBottom() <= b.getTop() || a.getTop() >= b.getBottom()) {
    return 1;
  }
  float entry = Math.max(xEntry, yEntry);
  if (entry > Math.min(xExit, yExit) || entry < 0 || entry > 1) return 1.0;
  return entry;
}
