//! Correct games are never accused.

use super::{assert_none, random_game, seeds};
use crate::track::toy::{Witness, frames_around};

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
