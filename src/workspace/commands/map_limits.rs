//! What the Map would make of some numbers, so that a box can refuse them rather than have them changed.

use crate::map::MapSetup;
use crate::workspace::{Map, view};

impl Map {
    /// The nearest setup that the map can draw, to six places. It is the one that a link to `setup` would open.
    pub fn nearest_allowed(setup: MapSetup) -> MapSetup {
        view::read_setup(&view::write_setup(&setup)).unwrap_or(setup)
    }
}
