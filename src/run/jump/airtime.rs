//! When a jump is over, and the jumps that a run really makes with its own keys and platforms.

use crate::base::geometry::{TOLERANCE, tidy};
use crate::physics::{Hit, JumpKind, JumpOutcome};
use crate::run::History;

/// A jump's airtime ends with the first frame on which it lands, or is back at the level that it left.
/// `drop` is how far below that level the frame ends, in pixels.
pub(super) fn ends_airtime(drop: f64, has_landed: bool) -> bool {
    has_landed || drop >= -TOLERANCE
}

/// The airtime of the sprite's first jump, in frames. `None` if it makes none, or the run ends first.
pub fn first_airtime(run: &History, sprite: usize) -> Option<u32> {
    let take_off = (1..=run.last_frame()).find(|frame| run.state(*frame, sprite).body.jump.outcome.is_jump())?;
    let start = take_off - 1;
    let y = |frame: u32| run.state(frame, sprite).body.center.y;
    let is_over = |frame: &u32| ends_airtime(y(*frame) - y(start), has_landed(run, sprite, *frame));
    (take_off..=run.last_frame()).find(is_over).map(|end| end - start)
}

/// Whether the frame ends on the ground. One that ends just touching it has no hit, which comes on the next.
fn has_landed(run: &History, sprite: usize, frame: u32) -> bool {
    let is_held_up = |frame| frame <= run.last_frame() && run.frame(frame).hits(sprite).iter().any(Hit::is_from_above);
    let next = frame + 1;
    is_held_up(frame)
        || (is_held_up(next) && !takes_off(run, sprite, next) && run.drop_on(next, sprite).abs() <= TOLERANCE)
}

/// One jump of a run, from leaving the ground to being back on it, with any air jumps on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunJump {
    /// The last frame before the jump.
    pub start: u32,
    /// The first frame at the full height, if the sprite has begun to fall since.
    pub peak: Option<u32>,
    /// In pixels.
    pub height: f64,
    pub landing: Option<u32>,
    /// The landing, or else the last frame that belongs to the jump.
    pub end: u32,
}

impl RunJump {
    /// The jump that is under way on `frame`, or else the nearest that is at most `within` frames away.
    pub fn near(run: &History, sprite: usize, frame: u32, within: u32) -> Option<RunJump> {
        let takes_off = |frame: &u32| takes_off(run, sprite, *frame);
        let latest = (1..=frame).rfind(takes_off);
        let next = (frame + 1..=frame.saturating_add(within).min(run.last_frame())).find(takes_off);
        let distance = |jump: &RunJump| frame.saturating_sub(jump.end) + jump.start.saturating_sub(frame);
        let jumps = [latest, next].into_iter().flatten().map(|take_off| RunJump::from(run, sprite, take_off));
        jumps.filter(|jump| distance(jump) <= within).min_by_key(distance)
    }

    fn from(run: &History, sprite: usize, take_off: u32) -> RunJump {
        let start = take_off - 1;
        let y = |frame: u32| run.state(frame, sprite).body.center.y;
        let mut jump = RunJump { start, peak: None, height: 0.0, landing: None, end: take_off };
        let mut highest = start;
        for frame in take_off..=run.last_frame() {
            if frame > take_off && takes_off(run, sprite, frame) {
                // It jumps again, from the ground or from within the probe's reach of it.
                jump.landing = run.state(frame - 1, sprite).on_platform.then_some(frame - 1);
                break;
            }
            jump.end = frame;
            if y(frame) < y(highest) - TOLERANCE {
                highest = frame;
            }
            if has_landed(run, sprite, frame) {
                jump.landing = Some(frame);
                break;
            }
        }
        jump.height = tidy(y(start) - y(highest));
        jump.peak = (highest > start && (highest < jump.end || jump.landing.is_some())).then_some(highest);
        jump
    }
}

fn takes_off(run: &History, sprite: usize, frame: u32) -> bool {
    matches!(run.state(frame, sprite).body.jump.outcome, JumpOutcome::Jumped(kind) if kind != JumpKind::Air)
}
