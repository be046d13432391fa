float sweptAABB(Sprite mover, PVector velocity, Sprite target) {
  float[][] boxes = {{mover.center_x, mover.center_y}, {target.center_x, target.center_y}};
  float[] reach = new float[] {(mover.w + target.w) * 0.5, (mover.h + target.h) * 0.5};
  float[] speed = velocity.array();
  double best = 1;
  for (int axis = 0; axis < 2; axis++) {
    if (speed[axis] == 0) continue;
    int other = (axis + 1) % 2;
    float face = boxes[1][axis] - Math.signum(speed[axis]) * reach[axis];
    float time = (face - boxes[0][axis]) / speed[axis];
    float aside = boxes[0][other] + speed[other] * time - boxes[1][other];
    if (time >= 0 && time < best && abs(aside) < reach[other]) best = time;
  }
  return (float) best;
}
