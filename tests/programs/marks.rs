//! Holds the marks of slips in right routines to those under real CPython and a real JVM.
//!
//! `FRAMESTEP_LAB_SEED` chooses other slips, and `FRAMESTEP_LAB_SCALE` multiplies their number.

#[path = "../labs/mod.rs"]
mod labs;

use std::collections::BTreeMap;
use std::env;

use labs::{JvmMarker, NOT_RUN, Routine};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const SLIPS_A_ROUTINE: usize = 16;

/// Tokens that a student might mix up.
const FAMILIES: &[&str] = &[
    "< <= > >= == !=",
    "+ - * / %",
    "= += -= *=",
    "++ --",
    "&& || &",
    "and or",
    "true false",
    "True False None",
    "0 1 2 5 0.5",
    "min max",
    "any all",
    "ceil floor round abs",
    "int float double",
    "break continue return",
    "if while",
    "x y",
    "w h",
    "width height",
    "center_x center_y change_x change_y",
    "getLeft getRight getTop getBottom",
    "setLeft setRight setTop setBottom",
    "get_left get_right get_top get_bottom",
    "set_left set_right set_top set_bottom",
    "left right top bottom",
];

/// Words, numbers, operators and single signs. Together they are the whole line.
fn tokens(line: &str) -> Vec<&str> {
    let is_word = |sign: u8| sign.is_ascii_alphanumeric() || sign == b'_';
    let is_operator = |sign: u8| b"<>=!+-*/&|".contains(&sign);
    let is_joined = |a: &u8, b: &u8| {
        let is_in_number = (a.is_ascii_digit() && *b == b'.') || (*a == b'.' && b.is_ascii_digit());
        is_in_number || (is_word(*a) && is_word(*b)) || (is_operator(*a) && is_operator(*b))
    };
    line.as_bytes().chunk_by(is_joined).map(|token| str::from_utf8(token).unwrap()).collect()
}

fn pick<T: Copy>(items: &[T], random: &mut TestRng) -> Option<T> {
    (!items.is_empty()).then(|| items[random.random_range(0..items.len())])
}

/// The text with one slip. It is in an indented line, since a lab does not look at what its functions do not reach.
fn with_a_slip(text: &str, random: &mut TestRng) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let at = pick(&(0..lines.len()).filter(|at| lines[*at].starts_with(' ')).collect::<Vec<_>>(), random)?;
    let line = lines[at].clone();
    let mut parts = tokens(&line);
    let place = pick(&(0..parts.len()).filter(|place| parts[*place] != " ").collect::<Vec<_>>(), random)?;
    let is_name = |token: &&str| token.starts_with(char::is_alphabetic);
    // Few tokens have a family, so most tries go there.
    match random.random_range(0..100) {
        0 => parts.clear(),
        1 => parts[place] = "",
        2 => parts.insert(0, if line.starts_with("    ") { "    " } else { "{" }),
        3..12 if is_name(&parts[place]) => {
            parts[place] = pick(&tokens(text).into_iter().filter(is_name).collect::<Vec<_>>(), random)?;
        }
        _ => {
            let family = FAMILIES.iter().find(|family| family.split(' ').any(|token| token == parts[place]))?;
            parts[place] = pick(&family.split(' ').collect::<Vec<_>>(), random)?;
        }
    }
    lines[at] = parts.concat();
    (lines[at] != line).then(|| lines.join("\n") + "\n")
}

fn setting(name: &str) -> u8 {
    env::var(name).map_or(1, |value| value.parse().unwrap())
}

#[test]
#[ignore = "needs python3 with pygame-ce, a JDK and Processing's core.jar"]
fn slips_get_the_marks_that_real_python_and_java_give_them() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[setting("FRAMESTEP_LAB_SEED"); 32]);
    let (folder, right) = (tempfile::tempdir().unwrap(), labs::right_routines());
    let mut all = right.clone();
    for routine in &right {
        let slips = std::iter::repeat_with(|| with_a_slip(&routine.text, &mut random)).flatten();
        for (number, text) in slips.take(SLIPS_A_ROUTINE * usize::from(setting("FRAMESTEP_LAB_SCALE"))).enumerate() {
            all.push(Routine { name: format!("{}_{number}", routine.name), text, ..routine.clone() });
        }
    }
    for routine in &all {
        routine.save_under(folder.path());
    }
    let ours = labs::framestep_marks(env!("CARGO_BIN_EXE_framestep"), folder.path());
    let mut real = labs::cpython_marks(folder.path());
    real.extend(JvmMarker::compile().marks(folder.path()));
    assert!(right.iter().all(|routine| real[&routine.key()].is_empty()), "{real:#?}");

    let (mut counts, mut differences) = (BTreeMap::<_, usize>::new(), Vec::new());
    for routine in &all {
        let ((ours, reason), real) = (&ours[&routine.key()], &real[&routine.key()]);
        let outcome = match ours.as_str() {
            _ if ours != real && reason.contains("Framestep cannot run") => "unknown",
            NOT_RUN => "refused",
            "" => "passed",
            _ => "failed",
        };
        *counts.entry(outcome).or_default() += 1;
        if ours != real && outcome != "unknown" {
            let original = right.iter().find(|original| routine.key().starts_with(&original.key())).unwrap();
            let change = original.text.lines().zip(routine.text.lines()).find(|(before, after)| before != after);
            differences.push(format!("{}: {change:#?}\nReal: {real}\nFramestep: {ours} {reason}", routine.key()));
        }
    }
    println!("{counts:?}");
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n\n"));
    assert!(["passed", "failed", "refused"].iter().all(|outcome| counts[outcome] > all.len() / 10));
    assert!(counts.get("unknown").is_none_or(|unknown| *unknown < all.len() / 50));
}
