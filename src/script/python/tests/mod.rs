mod cpython;
mod hostile;
mod labs;
mod listings;

use crate::scene::Language;
use crate::script::{ErrorKind, Happening, Machine, Role, ScriptError, Source, Syntax, Value, compile};
use listings::games;

fn source(text: &str) -> Source<'_> {
    Source {
        language: Language::Python,
        text,
        own: 0..text.len(),
        given: "",
        entries: &[],
        is_lazy: false,
        traced: &[],
    }
}

/// What a program prints, and the error that ends it.
fn run(text: &str) -> (String, Option<Box<ScriptError>>) {
    let mut program = match super::compile(&source(text)) {
        Ok(program) => program,
        Err(error) => return (String::new(), Some(error)),
    };
    // A machine that fails to start is lost, with what it printed.
    let main = program.main.take().unwrap();
    for function in &mut program.functions {
        function.height = crate::script::height(crate::script::Part::Body(&mut function.body));
    }
    let mut machine = Machine::start(program.into()).unwrap();
    let error = machine.call(Value::Function(main), &[]).err();
    (machine.take_printed(), error)
}

#[test]
fn every_listing_and_export_runs() {
    let games = games();
    assert!(games.len() > 20);
    for game in games {
        let (printed, error) = run(&game);
        assert_eq!((printed.lines().count(), error), (12, None), "{game}");
    }
}

#[test]
fn programs_print_what_python_does() {
    let cases = [
        ("print(-7 // 2, -7 % 3, 7.5 % -2, 2 ** -1, -2 ** 2, 3 / 5)", "-4 2 -0.5 0.5 -4 0.6"),
        ("print(round(0.5), round(1.5), round(2.675, 2), round(250, -2))", "0 2 2.67 200"),
        ("print(0.1 + 0.2, 1e16, 1e-5, 100.0, -0.0)", "0.30000000000000004 1e+16 1e-05 100.0 -0.0"),
        ("print(2 ** 53 + 1 > 2.0 ** 53, 1 < 2 < 2, [] or 'a')", "True False a"),
        ("x = 1.5\nprint(f'{x=} {x:6.2f} {{}} {'a'!r}')", "x=1.5   1.50 {} 'a'"),
        ("x = [1, 2]\nprint([x for x in x], x, any(1 / n for n in (1, 0)))", "[1, 2] [1, 2] True"),
        ("a, *b, c = *range(3), 7\nprint(a, b, *[c, *b])", "0 [1, 2] 7 1 2"),
        ("class A:\n def f(s): return s.x - s.w\na = A()\na.x, a.w = -0.0, 0\nprint(a.f())", "-0.0"),
        ("class A:\n def f(s): return s.x + s.w\na = A()\na.x, a.w = -0.0, 0\nprint(a.f())", "0.0"),
        ("print(abs(-2), min(3, 1), max([3, 1]), int(-2.7), float('1.5'), len('ab'))", "2 1 3 -2 1.5 2"),
        ("print(all([]), sum(range(4)), sorted({2: 0, 1: 0}, key=lambda k: k))", "True 6 [1, 2]"),
        ("for i, (a, b) in enumerate(zip('x', [None])): print(i, a, b if i else ~5 & 7 | 1 << 3)", "0 x 10"),
        ("def f(a: int, b=2) -> None:\n global n\n n = a - b\nf(b=1, a=5)\nprint(n)", "4"),
        ("n = 0\nwhile True:\n n += 1\n if n < 3: continue\n break\nprint(n)", "3"),
        ("import pygame\nprint((pygame.Vector2(1, 2) * 2 + (1, 0)).length())", "5.0"),
        ("a = max(1, 2)\nmax = 5\nprint(a, max)", "2 5"),
        ("a = [1]\na.append(a)\nprint(a, {(1, 2): 3}[1, 2])", "[1, [...]] 3"),
        ("class A: pass\ndef f(self): return 7\nA.f = f\ndel f\nCrowd = list[A]\nprint(A().f())", "7"),
        ("from __future__ import annotations\nfrom typing import Optional\nx: Optional[B] = 1\nprint(x)", "1"),
        ("if 1:\r\n\tprint(1, \\\r\n  2)  # note\r\n\r\n", "1 2"),
        ("import pygame\nr = pygame.Rect(1.9, 0, 5, 5)\nr.x += 0.9\nprint(r.clipline(0, 2, 9, 2))", "((1, 2), (5, 2))"),
    ];
    for (program, printed) in cases {
        assert_eq!(run(program), (format!("{printed}\n"), None), "{program}");
    }
}

