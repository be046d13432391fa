use std::process::Command;

use super::labs::{self, Routine};
use super::*;
use crate::lesson::{LABS, Lesson, built_in};
use crate::physics::World;
use crate::run::History;
use crate::scene::{Key, KeyPress};

fn lab(name: &str) -> Arc<Lab> {
    built_in(name).unwrap().steps.pop().unwrap().lab.unwrap()
}

fn sentence(name: &str, check: &str, language: Language, code: &str) -> String {
    let lab = lab(name);
    let place = lab.checks.iter().position(|own| own.name == check).unwrap();
    match &Marking::finished(lab, language, code).results()[place] {
        CheckResult::Failed(failure) => failure.sentence.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_starter_runs_and_fails() {
    for (name, _) in LABS {
        for language in Lab::LANGUAGES {
            let lab = lab(name);
            let marking = Marking::finished(lab.clone(), language, lab.starter.get(language));
            assert_eq!((marking.status(), marking.problem()), (Status::Failed, None), "{name} in {language:?}");
        }
    }
}

#[test]
fn a_failure_says_what_was_wanted_and_what_was_got() {
    let only_moves = "def resolve_platform_collisions(s, walls):\n    s.center_x += s.change_x\n";
    assert_eq!(
        sentence("lab-platforms", "right-wall", Language::Python, only_moves),
        "Its right edge ended 2 px inside the wall. Its left edge is at 172. It should be at 170."
    );
    assert_eq!(
        sentence("lab-platforms", "falls", Language::Python, only_moves),
        "After frame 2, it moved 0 px in y. That should be more than 0, as on frame 1."
    );
    let half = "float sweptAabb(Sprite a, PVector v, Sprite b) { return 1 / 2; }";
    assert_eq!(sentence("lab-swept", "head-on", Language::Processing, half), "It returned 0. It should return 0.25.");
}

#[test]
fn a_missing_function_is_not_run_and_the_other_checks_still_are() {
    let marking =
        Marking::finished(lab("lab-platforms"), Language::Python, "def is_on_platform(s, walls):\n    return False\n");
    assert_eq!((marking.status(), marking.failed()), (Status::NotRun, vec!["probe-ground"]));
    assert_eq!(marking.problem().unwrap().what, "The code has no function `resolve_platform_collisions`.");
}

#[test]
fn a_teacher_can_use_a_built_in_lab_and_is_told_of_a_slip_in_their_own() {
    let lesson =
        |step: &str| Lesson::parse(&format!("title = 'Mine'\n[[step]]\nsay = 'Write it.'\n{step}"), "mine.toml");
    assert_eq!(lesson("lab = 'lab-swept'").unwrap().steps[0].lab, Some(lab("lab-swept")));
    let own = |want: &str| {
        lesson(&format!(
            "scene = 'landing'\nstarter = {{ processing = '', python = '' }}\n\
             function = [{{ processing = ['fall'], python = ['fall'], takes = ['sprite'] }}]\n\
             check = [{{ name = 'falls', scene = 'landing', calls = 2, want = ['{want}'] }}]"
        ))
    };
    let lab = own("drop = 3").unwrap().steps[0].lab.clone().unwrap();
    assert_eq!(
        Marking::finished(lab, Language::Java, "void fall(Sprite s) { s.center_y += 3; }").status(),
        Status::Passed
    );
    for (want, words) in
        [("tpo(1) = 3", "Did you mean `top`?"), ("top(3) = 1", "Use 0 to 2"), ("top", "compares nothing")]
    {
        assert!(own(want).unwrap_err().to_string().contains(words), "{want}");
    }
}

fn language_of(routine: &Routine) -> Language {
    if routine.is_python { Language::Python } else { Language::Processing }
}

fn level(routine: &Routine) -> Scene {
    built_in(&routine.lab).unwrap().steps.pop().unwrap().scene
}

/// The left edge of the first wall to the right of the level's player.
fn first_wall(routine: &Routine) -> f64 {
    if routine.lab == "lab-platforms" { 220.0 } else { 300.0 }
}

#[test]
fn each_level_plays_with_each_right_routine() {
    for routine in labs::right_routines() {
        let mut scene = lab(&routine.lab).level_scene(&level(&routine), language_of(&routine), &routine.text).unwrap();
        let jumps = (61..360).step_by(25).map(|frame| KeyPress { key: Key::Jump, frame, hold: 1 });
        let runs =
            [(Key::Right, 1, 220), (Key::Left, 221, 140)].map(|(key, frame, hold)| KeyPress { key, frame, hold });
        (scene.keys, scene.settings.frames) = (jumps.chain(runs).collect(), 360);
        let (lane, half_width) = (scene.view.lanes[0], scene.sprites[0].place.size.x / 2.0);
        let world = World::new(scene).for_lane(lane).into_owned();
        let mut run = History::new(&world, lane);
        run.extend(&world, u64::MAX);
        assert_eq!((run.ending(), run.last_frame()), (None, 360), "{}", routine.key());
        let right_edge = |frame| run.state(frame, 0).body.center.x + half_width;
        assert_eq!(right_edge(60), first_wall(&routine), "{}", routine.key());
        let height = |frame| -run.state(frame, 0).body.center.y;
        assert!(height(62) > height(60), "{} does not jump", routine.key());
        assert!((0..=360).all(|frame| (20.0..=780.0).contains(&right_edge(frame))), "{}", routine.key());
    }
}

#[test]
#[ignore = "needs python3 with pygame-ce, a JDK and PROCESSING_CORE"]
fn a_saved_game_runs_under_pygame_or_compiles_against_processing() {
    let (folder, mut sketches) = (tempfile::tempdir().unwrap(), labs::Marks::new());
    for routine in labs::right_routines().into_iter().filter(|routine| !routine.text.contains("class Sprite")) {
        let text = lab(&routine.lab).program(&level(&routine), language_of(&routine), &routine.text).unwrap();
        let game = Routine { text, ..routine };
        let path = game.save_under(folder.path());
        if game.is_python {
            let printed = labs::printed_by(Command::new("python3").arg(labs::file("hold_right.py")).arg(path));
            assert_eq!(printed.trim().parse(), Ok(first_wall(&game)), "{}", game.key());
        } else {
            // The marker would add any of these that were missing.
            let given = ["GRAVITY =", "MAX_STEP =", "class Sprite", "boolean checkCollision(", "> checkCollisionList("];
            assert!(given.iter().chain(&["void draw()"]).all(|part| game.text.contains(part)), "{}", game.text);
            sketches.insert(game.key(), String::new());
        }
    }
    assert_eq!(labs::JvmMarker::compile().marks(folder.path()), sketches);
}
