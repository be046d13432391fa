# pygame.sprite, without the drawing. A group keeps its sprites in the order that they were added.


def _each(values, kind):
    found = []
    for value in values:
        if not isinstance(value, (kind, Group, list, tuple)):
            _unsupported("a `Group` with something that is not a `pygame.sprite.Sprite`")
        found += [value] if isinstance(value, kind) else _each(value, kind)
    return found


class Sprite:
    _others = "add_internal layer remove_internal"
    image = rect = None

    def __init__(self, *groups):
        self._groups = []
        if groups:
            Sprite.add(self, groups)

    def add(self, *groups):
        for group in _each(groups, Group):
            Group.add(group, self)

    def remove(self, *groups):
        for group in _each(groups, Group):
            Group.remove(group, self)

    def kill(self): Sprite.remove(self, self._groups)
    def groups(self): return list(self._groups)
    def alive(self): return bool(self._groups)
    def update(self, *values): pass
    def __repr__(self): return f"<{type(self).__name__} Sprite(in {len(self._groups)} groups)>"


class Group:
    _others = "add_internal clear draw has_internal lostsprites remove_internal spritedict"

    def __init__(self, *sprites):
        self._sprites = []
        self._copy = None  # for loops, until the group changes
        self.add(sprites)

    def add(self, *sprites):
        for sprite in _each(sprites, Sprite):
            if self not in sprite._groups:
                self._sprites.append(sprite)
                sprite._groups.append(self)
                self._copy = None

    def remove(self, *sprites):
        for sprite in _each(sprites, Sprite):
            if self in sprite._groups:
                self._sprites.remove(sprite)
                sprite._groups.remove(self)
                self._copy = None

    def has(self, *sprites):
        return bool(sprites) and all(self in sprite._groups for sprite in _each(sprites, Sprite))

    def update(self, *values):
        if len(values) > 1:
            _unsupported("`Group.update` with several values")
        for sprite in self.sprites():
            sprite.update(values[0]) if values else sprite.update()

    def __iter__(self):
        self._copy = self._copy or tuple(self._sprites)
        return self._copy

    def empty(self): self.remove(self._sprites)
    def copy(self): return type(self)(self._sprites)
    def sprites(self): return self._sprites.copy()
    def __contains__(self, sprite): return isinstance(sprite, (Sprite, Group, list, tuple)) and self.has(sprite)
    def __len__(self): return len(self._sprites)
    def __repr__(self): return f"<{type(self).__name__}({len(self)} sprites)>"


def collide_rect(left, right):
    return left.rect.colliderect(right.rect)


def spritecollide(sprite, group, dokill, collided=None):
    test = collided or collide_rect
    hits = [other for other in group if test(sprite, other)]
    if dokill:
        for other in hits:
            other.kill()
    return hits


def spritecollideany(sprite, group, collided=None):
    test = collided or collide_rect
    return next((other for other in group if test(sprite, other)), None)
