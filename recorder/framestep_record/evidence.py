"""Decides whether a group of boxes is solid, from what happened when an actor met them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .bodies import Body
from .boxes import TOLERANCE, Box, depth, overlap
from .groups import Group

# Some games leave the feet this many pixels into the floor.
SHALLOW = 2
# Frames of evidence: enough to be no accident, and enough to need no other hint.
SEVERAL = 3
OFTEN = 8
SOLID_NAME = re.compile(r"wall|plat|floor|(?<!back)(?<!fore)ground|solid|block|brick|tile|terrain|ledge", re.IGNORECASE)
NOT_SOLID_NAME = re.compile(
    r"coin|enem|mob|spike|lava|water|ladder|bullet|projectile|ball|goal|exit|power|hazard|decor", re.IGNORECASE
)


@dataclass
class Evidence:
    """What came of one actor's contacts with one group's boxes, in frames."""

    # Without a test, the game only goes through the boxes or draws them, as when it looks a grid up.
    is_tested: bool = False
    landings: int = 0
    # Landings at the height of the frame before.
    stands: int = 0
    other_stops: int = 0
    # Stops that left the actor exactly against the box.
    flush: int = 0
    # Stands with the feet inside. A box that is higher up its body is more likely a coin.
    sunk: int = 0
    passes: int = 0
    # Passes upwards or sideways, which a one-way platform allows.
    crossings: int = 0

    def add_contact(self, before: Box, here: Box, box: Box, was_stopped: bool) -> None:
        """Counts a frame on which the actor went from `before` to `here`, and met `box`."""
        across, down = overlap(here, box, 0), overlap(here, box, 1)
        is_above = here[1] + here[3] / 2 < box[1] + box[3] / 2
        reach = max(1.0, min(here[2:]) / 2)
        # A game that tests only the centre's line stops the centre on the top.
        is_centre_stopped = abs(here[1] + here[3] / 2 - box[1]) <= TOLERANCE
        if across > 0 and (is_centre_stopped or (is_above and -reach <= down <= SHALLOW)):
            self.landings += 1
            self.stands += here[1] == before[1]
        elif max(across, down) > 0 and -reach <= min(across, down) <= TOLERANCE:
            self.other_stops += 1
        elif was_stopped and across > 0 and here[1] == before[1] and 0 < here[1] + here[3] - box[1] < here[3] / 2:
            self.sunk += 1
        else:
            self.passes += 1
        self.flush += abs(min(across, down)) <= TOLERANCE

    def says_solid(self, group: Group) -> bool:
        """What happened counts most. The code decides for solids that were never met, or that a bug lets it through."""
        stops = self.landings + self.other_stops + self.sunk
        stood = self.stands >= SEVERAL
        names = " ".join(group.words)
        is_named = SOLID_NAME.search(names) is not None
        if NOT_SOLID_NAME.search(names) or (group.moves and not is_named):
            return stood and self.landings > 2 * (self.passes + self.sunk)
        if not self.is_tested:
            is_shown = stood or group.snaps or (group.stops and self.sunk >= SEVERAL) or (is_named and self.flush > 0)
            return is_shown and stops >= self.passes
        is_shown = stood or self.sunk > SEVERAL or stops >= (OFTEN + 2 * self.passes if self.passes else SEVERAL)
        return (is_named and group.snaps) or ((is_named or group.snaps or is_shown) and 5 * stops >= self.passes)


def is_crossing(body: Body, before: Box, here: Box, box: Box) -> bool:
    """Returns whether the body is jumping up through the box, or walking on into its side."""
    if min(depth(before, box), depth(here, box)) <= SHALLOW:
        return False
    is_jumping = body.last_move[1] < here[1] - before[1] < 0
    is_walking_in = overlap(before, box, 0) < overlap(here, box, 0) < here[2]
    return is_jumping or (is_walking_in and box[1] + box[3] < here[1] + here[3])
