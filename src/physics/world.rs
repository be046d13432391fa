//! A scene made ready to run.

use super::links::Links;
use super::platforms::Platforms;
use super::tape::Tape;
use crate::scene::{Edit, Item, Key, KeyPress, Method, Param, Problem, Scene, Setting};
use crate::text::Named;

#[derive(Clone, Debug)]
pub struct World {
    scene: Scene,
    pub(super) platforms: Platforms,
    links: Links,
    tape: Tape,
    allows_grid: bool,
    has_masks: bool,
}

impl World {
    pub fn new(scene: Scene) -> World {
        World::with_grid(scene, true)
    }

    /// The grid changes only what a run costs.
    pub fn with_grid(scene: Scene, allows_grid: bool) -> World {
        World {
            platforms: Platforms::new(&scene.platforms, allows_grid),
            links: Links::new(&scene.sprites),
            tape: Tape::new(&scene.keys),
            has_masks: scene.has_masks(),
            scene,
            allows_grid,
        }
    }

    pub fn allows_grid(&self) -> bool {
        self.allows_grid
    }

    /// The width of the grid's cells, if a grid is in use.
    pub fn cell_size(&self) -> Option<f64> {
        self.platforms.grid.as_ref().map(|grid| grid.cell_size)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The methods worth offering: `mask` only where there is one.
    pub fn methods(&self) -> &'static [Method] {
        if self.has_masks { Method::ALL } else { &Method::MAIN }
    }

    pub fn links(&self) -> &Links {
        &self.links
    }

    pub fn has_moving_platforms(&self) -> bool {
        !self.platforms.moving.is_empty()
    }

    pub fn has_one_way_platforms(&self) -> bool {
        self.platforms.has_one_way
    }

    /// Every platform is still and every sprite ignores the others, which takes far less code.
    pub fn is_plain(&self) -> bool {
        !self.has_moving_platforms() && !self.links.any()
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// Lengthens the run by a frame on which these keys are down. No key may lie beyond it yet.
    pub fn add_frame(&mut self, down: impl Iterator<Item = Key>) -> Result<(), Problem> {
        let frame = self.scene.settings.frames + 1;
        self.scene.set(Param::Setting(Setting::Frames), frame.into())?;
        for key in down {
            let press = KeyPress { key, frame, hold: 1 };
            match self
                .scene
                .keys
                .iter_mut()
                .rfind(|held| held.key == key)
                .filter(|held| held.frame + held.hold == frame)
            {
                Some(held) => held.hold += 1,
                None => self.scene.keys.push(press),
            }
            self.tape.add(press);
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Option<Item>, Problem> {
        let added = self.scene.edit(edit)?;
        *self = World::with_grid(std::mem::take(&mut self.scene), self.allows_grid);
        Ok(added)
    }

    pub fn set(&mut self, param: Param, value: f64) -> Result<(), Problem> {
        self.scene.set(param, value)?;
        if matches!(param, Param::Platform(..)) {
            self.platforms = Platforms::new(&self.scene.platforms, self.allows_grid);
        }
        Ok(())
    }
}
