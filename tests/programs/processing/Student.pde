// A sketch as a course has students write it, with names that the pasted code must keep clear of or rely on.
final static float GRAVITY = 0.6f, JUMP_SPEED = 14, MOVE_SPEED = 5;
ArrayList<Sprite> platforms;

public class Sprite {
  PImage image;
  float center_x, center_y, change_x, change_y, w = 24, h = 32;

  public void display() { image(image, center_x, center_y, w, h); }
  public void move() { center_x += change_x; }
  float getLeft() { return center_x - w / 2; }
  float getTop() { return center_y - h / 2; }
  void setRight(float right) { center_x = right - w / 2; }
  void setBottom(float bottom) { center_y = bottom - h / 2; }

  // PASTE HERE
}
