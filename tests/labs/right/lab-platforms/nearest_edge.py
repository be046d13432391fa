GRAVITY = 4
TERMINAL_VELOCITY = 16


def resolve_platform_collisions(sprite: Sprite, platforms: list) -> None:
    """Moves in x, and then in y."""
    sprite.center_x += sprite.change_x
    hits = check_collision_list(sprite, platforms)
    if hits and sprite.change_x > 0:
        sprite.set_right(min(hit.get_left() for hit in hits))
    elif hits:
        sprite.set_left(max([hit.get_right() for hit in hits]))
    sprite.change_y = min(sprite.change_y + GRAVITY, TERMINAL_VELOCITY)
    sprite.center_y += sprite.change_y
    if hits := check_collision_list(sprite, platforms):
        if sprite.change_y > 0:
            sprite.set_bottom(min(hits, key=lambda hit: hit.get_top()).get_top())
        else:
            sprite.set_top(max(map(Sprite.get_bottom, hits)))
        sprite.change_y = 0


def is_on_platform(sprite, platforms, probe=5):
    sprite.center_y += probe
    hits = check_collision_list(sprite, platforms)
    sprite.center_y -= probe
    return len(hits) > 0
