"""Sorts tested boxes into groups, and takes the scrolling out of their places."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from .actors import Actor
from .batches import Batch
from .bodies import Bodies
from .boxes import Box, difference
from .groups import Group, SolidTable
from .hints import hints_at
from .limits import MOST_GROUPS
from .objects import Classes
from .source import Site, Sources
from .writer import RecordingFile


class Level:
    """All the groups, and the camera that moves them."""

    def __init__(self, file: RecordingFile, sources: Sources, bodies: Bodies, wanted: list[str]) -> None:
        self.file, self.sources, self.bodies = file, sources, bodies
        # The names that the user gave for the solids, and the last thing stored under each.
        self.wanted = [name.split(".")[-1] for name in wanted]
        self.named: dict[str, tuple[Site, Any]] = {}
        self.groups: list[Group] = []
        self.by_site: dict[tuple[Site, tuple[str, int], str], Group] = {}
        # The camera's offset, which added to the game's coordinates gives the world's.
        self.camera: Box = (0, 0)
        # A solid's Rect. The line that moves it is the one that scrolls.
        self.reference_rect: Any = None
        self.has_scrolled = False
        self.table = SolidTable(file)

    def gather(self, batch: Batch, shapes: list[Any], is_untested: bool) -> list[Group]:
        """Adds the shapes to their groups. Those of different classes are judged apart."""
        homes = self.bodies.by_rect
        by_kind: dict[str, list[Any]] = {}
        for shape in shapes:
            home = homes.get(id(shape))
            by_kind.setdefault(home.kind if home else "", []).append(shape)
        groups = []
        for kind, alike in by_kind.items():
            key = (batch.site, batch.caller, kind)
            group = self.by_site.get(key) or self.group_for(batch, kind if len(by_kind) > 1 else "", alike, is_untested)
            if group:
                self.by_site[key] = group
            if group and group.is_untested == is_untested:
                group.tested_now.update(zip(map(id, alike), alike))
                group.was_hit |= bool(batch.hits)
                group.collection = batch.collection if len(by_kind) == 1 and not is_untested else None
                groups.append(group)
        return groups

    def group_for(self, batch: Batch, kind: str, shapes: list[Any], is_untested: bool) -> Group | None:
        """Finds or makes the group for a site's first test, and adds the hints of the code there to it."""
        site = batch.site
        hints = hints_at(site.source, site.line)
        name = site.name if is_untested or batch.collection is not None else hints.collection
        if not name:
            body = self.bodies.by_rect.get(id(shapes[0]))
            name = body.label if body else site.name
        group = self.group_with(set(map(tuple, shapes)), bool(batch.hits))
        if group is None and len(self.groups) < MOST_GROUPS:
            group = Group(len(self.groups), is_untested)
            self.groups.append(group)
            title = self.file.redactor.code(name)[:60] + (f" ({kind})" if kind else "")
            if site.source.path:
                title += f", {site.source.path} line {site.line}"
            self.file.declare({"group": group.number, "name": title})
        if group is None:
            return None
        all_hints = [hints]
        caller = self.sources.get(batch.caller[0])
        if caller and hints.is_passed_in and not is_untested:
            # A parameter's name says little of what a helper was given, unless the helper itself puts the player back.
            name = caller.line(batch.caller[1]) + (f" {name}" if hints.snaps else "")
        if caller and not (is_untested or hints.snaps) and (hints.is_passed_in or hints.is_returned):
            all_hints.append(hints_at(caller, batch.caller[1]))
        group.code_names += f" {name} {kind}"
        group.is_untested &= is_untested
        group.is_inexact |= batch.is_inexact or hints.uses_masks
        group.stops |= hints.stops
        group.snaps |= any(hints.snaps for hints in all_hints)
        group.rests_inside |= any(hints.rests_inside for hints in all_hints)
        return group

    def group_with(self, boxes: set[Box], was_hit: bool) -> Group | None:
        """Returns the group that has these boxes. Either may have only some of them, if its loop stopped at a hit."""
        for group in self.groups:
            theirs = set(map(tuple, group.tested_now.values())) or set(group.boxes)
            may_have_more = was_hit or group.was_hit or (group.is_local and group.solids)
            if boxes == theirs or (boxes < theirs and may_have_more) or (theirs and theirs < boxes and group.was_hit):
                return group
        return None

    def solid_groups(self, player: Actor | None) -> list[Group]:
        if self.wanted:
            names = "|".join(map(re.escape, self.wanted))
            return [group for group in self.groups if re.search(rf"\b({names})\b", group.code_names)]
        solid = [group for group, seen in player.evidence.items() if seen.says_solid(group)] if player else []
        return [group for group in solid if not group.is_untested] or solid

    def follow_camera(self, player: Actor | None) -> None:
        shifts = {group: group.read() for group in self.groups}
        solid = [group for group in self.solid_groups(player) if group.tested_now or not group.is_local]
        scroll = common_shift([shift for group in solid for shift in shifts[group]])
        self.camera = (self.camera[0] - scroll[0], self.camera[1] - scroll[1])
        self.has_scrolled = any(scroll)
        self.reference_rect = next(
            (shape for group in solid for shape in group.shapes if isinstance(shape, Classes.rects)), None
        )

    def match_solids(self, player: Actor | None, has_run: bool) -> None:
        """Updates every group's solids. `has_run` is false while the game is paused."""
        for group in self.groups:
            is_stale = group.has_changed or self.has_scrolled or len(group.solids) != len(group.boxes)
            if group.tested_now if group.is_local else is_stale:
                group.match_solids(
                    self.table, self.camera, player.place if player else None, bool(player and player.is_new)
                )
            group.idle_frames = 0 if group.tested_now else group.idle_frames + has_run
            group.tested_now, group.was_hit = {}, False


def common_shift(shifts: list[Box]) -> Box:
    """When nearly all the solids move alike, it is the camera. Whole pixels may leave some of them one out."""
    if len(shifts) < 2:
        return (0, 0)
    counts = Counter(shifts)
    commonest = counts.most_common(1)[0][0]
    alike = sum(count for shift, count in counts.items() if any(shift) and difference(shift, commonest) <= 1)
    return commonest if alike >= 0.9 * len(shifts) else (0, 0)
