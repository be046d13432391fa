//! The discrete passes, repeated in equal steps no longer than `max_step`.

use smallvec::SmallVec;

use super::mover::{Mover, mark_waypoint, report_all};
use super::{Event, Limit, Observer, discrete, pairs};
use crate::geometry::{Axis, DVec2, TOLERANCE};
use crate::scene::{Pitfall, limits};

pub(super) fn advance(party: &mut [Mover<'_, impl Observer>]) -> Result<(), Limit> {
    let (search, lane) = (party[0].search, party[0].lane);
    let (max_step, (longest, sprite)) = (search.world.scene().settings.max_step, longest_move(party));
    // Without the tolerance, 2.1 px in steps of 0.7 would come to four steps.
    let needed = if lane.has(Pitfall::StepsRoundedDown) {
        ((longest + TOLERANCE) / max_step).floor().max(1.0)
    } else {
        ((longest - TOLERANCE) / max_step).ceil().max(1.0)
    };
    if needed > f64::from(limits::SUB_STEPS) {
        return Err(Limit::SubSteps { sprite, needed });
    }
    let steps = needed as u32;
    report_all(party, |_| Event::CountSteps { longest, steps });
    report_all(party, |mover| Event::Divide { travel: mover.rest, steps });

    let keeps_fractions = !lane.has(Pitfall::IntRectTruncate) && !lane.has(Pitfall::IntRectRound);
    let mut plans: SmallVec<[Plan; 1]> = SmallVec::new();
    for mover in party.iter_mut() {
        plans.push(Plan { start: mover.body.center, travel: mover.pace(), holds: [keeps_fractions; 2] });
        (mover.rest, mover.share) = (mover.rest / needed, 1.0 / needed);
        mover.motion.steps = if mover.is_moving() { steps } else { 1 };
    }
    mark_waypoint(party);
    for step in 1..=steps {
        report_all(party, |_| Event::Loop { pass: step, of: steps });
        discrete::take_step(party, step, steps);
        party
            .iter_mut()
            .zip(&mut plans)
            .filter(|(mover, _)| mover.is_moving())
            .for_each(|(mover, plan)| plan.correct(mover));
        mark_waypoint(party);
        if search.is_spent() || !party.iter().any(Mover::is_moving) {
            return Ok(());
        }
    }
    report_all(party, |_| Event::Loop { pass: steps + 1, of: steps });
    Ok(())
}

/// The longest move on either axis, and whose it is: by itself, or relative to a moving platform
/// or to a sprite that it hits.
fn longest_move(party: &[Mover<'_, impl Observer>]) -> (f64, usize) {
    let mut longest = (0.0, party[0].index);
    for (at, mover) in party.iter().enumerate().filter(|(_, mover)| mover.is_moving()) {
        let platforms = mover.search.moving().map(|index| mover.search.travel(index));
        let sprites = pairs::targets(party, at).map(|target| party[target].pace());
        for other in platforms.chain(sprites).chain([DVec2::ZERO]) {
            let length = mover.path().relative_to(other).abs().max_element();
            if length > longest.0 {
                longest = (length, mover.index);
            }
        }
    }
    longest
}

/// A move measured from its start, so that thousands of steps gather no rounding error.
struct Plan {
    start: DVec2,
    travel: DVec2,
    /// By axis: nothing has turned the sprite aside yet.
    holds: [bool; 2],
}

impl Plan {
    fn correct<O>(&mut self, mover: &mut Mover<'_, O>) {
        let planned = self.start + self.travel * mover.search.time();
        for axis in Axis::BOTH {
            self.holds[axis as usize] &= (planned[axis] - mover.body.center[axis]).abs() <= TOLERANCE / 4.0;
            if self.holds[axis as usize] {
                mover.body.center[axis] = planned[axis];
            }
        }
    }
}
