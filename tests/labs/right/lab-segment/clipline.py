def segment_rect_intersect(p1, p2, rect):
    clipped = rect.clipline(p1, p2)
    return len(clipped) > 0
