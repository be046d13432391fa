"""Ends a frame, and writes it."""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from typing import Any

from .bodies import Body
from .boxes import tidy
from .census import Census
from .drawings import Drawings
from .groups import Groups
from .inputs import Inputs, OldRun
from .keys import Keys
from .limits import MOST_FIELDS, PAUSE, TOTALS_EVERY
from .objects import numbers_in
from .player import PlayerFinder
from .privacy import Redactor
from .secrecy import Secrets
from .sightings import Sightings
from .sites import Site
from .solids import Solids
from .source import Sources
from .stage import Stage
from .totals import totals_of
from .tracer import Tracer
from .writer import Entry, RecordingFile, without_empty


class Recorder:
    """Turns what a frame's lines did into the recording's lines, when the display flips."""

    # The evidence on solids is gathered for this many of the likeliest actors.
    RIVALS = 4

    def __init__(self, game: Path, to: Path, options: argparse.Namespace) -> None:
        self.inputs = Inputs(OldRun(options.replay) if options.replay else None)
        self.file = RecordingFile(to, Redactor(game.parent))
        self.sources, self.secrets = Sources(game.parent), Secrets()
        self.sites: list[Site] = []
        self.sightings = Sightings(Census())
        self.drawings = Drawings(self.sightings)
        wanted_lists = [name.split(".")[-1] for name in options.solids]
        self.tracer = Tracer(self.sightings, wanted_lists)
        self.stage = Stage(self.sightings, Groups(self.file, self.sources, self.sightings.lengths), self.file)
        self.solids = Solids(self.stage, wanted_lists)
        self.finder = PlayerFinder(options.player, self.solids)
        # The keys are None until the game imports pygame.
        self.keys: Keys | None = None
        options.key += self.inputs.old.kept_keys if self.inputs.old else []
        self.other_keys: list[str] = options.key
        # Whether the game has read its events or ticked its clock, and the time that the clock gave.
        self.has_waited = False
        self.milliseconds: float | None = None
        self.start_time = time.perf_counter()
        self.idle_frames = 0
        self.guess: Entry = {}
        # The keys and the actors' numbers as they were last written.
        self.held: list[str] | None = None
        self.fields: dict[int, dict[str, Any]] = {}

    def end_frame(self) -> None:
        tracer, finder, stage = self.tracer, self.finder, self.stage
        tests = tracer.contacts.tests
        is_second_flip = tracer.frame > 0 and not (self.has_waited or tracer.moves or tests)
        if self.keys is None or is_second_flip:
            return
        self.keys.end_frame()
        dropped = tracer.end_frame()
        if any(site.binds_rects for site in dropped):
            stage.follow_new_rects()
        if self.drawings.end_frame():
            self.file.note("Some things that were only drawn were too many to record.")
        finder.see(tracer.moves, tests, tracer.frame)
        if numbers := finder.follow_restart():
            renumber(tracer.steps, *numbers)
        solids = self.solids.of(finder.player)
        stage.update(finder.player, solids)
        stage.take_scrolling_out(tracer.moves, finder.player, solids)
        for test in tests:
            if test.roster:
                test.step["groups"] = stage.groups.of_roster(test.roster)
        # The first actors are chosen before the tests are looked at, so that their first frame counts.
        is_first = not finder.actors
        if is_first:
            finder.update(self.keys, tracer.frame)
        has_zeroed = any(0 in step.get("stored", ()) for step in tracer.steps)
        for body in finder.actors[: self.RIVALS]:
            self.solids.gather(body, finder.player, tests, has_zeroed)
        if not is_first:
            finder.update(self.keys, tracer.frame)

        self.idle_frames = 0 if stage.changes or tracer.moves or tests or not stage.alive else self.idle_frames + 1
        is_counted = self.idle_frames <= PAUSE
        if is_counted and (stage.alive or self.file.parts):
            self.write_frame(self.keys, dropped)
            self.write_guess()
        self.start_frame(tracer.frame + is_counted)

    def start_frame(self, frame: int) -> None:
        self.tracer.start_frame(frame, len(self.stage.changes))
        self.tracer.contacts.player = self.finder.player
        self.stage.start_frame()
        self.sightings.start_frame(self.stage.alive)
        self.sightings.census.start_frame(frame, self.stage.alive)
        self.has_waited, self.milliseconds, self.start_time = False, None, time.perf_counter()

    def numbers_of(self, body: Body) -> dict[str, Any]:
        numbers: dict[str, Any] = {}
        for key, name, value in body.values():
            if len(numbers) < MOST_FIELDS and key not in self.secrets.names and self.sources.mention(key):
                numbers.update(numbers_in(name, value))
        return numbers

    def actor_changes(self) -> dict[int, Entry]:
        old, self.fields = self.fields, {body.number: self.numbers_of(body) for body in self.finder.actors}
        actors: dict[int, Entry] = {}
        for number in {**old, **self.fields}:
            before, now = old.get(number, {}), self.fields.get(number, {})
            changed = {name: tidy([value])[0] for name, value in now.items() if before.get(name) != value}
            if changed or before.keys() != now.keys():
                actors[number] = {"fields": {**dict.fromkeys(before.keys() - now.keys()), **changed}}
        if self.finder.restarted:
            actors.setdefault(self.finder.restarted.number, {})["new"] = True
        return actors

    def detail(self, dropped: list[Site]) -> Entry:
        """Returns the line of steps."""
        steps, moves, held = self.tracer.steps, self.tracer.moves, self.file.source_numbers
        for body in self.finder.actors:
            if body.lagging and body.place and body.ended != body.latest:
                site = list(body.lagging.values())[-1]
                steps.append({"at": site.number, "about": [body.number], "of": body.number, "box": tidy(body.place)})
        hidden = {move.body.number for move in moves if move.site.source not in held}
        for site in (site for site in dropped if site.moved_groups or site.sets):
            traced = [move.body for move in moves if move.site is site]
            site.moved_groups.update(body.group for body in traced)
            # A line that moves each box once has told all of those that it traced, and the player is past the quota.
            told = set(traced) if len(set(traced)) == len(traced) else set()
            told.update([self.finder.player] if self.finder.player and site.follows_player else [])
            hidden.update(m.body.number for m in moves if m.body.group in site.moved_groups and m.body not in told)
        if self.tracer.is_full:
            hidden.update(move.body.number for move in moves)
        numbers = [site.number for site in dropped if self.file.declare_site(site)]
        return {"steps": steps, **without_empty({"dropped": numbers, "partial": sorted(hidden)})}

    def write_frame(self, keys: Keys, dropped: list[Site]) -> None:
        file, frame = self.file, self.tracer.frame
        for source in self.tracer.involved:
            file.hold(source)
        measured = round((time.perf_counter() - self.start_time) * 1000, 1)
        changes: Entry = {"frame": frame, "ms": measured if self.milliseconds is None else self.milliseconds}
        if sorted(keys.held) != self.held:
            changes["keys"] = self.held = sorted(keys.held)
        changes.update(without_empty({"boxes": self.stage.changes, "actors": self.actor_changes()}))

        def whole() -> Entry:
            actors = {number: {"fields": fields} for number, fields in self.fields.items()}
            return {"keys": self.held, "boxes": self.stage.whole(), "actors": actors}

        file.add_frame(changes, whole, self.detail(dropped), self.sites)
        if file.keeps_older and (self.stage.came_from or (self.stage.born and len(file.parts[0].frames) > 2)):
            file.rewrite()
        if frame % TOTALS_EVERY == TOTALS_EVERY - 1:
            file.summarise(totals_of(self.sites, file, frame))

    def write_guess(self) -> None:
        likeliest = self.finder.player
        player = likeliest.number if likeliest and self.finder.is_sure_of(likeliest) else None
        self.guess = {"player": player, **self.solids.roles(likeliest)}
        self.file.summarise({"guess": {**self.guess, "notes": self.file.notes}})

    def write_last_lines(self) -> None:
        player = self.finder.player
        if self.finder.wanted and not (player and player.is_named):
            self.file.note(f"Nothing called `{self.finder.wanted}` had a box.")
        if self.solids.wanted and not self.solids.of(player):
            self.file.note(f"Nothing called `{'` or `'.join(self.solids.wanted)}` held any boxes.")
        self.file.add_input(self.inputs.end_flip())
        self.file.summarise(totals_of(self.sites, self.file, max(0, self.tracer.frame - 1)))
        self.write_guess()


def renumber(steps: list[Entry], old: int, new: int) -> None:
    for step in steps:
        for key in {"of", "with"} & step.keys():
            step[key] = new if step[key] == old else step[key]
        for key in {"about", "hit"} & step.keys():
            step[key] = [new if number == old else number for number in step[key]]
