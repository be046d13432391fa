//! The player's falling speed grows while it stands.

use super::{blank, pixels, plain_loop};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::judge::inspection::{EPSILON, Inspection};
use crate::my_game::judge::{Habits, Symptom, SymptomKind};
use crate::my_game::measure::shift;

const FRAMES: usize = 4;
/// A speed that stops growing at this or less does no harm, in pixels per frame.
const HARMLESS: f64 = 5.0;
/// In whole pixels, gravity builds up to about 1 before the floor is met again.
const FLICKER: f64 = 2.0;

/// The build-up is the same on every floor, so only the first is given.
pub(super) fn find(seen: &Inspection<'_>, habits: &Habits) -> Option<Symptom> {
    let grows = |index: usize| {
        seen.is_still(index, Axis::Y)
            && falling_speed(seen, index) > falling_speed(seen, index - 1).max(0.0) + EPSILON
            && seen.floor(index).is_some()
    };
    let stretches = seen.stretches(grows);
    let matters = stretches.iter().find(|stretch| {
        let limit = if stretch.end == seen.indices().end { FLICKER } else { HARMLESS };
        stretch.len() >= FRAMES && falling_speed(seen, stretch.end - 1) > limit
    })?;
    let solid = seen.floor(matters.start).map(|floor| floor.index);
    let mut symptom = blank(seen, SymptomKind::SpeedBuildsUp, matters.clone(), Axis::Y, solid);
    symptom.headline = format!("From frame {} the player's falling speed grew while it stood.", symptom.frame);
    symptom.evidence = format!(
        "In {} on the floor it went from {} a frame to {}, which is how fast it would drop off a ledge.",
        count(matters.len(), "frame"),
        pixels(falling_speed(seen, matters.start)),
        pixels(falling_speed(seen, matters.end - 1)),
    );
    symptom.cure = "Set the y velocity to 0 whenever the player is put back on a floor.".to_owned();
    symptom.cured_lane = plain_loop(habits, "with the speed set to 0");
    Some(symptom)
}

/// The velocity, or else the longest move down that a line made.
fn falling_speed(seen: &Inspection<'_>, index: usize) -> f64 {
    let asked = || seen.frame(index).moves.iter().filter_map(|made| Some(made.asked?.y)).reduce(f64::max);
    let pushed = || seen.line_moves(index).map(|(from, to, _)| shift(&from, &to, Axis::Y)).fold(0.0, f64::max);
    seen.velocity(index, Axis::Y).or_else(asked).unwrap_or_else(pushed)
}
