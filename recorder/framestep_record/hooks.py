"""The functions that the rewritten game calls."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import update_wrapper
from types import BuiltinMethodType, ModuleType
from typing import Any

from .actors import kind_of
from .batches import pair_of
from .boxes import ANCHORS, SIZES
from .keys import Keys
from .limits import MOST_BOXES
from .objects import Classes, is_number, is_vector, member
from .recorder import Recorder


class Wrapped:
    """One of pygame's functions, with a call after it. Like pygame's own, it does not become a method in a class body."""

    def __init__(self, original: Callable[..., Any], afterwards: Callable[[Any], None]) -> None:
        update_wrapper(self, original)
        self.original, self.afterwards = original, afterwards

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        result = self.original(*arguments, **keywords)
        self.afterwards(result)
        return result


class Hooks:
    """Nothing that goes wrong in the recorder may reach the game. The first failure ends the recording."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.sites, self.tracer = recorder.sites, recorder.tracer
        self.is_on = True

    def safely(self, action: Callable[..., object], *arguments: Any) -> None:
        if self.is_on:
            try:
                action(*arguments)
            except Exception as error:  # noqa: BLE001
                self.fail(error)

    def fail(self, error: Exception) -> None:
        self.is_on = False
        cause = getattr(error, "strerror", None) or repr(error)
        sentence = f"The recorder stopped on frame {self.tracer.frame}, and the game went on: {cause}"
        self.recorder.file.note(self.recorder.file.redactor.message(sentence))
        print(f"Framestep: {sentence}", file=sys.stderr)

    def watch_pygame(self, pygame: ModuleType) -> None:
        Classes.rects = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
        Classes.vectors = (list, tuple, pygame.math.Vector2)
        keys = self.recorder.keys = Keys(pygame)

        def see_events(events: Any) -> None:
            self.tracer.has_waited = True
            self.safely(keys.see_events, events)

        for name in ("flip", "update"):
            setattr(pygame.display, name, Wrapped(getattr(pygame.display, name), self.shown))
        for name in ("get", "poll", "wait"):
            setattr(pygame.event, name, Wrapped(getattr(pygame.event, name), see_events))

    def watch_pygame_zero(self, actor_module: ModuleType) -> None:
        Classes.rects += (actor_module.rect.ZRect,)
        Classes.zero_actors = (actor_module.Actor,)

    def showing(self, method: Any) -> Any:
        """pygame's Window and Renderer cannot be changed, so their methods are watched where the game calls them."""
        classes = type(method.__self__).__mro__ if isinstance(method, BuiltinMethodType) else ()
        return Wrapped(method, self.shown) if any(c.__name__ in ("Window", "Renderer") for c in classes) else method

    def shown(self, _: Any) -> None:
        self.safely(self.recorder.end_frame)

    def entered(self, tests: tuple[int, ...], collection: Any = None) -> Any:
        """A call or a comprehension has begun, so its tests start new batches."""
        for number in tests:
            self.tracer.open_batches.pop(self.sites[number], None)
        return collection

    def polled(self, pressed: Any) -> Any:
        if self.recorder.keys:
            self.safely(self.recorder.keys.see_poll, pressed)
        return pressed

    def ticked(self, milliseconds: Any) -> Any:
        if is_number(milliseconds):
            self.tracer.milliseconds, self.tracer.has_waited = milliseconds, True
        return milliseconds

    def looping(self, number: int, collection: Any) -> Any:
        self.tracer.open_batches.clear()
        if self.tracer.wants_untested:
            self.safely(self.tracer.looped_over, self.sites[number], collection)
        return collection

    def drawn(self, number: int, shape: Any) -> Any:
        if self.tracer.wants_untested and self.is_on:
            shapes = self.tracer.untested.setdefault(self.sites[number], [])
            if len(shapes) < MOST_BOXES:
                shapes.append(shape)
        return shape

    def built(self, number: int, size: Any, root: Any) -> Any:
        # A vector's numbers belong to the scope that names it.
        root = None if isinstance(root, Classes.vectors) else root
        if not isinstance(root, Classes.rects) and (
            self.tracer.finder.is_open_to(kind_of(root)) or isinstance(size, Classes.rects)
        ):
            self.safely(self.tracer.box_built, self.sites[number], size, root)
        return size

    def assigned(self, number: int, value: Any) -> None:
        site = self.sites[number]
        if site.scope is not None:
            self.safely(site.scope.assign, site.name, value)
            self.safely(self.tracer.value_stored, site, site.scope, site.name, value)

    def stored(self, number: int, owner: Any, holder: Any, key: Any, operand: Any) -> None:
        if not self.is_on:
            return
        site, tracer = self.sites[number], self.tracer
        try:
            if isinstance(holder, Classes.zero_actors) and (key in ANCHORS or key == "pos"):
                holder = tracer.bodies.of_zero_actor(holder, tracer.frame).rect
            if isinstance(holder, Classes.rects) and (key == "pos" or key in ANCHORS or key in SIZES):
                by = None
                if site.sign and isinstance(operand, (int, float)) and None in ANCHORS.get(key, ()):
                    by = [0 if fraction is None else site.sign * operand for fraction in ANCHORS[key]]
                tracer.rect_changed(site, owner, holder, by)
            elif not site.sign or id(holder) in tracer.watched:
                tracer.value_stored(site, holder, key, member(holder, key))
        except Exception as error:  # noqa: BLE001
            self.fail(error)

    def rect_moved(self, number: int, owner: Any, method: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = method(*arguments, **keywords)
        rect = getattr(method, "__self__", None)
        if isinstance(rect, Classes.rects):
            by = arguments[0] if len(arguments) == 1 else arguments
            by = tuple(by) if method.__name__ == "move_ip" and is_vector(by) else None
            self.safely(self.tracer.rect_changed, self.sites[number], owner, rect, by)
        return result

    def pair_tested(self, number: int, test: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = test(*arguments, **keywords)
        if not self.is_on:
            return result
        try:
            pair: Any = (getattr(test, "__self__", None), arguments[0] if len(arguments) == 1 else arguments)
            # This hook runs for every tile, so the usual case of two Rects is kept short.
            if not (isinstance(pair[0], Classes.rects) and (isinstance(pair[1], Classes.rects) or len(arguments) == 4)):
                pair = pair_of(pair[0], pair[1], arguments)
                if pair is None:
                    return result
            site = self.sites[number]
            batch = self.tracer.open_batches.get(site)
            if batch is None or len(batch.pairs) > MOST_BOXES:
                batch = self.tracer.start_batch(site, sys._getframe(1), pair)
                batch.is_inexact = getattr(test, "__name__", "") == "collide_mask"
            batch.pairs.append(pair)
            if result:
                batch.hits.append(pair)
        except Exception as error:  # noqa: BLE001
            self.fail(error)
        return result

    def list_tested(self, number: int, test: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = test(*arguments, **keywords)
        self.safely(
            self.tracer.list_tested,
            self.sites[number],
            sys._getframe(1),
            test,
            [*arguments, *keywords.values()],
            result,
        )
        return result
