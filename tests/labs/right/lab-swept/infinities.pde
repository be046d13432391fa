class Span {
  float from, to;

  Span(float apart, float reach, float speed) {
    float a = (apart - reach) / speed, b = (apart + reach) / speed;
    this.from = min(a, b);
    this.to = max(a, b);
  }
}

float sweptAabb(Sprite mover, PVector velocity, Sprite target) {
  Span x = new Span(target.center_x - mover.center_x, (mover.w + target.w) / 2, velocity.x);
  Span y = new Span(target.center_y - mover.center_y, (mover.h + target.h) / 2, velocity.y);
  float time = max(x.from, y.from);
  return time >= 0 && time < min(x.to, y.to, 1) ? time : 1;
}
