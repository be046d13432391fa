"""Boxes that may be solid, and their identity from frame to frame."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .boxes import Box, depth, difference, shifted, tidy
from .limits import MOST_BOXES, PAUSE
from .objects import Classes, shapes_of, things_in
from .writer import RecordingFile


@dataclass(eq=False)
class Solid:
    """A box that may be solid."""

    number: int
    shape: Any
    # The box as the game had it, and in the world's coordinates.
    seen: Box
    place: Box


class SolidTable:
    """Every solid as the recording has it, by number: its group, and its box in the world's coordinates."""

    def __init__(self, file: RecordingFile) -> None:
        self.file = file
        self.entries: dict[int, list[float]] = {}
        # This frame's changes. None is for a solid that has gone.
        self.changes: dict[int, list[float] | None] = {}
        self.next_number = 0

    def new_solid(self) -> Solid | None:
        if len(self.entries) >= MOST_BOXES:
            self.file.note(f"Only {MOST_BOXES:,} boxes at a time were recorded.")
            return None
        self.next_number += 1
        return Solid(self.next_number - 1, None, (), ())

    def put(self, group: int, solid: Solid, shape: Any, seen: Box, place: Box) -> Solid:
        solid.shape, solid.seen = shape, seen
        if place != solid.place:
            solid.place = place
            self.changes[solid.number] = self.entries[solid.number] = [group, *tidy(place)]
        return solid

    def remove(self, solid: Solid) -> None:
        del self.entries[solid.number]
        self.changes[solid.number] = None


@dataclass(eq=False)
class Group:
    """Boxes that the game tests together. Sites that test the same boxes share a group."""

    number: int
    # The game only loops over these boxes or draws them, as when its tests are written by hand.
    is_untested: bool
    # The pieces of code that name the group.
    code_names: str = ""
    # Three of the `CodeHints`. Inexact boxes are tested by masks or the like, and so may overlap without a hit.
    snaps: bool = False
    stops: bool = False
    rests_inside: bool = False
    is_inexact: bool = False
    solids: list[Solid] = field(default_factory=list)
    # The shapes that this frame has tested, by id.
    tested_now: dict[int, Any] = field(default_factory=dict)
    # The group's shapes and their boxes as they were last read, and whether that changed them.
    shapes: list[Any] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    has_changed: bool = False
    # The sprite group or the list, where a test was given one, since it can be read on frames with no test.
    collection: Any = None
    was_hit: bool = False
    idle_frames: int = 0
    # A local group's boxes are made anew for each test, a few at a time, as by a look-up of the tiles near the player.
    is_local: bool = True
    # Frames on which most of the boxes were replaced, as those that are drawn through a camera are.
    turnovers: int = 0

    def read(self) -> list[Box]:
        """Takes this frame's boxes. Returns how far each has moved, of those that are known to be the same ones."""
        old_shapes, old_boxes = self.shapes, self.boxes
        if self.tested_now:
            self.shapes = list(self.tested_now.values())
        elif self.idle_frames > 2 * PAUSE and not self.is_local:
            self.shapes = []
        elif self.collection is not None:
            self.shapes = shapes_of(things_in(self.collection))
        boxes = self.boxes = list(map(tuple, self.shapes))
        self.has_changed = boxes != old_boxes
        if not self.has_changed:
            return [(0, 0)] * len(boxes)
        known = dict(zip(map(id, old_shapes), old_boxes))
        pairs = [(known[id(shape)], box) for shape, box in zip(self.shapes, boxes) if id(shape) in known]
        # A level that is made anew on each frame keeps its order.
        if not (pairs or self.is_untested) and len(boxes) == len(old_boxes) >= 8 and set(boxes).isdisjoint(old_boxes):
            pairs = list(zip(old_boxes, boxes))
        return [(new[0] - old[0], new[1] - old[1]) for old, new in pairs]

    def deepest_at(self, box: Box) -> Solid | None:
        """Returns the solid that the box is deepest in, of those that it overlaps or stands on."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        near = []
        for solid in self.solids:
            x, y, width, height = solid.place
            if x < right and x + width > left and y <= bottom and y + height > top:
                near.append(solid)
        return max(near, key=lambda solid: depth(box, solid.place), default=None)

    def match_solids(self, table: SolidTable, camera: Box, player: Box | None, has_restarted: bool) -> None:
        """Matches this frame's boxes with the solids that the group had, and enters the changes in the table."""
        by_shape = {id(solid.shape): solid for solid in self.solids}
        by_place = {solid.place: solid for solid in self.solids}
        found: dict[int, Solid] = {}
        unknown: dict[Box, tuple[Any, Box]] = {}
        for shape, box in zip(self.shapes, self.boxes):
            place = shifted(box, camera)
            solid = by_shape.get(id(shape))
            if solid and self.tested_now and isinstance(shape, Classes.rects):
                self.is_local = False
            solid = solid or by_place.get(place)
            if solid:
                found[solid.number] = table.put(self.number, solid, shape, box, place)
            elif box[2] > 0 and box[3] > 0:
                unknown[place] = shape, box
        self.is_local &= len(self.boxes) <= 16 and not self.is_untested
        missing = [solid for solid in self.solids if solid.number not in found]
        self.turnovers += self.is_untested and 2 * len(missing) > len(self.solids)
        for place, (shape, box) in unknown.items():
            # A moving platform may be given a new Rect on every frame.
            near = (s for s in missing[:20] if s.place[2:] == box[2:] and difference(s.place, place) < max(box[2:]) / 2)
            solid = next(near, None)
            if solid:
                missing.remove(solid)
            solid = solid or table.new_solid()
            if solid:
                found[solid.number] = table.put(self.number, solid, shape, box, place)
        for solid in missing:
            # A loop may stop at its first hit, and a look-up leaves out what is far away.
            may_be_there = self.is_local or (self.was_hit and self.collection is None)
            if may_be_there and not has_restarted and not (player and depth(player, solid.place) > 1):
                found[solid.number] = solid
            else:
                table.remove(solid)
        self.solids = list(found.values())
