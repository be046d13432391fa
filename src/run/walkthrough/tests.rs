use std::collections::BTreeSet;
use std::fs;

use super::*;
use crate::base::text::Named;
use crate::run::tests::run_lane;
use crate::scene::{EditedCode, Scene, presets};

fn preset(name: &str) -> Scene {
    presets::find(name).unwrap().scene()
}

fn cases(folder: &str) -> impl Iterator<Item = Scene> {
    let files = fs::read_dir(format!("{}/tests/cases/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    files.map(|file| Scene::parse(&fs::read_to_string(file.unwrap().path()).unwrap(), "case").unwrap())
}

/// The run, and the main sprite's record of each of these frames.
fn records(scene: &Scene, lane: Lane, language: Language, frames: u32) -> (History, Vec<Record>) {
    let (world, run) = (World::new(scene.clone()).for_lane(lane).into_owned(), run_lane(scene, lane));
    let choice = CodeChoice { sprite: scene.main_sprite(), language, wants_all_code: true };
    let walkthrough = Walkthrough::new(&world, &run, choice);
    let records =
        (1..=frames.min(scene.settings.frames)).map(|frame| walkthrough.record(&world, &run, frame)).collect();
    (run, records)
}

/// Every sum and sentence of the scenes' first frames, under their own lanes.
fn told(scenes: impl IntoIterator<Item = Scene>, language: Language) -> BTreeSet<String> {
    let mut told = BTreeSet::new();
    for scene in scenes {
        for &lane in scene.view.lanes.iter().chain([&Lane::new(Method::Discrete)]) {
            for step in records(&scene, lane, language, 12).1.into_iter().flat_map(|record| record.steps) {
                told.extend(step.sums.iter().map(ToString::to_string).chain([step.sentence]));
            }
        }
    }
    told
}

fn assert_tells(told: &BTreeSet<String>, wanted: &[&str]) {
    for text in wanted {
        assert!(told.contains(*text), "no step says {text}, only {told:#?}");
    }
}

/// The steps of a frame of `discrete`, once a piece of its listing has been replaced.
fn edited(mut scene: Scene, language: Language, [old, new]: [&str; 2], frame: u32) -> Vec<Step> {
    let (lane, sprite) = (Lane::new(Method::Discrete), scene.main_sprite());
    let text = Listing::new(&World::new(scene.clone()), lane, &scene.sprites[sprite], language).text();
    assert!(text.contains(old), "{text}");
    scene.code.push(EditedCode { language, sprite, text: text.replacen(old, new, 1), draft: None });
    records(&scene, lane.with_code(Some(0)), language, frame).1.pop().unwrap().steps
}

fn sums(steps: &[Step]) -> BTreeSet<String> {
    steps.iter().flat_map(|step| &step.sums).map(ToString::to_string).collect()
}

#[test]
fn each_step_begins_where_the_last_ended_and_has_words_of_its_own() {
    let languages = Language::ALL.iter().cycle();
    let lanes = presets::all().flat_map(|preset| Method::MAIN.map(|method| (preset.scene(), Lane::new(method))));
    for ((scene, lane), &language) in lanes.zip(languages) {
        let (run, records) = records(&scene, lane, language, 6);
        for (frame, Record { steps }) in (1..=run.last_frame()).zip(records) {
            let [start, end] = [frame - 1, frame].map(|frame| run.state(frame, scene.main_sprite()).body);
            assert_eq!((steps[0].before, steps[steps.len() - 1].after), (start, end));
            assert!(steps.windows(2).all(|pair| pair[0].after == pair[1].before));
            for step in steps {
                let all = format!("{} {:?}", step.sentence, step.sums);
                let is_clean =
                    ["NaN", "inf", "self.", "Math.", "This line has run"].iter().all(|text| !all.contains(text));
                let is_short = step.sentence.ends_with('.') && step.sentence.chars().count() < 130;
                assert!(
                    is_clean && is_short && step.subject != Subject::Error,
                    "{lane} in {language:?}, frame {frame}: {all}"
                );
            }
        }
    }
}

#[test]
fn the_arithmetic_is_what_a_pencil_gives_in_every_language() {
    for &language in Language::ALL {
        let told = told(["six-frame-jump", "thin-wall"].map(preset), language);
        assert_tells(
            &told,
            &[
                "−12 + 4 → −8",
                "ceil((50 − EPSILON) ÷ 8) → 7",
                "in  (67 − 53) ÷ 50 → 0.28",
                "53 + 50 × 0.28 → 67",
                "Step 2 of 7 begins.",
                "Both axes are inside from t = 0.28, so that is when it hits the wall.",
            ],
        );
        let strangers =
            if language == Language::Python { ["true", "false", "null"] } else { ["True", "False", "None"] };
        assert_eq!(
            told.iter().find(|text| text.contains('→') && strangers.iter().any(|word| text.contains(word))),
            None
        );
    }
}

#[test]
fn the_feel_settings_have_sums_and_counts() {
    assert_tells(
        &told(cases("feel"), Language::Java),
        &[
            "true and −10 < 0 → true",
            "−10 × 0.5 → −5",
            "true and 1 > 0 → true",
            "max(0 − 1, 0) → 0",
            "It reaches full speed.",
            "Jump went down, and there is coyote time left, so it may jump.",
        ],
    );
}

#[test]
fn skipping_a_loop_stops_at_the_pass_that_hits_and_then_at_its_end() {
    for language in [Language::Java, Language::Python] {
        let record = records(&preset("laser"), Lane::new(Method::Substep), language, 1).1.remove(0);
        let first_pass = record.steps.iter().position(|step| step.subject == Subject::Pass(1)).unwrap();
        assert_eq!(record.after_loop(first_pass - 1), None);
        let hitting_pass = record.after_loop(first_pass).unwrap();
        assert_eq!(record.steps[hitting_pass].sentence, "Step 149 of 250 begins.");
        assert_eq!(record.after_loop(hitting_pass), Some(record.steps.len() - 1));
        assert_eq!(record.after_loop(record.steps.len() - 1), None);
    }
}

#[test]
fn a_frame_of_very_many_lines_keeps_its_first_ones_and_its_last() {
    let crawl = "frames=1\nmax_step=0.001\n[[sprite]]\nleft=0\ntop=0\nwidth=5\nheight=5\nchange_x=9";
    let (run, records) = records(&Scene::parse(crawl, "test").unwrap(), Lane::new(Method::Substep), Language::Java, 1);
    let last = records[0].steps.last().unwrap();
    assert_eq!((records[0].steps.len(), &last.subject, last.after), (20_020, &Subject::LoopEnd, run.state(1, 0).body));
}

#[test]
fn edited_code_has_sums_and_keeps_its_marks() {
    let twice = [
        "change_y += gravity;",
        "double pull = gravity * 2;\n  change_y += pull - gravity;\n  System.out.println(\"pull \" + pull);",
    ];
    let steps = edited(preset("six-frame-jump"), Language::Java, twice, 1);
    assert_tells(&sums(&steps), &["4 × 2 → 8", "−12 + 8 − 4 → −8", "prints → pull 8.0"]);
    assert!(steps.iter().any(|step| step.subject == Subject::Gravity));
    assert!(
        steps.iter().any(|step| matches!(&step.subject, Subject::Overlaps { hits, home: Some(_), .. } if hits == &[0]))
    );
}

#[test]
fn numbers_that_only_look_equal_are_shown_in_full() {
    let tested = [
        "self.change_y += gravity",
        "total = 0.1 + 0.2\n    if total == 0.3:\n        pass\n    if total >= 0.3:\n        pass",
    ];
    let steps = edited(preset("six-frame-jump"), Language::Python, tested, 1);
    assert_tells(&sums(&steps), &["0.1 + 0.2 → 0.3", "0.30000000000000004 = 0.3 → False", "0.3 ≥ 0.3 → True"]);
}

#[test]
fn a_run_time_error_is_the_frames_last_step() {
    let steps = edited(preset("six-frame-jump"), Language::Python, ["+= gravity", "+= gravity / 0"], 1);
    let [.., before, error] = &steps[..] else { panic!("{steps:?}") };
    assert!(error.subject == Subject::Error && error.sentence.contains("zero") && error.row > before.row, "{error:?}");
    assert_eq!(error.after.change.y, -12.0);
}
