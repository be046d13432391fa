//! A character's eyes, which look where it is going. They stay inside its box, and above its centre dot.

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::Ink;
use crate::picture::canvas::Canvas;
use crate::run::History;
use crate::scene::Sprite;

/// Sprites with these names are characters even though no keys steer them.
const CHARACTERS: [&str; 4] = ["player", "sprite", "runner", "enemy"];
/// The smallest head, in screen points. Eyes on anything smaller would look like dirt.
const SMALLEST_HEAD: f64 = 10.0;
/// Frames to look back for the way that a standing sprite last went.
const MEMORY: u32 = 600;

pub fn has_face(sprite: &Sprite) -> bool {
    sprite.mask.is_none() && (sprite.player || CHARACTERS.contains(&sprite.name.as_str()))
}

/// The way that the sprite is going, or else last went across. The future is not used, as it may be a secret.
pub fn gaze(run: &History, sprite: usize, frame: u32, change: DVec2) -> DVec2 {
    let across = |frame: u32| run.state(frame, sprite).body.center.x - run.state(frame - 1, sprite).body.center.x;
    change.try_normalize().unwrap_or_else(|| {
        let last_move = (frame.saturating_sub(MEMORY) + 1..=frame).rev().map(across).find(|by| *by != 0.0);
        DVec2::X * last_move.map_or(1.0, f64::signum)
    })
}

/// Draws the eyes, looking along the unit vector `gaze`.
pub fn draw(canvas: &mut Canvas<'_>, bounds: Aabb, gaze: DVec2) {
    let (head, scale) = (bounds.size().min_element(), canvas.viewport.scale);
    // A head far larger than the stage has eyes that no back end could place.
    if head * scale < SMALLEST_HEAD || head * scale > canvas.viewport.frame.size().max_element() {
        return;
    }
    let radius = head * 0.135;
    let between = dvec2(bounds.center().x + gaze.x * head * 0.1, bounds.min.y + head * 0.26);
    for side in [-1.0, 1.0] {
        let eye = between + DVec2::X * side * head * 0.17;
        canvas.dot(eye, (radius * scale) as f32, Ink::Eye.at(1.0));
        canvas.dot(eye + gaze * radius * 0.42, (radius * scale * 0.56) as f32, Ink::Pupil.at(1.0));
    }
}
