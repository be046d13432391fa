final static float GRAVITY = .6;

class Sprite {
  float center_x, center_y, change_x, change_y, w, h;

  PVector depthIn(Sprite other) {
    float x = (w + other.w) / 2 - abs(center_x - other.center_x);
    float y = (h + other.h) / 2 - abs(center_y - other.center_y);
    return new PVector(x, y);
  }
}

void resolvePlatformCollisions(Sprite s, ArrayList<Sprite> walls) {
  s.center_y += s.change_y;
  for (Sprite wall : walls) {
    PVector depth = s.depthIn(wall);
    if (depth.x <= 0 || depth.y <= 0) continue;
    s.center_y = wall.center_y + (s.center_y < wall.center_y ? -1 : 1) * (s.h + wall.h) / 2;
    s.change_y = 0;
  }
  s.center_x += s.change_x;
  for (Sprite wall : walls) {
    PVector depth = s.depthIn(wall);
    if (depth.x > 0 && depth.y > 0) s.center_x += s.change_x > 0 ? -depth.x : depth.x;
  }
  s.change_y += GRAVITY;
}

boolean isOnPlatforms(Sprite s, ArrayList<Sprite> walls) {
  for (Sprite wall : walls) {
    PVector depth = s.depthIn(wall);
    if (depth.x > 0 && abs(depth.y) < 0.01 && wall.center_y > s.center_y) return true;
  }
  return false;
}
