def segment_rect_intersect(p1, p2, rect):
    near, far = 0.0, 1.0
    for start, change, low, high in zip(p1, p2 - p1, rect.topleft, rect.bottomright):
        try:
            first, last = sorted(((low - start) / change, (high - start) / change))
        except ZeroDivisionError:
            if not low < start < high:
                return False
            continue
        near, far = max(near, first), min(far, last)
    return near < far
