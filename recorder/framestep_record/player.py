"""Finds the player among the bodies."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .actors import Actor, Body
from .batches import Batch
from .boxes import TOLERANCE, Box
from .keys import Keys
from .limits import MOST_ACTORS, MOST_ACTORS_AT_ONCE, MOST_CANDIDATES
from .objects import reference_to
from .writer import RecordingFile

PLAYER_NAME = re.compile(r"player|hero|avatar|^char(acter)?$", re.IGNORECASE)


@lru_cache(maxsize=None)
def is_players_name(name: str, wanted: str | None) -> bool:
    return wanted.split(".")[-1].lower() == name.lower() if wanted else PLAYER_NAME.search(name) is not None


class PlayerFinder:
    """The bodies that are being recorded, and which of them is the player.

    A body scores 1 for each frame that it moves the way of the keys. Its likelihood adds its name and its tests.
    """

    # The scores of a box that follows the keys, and of one so far ahead that the others are dropped.
    FOLLOWS = 10
    LEADS = 60
    # What a jump after a key, a move with no key, a name like `player` and a test of its own are worth.
    JUMP = 5
    STRAY = -0.3
    NAME = 20
    TESTED = 5

    def __init__(self, wanted: str | None, file: RecordingFile) -> None:
        self.wanted, self.file = wanted, file
        self.actors: list[Actor] = []
        self.labels: list[str] = []
        self.player: Actor | None = None
        # The bodies that this frame has moved or tested.
        self.active: dict[Body, None] = {}
        # The latest things that were given a name like `player`, by id.
        self.named: dict[int, Callable[[], Any]] = {}
        # The player's class, while the player is beyond doubt. Bodies of other classes are then passed over.
        self.settled_kind: str | None = None

    def see_name(self, name: str, value: Any) -> None:
        if is_players_name(name, self.wanted) and not isinstance(value, (int, float, str)):
            self.named = {**dict(list(self.named.items())[-8:]), id(value): reference_to(value)}

    def has_named_owner(self, body: Body) -> bool:
        named = self.named.get(id(body.owner()))
        return named is not None and named() is body.owner()

    def is_named(self, body: Body) -> bool:
        own_name = body.kind or str(body.key)
        return is_players_name(own_name, self.wanted) or self.wanted == body.label or self.has_named_owner(body)

    def is_open_to(self, kind: str) -> bool:
        return self.settled_kind in (None, kind) and len(self.active) < MOST_CANDIDATES

    def likelihood(self, body: Body) -> float:
        name = (1e9 if self.wanted else self.NAME) * self.is_named(body)
        return name + body.score + self.TESTED * bool(body.own_tests)

    def count_own_tests(self, batches: list[Batch], frame: int) -> None:
        for batch in batches:
            for side, body in enumerate(batch.bodies):
                if body is None or batch.pairs[0][side] is not batch.pairs[-1][side]:
                    continue
                has_moved = body in self.active and body.born < frame
                is_button = batch.collection is None and not any(tuple(batch.pairs[0][1 - side])[2:])
                if (batch.has_many or has_moved) and not is_button:
                    body.own_tests += 1
                    self.active[body] = None

    def follow_restart(self) -> bool:
        """A restart makes a new player, of the same class, and the old one's code stops running."""
        has_restarted = False
        for actor in self.actors:
            old = actor.body
            if old in self.active or not (actor is self.player or old.score >= self.FOLLOWS):
                continue
            successors = [b for b in self.active if b.label == old.label and b.born >= old.last_active and not b.actor]
            # Enemies may be of its class too.
            successor = max(successors, key=self.has_named_owner, default=None)
            if successor and (box := successor.box()):
                successor.score, successor.own_tests = old.score, old.own_tests
                old.actor = old.number = None
                actor.take(successor, box)
                has_restarted = True
        return has_restarted

    def update(self, keys: Keys, frame: int, camera: Box) -> None:
        for body in self.active:
            self.score(body, keys, frame)
        least = 0.3 * self.player.body.score if self.player and self.player.body.score >= self.LEADS else -math.inf
        for actor in [actor for actor in self.actors if actor is not self.player]:
            may_come_back = actor.body.score >= self.FOLLOWS and actor.evidence
            if not may_come_back and (self.likelihood(actor.body) < least or actor.body.owner() is None):
                self.drop(actor)
        # A newborn body may be about to take an actor's place.
        labels = {actor.body.label for actor in self.actors}
        for body in [b for b in self.active if not b.actor and (b.born < frame or b.label not in labels)]:
            if self.likelihood(body) >= least + self.FOLLOWS:
                self.consider(body, camera)
        if self.actors:
            self.player = self.likeliest()

    def score(self, body: Body, keys: Keys, frame: int) -> None:
        before = body.actor.earlier_place if body.actor else body.last_box
        body.last_box, body.last_active = body.box(), frame
        body.active_frames += 1
        box = body.actor.place if body.actor else body.last_box
        if box is None or before is None:
            return
        # The move is that of the middle of the feet, which a change of picture leaves where they are.
        move = (box[0] + box[2] / 2 - before[0] - before[2] / 2, box[1] + box[3] - before[1] - before[3])
        if abs(move[0]) > TOLERANCE:
            body.score += math.copysign(1, move[0]) * keys.direction or self.STRAY
        takes_off = move[1] < min(0, body.last_move[1]) - 1.5
        if takes_off and keys.may_jump:
            body.score += self.JUMP
        body.last_move = move

    def consider(self, body: Body, camera: Box) -> None:
        """Gives the body a place, if one is free or it is clearly better than the weakest."""
        box, likelihood = body.last_box, self.likelihood(body)
        is_active = body.own_tests or self.is_named(body) or (body.active_frames > 1 and any(body.last_move))
        # The last places are kept for boxes that follow the keys.
        places = MOST_ACTORS if likelihood >= self.NAME + self.FOLLOWS else MOST_ACTORS // 2
        if not (box and is_active and len(self.labels) < places):
            return
        if len(self.actors) == MOST_ACTORS_AT_ONCE:
            weakest = min((a for a in self.actors if a is not self.player), key=lambda a: self.likelihood(a.body))
            if likelihood < self.likelihood(weakest.body) + self.TESTED:
                return
            self.drop(weakest)
        if body.number is None:
            body.number = len(self.labels)
            self.labels.append(body.label)
            repeats = self.labels.count(body.label)
            self.file.declare({"actor": body.number, "name": body.label + (f" {repeats}" if repeats > 1 else "")})
        self.actors.append(Actor(body.number, body, box, camera))

    def drop(self, actor: Actor) -> None:
        self.actors.remove(actor)
        actor.body.actor = None

    def likeliest(self) -> Actor:
        """A hitbox, a probe and a picture may all follow the keys. The player is the one that the solids stop."""
        # So does a menu's cursor, which stands on nothing.
        followers = [actor for actor in self.actors if actor.body.score >= self.FOLLOWS and not self.wanted]
        rivals = [actor for actor in followers if any(seen.stands for seen in actor.evidence.values())] or self.actors
        best = max(self.likelihood(actor.body) for actor in rivals)
        leaders = [actor for actor in rivals if self.likelihood(actor.body) >= best - 0.3 * abs(best) - self.TESTED]
        flush = {actor: sum(seen.flush for seen in actor.evidence.values()) for actor in leaders}
        leaders = [actor for actor in leaders if flush[actor] >= max(flush.values()) / 2]
        return max(leaders, key=lambda a: (bool(a.body.own_tests), self.is_named(a.body), a.body.score, -a.number))

    def is_sure_of(self, actor: Actor) -> bool:
        if self.wanted:
            return self.is_named(actor.body)
        is_alone = not any(other.evidence for other in self.actors if other is not actor and any(other.body.last_move))
        return self.likelihood(actor.body) >= self.FOLLOWS or (bool(actor.evidence) and is_alone)

    def start_frame(self) -> None:
        body = self.player.body if self.player else None
        self.settled_kind = None
        if body and body in self.active and body.score >= self.FOLLOWS and self.likelihood(body) >= 2 * self.NAME:
            self.settled_kind = body.kind
        self.active = {}
        for actor in self.actors:
            actor.is_new = False
