"""Turns the traced runs of the game's lines into the steps of a frame."""

from __future__ import annotations

from collections.abc import Sequence
from threading import get_ident
from typing import Any, NamedTuple

from .bodies import Body
from .contacts import Contacts, Loop
from .limits import MOST_QUOTA, MOST_RUNS, SMALL_QUOTA, USUAL_RUNS
from .objects import Scope, follow, member, things_in
from .sightings import Roster, Sightings
from .sites import Run, Site, outcome_of
from .source import Source
from .stores import Stores
from .syntax import with_indices
from .values import Values
from .writer import Entry


class Move(NamedTuple):
    site: Site
    step: Entry
    body: Body


class Tracer:
    """Each site is traced for its quota of runs in a frame, and after that runs as the game wrote it."""

    def __init__(self, sightings: Sightings, wanted_lists: list[str]) -> None:
        self.sightings, self.census = sightings, sightings.census
        self.contacts, self.values = Contacts(sightings), Values(self.census)
        self.stores = Stores(self.values, self.contacts, wanted_lists)
        self.frame, self.quota, self.thread = 0, MOST_QUOTA // 2, get_ident()
        self.steps: list[Entry] = []
        self.moves: list[Move] = []
        # The sites that this frame has traced, and how many runs that came to.
        self.active: list[Site] = []
        self.runs = 0
        # The numbers of the sites that have read a box, or have run inside one that tested or moved a box.
        self.of_boxes: set[int] = set()
        # The sources in which a line has moved or tested a box, itself or through a call.
        self.involved: dict[Source, None] = {}

    @property
    def is_full(self) -> bool:
        return self.runs >= MOST_RUNS

    def admit(self, site: Site) -> bool:
        """Counts a run of the site, and returns whether it is to be traced."""
        site.has_run = True
        if get_ident() != self.thread:
            return False
        site.runs += 1
        if site.runs == 1:
            self.active.append(site)
        is_small = site.runs >= SMALL_QUOTA and self.frame > 0 and site.number not in self.of_boxes
        if site.runs >= self.quota or is_small or self.runs >= MOST_RUNS:
            site.on, site.is_dropped = False, True
            if self.runs >= MOST_RUNS:
                return False
        self.runs += 1
        loop = self.contacts.loops.get(site.loop) if site.loop else None
        if loop and site.loop and loop.marked != (passes := site.loop.passes.count):
            loop.marked = passes
            self.steps.append({"at": site.loop.number, "pass": passes - loop.start})
        return True

    def begin(self, site: Site) -> bool:
        if not self.admit(site):
            return False
        site.run = Run(site, self.frame, len(self.steps), (len(self.moves), len(self.contacts.tests)))
        return True

    def begin_late(self, site: Site, index: int, roots: Sequence[Any]) -> None:
        """Traces the rest of an untraced condition, because one of its tests has hit."""
        site.late_runs += 1
        if not self.begin(site) or site.run is None:
            return
        part = site.parts[index]
        variables = dict(zip(part.roots, roots))
        for slot, path in site.paths.items():
            if path[0] in variables and (value := follow(variables, with_indices(path, variables))) is not None:
                self.values.read(site, site.run, slot, value)
                if len(path) > 1:
                    keys = with_indices(path, variables)
                    self.values.read_cell(site.run, slot, follow(variables, keys[:-1]), keys[-1])
        for earlier in (*part.implied, index):
            site.run.parts[earlier] = True

    def finish(self, site: Site, run: Run, result: Any, roots: Sequence[Any] = ()) -> None:
        """Ends a run, and adds its step. `roots` are the values of the site's roots, once a statement has run."""
        step: Entry = {"at": site.number}
        if site.kind == "return":
            step["stored"] = [self.values.value_of(result)[0]]
        things, values = run.things, run.values
        for slot, variable in site.variables.items():
            if values[slot] is not None and (body := self.census.by_cell.get(variable)) and not body.is_retired:
                things[slot] = body
        for slot, loop_site in site.unpacked.items():
            if body := self.contacts.item_in_turn(loop_site):
                things.setdefault(slot, body)
        changed: dict[Body, None] = {}
        if roots:
            variables = dict(zip(site.roots, roots))
            stored = [self.stores.store(site, run, target, variables, changed) for target in site.targets]
            if site.sets:
                step["stored"] = stored
        about = dict.fromkeys([thing for thing in things.values() if type(thing) is Body])
        about.update(changed)
        if site.secret or site.names_other_key:
            self.values.hide_secrets(site, run, step.get("stored", []))
        inner = len(self.steps) - run.start if run.frame == self.frame else 0
        if inner and run.counts != (len(self.moves), len(self.contacts.tests)):
            self.see_inner(site, run)
        is_telling = about or inner or site.parts or any(value is not None for value in step.get("stored", ()))
        if not is_telling or (run.is_private and not changed):
            return

        if site.parts:
            step["parts"], step["is"] = run.parts, outcome_of(site.logic, run.parts)
            self.values.weigh_parts(site, run)
        if about:
            step["about"] = [body.value[0] for body in about]
            self.of_boxes.add(site.number)
            self.of_boxes.update([inside["at"] for inside in self.steps[run.start :]] if inner else ())
        if inner:
            step["inner"] = inner
        self.steps.append(step)
        for body in changed:
            if move := self.stores.observe(site, run, body):
                self.spare_step(step).update(move)
                self.moves.append(Move(site, self.steps[-1], body))
        if len(things) > 1:
            for part, is_hit in zip(site.parts, run.parts):
                if part.how and is_hit is not None and (pair := self.contacts.pair_in(site, run, part)):
                    self.contacts.add_pair(site, part, self.spare_step(step), pair, is_hit)
        self.contacts.recent += about
        while values and values[-1] is None:
            values.pop()
        if values:
            step["values"] = values

    def spare_step(self, step: Entry) -> Entry:
        """Returns the step, or another for the same line if that already tells of a move or a test."""
        if "of" in step:
            self.steps.append({"at": step["at"]})
        return self.steps[-1]

    def see_inner(self, site: Site, run: Run) -> None:
        """A line has moved or tested boxes through a call, whose arguments may be a box's speed."""
        self.involved[site.source] = None
        for move in self.moves[run.counts[0] :]:
            if type(move.body.owner()) is Scope:
                move.body.depend_on(site)

    def start_loop(self, site: Site, collection: Any, is_players: bool) -> None:
        if site in self.contacts.loops:
            self.contacts.close(site)
        if not ((site.on or is_players) and self.admit(site)):
            return
        step: Entry = {"at": site.number}
        self.steps.append(step)
        passes = site.passes.count
        roster = self.sightings.roster(site, collection, site.name)
        self.of_boxes.update([site.number] if roster or site.tests else ())
        self.contacts.loops[site] = Loop(step, roster, passes, passes)
        for test in site.tests:
            test.on = True
            test.late_runs = 0 if is_players else test.late_runs

    def list_tested(self, site: Site, arguments: list[Any], roster: Roster | None, result: Any) -> None:
        """Sees a call that tested a box, or each of a group, against a list. A miss is seen only within the quota."""
        subject, collection, *options = arguments
        callback = next(
            (getattr(option, "__name__", "ratio") for option in options if callable(option)), "collide_rect"
        )
        is_inexact = any(word in callback for word in ("mask", "circle", "ratio"))
        how = "mask" if is_inexact else "rect" if callback == "collide_rect" else "own"
        if site.name == "groupcollide":
            sprites = [*result, *list(things_in(subject))[: self.quota // 2]]
            results = [(sprite, result.get(sprite, [])) for sprite in dict.fromkeys(sprites)]
        else:
            hits = result if isinstance(result, list) else [] if result is None or result == -1 else [result]
            results = [(subject, hits)]
        site.late_runs += roster is None
        self.of_boxes.add(site.number)
        site.run, roster = None, roster or self.sightings.roster(site, collection, site.list_name)
        if roster is None:
            return
        for thing, hits in results[:MOST_QUOTA]:
            body = self.contacts.locate(self.values.value_of(thing)[1])
            found = [member(roster.bodies, hit) if type(hit) is int else self.values.value_of(hit)[1] for hit in hits]
            if body:
                bodies = [hit for hit in map(self.contacts.locate, found) if hit and hit is not body]
                self.steps.append({"at": site.number, "about": [body.number], "tested": len(roster.bodies)})
                self.contacts.add(site, self.steps[-1], how, body, bodies).roster = roster

    def end_frame(self) -> list[Site]:
        """Returns the sites that used up their quota."""
        for site, collection in self.stores.wanted.values():
            is_one_box = self.census.by_thing.get(id(collection)) is not None
            self.sightings.roster(site, [collection] if is_one_box else collection, site.sets[0].split(".")[-1])
        self.sightings.seen.update(move.body for move in self.moves)
        for site in list(self.contacts.loops):
            self.contacts.close(site)
        self.involved.update((move.site.source, None) for move in self.moves)
        self.involved.update((test.site.source, None) for test in self.contacts.tests)
        return [site for site in self.active if site.is_dropped]

    def start_frame(self, frame: int, changes: int) -> None:
        """`changes` is how many boxes the last frame wrote, of which four cost as much as a run."""
        for site in self.active:
            site.is_sampled |= not site.on
            site.on, site.is_dropped, site.runs, site.late_runs = True, False, 0, 0
        work = self.runs + changes / 4
        if work > USUAL_RUNS and self.frame > 0:
            self.quota = max(2, self.quota * 3 // 4)
        elif work < 0.8 * USUAL_RUNS:
            self.quota = min(MOST_QUOTA, self.quota + 1)
        self.frame, self.runs, self.thread = frame, 0, get_ident()
        self.steps, self.moves, self.active, self.contacts.tests, self.contacts.recent = [], [], [], [], []
