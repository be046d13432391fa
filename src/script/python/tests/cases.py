"""Makes seeded programs and runs them. Prints each with what it printed and the exception that ended it, as JSON.

Usage: cases.py FAMILY COUNT SEED, with a JSON list of programs to mutate on the standard input.
"""

import __future__

import io
import json
import os
import random
import re
import resource
import signal
import sys
import warnings
from collections.abc import Callable

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame  # noqa: F401 (loaded here, so that it is not timed as part of a case)

# In a rule, a capital word between dollar signs is another rule. The first choices of each end the recursion.
ENDS = {
    "INT": "0 1 2 3 -1 -2 5 7 -7 10 25 -150 True False i j",
    "FLOAT": "0.0 -0.0 0.5 1.5 2.5 -2.5 0.1 2.675 -7.25 1e16 1e-5 123456.789 x y",
    "EDGE": "math.inf -math.inf math.nan 1e308 5e-324 9007199254740993 9007199254740992.0 9223372036854775807 "
    "-9223372036854775807 562949953421312.25 0x1f 1_000 1e22",
    "TEXT": "'' 'a' 'abc' 'a,b' '12' '-1.5' '1_0' 'inf' \"it's\" 'é\\n' '\\x41\\t' s",
    "ROW": "[] [1,2,3] [3,1.5,2,1] (1,) (2,1) () ['b','a'] [(1,2),(0,5)] range(4) a t",
    "DICT": "{} {1:2,'a':3} {(0,1):5,2.0:6} d",
    "SMALL": "0 1 2 3 -1 -2",
    "COMPARE": "< <= > >= == !=",
    "SUM": "+ - * / // %",
    "NAME": "i j x y",
    "FORMAT": ".2f .0f 8.3f +d 05d <6 ^7 *>8 .3e g .3g .1% 08.2f s d",
    "SIDE": "x y w h left right top bottom centerx centery width height",
    "CORNER": "center size topleft bottomright midtop midleft topright midbottom",
    "ERROR": "ZeroDivisionError ArithmeticError TypeError LookupError ValueError Exception (KeyError,NameError)",
}
RULES = {
    "NUMBER": """$INT$ | $FLOAT$ | $REAL$ | $INT$ | $EDGE$ | $NUMBER$ $SUM$ $NUMBER$ | ($NUMBER$ $SUM$ $NUMBER$)
        | -$NUMBER$ | ($NUMBER$) ** ($SMALL$) | abs($NUMBER$) ** $FLOAT$ | round($NUMBER$) | round($NUMBER$, $SMALL$)
        | int($ANY$) | float($ANY$) | abs($NUMBER$) | min($NUMBER$, $NUMBER$) | max($NUMBER$, $NUMBER$, $NUMBER$)
        | len($LIST$) | sum($LIST$) | max($LIST$) | min($LIST$, key=lambda v: -v, default=$INT$) | $LIST$[$INT$]
        | math.floor($NUMBER$) | math.ceil($NUMBER$) | math.sqrt($NUMBER$) | math.copysign($NUMBER$, $FLOAT$)
        | math.hypot($REAL$, $NUMBER$) | math.atan2($NUMBER$, $NUMBER$) | math.sin($NUMBER$) | math.log($NUMBER$)
        | math.pow($NUMBER$, $NUMBER$) | math.fmod($NUMBER$, $NUMBER$) | math.exp($NUMBER$) | math.degrees($NUMBER$)
        | ($INT$ << $SMALL$ | $INT$ & ~$INT$ ^ $INT$ >> $SMALL$) | ($NUMBER$ if $TEST$ else $NUMBER$)
        | sum(v * $NUMBER$ for v in $LIST$) | next((v for v in $LIST$ if v > $INT$), $SMALL$) | $DICT$.get($ANY$, 1)""",
    "TEST": """$NUMBER$ $COMPARE$ $NUMBER$ | $NUMBER$ $COMPARE$ $NUMBER$ $COMPARE$ $NUMBER$ | not $ANY$
        | $ANY$ $COMPARE$ $ANY$ | $LIST$ $COMPARE$ $LIST$ | $TEST$ and $TEST$ | ($ANY$ or $ANY$) | $ANY$ in $ANY$
        | $NUMBER$ not in $LIST$ | $ANY$ is None | any(1 / v > 0 for v in $LIST$) | all(v for v in $LIST$)
        | isinstance($ANY$, (int, str)) | math.isclose($NUMBER$, $NUMBER$, abs_tol=0.5) | bool($ANY$)""",
    "LIST": """$ROW$ | [$ANY$, $ANY$] | ($NUMBER$, $NUMBER$) | sorted($LIST$) | sorted($LIST$, key=abs, reverse=$INT$)
        | $LIST$[$INT$:] | $LIST$[:$INT$:$SMALL$] | $LIST$[$INT$:$INT$] | ($LIST$ + $LIST$) | ($LIST$ * $SMALL$)
        | list(range($INT$, $INT$, $INT$)) | list(zip($LIST$, $STRING$)) | list(enumerate($LIST$, $INT$))
        | list(reversed($LIST$)) | [(v, w) for v in $LIST$ if v for w in $LIST$] | tuple($ANY$) | list($DICT$.items())
        | divmod($NUMBER$, $NUMBER$) | list(map(str, filter(None, $LIST$))) | $STRING$.split($TEXT$)
        | [*$LIST$, $ANY$, *$ANY$] | (max(*$LIST$), *$LIST$) | [f() for f in [lambda: i for i in $LIST$]]""",
    "STRING": """$TEXT$ | str($ANY$) | repr($ANY$) | ($STRING$ + $STRING$) | ($STRING$ * $SMALL$) | $STRING$[$INT$]
        | $STRING$[::$SMALL$] | f'{x:$FORMAT$} {{{i=}}} {s!r:>{j}}' | format($NUMBER$, '$FORMAT$') | $STRING$.upper()
        | '{} {:$FORMAT$}'.format($ANY$, $ANY$) | ('%s %5d %.2f%%' % ($ANY$, $NUMBER$, $NUMBER$)) | ('%s' % $ANY$)
        | $TEXT$.join(str(v) for v in $LIST$) | $STRING$.replace($TEXT$, $TEXT$) | $STRING$.strip()""",
    "ANY": """$NUMBER$ | $STRING$ | $LIST$ | $DICT$ | None | ($TEST$) | ($ANY$ $SUM$ $ANY$) | $ANY$[$ANY$]
        | {v: $ANY$ for v in $LIST$} | dict($LIST$) | type($ANY$)""",
    "LINE": """$NAME$ = $NUMBER$ | print($ANY$) | $NAME$ $SUM$= $NUMBER$ | i, j = $LIST$ | x = y = $NUMBER$ | x, y = y, x
        | a.append($ANY$) | a[$INT$] = $NUMBER$ | a += $LIST$ | a[$INT$:$INT$] = $LIST$ | del a[$INT$] | a.sort()
        | print(a.pop($INT$), a.count($INT$)) | a.insert($INT$, 9) | a.remove($INT$) | d[$ANY$] = $NUMBER$
        | i, *a = $LIST$ | *a, x, y = $ANY$ | print(Edges($NUMBER$, $NUMBER$).all())
        | d[1] += 1 | print(d.pop($INT$, None)) | d.setdefault($INT$) | assert $TEST$ | del $NAME$
        | print(($NAME$ := $NUMBER$), end='') | print(Box($NUMBER$) + $NUMBER$, Big($NUMBER$).twice, sep='/')
        | b.twice = $NUMBER$ | b += $NUMBER$ | print(b == Box($INT$), b != $ANY$, $INT$ > b, Big.of($INT$), b.lost)""",
    "BLOCK": """$LINE$ | $LINE$ | $BLOCK$~$BLOCK$ | if $TEST$:{$BLOCK$}elif $TEST$:{$BLOCK$}else:{$BLOCK$}pass
        | for i in $LIST$:{$LINE$~if $TEST$: break~if $TEST$: continue~$LINE$}else:{$BLOCK$}pass
        | for k in d:{$LINE$}pass | n = 0~while n < 3 and $TEST$:{n += 1~$LINE$}pass
        | try:{$BLOCK$}except $ERROR$:{print('caught')}else:{$LINE$}pass
        | def f(p, q=$NUMBER$, *r):{$BLOCK$~return p, q, r, x}print(f($ANY$), f(q=1, p=2), f(1, 2, 3))
        | def g():{global x~x = $NUMBER$~$BLOCK$}print(g())
        | def h(i):{def k():{nonlocal i~i += 1~return i}return k}k = h($NUMBER$)~print(k(), k())""",
    "RECT": """r | Rect($PIXEL$, $PIXEL$, $PIXEL$, $PIXEL$) | Rect($POINT$, $POINT$) | $RECT$.move($POINT$) | $RECT$.copy()
        | $RECT$.inflate($PIXEL$, $PIXEL$) | $RECT$.union($RECT$) | $RECT$.clip($RECT$) | $RECT$.clamp($RECT$)""",
    "VECTOR": """v | Vector2($REAL$, $REAL$) | Vector2($POINT$) | ($VECTOR$ + $POINT$) | ($POINT$ - $VECTOR$) | (-$VECTOR$)
        | ($VECTOR$ * $REAL$) | ($PIXEL$ * $VECTOR$) | ($VECTOR$ / $PIXEL$) | $VECTOR$.normalize()
        | $VECTOR$.lerp($POINT$, $FLOAT$)""",
    "POINT": "($PIXEL$, $PIXEL$) | [$PIXEL$, $PIXEL$] | $VECTOR$ | $RECT$.$CORNER$",
    "PYGAME": """print($RECT$, $RECT$.$SIDE$) | r.$SIDE$ = $PIXEL$ | r.$SIDE$ += $REAL$ | r.$CORNER$ = $POINT$
        | print($RECT$.clipline($POINT$, $POINT$)) | print(r.clipline($PIXEL$, $PIXEL$, $PIXEL$, $PIXEL$))
        | print(r.clipline(($POINT$, $POINT$))) | print($RECT$.colliderect($RECT$), $RECT$.contains($RECT$))
        | print($RECT$.collidepoint($POINT$), bool($RECT$), r == $RECT$, list(r), r[$SMALL$]) | r.normalize()
        | print(r.collidelist([$RECT$, $RECT$]), r.collidelistall([$RECT$, $RECT$]), r.unionall([$RECT$]))
        | r.move_ip($PIXEL$, $REAL$) | print(tuple($VECTOR$), $VECTOR$, [$VECTOR$], $VECTOR$.length(), v * $POINT$)
        | print(v.dot($POINT$), v.cross($POINT$), v.distance_to($POINT$), v == $POINT$, bool($VECTOR$), v[$SMALL$])
        | w = v~v $SUM$= $PIXEL$~print(w) | w = v~v += $POINT$~print(w) | v.x = $PIXEL$ | v.scale_to_length($REAL$)
        | v.update($POINT$) | r.move($ANY$) | r.x = $ANY$ | print(v + $ANY$) | print(Rect($ANY$), r.colliderect($ANY$))
        | p.rect, q.rect = r, $RECT$~print(pygame.sprite.spritecollide(p, g, $INT$), len(g), p in g, q.groups())""",
}
START = """import math
i, j, x, y, s, a, t, d = 4, 6, 0.75, -3.5, 'text', [5, 0, 2], (1, 'b'), {1: 0}
"""
CLASSES = """class Box:
    count = 0
    def __init__(self, size): self.size = size; Box.count += 1
    def __add__(self, other): return Box(self.size + other)
    def __eq__(self, other): return self.size == other.size if isinstance(other, Box) else NotImplemented
    def __lt__(self, other): return self.size < other
    def __repr__(self): return f'Box({self.size})'
    @property
    def twice(self): return self.size * 2
    @twice.setter
    def twice(self, value): self.size = value / 2
    @staticmethod
    def of(size): return Box(size)
class Big(Box):
    def __init__(self, size): super().__init__(size * 10)
class Edges:
    def __init__(self, x, w): self.x, self.w = x, w
    def low(self): return self.x - self.w / 2
    def high(self): return self.x + self.w
    start, back = property(lambda self: self.x), property(lambda self: self.x - self.w)
    def all(self): return self.low(), self.high(), +self.start, -self.back, self.low() < self.start * 1
b = Big(1)
"""
SPRITES = """import pygame
from pygame import Rect
from pygame.math import Vector2
r, v, p, q = Rect(2, 3, 12, 9), Vector2(3, 4), pygame.sprite.Sprite(), pygame.sprite.Sprite()
g = pygame.sprite.Group(p, [q, p])
"""
TOKEN = re.compile(r"#.*|\w+(?:\.\d+)?|[-+*/<>=!]=|//|\*\*|\n *|\S")
SWAPS = [group.split() for group in ("< <= > >= == !=", "+ - * / // % **", "+= -= *= /= =", "and or", "min max",
                                     "0 1 2 0.5 None True", "left right top bottom", "break continue pass return")]


