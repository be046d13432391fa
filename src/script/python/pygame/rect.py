# pygame.Rect as pygame-ce has it: whole numbers, with fractions cut off.
# ruff: noqa: PLR0402, F401 (these imports are what defines `pygame.math` and the others)
import pygame.math as math
import pygame.rect as rect
import pygame.sprite as sprite


def _half(length):
    return int(length / 2)


def _is_row(value):
    return isinstance(value, (tuple, list, Rect, math.Vector2))


def _pair(values):
    while _is_row(values) and len(values) == 1 and isinstance(values, tuple):
        values = values[0]
    if not _is_row(values) or len(values) != 2:
        raise TypeError("This needs two numbers.")
    return _wholes(values)


def _box(values):
    if isinstance(values, Rect):
        return values._x, values._y, values._w, values._h
    if not _is_row(values):
        if not hasattr(values, "rect"):
            raise TypeError("This needs a Rect, or its four numbers.")
        return _box(values.rect)
    if len(values) == 4:
        return _wholes(values)
    if len(values) == 2:
        return _pair(values[0]) + _pair(values[1])
    if len(values) == 1 and isinstance(values, tuple):
        return _box(values[0])
    raise TypeError("This needs a Rect, or its four numbers.")


def _point(x_edge, y_edge):
    def store(self, point):
        x, y = _pair(point)
        setattr(self, x_edge, x)
        setattr(self, y_edge, y)

    return property(lambda self: (getattr(self, x_edge), getattr(self, y_edge)), store)


def _cut(start, start_across, end, end_across, across):
    # Where a line is, when it has come `across`. C's division cuts towards zero.
    top, bottom = (end - start) * (across - start_across), end_across - start_across
    if abs(top) >= 2**31:
        _unsupported("`clipline` with such a long line")
    return start + int(top / bottom)


