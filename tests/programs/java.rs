//! The Java programs.

use std::fs;
use std::process::Command;

use super::{cases, output};

#[test]
#[ignore = "needs a JDK"]
fn java_programs_match_and_compile_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let cases = cases::all(folder.path());
    // A package each and one driver, since starting a compiler for every program would take minutes.
    let mut sources = Vec::new();
    let mut calls = String::new();
    for (index, case) in cases.iter().enumerate() {
        let package = folder.path().join(format!("p{index}"));
        fs::create_dir(&package).unwrap();
        let program = case.export(package.join("Game.java"));
        if index % 100 == 0 || index + 1 == cases.len() {
            case.check(&output(Command::new("java").arg(&program).arg("--trace")));
        }
        let text = fs::read_to_string(&program).unwrap().replace("\nclass Game", "\npublic class Game");
        fs::write(&program, format!("package p{index};\n{text}")).unwrap();
        sources.push(program);
        calls += &format!("p{index}.Game.main(args); System.out.println();\n");
    }
    let driver = folder.path().join("All.java");
    fs::write(&driver, format!("class All {{ public static void main(String[] args) {{\n{calls}}} }}")).unwrap();
    output(
        Command::new("javac")
            .args(["-Xlint:all", "-Werror", "--release", "11", "-encoding", "ASCII"])
            .args(sources)
            .arg(driver),
    );
    let traces = output(Command::new("java").arg("-cp").arg(folder.path()).args(["All", "--trace"]));
    let traces: Vec<&str> = traces.trim_end().split("\n\n").collect();
    assert_eq!(traces.len(), cases.len());
    cases.iter().zip(traces).for_each(|(case, trace)| case.check(trace));
}
