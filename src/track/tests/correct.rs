//! Correct games are never accused.

use glam::dvec2;

use super::{assert_none, random_game, seeds};
use crate::geometry::Aabb;
use crate::track::toy::{Witness, frames_around};
use crate::track::{Solid, SolidKind, SymptomKind, Track, TrackFrame};

#[test]
fn random_correct_games_have_no_symptom() {
    let mut faults = Vec::new();
    for seed in seeds(150) {
        let (style, game) = random_game(seed);
        for witness in Witness::ALL {
            if let Some(symptom) = witness.sees(&game.track).symptoms().first() {
                let solid = symptom.solid.map(|solid| game.track.solids[solid].at(symptom.frame));
                let frames = frames_around(&game.track, symptom.frame);
                let (kind, headline, evidence) = (symptom.kind, &symptom.headline, &symptom.evidence);
                faults.push(format!(
                    "seed {seed} {witness:?} {kind:?}: {headline} {evidence}\n  {style:?}\n  {solid:?}\n{frames}"
                ));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn nor_do_they_with_frames_left_out() {
    let mut faults = Vec::new();
    for seed in seeds(30) {
        let (_, game) = random_game(seed);
        for every in [2, 7] {
            let mut track = Witness::Printout.sees(&game.track);
            track.frames.retain(|frame| frame.number % every != 1);
            faults.extend(track.symptoms().first().map(|symptom| format!("seed {seed} gaps {every}: {symptom:?}")));
        }
    }
    assert_none(&faults);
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
    assert_eq!(track.symptoms()[0].kind, SymptomKind::Inside);

    let places = (0..).zip(depths).map(|(number, depth)| (number, Some(at(depth, 20.0))));
    track.solids.push(solid("lift", places.collect()));
    assert_eq!(track.symptoms(), []);
}
