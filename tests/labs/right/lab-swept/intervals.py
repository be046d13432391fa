class Interval:
    def __init__(self, start=0.0, end=1.0):
        self.start = start
        self.end = end

    def __and__(self, other):
        return Interval(max(self.start, other.start), min(self.end, other.end))


def overlap_times(low, high, speed):
    if not speed:
        return Interval() if low < 0 < high else Interval(start=1.0)
    return Interval(*sorted([low / speed, high / speed]))


def swept_aabb(mover, velocity, target):
    x = overlap_times(target.left - mover.right, target.right - mover.left, velocity.x)
    y = overlap_times(target.top - mover.bottom, target.bottom - mover.top, velocity.y)
    both = x & y & Interval()
    return both.start if both.start < both.end else 1.0
