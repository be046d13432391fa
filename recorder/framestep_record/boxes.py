"""The geometry of boxes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Tuple

# A box is its left, top, width and height. An axis is 0 for x and 1 for y, so `box[axis + 2]` is the size along it.
Box = Tuple[float, ...]
# Lengths that are this many pixels apart are equal.
TOLERANCE = 0.01
# For each of a Rect's position attributes, how far across the box it lies along each axis.
ANCHORS: dict[Any, tuple[float | None, float | None]] = {
    "x": (0, None), "left": (0, None), "centerx": (0.5, None), "right": (1, None), 0: (0, None),
    "y": (None, 0), "top": (None, 0), "centery": (None, 0.5), "bottom": (None, 1), 1: (None, 0),
    "topleft": (0, 0), "midtop": (0.5, 0), "topright": (1, 0),
    "midleft": (0, 0.5), "center": (0.5, 0.5), "midright": (1, 0.5),
    "bottomleft": (0, 1), "midbottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


def shifted(box: Box, by: Sequence[float]) -> Box:
    return (box[0] + by[0], box[1] + by[1], box[2], box[3])


def overlap(a: Box, b: Box, axis: int) -> float:
    """Returns how far the boxes would have to part along the axis, which is negative for a gap."""
    return min(a[axis] + a[axis + 2] - b[axis], b[axis] + b[axis + 2] - a[axis])


def depth(a: Box, b: Box) -> float:
    return min(overlap(a, b, 0), overlap(a, b, 1))


def difference(a: Box, b: Box) -> float:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) + abs(a[3] - b[3])


def tidy(numbers: Iterable[float]) -> list[float]:
    return [round(number, 6) if number % 1 else int(number) for number in numbers]
