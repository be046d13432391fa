"""Reads a frame's events for one actor: the steps that it took, and the evidence on what it met."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .actors import Actor, Moved
from .batches import Batch
from .boxes import TOLERANCE, Box, depth, overlap, shifted, tidy
from .evidence import OFTEN, SHALLOW, Evidence
from .groups import Group, Solid
from .source import Site
from .tracer import Event, Scrolled, Stored
from .writer import Entry


class TestResult(NamedTuple):
    """The outcome of a batch of tests for one actor."""

    tested: int
    hits: list[Box]
    groups: list[Group]

    def solids_hit(self) -> list[tuple[Group, Solid]]:
        groups = self.groups if self.hits else []
        return [(group, solid) for group in groups for solid in group.solids if solid.seen in self.hits]


def steps_of(
    actor: Actor, events: list[Event], results: dict[Batch, TestResult], camera: Box, new_camera: Box
) -> list[tuple[Site, Entry]]:
    """Returns what each line did to the actor. The frame began with `camera`, and ended with `new_camera`."""
    steps: list[tuple[Site, Entry]] = []
    place = actor.earlier_place

    def move(site: Site, to: Box, by: Sequence[float] | None = None) -> None:
        nonlocal place
        place = to
        steps.append((site, {"box": tidy(to), **({"by": tidy(by)} if by else {})}))

    for event in events:
        if isinstance(event, Scrolled) and camera != new_camera:
            scroll = [new - old for new, old in zip(new_camera, camera)]
            camera = new_camera
            move(event.site, shifted(place, scroll))
        elif isinstance(event, Moved) and event.actor is actor:
            move(event.site, shifted(event.box, camera), event.by)
        elif isinstance(event, Stored) and event.actor is actor:
            steps.append((event.site, {"set": event.name, "to": tidy([event.value])[0]}))
        elif isinstance(event, Batch) and (result := results.get(event)) and result.tested:
            if not (steps and steps[-1][0] is event.site):
                steps.append((event.site, {"tested": 0, "hit": []}))
            _, test = steps[-1]
            test["tested"] += result.tested
            test["hit"] += [solid.number for _, solid in result.solids_hit()]
    if actor.lagging and place != actor.place:
        move(list(actor.lagging.values())[-1], actor.place)
    if steps:
        actor.link_ages = [age + 1 for age in actor.link_ages]
    return [] if actor.is_new else steps


def gather_evidence(actor: Actor, results: Iterable[TestResult], has_zeroed: bool) -> None:
    """Adds this frame to the actor's evidence. `has_zeroed` says that a line set a number to 0, as a stop does."""
    met: dict[Group, Solid] = {}
    for result in results:
        for group in result.groups:
            actor.evidence.setdefault(group, Evidence())
        met.update(result.solids_hit())
    for group, evidence in actor.evidence.items():
        # Once walls have stopped the actor often, they are not one-way, and there is no more to learn from overlaps.
        solid = group.deepest_at(actor.place) if group.is_untested or evidence.other_stops < OFTEN else None
        if solid:
            evidence.crossings += is_crossing(actor, solid.place)
            if group.is_untested:
                met[group] = solid
    is_on_top = any(abs(overlap(actor.place, solid.place, 1)) <= TOLERANCE for solid in met.values())
    for group, solid in met.items():
        actor.evidence[group].add_contact(
            actor.earlier_place, actor.place, solid.place, was_stopped=has_zeroed and not is_on_top
        )


def is_crossing(actor: Actor, box: Box) -> bool:
    """Returns whether the actor is jumping up through the box, or walking on into its side."""
    here, before = actor.place, actor.earlier_place
    if min(depth(before, box), depth(here, box)) <= SHALLOW:
        return False
    is_jumping = actor.body.last_move[1] < here[1] - before[1] < 0
    is_walking_in = overlap(before, box, 0) < overlap(here, box, 0) < here[2]
    return is_jumping or (is_walking_in and box[1] + box[3] < here[1] + here[3])
