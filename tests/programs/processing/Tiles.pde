// A correct sketch, with classes, vectors, a grid and positions at the centre.
int[][] grid = {{0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 1, 0, 0, 0}, {0, 0, 0, 0, 1, 0, 0, 0}, {1, 1, 1, 1, 1, 1, 1, 1}};
ArrayList<Block> blocks = new ArrayList<Block>();
Hero hero = new Hero();

class Block {
  PVector pos = new PVector(40, 20);
  float size = 40;

  boolean overlaps(Block other) {
    float reach = (size + other.size) / 2;
    return abs(pos.x - other.pos.x) < reach && abs(pos.y - other.pos.y) < reach;
  }
}

class Hero extends Block {
  private PVector vel = new PVector();

  void update() {
    vel.y += 0.5f;
    pos.y += vel.y;
    for (Block block : blocks) {
      if (!overlaps(block)) continue;
      pos.y = block.pos.y + (pos.y < block.pos.y ? -30 : 30);
      vel.y = 0;
    }
    pos.x += vel.x;
    for (Block block : blocks) {
      if (overlaps(block)) pos.x = block.pos.x + (pos.x < block.pos.x ? -30 : 30);
    }
  }
}

public void setup() {
  rectMode(CENTER);
  hero.size = 20;
  for (int row = 0; row < grid.length; row++) {
    for (int column = 0; column < grid[row].length; column++) {
      Block block = new Block();
      block.pos.set(column * 40 + 20, row * 40 + 20);
      if (grid[row][column] > 0) blocks.add(block);
    }
  }
}

public void draw() {
  hero.update();
  println(frameCount, hero.pos.x, hero.pos.y);
  framestep(hero, blocks);
}

public void keyPressed() {
  if (keyCode == RIGHT) hero.vel.x = 4;
  if (keyCode == LEFT) hero.vel.x = -4;
  if (key == ' ') hero.vel.y = -7;
}

public void keyReleased() {
  if (keyCode == RIGHT || keyCode == LEFT) hero.vel.x = 0;
}
