//! Where things can be taken hold of, and the selected item's outline and handles.

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::figure::canvas::Canvas;
use crate::picture::figure::{Ink, Layer, Layers, Stage};
use crate::scene::{Item, Scene};

/// For scenes whose moves are small beside the sprite.
pub const LONG_ARROWS: f64 = 4.0;

impl Layers {
    /// World pixels of arrow for each pixel per frame.
    pub fn arrow_length(self, dt: f64) -> f64 {
        dt * if self.has(Layer::LongArrows) { LONG_ARROWS } else { 1.0 }
    }
}

impl Stage<'_> {
    /// Where the item is at this very moment.
    pub fn drawn_box(&self, item: Item) -> Aabb {
        match item {
            Item::Platform(index) => self.platform_now(index as u32),
            Item::Sprite(index) if index == self.sprite => self.box_at(self.body().center),
            Item::Sprite(_) => self.bounds_of(item, self.frame),
        }
    }

    /// The tips of the velocity arrows that are drawn: the whole velocity's, and then, if it is slanted, those of
    /// `change_x` and `change_y`.
    pub fn arrow_tips(&self) -> Vec<DVec2> {
        let body = self.body();
        let tip = body.center + body.change * self.layers.arrow_length(self.world.scene().settings.dt);
        if !self.shows_arrows() || body.change == DVec2::ZERO {
            Vec::new()
        } else if body.change.x == 0.0 || body.change.y == 0.0 {
            vec![tip]
        } else {
            vec![tip, tip.with_y(body.center.y), tip.with_x(body.center.x)]
        }
    }
}

/// A platform's arrow starts under it, clear of its name and of what rides on it.
pub fn arrow_tail(item: Item, bounds: Aabb) -> DVec2 {
    match item {
        Item::Sprite(_) => bounds.center(),
        Item::Platform(_) => bounds.center().with_y(bounds.max.y),
    }
}

/// At the tip of the arrow, or parked beside the item while the tip is within it.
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
    let scene = stage.world.scene();
    let Aabb { min, max } = scene.place(item).bounds();
    let point = DVec2::splat(1.0 / canvas.viewport.scale);
    canvas.outline(Aabb { min, max }.grown(point * 2.0), Ink::ChangeX.pen(2.0));
    for corner in [min, max, dvec2(min.x, max.y), dvec2(max.x, min.y)] {
        let handle = Aabb::from_center(corner, point * 4.0);
        canvas.fill(handle, Ink::Paper.at(1.0));
        canvas.outline(handle, Ink::ChangeX.pen(1.5));
    }
    let handle = velocity_handle(scene, item, stage.layers.arrow_length(scene.settings.dt), canvas.viewport.scale);
    canvas.line(arrow_tail(item, Aabb { min, max }), handle, Ink::Muted.pen(1.0).dashed());
    canvas.dot(handle, 7.0, Ink::ChangeX.at(1.0));
    canvas.dot(handle, 4.5, Ink::Paper.at(1.0));
    canvas.keep_clear(Aabb::from_center(handle, point * 8.0), 1.0);
}
