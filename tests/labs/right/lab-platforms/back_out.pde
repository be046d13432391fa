final float TOP_SPEED = 8, NUDGE = 0.25;

boolean blocked(Sprite s, ArrayList<Sprite> walls) {
  int i = 0;
  while (i < walls.size() && !checkCollision(s, walls.get(i))) i++;
  return i < walls.size();
}

void resolvePlatformCollisions(Sprite s, ArrayList<Sprite> walls) {
  s.center_x += s.change_x;
  while (blocked(s, walls)) s.center_x -= Math.signum(s.change_x) * NUDGE;
  s.change_y = min(s.change_y + GRAVITY, TOP_SPEED);
  s.center_y += s.change_y;
  if (blocked(s, walls)) {
    do {
      s.center_y += s.change_y > 0 ? -NUDGE : NUDGE;
    } while (blocked(s, walls));
    s.change_y = 0;
  }
}

boolean isOnPlatforms(Sprite s, ArrayList<Sprite> walls) {
  float before = s.center_y;
  s.center_y += 29;
  boolean found = blocked(s, walls);
  s.center_y = before;
  return found;
}
