from math import ceil


def move_bullet(bullet, walls):
    start = pygame.Vector2(bullet.center_x, bullet.center_y)
    end = start + (bullet.change_x, bullet.change_y)
    steps = max(1, ceil(start.distance_to(end) / MAX_STEP))
    for step in range(1, steps + 1):
        bullet.center_x, bullet.center_y = start.lerp(end, step / steps)
        if len(check_collision_list(bullet, walls)) >= 1:
            return True
    return False
