boolean segmentRectIntersect(PVector p1, PVector p2, Sprite rect) {
  PVector half = PVector.sub(p2, p1).mult(0.5);
  PVector middle = PVector.lerp(p1, p2, 0.5);
  middle.sub(rect.center_x, rect.center_y);
  if (abs(middle.x) >= rect.w / 2 + abs(half.x)) return false;
  if (abs(middle.y) >= rect.h / 2 + abs(half.y)) return false;
  double reach = (rect.w * abs(half.y) + rect.h * abs(half.x)) / 2;
  return abs(half.cross(middle).z) <= reach;
}
