"""Finds the player among the bodies."""

from __future__ import annotations

import math
import re
from collections import Counter

from .bodies import Body, words_in
from .boxes import TOLERANCE
from .contacts import Test
from .keys import Keys
from .limits import MOST_ACTORS, MOST_CANDIDATES
from .solids import Solids
from .tracer import Move

PLAYER_NAME = re.compile(r"player|hero|avatar|^char(acter)?$", re.IGNORECASE)


class PlayerFinder:
    """The actors, which are the bodies whose numbers are recorded, and which of them is the player.

    A body scores 1 for each frame that it moves the way of the keys. Its likelihood adds its name and its tests.
    """

    # The score of a box that follows the keys.
    FOLLOWS = 10
    # What a jump after a key, a move with no key, a name like `player` and a test of its own are worth.
    JUMP = 5
    STRAY = -0.3
    NAME = 20
    TESTED = 5
    # How many bodies of one label get names of their own, as bullets need none.
    MOST_ALIKE = 24

    def __init__(self, wanted: str | None, solids: Solids) -> None:
        self.wanted, self.solids, self.stage = wanted, solids, solids.stage
        self.actors: list[Body] = []
        self.player: Body | None = None
        # The names that the recording has for bodies, by their ids.
        self.titles: dict[int, str] = {}
        self.labels: Counter[str] = Counter()
        # The bodies that this frame has moved or tested, and the one that has just taken the player's place.
        self.active: dict[Body, None] = {}
        self.restarted: Body | None = None

    def is_named(self, body: Body) -> bool:
        if self.wanted:
            return set(words_in(self.wanted.lower())[-1:]) <= {word.lower() for word in body.words}
        return any(map(PLAYER_NAME.search, body.words))

    def likelihood(self, body: Body) -> float:
        return (1e9 if self.wanted else self.NAME) * body.is_named + body.score + self.TESTED * bool(body.own_tests)

    def see(self, moves: list[Move], tests: list[Test], frame: int) -> None:
        self.active = dict.fromkeys(move.body for move in moves)
        for test in tests:
            if test.roster or test.subject in self.active:
                test.subject.own_tests += 1
                self.active[test.subject] = None
            if test.other and test.other in self.active:
                test.other.own_tests += 1

    def follow_restart(self) -> tuple[int, int] | None:
        """A restart makes a new player, of the same class, and the old one's code stops running. Returns their ids."""
        old, self.restarted = self.player, None
        if old is None or not old.kind or old in self.active or old in self.stage.sightings.seen:
            return None
        successors = [body for body in self.active if body.label == old.label and body.born >= old.last_active]
        # Enemies may be of its class too.
        new = max(successors, key=lambda body: len(set(body.names) & set(old.names)), default=None)
        if new is None or new in self.actors or not new.box():
            return None
        numbers = new.number, old.number
        new.score, new.own_tests, new.is_named = old.score, old.own_tests, old.is_named
        self.solids.evidence[new] = self.solids.evidence.pop(old, {})
        self.stage.restart(old, new)
        self.actors[self.actors.index(old)] = self.player = self.restarted = new
        return numbers

    def declare(self, body: Body) -> bool:
        """Gives the body a name of its own in the recording, unless there are many like it."""
        sources, file = self.stage.groups.sources, self.stage.file
        label = body.label if sources.mention(body.key) else "box"
        if body.number not in self.titles:
            is_wanted = (self.wanted and body.is_named) or body.score >= self.FOLLOWS
            if self.labels[label] >= self.MOST_ALIKE * (8 if is_wanted else 1) or len(self.titles) >= 900:
                return False
            self.labels[label] += 1
            titles = [label, *(f"{label} ({name})" for name in body.names), f"{label} {self.labels[label]}"]
            self.titles[body.number] = next(title for title in titles if title not in self.titles.values())
        name = file.redactor.code(self.titles[body.number])
        file.declare_actor({"actor": body.number, "name": name, "words": words_in(*body.names, name)})
        return True

    def update(self, keys: Keys, frame: int) -> None:
        stage = self.stage
        for body in sorted((stage.census.renamed | stage.born) & stage.alive, key=lambda body: body.number):
            body.is_named = body.owner() is not None and self.is_named(body)
            if body.is_named or (body.owner() is not None and (body.names or not body.lists)):
                self.declare(body)
            if body.is_named:
                self.active[body] = None
        if len(stage.came_from) <= MOST_CANDIDATES:
            self.active.update(dict.fromkeys(sorted(stage.came_from, key=lambda body: body.number)))
        candidates = dict.fromkeys([*self.actors, *list(self.active)[:MOST_CANDIDATES]])
        for body in candidates:
            # Its picture may change, so its next drawing is looked at again.
            body.is_fitted = False
            self.score(body, keys, frame)
        ranked = sorted(candidates, key=lambda body: (body is not self.player, -self.likelihood(body)))
        eligible = (body for body in ranked if body is self.player or body.place)
        self.actors = []
        for body in eligible:
            if len(self.actors) < MOST_ACTORS and (body.number in self.titles or self.declare(body)):
                self.actors.append(body)
        self.solids.evidence = {body: self.solids.seen_by(body) for body in self.actors}
        if self.actors:
            self.player = self.likeliest()

    def score(self, body: Body, keys: Keys, frame: int) -> None:
        box = body.place
        before = self.stage.came_from.get(body, box)
        if body in self.active:
            body.last_active = frame
        if box is None or before is None:
            return
        # The move is that of the middle of the feet, which a change of picture leaves where they are.
        move = (box[0] + box[2] / 2 - before[0] - before[2] / 2, box[1] + box[3] - before[1] - before[3])
        if abs(move[0]) > TOLERANCE:
            body.score += math.copysign(1, move[0]) * keys.direction or self.STRAY
        elif abs(move[1]) > TOLERANCE and move[1] == body.last_move[1]:
            # A bat goes up and down at one speed while a key is held, and a shot goes up with none.
            body.score += math.copysign(1, move[1]) * keys.vertical_direction or -(move[1] < 0)
        takes_off = move[1] < min(0, body.last_move[1]) - 1.5
        if takes_off and keys.may_jump and body.born < frame - 2:
            body.score += self.JUMP
        body.last_move = move

    def likeliest(self) -> Body:
        """A hitbox, a probe and a picture may all follow the keys. The player is the one that the solids stop."""
        evidence = {body: self.solids.seen_by(body).values() for body in self.actors}
        # A menu's cursor follows them too, and stands on nothing.
        followers = [body for body in self.actors if body.score >= self.FOLLOWS and not self.wanted]
        rivals = [body for body in followers if any(seen.stands for seen in evidence[body])] or self.actors
        best = max(map(self.likelihood, rivals))
        leaders = [body for body in rivals if self.likelihood(body) >= best - 0.3 * abs(best) - self.TESTED]
        flush = {body: sum(seen.flush for seen in evidence[body]) for body in leaders}
        leaders = [body for body in leaders if flush[body] >= max(flush.values()) / 2]
        return max(leaders, key=lambda b: (not b.probe_of, bool(b.own_tests), b.is_named, b.score, -b.number))

    def is_sure_of(self, body: Body) -> bool:
        if self.wanted:
            return body.is_named
        is_alone = not any(other.own_tests for other in self.actors if other is not body and any(other.last_move))
        return self.likelihood(body) >= self.FOLLOWS or (bool(body.own_tests or self.solids.of(body)) and is_alone)