class Rect:
    _others = (
        "collidedict collidedictall collideobjects collideobjectsall fit move_to relcenter scale_by scale_by_ip "
        "unionall_ip"
    )

    def __init__(self, *values):
        box = _wholes(values) if len(values) == 4 else _box(values or (0, 0, 0, 0))
        self._x, self._y, self._w, self._h = box

    def _set_left(self, value): self._x = _whole(value)
    def _set_top(self, value): self._y = _whole(value)
    def _set_width(self, value): self._w = _whole(value)
    def _set_height(self, value): self._h = _whole(value)
    def _set_right(self, value): self._x = _whole(value) - self._w
    def _set_bottom(self, value): self._y = _whole(value) - self._h
    def _set_centerx(self, value): self._x = _whole(value) - _half(self._w)
    def _set_centery(self, value): self._y = _whole(value) - _half(self._h)

    x = left = property(lambda self: self._x, _set_left)
    y = top = property(lambda self: self._y, _set_top)
    w = width = property(lambda self: self._w, _set_width)
    h = height = property(lambda self: self._h, _set_height)
    right = property(lambda self: self._x + self._w, _set_right)
    bottom = property(lambda self: self._y + self._h, _set_bottom)
    centerx = property(lambda self: self._x + _half(self._w), _set_centerx)
    centery = property(lambda self: self._y + _half(self._h), _set_centery)
    topleft, topright = _point("left", "top"), _point("right", "top")
    bottomleft, bottomright = _point("left", "bottom"), _point("right", "bottom")
    midleft, midright = _point("left", "centery"), _point("right", "centery")
    midtop, midbottom = _point("centerx", "top"), _point("centerx", "bottom")
    center, size = _point("centerx", "centery"), _point("w", "h")

    def copy(self):
        if type(self) is not Rect:
            _unsupported("copying a subclass of `Rect`")
        return Rect(self)

    def _changed(self, change, values):
        other = self.copy()
        change(other, values)
        return other

    def update(self, *values):
        self._x, self._y, self._w, self._h = _box(values)

    def move_ip(self, *values):
        x, y = _pair(values)
        self.update(self._x + x, self._y + y, self._w, self._h)

    def inflate_ip(self, *values):
        x, y = _pair(values)
        self.update(self._x - _half(x), self._y - _half(y), self._w + x, self._h + y)

    def union_ip(self, *values):
        x, y, w, h = _box(values)
        left, top = min(self._x, x), min(self._y, y)
        self.update(left, top, max(self.right, x + w) - left, max(self.bottom, y + h) - top)

    def clamp_ip(self, *values):
        def clamped(start, length, low, room):
            if length >= room:
                return low + _half(room) - _half(length)
            return max(low, min(start, low + room - length))

        x, y, w, h = _box(values)
        self._x, self._y = clamped(self._x, self._w, x, w), clamped(self._y, self._h, y, h)

    def move(self, *values): return self._changed(Rect.move_ip, values)
    def inflate(self, *values): return self._changed(Rect.inflate_ip, values)
    def union(self, *values): return self._changed(Rect.union_ip, values)
    def clamp(self, *values): return self._changed(Rect.clamp_ip, values)

    def unionall(self, rects):
        whole = self.copy()
        for other in rects:
            whole.union_ip(other)
        return whole

    def normalize(self):
        self.update(min(self._x, self.right), min(self._y, self.bottom), abs(self._w), abs(self._h))

    def clip(self, *values):
        x, y, w, h = _box(values)
        left, top = max(self._x, x), max(self._y, y)
        width, height = min(self.right, x + w) - left, min(self.bottom, y + h) - top
        is_empty = width <= 0 or height <= 0
        return self._changed(Rect.update, (self._x, self._y, 0, 0) if is_empty else (left, top, width, height))

    def contains(self, *values):
        x, y, w, h = _box(values)
        return (self._x <= x < self.right and x + w <= self.right
                and self._y <= y < self.bottom and y + h <= self.bottom)

    def collidepoint(self, *values):
        x, y = _pair(values)
        return self._x <= x < self._x + self._w and self._y <= y < self._y + self._h

    def colliderect(self, *values):
        x, y, w, h = _box(values)
        left, top, right, bottom = self._x, self._y, self._x + self._w, self._y + self._h
        return (w != 0 and h != 0 and left != right and top != bottom
                and min(left, right) < max(x, x + w) and min(x, x + w) < max(left, right)
                and min(top, bottom) < max(y, y + h) and min(y, y + h) < max(top, bottom))

    def collidelist(self, rects):
        return next((place for place in range(len(rects)) if self.colliderect(rects[place])), -1)

    def collidelistall(self, rects):
        return [place for place in range(len(rects)) if self.colliderect(rects[place])]

    def clipline(self, *values):
        # Cohen and Sutherland's clipping, on the pixels that are inside.
        x1, y1, x2, y2 = _box(values)
        if self._w == 0 or self._h == 0:
            return ()
        left, top = min(self._x, self.right), min(self._y, self.bottom)
        right, bottom = left + abs(self._w) - 1, top + abs(self._h) - 1

        def outside(x, y):
            return (y < top) + 2 * (y > bottom) + 4 * (x < left) + 8 * (x > right)

        while True:
            first, second = outside(x1, y1), outside(x2, y2)
            if first & second:
                return ()
            sides = first or second
            if not sides:
                return (x1, y1), (x2, y2)
            if sides & 3:
                y = top if sides & 1 else bottom
                x = _cut(x1, y1, x2, y2, y)
            else:
                x = left if sides & 4 else right
                y = _cut(y1, x1, y2, x2, x)
            if first:
                x1, y1 = x, y
            else:
                x2, y2 = x, y

    def __contains__(self, value):
        return value in _box(self) if isinstance(value, (int, float)) else self.contains(value)

    def __eq__(self, other):
        try:
            return _box(self) == _box(other)
        except TypeError:
            return NotImplemented

    def __lt__(self, other): _unsupported("putting one `Rect` before another")
    __le__ = __gt__ = __ge__ = __lt__

    def __setitem__(self, place, value):
        if not isinstance(place, int):
            _unsupported("changing a slice of a `Rect`")
        setattr(self, ("x", "y", "w", "h")[place], value)

    def __getitem__(self, place): return list(_box(self))[place]
    def __iter__(self): return iter(_box(self))
    def __len__(self): return 4
    def __bool__(self): return self._w != 0 and self._h != 0
    def __repr__(self): return f"Rect{_box(self)}"
