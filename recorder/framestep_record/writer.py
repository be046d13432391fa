"""Writes the recording's file."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Dict

from .limits import BYTES_IN_PART, FRAMES_IN_PART, MOST_INPUT_BYTES, PARTS, PARTS_WITH_STEPS, STEP_BYTES_IN_PART
from .privacy import Redactor
from .sites import Site
from .source import Source

# A line of the recording, or a part of one.
Entry = Dict[str, Any]
ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def as_line(entry: Entry) -> bytes:
    return ENCODER.encode(entry).encode() + b"\n"


def without_empty(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value}


@dataclass
class Stretch:
    """One of the parts that the file is kept in. It has a line of steps for each frame, which may be empty."""

    # Its first frame with nothing left out, for when the parts before it are gone.
    opening: bytes
    frames: list[bytes] = field(default_factory=list)
    steps: list[bytes] = field(default_factory=list)
    frame_bytes: int = 0
    step_bytes: int = 0

    @property
    def is_full(self) -> bool:
        is_large = self.frame_bytes >= BYTES_IN_PART or self.step_bytes >= STEP_BYTES_IN_PART
        return is_large or len(self.frames) >= FRAMES_IN_PART


class RecordingFile:
    """Each line is written at once, so the file is whole however the game ends."""

    def __init__(self, path: Path, redactor: Redactor) -> None:
        self.path, self.redactor = path, redactor
        self.stream = path.open("ab", buffering=0)
        # An older recording of this name stays as it is until a box has moved.
        self.keeps_older = path.stat().st_size > 0
        self.declarations: list[bytes] = []
        self.input_bytes = 0
        # The sources that the recording holds: those in which a line has moved or tested a box.
        self.source_numbers: dict[Source, int] = {}
        self.declared_sites: set[int] = set()
        self.actors: dict[int, Entry] = {}
        self.notes: list[str] = []
        self.parts: list[Stretch] = []
        # The guess and the totals as they were last written.
        self.summaries: dict[str, bytes] = {}
        # The first frame's steps set the game up, often before any line has moved a box.
        self.first_detail: Entry | None = None
        self.holds_more = False
        # The last frame's steps, with their indices, by site.
        self.last_steps: dict[int, list[tuple[int, Entry]]] = {}

    def write(self, line: bytes) -> None:
        if not self.keeps_older:
            self.stream.write(line)

    def declare(self, entry: Entry) -> None:
        self.declarations.append(as_line(entry))
        self.write(self.declarations[-1])

    def declare_actor(self, entry: Entry) -> None:
        if self.actors.get(entry["actor"]) != entry:
            self.actors[entry["actor"]] = entry
            self.declare(entry)

    def add_input(self, entry: Entry) -> None:
        if self.input_bytes < MOST_INPUT_BYTES:
            self.declare(entry)
            self.input_bytes += len(self.declarations[-1])
        else:
            self.note("The game ran for so long that only its start can be replayed.")

    def hold(self, source: Source) -> None:
        if source.path and source not in self.source_numbers:
            self.holds_more = True
            number = self.source_numbers[source] = len(self.source_numbers)
            self.declare({"source": number, "path": source.path, "text": self.redactor.code(source.text)})

    def declare_site(self, site: Site) -> bool:
        """Returns whether the recording holds the site."""
        if site.number not in self.declared_sites and site.source in self.source_numbers:
            self.declared_sites.add(site.number)
            code = self.redactor.code
            parts = [
                without_empty({"text": code(p.text), "line": p.line, "operators": p.operators, "operands": p.operands})
                for p in site.parts
            ]
            place = {"site": site.number, "source": self.source_numbers[site.source], "line": site.line}
            texts = {"text": code(site.text), "names": list(map(code, site.names)), "sets": list(map(code, site.sets))}
            rest = {"kind": site.kind, **texts, "parts": parts, "function": site.function, "locals": site.locals}
            self.declare({**place, **without_empty(rest)})
        return site.number in self.declared_sites

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def summarise(self, entry: Entry) -> None:
        """Writes a line of a kind of which only the last counts."""
        kind, line = next(iter(entry)), as_line(entry)
        if line != self.summaries.get(kind):
            self.summaries[kind] = line
            self.write(line)
            if self.parts:
                self.parts[-1].frame_bytes += len(line)

    def shortened(self, steps: list[Entry], sites: list[Site]) -> list[Any]:
        """Returns the steps as the file has them. Most are the same as their site's were on the frame before."""
        before, now = self.last_steps, {}  # type: ignore[var-annotated]
        items: list[Any] = []
        for index, step in enumerate(steps):
            at = step["at"]
            if at not in self.declared_sites and not self.declare_site(sites[at]):
                items.append(None)
                continue
            own, old = now.setdefault(at, []), before.get(at, ())
            items.append(old[len(own)][0] if len(own) < len(old) and old[len(own)][1] == step else step)
            own.append((index, step))
        self.last_steps = now
        return items

    def add_frame(self, changes: Entry, whole: Callable[[], Entry], detail: Entry, sites: list[Site]) -> None:
        if self.holds_more and self.first_detail and len(self.parts) == 1:
            steps = [step if self.declare_site(sites[step["at"]]) else None for step in self.first_detail["steps"]]
            self.parts[0].steps[0] = as_line({**self.first_detail, "steps": steps})
            if not self.keeps_older:
                self.rewrite()
        self.holds_more, self.first_detail = False, self.first_detail or detail
        if not self.parts or self.parts[-1].is_full:
            self.parts.append(Stretch(as_line({**changes, **whole()})))
            self.last_steps = {}
        part = self.parts[-1]
        part.frames.append(as_line(changes))
        part.steps.append(as_line({**detail, "steps": self.shortened(detail["steps"], sites)}))
        part.frame_bytes += len(part.frames[-1])
        part.step_bytes += len(part.steps[-1])
        self.write(part.frames[-1] + part.steps[-1])
        if len(part.frames) == 1 and len(self.parts) > PARTS_WITH_STEPS:
            self.drop_oldest()

    def drop_oldest(self) -> None:
        old = self.parts[-1 - PARTS_WITH_STEPS]
        old.steps = [b""] * len(old.steps)
        if len(self.parts) > PARTS:
            del self.parts[0]
            self.note("The game ran for long, so only its last minutes were kept.")
        self.note("The lines that ran were kept only for the last part of the recording.")
        if not self.keeps_older:
            self.rewrite()

    def rewrite(self) -> None:
        lines = [line for part in self.parts for pair in zip(part.frames, part.steps) for line in pair]
        draft = self.path.with_name(self.path.name + ".part")
        draft.write_bytes(b"".join([*self.declarations, self.parts[0].opening, *lines[1:], *self.summaries.values()]))
        self.stream.close()
        draft.replace(self.path)
        self.stream, self.keeps_older = self.path.open("ab", buffering=0), False
