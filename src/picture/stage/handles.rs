//! Where things can be taken hold of, and the selected item's outline and handles.

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::canvas::Canvas;
use crate::picture::{Ink, Stage};
use crate::scene::{Item, Scene};

/// A platform's arrow starts under it, clear of its name and of what rides on it.
pub fn arrow_tail(item: Item, bounds: Aabb) -> DVec2 {
    match item {
        Item::Sprite(_) => bounds.center(),
        Item::Platform(_) => bounds.center().with_y(bounds.max.y),
    }
}

/// The velocity's handle: at the tip of the arrow, or parked beside the item while the tip is within it.
pub fn velocity_handle(scene: &Scene, item: Item, arrow_length: f64, scale: f64) -> DVec2 {
    let bounds = scene.place(item).bounds();
    let (tail, aside) = (arrow_tail(item, bounds), 24.0 / scale);
    let tip = tail + scene.change(item) * arrow_length;
    match item {
        _ if !bounds.contains(tip) => tip,
        Item::Sprite(_) => tail.with_x(bounds.max.x + aside),
        Item::Platform(_) => tip + DVec2::Y * aside,
    }
}

pub fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>, item: Item) {
    let scene = stage.scene();
    let Aabb { min, max } = scene.place(item).bounds();
    let point = DVec2::splat(1.0 / canvas.viewport.scale);
    canvas.outline(Aabb { min, max }.grown(point * 2.0), Ink::ChangeX.pen(2.0));
    for corner in [min, max, dvec2(min.x, max.y), dvec2(max.x, min.y)] {
        let handle = Aabb::from_center(corner, point * 4.0);
        canvas.fill(handle, Ink::Paper.at(1.0));
        canvas.outline(handle, Ink::ChangeX.pen(1.5));
    }
    let handle = velocity_handle(scene, item, stage.arrow_length(), canvas.viewport.scale);
    canvas.line(arrow_tail(item, Aabb { min, max }), handle, Ink::Muted.pen(1.0).dashed());
    canvas.ring(handle, [7.0, 4.5], Ink::ChangeX);
    canvas.keep_clear(Aabb::from_center(handle, point * 8.0), 1.0);
}
