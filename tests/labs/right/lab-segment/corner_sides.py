def segment_rect_intersect(p1, p2, rect):
    if max(p1.x, p2.x) < rect.left or min(p1.x, p2.x) > rect.right:
        return False
    if max(p1[1], p2[1]) < rect.top or min(p1[1], p2[1]) > rect.bottom:
        return False
    corners = [rect.topleft, rect.topright, rect.bottomleft, rect.bottomright]
    sides = [(p2 - p1).cross(Vector2(corner) - p1) for corner in corners]
    return not (all(side > 0 for side in sides) or all(side < 0 for side in sides))
