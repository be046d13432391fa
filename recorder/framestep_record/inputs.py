"""Logs what the game is given from outside, or gives it an older run's in place of that."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

from .keys import Keys
from .objects import is_number
from .writer import Entry

POINTER_EVENTS = ["MOUSEMOTION", "MOUSEBUTTONDOWN", "MOUSEBUTTONUP", "MOUSEWHEEL"]
POINTER_EVENTS += ["JOYAXISMOTION", "JOYHATMOTION", "JOYBUTTONDOWN", "JOYBUTTONUP"]
POINTER_FIELDS = {"pos", "rel", "button", "buttons", "x", "y", "joy", "instance_id", "axis", "hat", "value"}


class OldRun:
    """The inputs of an older recording, by the number of the flip that they came before."""

    def __init__(self, path: Path) -> None:
        self.inputs: dict[int, Entry] = {}
        entries = []
        for line in path.read_bytes().lstrip(b"\xef\xbb\xbf").splitlines():
            if line.startswith((b'{"format"', b'{"input"', b'{"end"')) and line.rstrip().endswith(b"}"):
                entries.append(line)
        try:
            header, *rest = map(json.loads, entries)
            self.seed = int(header["seed"])
            self.kept_keys = list(map(str, header.get("kept_keys", [])))
            self.inputs = {int(entry["input"]): entry for entry in rest if "input" in entry}
            self.flips = max(self.inputs) + 1
        except (ValueError, LookupError, TypeError):
            raise OSError(f"{path.name} holds no keys and clock to replay. Record the game again first.") from None
        # The last line of a finished run is of a frame that was never shown. A crash's must be played through.
        self.flips -= rest[-1].get("end") in ("quit", "interrupted")
        self.had_other_keys = any("other_keys" in entry for entry in self.inputs.values())


class HeldKeys(tuple):  # type: ignore[type-arg]
    """What `get_pressed` gives in a replay: the old run's steering keys, and the keyboard's others."""

    live: Any
    old: dict[int, bool]

    def __getitem__(self, key: Any) -> Any:
        return self.old[key] if type(key) is int and key in self.old else self.live[key]


class Inputs:
    """A channel is one way of asking, such as `get_ticks`. It logs the answers that differ from the one before."""

    def __init__(self, old: OldRun | None) -> None:
        self.old = old
        self.flips = 0
        # For each channel: its calls since the last flip, its answers by the number of the call, and its last answer.
        self.calls: Counter[str] = Counter()
        self.answers: dict[str, dict[int, Any]] = {}
        self.last: dict[str, Any] = {}
        # The kinds of event that the game's timers post.
        self.timers: set[int] = set()

    def given(self, channel: str, live: Any) -> Any:
        call, value = self.calls[channel], live
        self.calls[channel] += 1
        if self.old:
            value = self.old.inputs.get(self.flips, {}).get(channel, {}).get(str(call), self.last.get(channel, live))
        if value != self.last.get(channel):
            self.answers.setdefault(channel, {})[call] = self.last[channel] = value
        return value

    def numbers(self, channel: str, live: Any) -> Any:
        if type(live) is tuple and all(isinstance(number, (int, float)) for number in live):
            return tuple(self.given(channel, list(live)))
        return self.given(channel, live) if is_number(live) else live

    def seconds(self, channel: str, live: float) -> float:
        """A recording has no date, so it counts from the whole second of the first answer."""
        start: int = self.last.setdefault(f"{channel} start", int(live))
        return float(start + self.given(channel, live - start))

    def pressed(self, keys: Keys, live: Any) -> Any:
        try:
            codes = [code for code in keys.names if live[code]]
        except (LookupError, TypeError):
            return live  # The game has called some other `get_pressed`.
        codes = self.given("pressed", codes)
        keys.polled = {keys.names[code] for code in codes if code in keys.names}
        if not self.old:
            return live
        held = HeldKeys([True] * len(codes))
        held.live, held.old = live, {code: code in codes for code in keys.names}
        return held

    def events(self, keys: Keys, live: list[Any]) -> list[Any]:
        """Events that are not logged, such as other keys and those that the game posts, still come from the queue."""
        pygame, logged, rest = keys.pygame, [], []
        for event in live:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                fields = {"key": event.key} if getattr(event, "key", None) in keys.names else None
                if fields is None:
                    self.answers["other_keys"] = {}
            elif event.type in [getattr(pygame, name) for name in POINTER_EVENTS]:
                fields = {name: value for name, value in event.dict.items() if name in POINTER_FIELDS}
            else:
                fields = {} if event.type == pygame.QUIT or event.type in self.timers else None
            if fields is not None:
                logged.append({"type": event.type, **fields})
            if fields is None or event.type == pygame.QUIT:
                rest.append(event)
        self.last["events"] = []
        logged = self.given("events", [] if self.old else logged)
        return [*(old_event(pygame, fields) for fields in logged), *rest] if self.old else live

    def end_flip(self) -> Entry:
        entry = {"input": self.flips, **self.answers}
        self.flips += 1
        self.calls, self.answers = Counter(), {}
        return entry


def old_event(pygame: Any, logged: Entry) -> Any:
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in logged.items()}
    if "key" in fields:
        fields.update(mod=0, scancode=0, unicode=chr(logged["key"]) if logged["key"] < 128 else "")
    return pygame.event.Event(fields.pop("type"), fields)
