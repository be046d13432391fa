"""The course's collision routine, which interpreter.rs times in Framestep and in CPython."""

GRAVITY = 0.5


class Sprite:
    def __init__(self, left: float, top: float, width: float, height: float) -> None:
        self.center_x, self.center_y = left + width / 2, top + height / 2
        self.width, self.height = width, height
        self.change_x: float = 0
        self.change_y: float = 0

    def get_left(self) -> float:
        return self.center_x - self.width / 2

    def get_right(self) -> float:
        return self.center_x + self.width / 2

    def get_top(self) -> float:
        return self.center_y - self.height / 2

    def get_bottom(self) -> float:
        return self.center_y + self.height / 2

    def set_left(self, x: float) -> None:
        self.center_x = x + self.width / 2

    def set_right(self, x: float) -> None:
        self.center_x = x - self.width / 2

    def set_top(self, y: float) -> None:
        self.center_y = y + self.height / 2

    def set_bottom(self, y: float) -> None:
        self.center_y = y - self.height / 2


def check_collision(a: Sprite, b: Sprite) -> bool:
    apart_in_x = a.get_right() <= b.get_left() or a.get_left() >= b.get_right()
    apart_in_y = a.get_bottom() <= b.get_top() or a.get_top() >= b.get_bottom()
    return not (apart_in_x or apart_in_y)


def check_collision_list(sprite: Sprite, walls: list[Sprite]) -> list[Sprite]:
    return [wall for wall in walls if check_collision(sprite, wall)]


def resolve_platform_collisions(sprite: Sprite, walls: list[Sprite]) -> None:
    sprite.change_y += GRAVITY
    sprite.center_y += sprite.change_y
    hits = check_collision_list(sprite, walls)
    if hits:
        if sprite.change_y > 0:
            sprite.set_bottom(hits[0].get_top())
        else:
            sprite.set_top(hits[0].get_bottom())
        sprite.change_y = 0
    sprite.center_x += sprite.change_x
    hits = check_collision_list(sprite, walls)
    if hits:
        if sprite.change_x > 0:
            sprite.set_right(hits[0].get_left())
        else:
            sprite.set_left(hits[0].get_right())


def main() -> float:
    walls = [Sprite(50 * column, 200, 50, 50) for column in range(48)]
    walls += [Sprite(0, 0, 50, 200), Sprite(600, 0, 50, 200)]
    player = Sprite(100, 100, 30, 30)
    path = 0.0
    for frame in range(600):
        player.change_x = 4 if frame % 300 < 150 else -4
        if frame % 60 == 0:
            player.change_y = -9
        resolve_platform_collisions(player, walls)
        path += player.center_x + player.center_y
    return path
