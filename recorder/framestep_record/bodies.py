"""Finds the body that a Rect, or a pair of numbers, belongs to."""

from __future__ import annotations

import weakref
from typing import Any

from .actors import Body
from .objects import CORNER_PATHS, SIZE_PATHS, Classes, follow, is_number, numbers_of, shape_of
from .source import Site
from .variables import Scope


class Bodies:
    """Every body that the game has made and still keeps."""

    def __init__(self) -> None:
        # The bodies, by their owner's id and their key, and by their Rect's id.
        self.by_field: dict[tuple[int, Any], Body] = {}
        self.by_rect: dict[int, Body] = {}
        self.room = 1_000

    def at(self, owner: Any, key: Any, frame: int) -> Body:
        body = self.by_field.get((id(owner), key))
        if body is None or body.owner() is not owner:
            if len(self.by_field) > self.room:
                self.forget(frame)
            body = self.by_field[id(owner), key] = Body(owner, key, frame)
        return body

    def bind(self, owner: Any, key: Any, rect: Any, frame: int) -> Body:
        """The owner's field is followed and not the Rect, which some games make anew on every frame."""
        known = self.by_rect.get(id(rect))
        if known and (known.kind or known.actor or isinstance(owner, Scope)):
            return known  # This is only another name for it.
        body = self.at(owner, key, frame)
        self.by_rect.pop(id(body.rect), None)
        body.rect, self.by_rect[id(rect)] = rect, body
        return body

    def from_numbers(self, site: Site, size: Any, root: Any, frame: int) -> Body | None:
        """Returns the body of two numbers. `size` is the Rect, four numbers, picture or radius that goes with them."""
        owner, paths = site.scope, [link.path for link in site.links]
        if root is not None:
            owner, paths = root, [path[1:] for path in paths]
        if not all(is_number(follow(owner, path)) for path in paths):
            return None
        is_rect = isinstance(size, Classes.rects)
        # An object may be drawn at a second position, which is its place on a screen that scrolls.
        corner = None if is_rect or owner is site.scope else numbers_of(owner, CORNER_PATHS)
        if corner and numbers_of(owner, SIZE_PATHS):
            paths = list(corner)
        key = paths[0][0] if paths[0][0] == paths[1][0] else f"{paths[0][0]}, {paths[1][0]}"
        body = self.at(owner, key, frame)
        # The box that is tested counts for more than the picture that is drawn.
        if is_rect or not body.is_whole:
            body.is_whole = is_rect and isinstance(size.x, int)
            body.links = {link.axis: link._replace(path=path) for link, path in zip(site.links, paths)}
            if is_number(size):
                body.size = (2 * size, 2 * size)
            elif hasattr(size, "get_size"):
                body.size = size.get_size()
            elif (shape := shape_of(size)) is not None:
                body.size = tuple(shape)[2:]
        return body

    def of_zero_actor(self, actor: Any, frame: int) -> Body:
        return self.bind(actor, "rect", actor._rect, frame)

    def forget(self, frame: int) -> None:
        def is_kept(body: Body) -> bool:
            # A list or a dict has no weak reference, so it is let go unless it is in use.
            is_in_use = body.actor is not None or body.last_active >= frame - 1
            return body.owner() is not None and (isinstance(body.owner, weakref.ref) or is_in_use)

        self.by_field = {key: body for key, body in self.by_field.items() if is_kept(body)}
        self.by_rect = {id(body.rect): body for body in self.by_field.values() if body.rect is not None}
        self.room = 1_000 + 2 * len(self.by_field)
