"""Turns the traced runs of the game's lines into the steps of a frame."""

from __future__ import annotations

import math
from collections.abc import Sequence
from threading import get_ident
from typing import Any, NamedTuple

from .bodies import Body, Cell
from .boxes import ANCHORS, Box
from .contacts import Contacts, Loop
from .limits import MOST_QUOTA, MOST_RUNS, USUAL_RUNS
from .objects import Classes, Scope, follow, is_number, is_shape, is_vector, member, things_in
from .sightings import Roster, Sightings
from .sites import Run, Site, Target, outcome_of
from .source import Source
from .syntax import with_indices
from .writer import Entry


class Move(NamedTuple):
    site: Site
    step: Entry
    body: Body


class Tracer:
    """Each site is traced for its quota of runs in a frame, and after that runs as the game wrote it."""

    def __init__(self, sightings: Sightings, wanted_lists: list[str]) -> None:
        self.sightings, self.census = sightings, sightings.census
        self.contacts = Contacts(sightings)
        self.frame, self.quota, self.thread = 0, MOST_QUOTA // 2, get_ident()
        self.steps: list[Entry] = []
        self.moves: list[Move] = []
        # The sites that this frame has traced, and how many runs that came to.
        self.active: list[Site] = []
        self.runs = 0
        # The sources in which a line has moved or tested a box, itself or through a call.
        self.involved: dict[Source, None] = {}
        # The lists that the user named as the solids, and what was last stored under those names.
        self.wanted_lists = wanted_lists
        self.wanted: dict[str, tuple[Site, Any]] = {}
        # The codes of the keys that a recording may hold.
        self.key_codes: set[int] = set()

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
        if site.runs >= self.quota or self.runs >= MOST_RUNS:
            site.on = False
            if self.runs >= MOST_RUNS:
                site.runs = max(site.runs, self.quota)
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
                self.read(site, site.run, slot, value)
                if len(path) > 1:
                    keys = with_indices(path, variables)
                    self.read_cell(site.run, slot, follow(variables, keys[:-1]), keys[-1])
        for earlier in (*part.implied, index):
            site.run.parts[earlier] = True

    def value_of(self, value: Any) -> tuple[Any, Any]:
        """Returns the value as a step has it, and the body or the box that it is."""
        if value is None or value is True or value is False:
            return "None" if value is None else value, None
        if body := self.census.by_thing.get(id(value)):
            return body.value, body
        if isinstance(value, (int, float)):
            number = int.__int__(value) if isinstance(value, int) else float.__float__(value)
            return number if is_number(number) else None if abs(number) < math.inf else str(number), None
        if is_vector(value):
            return [float(number) if number % 1 else int(number) for number in value], None
        if is_shape(value):
            return (tuple(value), tuple(value)) if all(map(is_number, value)) else (None, None)
        body = self.census.body_of(value)
        return body and body.value, body

    def read(self, site: Site, run: Run, slot: int, value: Any) -> None:
        run.values[slot], thing = self.value_of(value)
        if thing is not None:
            run.things[slot] = thing
        elif isinstance(value, str) and slot in site.secret:
            run.is_private = True

    def read_cell(self, run: Run, slot: int, holder: Any, key: Any) -> None:
        if type(key) is int and (body := self.census.by_cell.get((id(holder), key))):
            run.things[slot] = body

    def finish(self, site: Site, run: Run, result: Any, roots: Sequence[Any] = ()) -> None:
        """Ends a run, and adds its step. `roots` are the values of the site's roots, once a statement has run."""
        step: Entry = {"at": site.number}
        if site.kind == "return":
            step["stored"] = [self.value_of(result)[0]]
        things, values = run.things, run.values
        for slot, variable in site.variables.items():
            if values[slot] is not None and (body := self.census.by_cell.get(variable)) and not body.is_retired:
                things[slot] = body
        for slot, loop_site in site.unpacked.items():
            loop = self.contacts.loops.get(loop_site)
            if loop and loop.roster and (body := member(loop.roster.bodies, loop_site.passes.count - loop.start - 1)):
                things.setdefault(slot, body)
        changed: dict[Body, None] = {}
        if roots:
            variables = dict(zip(site.roots, roots))
            stored = [self.store(site, run, target, variables, changed) for target in site.targets]
            if site.sets:
                step["stored"] = stored
        about = dict.fromkeys([thing for thing in things.values() if type(thing) is Body])
        about.update(changed)
        if site.secret or site.names_other_key:
            self.hide_secrets(site, run, step.get("stored", []))
        inner = len(self.steps) - run.start if run.frame == self.frame else 0
        if inner and run.counts != (len(self.moves), len(self.contacts.tests)):
            self.see_inner(site, run)
        is_telling = about or inner or site.parts or any([value is not None for value in step.get("stored", ())])
        if not is_telling or (run.is_private and not changed):
            return

        if site.parts:
            step["parts"], step["is"] = run.parts, outcome_of(site.logic, run.parts)
            self.weigh_parts(site, run)
        if about:
            step["about"] = [body.value[0] for body in about]
        if inner:
            step["inner"] = inner
        self.steps.append(step)
        for body in changed:
            self.observe(site, run, body, step)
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

    def hide_secrets(self, site: Site, run: Run, stored: list[Any]) -> None:
        for slot in site.secret:
            values, at = (run.values, slot) if slot < len(site.names) else (stored, slot - len(site.names))
            value = member(values, at)
            is_key = type(value) is int and value in self.key_codes
            if not (is_key or value is None or type(value) in (bool, str) or (type(value) is list and len(value) == 1)):
                values[at], run.is_private = None, True
        # Whether some other key is down is private too.
        run.is_private |= any(truth and part.names_other_key for part, truth in zip(site.parts, run.parts))

    def weigh_parts(self, site: Site, run: Run) -> None:
        """Keeps each comparison's nearest miss."""
        for part, outcome in zip(site.parts, run.parts):
            if outcome is not None and part.operands:
                operands = [run.values[slot] for slot in part.operands]
                if all([type(operand) is int or type(operand) is float for operand in operands]):
                    gap = abs(operands[0] - operands[1])
                    if len(operands) > 2:
                        gap = min(abs(one - other) for one, other in zip(operands, operands[1:]))
                    if part.nearest is None or gap < part.nearest[0]:
                        part.nearest = gap, self.frame, operands

    def store(self, site: Site, run: Run, target: Target, variables: dict[str, Any], changed: dict[Body, None]) -> Any:
        """Sees what a line stored to, or called a method of. Adds the bodies that it may have moved to `changed`."""
        if not target.path:
            return None
        census, keys = self.census, with_indices(target.path, variables)
        # Each holder has the next under its key, and the last has the value.
        holders = [target.scope, variables[keys[0]]]
        for key in keys[1:]:
            holders.append(member(holders[-1], key))
        value = holders.pop() if site.sets else holders[-1]
        if site.sets and len(keys) == 1 and target.scope:
            target.scope.assign(keys[0], value)
        for length, slot in target.slots.items():
            if holders[length] is not None:
                self.read(site, run, slot, holders[length])
        for holder, key in zip(holders, keys):
            if (body := census.by_cell.get((id(holder), key))) and not body.is_retired:
                changed[body] = None

        last, body = holders[-1], census.by_thing.get(id(holders[-1]))
        if body is None and isinstance(last, Classes.rects) and holders[-2] is not None and not site.is_many:
            is_item = len(holders) == 2 and site.loop is not None and site.loop.loop is not None
            body = None if is_item else census.bind(holders[-2], keys[len(holders) - 2], last)
        if body and (last is body.shape or value is None or not site.sets or keys[-1] in (*ANCHORS, "pos")):
            changed[body] = None
            body.probe_of = None if last is body.shape else body.probe_of
            if site.links and last is body.shape and site.sets:
                self.link(site, body, variables)
        if not site.sets:
            self.see_call(site, last, body)
            return None
        if not isinstance(value, (int, float, str)) and value is not None and last is not None:
            self.see_object(site, run, last, keys[-1], value, variables, changed)
        return None if value is None and len(keys) > 1 and not has_none(last, keys[-1]) else self.value_of(value)[0]

    def see_call(self, site: Site, receiver: Any, body: Body | None) -> None:
        if isinstance(receiver, Classes.groups) and site.name in ("draw", "update"):
            roster = self.sightings.roster(site, receiver, str(site.targets[0].path[-1]))
            if roster and site.name == "draw" and not roster.is_drawn:
                roster.is_drawn = True
                for sprite in roster.members:
                    sprite.is_drawn = True
        elif body and site.name == "draw":
            self.sightings.seen.add(body)

    def see_object(
        self, site: Site, run: Run, holder: Any, key: Any, value: Any, variables: dict[str, Any], changed: dict[Body, None]
    ) -> None:
        """Sees a Rect, an object or a list being given a name."""
        census, name = self.census, key if isinstance(key, str) and not isinstance(holder, dict) else ""
        if name in self.wanted_lists:
            self.wanted[name] = site, value
        census.boxless.discard(id(value))
        body = census.body_of(value)
        if isinstance(value, Classes.rects):
            body = self.rebind(site, run, holder, key, value)
            if body and body.owner() is holder and body.key == key:
                changed[body] = None
                self.link(site, body, variables)
                return
        if body:
            census.add_name(body, name)
        elif name and not is_vector(value):
            # A list that a test has just made is of what it hit.
            is_hits = run.counts[1] != len(self.contacts.tests) and isinstance(value, (list, dict))
            census.name(site, value, "" if is_hits else name)

    def rebind(self, site: Site, run: Run, holder: Any, key: Any, rect: Any) -> Body | None:
        census, old = self.census, self.census.at(holder, key)
        site.binds_rects = True
        sources = [thing for thing in run.things.values() if type(thing) is Body]
        if old and old.shape is not rect and old not in sources and not old.kind:
            # One variable may be given each new bullet, or each tile in turn.
            site.is_many |= site.runs > 1 and site.loop is not None
            if site.is_many or old.lists:
                del census.by_field[id(holder), key]
                old.owner, old.cells = (lambda: None), {}
        if site.is_many and isinstance(holder, Scope):
            return None
        body = census.bind(holder, key, rect)
        if body and body.shape is rect and body.owner() is holder and sources and body not in sources[-1:]:
            body.probe_of = sources[-1] if not body.kind or body.is_sibling_of(sources[-1]) else None
        return body

    def link(self, site: Site, body: Body, variables: dict[str, Any]) -> None:
        """Notes the owner's numbers that this line copies into its Rect."""
        owner = body.owner()
        for link in site.links:
            if body.linked_at[link.axis] is not site:
                body.linked_at[link.axis] = site
                path = with_indices(link.path, variables)
                if is_number(follow(owner, path)) and not isinstance(follow(owner, path[:-1]), Classes.rects):
                    self.census.link(body, link.axis, Cell.at(owner, path, link.anchor, link.is_rounded), path[0])

    def observe(self, site: Site, run: Run, body: Body, step: Entry) -> None:
        """Sees what a line did to a body's box."""
        before, box = body.latest, body.box()
        body.latest = box
        if box is None or before is None:
            return
        if body.cells and body.shape is not None:
            body.follow_cells(site, before, box, self.frame)
            body.depend_on(site)
        by = self.asked_move(site, run, body, before, box) if site.sign else None
        body.is_settled |= by is not None or body.born < self.frame
        if body.is_settled and (box != before or (by and any(by))):
            step = self.spare_step(step)
            step["of"], step["box"] = body.value[0], box
            if by:
                step["by"] = by
            body.depend_on(site)
            self.moves.append(Move(site, step, body))

    def asked_move(self, site: Site, run: Run, body: Body, before: Box, box: Box) -> Sequence[float] | None:
        operands = [run.values[slot] for slot in site.operands]
        key = site.targets[0].path[-1]
        if body.shape is None:
            return box[0] - before[0], box[1] - before[1]
        if not site.sets:
            by: Sequence[float] = operands[0] if len(operands) == 1 else operands
            return by if is_vector(by) else None
        is_own = len(site.targets[0].path) > 1 and run.things.get(site.targets[0].slots.get(len(site.targets[0].path) - 1, -1))
        if is_own is body and None in ANCHORS.get(key, ()) and is_number(operands[0]) and not body.lagging:
            return [0 if fraction is None else site.sign * operands[0] for fraction in ANCHORS[key]]
        return None

    def start_loop(self, site: Site, collection: Any, is_players: bool) -> None:
        if site in self.contacts.loops:
            self.contacts.close(site)
        if not ((site.on or is_players) and self.admit(site)):
            return
        step: Entry = {"at": site.number}
        self.steps.append(step)
        passes = site.passes.count
        roster = self.sightings.roster(site, collection, site.name)
        self.contacts.loops[site] = Loop(step, roster, passes, passes)
        for test in site.tests:
            test.on = True
            test.late_runs = 0 if is_players else test.late_runs

    def list_tested(self, site: Site, arguments: list[Any], roster: Roster | None, result: Any) -> None:
        """Sees a call that tested a box, or each of a group, against a list. A miss is seen only within the quota."""
        subject, collection, *options = arguments
        callback = next((getattr(option, "__name__", "ratio") for option in options if callable(option)), "collide_rect")
        is_inexact = any(word in callback for word in ("mask", "circle", "ratio"))
        how = "mask" if is_inexact else "rect" if callback == "collide_rect" else "own"
        if site.name == "groupcollide":
            sprites = [*result, *list(things_in(subject))[: self.quota // 2]]
            results = [(sprite, result.get(sprite, [])) for sprite in dict.fromkeys(sprites)]
        else:
            hits = result if isinstance(result, list) else [] if result is None or result == -1 else [result]
            results = [(subject, hits)]
        site.late_runs += roster is None
        site.run, roster = None, roster or self.sightings.roster(site, collection, site.list_name)
        for thing, hits in results[:MOST_QUOTA] if roster else ():
            body = self.contacts.locate(self.value_of(thing)[1])
            found = [member(roster.bodies, hit) if type(hit) is int else self.value_of(hit)[1] for hit in hits]
            if body:
                bodies = [hit for hit in map(self.contacts.locate, found) if hit and hit is not body]
                self.steps.append({"at": site.number, "about": [body.number], "tested": len(roster.bodies)})
                self.contacts.add(site, self.steps[-1], how, body, bodies).roster = roster

    def end_frame(self) -> list[Site]:
        """Returns the sites that used up their quota."""
        for site, collection in self.wanted.values():
            is_one_box = self.census.by_thing.get(id(collection)) is not None
            self.sightings.roster(site, [collection] if is_one_box else collection, site.sets[0].split(".")[-1])
        self.sightings.seen.update(move.body for move in self.moves)
        for site in list(self.contacts.loops):
            self.contacts.close(site)
        self.involved.update((event.site.source, None) for event in (*self.moves, *self.contacts.tests))
        return [site for site in self.active if site.runs >= self.quota]

    def start_frame(self, frame: int, changes: int) -> None:
        """`changes` is how many boxes the last frame wrote, of which four cost as much as a run."""
        for site in self.active:
            site.is_sampled |= not site.on
            site.on, site.runs, site.late_runs = True, 0, 0
        work = self.runs + changes / 4
        if work > USUAL_RUNS and self.frame > 0:
            self.quota = max(2, self.quota * 3 // 4)
        elif work < 0.8 * USUAL_RUNS:
            self.quota = min(MOST_QUOTA, self.quota + 1)
        self.frame, self.runs, self.thread = frame, 0, get_ident()
        self.steps, self.moves, self.active, self.contacts.tests, self.contacts.recent = [], [], [], [], []


def has_none(holder: Any, key: Any) -> bool:
    """Returns whether a field really is None, and is not a property that was left unread."""
    fields = holder if isinstance(holder, dict) else member(holder, "__dict__")
    return isinstance(fields, dict) and dict.__contains__(fields, key)
