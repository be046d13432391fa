//! No text may crash the front end or keep it busy.

use proptest::prelude::RngExt;

use super::random::{Writer, mutated};
use super::{output, seeded, source};
use crate::scene::Language;
use crate::script::{self, MOST_SOURCE, Source};

/// `output` also checks that an error's span is a piece of the text.
fn try_every_way(text: &str) -> String {
    script::highlight(Language::Java, text);
    let whole = source(Language::Java, text, &["run"]);
    output(&Source {
        language: Language::Processing,
        is_lazy: true,
        traced: std::slice::from_ref(&whole.own),
        ..whole.clone()
    });
    output(&whole)
}

#[test]
fn damaged_programs_give_errors_and_not_panics() {
    let (mut random, mut writer) = (seeded(2), Writer::new(seeded(3)));
    let samples: Vec<&str> = include_str!("samples.txt").split("\n\n").collect();
    let strays: Vec<char> = "\"'\\/*#<>.,;:@é“\0\n0_xe(){}[]".chars().collect();
    let rounds = std::env::var("FRAMESTEP_JAVA_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut text =
            samples.get(round % (samples.len() + 1)).map_or_else(|| writer.program(), |sample| sample.to_string());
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
