//! "Make the jump feel right": its two challenges, and the lines that its steps show.

use super::lessons::at_step;
use super::*;

/// What the challenge says once its sliders have these values, and whether it is met.
fn tried(workspace: &mut Workspace, values: &[f64]) -> (bool, String) {
    for (param, value) in workspace.scene().view.controls.clone().into_iter().zip(values) {
        workspace.apply(Command::Set(param, *value));
    }
    let lesson = workspace.lesson().unwrap();
    (lesson.is_solved(workspace.document()), lesson.feedback(workspace.document()).unwrap().explanation)
}

#[test]
fn three_tiles_are_judged_by_the_loop_and_not_by_the_textbook() {
    let mut workspace = at_step("jump-feel", "Challenge: three tiles in half a second");
    for (numbers, is_met, words) in [
        ([1.333, 20.0], false, "140.04 px in 30 frames. That is too low"),
        ([0.6, 14.0], false, "156.4 px in 46 frames. That is too slow"),
        ([2.0, 26.0], false, "156 px in 25 frames"),
        ([0.1, 14.0], false, "still in the air"),
        ([1.4, 21.0], true, "147 px in 29 frames"),
    ] {
        let (met, said) = tried(&mut workspace, &numbers);
        assert!(met == is_met && said.contains(words), "{numbers:?}: {said}");
    }
}

#[test]
fn the_level_needs_all_three_sliders() {
    let mut workspace = at_step("jump-feel", "Challenge: reach the flag");
    for (numbers, is_met, words) in [
        ([11.0, 2.0, 6.0], false, "frame 8 is ignored"),
        ([8.0, 3.0, 0.0], false, "does not get up"),
        ([10.0, 3.0, 2.0], false, "frame 24 is lost"),
        ([16.0, 3.0, 12.0], false, "not come down on the island"),
        ([10.0, 3.0, 3.0], true, "reaches the flag"),
    ] {
        let (met, said) = tried(&mut workspace, &numbers);
        assert!(met == is_met && said.contains(words), "{numbers:?}: {said}");
    }
    for speed in (0..=32).map(|halves| f64::from(halves) / 2.0) {
        assert!(!tried(&mut workspace, &[speed, 12.0, 0.0]).0 && !tried(&mut workspace, &[speed, 0.0, 12.0]).0);
    }
}

#[test]
fn a_step_about_a_setting_shows_its_lines_and_no_others() {
    for (title, name) in [
        ("Coyote time", "coyote_frames"),
        ("A press before landing", "jump_buffer"),
        ("Letting go of jump", "jump_cut"),
        ("A long fall", "max_fall_speed"),
        ("Eight presses", "air_jumps"),
        ("Letting go of right", "friction"),
    ] {
        let excerpts = at_step("jump-feel", title).excerpts().unwrap();
        let rows = &excerpts[0].rows;
        assert!(rows.iter().any(|row| row.is_marked && row.text.contains(name)), "{title}");
        assert!(rows.len() <= 12 && rows.iter().all(|row| !row.text.contains("center_x +=")), "{title}");
    }
}
