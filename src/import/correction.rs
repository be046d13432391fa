//! Changes what is solid in a level, and keeps all that the user has made of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layout::SolidChoice;
use super::{Level, assemble};
use crate::scene::{Platform, Problem, Scene, limits};

/// A level with one entry of its legend switched, and the scene that the file alone gives before and after.
pub struct Correction {
    pub level: Level,
    before: Scene,
    after: Scene,
}

impl Level {
    /// Switches one entry of the legend between solid and not.
    pub fn corrected(&self, entry: usize) -> Result<Correction, Problem> {
        let mut solid = self.solid();
        let choice = SolidChoice { solid: solid.clone(), reason: self.reason };
        let (before, _) = assemble(Arc::clone(&self.source), Arc::clone(&self.layout), &choice)?;
        let switch =
            solid.get_mut(entry).ok_or_else(|| Problem::new("the legend has no such entry", "Pick one it lists."))?;
        *switch = !*switch;
        let (after, level) = self.with_solid(solid)?;
        Ok(Correction { level, before, after })
    }
}

impl Correction {
    /// Changes only what is still as the file gave it. Settings, keys and whatever was built or moved all stay.
    pub fn apply_to(&self, scene: &mut Scene) -> Result<(), Problem> {
        let (before, after) = (&self.before, &self.after);
        let platforms = self.platforms_for(scene);
        limits::check_count("platform", platforms.len(), limits::PLATFORMS)?;
        scene.platforms = platforms;
        if scene.about == before.about {
            scene.about.clone_from(&after.about);
        }
        // The player was stood on what is solid, and may now be in a wall or in the air.
        if let Some(player) = scene.sprites.iter_mut().find(|sprite| sprite.place == before.sprites[0].place) {
            player.place = after.sprites[0].place;
            scene.view.area = after.view.area;
        }
        Ok(())
    }

    fn platforms_for(&self, scene: &Scene) -> Vec<Platform> {
        if scene.platforms == self.before.platforms {
            return self.after.platforms.clone();
        }
        let before: BTreeSet<_> = self.before.platforms.iter().map(identity).collect();
        let after: BTreeSet<_> = self.after.platforms.iter().map(identity).collect();
        let own: BTreeSet<_> = scene.platforms.iter().map(identity).collect();
        let is_dropped =
            |platform: &Platform| before.contains(&identity(platform)) && !after.contains(&identity(platform));
        let is_new = |platform: &Platform| !before.contains(&identity(platform)) && !own.contains(&identity(platform));
        let kept = scene.platforms.iter().filter(|platform| !is_dropped(platform));
        kept.chain(self.after.platforms.iter().filter(|platform| is_new(platform))).cloned().collect()
    }
}

/// Objects of a Tiled map may share a name, so it takes the box as well to tell a platform.
fn identity(platform: &Platform) -> (&str, [u64; 4]) {
    let bounds = platform.place.bounds();
    (&platform.name, [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(f64::to_bits))
}
