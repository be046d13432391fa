"""Marks Python submissions with CPython and pygame, and shares nothing with Framestep.

Each `FOLDER/LAB/NAME/NAME.py` gets a line: `LAB/NAME`, a colon, and then `not run` or the checks that it failed.
"""

from __future__ import annotations

import ast
import math
import os
import sys
import warnings
from pathlib import Path
from types import CodeType
from typing import Any, Callable, NamedTuple

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from pygame import Rect, Vector2

Box = tuple[float, float, float, float]
Pair = tuple[float, float]
Checks = dict[str, Callable[[], bool]]

GIVEN = compile((Path(__file__).parents[2] / "src/lesson/lab/given.py").read_text(), "given", "exec")
CLOSE = 0.001
LOOP_TURNS = 20_000
OPEN = [(3000, 3000, 50, 50)]


class OutOfWork(BaseException):
    pass


class After(NamedTuple):
    left: float
    top: float
    change_y: float
    result: Any


class Submission:
    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.turns = 0

    def count_turn(self) -> None:
        self.turns += 1
        if self.turns > LOOP_TURNS:
            raise OutOfWork

    def afresh(self) -> dict[str, Any]:
        self.turns = 0
        names: dict[str, Any] = {"count_turn": self.count_turn, "print": lambda *_: None}
        for code in (GIVEN, self.code):
            exec(code, names)  # noqa: S102
        return names

    def calls(self, function: str, start: Box, velocity: Pair, walls: list[Any], count: int = 1) -> list[After]:
        names = self.afresh()
        own, *others = [sprite(names["Sprite"], box) for box in [start, *walls]]
        own.change_y, afters = float(velocity[1]), []
        for _ in range(count):
            own.change_x = float(velocity[0])
            result = names[function](own, others)
            if not all(map(math.isfinite, (own.center_x, own.center_y, own.change_x, own.change_y))):
                raise ValueError("the sprite is nowhere")
            afters.append(After(own.center_x - start[2] / 2, own.center_y - start[3] / 2, own.change_y, result))
        return afters


def sprite(kind: type, box: Box) -> Any:
    made: Any = object.__new__(kind)
    left, top, made.width, made.height = box
    made.center_x, made.center_y = left + made.width / 2, top + made.height / 2
    made.change_x = made.change_y = 0.0
    return made


def near(got: float, wanted: float) -> bool:
    return abs(got - wanted) <= CLOSE


def platforms(code: Submission) -> Checks:
    floor, ceiling = [(0, 200, 400, 50)], [(0, 0, 400, 50)]
    right, left = [(200, -400, 50, 1000)], [(0, -400, 50, 1000)]

    def move(x: float, y: float, velocity: Pair, walls: list[Any], count: int = 1) -> list[After]:
        return code.calls("resolve_platform_collisions", (x, y, 30, 30), velocity, walls, count)

    def probe(x: float, y: float, walls: list[Any]) -> After:
        return code.calls("is_on_platform", (x, y, 30, 30), (0, 0), walls)[0]

    def falls() -> bool:
        a, b, c = move(100, 100, (0, 0), OPEN, 3)
        first, second, third = a.top - 100, b.top - a.top, c.top - b.top
        return second > first + CLOSE and third >= second - CLOSE and all(near(s.left, 100) for s in (a, b, c))

    def lands() -> bool:
        path = move(100, 167, (0, 8), floor, 10)
        is_stopped = path[0].change_y < 8 - CLOSE and near(path[9].change_y, path[0].change_y)
        return is_stopped and all(near(s.top, 170) for s in path)

    def bumps() -> bool:
        path = move(100, 52, (0, -12), ceiling, 3)
        return near(path[0].top, 50) and path[2].top > 50 + CLOSE

    def slides(x: float, push: float, walls: list[Any]) -> bool:
        return near(move(x, 0, (push, 0), walls, 5)[4].top, move(x, 0, (push, 0), OPEN, 5)[4].top)

    def seam() -> bool:
        path = move(10, 170, (4, 0), [(50 * i, 200, 50, 50) for i in range(8)], 30)
        return all(near(s.left, 14 + 4 * i) and near(s.top, 170) for i, s in enumerate(path))

    def restores(top: float) -> bool:
        after = probe(100, top, floor)
        return near(after.left, 100) and near(after.top, top)

    return {
        "falls": falls,
        "walks": lambda: all(near(move(100, 100, (x, 0), OPEN)[0].left, 100 + x) for x in (4, -4)),
        "floor": lands,
        "ceiling": bumps,
        "right-wall": lambda: near(move(168, 0, (4, 0), right)[0].left, 170),
        "left-wall": lambda: near(move(52, 0, (-4, 0), left)[0].left, 50),
        "wall-while-falling": lambda: slides(170, 4, right) and slides(50, -4, left),
        "seam": seam,
        "probe-ground": lambda: bool(probe(100, 170, floor).result),
        "probe-air": lambda: (
            not any(probe(*at).result for at in [(100, 140, floor), (170, 0, right), (100, 50, ceiling)])
        ),
        "probe-restores": lambda: restores(170) and restores(140),
    }


