# pygame.Vector2 as pygame-ce has it. Parts that differ by less than 1e-6 count as equal.


def _is_number(value):
    return isinstance(value, (int, float))


def _is_vector(value):
    if isinstance(value, (tuple, list)):
        return len(value) == 2 and _is_number(value[0]) and _is_number(value[1])
    return isinstance(value, Vector2)


def _number(value):
    if not _is_number(value):
        raise TypeError("This needs a number.")
    return float(value)


def _parts(value):
    if isinstance(value, Vector2):
        return value._x, value._y
    if not _is_vector(value):
        raise TypeError("This needs a Vector2, or two numbers.")
    return float(value[0]), float(value[1])


def _root(number):
    import math
    return math.sqrt(number)


def _operator(combine):
    def method(self, other):
        if not _is_vector(other):
            return NotImplemented
        x, y = _parts(other)
        return self._like(combine(self._x, x), combine(self._y, y))

    return method


def _in_place(operator):
    def method(self, other):
        result = operator(self, other)
        if not isinstance(result, Vector2):
            return result
        self._x, self._y = result._x, result._y
        return self

    return method


class Vector2:
    _others = (
        "angle angle_rad angle_to as_polar clamp_magnitude clamp_magnitude_ip elementwise epsilon from_polar "
        "is_normalized move_towards move_towards_ip project reflect reflect_ip rotate rotate_ip rotate_ip_rad "
        "rotate_rad rotate_rad_ip slerp smoothstep xy"
    )

    def __init__(self, x=0, y=None):
        if y is None:
            if isinstance(x, str):
                _unsupported("a `Vector2` from a text")
            x, y = x if _is_vector(x) else (x, x)
        if not _is_number(x) or not _is_number(y):
            raise ValueError("A Vector2 is made of two numbers.")
        self._x, self._y = float(x), float(y)

    update = __init__

    def _set_x(self, value): self._x = _number(value)
    def _set_y(self, value): self._y = _number(value)

    x = property(lambda self: self._x, _set_x)
    y = property(lambda self: self._y, _set_y)

    def _like(self, x, y):
        if type(self) is not Vector2:
            _unsupported("sums with a subclass of `Vector2`")
        return Vector2(x, y)

    def copy(self): return self._like(self._x, self._y)

    def dot(self, other):
        x, y = _parts(other)
        return 0.0 + self._x * x + self._y * y

    def cross(self, other):
        x, y = _parts(other)
        return self._x * y - self._y * x

    def length_squared(self): return self.dot(self)
    def length(self): return _root(self.dot(self))
    magnitude, magnitude_squared = length, length_squared

    def distance_squared_to(self, other): return (self - _parts(other)).length_squared()
    def distance_to(self, other): return _root(self.distance_squared_to(other))

    def normalize(self):
        length = self.length()
        if length == 0:
            raise ValueError("A vector of length 0 has no direction.")
        return self._like(self._x / length, self._y / length)

    def normalize_ip(self): self.update(self.normalize())

    def scale_to_length(self, length):
        length = _number(length)
        if self.length() < 1e-6:
            raise ValueError("A vector of length 0 has no direction.")
        self.update(self * (length / self.length()))

    def lerp(self, other, share):
        share, (x, y) = _number(share), _parts(other)
        if share < 0 or share > 1:
            raise ValueError("The share must be from 0 to 1.")
        return self._like(self._x * (1 - share) + x * share, self._y * (1 - share) + y * share)

    def __mul__(self, other):
        if _is_number(other):
            return self._like(self._x * other, self._y * other)
        return self.dot(other) if _is_vector(other) else NotImplemented

    def __truediv__(self, other):
        return self * (1 / other) if _is_number(other) else NotImplemented

    def __floordiv__(self, other): _unsupported("`//` on a `Vector2`")

    __add__ = __radd__ = _operator(lambda ours, theirs: ours + theirs)
    __sub__ = _operator(lambda ours, theirs: ours - theirs)
    __rsub__ = _operator(lambda ours, theirs: theirs - ours)
    __rmul__ = __mul__
    __iadd__, __isub__ = _in_place(__add__), _in_place(__sub__)
    __imul__, __itruediv__ = _in_place(__mul__), _in_place(__truediv__)

    def __eq__(self, other):
        if not _is_vector(other):
            return False
        x, y = _parts(other)
        return abs(self._x - x) < 1e-6 and abs(self._y - y) < 1e-6

    def __setitem__(self, place, value):
        if not isinstance(place, int):
            _unsupported("changing a slice of a `Vector2`")
        setattr(self, ("x", "y")[place], value)

    def __getitem__(self, place): return [self._x, self._y][place]
    def __iter__(self): return iter((self._x, self._y))
    def __len__(self): return 2
    def __neg__(self): return self._like(-self._x, -self._y)
    def __pos__(self): return self.copy()
    def __bool__(self): return self._x != 0 or self._y != 0
    def __str__(self): return f"[{self._x:g}, {self._y:g}]"
    def __repr__(self): return f"Vector2({self._x:g}, {self._y:g})"
