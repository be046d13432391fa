boolean moveBullet(Sprite bullet, ArrayList<Sprite> walls) {
  int steps = (int) Math.ceil(Math.abs(bullet.change_x) / MAX_STEP);
  for (int i = 1; i <= steps; ++i) {
    bullet.center_x += bullet.change_x / steps;
    for (int j = walls.size() - 1; j >= 0; j--) {
      if (checkCollision(bullet, walls.get(j))) return true;
    }
  }
  return false;
}
