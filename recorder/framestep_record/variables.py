"""Copies of the game's variables, and the names that a recording gives to its numbers."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from typing import Any, Dict

from .limits import MOST_FIELDS
from .objects import Classes, is_number, is_vector


class Scope(Dict[str, Any]):
    """A copy of the variables of a module, or of the function that runs the game's loop."""

    def __init__(self) -> None:
        # The names that have been given a value more than once, or one that can change.
        self.varying: dict[str, None] = {}

    def assign(self, name: str, value: Any) -> None:
        """Copies what may be a position. Any other object is not kept alive, since the game may rely on its end."""
        if name in self or (is_vector(value) and not isinstance(value, tuple)):
            self.varying[name] = None
        if isinstance(value, (int, float)) or may_hold_position(value):
            self[name] = value
        else:
            self[name] = weakref.ref(value) if type(value).__weakrefoffset__ else None


def may_hold_position(value: Any) -> bool:
    if isinstance(value, Classes.vectors):
        return len(value) >= 2 and is_number(value[0]) and is_number(value[1])
    return isinstance(value, dict) and len(value) <= MOST_FIELDS and any(map(is_number, dict.values(value)))


def numbers_in(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if is_number(value):
        yield name, value
    elif is_vector(value):
        yield from ((part_name(name, value, axis), value[axis]) for axis in (0, 1))


def part_name(name: str, holder: Any, key: Any) -> str:
    if isinstance(holder, Scope):
        return str(key)
    if isinstance(holder, (dict, list, tuple)):
        return f"{name}[{key!r}]"
    return f"{name}.{'xy'[key % 2] if isinstance(key, int) else key}"
