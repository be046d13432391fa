"""Writes the recording's file."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Dict

from .limits import BYTES_IN_PART, FRAMES_IN_PART, PARTS
from .privacy import Redactor
from .source import Site, Source

# A line of the recording, or a part of one.
Entry = Dict[str, Any]


def as_line(entry: Entry) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


@dataclass
class Part:
    # The part's first frame with nothing left out, for when the parts before it are gone.
    opening: bytes
    lines: list[bytes] = field(default_factory=list)
    size: int = 0


class RecordingFile:
    """Each line is written at once, so the file is whole however the game ends."""

    def __init__(self, path: Path, redactor: Redactor) -> None:
        self.path, self.redactor = path, redactor
        self.stream = path.open("ab", buffering=0)
        # An older recording of this name stays as it is until a box has moved.
        self.keeps_older = path.stat().st_size > 0
        self.has_motion = False
        self.declarations: list[bytes] = []
        # The sources that the recording holds: those in which a line has moved or tested a box.
        self.source_numbers: dict[Source, int] = {}
        self.site_numbers: dict[Site, int] = {}
        self.notes: list[str] = []
        self.parts: list[Part] = []
        self.guess: Entry = {}
        # The guess, the keys and the actors as they were last written.
        self.guess_line = b""
        self.keys: list[str] | None = None
        self.actors: dict[int, Entry] = {}

    def write(self, line: bytes) -> None:
        if not self.keeps_older:
            self.stream.write(line)

    def declare(self, entry: Entry) -> None:
        self.declarations.append(as_line(entry))
        self.write(self.declarations[-1])

    def hold(self, source: Source) -> None:
        if source not in self.source_numbers:
            number = self.source_numbers[source] = len(self.source_numbers)
            self.declare({"source": number, "path": source.path, "text": self.redactor.code(source.text)})

    def number_of(self, site: Site) -> int:
        if site not in self.site_numbers:
            number = self.site_numbers[site] = len(self.site_numbers)
            source, text = self.source_numbers[site.source], self.redactor.code(site.text)
            self.declare({"site": number, "source": source, "line": site.line, "text": text})
        return self.site_numbers[site]

    def numbered(self, steps: list[tuple[Site, Entry]]) -> list[Entry]:
        """Returns the steps as the file has them. A step that only stored a number is no reason to hold its source."""
        for site, step in steps:
            if site.source.path and "set" not in step:
                self.hold(site.source)
        return [{"at": self.number_of(site), **step} for site, step in steps if site.source in self.source_numbers]

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def write_guess(self) -> None:
        line = as_line({"guess": {**self.guess, "notes": self.notes}})
        if line != self.guess_line:
            self.guess_line = line
            self.write(line)
            if self.parts:
                self.parts[-1].size += len(line)

    def add_frame(self, frame: Entry, changed_boxes: dict[int, list[float] | None]) -> None:
        """Writes what has changed, given the whole frame."""
        if not self.parts or len(self.parts[-1].lines) >= FRAMES_IN_PART or self.parts[-1].size >= BYTES_IN_PART:
            if len(self.parts) == PARTS:
                self.drop_oldest_part()
            self.parts.append(Part(as_line(frame)))
        changes = {"frame": frame["frame"], "ms": frame["ms"]}
        if frame["keys"] != self.keys:
            changes["keys"] = self.keys = frame["keys"]
        if changed_boxes:
            changes["boxes"] = changed_boxes
        actors = {number: self.changes_of(number, actor) for number, actor in frame["actors"].items()}
        line = as_line({**changes, "actors": {number: changed for number, changed in actors.items() if changed}})
        self.parts[-1].lines.append(line)
        self.parts[-1].size += len(line)
        self.write(line)
        if self.keeps_older and self.has_motion:
            self.keeps_older = False
            self.rewrite()

    def changes_of(self, number: int, actor: Entry) -> Entry:
        old, changed = self.actors.get(number), dict(actor)
        self.actors[number] = actor
        if old is None:
            del changed["new"]
        else:
            changed["box"] = actor["box"] if actor["box"] != old["box"] else None
            self.has_motion |= actor["box"] != old["box"]
            changed["fields"] = {name: now for name, now in actor["fields"].items() if old["fields"].get(name) != now}
        return {key: value for key, value in changed.items() if value}

    def drop_oldest_part(self) -> None:
        del self.parts[0]
        self.note("The game ran for long, so only its last minutes were kept.")
        if not self.keeps_older:
            self.rewrite()

    def rewrite(self) -> None:
        frames = [line for part in self.parts for line in part.lines]
        draft = self.path.with_name(self.path.name + ".part")
        draft.write_bytes(b"".join([*self.declarations, self.guess_line, self.parts[0].opening, *frames[1:]]))
        self.stream.close()
        draft.replace(self.path)
        self.stream = self.path.open("ab", buffering=0)
