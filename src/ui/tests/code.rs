use super::*;
use crate::base::text::Named;
use crate::code::Language;
use crate::code::program;

pub(super) fn shown_code(window: &Window) -> String {
    window.get_by_label("Source code").value().unwrap()
}

fn press_times(window: &mut Window, key: Key, times: usize) {
    (0..times).for_each(|_| press(window, key));
}

#[test]
fn a_sprite_that_hits_nothing_steps_through_just_the_three_formulas() {
    let mut window = window("six-frame-jump");
    assert_eq!(shown_code(&window), "change_y += gravity;\ncenter_y += change_y;\ncenter_x += change_x;");
    click(&mut window, "Next line");
    assert_shows(
        &window,
        &[
            "The jump sets change_y to −12. Negative is upwards.",
            "change_y = −12",
            "Lit line 1: change_y = -jump_speed;",
        ],
    );
    press(&mut window, Key::PageDown);
    assert_shows(
        &window,
        &[
            "Lit line 1: change_y += gravity;",
            "−12 + 4 → −8",
            "center_y = 100",
            "Gravity changed the velocity. The sprite has not moved yet.",
        ],
    );
    press(&mut window, Key::PageDown);
    assert_shows(&window, &["center_y = 92", "center_x = 6"]);
    press_times(&mut window, Key::PageDown, 2);
    assert_shows(&window, &["Frame 2", "−8 + 4 → −4"]);
    click(&mut window, "Back");
    assert_shows(&window, &["Frame 1", "6 + 8 → 14"]);
    click(&mut window, "Python");
    assert_shows(&window, &["Lit line 3: self.center_x += self.change_x", "6 + 8 → 14"]);
    click(&mut window, "All code");
    assert!(shown_code(&window).starts_with("def update"));
}

#[test]
fn lines_run_backwards_exactly_as_they_ran_forwards_under_every_method() {
    let mut window = window("landing");
    for method in ["Discrete", "Sub-stepped", "Segment", "Swept AABB"] {
        click(&mut window, method);
        press(&mut window, Key::End);
        press_times(&mut window, Key::ArrowLeft, 3);
        let moment =
            |window: &Window| (workspace(window).frame(), workspace(window).body(), workspace(window).lit_step());
        let mut forwards = Vec::new();
        while workspace(&window).frame() < workspace(&window).last_frame() {
            press(&mut window, Key::ArrowDown);
            forwards.push(moment(&window));
        }
        assert!(forwards.len() > 15);
        while let Some(expected) = forwards.pop() {
            assert_eq!(moment(&window), expected);
            press(&mut window, Key::ArrowUp);
        }
    }
}

#[test]
fn next_frame_from_the_middle_finishes_that_frame() {
    let mut window = window("landing");
    press_times(&mut window, Key::ArrowDown, 2);
    assert_shows(&window, &["In the middle of frame 1", "center_x = 8"]);
    click(&mut window, "Next frame");
    assert_shows(&window, &["Frame 1", "center_x = 26"]);
}

#[test]
fn a_long_loop_is_skipped_and_the_helpers_follow_update() {
    let mut window = window("laser");
    for label in ["Stage 2", "Step", "Next line", "Next line", "Next line", "Next line", "Skip loop"] {
        click(&mut window, label);
    }
    assert_shows(&window, &["Step 149 of 250 begins.", "148 < 250 → true"]);
    assert!(shown_code(&window).contains("double longest"));
}

#[test]
fn a_mistake_changes_the_run_and_the_listing_and_is_explained() {
    let mut window = window("ceiling");
    press_times(&mut window, Key::ArrowRight, 5);
    click(&mut window, "Mistakes");
    click(&mut window, "Sticky ceiling");
    assert_shows(&window, &["Frame 5", "change_y = −9", "Cure: Set change_y to 0 for ceilings as well as floors."]);
    assert!(shown_code(&window).contains("    if (change_y > 0) change_y = 0;"));
}

pub(super) fn copied(window: &mut Window) -> String {
    window.get_by_label("Copy").click();
    window.step();
    let egui::OutputCommand::CopyText(text) = window.output().platform_output.commands[0].clone() else { panic!() };
    text
}

/// tests/programs compiles the text of `--physics-only`.
#[test]
fn copy_gives_the_shown_listing_with_its_constants() {
    let mut window = window("sticky-wall");
    click(&mut window, "Step");
    for &language in Language::ALL {
        click(&mut window, language.name());
        let copied = copied(&mut window);
        let workspace = workspace(&window);
        assert_eq!(
            copied,
            program::physics_only(workspace.focused_world(), workspace.lanes().focused().lane(), 0, language).unwrap()
        );
        let walkthrough = workspace.walkthrough().unwrap();
        // Pasted members can bring no import, so Java's names are in full.
        let copied = copied.replace("java.util.", "");
        let mut rows = walkthrough.listing().blocks().flat_map(|block| &block.rows);
        assert!(copied.contains("gravity") && rows.all(|row| copied.contains(&row.text)), "{copied}");
    }
}

#[test]
fn copy_gives_the_three_formulas_their_gravity() {
    let mut window = window("six-frame-jump");
    assert_eq!(
        copied(&mut window),
        "double gravity = 4;\nchange_y += gravity;\ncenter_y += change_y;\ncenter_x += change_x;\n"
    );
}
