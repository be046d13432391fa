//! No text may crash the front end or keep it busy.

use std::thread;

use proptest::prelude::RngExt;

use super::random::{Writer, mutated};
use super::{output, samples, seeded, setting, source};
use crate::scene::Language;
use crate::script::{self, MOST_SOURCE, Source};

/// Compiles and runs a text as a lab and as a whole, on no more stack than a browser has.
/// `output` also checks that an error's span is a piece of the text.
#[allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "only a new thread can be given a small stack")]
fn try_every_way(text: &str) -> String {
    let work = || {
        script::highlight(Language::Java, text);
        let whole = source(Language::Java, text, &["run"]);
        let traced = std::slice::from_ref(&whole.own);
        output(&Source { language: Language::Processing, is_lazy: true, traced, ..whole.clone() });
        output(&whole)
    };
    // A build with no optimisation at all has far larger frames, and is run with this set.
    let stack = setting("RUST_MIN_STACK", 1 << 20);
    thread::scope(|scope| thread::Builder::new().stack_size(stack).spawn_scoped(scope, work).unwrap().join().unwrap())
}

#[test]
fn endless_work_and_growth_are_stopped() {
    let (calls, steps, memory) = ("Too many calls", "The code was still running", "The code needs too much memory");
    let deep = format!("int f(int n) {{ return {}f(n){}; }}", "Math.abs(".repeat(40), ")".repeat(40));
    for (members, body, told) in [
        ("", "run();", calls),
        (&deep, "f(1);", calls),
        ("class A { A a = new A(); }", "new A();", calls),
        ("class A { public String toString() { return \"\" + this; } }", "System.out.print(new A());", calls),
        (
            "class A { public boolean equals(Object o) { return Arrays.asList(o).contains(o); } }",
            "new A().equals(new A());",
            calls,
        ),
        (
            "",
            "ArrayList<Object> a = new ArrayList<>(), b = new ArrayList<>(); a.add(b); b.add(a); a.toString();",
            calls,
        ),
        ("", "for (;;);", steps),
        ("", "do { continue; } while (true);", steps),
        ("", "int[] a = new int[2000000000];", memory),
        ("", "String s = \"s\"; for (;;) s += s;", "The code"),
        ("", "ArrayList<Integer> a = new ArrayList<>(); a.add(1); for (;;) a.addAll(a);", "The code"),
        ("", "int[][][] a = new int[9999][9999][0];", "The code"),
        ("", "for (;;) System.out.println(1234567890);", "The code printed too much"),
    ] {
        let answer = try_every_way(&format!("{members} void run() {{ {body} }}"));
        assert!(answer.starts_with(told), "{body}: {answer}");
    }
}

#[test]
fn any_row_of_tokens_gives_an_answer() {
    let tokens: Vec<&str> =
        "( ) { } [ ] ; ; , . = < > - ++ ? : -> @ class extends new int float void final static if else for \
        do while switch case default return break this super var instanceof A A run n n 1 0x 'c' \"s\" ArrayList null"
            .split(' ')
            .collect();
    let mut random = seeded(4);
    for round in 0..rounds() {
        let (mut row, mut open) = (String::new(), Vec::new());
        for _ in 0..random.random_range(1..12) {
            let token = tokens[random.random_range(0..tokens.len())];
            open.extend(["(", "{", "["].iter().position(|it| *it == token).map(|kind| [")", "}", "]"][kind]));
            row += if ")}]".contains(token) { open.pop().unwrap_or("") } else { token };
            row += " ";
        }
        row.extend(open.into_iter().rev());
        let places = [
            "@",
            "class A { @ } void run() { new A(); }",
            "class A {} int n; void run() { @ }",
            "int n = @; void run() { n++; }",
        ];
        try_every_way(&places[round % places.len()].replace('@', &row));
    }
}

fn rounds() -> usize {
    setting("FRAMESTEP_JAVA_ROUNDS", 300)
}

#[test]
fn damaged_programs_give_errors_and_not_panics() {
    let (mut random, mut writer) = (seeded(2), Writer::new(seeded(3)));
    let samples = [samples(Language::Java), samples(Language::Processing)].concat();
    let strays: Vec<char> = "\"'\\/*#<>.,;:@é“\0\n0_xe(){}[]".chars().collect();
    for round in 0..rounds() {
        let mut text = samples
            .get(round % (samples.len() + 1))
            .map_or_else(|| writer.program(Language::Java), |sample| sample.to_string());
        for _ in 0..random.random_range(1..4) {
            match random.random_range(0..3) {
                0 => text.insert(
                    text.floor_char_boundary(random.random_range(0..text.len())),
                    strays[random.random_range(0..strays.len())],
                ),
                _ => text = mutated(&text, &mut random),
            }
        }
        try_every_way(&text);
    }
}

#[test]
fn deep_nesting_and_long_chains_are_refused() {
    let nests = [
        ("(", "1", ")"),
        ("- ", "1", ""),
        ("(int) ", "1", ""),
        ("n = ", "1", ""),
        ("b ? 1 : ", "1", ""),
        ("n + ", "1", ""),
        ("f(", "1", ")"),
    ];
    let nests = nests.map(|(open, core, close)| format!("n = {}{core}{};", open.repeat(5000), close.repeat(5000)));
    let blocks =
        ["{".repeat(5000) + &"}".repeat(5000), "if (b) ".repeat(5000) + ";", "if (b) n++; else ".repeat(5000) + ";"];
    let sums = format!("n = {}n{};", "(".repeat(50), (" + n".repeat(50) + ")").repeat(50));
    let program = |body: &str| {
        format!("int n; boolean b; int f(int n) {{ return n; }} void run() {{ {body} System.out.print(n); }}")
    };
    for body in nests.iter().chain(&blocks).chain([&sums]) {
        assert!(try_every_way(&program(body)).starts_with("This code is nested too deeply"), "{body:.40}");
    }
    assert_eq!(
        try_every_way(&program(&format!("{} n = {}1;", "if (b) n++; else ".repeat(100), "n + 1 + ".repeat(50)))),
        "51"
    );
}

#[test]
#[ignore = "takes some seconds"]
fn the_longest_texts_do_not_take_quadratic_time() {
    let repeated = |piece: &str| {
        (0..)
            .map(|n: u32| piece.replace('@', &n.to_string()))
            .take(MOST_SOURCE / (piece.len() + 10))
            .collect::<String>()
    };
    for piece in
        ["int v@ = @;", "void f@() { f0(); }", "class C@ {}", "a < ", "a.", "x y z\n", "/*", "final int k@ = k1@ + 1;"]
    {
        try_every_way(&(repeated(piece) + "void run() {}"));
    }
    for piece in ["if (true) show@();", "switch (1) { case @: }", "if (true) { T@ t; }", "int v@;", "run();"] {
        try_every_way(&format!("void setup() {{ run(); }} void run() {{ {} }}", repeated(piece)));
    }
    for piece in ["a.", "a < b, ", "1,"] {
        try_every_way(&format!(
            "int[] n = {{ {} }}; int m = {} 1; void run() {{ n[0] = m; }}",
            &repeated(piece),
            &repeated(piece)
        ));
    }
}
