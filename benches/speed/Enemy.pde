class Enemy extends Sprite {
  PImage[] walkLeft, walkRight, current;
  float leftEnd, rightEnd;
  int frame, index, health = 3;

  Enemy(PImage picture, float leftEnd, float rightEnd) {
    super(picture, leftEnd, 100);
    this.leftEnd = leftEnd;
    this.rightEnd = rightEnd;
    walkLeft = new PImage[4];
    walkRight = new PImage[4];
    for (int i = 0; i < 4; i++) {
      walkLeft[i] = loadImage("left" + i + ".png");
      walkRight[i] = loadImage("right" + i + ".png");
    }
    current = walkRight;
    change_x = 2;
  }

  // Walks to and fro between its two ends.
  void update() {
    center_x += change_x;
    if (getLeft() <= leftEnd) {
      setLeft(leftEnd);
      change_x *= -1;
    } else if (getRight() >= rightEnd) {
      setRight(rightEnd);
      change_x *= -1;
    }
    current = change_x > 0 ? walkRight : walkLeft;
    if (++frame % 5 == 0) index = (index + 1) % current.length;
    picture = current[index];
  }

  void show() {
    super.show();
    fill(255, 0, 0);
    rect(getLeft(), getTop() - 8, w * health / 3.0, 4);
  }
}
