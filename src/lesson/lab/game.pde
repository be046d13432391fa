Sprite player;
ArrayList<Sprite> walls = new ArrayList<Sprite>();
boolean left_is_down, right_is_down, jump_is_down, jump_was_down;

void setup() {
  size(WINDOW_SIZE);
  rectMode(CENTER);
  noStroke();
  player = new Sprite(PLAYER_BOX);
  WALL_LIST
}

void draw() {
  int direction = (right_is_down ? 1 : 0) - (left_is_down ? 1 : 0);
  playFrame(player, walls, direction, jump_is_down && !jump_was_down);
  jump_was_down = jump_is_down;

  background(255);
  fill(120);
  for (Sprite wall : walls) rect(wall.center_x, wall.center_y, wall.w, wall.h);
  fill(30, 100, 220);
  rect(player.center_x, player.center_y, player.w, player.h);
}

void keyPressed() { noteKey(true); }
void keyReleased() { noteKey(false); }

void noteKey(boolean is_down) {
  if (keyCode == LEFT) left_is_down = is_down;
  if (keyCode == RIGHT) right_is_down = is_down;
  if (key == ' ') jump_is_down = is_down;
}