#[test]
fn errors_say_where_what_and_the_likely_fix() {
    let sprite = "class S:\n  def __init__(self): self.change_y = 0\n  def f(self):\n    ";
    let cases = [
        ("change_y = 1\nx = chnage_y", 2, "`chnage_y` is not known. Did you mean `change_y`?"),
        (&format!("{sprite}return change_y\nS().f()"), 4, "Did you mean `self.change_y`?"),
        (&format!("{sprite}self.chnage_y += 1\nS().f()"), 4, "has no `chnage_y`. Did you mean `change_y`?"),
        (&format!("{sprite}return self.f > 0\nS().f()"), 4, "put `()` after its name"),
        ("x = 1\nif x > 0\n  pass", 2, "End the line with a colon."),
        ("x = 1\nif x = 0:\n  pass", 2, "write `==`"),
        ("if True:\npass", 2, "needs an indented line"),
        ("x = 1\n  y = 2", 2, "indented too far"),
        ("if True:\n    x = 1\n  y = 2", 3, "does not line up"),
        ("if True:\n        x = 1\n\ty = 2", 3, "tabs and spaces"),
        ("x = (1 +\ny = 2", 1, "never closed"),
        ("if 1 && 2: pass", 1, "Write `and`."),
        ("if False:\n  x = * 2", 2, "Put a value before the `*`"),
        ("x = true", 1, "Write `True`"),
        ("x = sqrt(4)", 1, "Did you mean `math.sqrt`?"),
        ("for i in range(3 / 2): pass", 1, "divide with `//`"),
        ("n = 0\ndef f():\n  n += 1\nf()", 3, "`global`"),
        ("import pygame\n\npygame.Rect(0, 0, 1, 1).lfet", 3, "Did you mean `left`?"),
    ];
    for (program, line, words) in cases {
        let error = run(program).1.expect(program);
        assert!(error.line(program) == Some(line) && error.message().contains(words), "{program}: {error:?}");
        assert_ne!(error.kind, ErrorKind::Unsupported, "{program}");
    }
}

#[test]
fn right_code_that_cannot_be_run_is_not_blamed() {
    let programs = [
        "2 ** 64",
        "{1, 2}",
        "for a, *b in [(1, 2)]: pass",
        "print(*[1], sep='')",
        "def f(): yield",
        "with a as b: pass",
        "match 1:\n  case [a, *_] if a: pass",
        "g = (x for x in [1])",
        "def any(g): return 1\nany(x for x in [1])",
        "import random",
        "del float",
        "'a'.title()",
        "import math\nmath.gamma(1)",
        "import pygame\npygame.init()",
        "import pygame\npygame.sprite.Group((1, 2))",
        "import pygame\npygame.Vector2().rotate(1)",
        "class A:\n  def __getattr__(self, name): pass",
        "a = 1000\na is 1000",
        "try: 1 / 0\nexcept ZeroDivisonError: pass",
        "try: 1 / 0\nexcept (): pass",
        "def f(): n += 1\ntry: f()\nexcept UnboundLocalError: pass",
        "try: 2 ** 64\nexcept Exception: pass",
    ];
    for program in programs {
        assert_eq!(run(program).1.map(|error| error.kind), Some(ErrorKind::Unsupported), "{program}");
    }
}

#[test]
fn a_traced_statement_notes_its_values() {
    let text = "import math\ndef f(a):\n    a[0] += math.floor(a[1])\nf([1, 2.5])";
    let traced = text.find("a[0]").unwrap()..text.find("\nf(").unwrap();
    let program = compile(&Source { traced: std::slice::from_ref(&traced), ..source(text) }).unwrap();
    assert_eq!(program.symbols.count(), compile(&source(text)).unwrap().symbols.count());
    let log = Machine::start(program).unwrap().take_log();
    let [Happening::Ran { span, notes, .. }] = &log[..] else { panic!("{log:?}") };
    assert_eq!(span.range(), traced);
    let noted =
        |role| Vec::from_iter(notes.iter().filter(|note| note.role == role).map(|note| &text[note.span.range()]));
    assert_eq!(noted(Role::Operand), ["a", "a", "a[1]", "math.floor(a[1])"]);
    assert_eq!([noted(Role::OldValue), noted(Role::Result)], [["a[0]"], ["math.floor(a[1])"]]);
}

#[test]
fn unfinished_code_is_coloured() {
    let text = "if x > 1.5: # why\n  y = 'open";
    let pieces: Vec<_> = crate::script::highlight(Language::Python, text)
        .into_iter()
        .map(|(range, syntax)| (&text[range], syntax))
        .collect();
    assert_eq!(
        pieces,
        [("if", Syntax::Keyword), ("1.5", Syntax::Number), ("# why", Syntax::Comment), ("'open", Syntax::Text)]
    );
}
