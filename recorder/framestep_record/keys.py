"""Follows the keyboard."""

from __future__ import annotations

from types import ModuleType
from typing import Any

# Only keys that games are steered with, so that nothing typed is kept. Framestep works out what each one does.
KEY_NAMES = ["LEFT", "RIGHT", "UP", "DOWN", "SPACE", *"adwsqzxcjk"]


class Keys:
    """The keys that are held, by name. Games read events, or poll, or both."""

    def __init__(self, pygame: ModuleType, also: list[str]) -> None:
        """`also` has the names of the other keys that the user wants kept."""
        self.pygame = pygame
        wanted = {f"k_{name}".lower() for name in (*KEY_NAMES, *also)}
        self.names = {code: name[2:].lower() for name, code in vars(pygame).items() if name.lower() in wanted}
        self.down: set[str] = set()
        self.tapped: set[str] = set()
        self.polled: set[str] = set()
        self.held: set[str] = set()
        # The keys that went down on this frame, and on the one before.
        self.pressed: list[set[str]] = [set(), set()]

    def see_events(self, events: list[Any]) -> None:
        for event in events:
            name = self.names.get(getattr(event, "key", None))
            if name and event.type == self.pygame.KEYDOWN:
                self.down.add(name)
                self.tapped.add(name)
            elif name and event.type == self.pygame.KEYUP:
                self.down.discard(name)

    def end_frame(self) -> None:
        held = self.down | self.tapped | self.polled
        self.pressed = [held - self.held, self.pressed[0]]
        self.held, self.tapped = held, set()

    @property
    def direction(self) -> int:
        """The arrows come first, since a game that walks with them may jump on A."""
        return ("right" in self.held) - ("left" in self.held) or ("d" in self.held) - ("a" in self.held)

    @property
    def vertical_direction(self) -> int:
        return ("down" in self.held) - ("up" in self.held) or ("s" in self.held) - ("w" in self.held)

    @property
    def may_jump(self) -> bool:
        return bool((self.pressed[0] | self.pressed[1]) - {"left", "right"})
