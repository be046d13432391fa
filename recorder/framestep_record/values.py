"""Turns what a line reads into the values of its step."""

from __future__ import annotations

import math
from typing import Any

from .census import Census
from .objects import is_number, is_shape, is_vector, member
from .sites import Run, Site


class Values:
    """Only numbers, truths, None and boxes are kept, and no number that may be a key or something typed."""

    def __init__(self, census: Census) -> None:
        self.census = census
        # The codes of the keys that a recording may hold.
        self.key_codes: set[int] = set()

    def value_of(self, value: Any) -> tuple[Any, Any]:
        """Returns the value as a step has it, and the body or the box that it is."""
        if value is None or value is True or value is False:
            return "None" if value is None else value, None
        if body := self.census.by_thing.get(id(value)):
            return body.value, body
        if isinstance(value, (int, float)):
            number = int.__int__(value) if isinstance(value, int) else float.__float__(value)
            return number if is_number(number) else None if abs(number) < math.inf else str(number), None
        if is_vector(value):
            return [float(number) if number % 1 else int(number) for number in value], None
        if is_shape(value):
            return (tuple(value), tuple(value)) if all(map(is_number, value)) else (None, None)
        body = self.census.body_of(value)
        return body and body.value, body

    def read(self, site: Site, run: Run, slot: int, value: Any) -> None:
        run.values[slot], thing = self.value_of(value)
        if thing is not None:
            run.things[slot] = thing
        elif isinstance(value, str) and slot in site.secret:
            run.is_private = True

    def read_cell(self, run: Run, slot: int, holder: Any, key: Any) -> None:
        if type(key) is int and (body := self.census.by_cell.get((id(holder), key))):
            run.things[slot] = body

    def hide_secrets(self, site: Site, run: Run, stored: list[Any]) -> None:
        for slot in site.secret:
            values, at = (run.values, slot) if slot < len(site.names) else (stored, slot - len(site.names))
            value = member(values, at)
            is_key = type(value) is int and value in self.key_codes
            if not (is_key or value is None or type(value) in (bool, str) or (type(value) is list and len(value) == 1)):
                values[at], run.is_private = None, True
        # Whether some other key is down is private too.
        run.is_private |= any(truth and part.names_other_key for part, truth in zip(site.parts, run.parts))

    def weigh_parts(self, site: Site, run: Run) -> None:
        """Keeps each comparison's nearest miss."""
        for part, outcome in zip(site.parts, run.parts):
            if outcome is not None and part.operands:
                operands = list(map(run.values.__getitem__, part.operands))
                if {int, float}.issuperset(map(type, operands)):
                    gap = abs(operands[0] - operands[1])
                    if len(operands) > 2:
                        gap = min(abs(one - other) for one, other in zip(operands, operands[1:]))
                    if part.nearest is None or gap < part.nearest[0]:
                        part.nearest = gap, run.frame, operands
