//! What is drawn on the stage, a file for each kind of thing.

pub mod arrows;
pub mod bodies;
pub mod cost;
pub mod evidence;
pub mod face;
pub mod faint_tiles;
pub mod feel;
pub mod ghosts;
pub mod ground;
pub mod guess;
pub mod handles;
pub mod jump;
pub mod moment;
pub mod overlay;
pub mod reach;
pub mod recorded;
pub mod rulers;
pub mod scenery;
pub mod trail;