def expand(rule: str, depth: int) -> str:
    if rule == "REAL":
        return repr(round(random.uniform(-30, 30), random.choice([1, 2, 3, 17])))
    if rule == "PIXEL":
        return str(random.randint(-8, 24)) if random.random() < 0.8 else expand("REAL", 0)
    if rule in ENDS:
        return random.choice(ENDS[rule].split())
    choices = re.split(r"\s+\| (?!\$INT\$ &)", RULES[rule])
    choice = random.choice(choices if depth > 0 else choices[:1 + (rule in ("NUMBER", "RECT", "VECTOR"))])
    if rule == "BLOCK":
        choice = choice.replace("{", "\n\x01").replace("}", "\n\x02")
    if rule in ("BLOCK", "PYGAME"):
        choice = choice.replace("~", "\n")
    return re.sub(r"\$(\w+)\$", lambda found: expand(found[1], depth - random.randint(1, 2)), choice)


def indented(text: str) -> str:
    depth, lines = 0, []
    for line in text.split("\n"):
        depth += line.count("\x01") - line.count("\x02")
        lines.append("    " * depth + line.lstrip("\x01\x02"))
    return "\n".join(lines)


def mutated(program: str) -> str:
    start, end = program.find("def update"), program.find("# The test")
    tokens = [token for token in TOKEN.finditer(program, start, end) if token[0][0] != "#"]
    token, other = random.choice(tokens), random.choice(tokens)
    alike = [word for group in SWAPS if token[0] in group for word in group]
    if alike:
        new = random.choice(alike)
    elif token[0][0] == "\n":
        new = random.choice([token[0] + "    ", token[0][:-4], token[0] + "#", token[0] + " "])
    else:
        new = random.choice([other[0], other[0], other[0], "", token[0][::-1]])
    return program[:token.start()] + new + program[token.end():]


