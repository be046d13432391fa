//! A scene made ready to run.

use std::borrow::Cow;
use std::sync::Arc;

use super::moving::Links;
use super::query::PlatformIndex;
use super::tape::{Tape, hold_key};
use crate::base::Problem;
use crate::base::text::Named;
use crate::scene::{Edit, Item, Key, KeyPress, Lane, Method, Param, Scene, Setting};

/// Clones share everything. Changing a setting in one copies its scene, but goes on sharing the grid.
#[derive(Clone, Debug)]
pub struct World {
    scene: Arc<Scene>,
    platforms: Arc<PlatformIndex>,
    links: Arc<Links>,
    tape: Arc<Tape>,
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
            platforms: Arc::new(PlatformIndex::new(&scene.platforms, allows_grid)),
            links: Arc::new(Links::new(&scene.sprites)),
            tape: Arc::new(Tape::new(&scene)),
            has_masks: scene.has_masks(),
            scene: Arc::new(scene),
            allows_grid,
        }
    }

    /// The world with a lane's own settings.
    /// The physics and the listings read every setting from a world, and none from a lane.
    pub fn for_lane(&self, lane: Lane) -> Cow<'_, World> {
        let mut world = Cow::Borrowed(self);
        for (setting, value) in lane.own_settings() {
            // Only more frames than this many sprites allow can be refused. The lane then keeps the scene's.
            let _ = world.to_mut().set(Param::Setting(setting), value);
        }
        world
    }

    pub fn allows_grid(&self) -> bool {
        self.allows_grid
    }

    /// The width of the grid's cells, if a grid is in use.
    pub fn cell_size(&self) -> Option<f64> {
        self.platforms.cell_size()
    }

    pub(super) fn platform_index(&self) -> &PlatformIndex {
        &self.platforms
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
        let scene = Arc::make_mut(&mut self.scene);
        let frame = scene.settings.frames + 1;
        scene.set(Param::Setting(Setting::Frames), frame.into())?;
        Arc::make_mut(&mut self.tape).last_frame = frame;
        for key in down {
            hold_key(&mut scene.keys, key, frame);
            Arc::make_mut(&mut self.tape).add(KeyPress { key, frame, hold: 1 });
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Option<Item>, Problem> {
        let scene = Arc::make_mut(&mut self.scene);
        // These are dragged, and a big level's grid takes too long to build again for each move of the pointer.
        let keeps_the_grid = matches!(edit, Edit::Place(Item::Sprite(_), _) | Edit::Keys(_) | Edit::Lags(_));
        let added = scene.edit(edit)?;
        if keeps_the_grid {
            self.tape = Arc::new(Tape::new(scene));
        } else {
            *self = World::with_grid(std::mem::take(scene), self.allows_grid);
        }
        Ok(added)
    }

    pub fn set(&mut self, param: Param, value: f64) -> Result<(), Problem> {
        Arc::make_mut(&mut self.scene).set(param, value)?;
        if param == Param::Setting(Setting::Frames) {
            self.tape = Arc::new(Tape::new(&self.scene));
        }
        if matches!(param, Param::Platform(..)) {
            self.platforms = Arc::new(PlatformIndex::new(&self.scene.platforms, self.allows_grid));
        }
        Ok(())
    }
}
