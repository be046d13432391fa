"""The places in the game's code that report to the recorder."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from itertools import chain, repeat
from operator import length_hint
from typing import Any, NamedTuple

from .objects import AccessPath, Scope
from .source import Source
from .syntax import Link


class Tally:
    """A count that the game's code adds to with `next`, which costs far less than a call to Python."""

    def __init__(self, gives: bool) -> None:
        self.ticks = repeat(gives, sys.maxsize)

    @property
    def count(self) -> int:
        return sys.maxsize - length_hint(self.ticks)


class Passes(Tally):
    """A loop's tally must never run out, as one could within hours where Python has 32 bits."""

    def __init__(self) -> None:
        super().__init__(True)
        self.endless = chain(self.ticks, repeat(True))


@dataclass(eq=False)
class Part:
    """A piece of a condition between `and`, `or` and `not`. A slot is an index of its site's values."""

    text: str
    line: int
    operators: list[str] = field(default_factory=list)
    operands: list[int] = field(default_factory=list)
    # How it may test two boxes, as the format names that, and the slots that each of the two may come from.
    how: str = ""
    sides: list[list[int]] = field(default_factory=list)
    # For a test that is several comparisons, the slots of each.
    spans: list[list[int]] = field(default_factory=list)
    # The parts that were true if this one ran, and the variables that have values once it has.
    implied: list[int] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)
    names_other_key: bool = False
    trues: Tally = field(default_factory=lambda: Tally(True))
    falses: Tally = field(default_factory=lambda: Tally(False))
    # The passes of the loop that it begins. Its misses are then not counted, since they are the rest of those.
    passes: Tally | None = None
    # The least gap between its operands so far, with the frame and the operands.
    nearest: tuple[float, int, list[float]] | None = None

    @property
    def runs(self) -> int:
        return self.passes.count if self.passes else self.trues.count + self.falses.count

    @property
    def outcomes(self) -> tuple[int, int]:
        return self.trues.count, self.runs - self.trues.count


class Logic(NamedTuple):
    """How a condition joins its parts. The operator is `and`, `or` or `not`, and a number stands for a part."""

    operator: str
    terms: list[Any]


def outcome_of(logic: Logic | int, parts: list[bool | None]) -> bool | None:
    """Returns what a condition came to, which is what the last of its parts that ran decides."""
    if isinstance(logic, int):
        return parts[logic]
    outcomes = (outcome_of(term, parts) for term in reversed(logic.terms))
    last = next((outcome for outcome in outcomes if outcome is not None), None)
    return last if last is None or logic.operator != "not" else not last


class Target(NamedTuple):
    """What a line stores to, or calls a method of."""

    path: AccessPath
    # The variables among which the path starts, if they are followed, and the slots of its owners by their lengths.
    scope: Scope | None
    slots: dict[int, int]


class Run:
    """One traced run of a site, from its start to its end."""

    __slots__ = ("counts", "frame", "is_private", "parts", "start", "things", "values")

    def __init__(self, site: Site, frame: int, start: int, counts: tuple[int, int]) -> None:
        self.values = site.constants.copy()
        self.parts: list[bool | None] = [None] * len(site.parts)
        # The bodies that it read, and the shapes that are no body's, by slot.
        self.things: dict[int, Any] = {}
        self.is_private = False
        # How many steps there were when it began, and how many moves and tests.
        self.frame, self.start, self.counts = frame, start, counts


class Site:
    """A statement, a condition, a loop or a drawing. The game's code reads `on`, and is traced only while it is true."""

    __slots__ = (
        "binds_rects", "calls_helper", "carried", "constants", "draws_item", "follows_player", "function", "has_camera",
        "has_run", "is_dropped", "is_in_helper", "is_many", "is_sampled", "is_statement", "kind", "last_line",
        "late_runs", "line", "links", "list_name", "locals", "logic", "loop", "moved_groups", "name", "names",
        "names_other_key", "number", "on", "operands", "parts", "passes", "paths", "reads", "roots", "run", "runs",
        "scopes", "secret", "sets", "sign", "source", "targets", "tests", "text", "unpacked", "variables",
    )  # fmt: skip

    def __init__(self, number: int, source: Source, line: int, kind: str, text: str) -> None:
        self.number, self.source, self.line, self.kind, self.text = number, source, line, kind, text
        self.function = 0
        self.last_line = 0
        self.locals: list[str] = []
        self.is_statement = False
        self.on = True
        # It is traced past its quota when `self` is the player.
        self.follows_player = False
        self.run: Run | None = None
        self.has_run = False
        # Whether it has ever been switched off, and whether it has used up this frame's quota.
        self.is_sampled = self.is_dropped = False
        # Its traced runs on this frame, and those that were traced only because a test hit.
        self.runs = 0
        self.late_runs = 0

        # For each slot: its text, its value if that is a constant, and the names that its value comes from.
        self.names: list[str] = []
        self.constants: list[Any] = []
        self.carried: list[set[str]] = []
        self.paths: dict[int, AccessPath] = {}
        # The slots that are followed variables, and those that a loop unpacks from its item.
        self.variables: dict[int, tuple[int, str]] = {}
        self.unpacked: dict[int, Site] = {}
        # The slots that may hold a key or something typed. The stores are numbered after the slots.
        self.secret: list[int] = []
        self.names_other_key = False
        self.parts: list[Part] = []
        self.logic: Logic | int = 0

        self.sets: list[str] = []
        self.targets: list[Target] = []
        # The variables whose values its hook is given, and all those that it reads, with where they are.
        self.roots: list[str] = []
        self.reads: set[str] = set()
        self.scopes: list[Scope] = []
        # The sign is 1 for `+=` and `move_ip`, -1 for `-=`, and otherwise 0. The operands are the slots of how far.
        self.sign = 0
        self.operands: list[int] = []
        self.links: list[Link] = []
        # Its variables stand for a different box on each run.
        self.is_many = False
        self.binds_rects = False

        # The loop around it in its function. A loop has its passes, and the tests and drawings that it switches on.
        self.loop: Site | None = None
        self.passes = Passes()
        self.tests: list[Site] = []
        # The name of the method that it calls, or of the list that it goes through.
        self.name = ""
        self.list_name = ""
        self.moved_groups: set[int] = set()
        # It draws the item of its loop.
        self.draws_item = False
        # A drawing is at an offset that scrolls; is placed by its function's arguments; or is such a function's call.
        self.has_camera = False
        self.is_in_helper = False
        self.calls_helper = False
