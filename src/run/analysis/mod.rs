//! What finished runs mean: where lanes part, and each lane's verdict in plain words.

mod effect;
mod goal;
mod log;
#[cfg(feature = "gui")]
mod log_csv;
mod outcome;
mod presses;
mod probe;
mod run_jump;
mod story;

pub use effect::PitfallEffect;
pub use goal::goal_frame;
pub use log::{LogEntry, collision_log};
#[cfg(feature = "gui")]
pub use log_csv::log_csv;
pub use outcome::outcome_frame;
pub use presses::{Press, PressFate, Presses};
pub use probe::Probe;
pub use run_jump::{RunJump, is_from_above};
pub use story::{Story, Tone, approach, story};

use crate::base::geometry::{Axis, TOLERANCE};
use crate::physics::Hit;
use crate::run::{Frame, History, SpriteState};
use crate::scene::{Response, Scene};

/// The first frame on which any sprite's state differs between lanes.
pub fn first_disagreement(runs: &[History]) -> Option<u32> {
    let (first, others) = runs.split_first()?;
    let shared_frames = runs.iter().map(History::last_frame).min()?;
    (1..=shared_frames).find(|&frame| others.iter().any(|other| !frames_agree(first.frame(frame), other.frame(frame))))
}

fn frames_agree(first: Frame<'_>, second: Frame<'_>) -> bool {
    /// Pixels. Lanes that reach one place by different sums are not in disagreement.
    const SAME: f64 = 1e-6;
    let agree = |(a, b): (&SpriteState, &SpriteState)| {
        let (a, b) = (a.body, b.body);
        a.status == b.status && a.center.abs_diff_eq(b.center, SAME) && a.change.abs_diff_eq(b.change, SAME)
    };
    first.sprites.iter().zip(second.sprites).all(agree)
}

/// The hits that are arrivals, not just the sprite leaning on what already held it.
pub fn fresh_hits<'a>(
    scene: &'a Scene,
    run: &'a History,
    sprite: usize,
    frame: u32,
) -> impl Iterator<Item = &'a Hit> + use<'a> {
    let slides = scene.sprites[sprite].on_hit == Response::Slide;
    let (last, this) = (run.frame(frame.saturating_sub(1)), run.frame(frame));
    let (before, after) = (last.sprites[sprite].body, this.sprites[sprite].body);
    this.hits(sprite).iter().filter(move |hit| {
        let stayed = (after.center[hit.axis] - before.center[hit.axis]).abs() <= TOLERANCE;
        let goes_along =
            scene.change(hit.with)[hit.axis] != 0.0 && last.hits(sprite).iter().any(|held| held.with == hit.with);
        let was_held = (hit.axis == Axis::Y && before.change.y == 0.0)
            || last.hits(sprite).iter().any(|held| held.axis == hit.axis);
        !(slides && (stayed || goes_along) && was_held)
    })
}

#[cfg(test)]
mod tests;
