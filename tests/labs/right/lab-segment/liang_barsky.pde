boolean segmentRectIntersect(PVector p1, PVector p2, Sprite rect) {
  float dx = p2.x - p1.x, dy = p2.y - p1.y;
  float[] p = {-dx, dx, -dy, dy};
  float[] q = {p1.x - rect.getLeft(), rect.getRight() - p1.x, p1.y - rect.getTop(), rect.getBottom() - p1.y};
  float enter = 0, leave = 1;
  for (int i = 0; i < p.length; i++) {
    if (p[i] == 0) {
      if (q[i] < 0) return false;
    } else if (p[i] < 0) {
      enter = max(enter, q[i] / p[i]);
    } else {
      leave = min(leave, q[i] / p[i]);
    }
  }
  return enter <= leave;
}
