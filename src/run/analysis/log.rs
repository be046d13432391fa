//! The collision log: every frame on which something happened between a sprite and something else.

use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Item, Lane, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogEntry {
    pub frame: u32,
    /// Index into the runs given.
    pub run: usize,
    pub lane: Lane,
    pub sprite: usize,
    pub with: Item,
    /// Share of the frame gone at contact. `None` if the method reported no hit on it.
    pub time: Option<f64>,
    pub verdict: Verdict,
}

/// In order of frame, then lane, then sprite. A sprite that only goes on leaning on what
/// already held it, such as a floor, is left out, or it would bury everything else.
pub fn collision_log(scene: &Scene, runs: &[History]) -> Vec<LogEntry> {
    let mut log = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        for sprite in 0..scene.sprites.len() {
            for (frame, state) in (0..).zip(run.track(sprite)) {
                let Some(culprit) = state.ruling.with else {
                    continue;
                };
                let entry =
                    |with, time, verdict| LogEntry { frame, run: index, lane: run.lane(), sprite, with, time, verdict };
                let (verdict, hits) = (state.ruling.verdict, run.frame(frame).hits(sprite));
                if verdict != Verdict::Hit {
                    log.push(entry(culprit, hits.iter().find(|hit| hit.with == culprit).map(|hit| hit.time), verdict));
                }
                let fresh = super::fresh_hits(scene, run, sprite, frame)
                    .filter(|hit| verdict == Verdict::Hit || hit.with != culprit)
                    .filter(|hit| !is_listed_by_the_other(scene, sprite, hit.with));
                log.extend(fresh.map(|hit| entry(hit.with, Some(hit.time), Verdict::Hit)));
            }
        }
    }
    log.sort_by_key(|entry| entry.frame);
    log
}

/// A hit between sprites is listed once, under the hitter.
fn is_listed_by_the_other(scene: &Scene, sprite: usize, with: Item) -> bool {
    let hits = |hitter: usize, target: usize| {
        scene.sprites[target].group.as_ref().is_some_and(|group| scene.sprites[hitter].hits.contains(group))
    };
    matches!(with, Item::Sprite(other) if !hits(sprite, other))
}
