//! The collision log: every frame on which something happened between a sprite and something else.

use crate::base::geometry::{Axis, TOLERANCE};
use crate::physics::Hit;
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Item, Lane, Response, Scene};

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

/// The entries are in order of frame, then lane, then sprite. A sprite that only goes on leaning on what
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
                let fresh = fresh_hits(scene, run, sprite, frame)
                    .filter(|hit| verdict == Verdict::Hit || hit.with != culprit)
                    .filter(|hit| !is_listed_by_the_other(scene, sprite, hit.with));
                log.extend(fresh.map(|hit| entry(hit.with, Some(hit.time), Verdict::Hit)));
            }
        }
    }
    log.sort_by_key(|entry| entry.frame);
    log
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

/// A hit between sprites is listed once, under the hitter.
fn is_listed_by_the_other(scene: &Scene, sprite: usize, with: Item) -> bool {
    let hits = |hitter: usize, target: usize| {
        scene.sprites[target].group.as_ref().is_some_and(|group| scene.sprites[hitter].hits.contains(group))
    };
    matches!(with, Item::Sprite(other) if !hits(sprite, other))
}

#[cfg(feature = "gui")]
pub fn log_csv(scene: &Scene, log: &[LogEntry]) -> Result<Vec<u8>, csv::Error> {
    use crate::base::text::spreadsheet::as_text;
    use crate::base::text::{Named, plain_number};

    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(["frame", "dt", "method", "pitfalls", "sprite", "with", "time", "verdict"])?;
    for entry in log {
        out.write_record([
            entry.frame.to_string(),
            plain_number(scene.dt_at(entry.frame), 9),
            entry.lane.method.name().to_owned(),
            entry.lane.mistakes().map(Named::name).collect::<Vec<_>>().join(" "),
            as_text(&scene.sprites[entry.sprite].name),
            as_text(scene.name(entry.with)),
            entry.time.map(|time| plain_number(time, 9)).unwrap_or_default(),
            entry.verdict.name().to_owned(),
        ])?;
    }
    out.into_inner().map_err(|error| error.into_error().into())
}
