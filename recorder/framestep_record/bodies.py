"""A body is a box that the game keeps: as a Rect, as four numbers, or as two numbers and a size."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .boxes import Box
from .limits import FARTHEST
from .objects import AccessPath, Classes, Scope, attributes_of, getter_for, member, part_name, reference_to
from .sites import Site
from .syntax import with_inputs


class Cell(NamedTuple):
    """One of the game's numbers that places a body. The anchor says how far across the box it lies."""

    root: Callable[[], Any]
    get: Callable[[Any], Any]
    anchor: float
    is_rounded: bool

    @staticmethod
    def at(root: Any, path: AccessPath, anchor: float, is_rounded: bool = False) -> Cell:
        return Cell(reference_to(root), getter_for(root, path), anchor, is_rounded)


def kind_of(owner: Any) -> str:
    """Returns the name of the owner's class, or "" for a scope, a dict, a list or a vector."""
    return "" if owner is None or isinstance(owner, (Scope, dict, *Classes.vectors)) else type(owner).__name__


def words_in(*names: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W\d]\w*", " ".join(names))))


class Body:
    """`owner` keeps the body under `key`. A body with no owner is known only by its shape or its place."""

    # Every frame reads every body, and slots keep them small.
    __slots__ = (
        "born", "cells", "copied", "edges", "ended", "group", "inputs", "is_anchored", "is_drawn", "is_fitted",
        "is_named", "is_retired", "is_settled", "is_whole", "key", "kind", "label", "lagging", "last_active",
        "last_move", "latest", "lingers", "linked_at", "lists", "measure", "moved_at", "names", "own_tests", "owner",
        "place", "probe_of", "score", "shape", "size", "sized_at", "stand_in", "still", "value", "wrapper",
    )  # fmt: skip

    def __init__(self, number: int, owner: Any, key: Any, frame: int) -> None:
        # The body as a value in a step, which holds its id.
        self.value = [number]
        self.owner, self.key, self.kind = reference_to(owner), key, kind_of(owner)
        self.label = f"{self.kind}.{key}" if self.kind else str(key)
        # The variables that have held it, and the lists that have.
        self.names: list[str] = []
        self.lists: frozenset[str] = frozenset()
        self.shape: Any = None
        # A tuple or a list that holds the shape, such as a tile's picture and Rect.
        self.wrapper: Any = None
        # The last other Rect that a list had in its place.
        self.stand_in: Any = None
        # Without a shape the cells are the position. With one they are the numbers that it copies.
        self.cells: dict[int, Cell] = {}
        # The size is the owner's own, or else as a site drew it. A Rect that is made of the cells cuts their fractions.
        self.measure: Callable[[Any], Box] | None = None
        self.size: Box = (0, 0)
        self.sized_at: Site | None = None
        self.is_anchored = self.is_fitted = self.is_whole = False
        # For each axis: the frame on which the shape last copied its cell, the cell's edge, and the line that changed it since.
        self.copied = [-9, -9]
        self.linked_at: list[Site | None] = [None, None]
        self.edges: list[float | None] = [None, None]
        self.lagging: dict[int, Site] = {}
        # The body that this one is remade from, to be tested in its stead.
        self.probe_of: Body | None = None

        # Its box as a line last left it, at the last frame's end, and there in the world's coordinates.
        self.latest: Box | None = None
        self.ended: Box | None = None
        self.place: Box | None = None
        # A copy of its shape, while that does not move.
        self.still: Any = None
        self.group = -1
        self.born = self.last_active = frame
        # Until it is first pushed or tested, a new body is only being put in its place.
        self.is_settled = False
        self.is_drawn = self.lingers = self.is_retired = False

        # What makes it likely to be the player. The score grows as it follows the keys.
        self.score = 0.0
        self.own_tests = 0
        self.is_named = False
        self.last_move: Box = (0, 0)
        # The sites that moved it, and the variables that their moves come from.
        self.moved_at: set[Site] = set()
        self.inputs: dict[str, Scope] = {}

    @property
    def number(self) -> int:
        return self.value[0]

    @property
    def words(self) -> list[str]:
        return words_in(*self.names, self.label)

    def is_sibling_of(self, other: Body) -> bool:
        return self is other or (bool(self.kind) and self.owner() is other.owner() and self.wrapper is other.wrapper)

    def edge(self, axis: int, size: float) -> float | None:
        try:
            root, get, anchor, is_rounded = self.cells[axis]
            value = round(get(root())) if is_rounded else get(root())
            return float(int(value) - int(anchor * size) if self.is_whole else value - anchor * size)
        except Exception:  # noqa: BLE001
            return None  # The game has put something else there.

    def box(self) -> Box | None:
        try:
            if self.shape is not None:
                left, top, width, height = self.shape
            else:
                width, height = self.measure(self.owner()) if self.measure else self.size
                left, top = self.edge(0, width), self.edge(1, height)
            is_near = abs(left) + abs(top) + abs(width) + abs(height) < FARTHEST
        except (TypeError, ValueError, LookupError, AttributeError):
            return None
        return (left, top, width, height) if is_near else None

    def true_box(self) -> Box | None:
        """A Rect that has yet to copy its numbers is not where the body is."""
        box = list(self.box() or ())
        for axis in self.lagging if box else ():
            edge = self.edge(axis, box[axis + 2])
            if edge is not None and 1 <= abs(edge - box[axis]) < FARTHEST:
                box[axis] = edge if isinstance(box[axis], float) else int(edge)
        return tuple(box) or None

    def follow_cells(self, site: Site, before: Box, now: Box, frame: int) -> None:
        """Notes whether the line at this site left the shape behind the numbers that it copies."""
        for axis in self.cells:
            edge = self.edge(axis, now[axis + 2])
            if any(link.axis == axis for link in site.links):
                self.copied[axis] = frame
                self.lagging.pop(axis, None)
            elif now[axis::2] != before[axis::2]:
                self.lagging.pop(axis, None)
            elif edge != self.edges[axis] and frame - self.copied[axis] <= 1:
                self.lagging[axis], self.still = site, None
            self.edges[axis] = edge

    def depend_on(self, site: Site) -> None:
        if site not in self.moved_at:
            self.moved_at.add(site)
            for scope in site.scopes:
                self.inputs.update(
                    {name: scope for name in with_inputs(site.reads, scope.inputs) if name in scope.inputs}
                )

    def values(self) -> Iterator[tuple[str, str, Any]]:
        """Yields what may be its numbers: the last name, the name that the game calls it by, and the value."""
        owner = self.owner()
        for holder in (owner if self.kind or isinstance(owner, dict) else None, self.shape):
            if holder is not None:
                for key, value in list(attributes_of(holder).items()):
                    yield key, part_name("self", holder, key), value
        for name, scope in self.inputs.items():
            yield name, name, member(scope, name)
