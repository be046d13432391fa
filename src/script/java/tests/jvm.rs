//! Holds the front end to a real compiler and JVM. `FRAMESTEP_JAVA_SEED` chooses other cases.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use proptest::prelude::RngExt;

use super::listings::listings;
use super::random::{Writer, mutated};
use super::{run, seeded, source};
use crate::scene::Language;
use crate::script::{self, ErrorKind};

fn seed() -> u8 {
    std::env::var("FRAMESTEP_JAVA_SEED").map_or(1, |seed| seed.parse().unwrap())
}

fn is_run(text: &str) -> bool {
    text.contains("class Case {") && text.contains("static void run() {")
}

/// How a text ends, and then what it printed or why it was refused. `None` if Framestep does not claim to know.
fn answer(text: &str) -> Option<(&'static str, String)> {
    let (printed, ending) = match script::compile(&source(Language::Java, text, &["run"])) {
        Ok(program) if is_run(text) => run(program),
        outcome => (String::new(), outcome.map(drop)),
    };
    match ending.map_err(|error| (error.kind, error)) {
        Ok(()) => Some(("ended", printed)),
        Err((ErrorKind::Compile, error)) => {
            Some(("refused", format!("line {:?}: {}", error.line(text), error.message())))
        }
        Err((ErrorKind::Thrown(exception), _)) => Some((exception, printed)),
        Err(_) => None,
    }
}

/// Gives how many of the texts ended in each way.
fn compare(texts: &[String]) -> BTreeMap<&'static str, usize> {
    let folder = tempfile::tempdir().unwrap();
    let answers: Vec<_> = texts.iter().filter_map(|text| Some((text, answer(text)?))).collect();
    for (index, (text, (ending, _))) in answers.iter().enumerate() {
        let order = if *ending != "refused" && is_run(text) { "// run" } else { "" };
        let file = format!("package c{index}; import java.util.*; {text}\n{order}");
        fs::write(folder.path().join(format!("c{index}.java")), file).unwrap();
    }
    let judge = concat!(env!("CARGO_MANIFEST_DIR"), "/src/script/java/tests/Judge.java");
    assert!(
        Command::new("java").arg("-XX:TieredStopAtLevel=1").arg(judge).arg(folder.path()).status().unwrap().success()
    );
    let mut counts = BTreeMap::from([("not run", texts.len() - answers.len())]);
    let mut differences = Vec::new();
    for (index, (text, (ending, detail))) in answers.iter().enumerate() {
        let real = fs::read_to_string(folder.path().join(format!("c{index}.txt"))).unwrap();
        let (real_ending, real_detail) = real.split_once('\n').unwrap();
        *counts.entry(*ending).or_default() += 1;
        if real_ending != *ending || *ending != "refused" && real_detail != detail {
            differences.push(format!("{text}\nJava: {real}\nFramestep: {ending}\n{detail}"));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n========\n"));
    println!("{counts:?}");
    counts
}

#[test]
#[ignore = "needs a JDK"]
fn random_programs_end_as_on_a_jvm() {
    let mut writer = Writer::new(seeded(seed()));
    let counts = compare(&(0..300).map(|_| writer.program()).collect::<Vec<_>>());
    assert!(
        counts["ended"] > 100 && counts["refused"] > 50 && counts["not run"] < 10 && counts.len() > 5,
        "{counts:?}"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn classes_and_lists_act_as_on_a_jvm_with_and_without_slips() {
    let mut random = seeded(seed());
    let samples: Vec<String> = include_str!("samples.txt").split("\n\n").map(String::from).collect();
    assert_eq!(compare(&samples)["not run"], 0);
    let texts = (0..400).map(|index| mutated(&samples[index % samples.len()], &mut random));
    let counts = compare(&texts.collect::<Vec<_>>());
    assert!(counts["ended"] > 5 && counts["refused"] > 200, "{counts:?}");
}

#[test]
#[ignore = "needs a JDK"]
fn slips_in_listings_are_refused_as_by_javac() {
    let (listings, mut random) = (listings(Language::Java), seeded(seed()));
    let texts = (0..400).map(|_| {
        let listing = &listings[random.random_range(0..listings.len())];
        mutated(listing.split_once("ArrayList;").unwrap().1, &mut random)
    });
    let counts = compare(&texts.collect::<Vec<_>>());
    assert!(counts["ended"] > 20 && counts["refused"] > 200 && counts["not run"] < 40, "{counts:?}");
}
