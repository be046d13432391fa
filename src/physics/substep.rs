//! The discrete passes, repeated in equal steps no longer than `max_step`.

use super::motion::{Mover, Status};
use super::{Limit, discrete};
use crate::geometry::{Axis, DVec2, TOLERANCE};
use crate::scene::limits;

pub(super) fn advance(mover: &mut Mover<'_>, travel: DVec2, max_step: f64) -> Result<(), Limit> {
    // Without the tolerance, 2.1 px in steps of 0.7 would come to four steps.
    let needed = ((travel.abs().max_element() - TOLERANCE) / max_step).ceil().max(1.0);
    if needed > f64::from(limits::SUB_STEPS) {
        return Err(Limit::SubSteps { needed });
    }
    mover.motion.steps = needed as u32;
    let start = mover.body.center;
    let first_stride = travel / needed;
    let mut stride = first_stride;
    let mut unhindered = [true; 2];
    for step in 1..=mover.motion.steps {
        discrete::both_passes(mover, &mut stride, step);
        if mover.body.status != Status::Moving {
            break;
        }
        // Measured from the start, so that thousands of steps gather no rounding error.
        for axis in Axis::BOTH {
            unhindered[axis as usize] &= stride[axis] == first_stride[axis];
            if unhindered[axis as usize] {
                mover.body.center[axis] = start[axis] + travel[axis] * (f64::from(step) / needed);
            }
        }
    }
    Ok(())
}
