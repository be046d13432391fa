class Sprite:
    @property
    def edges(self):
        x, y = self.width / 2, self.height / 2
        return self.center_x - x, self.center_y - y, self.center_x + x, self.center_y + y

    def overlaps(self, other, down=0):
        left, top, right, bottom = self.edges
        a, b, c, d = other.edges
        return left < c and a < right and top + down < d and b < bottom + down


def resolve_platform_collisions(s, walls):
    s.center_y += s.change_y
    for wall in walls:
        if s.overlaps(wall):
            gap = (s.height + wall.height) / 2
            s.center_y = wall.center_y - gap if s.change_y > 0 else wall.center_y + gap
            s.change_y = 0
            break
    s.center_x += s.change_x
    for wall in filter(s.overlaps, walls):
        gap = (s.width + wall.width) / 2
        s.center_x = wall.center_x + (-gap if s.change_x > 0 else gap)
    s.change_y += GRAVITY


def is_on_platform(s, walls):
    return any(s.overlaps(wall, down=1) for wall in walls)
