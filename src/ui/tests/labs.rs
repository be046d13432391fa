//! A student's way through a lab.

use egui::Event;

use super::code::shown_code;
use super::*;
use crate::lesson::hand_in::HandIn;
use crate::scene::Language;
use crate::workspace::{Command, LabCommand, OpenLab, Storage};

const RIGHT: &str = "\
void resolvePlatformCollisions(Sprite s, ArrayList<Sprite> walls) {
  s.change_y += GRAVITY;
  s.center_y += s.change_y;
  ArrayList<Sprite> hits = checkCollisionList(s, walls);
  if (hits.size() > 0) {
    if (s.change_y > 0) s.setBottom(hits.get(0).getTop());
    else s.setTop(hits.get(0).getBottom());
    s.change_y = 0;
  }
  s.center_x += s.change_x;
  for (Sprite wall : checkCollisionList(s, walls)) {
    if (s.change_x > 0) s.setRight(wall.getLeft());
    else s.setLeft(wall.getRight());
  }
}

boolean isOnPlatforms(Sprite s, ArrayList<Sprite> walls) {
  s.center_y += 1;
  boolean found = checkCollisionList(s, walls).size() > 0;
  s.center_y -= 1;
  return found;
}
";

fn lab_window(folder: &std::path::Path) -> Window {
    let mut host = Host::default();
    host.store = Store::in_folder(folder.to_owned());
    let lesson = crate::lesson::built_in("lab-platforms").unwrap();
    let mut window = Harness::builder()
        .with_size(vec2(1280.0, 720.0))
        .with_max_steps(64)
        .build_eframe(|creation| App::new(&creation.egui_ctx, Ok(lesson.into()), host));
    window.run();
    window
}

fn lab(window: &Window) -> &OpenLab {
    workspace(window).activity().lab().unwrap()
}

fn paste_over(window: &mut Window, code: &str) {
    window.get_by_label("Source code").focus();
    window.run();
    window.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.event(Event::Paste(code.to_owned()));
    window.run();
}

#[test]
fn a_failed_check_says_what_happened_gives_hints_one_by_one_and_steps_through_the_code() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lab_window(folder.path());
    paste_over(&mut window, &RIGHT.replace("s.setRight(wall.getLeft())", "s.change_x = 0"));
    assert_shows(&window, &["9 of 11 checks pass", "right-wall fails", "floor passes"]);
    assert!(lab(&window).finding().starts_with("Its right edge ended 2 px inside the wall."));
    let wanted = workspace(&window).activity().board(workspace(&window).viewer()).check.wanted.unwrap();
    assert_eq!(wanted.max.x, 200.0);

    assert!(lab(&window).hints().is_empty());
    click(&mut window, "Give me a hint");
    assert_eq!(lab(&window).hints().len(), 1);
    click(&mut window, "Next line");
    assert_shows(&window, &["Lit line 2: s.change_y += GRAVITY;"]);
    assert_eq!(workspace(&window).viewer().lit_step().unwrap().sums[0].to_string(), "0 + 0.5 → 0.5");
}

#[test]
fn code_with_an_error_is_not_run_and_the_stage_keeps_its_last_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lab_window(folder.path());
    paste_over(&mut window, RIGHT);
    paste_over(&mut window, &RIGHT.replace("s.change_y += GRAVITY", "s.chnage_y += GRAVITY"));
    assert_shows(
        &window,
        &["falls is not run", "probe-air passes", "The code has an error. This is its last good run."],
    );
    assert!(lab(&window).problem().unwrap().message().contains("`change_y`"));
    assert!(window.query_by_label("Play the level").is_none());
}

#[test]
fn an_endless_loop_fails_its_checks_a_few_to_a_screen_frame() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lab_window(folder.path());
    let endless = RIGHT.replace("s.change_y += GRAVITY;", "while (s.w > 0) {}");
    window.state_mut().workspace.apply(Command::TypeCode(endless.clone()));
    assert!(lab(&window).is_marking());
    paste_over(&mut window, &endless);
    assert_shows(&window, &["3 of 11 checks pass"]);
}

#[test]
fn code_outlasts_a_crash_a_change_of_language_and_a_second_window() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (lab_window(folder.path()), lab_window(folder.path()));
    paste_over(&mut first, RIGHT);
    click(&mut first, "Python");
    paste_over(&mut first, "# mine");
    click(&mut first, "Processing");
    assert_eq!(shown_code(&first), RIGHT);

    second.get_by_label("Source code").focus();
    second.run();
    second.event(Event::Text("/**/".to_owned()));
    second.run();
    std::mem::forget((first, second));
    let mut third = lab_window(folder.path());
    assert_eq!(shown_code(&third), format!("/**/{RIGHT}"));
    click(&mut third, "Python");
    assert_eq!(shown_code(&third), "# mine");
}

#[test]
fn neither_a_link_nor_a_visit_touches_the_code() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lab_window(folder.path());
    paste_over(&mut window, RIGHT);
    assert!(workspace(&window).link().unwrap().ends_with("lesson=lab-platforms"));
    assert!(!workspace(&window).has_unsaved_work());

    let visit = LabCommand::Visit { language: Language::Processing, code: "// theirs".to_owned(), check: 2 };
    window.state_mut().workspace.apply(visit);
    window.run();
    paste_over(&mut window, "// theirs, changed");
    assert_eq!(shown_code(&lab_window(folder.path())), RIGHT);
    assert_eq!(window.state().host.store.names(), Vec::<String>::new());
}

#[test]
fn right_code_plays_the_level_and_is_handed_in() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = lab_window(folder.path());
    paste_over(&mut window, RIGHT);
    window.get_by_label("Play the level").click();
    window.run_steps(4);
    window.key_down(Key::ArrowRight);
    window.run_steps(60);
    // The box at x = 220 stops it.
    assert_eq!(workspace(&window).viewer().body().center, crate::base::geometry::dvec2(205.0, 385.0));
    window.key_up(Key::ArrowRight);
    window.key_press(Key::Enter);
    window.run_steps(4);

    click(&mut window, "Hand in");
    window.event(Event::Text("Ana".to_owned()));
    window.run();
    let app = window.state();
    let kept = |lab: &_, language| app.lab_code.read(&app.host.store, lab, language);
    let file = app.workspace.activity().lesson().unwrap().hand_in("Ana", Language::Python, kept).to_toml();
    let code = HandIn::parse(&file, "test").unwrap().code.remove(0);
    assert_eq!((code.language, code.text.as_str()), (Language::Processing, RIGHT));
    assert!(window.query_by_label("Save the file").is_some());
}
