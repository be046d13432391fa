boolean lineLine(PVector a, PVector b, float x3, float y3, float x4, float y4) {
  float under = (y4 - y3) * (b.x - a.x) - (x4 - x3) * (b.y - a.y);
  float uA = ((x4 - x3) * (a.y - y3) - (y4 - y3) * (a.x - x3)) / under;
  float uB = ((b.x - a.x) * (a.y - y3) - (b.y - a.y) * (a.x - x3)) / under;
  return uA >= 0 && uA <= 1 && uB >= 0 && uB <= 1;
}

boolean segmentRectIntersect(PVector p1, PVector p2, Sprite rect) {
  float l = rect.getLeft(), r = rect.getRight(), t = rect.getTop(), b = rect.getBottom();
  if (p1.x > l && p1.x < r && p1.y > t && p1.y < b) return true;
  return lineLine(p1, p2, l, t, l, b) || lineLine(p1, p2, r, t, r, b)
    || lineLine(p1, p2, l, t, r, t) || lineLine(p1, p2, l, b, r, b);
}
