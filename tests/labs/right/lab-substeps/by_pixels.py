def move_bullet(bullet, walls):
    sign = (bullet.change_x > 0) - (bullet.change_x < 0)
    whole, rest = divmod(abs(bullet.change_x), 1)
    for step in [1] * int(whole) + [rest]:
        bullet.center_x += sign * step
        if any(check_collision(bullet, wall) for wall in walls):
            bullet.center_x -= sign * step
            break
    else:
        return False
    return True
