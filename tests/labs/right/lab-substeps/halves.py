def travel(bullet, walls, distance):
    if abs(distance) > MAX_STEP:
        return travel(bullet, walls, distance / 2) or travel(bullet, walls, distance / 2)
    bullet.center_x += distance
    return check_collision_list(bullet, walls) != []


def move_bullet(bullet, walls):
    return travel(bullet, walls, bullet.change_x)
