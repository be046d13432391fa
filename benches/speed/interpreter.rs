//! The interpreter against CPython, and whether an edited listing keeps up with typing.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use criterion::Criterion;
use framestep::bench::{Keystroke, PythonProgram};

use crate::{report, seconds};

const ROUTINE: &str = include_str!("collide.py");

/// CPython is the `python3` on the PATH. It stays running, and calls `main` once for each line that it is sent.
pub fn against_cpython(criterion: &mut Criterion) {
    let server = format!("{ROUTINE}\nimport sys\nfor _ in sys.stdin:\n    print(main(), flush=True)");
    let python = Command::new("python3").args(["-c", &server]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut python = python.expect("python3 starts");
    let mut requests = python.stdin.take().unwrap();
    let mut answers = BufReader::new(python.stdout.take().unwrap()).lines();
    let mut in_cpython = || {
        writeln!(requests).unwrap();
        answers.next().expect("CPython answers").unwrap().parse::<f64>().unwrap()
    };
    let mut program = PythonProgram::new(ROUTINE);
    assert_eq!(program.call("main"), in_cpython());
    let ours = seconds(criterion, "interpreter/collisions/framestep", || program.call("main"));
    let theirs = seconds(criterion, "interpreter/collisions/cpython", in_cpython);
    report("times as fast as CPython: a collision routine", theirs / ours);
    drop(requests);
    python.wait().unwrap();
}

pub fn typing(criterion: &mut Criterion) {
    let rough_time = |keystroke: &Keystroke| {
        let once = |_| {
            let start = Instant::now();
            keystroke.run();
            start.elapsed()
        };
        (0..3).map(once).min()
    };
    for (language, keystrokes) in Keystroke::in_every_preset() {
        let slowest = keystrokes.into_iter().max_by_key(rough_time).expect("there are presets");
        let time = seconds(criterion, &format!("interpreter/typing/{language}"), || slowest.run());
        report(&format!("of a 60 Hz frame: a keystroke to the whole path, {language}, {}", slowest.name), time * 60.0);
    }
}
