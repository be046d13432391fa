//! The discrete passes, repeated in equal steps no longer than `max_step`.

use super::motion::{Mover, Status};
use super::{Event, Limit, Observer, discrete};
use crate::geometry::{Axis, DVec2, TOLERANCE};
use crate::scene::{Pitfall, limits};

pub(super) fn advance(mover: &mut Mover<'_, impl Observer>, travel: DVec2, max_step: f64) -> Result<(), Limit> {
    let longest = travel.abs().max_element();
    // Without the tolerance, 2.1 px in steps of 0.7 would come to four steps.
    let needed = if mover.lane.has(Pitfall::StepsRoundedDown) {
        ((longest + TOLERANCE) / max_step).floor().max(1.0)
    } else {
        ((longest - TOLERANCE) / max_step).ceil().max(1.0)
    };
    if needed > f64::from(limits::SUB_STEPS) {
        return Err(Limit::SubSteps { needed });
    }
    let steps = needed as u32;
    mover.motion.steps = steps;
    mover.report(|_| Event::CountSteps { travel, steps });
    mover.report(|_| Event::Divide { travel, steps });

    let start = mover.body.center;
    let first_stride = travel / needed;
    let mut stride = first_stride;
    let mut unhindered = [!mover.lane.has(Pitfall::IntRectTruncate) && !mover.lane.has(Pitfall::IntRectRound); 2];
    for step in 1..=steps {
        mover.report(|_| Event::Loop { pass: step, of: steps });
        discrete::both_passes(mover, &mut stride, step);
        if mover.body.status != Status::Moving {
            return Ok(());
        }
        // Measured from the start, so that thousands of steps gather no rounding error.
        for axis in Axis::BOTH {
            unhindered[axis as usize] &= stride[axis] == first_stride[axis];
            if unhindered[axis as usize] {
                mover.body.center[axis] = start[axis] + travel[axis] * (f64::from(step) / needed);
            }
        }
    }
    mover.report(|_| Event::Loop { pass: steps + 1, of: steps });
    Ok(())
}
