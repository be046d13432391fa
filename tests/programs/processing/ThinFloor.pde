// A first sketch, in plain numbers. Nothing caps the fall, so one step jumps clean over the thin board.
float x = 50, y = 0, vx, vy;
float[][] walls = {{0, 255, 400, 4}, {0, 300, 400, 100}};

public void draw() {
  x += vx;
  vy += 2;
  y += vy;
  for (float[] wall : walls) {
    if (x + 10 > wall[0] && x < wall[0] + wall[2] && y + 10 > wall[1] && y < wall[1] + wall[3]) {
      y = wall[1] - 10;
      vy = 0;
    }
  }
  println(frameCount, x + 5, y + 5);
  framestep(x, y, 10, 10, walls);
}

public void keyPressed() {
  if (keyCode == RIGHT) vx = 3;
  if (keyCode == LEFT) vx = -3;
  if (key == ' ') vy = -10;
}

public void keyReleased() {
  if (keyCode == RIGHT || keyCode == LEFT) vx = 0;
}
