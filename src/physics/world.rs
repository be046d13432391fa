//! A scene made ready to run.

use super::platforms::Platforms;
use super::tape::Tape;
use crate::scene::{Param, Problem, Scene};

#[derive(Clone, Debug)]
pub struct World {
    scene: Scene,
    pub(super) platforms: Platforms,
    tape: Tape,
}

impl World {
    pub fn new(scene: Scene) -> World {
        World { platforms: Platforms::new(&scene.platforms), tape: Tape::new(&scene.keys), scene }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn set(&mut self, param: Param, value: f64) -> Result<(), Problem> {
        self.scene.set(param, value)?;
        if matches!(param, Param::Platform(..)) {
            self.platforms = Platforms::new(&self.scene.platforms);
        }
        Ok(())
    }
}
