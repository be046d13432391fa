boolean moveBullet(Sprite bullet, ArrayList<Sprite> walls) {
  PVector velocity = new PVector(bullet.change_x, bullet.change_y);
  int count = int(velocity.mag() / MAX_STEP) + 1;
  PVector step = PVector.div(velocity, count);
  while (count-- > 0) {
    bullet.center_x += step.x;
    bullet.center_y += step.y;
    ArrayList<Sprite> hits = checkCollisionList(bullet, walls);
    if (hits.isEmpty()) continue;
    if (step.x > 0) bullet.setRight(hits.get(0).getLeft());
    else bullet.setLeft(hits.get(0).getRight());
    return true;
  }
  return false;
}
