//! Opening, saving, sharing and keeping a recording.

use super::files::window_with;
use super::my_game::{RECORDING, drop_file};
use super::*;
use crate::my_game::recording::{RecordedGame, Roles};
use crate::my_game::track::SolidKind;
use crate::scene::Scene;
use crate::scene::levels::LevelOptions;
use crate::workspace::open::{self, Opened};
use crate::workspace::{Notice, Session};

/// With its floors corrected to one-way.
fn corrected() -> Opened {
    let game = open::read("cave.framestep".as_ref(), RECORDING.to_owned(), &LevelOptions::default()).unwrap().game;
    let roles = Roles { player: Some(0), groups: vec![Some(SolidKind::OneWay)] };
    RecordedGame::new(game.unwrap().recording.clone(), roles).unwrap().into()
}

fn copied_text(window: &Window) -> Option<String> {
    window.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    })
}

#[test]
fn a_dropped_recording_is_read_out_and_listed_as_recent() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_with(Scene::starter().into(), folder.path());
    drop_file(&mut window, &folder.path().join("cave.framestep"), &format!("\u{feff}{RECORDING}"));
    assert!(workspace(&window).description()[0].contains("the player went through"));
    open_card(&mut window, "Bumping a ceiling");
    choose(&mut window, &["File", "cave.framestep"]);
    assert!(workspace(&window).recorded_game().is_some() && workspace(&window).document().path().is_none());
    choose(&mut window, &["File"]);
    assert_shows(&window, &["Save the recording…", "Save as a scene…"]);
}

#[test]
fn a_link_is_copied_only_once_share_has_named_the_source_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_with(corrected(), folder.path());
    let steps_until_copied = |window: &mut Window| {
        (0..6).find_map(|_| {
            window.step();
            copied_text(window)
        })
    };
    for answer in ["Close", "Copy the link"] {
        window.get_by_label("Share").click();
        assert_eq!(steps_until_copied(&mut window), None);
        assert!(window.query_by_label_contains("source code: bug_thin_floor.py. Anyone").is_some());
        window.get_by_label(answer).click();
        let opened = steps_until_copied(&mut window).map(|link| open::open_link(&link).unwrap());
        assert!(opened.and_then(|opened| opened.game) == corrected().game.filter(|_| answer != "Close"));
    }
}

#[test]
fn a_session_keeps_the_recording_its_corrections_and_the_line_or_says_that_it_could_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_with(corrected(), folder.path());
    for key in [Key::End, Key::ArrowLeft, Key::ArrowUp, Key::ArrowUp] {
        press(&mut window, key);
    }
    let before = workspace(&window);
    let text = serde_json::to_string(&Session::of(before)).unwrap();
    let session: Session = serde_json::from_str(&text).unwrap();
    assert!(text.len() < 1000, "the recording is kept apart");

    let after = session.resume_with(Session::recording_of(before)).unwrap();
    assert_eq!(after.description(), before.description());
    assert_eq!(after.recorded_game().unwrap().roles, corrected().game.unwrap().roles);
    let without = session.resume().unwrap();
    assert!(matches!(without.notice(), Some(Notice::Failure(words)) if words.contains("bug_thin_floor.py")));
}

#[test]
fn a_game_dropped_on_the_window_is_offered_for_recording_unless_it_holds_a_level() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, offer) in [
        ("game.py", "import pygame\n\nhero = pygame.Rect(0, 0, 20, 30)\n", "Record game.py"),
        ("main.py", "import game\n\ngame.run()\n", "Record main.py"),
        ("Cave.pde", "void draw() {\n  rect(x, y, 20, 30);\n}\n", "Save the tab…"),
    ] {
        let mut window = window("thin-wall");
        drop_file(&mut window, &folder.path().join(name), text);
        assert_shows(&window, &[offer]);
    }
    let mut window = window("thin-wall");
    drop_file(&mut window, &folder.path().join("level.py"), include_str!("../../../tests/inputs/levels/strings.py"));
    assert!(workspace(&window).document().level().is_some() && !window.state().dialogs.my_game.is_open());
}

#[test]
fn after_a_failure_the_python_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    let (game, mut window) = (folder.path().join("game.py"), window("thin-wall"));
    let fails_with = |window: &mut Window, words: &str| {
        window.get_by_label("Record game.py").click();
        (0..3000).any(|_| {
            window.run_steps(2);
            std::thread::sleep(std::time::Duration::from_millis(20));
            window.query_by_label_contains(words).is_some()
        })
    };
    drop_file(&mut window, &game, "import pygame\n");
    assert!(window.query_by_label("Python").is_none());
    std::fs::remove_file(&game).unwrap();
    assert!(fails_with(&mut window, "no such file"));

    drop_file(&mut window, &game, "import pygame\n");
    window.get_by_label("Python").focus();
    window.run_steps(2);
    window.get_by_label("Python").type_text("\"snake\"");
    window.run_steps(2);
    assert!(fails_with(&mut window, "snake cannot be run as Python"));
}
