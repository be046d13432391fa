"""Finds the body that a Rect, an object or a pair of numbers belongs to."""

from __future__ import annotations

import re
import weakref
from collections.abc import Sequence
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from .bodies import Body, Cell
from .objects import AccessPath, Classes, Scope, attributes_of, follow, is_number, is_shape, is_vector, member
from .sites import Site

# The fields in which an object keeps the Rect that is its own.
OWN_RECT = re.compile(r"_?(f?rect(angle)?|hit_?(box|rect)|box|body|bounds|collider)$", re.IGNORECASE)
# Where an object with no Rect keeps its position, with how far across the box that lies, and its size.
POSITIONS: list[tuple[AccessPath, AccessPath, float]] = [
    *(((x,), (y,), 0.5) for x, y in [("center_x", "center_y"), ("centerx", "centery"), ("centerX", "centerY")]),
    *(((x,), (y,), 0.5) for x, y in [("centre_x", "centre_y"), ("cx", "cy")]),
    (("center", 0), ("center", 1), 0.5),
    *(((x,), (y,), 0) for x, y in [("x", "y"), ("left", "top"), ("pos_x", "pos_y"), ("x_pos", "y_pos")]),
    *(((name, 0), (name, 1), 0) for name in ("pos", "position")),
]
SIZE_FIELDS = [("width", "height"), ("w", "h"), ("size", "size")]


