"""The game's collision tests, gathered by loop, and which side of them an actor is on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .actors import Actor, Body
from .boxes import depth, difference
from .objects import Classes, is_vector, shape_of, shapes_of, things_in
from .source import Site


@dataclass(eq=False)
class Batch:
    """The tests that one site made in one pass through a loop. Each has two sides, which are Rects or four numbers."""

    site: Site
    # The file and line of the call that led here, since one helper may test walls and coins alike.
    caller: tuple[str, int]
    bodies: Sequence[Body | None] = ()
    pairs: list[Sequence[Any]] = field(default_factory=list)
    hits: list[Sequence[Any]] = field(default_factory=list)
    # The list or sprite group of the second sides, where one call tests a box against many.
    collection: Any = None
    is_inexact: bool = False

    @property
    def has_many(self) -> bool:
        return len(self.pairs) > 1 or self.collection is not None

    def side_of(self, actor: Actor, rivals: Iterable[Body]) -> int | None:
        """Returns the side that is the actor, or a probe beside it."""
        for side, body in enumerate(self.bodies):
            if body is actor.body:
                return side if self.pairs[0][side] is self.pairs[-1][side] else None
        sides = [side for side in range(len(self.bodies)) if self.may_be_probe(side, actor)]
        if not sides:
            return None
        side = min(sides, key=lambda side: sum(difference(self.pairs[end][side], actor.box) for end in (0, -1)))
        probe = self.pairs[0][side]
        distance = difference(probe, actor.box)
        others = (body.last_box for body in rivals if body.owner() is not actor.body.owner())
        return None if any(box and difference(probe, box) < distance for box in others) else side

    def may_be_probe(self, side: int, actor: Actor) -> bool:
        """A probe is no other object's, stays beside the actor, and is of its size, or smaller if it meets many."""
        body, here = self.bodies[side], actor.box
        if body and body.kind and body.owner() is not actor.body.owner():
            return False
        first, last = self.pairs[0][side], self.pairs[-1][side]
        is_alike = abs(first[2] - here[2]) <= 4 or abs(first[3] - here[3]) <= 4
        is_smaller = first[2] <= here[2] and first[3] <= here[3]
        if not (is_alike or (is_smaller and self.has_many)) or first[2] * first[3] > 2 * here[2] * here[3]:
            return False
        reach = max(here[2:]) / 2 + sum(map(abs, actor.body.last_move))
        return min(depth(first, here), depth(last, here)) >= -reach

    def others(self, side: int) -> list[Any]:
        return (
            [pair[1 - side] for pair in self.pairs]
            if self.collection is None
            else shapes_of(things_in(self.collection))
        )


def pair_of(receiver: Any, other: Any, arguments: Sequence[Any]) -> Sequence[Any] | None:
    """Returns the two sides of a test that was given sprites, numbers or a point."""
    if isinstance(receiver, Classes.rects):
        first, second = receiver, shape_of(other)
        if second is None and is_vector(other):
            second = (*other, 0, 0)
    elif len(arguments) == 2:
        first, second = map(shape_of, arguments)
    else:
        return None
    return None if first is None or second is None else (first, second)
