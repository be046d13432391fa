//! Looks for each symptom. A false accusation is worse than silence, so each rule lists what else its sign could be.

mod fraction_lost;
mod inside;
mod lifted;
mod snagged;
mod speed_builds_up;
mod stuck_to_ceiling;
mod stuck_to_wall;
mod tunnelled;

use std::ops::Range;

use super::inspection::Inspection;
use super::nearby::solids_near;
use super::{Habits, Symptom, SymptomKind};
use crate::base::geometry::Axis;
use crate::base::text::{count, plain_number};
use crate::my_game::track::Track;
use crate::scene::{Lane, Method};

/// Of one kind, no more than this many are listed.
const MOST_REPEATS: usize = 3;
/// A repeat within this many frames of the last one's end is part of the same event.
const SAME_EVENT: u32 = 60;

impl Track {
    /// By frame.
    pub fn symptoms(&self) -> Vec<Symptom> {
        let seen = Inspection::new(self);
        let habits = Habits::measure(&seen);
        let overlaps = inside::Overlaps::find(&seen, &habits);
        let lifts = lifted::find(&seen, &habits);
        // Going up through a wall of tiles is also inside it, and through it.
        let is_lift = |symptom: &Symptom| lifts.iter().any(|lift| lift.frame.abs_diff(symptom.frame) <= 2);
        let mut others = [tunnelled::find(&seen, &habits, &overlaps), inside::find(&seen, &habits, &overlaps)];
        for symptoms in &mut others {
            symptoms.retain(|symptom| !is_lift(symptom));
        }
        let rest = [
            lifts,
            stuck_to_ceiling::find(&seen, &habits),
            stuck_to_wall::find(&seen, &habits),
            snagged::find(&seen, &habits),
            Vec::from_iter(fraction_lost::find(&seen, &habits)),
            Vec::from_iter(speed_builds_up::find(&seen, &habits)),
        ];
        let mut symptoms: Vec<Symptom> = others.into_iter().chain(rest).flat_map(without_repeats).collect();
        symptoms.sort_by_key(|symptom| symptom.frame);
        symptoms
    }

    /// What to say when no symptom is seen. Most bugs have none of these symptoms, so it is never an all-clear.
    pub fn what_was_not_seen(&self) -> String {
        format!(
            "Framestep knows only a few symptoms, and saw none. It misses any other bug. {}",
            self.what_was_checked()
        )
    }

    /// A sentence on what was looked for, and on what could not be for want of numbers.
    pub fn what_was_checked(&self) -> String {
        let [knows_x, knows_y] = self.knows_position;
        if !knows_x && !knows_y {
            return "No symptom could be looked for, since that takes the player's position.".to_owned();
        }
        if !self.frames.windows(2).any(|pair| pair[1].number.abs_diff(pair[0].number) == 1) {
            return "No symptom could be looked for, since that takes frames that follow one another.".to_owned();
        }
        let has_speed = |axis: usize| {
            self.knows_position[axis]
                && self
                    .frames
                    .iter()
                    .any(|frame| frame.velocity[axis].is_some() || frame.moves.iter().any(|made| made.asked.is_some()))
        };
        // Against the wrong level there may be solids, and none that the player meets.
        let solids = (solids_near(self).iter().any(|near| !near.is_empty()), "a solid near the player");
        let (x, y) = ((knows_x, "x"), (knows_y, "y"));
        let checks: [(&str, &[(bool, &str)]); 8] = [
            ("going through a solid", &[solids]),
            ("sinking into one", &[solids]),
            ("popping up a wall", &[solids, x, y]),
            ("hanging under a ceiling", &[solids, y]),
            ("sticking to a wall", &[solids, x, y]),
            ("catching on a seam", &[solids, x, y]),
            ("lost fractions", &[(has_speed(0) || has_speed(1), "a velocity")]),
            ("speed that builds up", &[solids, y, (has_speed(1) || !knows_y, "a velocity")]),
        ];
        let (mut made, mut left_out, mut wanted) = (Vec::new(), Vec::new(), Vec::new());
        for (check, needs) in checks {
            match needs.iter().find(|(is_there, _)| !is_there) {
                None => made.push(check),
                Some((_, need)) => {
                    left_out.push(check);
                    if !wanted.contains(need) {
                        wanted.push(need);
                    }
                }
            }
        }
        let checked = format!("Checked {} for {}", count(self.frames.len(), "frame"), listed(&made, "and"));
        let wanted = listed(&wanted, "or");
        match (made.is_empty(), left_out.is_empty()) {
            (true, _) => format!("No symptom could be looked for without {wanted}."),
            (_, true) => format!("{checked}."),
            _ => format!("{checked}; without {wanted}, not for {}.", listed(&left_out, "or")),
        }
    }
}

fn listed(items: &[&str], joint: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The first few events among symptoms of one kind.
fn without_repeats(mut symptoms: Vec<Symptom>) -> Vec<Symptom> {
    symptoms.sort_by_key(|symptom| symptom.frame);
    let mut quiet_from = 0;
    symptoms.retain(|symptom| {
        let is_new = symptom.frame >= quiet_from;
        quiet_from = symptom.frame.saturating_add(symptom.length).saturating_add(SAME_EVENT);
        is_new
    });
    symptoms.truncate(MOST_REPEATS);
    symptoms
}

/// A symptom of these frames, still without its words.
fn blank(seen: &Inspection<'_>, kind: SymptomKind, frames: Range<usize>, axis: Axis, solid: Option<usize>) -> Symptom {
    Symptom {
        kind,
        frame: seen.frame(frames.start).number,
        length: frames.len() as u32,
        axis,
        solid,
        line: seen.last_line(frames.start, axis),
        headline: String::new(),
        evidence: String::new(),
        cure: String::new(),
        cured_lane: None,
    }
}

/// Framestep's plain loop has none of the mistakes, so it is the cure for most.
fn plain_loop(habits: &Habits, words: &'static str) -> Option<(Lane, &'static str)> {
    Some((habits.lane(Method::Discrete), words))
}

/// What a solid is to a player that meets it going this way.
fn surface(axis: Axis, way: f64) -> &'static str {
    match axis {
        Axis::X => "wall",
        Axis::Y if way > 0.0 => "floor",
        Axis::Y => "ceiling",
    }
}

fn direction(axis: Axis, way: f64) -> &'static str {
    [["left", "right"], ["up", "down"]][axis as usize][usize::from(way > 0.0)]
}

/// A length without its sign, as `46 px`.
fn pixels(length: f64) -> String {
    format!("{} px", plain_number(length.abs(), 2))
}
