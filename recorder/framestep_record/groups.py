"""Sorts bodies into groups, and gathers what the code hints about each group."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .bodies import Body, words_in
from .boxes import Box, depth, difference
from .hints import hints_at
from .limits import MOST_GROUPS
from .sightings import Roster
from .sites import Site
from .source import Sources
from .writer import RecordingFile

# How many pixels from the player a box counts as around it.
AROUND = 200


@dataclass(eq=False)
class Group:
    """Bodies of one class that are in the same lists."""

    number: int
    words: list[str]
    members: set[Body] = field(default_factory=set)
    # Three of the `CodeHints`. Inexact boxes are tested by masks or the like, and so may overlap without a hit.
    snaps: bool = False
    stops: bool = False
    rests_inside: bool = False
    is_inexact: bool = False
    # A line has moved one of its members.
    moves: bool = False
    # In a large group that keeps still: the members around the player, where it was then, and how many there were in all.
    around: tuple[list[Body], Box, int] | None = None

    def members_around(self, box: Box) -> Iterable[Body]:
        if self.moves or len(self.members) < 100:
            return self.members
        if not self.around or self.around[2] != len(self.members) or difference(self.around[1], box) >= AROUND:
            low = box[1] + box[3] + AROUND
            near = [body for body in self.members if (at := body.place) and at[1] < low and depth(at, box) >= -AROUND]
            self.around = near, box, len(self.members)
        return self.around[0]

    def deepest_at(self, body: Body, box: Box) -> Body | None:
        """Returns the member that the box is deepest in, of those that it overlaps or stands on."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        near = {}
        for other in self.members_around(box):
            at = other.place
            if at and at[0] < right and at[1] <= bottom and at[0] + at[2] > left and at[1] + at[3] > top:
                near[other] = (depth(box, at), -other.number)
        return max((other for other in near if not other.is_sibling_of(body)), key=near.__getitem__, default=None)


class Groups:
    """All the groups, by their numbers."""

    def __init__(self, file: RecordingFile, sources: Sources, lengths: dict[str, int]) -> None:
        self.file, self.sources, self.lengths = file, sources, lengths
        self.all: list[Group] = []
        self.by_key: dict[Any, Group] = {}
        self.regroupings = 0
        self.hinted: set[tuple[Site, tuple[str, int], int]] = set()

    def enter(self, body: Body) -> None:
        """Puts the body in its group. When there are too many groups, the last takes all the rest."""
        label = re.sub(r"\[\d+\]", "", body.label) if self.sources.mention(body.key) else body.kind or "box"
        key = (body.kind, body.lists) if body.lists else label
        if key not in self.by_key and len(self.all) < MOST_GROUPS:
            lists = sorted(body.lists, key=lambda name: (self.lengths.get(name, 0), name))
            name = f"{lists[0]} ({body.kind})" if lists and body.kind else lists[0] if lists else label
            names = [self.file.redactor.code(text)[:60] for text in (name, *lists, label if body.owner() else "")]
            if len(self.all) == MOST_GROUPS - 1:
                names = ["other boxes"]
            self.by_key[key] = Group(len(self.all), words_in(*names))
            entry = {"group": len(self.all), "name": names[0], "words": words_in(*names)}
            is_only_drawn = body.is_drawn and not body.lists and body.owner() is None
            self.file.declare({**entry, "drawn": True} if is_only_drawn else entry)
            self.all.append(self.by_key[key])
        group = self.by_key.get(key) or self.all[-1]
        if body.group not in (-1, group.number):
            self.leave(body)
            self.regroupings += 1
        body.group = group.number
        group.members.add(body)

    def leave(self, body: Body) -> None:
        self.all[body.group].members.discard(body)

    def of_roster(self, roster: Roster) -> list[int]:
        if roster.regroupings != self.regroupings:
            roster.groups = sorted({body.group for body in roster.members} - {-1})
            roster.regroupings = self.regroupings
        return roster.groups

    def add_hints(self, site: Site, caller: tuple[str, int], number: int) -> None:
        """Adds the hints of the code around a test or a loop, and around the call that led there."""
        if (site, caller, number) in self.hinted:
            return
        self.hinted.add((site, caller, number))
        group, own = self.all[number], hints_at(site.source, site.line)
        all_hints = [own]
        if caller[0] in self.sources and not own.snaps and (own.is_passed_in or own.is_returned):
            all_hints.append(hints_at(self.sources[caller[0]], caller[1]))
        group.is_inexact |= own.uses_masks
        group.stops |= own.stops
        group.snaps |= any(hints.snaps for hints in all_hints)
        group.rests_inside |= any(hints.rests_inside for hints in all_hints)
