mod jvm;
mod labs;
mod listings;
mod messages;
mod random;
mod robustness;

use std::sync::Arc;

use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::scene::Language;
use crate::script::{self, Machine, Outcome, Program, Source};

fn source<'a>(language: Language, text: &'a str, entries: &'a [&'a str]) -> Source<'a> {
    Source { language, text, own: 0..text.len(), given: "", entries, is_lazy: false, traced: &[] }
}

/// Programs that are written to try the corners of a language.
fn samples(language: Language) -> Vec<&'static str> {
    let all = if language == Language::Java { include_str!("samples.txt") } else { include_str!("sketches.txt") };
    all.split("\n\n").collect()
}

/// A number from the environment, for a longer search than the usual one.
fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

fn seeded(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

/// What the function `run` prints, and how it ends.
fn run(program: Arc<Program>) -> (String, Outcome<()>) {
    let mut machine = match Machine::start(program) {
        Ok(machine) => machine,
        Err(error) => return (String::new(), Err(error)),
    };
    machine.allow_steps(200_000);
    let ending = machine.global_named("run").and_then(|run| run.map_or(Ok(()), |run| machine.call(run, &[]).map(drop)));
    (machine.take_printed(), ending)
}

/// What a sketch prints, or its error with the text at fault.
fn output(source: &Source<'_>) -> String {
    match script::compile(source).map_or_else(|error| (String::new(), Err(error)), run) {
        (printed, Ok(())) => printed,
        (_, Err(error)) => {
            format!("{} [{}]", error.message(), error.span.map_or("", |span| &source.text[span.range()]))
        }
    }
}
