"""Finds the body that a drawing shows, or that a new Rect is made for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .bodies import Body
from .limits import MOST_DRAWN
from .objects import AccessPath, Classes, follow, is_number, member
from .sightings import Sightings
from .sites import Site
from .syntax import IndexName, with_indices


class Drawings:
    """Each of pygame's ways to draw returns the Rect that it covered, cut to the screen."""

    # How many pixels a box that is only drawn may move in a frame, and how many of one site's may.
    REACH = 40
    MOST_RESTLESS = 150

    def __init__(self, sightings: Sightings) -> None:
        self.sightings, self.census = sightings, sightings.census
        self.screen = (0, 0)
        # What each site drew that is no body's, on this frame and on the one before.
        self.shapes: dict[Site, list[Any]] = {}
        self.shapes_before: dict[Site, list[Any]] = {}
        # What functions drew at their arguments. It is their callers that know whose those are.
        self.unclaimed: list[tuple[Site, Any]] = []
        # The bodies of plain variables that were drawn on this frame, with their boxes then.
        self.drawn_at: dict[Site, tuple[Body, Any]] = {}
        self.lookups = 0

    def see(self, site: Site, covered: Any, roots: Sequence[Any]) -> None:
        if site.calls_helper:
            covered = max((rect for _, rect in self.unclaimed), key=lambda rect: rect.w * rect.h, default=None)
            self.unclaimed.clear()
        if not isinstance(covered, Classes.rects):
            return
        self.lookups += bool(roots)
        body = self.find(site, roots) if roots and self.lookups <= MOST_DRAWN else None
        if body and site.links and body.shape is None and len(body.cells) == 2:
            self.fit(site, body, covered)
        for root in roots:
            body = body or self.census.by_thing.get(id(root))
        if site.kind == "built":
            return
        if body:
            body.is_drawn = True
            self.sightings.seen.add(body)
        elif site.is_in_helper:
            self.unclaimed.append((site, covered))
        elif not site.has_camera:
            self.shapes.setdefault(site, []).append(covered)

    def find(self, site: Site, roots: Sequence[Any]) -> Body | None:
        """Returns the body of the site's two numbers, or of the object that has them."""
        if not site.links:
            return None
        variables, scope = dict(zip(site.roots, roots)), site.targets[0].scope
        across, down = (with_indices(link.path, variables) for link in site.links)
        owner: Any = None if site.is_many else scope
        holder: Any = variables
        start = 0
        for end, key in enumerate(across[:-1], 1):
            if across[:end] != down[:end]:
                break
            holder = member(holder, key)
            body = self.census.body_of(holder)
            if body or isinstance(holder, Classes.rects):
                return body
            is_item = (end == 1 and site.is_many) or type(site.links[0].path[end - 1]) is IndexName
            if not isinstance(holder, Classes.vectors) or (is_item and not isinstance(holder, tuple)):
                owner, start = holder, end
        if type(site.links[0].path[-1]) is IndexName and len(across) == len(down) > 1:
            lists = [(follow(variables, path[:-1]), path[-1:]) for path in (across, down)]
            return self.of_numbers(site, f"{across[-2]}[{across[-1]}], {down[-2]}[{down[-1]}]", lists)
        if owner is None:
            return None
        key = across[start] if across[start] == down[start] else f"{across[start]}, {down[start]}"
        if scope is None or owner is not scope:
            label = site.links[0].path[0] if isinstance(across[start], int) else key
            body = self.of_numbers(site, label, [(owner, across[start:]), (owner, down[start:])])
            if body and id(owner) not in self.census.by_thing and body.owner() is owner:
                self.census.stand_for(owner, body)
            return body
        for name in (across[0], down[0]):
            scope.assign(name, variables[name])
        return self.unless_reused(site, self.of_numbers(site, key, [(scope, across), (scope, down)]))

    def of_numbers(self, site: Site, key: str, places: list[tuple[Any, AccessPath]]) -> Body | None:
        root, path = places[0]
        body = self.census.by_cell.get((id(root), path[0]))
        if body and not body.is_retired and body.cells.get(0) and body.cells[0].root() is root:
            return body
        for root, path in places:
            if not is_number(follow(root, path)) or isinstance(follow(root, path[:-1]), Classes.rects):
                return None
        body = self.census.of_numbers(key, places, [link.anchor for link in site.links])
        body.cells = {link.axis: body.cells[link.axis]._replace(is_rounded=link.is_rounded) for link in site.links}
        return body

    def unless_reused(self, site: Site, body: Body | None) -> Body | None:
        """Variables that one line draws at twice in a frame, in two places, are no one box's."""
        if body is None or body.shape is not None:
            return body
        now = (body, (body.edge(0, 0), body.edge(1, 0)))
        if self.drawn_at.setdefault(site, now) == now:
            return body
        site.is_many = body.is_retired = True
        return None

    def fit(self, site: Site, body: Body, covered: Any) -> None:
        """Takes a body's size, and where its numbers lie in it, from what was drawn. A Rect counts for more."""
        is_built = site.kind == "built"
        is_uncut = 0 < covered.x < self.screen[0] - covered.w and 0 < covered.y < self.screen[1] - covered.h
        if body.measure is None:
            was_built = body.sized_at is not None and body.sized_at.kind == "built"
            is_larger = covered.w * covered.h > body.size[0] * body.size[1]
            is_own_site = site is body.sized_at and (is_built or is_uncut)
            if is_own_site or (is_larger if is_built == was_built else is_built):
                body.size, body.sized_at = covered.size, site
                body.is_whole = is_built and isinstance(covered.x, int)
        body.is_fitted = is_built or is_uncut
        body.latest = box = body.box()
        is_same_size = box and abs(box[2] - covered.w) <= 1 and abs(box[3] - covered.h) <= 1
        if box and is_same_size and (is_built or is_uncut) and not (body.is_anchored or site.has_camera):
            body.is_anchored = True
            for axis, size in enumerate(covered.size):
                inset = box[axis] + body.cells[axis].anchor * box[axis + 2] - covered[axis]
                anchor = next((usual for usual in (0, 0.5, 1) if abs(inset - usual * size) <= 1), None)
                if anchor is None and body.measure is None and 0 < abs(inset) <= 4 * size:
                    anchor = round(inset) / size
                if anchor is not None:
                    body.cells[axis] = body.cells[axis]._replace(anchor=anchor)
            body.latest = body.box()

    def end_frame(self) -> bool:
        """Gives bodies to what was only drawn. Returns whether some of it was left out."""
        for site, covered in self.unclaimed:
            self.shapes.setdefault(site, []).append(covered)
        room, is_cut = MOST_DRAWN, False
        self.sightings.places = None
        for site, shapes in self.shapes.items():
            room -= len(shapes)
            before = self.sightings.placed_before.get(site, [])
            if shapes == self.shapes_before.get(site) and site.on:
                self.sightings.seen.update(before)
                continue
            # A backdrop would hide the stage.
            kept = [shape for shape in shapes if 0 < shape.w * shape.h < self.screen[0] * self.screen[1] / 2]
            bodies = self.sightings.match(site, kept, self.REACH) if room >= 0 else []
            self.sightings.seen.update(bodies)
            for body in bodies:
                body.is_drawn = True
            moved = sum(body.latest != body.ended or body.box() != body.ended for body in bodies)
            if room < 0 or (before and moved > self.MOST_RESTLESS):
                site.has_camera = is_cut = True
        self.shapes_before, self.shapes, self.drawn_at, self.lookups = self.shapes, {}, {}, 0
        self.unclaimed.clear()
        return is_cut
