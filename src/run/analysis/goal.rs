//! When a scene's goal is reached.

use crate::physics::Shape;
use crate::run::History;
use crate::scene::Scene;

/// The first frame, up to `now`, that ends with this sprite's box overlapping the goal. Only a player has one to
/// reach, or the first sprite of a scene that has no player.
pub fn goal_frame(scene: &Scene, run: &History, sprite: usize, now: u32) -> Option<u32> {
    let goal = scene.view.goal.filter(|_| scene.sprites[sprite].player || sprite == scene.main_sprite())?;
    let shape = Shape::whole(&scene.sprites[sprite]);
    (0..=now.min(run.last_frame())).find(|frame| shape.at(run.state(*frame, sprite).body.center).overlaps(&goal))
}
