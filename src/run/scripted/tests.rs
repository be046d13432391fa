use super::*;
use crate::base::text::Named;
use crate::code::{Listing, program};
use crate::physics::{Platforms, World};
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{EditedCode, Lane, Language, Scene, presets};
use crate::script::ErrorKind;

fn finished(world: &World, lane: Lane) -> History {
    let mut run = History::new(world, lane);
    run.extend(world, u64::MAX);
    run
}

/// The scene with its main sprite's listing, changed by `edit`, as the code of a lane.
fn edited(mut scene: Scene, lane: Lane, language: Language, edit: impl Fn(String) -> String) -> (World, Lane) {
    let sprite = scene.main_sprite();
    let world = World::new(scene.clone());
    let text = edit(Listing::new(&world.for_lane(lane), lane, &scene.sprites[sprite], language).text());
    scene.code = vec![EditedCode { language, sprite, text, draft: None }];
    (World::new(scene).for_lane(lane).into_owned(), lane.with_code(Some(0)))
}

fn preset(name: &str) -> Scene {
    presets::find(name).unwrap().scene()
}

fn lanes_of(scene: &Scene) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = World::new(scene.clone()).methods().iter().copied().map(Lane::new).collect();
    lanes.extend(scene.view.lanes.iter().filter(|lane| **lane != Lane::new(lane.method)));
    lanes
}

/// How a lane's unchanged listing, interpreted, first differs from the engine.
fn difference(scene: &Scene, lane: Lane, language: Language) -> Option<String> {
    let tolerance = if language == Language::Processing { 0.01 } else { 1e-6 };
    let (world, with_code) = edited(scene.clone(), lane, language, |text| text);
    let (engine, sprite) = (finished(&world, lane), scene.main_sprite());
    let code =
        GameCode::of_listing(&world, lane, sprite, &Listing::new(&world, lane, &scene.sprites[sprite], language));
    let mut game = match ScriptedGame::new(&world, code, sprite) {
        Ok(game) => game,
        Err(error) => return Some(format!("{error:?}")),
    };
    for frame in 1..=engine.last_frame() {
        if let Err(stop) = game.run_frame(&Platforms::new(&world, frame), 10_000_000) {
            return Some(format!("frame {frame}: {:?}", stop.error));
        }
        for &member in world.links().island_of(sprite) {
            let ([center, change], wanted) = (game.numbers(member).unwrap(), engine.state(frame, member).body);
            if !center.abs_diff_eq(wanted.center, tolerance) || !change.abs_diff_eq(wanted.change, tolerance) {
                return Some(format!("frame {frame}: {center} {change}, not {wanted:?}"));
            }
        }
    }
    if world.links().any() {
        return None;
    }
    let run = finished(&world, with_code);
    if run.last_frame() != engine.last_frame() {
        return Some(format!("ends: {:?}", run.ending()));
    }
    let is_same = |frame: &u32| {
        let (got, wanted) = (run.state(*frame, sprite), engine.state(*frame, sprite));
        (got.ruling, got.on_platform, got.body.status) == (wanted.ruling, wanted.on_platform, wanted.body.status)
            && got.body.center.abs_diff_eq(wanted.body.center, tolerance)
    };
    let frame = (1..=run.last_frame()).find(|frame| !is_same(frame))?;
    let told = |run: &History| {
        format!("{:?} {:?}", run.state(frame, sprite).ruling, run.replay(&world, frame, sprite).legs.last())
    };
    Some(format!("frame {frame}: {}, not {}", told(&run), told(&engine)))
}

