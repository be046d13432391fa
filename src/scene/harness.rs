//! How a lab calls a student's function. A scene that has a harness runs its code that way, and not as a listing.

use crate::base::text::named_enum;

#[derive(Clone, Debug, PartialEq)]
pub struct Harness {
    /// Definitions that the student's code may use. Its own win.
    pub given: String,
    /// The names that the function may have, the usual one first.
    pub names: Vec<String>,
    pub takes: Vec<Argument>,
}

named_enum! {
    /// What a lab's function is given, from the scene's first sprite, its platforms and its keys.
    pub enum Argument {
        Sprite = "sprite",
        /// A list of every platform, as sprites.
        Walls = "walls",
        /// The first sprite's box: a `pygame.Rect` in Python, and a sprite in Processing.
        Box = "box",
        /// The first platform's box, in the same way.
        WallBox = "wall-box",
        /// The centre before and after the frame's move, and that move, each as a `PVector` or a `pygame.Vector2`.
        Start = "start",
        End = "end",
        Velocity = "velocity",
        /// Right minus left: −1, 0 or 1.
        Direction = "direction",
        /// Whether jump has just gone down.
        Jump = "jump",
    }
}
