"""Sees what an assignment or a call has done to the bodies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .bodies import Body, Cell
from .boxes import ANCHORS, Box
from .contacts import Contacts
from .objects import Classes, Scope, follow, is_number, is_vector, member
from .sites import Run, Site, Target
from .syntax import with_indices
from .values import Values
from .writer import Entry


def has_field(holder: Any, key: Any) -> bool:
    """Returns whether this is a field, and not a property that was left unread."""
    fields = holder if isinstance(holder, dict) else member(holder, "__dict__")
    return isinstance(fields, dict) and dict.__contains__(fields, key)


class Stores:
    """`wanted_lists` has the names that the user gave for the solids."""

    def __init__(self, values: Values, contacts: Contacts, wanted_lists: list[str]) -> None:
        self.values, self.census, self.contacts, self.sightings = values, values.census, contacts, contacts.sightings
        self.wanted_lists = wanted_lists
        # What was last stored under each of those names.
        self.wanted: dict[str, tuple[Site, Any]] = {}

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
        # A new field may give an object its box.
        census.boxless.discard(id(holders[-1]))
        for length, slot in target.slots.items():
            if owner := census.by_thing.get(id(holders[length])):
                run.values[slot], run.things[slot] = owner.value, owner
            elif holders[length] is not None:
                self.values.read(site, run, slot, holders[length])
        for holder, key in zip(holders, keys):
            if (body := census.by_cell.get((id(holder), key))) and not body.is_retired:
                changed[body] = None

        last, body = holders[-1], census.by_thing.get(id(holders[-1]))
        if body is None and isinstance(last, Classes.rects) and holders[-2] is not None and not site.is_many:
            is_item = len(holders) == 2 and site.loop is not None and site.loop.loop is not None
            body = None if is_item else census.bind(holders[-2], keys[len(holders) - 2], last)
        if body and (last is body.shape or value is None or not site.sets or keys[-1] in ANCHORS or keys[-1] == "pos"):
            changed[body] = None
            body.probe_of = None if last is body.shape else body.probe_of
            if site.links and last is body.shape and site.sets:
                self.link(site, body, variables)
        if not site.sets:
            self.see_call(site, last, body)
            return None
        is_object = value is not None and last is not None and not isinstance(value, (int, float, str))
        if is_object and (bound := self.see_object(site, run, last, keys[-1], value)):
            changed[bound] = None
            self.link(site, bound, variables)
        is_unread = value is None and len(keys) > 1 and not has_field(last, keys[-1])
        return None if is_unread else self.values.value_of(value)[0]

    def see_call(self, site: Site, receiver: Any, body: Body | None) -> None:
        if isinstance(receiver, Classes.groups) and site.name in ("draw", "update"):
            roster = self.sightings.roster(site, receiver, str(site.targets[0].path[-1]))
            if roster and site.name == "draw":
                roster.mark_drawn()
        elif body and site.name == "draw":
            self.sightings.seen.add(body)

    def see_object(self, site: Site, run: Run, holder: Any, key: Any, value: Any) -> Body | None:
        """Sees a Rect, an object or a list being given a name. Returns the body that now has this Rect, if any."""
        census, name = self.census, key if isinstance(key, str) and not isinstance(holder, dict) else ""
        if name in self.wanted_lists:
            self.wanted[name] = site, value
        census.boxless.discard(id(value))
        body = census.body_of(value)
        if isinstance(value, Classes.rects):
            body = self.rebind(site, run, holder, key, value)
            if body and body.owner() is holder and body.key == key:
                return body
        if body:
            census.add_name(body, name)
        elif name and not is_vector(value):
            # A list that a test has just made is of what it hit.
            is_hits = run.counts[1] != len(self.contacts.tests) and isinstance(value, (list, dict))
            census.name(site, value, "" if is_hits else name)
        return None

    def rebind(self, site: Site, run: Run, holder: Any, key: Any, rect: Any) -> Body | None:
        census, old = self.census, self.census.at(holder, key)
        site.binds_rects |= old is not None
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
        if body and body.shape is rect and body.owner() is holder and sources and body not in sources:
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

    def observe(self, site: Site, run: Run, body: Body) -> Entry | None:
        """Returns what a step says of the line's move of this body, if it made one."""
        before, box = body.latest, body.box()
        body.latest = box
        if box is None or before is None:
            return None
        if body.cells and body.shape is not None:
            body.follow_cells(site, before, box, run.frame)
            body.depend_on(site)
        by = self.asked_move(site, run, body, before, box) if site.sign else None
        body.is_settled |= by is not None or body.born < run.frame
        # A new Rect is at (0, 0) until the next line puts it in its place.
        is_blank = site.binds_rects and box[:2] == (0, 0) and not site.links
        if is_blank or not body.is_settled or (box == before and not (by and any(by))):
            return None
        body.depend_on(site)
        return {"of": body.value[0], "box": box, "by": by} if by else {"of": body.value[0], "box": box}

    def asked_move(self, site: Site, run: Run, body: Body, before: Box, box: Box) -> Sequence[float] | None:
        operands, (path, _, slots) = [run.values[slot] for slot in site.operands], site.targets[0]
        if body.shape is None:
            return box[0] - before[0], box[1] - before[1]
        if not site.sets:
            by: Sequence[float] = operands[0] if len(operands) == 1 else operands
            return by if is_vector(by) else None
        # `self.x += 1` may change a number that the Rect has yet to copy.
        is_of_shape = run.things.get(slots.get(len(path) - 1, -1)) is body and not body.lagging
        if is_of_shape and None in ANCHORS.get(path[-1], ()) and is_number(operands[0]):
            return [0 if fraction is None else site.sign * operands[0] for fraction in ANCHORS[path[-1]]]
        return None
