//! The frames on which the game acted on its keys.

use super::{Changes, value_at};
use crate::geometry::DVec2;
use crate::track::{GameKeys, TrackFrame};

/// A game that reads its keys after it moves acts on them a frame late.
const LAGS: [usize; 2] = [0, 1];

/// For each frame, whether something is so.
type Flags = Vec<bool>;

pub(super) fn fill(keys: &Changes<GameKeys>, frames: &mut [TrackFrame]) {
    if keys.is_empty() {
        return;
    }
    let held = |is_down: fn(&GameKeys) -> bool| -> Flags {
        frames.iter().map(|frame| value_at(keys, frame.number).is_some_and(is_down)).collect()
    };
    let (left, right, jump) = (held(|keys| keys.left), held(|keys| keys.right), held(|keys| keys.jump));
    let moves = moves(frames);
    let going = |way: f64| -> Flags { moves.iter().map(|by| by.x * way > 0.0).collect() };
    let (lefts, rights, take_offs) = (going(-1.0), going(1.0), take_offs(frames));

    let starts = |held: &Flags, way: &Flags, lag| together(&onsets(held), &onsets(way), lag);
    let walk_lag = likeliest_lag(|lag| starts(&left, &lefts, lag) + starts(&right, &rights, lag));
    let jump_lag = likeliest_lag(|lag| together(&onsets(&jump), &take_offs, lag));
    for (index, frame) in frames.iter_mut().enumerate() {
        let at = |held: &Flags, lag| index.checked_sub(lag).is_some_and(|index| held[index]);
        frame.keys =
            Some(GameKeys { left: at(&left, walk_lag), right: at(&right, walk_lag), jump: at(&jump, jump_lag) });
    }
}

fn moves(frames: &[TrackFrame]) -> Vec<DVec2> {
    let feet = |frame: &TrackFrame| frame.bounds.center().with_y(frame.bounds.max.y);
    let by = |pair: &[TrackFrame]| if pair[1].is_fresh_start { DVec2::ZERO } else { feet(&pair[1]) - feet(&pair[0]) };
    std::iter::once(DVec2::ZERO).chain(frames.windows(2).map(by)).collect()
}

/// The frames on which the player suddenly rose faster.
pub(super) fn take_offs(frames: &[TrackFrame]) -> Flags {
    /// Pixels per frame: more than cutting to whole pixels can account for.
    const SUDDEN: f64 = 1.5;
    let moves = moves(frames);
    let rose = moves.windows(2).map(|pair| pair[1].y < pair[0].y.min(0.0) - SUDDEN);
    std::iter::once(false).chain(rose).collect()
}

fn onsets(flags: &Flags) -> Flags {
    std::iter::once(false).chain(flags.windows(2).map(|pair| pair[1] && !pair[0])).collect()
}

/// On how many frames `effect` is so, `lag` frames after `cause`.
fn together(cause: &Flags, effect: &Flags, lag: usize) -> usize {
    cause.iter().zip(effect.iter().skip(lag)).filter(|(cause, effect)| **cause && **effect).count()
}

fn likeliest_lag(score: impl Fn(usize) -> usize) -> usize {
    LAGS.into_iter().rev().max_by_key(|lag| score(*lag)).unwrap_or(0)
}
