//! A scene's key presses as the changes that a keyboard would report.

use std::collections::BTreeSet;

use minijinja::Value;

use super::rows;
use crate::code::options::Options;
use crate::scene::{Key, KeyPress, Scene, Setting};

/// Rows of a frame, a field of Java's `Keys` and its new value, up to the scene's last frame.
pub(super) fn changes(scene: &Scene, options: &Options) -> Value {
    let (presses, last_frame) = (&scene.keys, scene.settings.frames);
    let cuts_jumps = options.has_keys && options.settings.contains(&Setting::JumpCut);
    let end = |press: &KeyPress| press.frame.saturating_add(press.hold);
    let held = |frame: u32| {
        [Key::Left, Key::Right, Key::Jump]
            .map(|key| presses.iter().any(|press| press.key == key && (press.frame..end(press)).contains(&frame)))
    };
    let frames: BTreeSet<u32> = presses.iter().flat_map(|press| [press.frame, end(press)]).collect();
    let mut changes = Vec::new();
    for frame in frames.into_iter().filter(|frame| (1..=last_frame).contains(frame)) {
        let ([was_left, was_right, was_jump], [left, right, jump]) = (held(frame - 1), held(frame));
        let fields = [
            (left != was_left, "left", left),
            (right != was_right, "right", right),
            // Both arrows at once leave the direction at 0, so the program would not notice them.
            (
                !options.accelerates && left == right && was_left == was_right && left != was_left,
                "arrows_changed",
                true,
            ),
            (cuts_jumps && jump != was_jump, "space", jump),
            (jump && !was_jump, "jump_pressed", true),
        ];
        changes.extend(fields.into_iter().filter(|(changed, ..)| *changed).map(|(_, field, to)| (frame, field, to)));
    }
    rows(changes, |(frame, field, to)| [frame.into(), field.into(), to.to_string().into()])
}
