//! Correct games are hardly ever accused. It cannot be never: a respawn just under a floor leaves the same frames as a
//! fall through it, and without lines a pause under a ceiling leaves the same as hanging there.

use glam::dvec2;

use super::toy::{Witness, frames_around};
use super::{random_game, seeds};
use crate::base::geometry::Aabb;
use crate::my_game::judge::Judgement;
use crate::my_game::judge::{Symptom, SymptomKind};
use crate::my_game::track::{Solid, SolidKind, Track, TrackFrame};

/// Of 2,000 games.
const MOST_ACCUSED: usize = 2;

/// `symptoms` gives all that the game is accused of, each with the way in which it was seen.
#[track_caller]
fn assert_hardly_ever_accused(symptoms: impl Fn(&Track) -> Vec<(String, Symptom)>) {
    let mut accused = Vec::new();
    for seed in seeds(2_000) {
        let (style, game) = random_game(seed);
        if let Some((how, symptom)) = symptoms(&game.track).first() {
            let frames = frames_around(&game.track, symptom.frame);
            accused
                .push(format!("seed {seed} {how}: {} {}\n  {style:?}\n{frames}", symptom.headline, symptom.evidence));
        }
    }
    let games = seeds(2_000).len();
    println!("{}\n{} of {games} games were accused", accused.join("\n"), accused.len());
    assert!(accused.len() * 2_000 <= MOST_ACCUSED * games);
}

#[test]
fn correct_games_are_hardly_ever_accused_however_they_are_seen() {
    assert_hardly_ever_accused(|track| {
        let first = |witness: Witness| {
            Some((format!("{witness:?}"), Judgement::of(&witness.sees(track)).symptoms.into_iter().next()?))
        };
        Witness::ALL.into_iter().filter_map(first).collect()
    });
}

#[test]
fn nor_are_they_with_frames_left_out() {
    assert_hardly_ever_accused(|track| {
        let first = |every: u32| {
            let mut track = Witness::Printout.sees(track);
            track.frames.retain(|frame| frame.number % every != 1);
            Some((format!("without one frame in {every}"), Judgement::of(&track).symptoms.into_iter().next()?))
        };
        [2, 7].into_iter().filter_map(first).collect()
    });
}

#[test]
fn a_lift_that_presses_the_player_into_the_floor_is_no_missing_snap() {
    let depths = [0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0, 0.0, 0.0];
    let at = |top: f64, height: f64| Aabb::from_corner(dvec2(0.0, top), dvec2(40.0, height));
    let frame = |(number, depth): (u32, f64)| TrackFrame {
        number,
        bounds: at(20.0 + depth, 80.0),
        velocity: [None; 2],
        moves: Vec::new(),
        keys: None,
        is_fresh_start: false,
    };
    let solid = |name: &str, places| Solid { name: name.to_owned(), kind: SolidKind::Box, places };
    let mut track = Track {
        frames: (0..).zip(depths).map(frame).collect(),
        solids: vec![solid("floor", vec![(0, Some(at(100.0, 50.0)))])],
        knows_position: [true; 2],
        rounding: 0.0,
    };
    assert_eq!(Judgement::of(&track).symptoms[0].kind, SymptomKind::Inside);

    let places = (0..).zip(depths).map(|(number, depth)| (number, Some(at(depth, 20.0))));
    track.solids.push(solid("lift", places.collect()));
    assert_eq!(Judgement::of(&track).symptoms, []);
}

#[test]
fn a_measured_dt_loses_no_fractions_and_a_respawn_behind_a_far_wall_is_no_tunnelling() {
    for seed in [91_248, 92_462, 94_973, 102_005, 102_117, 103_494] {
        let track = Witness::Recorder.sees(&random_game(seed).1.track);
        assert!(Judgement::of(&track).symptoms.is_empty(), "{seed}");
    }
}
