"""Gathers the evidence on which groups are solid, for each body that may be the player."""

from __future__ import annotations

from .bodies import Body
from .boxes import TOLERANCE, difference, overlap
from .contacts import Test
from .evidence import OFTEN, Evidence, is_crossing
from .groups import Group
from .stage import Stage
from .writer import Entry


class Solids:
    """`wanted` has the names that the user gave for the solids."""

    def __init__(self, stage: Stage, wanted: list[str]) -> None:
        self.stage, self.groups, self.wanted = stage, stage.groups, wanted
        self.evidence: dict[Body, dict[Group, Evidence]] = {}

    def seen_by(self, body: Body | None) -> dict[Group, Evidence]:
        return self.evidence.get(body, {}) if body else {}

    def of(self, player: Body | None) -> list[Group]:
        if self.wanted:
            return [group for group in self.groups.all if set(self.wanted) & set(group.words)]
        solid = {group: seen for group, seen in self.seen_by(player).items() if seen.says_solid(group)}
        return [group for group, seen in solid.items() if seen.is_tested] or list(solid)

    def roles(self, player: Body | None) -> Entry:
        roles: Entry = {"solid": [], "one_way": [], "mask": []}
        for group in self.of(player):
            seen = self.seen_by(player).get(group)
            is_one_way = group.rests_inside or (seen and seen.crossings > 2 * seen.other_stops)
            roles["mask" if group.is_inexact else "one_way" if is_one_way else "solid"].append(group.number)
        return roles

    def gather(self, body: Body, player: Body | None, tests: list[Test], has_zeroed: bool) -> None:
        """Adds this frame to the body's evidence. `has_zeroed` says that a line set a number to 0, as a stop does."""
        here, evidence = body.place, self.evidence.setdefault(body, {})
        if here is None:
            return
        before = self.stage.came_from.get(body, here)
        met = self.see_tests(body, player, tests)
        needs_untested = body is player and not any(
            seen.is_tested and seen.says_solid(group) for group, seen in evidence.items()
        )
        if needs_untested:
            self.see_loops(evidence)
        for group, seen in evidence.items():
            # Once walls have stopped the body often, they are not one-way, and there is no more to learn from overlaps.
            is_wanted = (
                body is player and seen.other_stops < OFTEN and here != before if seen.is_tested else needs_untested
            )
            other = group.deepest_at(body, here) if is_wanted else None
            if other and other.place and difference(other.place, here) >= 2:
                seen.crossings += is_crossing(body, before, here, other.place)
                met.update({} if seen.is_tested else {group: other})
        places = {group: other.place for group, other in met.items() if other.place}
        is_on_top = any(abs(overlap(here, place, 1)) <= TOLERANCE for place in places.values())
        for group, place in places.items():
            evidence[group].add_contact(before, here, place, was_stopped=has_zeroed and not is_on_top)

    def see_tests(self, body: Body, player: Body | None, tests: list[Test]) -> dict[Group, Body]:
        """Returns the last box of each group that the body hit."""
        met: dict[Group, Body] = {}
        for test in tests:
            if test.subject is body:
                numbers = (
                    self.groups.of_roster(test.roster) if test.roster else [test.other.group if test.other else -1]
                )
                # What the player is tested against does not make the player a solid.
                hits = [hit for hit in test.hits if hit is not player]
                numbers = [] if player and test.other is player else [*numbers, *(hit.group for hit in hits)]
            elif test.subject is not player and (test.other is body or body in test.hits):
                numbers, hits = [test.subject.group], [test.subject] if body in test.hits else []
            else:
                continue
            for group in (self.groups.all[number] for number in numbers if number >= 0):
                seen = self.evidence[body].get(group)
                if seen is None or not seen.is_tested:
                    self.evidence[body][group] = Evidence(is_tested=True)
                group.is_inexact |= test.step["how"] == "mask"
                self.groups.add_hints(test.site, test.caller, group.number)
            met.update((self.groups.all[hit.group], hit) for hit in hits if hit.group in numbers and hit.group >= 0)
        return met

    def see_loops(self, evidence: dict[Group, Evidence]) -> None:
        for group in self.groups.all:
            if group not in evidence:
                evidence[group] = Evidence()
        for site, roster in self.stage.sightings.looped_at.items():
            for number in self.groups.of_roster(roster) if site.kind == "for" else ():
                self.groups.add_hints(site, ("", 0), number)
