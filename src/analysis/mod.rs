//! What finished runs mean: where lanes part, and each lane's verdict in plain words.

mod diagnose;
mod framing;
mod story;

pub use diagnose::{Diagnosis, Printout, Sample, diagnose};
pub use framing::{Framing, framing};
pub use story::{Story, Tone, approach, story};

use crate::run::{History, SpriteState};

/// The first frame on which any sprite's state differs between lanes.
pub fn first_disagreement(runs: &[History]) -> Option<u32> {
    /// Pixels. Lanes that reach one place by different sums are not in disagreement.
    const SAME: f64 = 1e-6;
    let agree = |(a, b): (&SpriteState, &SpriteState)| {
        let (a, b) = (a.body, b.body);
        a.status == b.status && a.center.abs_diff_eq(b.center, SAME) && a.change.abs_diff_eq(b.change, SAME)
    };
    let (first, others) = runs.split_first()?;
    let shared_frames = runs.iter().map(History::last_frame).min()?;
    (1..=shared_frames).find(|&frame| {
        others.iter().any(|other| !first.frame(frame).sprites.iter().zip(other.frame(frame).sprites).all(agree))
    })
}
