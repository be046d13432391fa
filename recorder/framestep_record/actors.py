"""Boxes that may be the player. A body is any box that the game keeps, and an actor is a body that is being recorded."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .boxes import Box, shifted, tidy
from .evidence import Evidence
from .groups import Group
from .limits import MOST_FIELDS
from .objects import attributes_of, follow, is_number, reference_to
from .source import Site
from .syntax import Link
from .variables import Scope, numbers_in, part_name


def kind_of(owner: Any) -> str:
    """Returns the name of the owner's class, or "" for a dict or a list."""
    return "" if owner is None or isinstance(owner, (dict, list)) else type(owner).__name__


class Body:
    """A box that an object or a scope keeps: as a Rect under `key`, or only as two numbers."""

    def __init__(self, owner: Any, key: Any, frame: int) -> None:
        self.owner = reference_to(owner)
        self.key = key
        self.kind = kind_of(owner)
        self.rect: Any = None
        self.links: dict[int, Link] = {}
        # The size of a box of two numbers, and whether it is made into a Rect, which loses its fractions.
        self.size: Box = (0, 0)
        self.is_whole = False
        self.born = self.last_active = frame
        self.active_frames = 0
        self.last_box: Box | None = None
        self.last_move: Box = (0, 0)
        # The score grows as the body follows the keys.
        self.score = 0.0
        self.own_tests = 0
        self.actor: Actor | None = None
        # The body's number in the recording, once it has been an actor.
        self.number: int | None = None

    @property
    def label(self) -> str:
        return f"{self.kind}.{self.key}" if self.kind else str(self.key)

    def linked_edge(self, axis: int, size: float) -> float | None:
        link = self.links.get(axis)
        value: Any = follow(self.owner(), link.path) if link else None
        if link is None or not is_number(value):
            return None
        value = round(value) if link.is_rounded else value
        return float(int(value) - int(link.anchor * size) if self.is_whole else value - link.anchor * size)

    def box(self) -> Box | None:
        if self.rect is not None:
            box = tuple(self.rect)
            return box if math.isfinite(sum(box)) else None
        left, top = (self.linked_edge(axis, self.size[axis]) for axis in (0, 1))
        return None if left is None or top is None else (left, top, *self.size)


class Actor:
    """A body that is being recorded. A restart may give it a new one."""

    def __init__(self, number: int, body: Body, box: Box, camera: Box) -> None:
        self.number = number
        self.evidence: dict[Group, Evidence] = {}
        # The variables that the actor's moves are computed from, directly or not, and where they are.
        self.inputs: set[str] = set()
        self.scopes: dict[int, Scope] = {}
        # The actor's box at the end of the last frame, and of the one before, in the world's coordinates.
        self.place = self.earlier_place = shifted(box, camera)
        self.take(body, box)

    def take(self, body: Body, box: Box) -> None:
        self.body, body.actor, body.number = body, self, self.number
        self.is_new = True
        self.box = box
        self.edges: list[float | None] = [None, None]
        # For each axis, the line that changed a linked number since the Rect last copied it.
        self.lagging: dict[int, Site] = {}
        self.link_ages = [0, 0]

    def observe(self, site: Site, by: Sequence[float] | None = None) -> Moved | None:
        """Sees what the line at this site did to the box."""
        body, before = self.body, self.box
        self.box = body.box() or before
        for axis in body.links if body.rect is not None else ():
            edge = body.linked_edge(axis, self.box[axis + 2])
            if any(link is body.links[axis] for link in site.links):
                self.link_ages[axis] = 0
                self.lagging.pop(axis, None)
            elif self.box[axis::2] != before[axis::2]:
                self.lagging.pop(axis, None)
            elif edge != self.edges[axis] and self.link_ages[axis] <= 1:
                self.lagging[axis] = site
            self.edges[axis] = edge
        self.depend_on(site)
        return None if self.box == before and not (by and any(by)) else Moved(self, site, self.box, by)

    def depend_on(self, site: Site) -> None:
        self.inputs |= site.reads
        if site.scope is not None:
            self.scopes[id(site.scope)] = site.scope

    def owns(self, variable: str) -> bool:
        """A scope has the whole game's variables, and only some are the actor's."""
        is_linked = any(link.path[0] == variable for link in self.body.links.values())
        return variable.startswith("self") or variable in self.inputs or is_linked

    def end_frame(self, camera: Box) -> None:
        self.box = self.body.box() or self.box
        box = list(self.box)
        # A Rect that has yet to copy its numbers is not where the player is.
        for axis in self.lagging:
            edge = self.body.linked_edge(axis, box[axis + 2])
            if edge is not None and abs(edge - box[axis]) >= 1:
                box[axis] = edge if isinstance(box[axis], float) else int(edge)
        place = shifted(tuple(box), camera)
        self.earlier_place, self.place = place if self.is_new else self.place, place

    def holders(self) -> Iterator[tuple[str, Any]]:
        """Yields the objects whose numbers are the actor's, each with the name that the game calls it by."""
        owner = self.body.owner()
        if owner is not None and not isinstance(owner, Scope):
            yield "self", owner
        if hasattr(self.body.rect, "__dict__"):
            yield "self", self.body.rect
        scopes = {id(owner): owner, **self.scopes} if isinstance(owner, Scope) else self.scopes
        yield from (("", scope) for scope in scopes.values())

    def values(self) -> Iterator[tuple[str, Any]]:
        for name, holder in self.holders():
            if isinstance(holder, Scope):
                inputs = sorted(self.inputs & holder.keys())
                others = holder.varying if holder is self.body.owner() else {}
                yield from ((key, holder[key]) for key in dict.fromkeys([*inputs, *others]))
            else:
                yield from ((part_name(name, holder, key), value) for key, value in attributes_of(holder).items())

    def fields(self) -> dict[str, float]:
        numbers = [pair for name, value in self.values() for pair in numbers_in(name, value)][:MOST_FIELDS]
        return dict(zip((name for name, _ in numbers), tidy(number for _, number in numbers)))


class Moved(NamedTuple):
    actor: Actor
    site: Site
    box: Box
    by: Sequence[float] | None
