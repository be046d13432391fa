"""Works out which two boxes a test was of, and counts a loop's tests."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from typing import Any

from .bodies import Body
from .boxes import Box, depth, difference
from .objects import member
from .sightings import Roster, Sightings
from .sites import Part, Run, Site
from .writer import Entry


@dataclass(eq=False)
class Test:
    """A body's test against another, or against all of a roster."""

    site: Site
    # The file and line of the call that led here, since one helper may test walls and coins alike.
    caller: tuple[str, int]
    step: Entry
    subject: Body
    other: Body | None
    roster: Roster | None
    hits: list[Body]


@dataclass(eq=False)
class Loop:
    """One traced run of a loop."""

    step: Entry
    roster: Roster | None
    # The site's count of passes when this run began, and at the last pass that has a step.
    start: int
    marked: int
    # The first test that each part made in this run, with the part's count of runs before it.
    tests: dict[Part, tuple[Test, int]] = field(default_factory=dict)


def caller_of(site: Site) -> tuple[str, int]:
    """Returns the place that called the function whose line is being traced."""
    frame: Any = sys._getframe(1)
    own = frame.f_code.co_filename
    while frame and frame.f_code.co_filename == own:
        frame = frame.f_back
    while frame and frame.f_code.co_name in ("<listcomp>", "<genexpr>", "<setcomp>"):
        frame = frame.f_back
    frame = frame and frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame and site.function else ("", 0)


def may_be_probe(probe: Box, body: Body) -> bool:
    """A probe stays beside its body, and is of its size or smaller."""
    here = body.latest
    if here is None or probe[2] * probe[3] > 2 * here[2] * here[3]:
        return False
    is_alike = abs(probe[2] - here[2]) <= 4 or abs(probe[3] - here[3]) <= 4
    is_smaller = probe[2] <= here[2] and probe[3] <= here[3]
    return (is_alike or is_smaller) and depth(probe, here) >= -max(here[2:]) / 2 - sum(map(abs, body.last_move))


class Contacts:
    """The tests of one frame."""

    def __init__(self, sightings: Sightings) -> None:
        self.sightings = sightings
        self.tests: list[Test] = []
        self.loops: dict[Site, Loop] = {}
        # The bodies that a shape may be a probe of: the player, and the last few that a line read or changed.
        self.player: Body | None = None
        self.recent: list[Body] = []

    def item_in_turn(self, site: Site | None) -> Any:
        """Returns the body that this loop has come to, if it is traced and goes through bodies."""
        loop = self.loops.get(site) if site else None
        return member(loop.roster.bodies, site.passes.count - loop.start - 1) if site and loop and loop.roster else None

    def locate(self, thing: Any, other: Any = None) -> Body | None:
        """Returns the body that a side of a test stands for. The side is a body, a box or None."""
        if isinstance(thing, Body):
            original = thing.probe_of
            is_probe = original and original is not other and thing.latest and may_be_probe(thing.latest, original)
            return original if is_probe else thing
        if thing is None:
            return None
        near = [body for body in (*self.recent[:-9:-1], self.player) if body and body is not other and body.latest]
        exact = next((body for body in near if body.latest == thing), None) or self.sightings.by_place().get(thing)
        if exact and exact is not other and exact.owner() is not None:
            return exact
        near = [body for body in near if body.is_settled and may_be_probe(thing, body)]
        return min(near, key=lambda body: difference(thing, body.latest or thing), default=None)

    def pair_in(self, site: Site, run: Run, part: Part) -> tuple[Body, Body] | None:
        spans = ({id(run.things[slot]) for slot in span if slot in run.things} for span in part.spans)
        if part.spans and sum(len(things) > 1 for things in spans) < 2:
            return None
        sides: list[Any] = []
        for slots in part.sides:
            things = [run.things[slot] for slot in reversed(slots) if slot in run.things]
            sides += [next((thing for thing in things if isinstance(thing, Body)), things[0])] if things else []
        first = sides[0] if sides else None
        is_own = [isinstance(first, Body) and isinstance(side, Body) and first.is_sibling_of(side) for side in sides]
        second = next((side for side, is_first in zip(sides[1:], is_own[1:]) if not is_first), None)
        if second is None:
            return None
        if isinstance(second, Body):
            other = self.locate(second, first)
            one = self.locate(first, other)
        else:
            one = self.locate(first)
            other = self.locate(second, one)
        if not (one or other):
            return None
        # What is left is a Rect that was made for this test, as from a grid.
        one = one or self.sightings.match(site, [first], 0, may_linger=True)[0]
        other = other or self.sightings.match(site, [second], 0, may_linger=True)[0]
        return None if one is other else (one, other)

    def add_pair(self, site: Site, part: Part, step: Entry, pair: tuple[Body, Body], is_hit: bool) -> None:
        subject, other = pair
        loop = self.loops.get(site.loop) if site.loop else None
        members = loop.roster.members if loop and loop.roster else set()
        if (subject in members) == (other in members):
            is_swapped = other.last_active > subject.last_active and subject not in members
        else:
            is_swapped = subject in members
        if is_swapped:
            subject, other = other, subject
        test = self.add(site, step, part.how, subject, [other] if is_hit else [])
        test.other, step["with"], step["tested"] = other, other.number, 1
        self.sightings.seen.add(other)
        if not (loop and other in members):
            return
        first, _ = loop.tests.setdefault(part, (test, part.runs - 1))
        if first is test:
            test.roster = loop.roster
            if loop.roster and not loop.roster.is_in_play:
                loop.roster.is_in_play = True
                self.sightings.seen |= members
        elif first.subject is subject:
            step["tested"] = 0
        # The boxes say all that there is to say of pygame's misses, so the rest of them are only counted.
        site.on &= part.how not in ("rect", "mask")

    def add(self, site: Site, step: Entry, how: str, subject: Body, hits: list[Body]) -> Test:
        step.update({"of": subject.number, "hit": [body.number for body in hits], "how": how})
        subject.is_settled = True
        self.sightings.seen.update(hits, [subject])
        self.tests.append(Test(site, caller_of(site), step, subject, None, None, hits))
        return self.tests[-1]

    def close(self, site: Site) -> None:
        loop = self.loops.pop(site)
        loop.step["passes"] = site.passes.count - loop.start
        for part, (test, before) in loop.tests.items():
            test.step["tested"] = part.runs - before
