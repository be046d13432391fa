//! A whole game is handed in, and only what one function reaches is run.

use super::source;
use crate::script::{ErrorKind, Machine, Source, Value, compile};

const GIVEN: &str = "GRAVITY = 0.5\nclass Sprite:\n    def __init__(self): self.change_y = 7";

/// Calls `f` with a bare `Sprite`.
fn answer(text: &str) -> Result<Option<f64>, ErrorKind> {
    let program = compile(&Source { given: GIVEN, entries: &["f", "g"], is_lazy: true, ..source(text) }).unwrap();
    let mut machine = Machine::start(program).unwrap();
    assert_eq!(machine.global_named("g"), Ok(None));
    let Ok(Some(Value::Class(class))) = machine.global_named("Sprite") else { panic!("{text}") };
    let (function, sprite) = (machine.global_named("f").unwrap().unwrap(), machine.bare_instance(class).unwrap());
    machine.call(function, &[sprite]).map(Value::number).map_err(|error| error.kind)
}

#[test]
fn a_global_is_worked_out_when_it_is_read() {
    let cases = [
        ("", "GRAVITY + s.change_y", 7.5),
        ("GRAVITY = 2", "GRAVITY", 2.0),
        ("import pygame, os\npygame.init()\nscreen = pygame.display.set_mode((9, 9))\nA = 2\nB = A * 3", "B", 6.0),
        ("A = 1\nwhile True:\n    A += 1\n    with g() as x: pass", "A", 1.0),
        ("A = 1\nif __name__ == '__main__':\n    A = 2", "A", 1.0),
        ("A = []\nA.append(4)\nA[0] += 1", "A[0]", 5.0),
        ("Sprite.twice = lambda s: 2 * s.change_y", "s.twice()", 14.0),
        ("from math import *\nfrom pygame import Rect, display", "floor(pi) + Rect(1, 2, 3, 4).right", 7.0),
        ("A = 1\ndef score():\n    global A\n    A += 1\nwhile True: score()", "A", 1.0),
        (
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/games/ok_sprite_groups.py")),
            "len(pygame.sprite.spritecollide(Hopper(190, 260, 20, 30), stones, False))",
            2.0,
        ),
        ("from settings import *", "abs(GRAVITY)", 0.5),
    ];
    for (top, value, expected) in cases {
        assert_eq!(answer(&format!("{top}\ndef f(s): return {value}")), Ok(Some(expected)), "{top}");
    }
}

#[test]
fn a_global_that_takes_more_to_work_out_is_never_guessed() {
    let tops = [
        "from settings import *",
        "from settings import A",
        "if GRAVITY: A = 1",
        "A = []\nfor i in range(3): A.append(i)",
        "B = 1\nA = B\nB = 2",
        "A, B = 1, 2\nA = 3",
        "def setup():\n    global A\n    A = 1",
        "A = 0\ndef setup():\n    global A\n    A = 1\nsetup()",
        "with open('level') as A: pass",
    ];
    for top in tops {
        assert_eq!(answer(&format!("{top}\ndef f(s): return A")), Err(ErrorKind::Unsupported), "{top}");
    }
    assert_eq!(answer("def f(s): return A"), Err(ErrorKind::Thrown("NameError")));
}

#[test]
fn a_bare_instance_has_the_fields_that_need_no_argument() {
    let class = "import pygame\nclass Sprite(pygame.sprite.Sprite):\n    def __init__(self, x):\n        \
        self.image = pygame.image.load('a')\n        self.a, self.b = 1, GRAVITY\n        self.x = x\n";
    let field = |name: &str| answer(&format!("{class}def f(s): return s.{name}"));
    assert_eq!(field("b"), Ok(Some(0.5)));
    assert_eq!(field("x"), Err(ErrorKind::Unsupported));
    assert_eq!(field("y"), Err(ErrorKind::Thrown("AttributeError")));
}
