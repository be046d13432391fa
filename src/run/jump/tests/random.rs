//! Seeded scenes: every "can" is replayed, and little that brute force finds is missed.

use std::collections::BTreeSet;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{LEVEL, discrete, played, run, scene, searched};
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::run::jump::ReachAnswer;
use crate::scene::{Key, KeyPress, Lane, Method, Mistake, Scene};

const FEEL: [&str; 8] = [
    "axis_order=x-first",
    "max_fall_speed=9",
    "acceleration=0.4",
    "friction=0.3",
    "jump_cut=0.4",
    "coyote_frames=5",
    "jump_buffer=4",
    "air_jumps=1",
];

pub fn random_scene(random: &mut TestRng) -> Scene {
    let mut between = |low: i32, high: i32| f64::from(random.random_range(low..high));
    let mut others = Vec::new();
    while others.len() < 6 {
        let [left, top, width, height] = [between(-300, 600), between(120, 600), between(10, 160), between(10, 90)];
        let is_on_the_ground = left < 330.0 && left + width > -30.0 && top < 450.0 && top + height > LEVEL - 35.0;
        others.extend((!is_on_the_ground).then_some([left, top, width, height]));
    }
    let feel: Vec<&str> = FEEL.into_iter().filter(|_| random.random_bool(0.3)).collect();
    let mut scene = scene(&others, &feel);
    scene.platforms[1].one_way = true;
    scene
}

/// The platforms that the feet are on, by plain geometry.
pub fn under(scene: &Scene, center: DVec2, half: f64) -> Vec<usize> {
    let is_under = |top: Aabb| {
        (center.y + half - top.min.y).abs() < TOLERANCE && center.x + half >= top.min.x && center.x - half <= top.max.x
    };
    (0..scene.platforms.len()).filter(|index| is_under(scene.platforms[*index].place.bounds())).collect()
}

#[test]
fn every_landing_is_replayed_by_the_real_scene() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[14; 32]);
    let mistakes = [Mistake::MoveBeforeGravity, Mistake::IntRectTruncate].map(|mistake| discrete().with([mistake]));
    let mut landings = 0;
    for lane in Method::MAIN.map(Lane::new).into_iter().chain(mistakes).cycle().take(12) {
        let scene = random_scene(&mut random);
        let reach = searched(&scene, lane);
        for platform in 1..scene.platforms.len() {
            let answer = reach.answer(platform).unwrap();
            let ReachAnswer::Lands(landing) = answer else {
                assert!(answer == ReachAnswer::Standing || !reach.platforms().contains(&platform), "{answer:?}");
                continue;
            };
            let history = played(&scene, lane, &landing.replay);
            let centers: Vec<DVec2> = history.track(0).map(|state| state.body.center).collect();
            assert_eq!(centers[landing.replay.take_off_frame as usize - 1..], landing.replay.path, "{lane}");

            let half = if lane.method == Method::Segment { 0.0 } else { 15.0 };
            let landed_on = under(&scene, centers[centers.len() - 1], half);
            assert!(under(&scene, centers[0], half).contains(&0) && !landed_on.is_empty());
            assert!(landed_on.contains(&platform) || !reach.platforms().contains(&platform), "{lane} {landing:?}");
            let jumps = history.track(0).filter(|state| state.body.jump.outcome.is_jump()).count();
            assert!(jumps as u32 <= 1 + scene.settings.air_jumps && (jumps > 0) == landing.jumps);
            landings += 1;
        }
    }
    assert!(landings > 25, "{landings}");
}

/// Runs to an edge or part of the way, jumps, and steers at random. Gives the first landing, if it took one jump.
fn try_random_keys(scene: &Scene, random: &mut TestRng) -> Vec<usize> {
    let mut scene = scene.clone();
    let take_off = random.random_range(1..62);
    let mut frame = 1;
    for hold in [take_off + random.random_range(0..40), random.random_range(1..30), 150] {
        let key = [Some(Key::Left), Some(Key::Right), None][random.random_range(0..if frame == 1 { 2 } else { 3 })];
        scene.keys.extend(key.map(|key| KeyPress { key, frame, hold }));
        frame += hold;
    }
    let hold = random.random_range(1..40);
    scene.keys.push(KeyPress { key: Key::Jump, frame: take_off, hold });
    if scene.settings.air_jumps > 0 {
        scene.keys.push(KeyPress { key: Key::Jump, frame: take_off + hold + random.random_range(1..30), hold: 40 });
    }
    scene.settings.frames = take_off + 110;
    let history = run(scene.clone(), discrete());
    let mut has_jumped = false;
    for (before, state) in history.track(0).zip(history.track(0).skip(1)) {
        let is_jump = state.body.jump.outcome.is_jump();
        // The probe allows a jump from a few pixels above another platform, with no landing before it.
        let is_from_elsewhere = before.on_platform && (before.body.center.y + 15.0 - LEVEL).abs() > TOLERANCE;
        if is_jump && (is_from_elsewhere || has_jumped && state.body.jump.air_jumps_used == 0) {
            break;
        }
        has_jumped |= is_jump;
        let platforms = under(&scene, state.body.center, 15.0);
        if state.on_platform
            && state.body.change.y == 0.0
            && !platforms.is_empty()
            && (has_jumped || !platforms.contains(&0))
        {
            return platforms;
        }
    }
    Vec::new()
}

#[test]
fn little_that_random_keys_reach_is_missed() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[15; 32]);
    let (mut reached, mut missed) = (0, Vec::new());
    for case in 0..18 {
        let scene = random_scene(&mut random);
        let found = searched(&scene, discrete()).platforms();
        let by_force: BTreeSet<usize> = (0..300).flat_map(|_| try_random_keys(&scene, &mut random)).collect();
        for platform in by_force.into_iter().filter(|platform| *platform != 0) {
            reached += 1;
            missed.extend((!found.contains(&platform)).then_some((case, platform)));
        }
    }
    assert!(reached > 50 && missed.len() * 50 <= reached, "{missed:?} of {reached}");
}
