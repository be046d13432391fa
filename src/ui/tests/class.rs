//! A teacher's way through a class's marks.

use std::path::Path;

use super::code::shown_code;
use super::*;
use crate::lesson::built_in;
use crate::lesson::class::tests::{RIGHT, RIGHT_PYTHON, ROUNDS_DOWN, hand_in, zip};
use crate::lesson::hand_in::FirstTry;
use crate::workspace::{Command, OpenLesson};

/// Writes the files into `folder`, and drops the files and folders that this makes there.
fn drop_files(window: &mut Window, folder: &Path, files: &[(&str, &[u8])]) {
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    let mut paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name.split('/').next().unwrap())).collect();
    paths.dedup();
    window.state_mut().host.read_files(paths);
    window.run();
}

fn lesson(window: &Window) -> &OpenLesson {
    workspace(window).activity().lesson().unwrap()
}

fn says(window: &Window, words: &str) -> bool {
    window.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_dropped_zip_opens_its_lab_and_a_cell_opens_that_failure_with_no_name() {
    let (mut window, folder) = (window("thin-wall"), tempfile::tempdir().unwrap());
    let signed = format!("# Bob Marsh\n{ROUNDS_DOWN}");
    let class =
        zip(&[("Ana/Game.pde", RIGHT), ("Bob/game.py", &signed), ("Cyd/Game.pde", &RIGHT.replace("false;", "false"))]);
    drop_files(&mut window, folder.path(), &[("class.zip", &class)]);
    assert_shows(&window, &["3 submissions: 1 passed, 1 failed, 1 not run", "Not run", "4 of 5", "Ana, still: passed"]);
    assert!(says(&window, "Line 7: A ; is missing."));
    let place = |label: &str| window.get_by_label(label).rect().min;
    assert!(place("Bob").y < place("Ana").y && place("Ana").y < place("Cyd").y);
    assert!(place("just-under-two-steps").x < place("free-flight").x);

    click(&mut window, "Bob, just-under-two-steps: failed");
    assert_eq!(shown_code(&window), format!("# ... .....\n{ROUNDS_DOWN}"));
    assert_eq!(lesson(&window).lab().unwrap().finding(), "It returned False. It should return True.");
    assert!(!says(&window, "Bob"));

    click(&mut window, "← Back to the class");
    click(&mut window, "Hide names");
    assert!(says(&window, "Student 1, just-under-two-steps: failed") && !says(&window, "Bob"));
    click(&mut window, "Hide names");
    window.state_mut().workspace.apply(Command::Present(true));
    window.run();
    assert!(says(&window, "Student 3") && !says(&window, "Bob"));

    click(&mut window, "Close the marks");
    assert!(lesson(&window).class().is_none() && !lesson(&window).lab().unwrap().is_visit());
}

#[test]
fn hand_ins_name_their_lesson_and_its_steps_wait_behind_the_grid() {
    let (mut window, folder) = (window("thin-wall"), tempfile::tempdir().unwrap());
    let file = hand_in("Ana", &built_in("jump-feel").unwrap(), "", FirstTry::Wrong);
    drop_files(&mut window, folder.path(), &[("class/any.txt", file.as_bytes()), ("class/Bo/photo.png", b"")]);
    assert_shows(&window, &["2 submissions: 0 passed, 1 failed, 1 not run", "Ana", "Bo"]);
    press(&mut window, Key::PageDown);
    assert_eq!((lesson(&window).index(), lesson(&window).grid().is_some()), (0, true));
}

#[test]
fn one_file_of_code_is_marked_only_if_a_lab_is_open() {
    let (mut window, folder) = (window("thin-wall"), tempfile::tempdir().unwrap());
    drop_files(&mut window, folder.path(), &[("game.py", RIGHT_PYTHON.as_bytes())]);
    assert!(workspace(&window).activity().lesson().is_none() && window.state().dialogs.my_game.is_open());

    let mut window = super::window("thin-wall");
    window.state_mut().workspace.apply(Command::open(built_in("lab-substeps").unwrap()));
    drop_files(&mut window, folder.path(), &[("game.py", RIGHT_PYTHON.as_bytes())]);
    assert_shows(&window, &["1 submission: 1 passed, 0 failed, 0 not run"]);
}

#[test]
fn a_class_is_marked_a_few_students_to_a_screen_frame() {
    let mut pile = crate::lesson::class::Pile::default();
    (0..30).for_each(|number| pile.add(&format!("class/{number}.pde"), RIGHT.as_bytes()));
    let mut window = window("thin-wall");
    window.state_mut().workspace.apply(Command::MarkClass(Box::new(pile)));
    window.step();
    assert!(says(&window, "Marking: "));
    window.run();
    assert_shows(&window, &["30 submissions: 30 passed, 0 failed, 0 not run"]);
}
