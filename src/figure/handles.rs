//! The selected item's outline, and the handles that resize it and aim its velocity.

use super::canvas::Canvas;
use super::{Ink, Layer, Layers, Lens, Stage};
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::scene::{Item, Sprite};

/// For scenes whose moves are small beside the sprite.
pub(super) const LONG_ARROWS: f64 = 4.0;

impl Layers {
    /// World pixels of arrow for each pixel per frame.
    pub fn arrow_length(self, dt: f64) -> f64 {
        dt * if self.has(Layer::LongArrows) { LONG_ARROWS } else { 1.0 }
    }
}

/// At the tip of the arrow, or parked beside the sprite while the tip is within it.
pub fn velocity_handle(sprite: &Sprite, arrow_length: f64, lens: &Lens) -> DVec2 {
    let (bounds, tip) = (sprite.place.bounds(), sprite.place.center() + sprite.change * arrow_length);
    if bounds.contains(tip) { dvec2(bounds.max.x + 24.0 / lens.scale, bounds.center().y) } else { tip }
}

pub(super) fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, item: Item) {
    let scene = stage.world.scene();
    let Aabb { min, max } = scene.place(item).bounds();
    let point = DVec2::splat(1.0 / canvas.lens.scale);
    canvas.outline(Aabb { min, max }.grown(point * 2.0), Ink::ChangeX.pen(2.0));
    for corner in [min, max, dvec2(min.x, max.y), dvec2(max.x, min.y)] {
        let handle = Aabb::from_center(corner, point * 4.0);
        canvas.fill(handle, Ink::Paper.at(1.0));
        canvas.outline(handle, Ink::ChangeX.pen(1.5));
    }
    if let Item::Sprite(index) = item {
        let sprite = &scene.sprites[index];
        let handle = velocity_handle(sprite, stage.layers.arrow_length(scene.dt), &canvas.lens);
        canvas.line(sprite.place.center(), handle, Ink::Muted.pen(1.0).dashed());
        canvas.dot(handle, 7.0, Ink::ChangeX.at(1.0));
        canvas.dot(handle, 4.5, Ink::Paper.at(1.0));
        canvas.keep_clear(Aabb::from_center(handle, point * 8.0), 1.0);
    }
}
