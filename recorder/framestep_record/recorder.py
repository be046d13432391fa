"""Ends a frame, and writes it."""

from __future__ import annotations

import time
from pathlib import Path

from .actors import Actor
from .batches import Batch
from .bodies import Bodies
from .boxes import difference, tidy
from .evidence import Evidence
from .keys import Keys
from .level import Level
from .limits import MOST_BOXES, MOST_EVENTS, MOST_STEPS, PAUSE
from .objects import Classes, member, shape_of, shapes_of, things_in
from .player import PlayerFinder
from .privacy import Redactor
from .source import Site, Sources
from .steps import TestResult, gather_evidence, steps_of
from .tracer import Stored, Tracer
from .writer import Entry, RecordingFile


class Recorder:
    """Turns a frame's events into a line of the recording, when the display flips."""

    def __init__(self, game: Path, to: Path, player: str | None, solids: list[str]) -> None:
        self.file = RecordingFile(to, Redactor(game.parent))
        self.sources = Sources(game.parent)
        self.sites: list[Site] = []
        bodies = Bodies()
        self.finder = PlayerFinder(player, self.file)
        self.level = Level(self.file, self.sources, bodies, solids)
        self.tracer = Tracer(bodies, self.finder, self.level)
        # The keys are None until the game imports pygame.
        self.keys: Keys | None = None
        self.idle_frames = 0

    def end_frame(self) -> None:
        tracer, finder, level = self.tracer, self.finder, self.level
        is_second_flip = tracer.frame > 0 and not (tracer.has_waited or tracer.events)
        if self.keys is None or is_second_flip:
            return
        self.keys.end_frame()
        batches = [event for event in tracer.events if isinstance(event, Batch) and event.pairs]
        finder.count_own_tests(batches, tracer.frame)
        if finder.follow_restart():
            level.camera = (0, 0)
        # The first actors are chosen before the tests are looked at, so that their first frame has its solids.
        is_first = not finder.actors
        if is_first:
            finder.update(self.keys, tracer.frame, level.camera)

        results = self.gather_tests(batches)
        self.gather_untested()
        old_camera = level.camera
        level.follow_camera(finder.player)
        for actor in finder.actors:
            actor.end_frame(level.camera)
        level.match_solids(finder.player, has_run=bool(tracer.events))
        steps = {
            actor: steps_of(actor, tracer.events, results[actor], old_camera, level.camera) for actor in finder.actors
        }
        for actor in finder.actors:
            has_zeroed = any(isinstance(e, Stored) and e.actor is actor and e.value == 0 for e in tracer.events)
            gather_evidence(actor, results[actor].values(), has_zeroed)
        if not is_first:
            finder.update(self.keys, tracer.frame, level.camera)

        is_idle = finder.player is not None and not any(steps.values()) and not level.table.changes
        self.idle_frames = self.idle_frames + 1 if is_idle else 0
        if self.idle_frames <= PAUSE:
            self.write_frame(steps, self.keys)
            self.write_guess()
            tracer.frame += 1
        level.table.changes = {}
        finder.start_frame()
        tracer.start_frame()

    def gather_tests(self, batches: list[Batch]) -> dict[Actor, dict[Batch, TestResult]]:
        results: dict[Actor, dict[Batch, TestResult]] = {actor: {} for actor in self.finder.actors}
        for batch in batches:
            sides = {actor: batch.side_of(actor, self.finder.active) for actor in self.finder.actors}
            players_side = sides[self.finder.player] if self.finder.player else None
            for actor, side in sides.items():
                # What the player is tested against does not make the player a solid.
                if side is None or players_side not in (None, side):
                    continue
                others = [shape for shape in batch.others(side) if shape is not actor.body.rect]
                hits = [hit[1 - side] for hit in batch.hits if hit[1 - side] is not actor.body.rect]
                groups = self.level.gather(batch, others + hits, is_untested=False)
                results[actor][batch] = TestResult(max(len(others), len(hits)), list(map(tuple, hits)), groups)
        return results

    def gather_untested(self) -> None:
        player = self.finder.player
        if player is None:
            return
        own = {
            id(actor.body.rect)
            for actor in self.finder.actors
            if self.finder.likelihood(actor.body) >= PlayerFinder.FOLLOWS
        }
        for site, collection in [*self.tracer.untested.items(), *self.level.named.values()]:
            is_one_box = isinstance(collection, Classes.rects) or member(collection, "rect") is not None
            things = [collection] if is_one_box else things_in(collection)
            if not things or shape_of(things[0]) is None or len(things) > MOST_BOXES:
                continue
            shapes = [s for s in shapes_of(things) if id(s) not in own and difference(s, player.box) >= 2]
            for group in self.level.gather(Batch(site, ("", 0)), shapes, is_untested=True):
                for actor in self.finder.actors:
                    actor.evidence.setdefault(group, Evidence())

    def write_frame(self, steps: dict[Actor, list[tuple[Site, Entry]]], keys: Keys) -> None:
        if not self.finder.actors:
            return
        actors: dict[int, Entry] = {}
        for actor in self.finder.actors:
            own, half = steps.get(actor, []), MOST_STEPS // 2
            outside_moves = sum("box" in step and not site.source.path for site, step in own)
            dropped = max(len(own) - MOST_STEPS, outside_moves, int(len(self.tracer.events) >= MOST_EVENTS))
            kept = self.file.numbered(own[:half] + own[-half:] if len(own) > MOST_STEPS else own)
            state = {"box": tidy(actor.place), "fields": actor.fields()}
            actors[actor.number] = {**state, "new": actor.is_new, "steps": kept, "dropped": dropped}
        measured = round((time.perf_counter() - self.tracer.start_time) * 1000, 1)
        milliseconds = measured if self.tracer.milliseconds is None else self.tracer.milliseconds
        frame = {
            "frame": self.tracer.frame,
            "ms": milliseconds,
            "keys": sorted(keys.held),
            "boxes": self.level.table.entries,
        }
        self.file.add_frame({**frame, "actors": actors}, self.level.table.changes)

    def write_guess(self, is_last: bool = False) -> None:
        likeliest = self.finder.player
        player = likeliest if likeliest and self.finder.is_sure_of(likeliest) else None
        guess: Entry = {"player": player and player.number, "solid": [], "one_way": [], "mask": []}
        groups = self.level.solid_groups(likeliest)
        for group in groups:
            seen = likeliest.evidence.get(group) if likeliest else None
            is_one_way = group.rests_inside or (seen and seen.crossings > 2 * seen.other_stops)
            guess["mask" if group.is_inexact else "one_way" if is_one_way else "solid"].append(group.number)
        if is_last and self.finder.wanted and not player:
            self.file.note(f"Nothing called `{self.finder.wanted}` had a box.")
        if is_last and self.level.wanted and not groups:
            self.file.note(f"Nothing called `{'` or `'.join(self.level.wanted)}` held any boxes.")
        self.file.guess = guess
        self.file.write_guess()
