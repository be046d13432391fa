//! The world that a lane with settings of its own runs in.

use std::borrow::Cow;

use crate::physics::World;
use crate::scene::{Lane, Param};

impl World {
    /// The physics and the listings read every setting from the world, and none from the lane.
    pub fn for_lane(&self, lane: Lane) -> Cow<'_, World> {
        let mut world = Cow::Borrowed(self);
        for (setting, value) in lane.own_settings() {
            // Only more frames than this many sprites allow can be refused. The lane then keeps the scene's.
            let _ = world.to_mut().set(Param::Setting(setting), value);
        }
        world
    }
}