fn assert_every_preset_runs_as_the_engine_does(language: Language) {
    let mut differences = Vec::new();
    for preset in presets::all() {
        let scene = preset.scene();
        for lane in lanes_of(&scene) {
            differences
                .extend(difference(&scene, lane, language).map(|how| format!("{} under {lane}, {how}", preset.name)));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn in_java_every_preset_has_the_engines_numbers_and_verdicts() {
    assert_every_preset_runs_as_the_engine_does(Language::Java);
}

#[test]
fn in_python_every_preset_has_the_engines_numbers_and_verdicts() {
    assert_every_preset_runs_as_the_engine_does(Language::Python);
}

#[test]
fn in_processing_every_preset_has_the_engines_numbers_and_verdicts() {
    assert_every_preset_runs_as_the_engine_does(Language::Processing);
}

#[test]
fn without_the_line_that_zeroes_change_y_the_sprite_hangs_as_under_that_mistake() {
    let lane = Lane::new(crate::scene::Method::Discrete);
    for &language in Language::ALL {
        let without_line =
            |text: String| text.replacen("self.change_y = 0", "pass", 1).replacen("change_y = 0;", "", 1);
        let (world, with_code) = edited(preset("ceiling"), lane, language, without_line);
        let (run, mistaken) =
            (finished(&world, with_code), finished(&world, lane.with([crate::scene::Mistake::KeepChangeY])));
        assert_ne!(run.state(8, 0).body.center, finished(&world, lane).state(8, 0).body.center);
        for (got, wanted) in run.track(0).zip(mistaken.track(0)) {
            assert_eq!(
                (got.body.center, got.body.change, got.ruling),
                (wanted.body.center, wanted.body.change, wanted.ruling)
            );
        }
    }
}

#[test]
fn code_that_tests_nothing_is_judged_to_tunnel() {
    let only_moves = |_| "void update() {\n  center_x += change_x;\n}\n".to_owned();
    let (world, lane) = edited(preset("thin-wall"), Lane::new(crate::scene::Method::Swept), Language::Java, only_moves);
    assert_eq!(finished(&world, lane).state(2, 0).ruling.verdict, Verdict::Tunnelled);
}

#[test]
fn an_endless_loop_ends_the_run_at_its_line() {
    let text = "def update(self):\n    for _ in range(2):\n        while self.center_x > 10:\n            self.overlaps = 1\n    self.center_x += 50\n";
    let (world, lane) =
        edited(preset("thin-wall"), Lane::new(crate::scene::Method::Discrete), Language::Python, |_| {
            text.replace("self.overlaps", "n")
        });
    let run = finished(&world, lane);
    let error = run.ending().unwrap().code_error().unwrap();
    assert_eq!((run.last_frame(), error.kind, error.line(text)), (1, ErrorKind::Limit, Some(3)));
}

#[test]
fn a_late_frame_is_traced_with_what_the_code_has_remembered() {
    let counting = |_| {
        "int calls;\nvoid update(Keys keys) {\n  for (int i = 0; i < 20000; i++) {}\n  center_x = ++calls;\n}\n"
            .to_owned()
    };
    let (world, lane) =
        edited(preset("classroom-jump"), Lane::new(crate::scene::Method::Discrete), Language::Java, counting);
    let (run, listing) =
        (finished(&world, lane), Listing::new(&world, lane, &world.scene().sprites[0], Language::Java));
    let last_row = listing.text().find("center_x").unwrap();
    for frame in [1, 2, 11, 12, 37] {
        let trace = trace_frame(&world, &run, frame, 0, &listing, std::slice::from_ref(&(last_row..last_row + 5)));
        assert_eq!(trace.statements.iter().map(|run| run.body.center.x).collect::<Vec<_>>(), [f64::from(frame)]);
    }
}

#[test]
fn a_physics_only_export_runs_as_a_file_and_a_constant_can_be_set() {
    let (mut scene, lane) = (preset("classroom-jump"), Lane::new(crate::scene::Method::Swept));
    let world = World::new(scene.clone());
    scene.settings.gravity = 0.25;
    let wanted = finished(&World::new(scene), lane).state(30, 0).body.center;
    for &language in Language::ALL {
        let file = program::physics_only(&world, lane, 0, language).unwrap();
        let file = with_constant(language, &file, "gravity", "0.25").unwrap();
        let mut game = ScriptedGame::new(&world, GameCode::of_file(language, &file), 0).unwrap();
        for frame in 1..=30 {
            assert!(game.run_frame(&Platforms::new(&world, frame), 100_000).is_ok());
        }
        assert!(game.numbers(0).unwrap()[0].abs_diff_eq(wanted, 0.01), "{}", language.name());
    }
}
