import math


def swept_aabb(mover, velocity, target):
    grown = target.inflate(mover.size)
    enter, leave = -math.inf, float("inf")
    for axis in (0, 1):
        start, low, high = mover.center[axis], grown.topleft[axis], grown.bottomright[axis]
        if velocity[axis] == 0:
            if start <= low or start >= high:
                return 1
            continue
        t1, t2 = (low - start) / velocity[axis], (high - start) / velocity[axis]
        if t1 > t2:
            t1, t2 = t2, t1
        enter, leave = max(enter, t1), min(leave, t2)
    return enter if 0 <= enter < min(leave, 1) else 1