def substeps(code: Submission) -> Checks:
    thin = [(20, -20, 4, 40)]

    def shot(start: Box, speed: float, walls: list[Any], hits: bool, ends: Callable[[float], bool]) -> bool:
        [after] = code.calls("move_bullet", start, (speed, 0), walls)
        return bool(after.result) == hits and ends(after.left)

    return {
        "free-flight": lambda: shot((0, 0, 6, 6), 50, OPEN, False, lambda left: near(left, 50)),
        "thin-wall": lambda: shot((0, 0, 6, 6), 50, thin, True, lambda left: left < 24 - CLOSE),
        "leftwards": lambda: shot((40, 0, 6, 6), -50, thin, True, lambda left: left > 14 + CLOSE),
        "just-under-two-steps": lambda: shot((0, 0, 2, 2), 15, [(4, -20, 10, 40)], True, lambda _: True),
        "still": lambda: shot((0, 0, 6, 6), 0, thin, False, lambda left: near(left, 0)),
    }


def segment(code: Submission) -> Checks:
    def line(start: Pair, end: Pair, hits: bool) -> Callable[[], bool]:
        arguments = Vector2(start), Vector2(end), Rect(100, 0, 20, 40)
        return lambda: bool(code.afresh()["segment_rect_intersect"](*arguments)) == hits

    return {
        "through": line((0, 10), (200, 20), True),
        "leftwards": line((200, 10), (0, 20), True),
        "vertical": line((110, -50), (110, 100), True),
        "too-short": line((0, 10), (80, 10), False),
        "beside": line((0, 60), (200, 60), False),
        "behind": line((150, 10), (250, 10), False),
    }


def swept(code: Submission) -> Checks:
    def sweep(start: Pair, velocity: Pair, time: float) -> Callable[[], bool]:
        arguments = Rect(start, (10, 10)), Vector2(velocity), Rect(30, 30, 20, 20)
        return lambda: near(code.afresh()["swept_aabb"](*arguments), time)

    return {
        "head-on": sweep((0, 35), (80, 0), 0.25),
        "leftwards": sweep((90, 35), (-80, 0), 0.5),
        "falling": sweep((35, 0), (0, 50), 0.4),
        "diagonal": sweep((0, 5), (40, 40), 0.5),
        "too-far": sweep((0, 35), (10, 0), 1),
        "moving-away": sweep((0, 35), (-80, 0), 1),
        "far-above": sweep((0, -200), (80, 0), 1),
        "past-a-corner": sweep((0, 0), (100, 25), 1),
    }


LABS = {"lab-platforms": platforms, "lab-substeps": substeps, "lab-segment": segment, "lab-swept": swept}


def passes(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except (Exception, OutOfWork):  # noqa: BLE001
        return False


def mark(path: Path) -> str:
    try:
        tree = ast.parse(path.read_bytes())
        for loop in ast.walk(tree):
            if isinstance(loop, (ast.For, ast.While)):
                loop.body[:0] = ast.parse("count_turn()").body
        code = compile(tree, path, "exec")
    except SyntaxError:
        return "not run"
    checks = LABS[path.parts[-3]](Submission(code))
    return " ".join(name for name, check in checks.items() if not passes(check))


warnings.simplefilter("ignore")
for path in sorted(Path(sys.argv[1]).glob("*/*/*.py")):
    print(f"{path.parts[-3]}/{path.parts[-2]}:{mark(path)}")
