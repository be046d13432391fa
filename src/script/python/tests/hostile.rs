//! Any text ends in an answer or an error: no panic, no hang, and no memory without bound.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{games, run, source};
use crate::script::highlight;
use crate::script::python::runtime::{builtin_names, math};
use crate::script::{ErrorKind, MOST_SOURCE, Source, compile};

const PIECES: &str = "( ) [ ] { } : , . = * ** \" ' f\" ''' \\ # \n \t \r é “ \0 0 1e 0x _ lambda for in if else not def \
    class del global nonlocal yield with match try except import from as @ := ; super() self return";

/// That is 1 MB. A build with no optimisation at all needs more, which `RUST_MIN_STACK` can give it.
#[allow(clippy::disallowed_types, reason = "only a new thread can be given a small stack")]
fn with_a_browsers_stack(test: fn()) {
    let bytes = std::env::var("RUST_MIN_STACK").map_or(1 << 20, |bytes| bytes.parse().unwrap());
    std::thread::Builder::new().stack_size(bytes).spawn(test).unwrap().join().unwrap();
}

#[test]
fn mutated_programs_end_with_errors_in_their_text() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[21; 32]);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let mut programs = games();
    programs.push(include_str!("cases.py").to_owned());
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    for _ in 0..400 {
        let mut bytes = programs[below(programs.len())].clone().into_bytes();
        for _ in 0..=below(3) {
            let start = below(bytes.len());
            let new = match below(3) {
                0 => vec![below(256) as u8],
                1 => format!(" {} ", pieces[below(pieces.len())]).into_bytes(),
                _ => bytes[below(bytes.len())..].iter().copied().take(below(30)).collect(),
            };
            bytes.splice(start..bytes.len().min(start + below(8)), new);
        }
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            highlight(crate::script::Language::Python, &text)
                .iter()
                .all(|(range, _)| text.get(range.clone()).is_some()),
            "{text}"
        );
        let traced =
            compile(&Source { is_lazy: true, traced: std::slice::from_ref(&(0..text.len())), ..source(&text) });
        for error in run(&text).1.into_iter().chain(traced.err()) {
            assert!(error.span.is_some_and(|span| text.get(span.range()).is_some()), "{error:?} in {text}");
        }
    }
}

/// Seeded programs whose fifth line gives any values to any function, method or operator.
pub fn odd_uses(count: usize) -> Vec<String> {
    const VALUES: &str = "None True 0 -1 3 (-2**62*2) (2**62-1+2**62) 0.5 -0.0 1e308 math.inf math.nan '' 'aé' '%5.2f' \
        '{0:>9}' '{' '.9e' '%' [] [1,'a'] (2,1) [(1,2)] a d d.keys() d.items() range(3) range(9,-9,-4) iter(a) zip() \
        A A() A.f abs math ... property(A.f) a.append *a key=abs reverse=1 default=0";
    const METHODS: &str = "index count append extend insert pop remove reverse sort copy clear get keys values items \
        update setdefault join split strip replace format upper startswith setter f";
    const SHAPES: &str = "x=@(#) x=@(#,#) x=@(#,#,#) x=@() x=(#).$() x=(#).$(#) x=(#).$(#,#) x=a.$(#,#) x=d.$(#,#) \
        x=(#)~(#) a~=# x=(#)[#] x=a[#:#:#] x=(#)[#:#] a[#:#:#]=# (#)[#]=# del(a[#:#:#]) del((#)[#]) x,*a=# (#).g=# \
        x=f\"{#:{#}}\" x=list(@(#,#))";
    let words = |words: &str| words.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let mut functions: Vec<_> = builtin_names().map(str::to_owned).collect();
    functions
        .extend(math::names().iter().filter(|name| math::member(name).is_some()).map(|name| format!("math.{name}")));
    let (shapes, values, methods) = (words(SHAPES), words(VALUES), words(METHODS));
    let operators = words("+ - * / // % ** << >> & | ^ < ==");
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[21; 32]);
    let mut pick = |choices: &[String]| choices[random.next_u32() as usize % choices.len()].clone();
    let program = |_| {
        let mut text = "import math\na, d, x = [3, 1, 2], {1: 2}, 0\nclass A:\n def f(self): pass\n".to_owned();
        for letter in pick(&shapes).chars() {
            text += &match letter {
                '@' => pick(&functions),
                '#' => pick(&values),
                '$' => pick(&methods),
                '~' => pick(&operators),
                _ => letter.to_string(),
            };
        }
        text + "\nprint(x, a, d)"
    };
    (0..count).map(program).collect()
}

#[test]
fn any_value_can_be_given_to_anything() {
    for text in odd_uses(10_000) {
        let error = std::panic::catch_unwind(|| run(&text).1).unwrap_or_else(|_| panic!("{text}"));
        assert!(error.as_ref().is_none_or(|error| error.line(&text) >= Some(5)), "{error:?} in {text}");
    }
}

