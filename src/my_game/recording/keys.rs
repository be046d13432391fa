//! What each key does in the game, and the frames on which the game acted on it.

use super::{Changes, Recording, value_at};
use crate::base::geometry::DVec2;
use crate::my_game::track::{GameKeys, TrackFrame};
use crate::scene::Key;

/// The keys that a recording names, each with its usual action. `jump` is any key that the recorder knew to jump.
const KEYS: [(&str, Option<Key>); 16] = [
    ("left", Some(Key::Left)),
    ("right", Some(Key::Right)),
    ("up", Some(Key::Jump)),
    ("down", None),
    ("space", Some(Key::Jump)),
    ("jump", Some(Key::Jump)),
    ("a", Some(Key::Left)),
    ("d", Some(Key::Right)),
    ("w", Some(Key::Jump)),
    ("s", None),
    ("q", None),
    ("z", None),
    ("x", None),
    ("c", None),
    ("j", None),
    ("k", None),
];
const ACTIONS: [Key; 3] = [Key::Left, Key::Right, Key::Jump];
/// A game that reads its keys after it moves acts on them a frame late.
const LAGS: [usize; 2] = [0, 1];
/// A key has an action if at least one press in this many did it. A jump key is often pressed in mid-air.
const PRESSES_PER_EFFECT: usize = 4;

/// For each of [`KEYS`], whether it is down.
pub(super) type KeyStates = [bool; KEYS.len()];
/// For each frame, whether something is so.
type Flags = Vec<bool>;

pub(super) fn held(names: &[String]) -> KeyStates {
    KEYS.map(|(name, _)| names.iter().any(|held| held == name))
}

impl Recording {
    /// The frame on which a key first went down, if it did. It is `None` for a key that recordings do not follow.
    pub fn first_press(&self, name: &str) -> Option<Option<u32>> {
        let key = KEYS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(self.keys.iter().find(|(_, held)| held[key]).map(|(frame, _)| *frame))
    }
}

/// One key of the keyboard, through the recording.
struct Button {
    is_letter: bool,
    usual_action: Option<Key>,
    is_down: Flags,
}

pub(super) fn fill(keys: &Changes<KeyStates>, frames: &mut [TrackFrame]) {
    if keys.is_empty() {
        return;
    }
    let button = |(index, (name, usual_action)): (usize, (&str, _))| {
        let is_down = |frame: &TrackFrame| value_at(keys, frame.number).is_some_and(|held| held[index]);
        Button { is_letter: name.len() == 1, usual_action, is_down: frames.iter().map(is_down).collect() }
    };
    let buttons: Vec<Button> =
        KEYS.into_iter().enumerate().map(button).filter(|button| button.is_down.contains(&true)).collect();
    let moves = moves(frames);
    let take_offs = take_offs(frames);
    let sets_off = |way: f64| onsets(&moves.iter().map(|by| by.x * way > 0.0).collect());
    let (lefts, rights) = (sets_off(-1.0), sets_off(1.0));
    let actions = actions(&buttons, [&lefts, &rights, &take_offs]);
    let [left, right, jump] = ACTIONS.map(|action| -> Flags {
        let own = || buttons.iter().zip(&actions).filter(|(_, own)| **own == Some(action));
        (0..frames.len()).map(|index| own().any(|(button, _)| button.is_down[index])).collect()
    });

    let starts = |held: &Flags, way: &Flags, lag| together(&onsets(held), way, lag);
    let walk_lag = likeliest_lag(|lag| starts(&left, &lefts, lag) + starts(&right, &rights, lag));
    let jump_lag = likeliest_lag(|lag| together(&onsets(&jump), &take_offs, lag));
    for (index, frame) in frames.iter_mut().enumerate() {
        let at = |held: &Flags, lag| index.checked_sub(lag).is_some_and(|index| held[index]);
        frame.keys =
            Some(GameKeys { left: at(&left, walk_lag), right: at(&right, walk_lag), jump: at(&jump, jump_lag) });
    }
}

/// Each button's action. One that never did anything may be broken, and so keeps its usual action if no rival has that.
/// `effects` has the frames on which each of [`ACTIONS`] was done.
fn actions(buttons: &[Button], effects: [&Flags; 3]) -> Vec<Option<Key>> {
    let proven: Vec<Option<Key>> = buttons.iter().map(|button| proven_action(button, buttons, effects)).collect();
    let action = |(button, proven_action): (&Button, &Option<Key>)| {
        // A game walks with the arrows or with letters, so a dead left arrow is no rival of a working right one.
        let is_rival = |(other, action): (&Button, &Option<Key>)| match action {
            None => false,
            Some(Key::Jump) => button.usual_action == Some(Key::Jump),
            Some(_) => button.usual_action != Some(Key::Jump) && other.is_letter != button.is_letter,
        };
        proven_action.or(button.usual_action.filter(|_| !buttons.iter().zip(&proven).any(is_rival)))
    };
    buttons.iter().zip(&proven).map(action).collect()
}

/// The action that most often followed a press. What the usual key for an action can account for proves nothing of
/// another.
fn proven_action(button: &Button, buttons: &[Button], effects: [&Flags; 3]) -> Option<Key> {
    let presses: Vec<usize> = (0..).zip(onsets(&button.is_down)).filter(|(_, is)| *is).map(|(at, _)| at).collect();
    let successes = |(action, effect): (Key, &Flags)| {
        let is_usual = button.usual_action == Some(action);
        let usual_keys = || buttons.iter().filter(|other| other.usual_action == Some(action));
        let is_done = |at: usize| {
            let is_accounted_for = || usual_keys().any(|usual| usual.is_down[at] || usual.is_down[at - 1]);
            effect.get(at) == Some(&true) && (is_usual || !is_accounted_for())
        };
        (presses.iter().filter(|press| LAGS.iter().any(|lag| is_done(*press + lag))).count(), is_usual, action)
    };
    let (count, _, action) =
        ACTIONS.into_iter().zip(effects).map(successes).max_by_key(|(count, usual, _)| (*count, *usual))?;
    (count > 0 && count * PRESSES_PER_EFFECT >= presses.len()).then_some(action)
}

fn moves(frames: &[TrackFrame]) -> Vec<DVec2> {
    let by = |pair: &[TrackFrame]| if pair[1].is_fresh_start { DVec2::ZERO } else { pair[1].feet() - pair[0].feet() };
    std::iter::once(DVec2::ZERO).chain(frames.windows(2).map(by)).collect()
}

/// The frames on which the player suddenly rose faster.
pub(super) fn take_offs(frames: &[TrackFrame]) -> Flags {
    /// A gain in speed, in pixels per frame, that is more than cutting to whole pixels can account for.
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
