"""Reads numbers and boxes out of the game's objects, without running any of the game's code."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any, Tuple

from .limits import MOST_FIELDS

# The attributes and indices that lead from an object to a value: ("pos", 0).
AccessPath = Tuple[Any, ...]


class Classes:
    """The libraries' classes, which are known only once the game has imported them."""

    rects: tuple[type[Any], ...] = ()
    vectors: tuple[type[Any], ...] = (list, tuple)
    groups: tuple[type[Any], ...] = ()
    # Pygame Zero's Actor, which keeps its box in `_rect`.
    zero_actors: tuple[type[Any], ...] = ()


class Scope:
    """The variables of a module, or a copy of those of the function that runs the game's loop."""

    def __init__(self, variables: dict[str, Any] | None = None) -> None:
        self.is_copy = variables is None
        self.variables = {} if variables is None else variables
        # For each variable, the names that it is computed from.
        self.inputs: dict[str, set[str]] = {}

    def assign(self, name: str, value: Any) -> None:
        """Copies what may be a position. Any other object is not kept alive, since the game may rely on its end."""
        if not self.is_copy:
            return
        if isinstance(value, (int, float, *Classes.rects)) or may_hold_position(value):
            self.variables[name] = value
        else:
            self.variables[name] = weakref.ref(value) if type(value).__weakrefoffset__ else None


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and -1e12 < value < 1e12


def is_vector(value: Any) -> bool:
    return isinstance(value, Classes.vectors) and len(value) == 2 and is_number(value[0]) and is_number(value[1])


def is_shape(value: Any) -> bool:
    """A shape is a Rect or four numbers. A row of a grid has four numbers too, but small ones."""
    if type(value) in (list, tuple):
        return len(value) == 4 and all(map(is_number, value)) and min(value[2:]) >= 2
    return isinstance(value, Classes.rects)


def may_hold_position(value: Any) -> bool:
    if isinstance(value, Classes.vectors):
        return len(value) >= 2 and is_number(value[0]) and is_number(value[1])
    return isinstance(value, dict) and len(value) <= MOST_FIELDS and any(map(is_number, dict.values(value)))


def member(holder: Any, key: Any) -> Any:
    """Returns the attribute or item, or None. The game's own properties are skipped, since they would run its code."""
    kind: Any = type(holder)
    if kind is Scope:
        value = holder.variables.get(key)
        return value() if type(value) is weakref.ref else value
    if issubclass(kind, dict):
        return dict.get(holder, key) if isinstance(key, (str, int)) else None
    if type(key) is str:
        return getattr(holder, key, None) if is_safe_to_read(kind, key) else None
    is_indexed = type(key) is int and (kind in Classes.vectors or kind in Classes.rects)
    return holder[key] if is_indexed and -len(holder) <= key < len(holder) else None


@lru_cache(maxsize=None)
def is_safe_to_read(kind: type, name: str) -> bool:
    found = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    getters = [found.fget if isinstance(found, property) else getattr(type(found), "__get__", None)]
    getters.append(kind.__getattribute__)
    # An Actor hands names on to its Rect. Any other `__getattr__`, such as the keyboard's, may raise or load a file.
    if getattr(getattr(kind, "__getattr__", None), "__module__", "pgzero.actor") != "pgzero.actor":
        return False
    # What is written in C has no module.
    return all(str(getattr(getter, "__module__", "pygame")).startswith(("pygame", "pgzero")) for getter in getters)


def follow(holder: Any, path: AccessPath) -> Any:
    for key in path:
        holder = member(holder, key)
    return holder


def getter_for(root: Any, path: AccessPath) -> Callable[[Any], Any]:
    """Returns a quick way to a number that `follow` has found."""
    holders = [follow(root, path[:end]) for end in range(len(path))]
    if len(path) == 1 and type(root) in (dict, list, tuple):
        return itemgetter(path[0])
    if any(isinstance(holder, (Scope, dict, list, tuple)) for holder in holders):
        return lambda root: follow(root, path)
    return attrgetter(".".join(key if isinstance(key, str) else "xy"[key % 2] for key in path))


def reference_to(thing: Any, on_end: Callable[[Any], object] | None = None) -> Callable[[], Any]:
    """Returns a weak reference, unless the thing can have none, as a list or a dict cannot."""
    try:
        return weakref.ref(thing, on_end)
    except TypeError:
        return lambda: thing


def attributes_of(owner: Any) -> dict[Any, Any]:
    if isinstance(owner, dict):
        return owner
    slots = {name: member(owner, name) for name in getattr(type(owner), "__slots__", ())}
    return {**slots, **(member(owner, "__dict__") or {})}


def things_in(collection: Any) -> Collection[Any]:
    """Returns the items of a container or a sprite group. An iterator has none, since looking would use it up."""
    if type(collection) in (list, tuple, set) or type(collection).__name__ in ("dict_values", "deque"):
        return collection  # type: ignore[no-any-return]
    if type(collection) is dict:
        return collection.values()
    if isinstance(collection, Classes.groups):
        sprite = member(collection, "sprite")
        return member(collection, "spritedict") or ([] if sprite is None else [sprite])
    return list.copy(collection) if isinstance(collection, list) else ()


def numbers_in(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if is_number(value):
        yield name, value
    elif is_vector(value):
        yield from ((part_name(name, value, axis), value[axis]) for axis in (0, 1))


def part_name(name: str, holder: Any, key: Any) -> str:
    if isinstance(holder, (dict, list, tuple)):
        return f"{name}[{key!r}]"
    return f"{name}.{'xy'[key % 2] if isinstance(key, int) else key}"
