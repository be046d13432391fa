//! Which keys are down on which frame.

use std::ops::Range;

use crate::scene::{Key, KeyPress, Scene};

/// What the keys ask of a player on one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keys {
    /// Right minus left.
    pub direction: f64,
    pub arrows_changed: bool,
    /// Jump went down on this frame.
    pub jump_pressed: bool,
    /// Jump came up on this frame.
    pub jump_released: bool,
}

#[derive(Clone, Debug)]
pub struct Tape {
    /// For each key, the stretches of frames it is held: sorted, and never touching.
    stretches: [Vec<Range<u32>>; 3],
    /// The scene's last frame. A key that is held until then stays down in a run that goes on.
    pub(super) last_frame: u32,
}

impl Tape {
    pub fn new(scene: &Scene) -> Tape {
        let mut presses = scene.keys.clone();
        presses.sort_by_key(|press| press.frame);
        let mut tape = Tape { stretches: Default::default(), last_frame: scene.settings.frames };
        for press in presses {
            tape.add(press);
        }
        tape
    }

    /// The press must start no earlier than any before it.
    pub fn add(&mut self, KeyPress { key, frame, hold }: KeyPress) {
        let stretches = &mut self.stretches[key as usize];
        match stretches.last_mut() {
            Some(last) if frame <= last.end => last.end = last.end.max(frame + hold),
            _ => stretches.push(frame..frame + hold),
        }
    }

    pub fn is_held(&self, key: Key, frame: u32) -> bool {
        let stretches = &self.stretches[key as usize];
        let first_not_over = stretches.partition_point(|held| held.end <= frame);
        let stays_down = stretches[..first_not_over].last().is_some_and(|held| held.end == self.last_frame + 1);
        stays_down || stretches.get(first_not_over).is_some_and(|held| held.contains(&frame))
    }

    pub fn at(&self, frame: u32) -> Keys {
        let before = frame.saturating_sub(1);
        let arrows = |frame| [Key::Left, Key::Right].map(|key| f64::from(self.is_held(key, frame)));
        let [left, right] = arrows(frame);
        let jump_is_held = self.is_held(Key::Jump, frame);
        let jump_was_held = self.is_held(Key::Jump, before);
        Keys {
            direction: right - left,
            arrows_changed: [left, right] != arrows(before),
            jump_pressed: jump_is_held && !jump_was_held,
            jump_released: jump_was_held && !jump_is_held,
        }
    }
}

/// Holds a key on a frame after all of `presses`, by lengthening its last press if that reaches so far.
pub fn hold_key(presses: &mut Vec<KeyPress>, key: Key, frame: u32) {
    match presses.iter_mut().rfind(|press| press.key == key) {
        Some(press) if press.frame + press.hold == frame => press.hold += 1,
        _ => presses.push(KeyPress { key, frame, hold: 1 }),
    }
}
