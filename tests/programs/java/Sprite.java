// A student's own class, with no imports, and with names that the pasted code must keep clear of or rely on.
class Sprite {
  double center_x, center_y, change_x, change_y;
  double w = 24, h = 32, width, height;
  String name;

  double getTop() { return center_y - h / 2; }
  void setBottom(double bottom) { center_y = bottom - h / 2; }
  void move() { center_x += change_x; }
  void display() { System.out.println(name); }

  // PASTE HERE
}
