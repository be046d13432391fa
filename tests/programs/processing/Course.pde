// A correct sketch as the course has it: sprites are centres, and A jumps. Its gravity hides PApplet's own g.
float g = 0.5f;
Sprite player = new Sprite(60, 40, 20, 30);
ArrayList<Sprite> walls = new ArrayList<Sprite>();

class Sprite {
  float center_x, center_y, change_x, change_y, w, h;

  Sprite(float x, float y, float w, float h) {
    center_x = x;
    center_y = y;
    this.w = w;
    this.h = h;
  }
}

public void setup() {
  for (int column = 0; column < 6; column++) walls.add(new Sprite(25 + 50 * column, 125, 50, 50));
}

public void draw() {
  player.change_y += g;
  player.center_y += player.change_y;
  if (player.center_y + 15 > 100) {
    player.center_y = 100 - 15;
    player.change_y = 0;
  }
  player.center_x += player.change_x;
  println(frameCount, player.center_x, player.center_y);
  framestep(player.center_x, player.center_y, player.w, player.h, walls);
}

public void keyPressed() {
  if (keyCode == RIGHT) player.change_x = 4;
  if (keyCode == LEFT) player.change_x = -4;
  if (key == 'a') player.change_y = -7;
}

public void keyReleased() {
  if (keyCode == RIGHT || keyCode == LEFT) player.change_x = 0;
}