#[test]
fn greedy_programs_are_stopped() {
    with_a_browsers_stack(stop_greedy_programs);
}

fn stop_greedy_programs() {
    let programs = [
        "while True: pass",
        "[0] * 10**15",
        "'ab' * 10**15",
        "list(range(10**15))",
        "sum(range(10**15))",
        "0.5 in range(10**15)",
        "a = [0]\nwhile True: a += a",
        "a = [0]\na.extend(iter(a))",
        "s = 'a'\nwhile True: s = f'{s}{s}'",
        "s = 'a' * 10**5\ns.replace('a', s)",
        "s = 'a' * 10**5\ns.join(s)",
        "s = 'a' * 10**6\nwhile True: s[-1]",
        "a = [0] * 10**6\nwhile True: a.insert(0, a.pop(0))",
        "a = ()\nfor i in range(60): a = a, a\nrepr(a)",
        "a = ()\nfor i in range(60): a = a, a\n{a: 1}",
        "a, b = [], []\na.append(a); b.append(b)\na == b",
        "a = []\nfor i in range(9999): a = [a]\nprint(a)",
        "a = [1]\nfor i in range(9999): a = zip(a)\nnext(a)",
        "f = abs\nfor i in range(9999): f = staticmethod(f)\nf(1)",
        "def f(): f()\nf()",
        "def f(x): return sorted([1, 2], key=f)\nf(0)",
        "class A:\n def __repr__(self): return f'{[self]}'\nprint(A())",
        "class A:\n @property\n def x(self): return self.x\nA().x",
        "class A: pass\nA.__init__ = A\nA()",
        "class A: pass\nwhile True:\n class A(A): pass",
        &format!("def f(): return {}f(){}\nf()", "[".repeat(45), "]".repeat(45)),
        &format!("def f(): return {}f(){}\nf()", "abs(".repeat(45), ")".repeat(45)),
        &format!("def f(): return {}f(){}\nf()", "f(".repeat(45), ")".repeat(45)),
        &format!("def f(): return [f() {}]\nf()", "for a in [1] ".repeat(80)),
        &format!("def f(): {}f()\nf()", "f.a = ".repeat(80)),
        &format!("def f(): return f(){}\nf()", "[0]".repeat(80)),
        "class A:\n def __add__(self, other): return self + other\nA() + 1",
        "class A:\n def __iter__(self): a, b = self\nlist(A())",
        "while True: print('a' * 999)",
        "while True:\n try: (1).nothing\n except: pass",
        "import pygame\na = []\na.append(a)\npygame.sprite.Group(a)",
    ];
    for program in programs {
        assert_eq!(run(program).1.map(|error| error.kind), Some(ErrorKind::Limit), "{program}");
    }
}

#[test]
fn deep_code_is_refused_without_blame() {
    with_a_browsers_stack(refuse_deep_code);
}

fn refuse_deep_code() {
    let chains = ["+1", ".a", "()", "[0]", " if a else a", " and a", "**a", "=a", "\nelif a: a"];
    let chains = chains.map(|link| format!("if a: a{}", link.repeat(5000)));
    let prefixes = ["-", "not ", "lambda: "].map(|prefix| prefix.repeat(5000) + "a");
    let brackets = [("(", ")"), ("[", "]"), ("f(", ")"), ("{1:", "}"), ("(", "+1+1+1+1+1+1+1+1+1)")];
    let brackets = brackets.map(|(open, close)| format!("{}a{}", open.repeat(5000), close.repeat(5000)));
    let others = [
        format!("[a {}]", "for a in a ".repeat(5000)),
        format!("{}def f(): pass", "@a\n".repeat(5000)),
        format!("f'{}{}'", "{a:".repeat(5000), "}".repeat(5000)),
    ];
    for text in chains.iter().chain(&prefixes).chain(&brackets).chain(&others) {
        assert_eq!(compile(&source(text)).unwrap_err().kind, ErrorKind::Unsupported, "{}", &text[..30]);
    }
}

#[test]
fn the_longest_sources_compile() {
    let shapes = [
        ("", "a# = b#\n", ""),
        ("", "a = a + #\n", ""),
        ("f(", "a#=1,", ")"),
        ("def f(", "a#,", "): pass"),
        ("", "match;", ""),
    ];
    for (start, piece, end) in shapes {
        let pieces = (0..MOST_SOURCE / 20).map(|number| piece.replace('#', &number.to_string()));
        let text = format!("{start}{}{end}", pieces.collect::<String>());
        assert!(compile(&Source { is_lazy: true, ..source(&text) }).is_ok(), "{piece}");
    }
}
