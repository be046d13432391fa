"""Reads every body's box at a frame's end, and takes the scrolling out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .bodies import Body
from .boxes import Box, difference, shifted, tidy
from .groups import Group, Groups
from .limits import MOST_BOXES
from .objects import Classes, member
from .sightings import Sightings
from .tracer import Move
from .writer import RecordingFile


class Stage:
    """The bodies that are alive, in the world's coordinates."""

    def __init__(self, sightings: Sightings, groups: Groups, file: RecordingFile) -> None:
        self.sightings, self.census, self.groups, self.file = sightings, sightings.census, groups, file
        self.alive: set[Body] = set()
        self.screen = (0, 0)
        # The camera's offset, which added to the game's coordinates gives the world's, now and when the frame began.
        self.camera: Box = (0, 0)
        self.old_camera: Box = (0, 0)
        # This frame's changes as the file has them, and where each body was that has moved.
        self.changes: dict[int, Any] = {}
        self.came_from: dict[Body, Box] = {}
        self.born: set[Body] = set()

    def restart(self, old: Body, successor: Body) -> None:
        """Gives the old player's id to the new one, in a level that may be new too."""
        for body in (old, successor):
            self.remove(body)
        old.value[0], successor.value[0] = successor.number, old.number
        old.is_retired = True
        self.camera = self.old_camera = (0, 0)
        for body in self.alive:
            body.lingers, body.ended, body.still = False, None, None

    def remove(self, body: Body) -> None:
        if body.place:
            self.groups.leave(body)
            self.changes[body.number] = None
        body.place = body.ended = body.still = None
        self.alive.discard(body)

    def follow_new_rects(self) -> None:
        """Finds the Rects that untraced lines have given to objects."""
        for body in self.alive:
            if body.kind and body.shape is not None:
                rect = member(body.owner(), body.key)
                if rect is not body.shape and isinstance(rect, Classes.rects):
                    self.census.set_shape(body, rect)

    def update(self, player: Body | None, solids: list[Group]) -> None:
        now = self.sightings.seen.union(self.sightings.survivors(), [player] if player else [])
        if len(now) > MOST_BOXES:
            self.file.note(f"Only {MOST_BOXES:,} boxes at a time were recorded.")
            now = set(sorted(now, key=lambda body: (body is not player, body.number))[:MOST_BOXES])
        for body in self.alive - now:
            self.remove(body)
        # Comparing a Rect is the quickest way to find that a tile is where it was.
        unsure = [body for body in now if body.still is None or body.still != body.shape]
        boxes: dict[Body, Box] = {}
        for body in unsure:
            box = body.latest = None if body.is_retired else body.box()
            box = body.true_box() if box and body.lagging else box
            # A backdrop would hide the stage.
            if box is None or not (box[2] and box[3]) or (box[2] >= self.screen[0] > 0 and box[3] >= self.screen[1]):
                self.remove(body)
                now.remove(body)
            elif box != body.ended:
                boxes[body], body.still = box, None
            elif type(body.shape) in (*Classes.rects[:2], list, tuple) and not body.lagging:
                body.still = type(body.shape)(body.shape)
        self.alive = now
        if 2 * len(boxes) >= sum(len(group.members) for group in solids) > 0:
            self.follow_camera(boxes, {body for group in solids for body in group.members if body is not player})
        if self.camera != self.old_camera:
            boxes = {body: boxes.get(body) or body.ended or () for body in now}
        for body in self.census.renamed & now:
            self.regroup(body)
        self.place(boxes)

    def regroup(self, body: Body) -> None:
        old = body.group
        self.groups.enter(body)
        if body.place and body.group != old:
            self.changes[body.number] = [body.group, *tidy(body.place)]

    def follow_camera(self, boxes: dict[Body, Box], solids: set[Body]) -> None:
        """When nearly all the solids move alike, it is the camera. Whole pixels may leave some of them one out."""
        moved = [(boxes[body], body.ended) for body in boxes if body in solids]
        shifts = Counter((new[0] - old[0], new[1] - old[1], 0, 0) for new, old in moved if old)
        for commonest, _ in shifts.most_common(1) if len(solids) >= 2 else ():
            alike = sum(count for shift, count in shifts.items() if any(shift) and difference(shift, commonest) <= 1)
            if alike >= 0.9 * len(solids):
                self.camera = (self.camera[0] - commonest[0], self.camera[1] - commonest[1])

    def place(self, boxes: dict[Body, Box]) -> None:
        camera, changes = self.camera if any(self.camera) else None, self.changes
        for body, box in boxes.items():
            old, place = body.place, shifted(box, camera) if camera else box
            body.ended, body.place = box, place
            if old is None:
                self.groups.enter(body)
                self.born.add(body)
            elif place == old:
                continue
            else:
                self.came_from[body] = old
            left, top, width, height = place
            number = body.value[0]
            if old is None or old[2] != width or old[3] != height or number in changes:
                changes[number] = [body.group, *tidy(place)]
            else:
                changes[number] = (left, top) if type(left + top) is int else (round(left, 6), round(top, 6))

    def take_scrolling_out(self, moves: Iterable[Move], player: Body | None, solids: list[Group]) -> None:
        """While the world scrolls, the line that moves the first solid is the one that moves the player through it."""
        camera, has_scrolled = self.old_camera, self.camera != self.old_camera
        place = player and (self.came_from.get(player) or player.place)
        for _, step, body in moves:
            box = shifted(step["box"], camera)
            if not has_scrolled and body in self.came_from:
                self.groups.all[body.group].moves = True
            if has_scrolled and body is not player:
                for key in ("of", "box", "by"):
                    step.pop(key, None)
                if not (player and place and camera != self.camera and any(body in g.members for g in solids)):
                    continue
                box = shifted(place, [new - old for new, old in zip(self.camera, camera)])
                body, camera, step["of"] = player, self.camera, player.number
            step["box"] = box if type(sum(box)) is int else tidy(box)
            place = box if body is player else place

    def whole(self) -> dict[int, list[float]]:
        return {body.number: [body.group, *tidy(body.place)] for body in self.alive if body.place}

    def start_frame(self) -> None:
        self.changes, self.came_from, self.born, self.old_camera = {}, {}, set(), self.camera
        self.census.renamed.clear()
