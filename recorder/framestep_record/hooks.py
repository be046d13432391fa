"""The functions that the rewritten game calls."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from functools import partial, update_wrapper
from itertools import compress
from types import BuiltinMethodType, ModuleType
from typing import Any

from .keys import Keys
from .objects import Classes, is_number
from .recorder import Recorder
from .sites import Site

CLOCKS = {time.time: "time", time.perf_counter: "perf_counter", time.monotonic: "monotonic"}


class Wrapped:
    """One of pygame's functions, whose result goes through another. It does not become a method in a class body."""

    def __init__(self, original: Callable[..., Any], afterwards: Callable[[Any], Any]) -> None:
        update_wrapper(self, original)
        self.original, self.afterwards = original, afterwards

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.afterwards(self.original(*arguments, **keywords))


def truth_of(value: Any) -> bool:
    """Returns what `bool` would, without running the game's code. An object with a truth of its own counts as true."""
    is_builtin = type(value).__module__.startswith(("builtins", "pygame"))
    return bool(value) if is_builtin else True


def nobody() -> object:
    return nobody


class Hooks:
    """Nothing that goes wrong in the recorder may reach the game. The first failure ends the recording.

    The game's code finds the hooks, the sites and their tallies in `names`, which is a module as those are read fastest.
    """

    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.tracer, self.inputs = recorder, recorder.tracer, recorder.inputs
        self.sightings, self.by_thing, self.is_on = recorder.sightings, recorder.sightings.census.by_thing, True
        self.names: Any = ModuleType("framestep")
        hooks = [
            "begin",
            "read",
            "read_item",
            "part",
            "late",
            "end",
            "stored",
            "ran",
            "looping",
            "list_tested",
            "drew",
            "watched",
        ]
        vars(self.names).update({name: getattr(self, name) for name in hooks}, next=next, compress=compress)
        vars(self.names).update(player=nobody, recorder=recorder)

    def safely(self, action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments) if self.is_on else None
        except RecursionError:
            return None  # The game's own calls have gone too deep, and it is about to be told so.
        except Exception as error:  # noqa: BLE001
            self.is_on = False
            cause = getattr(error, "strerror", None) or repr(error)
            sentence = f"The recorder stopped on frame {self.tracer.frame}, and the game went on: {cause}"
            self.recorder.file.note(self.recorder.file.redactor.message(sentence))
            print(f"Framestep: {sentence}", file=sys.stderr)
            return None

    def watch_pygame(self, pygame: Any) -> None:
        Classes.rects = (pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
        Classes.vectors = (list, tuple, pygame.math.Vector2)
        Classes.groups = (pygame.sprite.AbstractGroup,)
        self.recorder.keys = Keys(pygame, self.recorder.other_keys)
        self.tracer.values.key_codes = set(self.recorder.keys.names)
        set_timer, poll = pygame.time.set_timer, pygame.event.poll

        def start_timer(event: Any, *arguments: Any, **keywords: Any) -> None:
            self.inputs.timers.add(event if isinstance(event, int) else -1)
            set_timer(event, *arguments, **keywords)

        pygame.time.set_timer = Wrapped(update_wrapper(start_timer, set_timer), lambda result: result)
        if self.inputs.old:
            pygame.event.wait = lambda *_, **__: pygame.time.wait(1) and poll() or poll()
        afterwards: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(["display.flip", "display.update"], self.shown),
            **dict.fromkeys(["event.get", "event.poll", "event.wait"], self.events),
            **{f"mouse.{name}": partial(self.numbers, name) for name in ("get_pos", "get_rel", "get_pressed")},
            "display.set_mode": self.opened,
            "time.get_ticks": partial(self.numbers, "get_ticks"),
        }
        for path, hook in afterwards.items():
            module, name = getattr(pygame, path.split(".")[0]), path.split(".")[1]
            setattr(module, name, Wrapped(getattr(module, name), hook))

    def watch_pygame_zero(self, actor_module: ModuleType) -> None:
        Classes.rects += (actor_module.rect.ZRect,)
        Classes.zero_actors = (actor_module.Actor,)

    def watched(self, function: Any, name: str) -> Any:
        """What cannot be changed, or is used by Python's own modules too, is watched where the game calls it."""
        is_builtin = isinstance(function, BuiltinMethodType)
        owners = {kind.__name__ for kind in type(function.__self__).__mro__} if is_builtin else set()
        afterwards: Callable[[Any], Any]
        if name == "get_pressed" and not isinstance(function, Wrapped):
            afterwards = lambda live: self.safely(self.inputs.pressed, self.recorder.keys, live) or live
        elif owners & {"Window", "Renderer"}:
            afterwards = self.shown
        elif "Clock" in owners:
            afterwards = self.ticked if name.startswith("tick") else partial(self.numbers, name)
        elif is_builtin and function in CLOCKS:
            afterwards = partial(self.inputs.seconds, CLOCKS[function])
        else:
            return function
        return lambda *arguments, **keywords: afterwards(function(*arguments, **keywords))

    def numbers(self, channel: str, live: Any) -> Any:
        value = self.safely(self.inputs.numbers, channel, live)
        return live if value is None else value

    def ticked(self, live: Any) -> Any:
        milliseconds = self.numbers("tick", live)
        if is_number(milliseconds):
            self.recorder.milliseconds, self.recorder.has_waited = milliseconds, True
        return milliseconds

    def events(self, live: Any) -> Any:
        keys, is_list = self.recorder.keys, isinstance(live, list)
        events = self.safely(self.inputs.events, keys, live if is_list else [live])
        if keys is None or events is None:
            return live
        self.recorder.has_waited = True
        self.safely(keys.see_events, events)
        return events if is_list else events[0] if events else keys.pygame.event.Event(keys.pygame.NOEVENT)

    def opened(self, screen: Any) -> Any:
        self.recorder.drawings.screen = self.recorder.stage.screen = screen.get_size()
        return screen

    def shown(self, result: Any) -> Any:
        if self.inputs.old and self.inputs.flips >= self.inputs.old.flips:
            raise SystemExit
        self.safely(self.recorder.file.add_input, self.inputs.end_flip())
        self.safely(self.recorder.end_frame)
        player = self.recorder.finder.player
        self.names.player = player.owner if player and player.kind and self.is_on else nobody
        return result

    def ran(self, site: Site) -> None:
        site.has_run, site.on = True, False

    def begin(self, site: Site) -> bool:
        if self.is_on and self.tracer.begin(site):
            return True
        if self.tracer.is_full or not self.is_on:
            site.on, self.names.player = False, nobody
        return False

    def read(self, site: Site, slot: int, value: Any) -> Any:
        run = site.run
        if run is not None:
            kind = type(value)
            if (kind is int or kind is float) and -1e12 < value < 1e12:
                run.values[slot] = value
            elif body := self.by_thing.get(id(value)):
                run.values[slot], run.things[slot] = body.value, body
            else:
                self.safely(self.tracer.values.read, site, run, slot, value)
        return value

    def read_item(self, site: Site, slot: int, value: Any, holder: Any, index: Any) -> Any:
        if site.run is not None:
            self.tracer.values.read_cell(site.run, slot, holder, index)
        return self.read(site, slot, value)

    def part(self, site: Site, index: int, value: Any, *roots: Any) -> Any:
        part, truth = site.parts[index], value is True or (value is not False and truth_of(value))
        next((part.trues if truth else part.falses).ticks, None)
        if site.run is not None:
            site.run.parts[index] = truth
        elif truth and roots:
            self.late(site, index, *roots)
        return value

    def late(self, site: Site, index: int, *roots: Any) -> bool:
        if site.late_runs < self.tracer.quota + 8:
            self.safely(self.tracer.begin_late, site, index, roots)
        return True

    def end(self, site: Site, value: Any) -> Any:
        """Ends a condition or a `return`."""
        run, site.run = site.run, None
        if run is not None:
            self.safely(self.tracer.finish, site, run, value)
        return value

    def stored(self, site: Site, *roots: Any) -> None:
        """Ends an assignment or a call."""
        run, site.run = site.run, None
        if run is not None:
            self.safely(self.tracer.finish, site, run, None, roots)

    def looping(self, site: Site, collection: Any, is_players: bool = False) -> Any:
        if site.on or is_players or site in self.tracer.contacts.loops:
            self.safely(self.tracer.start_loop, site, collection, is_players)
        return collection

    def list_tested(self, site: Site, test: Any, /, *arguments: Any, **keywords: Any) -> Any:
        receiver = [test.__self__] if site.name.startswith("collide") and hasattr(test, "__self__") else []
        given = [*receiver, *arguments, *keywords.values()]
        is_traced = len(given) > 1 and (site.on or given[0] is self.names.player()) and self.begin(site)
        # The call may take what it hits out of the list, so that is read first.
        roster = self.safely(self.sightings.roster, site, given[1], site.list_name) if is_traced else None
        result = test(*arguments, **keywords)
        is_hit = result != -1 if type(result) is int else truth_of(result)
        if len(given) > 1 and (is_traced or (is_hit and site.late_runs < self.tracer.quota + 8)):
            self.safely(self.tracer.list_tested, site, given, roster, result)
        return result

    def drew(self, site: Site, covered: Any, *roots: Any) -> Any:
        body = self.by_thing.get(id(roots[0])) if roots else None
        if body is not None and (body.shape is not None or body.is_fitted) and not site.calls_helper:
            if site.kind == "drawn":
                body.is_drawn = True
                self.sightings.seen.add(body)
                loop = self.tracer.contacts.loops.get(site.loop) if site.draws_item and site.loop else None
                # The loop has already told of the rest of a long list.
                if loop and loop.roster and loop.roster.is_in_play and loop.roster.is_long_and_whole:
                    loop.roster.mark_drawn()
                    site.on = False
                    self.tracer.active.append(site)
        elif (
            body is None
            and site.kind == "drawn"
            and not site.calls_helper
            and (item := self.safely(self.tracer.contacts.item_in_turn, site.loop))
        ):
            # What is drawn for each box of a list is its picture, perhaps to another scale.
            item.is_drawn = True
            self.sightings.seen.add(item)
        else:
            self.safely(self.recorder.drawings.see, site, covered, roots)
        return covered
