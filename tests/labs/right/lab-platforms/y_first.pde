public void resolvePlatformCollisions(Sprite s, ArrayList<Sprite> walls) {
  s.change_y += GRAVITY;
  s.center_y += s.change_y;
  for (Sprite wall : checkCollisionList(s, walls)) {
    if (s.change_y > 0) s.setBottom(wall.getTop());
    else if (s.change_y < 0) s.setTop(wall.getBottom());
    s.change_y = 0;
  }
  s.center_x += s.change_x;
  ArrayList<Sprite> hits = checkCollisionList(s, walls);
  if (hits.size() > 0) {
    Sprite wall = hits.get(0);
    if (s.change_x > 0) s.setRight(wall.getLeft());
    else s.setLeft(wall.getRight());
    s.change_x = 0;
  }
}

public boolean isOnPlatform(Sprite s, ArrayList<Sprite> walls) {
  Sprite feet = new Sprite(s.center_x, s.getBottom() + 1, s.w - 2, 2);
  return !checkCollisionList(feet, walls).isEmpty();
}
