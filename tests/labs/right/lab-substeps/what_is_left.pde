boolean moveBullet(Sprite b, ArrayList<Sprite> walls) {
  float left = b.change_x;
  boolean hit = false;
  while (left != 0 && !hit) {
    float step = constrain(left, -MAX_STEP, MAX_STEP);
    b.center_x += step;
    left -= step;
    hit = checkCollisionList(b, walls).size() > 0;
  }
  return hit;
}
