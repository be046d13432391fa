//! Holds the front end to a real compiler and JVM, and to Processing's core.
//!
//! `FRAMESTEP_JAVA_SEED` chooses other cases, and `FRAMESTEP_JAVA_SCALE` multiplies their number.

use std::collections::BTreeMap;
use std::process::Command;
use std::{env, fs};

use proptest::prelude::RngExt;

use super::listings::games;
use super::random::{Writer, mutated, tweaked};
use super::{run, samples, seeded, setting, source};
use crate::scene::Language;
use crate::script::java::lexer::{Kind, is_among, pieces};
use crate::script::{self, ErrorKind, Source};

/// How a text ends, and then what it printed or why it was refused.
type Answer = (&'static str, String);

struct Case {
    group: &'static str,
    language: Language,
    text: String,
}

impl Case {
    fn is_run(&self) -> bool {
        match self.language {
            Language::Java => self.text.contains("class Case {") && self.text.contains("static void run() {"),
            _ => self.text.contains("\nvoid run() {"),
        }
    }

    /// `None` if Framestep does not claim to know.
    fn answer(&self, is_lazy: bool) -> Option<Answer> {
        let (printed, ending) =
            match script::compile(&Source { is_lazy, ..source(self.language, &self.text, &["run"]) }) {
                Ok(program) if self.is_run() => run(program),
                outcome => (String::new(), outcome.map(drop)),
            };
        let Err(error) = ending else { return Some(("ended", printed)) };
        match error.kind {
            ErrorKind::Compile => Some(("refused", format!("line {:?}: {}", error.line(&self.text), error.message()))),
            ErrorKind::Thrown(exception) => Some((exception, printed)),
            ErrorKind::Unsupported | ErrorKind::Limit => None,
        }
    }

    fn as_java(&self) -> String {
        match self.language {
            Language::Java => self.text.clone(),
            _ => format!("import processing.core.*; class Case extends PApplet {{ {}\n}}", preprocessed(&self.text)),
        }
    }
}

/// What Processing's preprocessor, which is not in its core, does to numbers, `color`, `int(…)` and `float(…)`.
fn preprocessed(sketch: &str) -> String {
    let (mut java, mut end) = (String::new(), 0);
    for (kind, range) in pieces(sketch) {
        let (token, is_called) = (&sketch[range.clone()], sketch[range.end..].trim_start().starts_with('('));
        let is_fraction = kind == Kind::Number && token.contains(['.', 'e']) && !token.starts_with("0x");
        java += &sketch[end..range.start];
        java += &match token {
            "int" if is_called => "parseInt".into(),
            "float" if is_called => "parseFloat".into(),
            "color" if !is_called => "int".into(),
            _ if token.starts_with('#') => token.replace('#', "0xff"),
            _ if is_fraction && !is_among(&token[token.len() - 1..], "f d") => format!("{token}f"),
            _ => token.into(),
        };
        end = range.end;
    }
    java
}

fn cases() -> Vec<Case> {
    let (seed, scale) = (setting("FRAMESTEP_JAVA_SEED", 1) as u8, setting("FRAMESTEP_JAVA_SCALE", 1));
    let (mut random, mut writer, mut cases) = (seeded(seed), Writer::new(seeded(seed)), Vec::new());
    for language in [Language::Java, Language::Processing] {
        let mut add = |group, text| cases.push(Case { group, language, text });
        let (samples, games) = (samples(language), games(language));
        for sample in &samples {
            add("samples", sample.to_string());
        }
        let samples: Vec<&str> = samples.into_iter().filter(|sample| sample.lines().count() > 3).collect();
        for index in 0..150 * scale {
            add("random", writer.program(language));
            add("slips in samples", mutated(samples[index % samples.len()], &mut random));
        }
        for _ in 0..50 * scale {
            let game = &games[random.random_range(0..games.len())];
            add("slips in listings", game.with(&mutated(&game.listing, &mut random)));
            add("changed listings", game.with(&tweaked(&game.listing, &mut random)));
        }
    }
    cases
}

#[test]
#[ignore = "needs a JDK and PROCESSING_CORE"]
fn programs_end_as_on_a_jvm() {
    let (cases, folder) = (cases(), tempfile::tempdir().unwrap());
    let answers: Vec<Option<Answer>> = cases.iter().map(|case| case.answer(false)).collect();
    for (index, (case, answer)) in cases.iter().zip(&answers).enumerate() {
        let Some((ending, _)) = answer else { continue };
        let order = if *ending != "refused" && case.is_run() { "// run" } else { "" };
        let file = format!("package c{index}; import java.util.*; {}\n{order}", case.as_java());
        fs::write(folder.path().join(format!("c{index}.java")), file).unwrap();
    }
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.awt.headless=true", "-cp"]);
    java.arg(env::var_os("PROCESSING_CORE").expect("PROCESSING_CORE is the path of Processing 4's core.jar"));
    java.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/script/java/tests/Judge.java")).arg(folder.path());
    assert!(java.status().unwrap().success());

    let (mut counts, mut differences) = (BTreeMap::<_, usize>::new(), Vec::new());
    for (index, (case, answer)) in cases.iter().zip(answers).enumerate() {
        *counts.entry((case.group, answer.as_ref().map_or("not run", |(ending, _)| ending))).or_default() += 1;
        let Some(answer) = answer else { continue };
        let real = fs::read_to_string(folder.path().join(format!("c{index}.txt"))).unwrap();
        let (real_ending, real_detail) = real.split_once('\n').unwrap();
        // A lab sees only what it reaches, so it may miss a mistake. It must agree on all code that is right.
        let is_lab =
            case.language == Language::Processing && real_ending != "refused" && case.group != "slips in samples";
        for (ending, detail) in [answer].into_iter().chain(is_lab.then(|| case.answer(true)).flatten()) {
            if real_ending != ending || ending != "refused" && real_detail != detail {
                differences.push(format!("{}\nJava: {real}\nFramestep: {ending}\n{detail}", case.text));
            }
        }
    }
    println!("{counts:?}");
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n========\n"));
    let count = |group, ending| counts.get(&(group, ending)).copied().unwrap_or(0);
    assert_eq!(count("samples", "not run"), 0);
    assert!(
        count("random", "ended") > 100
            && count("random", "refused") > 40
            && count("random", "not run") * 10 < count("random", "ended")
    );
    assert!(count("slips in samples", "refused") > 200 && count("slips in listings", "refused") > 60);
    assert!(count("changed listings", "ended") > 40.max(4 * count("changed listings", "not run")));
}
