//! Holds seeded programs to real CPython with pygame-ce, which must be the `python3` on the PATH.

use std::io::Write;
use std::process::{Command, Stdio};

use super::{games, run, source};
use crate::script::{ErrorKind, MOST_SOURCE, Source, compile};

/// At least `least_share` of the cases must be run, and each of those must print and throw what CPython does.
fn compare(family: &str, count: usize, programs: &[String], least_share: f64) {
    let seed = std::env::var("FRAMESTEP_SEED").unwrap_or("21".to_owned());
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("cases.py"), family, &count.to_string(), &seed]);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("python3 starts");
    python.stdin.take().unwrap().write_all(&serde_json::to_vec(programs).unwrap()).unwrap();
    let cases: Vec<[String; 3]> = serde_json::from_slice(&python.wait_with_output().unwrap().stdout).expect("cases");
    let (mut agreed, mut thrown, mut differences) = (0, 0, Vec::new());
    for [source, printed, exception] in &cases {
        let (ours, error) = run(source);
        let our_exception = match error.as_ref().map(|error| error.kind) {
            None => "",
            Some(ErrorKind::Compile) => "SyntaxError",
            Some(ErrorKind::Thrown(exception)) => exception,
            Some(ErrorKind::Unsupported | ErrorKind::Limit) => continue,
        };
        if ours == *printed && our_exception == exception {
            agreed += 1;
            thrown += usize::from(error.is_some());
        } else {
            differences.push(format!("{source}\nCPython: {printed:?} {exception}\nOurs:    {ours:?} {error:?}"));
        }
    }
    println!("{family}: {agreed} of {count} agree, {thrown} of them on an error");
    differences.sort_by_key(String::len);
    assert!(
        differences.is_empty(),
        "{} differ:\n\n{}",
        differences.len(),
        differences[..differences.len().min(12)].join("\n\n")
    );
    assert!(agreed as f64 >= least_share * count as f64, "only {agreed} of {count} were run");
}

#[test]
#[ignore = "needs python3 with pygame-ce"]
fn random_expressions_agree() {
    compare("expressions", 8000, &[], 0.9);
}

#[test]
#[ignore = "needs python3 with pygame-ce"]
fn random_statements_agree() {
    compare("statements", 2000, &[], 0.9);
}

#[test]
#[ignore = "needs python3 with pygame-ce"]
fn odd_uses_agree() {
    let programs = super::hostile::odd_uses(6000);
    compare("programs", programs.len(), &programs, 0.8);
}

#[test]
#[ignore = "needs python3 with pygame-ce"]
fn rects_and_vectors_agree() {
    compare("pygame", 1500, &[], 0.9);
}

#[test]
#[ignore = "needs python3 with pygame-ce"]
fn listings_and_exports_agree_as_they_are_and_with_slips() {
    let games = games();
    compare("programs", games.len(), &games, 1.0);
    compare("mutations", 600, &games, 0.9);
}

#[test]
#[ignore = "needs python3"]
fn no_file_of_pythons_own_library_is_called_wrong() {
    let list = "import glob, os; print(*glob.glob(os.path.dirname(os.__file__) + '/*.py'), sep='\\n')";
    let paths = String::from_utf8(Command::new("python3").args(["-c", list]).output().unwrap().stdout).unwrap();
    assert!(paths.lines().count() > 100);
    for path in paths.lines() {
        let text = std::fs::read_to_string(path).unwrap();
        let error = compile(&Source { is_lazy: true, ..source(&text) }).err();
        assert!(text.len() > MOST_SOURCE || error.is_none(), "{path}: {error:?}");
    }
}
