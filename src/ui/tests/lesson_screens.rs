//! What a lesson puts on screen: choices, code, sums and the summary.

use super::files::window_with;
use super::lessons::window_at;
use super::numbers::{assert_says, type_then};
use super::*;
use crate::lesson::Lesson;
use crate::lesson::hand_in::FirstTry;
use crate::workspace::Command;
use crate::workspace::open;

const SIZES: [Vec2; 3] = [vec2(1280.0, 720.0), vec2(1366.0, 650.0), vec2(390.0, 720.0)];

#[test]
fn long_choices_stay_on_screen_and_clear_of_each_other() {
    let text = include_str!("../../../tests/fixtures/lesson-four-choices.toml");
    let longer = text.replace("\" }", ", or so it would seem to anyone who had not stepped through it\" }");
    for (size, text) in SIZES.into_iter().flat_map(|size| [(size, text), (size, &longer)]) {
        let mut window = window_of_size("velocity", size);
        let lesson = Lesson::parse(text, "").unwrap();
        window.state_mut().workspace.apply(Command::Open(Ok(Box::new(lesson.into()))));
        window.run();
        // On a phone, the rest of the stage may be scrolled out of sight.
        let stage = window.get_by_label("Stage 1").rect();
        let mut taken = vec![window.get_by_label("Reveal").rect(), stage.with_max_y(stage.min.y + 80.0)];
        for words in ["only tested", "too short", "Gravity pulls", "forgets"] {
            let choice = window.get_by_label_contains(words).rect();
            assert!(choice.min.x > 0.0 && choice.max.x < size.x && choice.max.y < taken[0].min.y, "{size}: {words}");
            assert!(taken.iter().all(|other| !other.intersects(choice)), "{size}: {words}");
            taken.push(choice);
        }
        window.get_by_label_contains("forgets").click();
        window.run();
        click(&mut window, "Reveal");
        assert_says(&window, "✗ Not “The game forgets");
    }
}

#[test]
fn the_six_frame_jump_comes_out_a_row_at_a_time() {
    let mut window = window_at("#lesson=three-lines&step=7", SIZES[0]);
    let sums = ["−12 + 4 = −8", "100 + (−8) = 92", "−8 + 4 = −4", "92 + (−4) = 88", "−4 + 4 = 0", "88 + 0 = 88"];
    for (frame, row) in (1..).zip(sums.chunks(2)) {
        assert!(row.iter().all(|sum| window.query_by_label(sum).is_none()), "{row:?}");
        press(&mut window, Key::PageDown);
        assert_shows(&window, row);
        assert_eq!(workspace(&window).frame(), frame);
    }
    assert!(window.query_by_label_contains("112").is_none() && window.query_by_label("prediction value").is_none());
    press(&mut window, Key::End);
    assert_shows(&window, &["100 + 12 = 112"]);
    assert_says(&window, "The answer is 112.");
}

#[test]
fn on_a_phone_each_sum_scrolls_into_sight() {
    let mut window = window_at("#lesson=three-lines&step=7", SIZES[2]);
    for (presses, sum) in [(5, "92 + 8 = 100"), (1, "100 + 12 = 112")] {
        for _ in 0..presses {
            window.get_by_label("Reveal").click();
            window.run_steps(30);
        }
        let question = window.get_by_label("What is center_y on frame 6?").rect();
        assert!(window.get_by_label(sum).rect().max.y < question.min.y, "{sum}");
    }
}

#[test]
fn the_swap_shows_both_orders_and_the_probe_its_helper() {
    let window = window_at("#lesson=three-lines&step=10", SIZES[0]);
    let tops = |code| window.query_all_by_label(code).map(|row| row.rect().min.y).collect::<Vec<_>>();
    let (gravity, moving) = (tops("change_y += gravity;"), tops("center_y += change_y;"));
    assert!(gravity[0] < moving[0] && moving[1] < gravity[1]);
    assert_says(&window_at("#lesson=three-lines&step=18", SIZES[0]), "center_y += ground_probe;");
}

#[test]
fn the_summary_has_first_answers_after_reopening_and_hands_them_in() {
    let folder = tempfile::tempdir().unwrap();
    let step = "[[step]]\ntitle='Up'\nscene='six-frame-jump'\nsay=''\nask='How high?'\nanswer='height()'\n";
    let lesson = Lesson::parse(&format!("title='Mine'\n{}", step.repeat(3)), "").unwrap();
    let mut window = window_with(lesson.into(), folder.path());
    type_then(&mut window, "12", &[Key::Enter, Key::Enter]);
    type_then(&mut window, "24", &[Key::Enter]);
    press(&mut window, Key::PageUp);
    type_then(&mut window, "12", &[Key::Enter, Key::Enter]);
    [Key::PageDown, Key::PageDown].into_iter().for_each(|key| press(&mut window, key));

    let mut window = window_with(open::open_link(&workspace(&window).link().unwrap()).unwrap(), folder.path());
    assert_says(&window, "1 of 3 right, 1 wrong, 1 skipped");
    let handed = workspace(&window).lesson().unwrap().hand_in("Ana", crate::scene::Language::Java, |_, _| None);
    let answers: Vec<_> = handed.answers.iter().map(|first| (first.first_try, first.answer.as_str())).collect();
    assert_eq!(answers, [(FirstTry::Right, "12"), (FirstTry::Wrong, "24"), (FirstTry::Skipped, "")]);
    assert_shows(&window, &["Hand in"]);
    press(&mut window, Key::PageUp);
    assert_says(&window, "The answer is 12.");
}

#[test]
fn the_menu_offers_each_version_of_a_worksheet_with_and_without_its_key() {
    let mut window = window_at("#lesson=three-lines", SIZES[0]);
    choose(&mut window, &["Export", "with new numbers"]);
    press(&mut window, Key::Escape);
    choose(&mut window, &["Export"]);
    assert_shows(&window, &["Worksheet…", "Worksheet without the key…", "version value"]);
}

#[test]
fn each_edition_of_a_worksheet_has_a_name_of_its_own() {
    use crate::picture::export::Handout;
    use crate::picture::worksheet::Edition;
    let (mut window, ctx) = (window_at("#lesson=three-lines&step=3", SIZES[0]), egui::Context::default());
    let files = window.state_mut().files(&ctx);
    let name = |seed, omits_key| files.handout_name(Handout::Worksheet, Edition { seed, omits_key });
    assert_eq!(name(None, true), "three-lines-make-a-jump.html");
    assert_eq!(name(None, false), "three-lines-make-a-jump-with-key.html");
    assert_eq!(name(Some(2), false), "three-lines-make-a-jump-version-2-with-key.html");
}

#[test]
fn a_pasted_number_answers_a_question_and_a_pasted_word_is_refused_aloud() {
    let mut window = window_at("#lesson=three-lines&step=6", SIZES[0]);
    for pasted in ["banana", "1111"] {
        window.event(egui::Event::Paste(pasted.to_owned()));
        window.run();
    }
    assert_says(&window, "no grid of tiles");
    assert_eq!(window.get_by_label("prediction value").value().as_deref(), Some("1111"));
}
