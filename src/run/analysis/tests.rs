use std::fmt::Write;

use expect_test::expect_file;

use super::*;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Method, Scene, presets};

fn finished(world: &World, lane: Lane) -> History {
    let mut run = History::new(world, lane);
    run.extend(world, u64::MAX);
    run
}

/// What the lane says of a sprite, a row for each frame on which that changes.
fn told(scene: &Scene, run: &History, sprite: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut last = String::new();
    for frame in 1..=run.last_frame() {
        let text = story(scene, run, sprite, frame).text;
        if text != last {
            rows.push(format!("{frame}: {text}"));
            last = text;
        }
    }
    rows
}

#[test]
fn a_sprite_that_walks_off_the_level_is_no_longer_said_to_have_landed() {
    let text = "frames = 30\ngravity = 1\n[[sprite]]\nleft = 0\ntop = -12\nwidth = 10\nheight = 10\nchange_x = 5\n\
                [[platform]]\nname = 'floor'\nleft = 0\ntop = 0\nwidth = 28\nheight = 4";
    let world = World::new(Scene::parse(text, "ledge").unwrap());
    assert_eq!(
        told(world.scene(), &finished(&world, Lane::new(Method::Discrete)), 0),
        [
            "2: ✓ Landed on the floor",
            "3: ✓ Standing on the floor",
            "6: Left the floor",
            "7: Left the floor on frame 6",
            "11: ⚠ Fell off the level",
        ]
    );
}

#[test]
fn staying_inside_a_platform_is_no_reason_to_run_on_but_getting_inside_is() {
    let outcome = |method, start: &str, end| {
        let text = format!(
            "frames = 12\n[[sprite]]\nleft = 0\nwidth = 10\nheight = 10\n{start}\n\
             [[platform]]\nleft = 5\ntop = 0\nwidth = 90\nheight = 40"
        );
        let world = World::new(Scene::parse(&text, "inside").unwrap());
        outcome_frame(world.scene(), &finished(&world, Lane::new(method)), end)
    };
    assert_eq!(outcome(Method::Discrete, "top = 10", 4), None);
    // Only the box is inside, and it slides along with its centre above the top.
    assert_eq!(outcome(Method::Segment, "top = -8\nchange_x = 1", 4), None);
    assert_eq!(outcome(Method::Segment, "top = -13.5\nchange_y = 0.5", 4), Some(8));
}

#[test]
fn no_preset_is_said_to_stand_in_mid_air_or_to_miss_what_it_has_just_hit() {
    for world in presets::all().map(|preset| World::new(preset.scene())) {
        let scene = world.scene();
        for run in world.methods().iter().map(|method| finished(&world, Lane::new(*method))) {
            for sprite in 0..scene.sprites.len() {
                for frame in 1..=run.last_frame() {
                    let (text, state) = (story(scene, &run, sprite, frame).text, run.state(frame, sprite));
                    let place = format!("{}, {}, frame {frame}: {text}", scene.title, run.lane());
                    let has_hit =
                        |frame| run.frame(frame).hits(sprite).iter().any(|hit| Some(hit.with) == state.ruling.with);
                    assert!(state.on_platform || !(text.contains("Landed") || text.contains("Standing")), "{place}");
                    assert!(!text.contains("missed it") || !(has_hit(frame - 1) || has_hit(frame + 1)), "{place}");
                }
            }
        }
    }
}

/// `UPDATE_EXPECT=1 cargo test` writes this again.
#[test]
fn what_each_lane_of_each_preset_says_matches_its_snapshot() {
    let mut text = String::new();
    for preset in presets::all() {
        let world = World::new(preset.scene());
        let scene = world.scene();
        let mistaken = scene.view.lanes.iter().copied().filter(|lane| lane.mistakes().next().is_some());
        for lane in world.methods().iter().map(|method| Lane::new(*method)).chain(mistaken) {
            let run = finished(&world, lane);
            for (index, sprite) in scene.sprites.iter().enumerate() {
                let rows = told(scene, &run, index).join(" | ");
                writeln!(text, "{}, {lane}, {} | {rows}", preset.name, sprite.name).unwrap();
            }
        }
    }
    expect_file!["../../../tests/snapshots/verdicts.txt"].assert_eq(&text);
}

#[test]
fn looking_ahead_only_as_far_as_needed_finds_the_outcome_of_the_whole_run() {
    const AHEAD: u32 = 200;
    let with_frames = |mut scene: crate::scene::Scene, frames| {
        scene.settings.frames = frames;
        World::new(scene)
    };
    for preset in crate::scene::presets::all() {
        for end in [1, 5, 12] {
            let world = with_frames(preset.scene(), end);
            let mut run = finished(&world, Lane::new(Method::Discrete));
            let found = run.look_ahead(&world, AHEAD, u64::MAX / 2);
            run.run_on_to(end + AHEAD);
            run.extend(&world, u64::MAX);
            assert_eq!(found, outcome_frame(world.scene(), &run, end), "{} from {end}", preset.name);
        }
    }
}
