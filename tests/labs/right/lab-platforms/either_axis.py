import math


def move_along(s, walls, axis, size):
    center, change = f"center_{axis}", getattr(s, "change_" + axis)
    setattr(s, center, getattr(s, center) + change)
    for wall in check_collision_list(s, walls):
        reach = (getattr(s, size) + getattr(wall, size)) / 2
        setattr(s, center, getattr(wall, center) - math.copysign(reach, change))
        return True
    return False


def resolve_platform_collisions(s, walls):
    s.change_y += GRAVITY
    move_along(s, walls, "x", "width")
    if move_along(s, walls, axis="y", size="height"):
        s.change_y = 0


def is_on_platform(s, walls):
    probe = Sprite(s.center_x, s.center_y + 2, s.width, s.height)
    return bool(check_collision_list(probe, walls))
