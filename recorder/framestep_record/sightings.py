"""Notes which bodies a frame has seen, in the game's lists or by their places."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from operator import is_
from typing import Any

from .bodies import Body
from .boxes import Box, difference
from .census import Census
from .limits import MOST_BOXES, MOST_QUOTA
from .objects import Scope, things_in
from .sites import Site


class Roster:
    """The bodies of a list or a sprite group, as it was last gone through. An item that is no box has None."""

    def __init__(self, bodies: list[Any], frame: int) -> None:
        self.bodies, self.frame = bodies, frame
        self.collection_id = 0
        # Its bodies' shapes, which are the quickest way to know a list of Rects again.
        self.shapes: list[Any] = []
        self.is_drawn = self.is_in_play = False
        # The members' groups, and how many regroupings there had been when those were found.
        self.groups: list[int] = []
        self.regroupings = -1

    @cached_property
    def members(self) -> set[Body]:
        return set(filter(None, self.bodies))

    @cached_property
    def is_long_and_whole(self) -> bool:
        return len(self.members) == len(self.bodies) > MOST_QUOTA

    def mark_drawn(self) -> None:
        for body in () if self.is_drawn else self.members:
            body.is_drawn = True
        self.is_drawn = True


class Sightings:
    """The bodies that this frame has moved, tested, drawn or gone through."""

    # A list of at most this many Rects that are made anew is a look-up of the tiles near the player.
    LOOK_UP = 16

    def __init__(self, census: Census) -> None:
        self.census = census
        self.seen: set[Body] = set()
        self.alive: set[Body] = set()
        # The rosters by their list's name, or else by their site, and the sites that went through each.
        self.rosters: dict[str | Site, Roster] = {}
        self.looped_at: dict[Site, Roster] = {}
        # How long each list was, since the shortest that holds a box says most about it.
        self.lengths: dict[str, int] = {}
        # The code of the lists that have no name, which stands in for one until a box is in a list that has.
        self.nameless: set[str] = set()
        # The bodies that each site found by their places, on this frame and on the last that it found any.
        self.placed: dict[Site, list[Body]] = {}
        self.placed_before: dict[Site, list[Body]] = {}
        self.places: dict[Box | None, Body] | None = None

    def by_place(self) -> dict[Box | None, Body]:
        if self.places is None:
            self.places = {body.latest: body for body in self.alive | self.seen}
        return self.places

    def roster(self, site: Site, collection: Any, name: str) -> Roster | None:
        """Sees the boxes of a collection. `name` is what the site calls it, which counts if it has no name of its own."""
        census = self.census
        name, things = census.names.get(id(collection), name), things_in(collection)
        old = self.rosters.get(name or site)
        is_just_read = old and old.frame == census.frame and old.collection_id == id(collection)
        if old and name and old.is_in_play and is_just_read and len(old.bodies) == len(things) > self.LOOK_UP:
            return old
        is_same = old and len(old.shapes) == len(things) > 0 and all(map(is_, old.shapes, things))
        roster = old if is_same else self.read(site, things, name, old)
        if roster is None:
            return None
        # A list that is gone through on one frame alone may be only the numbers that a level is built from.
        if site.kind != "for" or (old and (old.is_in_play or old.frame < census.frame)):
            roster.is_in_play = True
            self.seen |= roster.members
        else:
            self.places = None
        roster.frame, roster.collection_id = census.frame, id(collection)
        self.rosters[name or site] = self.looped_at[site] = roster
        return roster

    def read(self, site: Site, things: Collection[Any], name: str, old: Roster | None) -> Roster | None:
        bodies: list[Any] = list(map(self.census.by_thing.get, map(id, things)))
        if not (old and old.bodies == bodies and len(old.members) == len(bodies)) and not all(bodies):
            self.fill(site, bodies, list(things)[:MOST_BOXES])
        if old and old.bodies == bodies:
            if not old.shapes and bodies and bodies[0] and bodies[0].shape is next(iter(things)):
                old.shapes = [body and body.shape for body in bodies]
            return old
        if not (old or any(bodies)):
            return None
        roster = Roster(bodies, self.census.frame)
        self.enter(site, roster.members - old.members if old else roster.members, name, len(bodies))
        return roster

    def fill(self, site: Site, bodies: list[Any], things: list[Any]) -> None:
        """Finds or makes the bodies of the items that are not known by their ids."""
        is_remade = not any(bodies)
        boxless: set[type] = set()
        shapes: dict[int, Any] = {}
        for at, thing in enumerate(things):
            if bodies[at] is None and type(thing) not in boxless:
                found = self.census.item_of(thing)
                if isinstance(found, Body):
                    bodies[at], is_remade = found, False
                elif found is not None:
                    shapes[at] = found
                elif at == 0 and len(things) > self.LOOK_UP and not any(bodies):
                    return
                else:
                    boxless.add(type(thing))
        if is_remade:
            made = self.match(site, list(shapes.values()), 0, may_linger=len(shapes) <= self.LOOK_UP)
        else:
            made = [self.new_loose(site, shape) for shape in shapes.values()]
        for at, body in zip(shapes, made):
            bodies[at] = body

    def enter(self, site: Site, newcomers: set[Body], name: str, length: int) -> None:
        """A list with no name is most often what a test has hit, so it names only boxes that are in no other."""
        self.lengths[name] = max(length, self.lengths.get(name, 0))
        self.nameless.update([] if name else [site.text])
        for body in newcomers:
            if name not in body.lists and (name or not (body.lists or body.names or isinstance(body.owner(), Scope))):
                body.lists = (body.lists - self.nameless) | {name or site.text}
                self.census.renamed.add(body)

    def new_loose(self, site: Site, shape: Any) -> Body:
        return self.census.set_shape(self.census.new_body(None, site.name or site.text), shape)

    def match(self, site: Site, shapes: Sequence[Any], reach: float, may_linger: bool = False) -> list[Body]:
        """Returns the bodies of shapes that are made anew. Each is the one at its place, or the site's that was near."""
        places, boxes = self.by_place(), list(map(tuple, shapes))
        found: list[Any] = list(map(places.get, boxes))
        taken = set(found)
        for body, shape in zip(found, shapes) if not reach else ():
            if body and body.owner() is None and body.born < self.census.frame:
                # A Rect that is there again was made once, as for a new level.
                if body.stand_in is shape:
                    self.census.set_shape(body, shape)
                body.lingers = may_linger and body.stand_in is not shape and not any(body.last_move)
                body.stand_in = shape
        before = self.placed_before.get(site, []) if None in taken else []
        spare = [body for body in before if body not in taken and body not in self.seen and body.owner() is None]
        for at, box in enumerate(boxes):
            if found[at] is None:
                near = [(difference(box, body.latest), n) for n, body in enumerate(spare[:8]) if body.latest]
                gap, index = min(near, default=(0, None))
                if index is not None and gap < reach + max(box[2:]) / 2:
                    body = self.census.set_shape(spare.pop(index), shapes[at])
                    body.lingers, body.last_move = False, (gap, 0)
                else:
                    body = self.new_loose(site, shapes[at])
                found[at] = places[box] = body
        self.placed.setdefault(site, []).extend(found)
        return found

    def survivors(self) -> set[Body]:
        """Returns the bodies that were not seen on this frame, but with no sign that they have gone."""
        unseen = {body for body in self.alive - self.seen if body.lingers or not body.is_drawn}
        frame = self.census.frame
        return {body for body in unseen if body.lingers or self.is_kept(body, frame)}

    def is_kept(self, body: Body, frame: int) -> bool:
        rosters = [self.rosters[name] for name in body.lists if name in self.rosters]
        if rosters:
            return all(roster.frame < frame and body in roster.members for roster in rosters)
        return body.owner() is not None and not body.lists and self.census.at(body.owner(), body.key) is body

    def start_frame(self, alive: set[Body]) -> None:
        self.placed_before.update(self.placed)
        self.alive, self.seen, self.placed, self.places = alive, set(), {}, None
