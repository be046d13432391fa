"""Reads numbers and boxes out of the game's objects, without running any of the game's code."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Tuple

# The attributes and indices that lead from an object to a value: ("pos", 0).
AccessPath = Tuple[Any, ...]


class Classes:
    """The libraries' classes, which are known only once the game has imported them."""

    rects: tuple[type[Any], ...] = ()
    vectors: tuple[type[Any], ...] = (list, tuple)
    # Pygame Zero's Actor, which keeps its box in `_rect`.
    zero_actors: tuple[type[Any], ...] = ()


# The places where an object with no Rect keeps its box.
CORNER_PATHS: list[list[AccessPath]] = [[("x",), ("y",)], [("pos", 0), ("pos", 1)], [("position", 0), ("position", 1)]]
SIZE_PATHS: list[list[AccessPath]] = [[("width",), ("height",)], [("w",), ("h",)], [("size", 0), ("size", 1)]]


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e12


def is_vector(value: Any) -> bool:
    return isinstance(value, Classes.vectors) and len(value) == 2 and is_number(value[0]) and is_number(value[1])


def member(holder: Any, key: Any) -> Any:
    """Returns the attribute or item, or None. The game's own properties are skipped, since they would run its code."""
    if isinstance(holder, dict):
        return dict.get(holder, key) if isinstance(key, (str, int)) else None
    if isinstance(key, int):
        return holder[key] if isinstance(holder, Classes.vectors) and 0 <= key < len(holder) else None
    if isinstance(key, str) and is_safe_to_read(holder.__class__, key):
        return getattr(holder, key, None)
    return None


@lru_cache(maxsize=None)
def is_safe_to_read(kind: type, name: str) -> bool:
    found = getattr(kind, name, None)
    getters = [getattr(found, "fget", None), getattr(found, "func", None), getattr(kind, "__getattr__", None)]
    return all(getter is None or str(getter.__module__).startswith(("pygame", "pgzero")) for getter in getters)


def follow(holder: Any, path: AccessPath) -> Any:
    for key in path:
        if isinstance(holder, Classes.rects):
            return None
        holder = member(holder() if type(holder) is weakref.ref else holder, key)
    return holder


def reference_to(thing: Any) -> Callable[[], Any]:
    """Returns a weak reference, unless the thing can have none, as a list or a dict cannot."""
    try:
        return weakref.ref(thing)
    except TypeError:
        return lambda: thing


def attributes_of(owner: Any) -> dict[Any, Any]:
    if isinstance(owner, dict):
        return owner
    slots = {name: member(owner, name) for name in getattr(type(owner), "__slots__", ())}
    return {**slots, **(member(owner, "__dict__") or {})}


def shape_of(thing: Any) -> Any:
    """Returns the Rect or the four numbers that a sprite, a tile or a call's arguments stand for, or None."""
    if isinstance(thing, Classes.rects):
        return thing
    if isinstance(thing, (tuple, list)):
        if len(thing) == 4 and all(map(is_number, thing)):
            return thing
        if len(thing) == 2 and all(map(is_vector, thing)):
            return (*thing[0], *thing[1])
        return next((part for part in thing[:4] if isinstance(part, Classes.rects)), None)
    if isinstance(thing, Classes.zero_actors):
        return thing._rect
    rect = getattr(thing, "rect", None) if is_safe_to_read(thing.__class__, "rect") else None
    if rect is None and isinstance(thing, dict):
        rect = member(thing, "rect")
    if isinstance(rect, Classes.rects):
        return rect
    corner = numbers_of(thing, CORNER_PATHS)
    size = corner and numbers_of(thing, SIZE_PATHS)
    return (*corner.values(), *size.values()) if corner and size else None


def numbers_of(thing: Any, choices: list[list[AccessPath]]) -> dict[AccessPath, float] | None:
    """Returns the first pair of numbers that the object has, by their access paths."""
    for across, down in choices:
        if is_number(x := follow(thing, across)) and is_number(y := follow(thing, down)):
            return {across: x, down: y}
    return None


def shapes_of(things: Iterable[Any]) -> list[Any]:
    return [shape for shape in map(shape_of, things) if shape is not None]


def things_in(collection: Any) -> list[Any]:
    """Returns the items of a container or a sprite group. An iterator has none, since looking would use it up."""
    if isinstance(collection, (list, tuple, set)):
        return list(collection)
    if isinstance(collection, dict):
        return list(collection.values())
    return list(member(collection, "spritedict") or filter(None, [member(collection, "sprite")]))
