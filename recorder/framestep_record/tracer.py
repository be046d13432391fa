"""Logs the events of a frame as they happen."""

from __future__ import annotations

import time
from collections.abc import Sequence
from types import FrameType
from typing import Any, NamedTuple, Union

from .actors import Actor, Body, Moved
from .batches import Batch
from .bodies import Bodies
from .level import Level
from .limits import MOST_ACTORS_AT_ONCE, MOST_EVENTS
from .objects import Classes, is_vector, member, shapes_of, things_in
from .player import PlayerFinder
from .source import Site
from .variables import Scope, numbers_in, part_name


class Stored(NamedTuple):
    actor: Actor
    site: Site
    name: str
    value: float


class Scrolled(NamedTuple):
    site: Site


Event = Union[Moved, Stored, Scrolled, Batch]


class Tracer:
    """Logs what the game's lines do during one frame."""

    def __init__(self, bodies: Bodies, finder: PlayerFinder, level: Level) -> None:
        self.bodies, self.finder, self.level = bodies, finder, level
        self.frame = 0
        self.start_frame()

    def start_frame(self) -> None:
        self.events: list[Event] = []
        # The batch that each site's next test joins. A loop that begins closes them all.
        self.open_batches: dict[Site, Batch] = {}
        # The boxes that the game loops over or draws. They are collected only while no tested boxes are solid.
        self.untested: dict[Site, Any] = {}
        self.wants_untested = all(group.is_untested for group in self.level.solid_groups(self.finder.player))
        # Whether the game has read its events or ticked its clock, and the time that the clock gave.
        self.has_waited = False
        self.milliseconds: float | None = None
        self.start_time = time.perf_counter()
        # The objects that hold the actors' numbers, by id, with their names. Keeping them keeps the ids theirs.
        self.watched: dict[int, tuple[Any, str, list[Actor]]] = {}
        for actor in self.finder.actors:
            vectors = [(name, value) for name, value in actor.values() if is_vector(value)]
            for name, holder in [*actor.holders(), *vectors]:
                self.watch(actor, name, holder)

    def log(self, event: Event | None) -> None:
        if event is not None and len(self.events) < MOST_EVENTS:
            self.events.append(event)

    def touch(self, body: Body, site: Site, by: Sequence[float] | None = None) -> None:
        for link in site.links:
            body.links[link.axis] = link
        if body.actor:
            self.log(body.actor.observe(site, by))
        if body.actor or self.finder.is_open_to(body.kind) or self.finder.is_named(body):
            self.finder.active[body] = None

    def rect_changed(self, site: Site, owner: Any, rect: Any, by: Sequence[float] | None) -> None:
        if rect is self.level.reference_rect:
            self.log(Scrolled(site))
        body = self.bodies.by_rect.get(id(rect))
        if body is None and owner is not None and member(owner, site.holder) is rect:
            body = self.bodies.bind(owner, site.holder, rect, self.frame)
        if body and (body.actor or self.finder.is_open_to(body.kind)):
            self.touch(body, site, by)

    def value_stored(self, site: Site, holder: Any, key: Any, value: Any) -> None:
        if isinstance(value, Classes.rects):
            self.touch(self.bodies.bind(holder, key, value, self.frame), site)
        elif isinstance(value, Classes.zero_actors):
            self.touch(self.bodies.of_zero_actor(value, self.frame), site)
        elif id(holder) in self.watched:
            _, holder_name, actors = self.watched[id(holder)]
            name = part_name(holder_name, holder, key)
            for actor in actors:
                if actor.owns(key if isinstance(holder, Scope) else holder_name):
                    self.number_stored(site, actor, name, value)
        self.finder.see_name(site.name, value)
        if site.name in self.level.wanted:
            self.level.named[site.name] = site, value

    def number_stored(self, site: Site, actor: Actor, name: str, value: Any) -> None:
        actor.depend_on(site)
        if is_vector(value):
            self.watch(actor, name, value)
        for part, number in numbers_in(name, value):
            self.log(Stored(actor, site, part, number))
        if actor.body.links:
            self.log(actor.observe(site))

    def watch(self, actor: Actor, name: str, holder: Any) -> None:
        _, _, actors = self.watched.setdefault(id(holder), (holder, name, []))
        if actor not in actors:
            actors.append(actor)

    def box_built(self, site: Site, size: Any, root: Any) -> None:
        if body := self.bodies.from_numbers(site, size, root, self.frame):
            self.finder.active[body] = None

    def looped_over(self, site: Site, collection: Any) -> None:
        """Only boxes are kept until the frame ends. A file or a generator must close when the game is done with it."""
        if shapes_of(things_in(collection)[:1]):
            self.untested[site] = collection

    def start_batch(self, site: Site, frame: FrameType, sides: Sequence[Any]) -> Batch:
        caller = frame.f_back
        if caller and frame.f_code.co_name in ("<listcomp>", "<genexpr>"):
            caller = caller.f_back
        place = (caller.f_code.co_filename, caller.f_lineno) if caller else ("", 0)
        batch = self.open_batches[site] = Batch(site, place, [self.bodies.by_rect.get(id(side)) for side in sides])
        self.log(batch)
        return batch

    def list_tested(self, site: Site, frame: FrameType, test: Any, arguments: list[Any], result: Any) -> None:
        subject = getattr(test, "__self__", None)
        if isinstance(subject, Classes.rects):
            arguments = [subject, *arguments]
        if len(arguments) < 2:
            return
        subject, collection, *options = arguments
        if isinstance(result, dict):
            results = [(sprite, result.get(sprite, [])) for sprite in things_in(subject)[:MOST_ACTORS_AT_ONCE]]
        else:
            hits = result if isinstance(result, list) else [] if result is None else [result]
            results = [(subject, [member(collection, hit) if isinstance(hit, int) else hit for hit in hits])]
        for subject, hits in results:
            for shape in shapes_of([subject]):
                batch = self.start_batch(site, frame, [shape])
                batch.collection, batch.pairs, batch.hits = (
                    collection,
                    [[shape]],
                    [(shape, hit) for hit in shapes_of(hits)],
                )
                batch.is_inexact = any(callable(o) and getattr(o, "__name__", "") != "collide_rect" for o in options)