def too_slow(*_: object) -> None:
    raise KeyboardInterrupt


def outcome(source: str) -> "tuple[str, str, str] | None":
    printed, exception = io.StringIO(), ""
    sys.stdout = printed
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
            # Framestep passes over annotations, as Python does from 3.14.
            code = compile(source, "case", "exec", __future__.annotations.compiler_flag)
            exec(code, {"__name__": "__main__"})  # noqa: S102 (running the case is the test)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except SyntaxError:
        exception = "SyntaxError"
    except NameError:  # with UnboundLocalError, which Framestep does not tell apart and lets no `except` name
        exception = "NameError"
    except (KeyboardInterrupt, MemoryError, RecursionError):
        return None
    except Exception as error:  # noqa: BLE001 (which one it is, is the result)
        exception = type(error).__name__
    # An object's address differs from run to run, so Framestep shows none.
    return source, re.sub(r" at 0x\w+>", ">", printed.getvalue()), exception


def main() -> None:
    family, count, seed = sys.argv[1:]
    programs = json.load(sys.stdin)
    random.seed(int(seed))
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, too_slow)
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    make: dict[str, Callable[[], str]] = {
        "expressions": lambda: START + f"print({expand(random.choice(['NUMBER', 'ANY']), 4)})",
        "statements": lambda: START + CLASSES + indented(expand("BLOCK", 5)) + "\nprint(i, j, x, y, a, d, b, Big.count)",
        "pygame": lambda: START + SPRITES + f"{expand('PYGAME', 3)}\n{expand('PYGAME', 3)}\nprint(r, tuple(v))",
        "mutations": lambda: mutated(random.choice(programs)),
        "programs": lambda: str(programs.pop()),
    }
    output = sys.stdout
    json.dump([case for case in (outcome(make[family]()) for _ in range(int(count))) if case], output)


main()
