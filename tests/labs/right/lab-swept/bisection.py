def swept_aabb(mover, velocity, target):
    def overlaps(time):
        x, y = mover.topleft + velocity * time
        return target.x - mover.w < x < target.right and target.y - mover.h < y < target.bottom

    late = next((step / 50 for step in range(51) if overlaps(step / 50)), None)
    if late is None:
        return 1
    early = max(0, late - 1 / 50)
    while late - early > 1e-6:
        middle = (early + late) / 2
        if overlaps(middle):
            late = middle
        else:
            early = middle
    return round(late, 4)