class Census:
    """Every body that the game has made and still keeps."""

    def __init__(self) -> None:
        self.frame = self.next_number = 0
        self.bodies: list[Body] = []
        self.room = 1_000
        # The bodies by the id of their shape, wrapper or owner, and by their owner's id and their key.
        self.by_thing: dict[int, Body] = {}
        self.by_field: dict[tuple[int, Any], Body] = {}
        # The bodies that have a cell under this id and key.
        self.by_cell: dict[tuple[int, Any], Body] = {}
        # The names that things were last stored under, by their ids, and the id that each site stored.
        self.names: dict[int, str] = {}
        self.named_at: dict[tuple[Site, str], int] = {}
        # The ids of things that were found to have no box on this frame, and the bodies whose names have changed.
        self.boxless: set[int] = set()
        self.renamed: set[Body] = set()

    def new_body(self, owner: Any, key: Any) -> Body:
        body = Body(self.next_number, owner, key, self.frame)
        self.next_number += 1
        self.bodies.append(body)
        if owner is not None:
            self.by_field[id(owner), key] = body
        return body

    def stand_for(self, owner: Any, body: Body) -> None:
        """Makes the body the one that is meant when the game names the owner."""
        self.by_thing[id(owner)] = body
        if isinstance(body.owner, weakref.ref):
            # The owner's id may go to another object.
            body.owner = weakref.ref(owner, partial(self.by_thing.pop, id(owner)))
        self.add_name(body, self.names.get(id(owner), ""))

    def name(self, site: Site, thing: Any, name: str) -> None:
        self.names.pop(self.named_at.get((site, name), 0), None)
        self.named_at[site, name], self.names[id(thing)] = id(thing), name

    def add_name(self, body: Body, name: str) -> None:
        if name and name not in body.names and len(body.names) < 6:
            body.names.append(name)
            self.renamed.add(body)

    def set_shape(self, body: Body, shape: Any) -> Body:
        if self.by_thing.get(id(body.shape)) is body:
            del self.by_thing[id(body.shape)]
        body.shape, self.by_thing[id(shape)] = shape, body
        body.latest = body.latest or body.box()
        return body

    def at(self, owner: Any, key: Any) -> Body | None:
        body = self.by_field.get((id(owner), key))
        return body if body and body.owner() is owner and not body.is_retired else None

    def bind(self, owner: Any, key: Any, rect: Any) -> Body | None:
        """The owner's field is followed and not the Rect, which some games make anew on every frame."""
        known, body = self.by_thing.get(id(rect)), self.at(owner, key)
        is_own = isinstance(key, str) and not isinstance(owner, Scope) and OWN_RECT.match(key)
        if known and (known is body or not (body and known.probe_of is body)) and (known.kind or not is_own):
            return known  # This is only another name for it.
        if body is None and not (rect.w or rect.h):
            return None
        body = self.set_shape(body or self.new_body(owner, key), rect)
        first = self.by_thing.get(id(owner))
        if is_own and first is not body and (first is None or first.shape is None or key == "rect"):
            if first and first.shape is None:
                first.is_retired = True
            self.stand_for(owner, body)
        return body

    def link(self, body: Body, axis: int, cell: Cell, key: Any) -> None:
        """Gives the body a cell. Two numbers that a Rect copies are no box of their own."""
        other = self.by_cell.get((id(cell.root()), key))
        if other and other is not body and other.shape is None and other.owner() is body.owner():
            other.is_retired = True
        body.cells[axis] = cell
        self.by_cell[id(cell.root()), key] = body

    def of_numbers(self, key: str, places: Sequence[tuple[Any, AccessPath]], anchors: Sequence[float]) -> Body:
        body = self.new_body(places[0][0], key)
        for axis, (root, path) in enumerate(places):
            self.link(body, axis, Cell.at(root, path, anchors[axis]), path[0])
        return body

    def body_of(self, thing: Any) -> Body | None:
        """Returns the body of a known shape, or of an object that has a Rect or a position and a size."""
        body = self.by_thing.get(id(thing))
        if body or id(thing) in self.boxless:
            return body
        if isinstance(thing, Classes.zero_actors):
            return self.bind(thing, "rect", thing._rect)
        kind = type(thing)
        is_object = kind is dict or not kind.__module__.startswith(("builtins", "pygame.")) or kind.__name__ == "Sprite"
        if is_object and not isinstance(thing, (Scope, type, *Classes.rects, *Classes.groups)):
            body = self.discover(thing)
            if body is None:
                self.boxless.add(id(thing))
        return body

    def discover(self, thing: Any) -> Body | None:
        fields = attributes_of(thing)
        if len(fields) > 200:
            return None
        for key, value in list(fields.items()):
            if isinstance(value, Classes.rects) and isinstance(key, str) and OWN_RECT.match(key):
                self.bind(thing, key, value)
        # In pygame-ce a sprite's `rect` is a property.
        if id(thing) not in self.by_thing and isinstance(rect := member(thing, "rect"), Classes.rects):
            self.bind(thing, "rect", rect)
        return self.by_thing.get(id(thing)) or self.discover_numbers(thing)

    def discover_numbers(self, thing: Any) -> Body | None:
        read = itemgetter if isinstance(thing, dict) else attrgetter
        names = next((pair for pair in SIZE_FIELDS if all(is_number(member(thing, name)) for name in pair)), None)
        radius = next((name for name in ("radius", "r") if is_number(member(thing, name))), None)
        measure: Any = None
        if radius:
            get_radius: Any = read(radius)
            measure = lambda owner: (2 * get_radius(owner),) * 2
        elif names or is_vector(member(thing, "size")):
            measure = read(*names or ["size"])
        for across, down, anchor in POSITIONS if measure else ():
            if is_number(follow(thing, across)) and is_number(follow(thing, down)):
                key = across[0] if across[0] == down[0] else f"{across[0]}, {down[0]}"
                body = self.of_numbers(key, [(thing, across), (thing, down)], [0.5 if radius else anchor] * 2)
                body.measure, body.is_anchored = measure, bool(anchor)
                body.latest = body.box()
                self.stand_for(thing, body)
                return body
        return None

    def item_of(self, thing: Any) -> Any:
        """Returns the body of an item of a list, or its shape if that is no body's yet, or None."""
        if type(thing) in (list, tuple) and not is_shape(thing):
            rect = next((part for part in thing[:4] if isinstance(part, Classes.rects)), None)
            body = self.by_thing.get(id(rect))
            if body and body.kind == "":
                self.by_thing.pop(id(body.wrapper), None)
                body.wrapper, self.by_thing[id(thing)] = thing, body
            return body or rect
        return self.body_of(thing) or (thing if is_shape(thing) else None)

    def start_frame(self, frame: int, alive: set[Body]) -> None:
        self.frame = frame
        self.boxless.clear()
        if len(self.bodies) < self.room:
            return
        # A list or a dict has no weak reference, so it is let go unless it is in use.
        owned = {body for body in self.bodies if isinstance(body.owner, weakref.ref) and body.owner() is not None}
        kept = alive | owned
        self.bodies = [body for body in self.bodies if body in kept]
        tables: list[dict[Any, Body]] = [self.by_thing, self.by_field, self.by_cell]
        for table in tables:
            for key in [key for key, body in table.copy().items() if body not in kept]:
                table.pop(key, None)
        self.room = 1_000 + 2 * len(self.bodies)
