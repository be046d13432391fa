//! The player's keys, and the probe that decides whether it may jump.

use super::motion::Mover;
use super::tape::Keys;
use super::{Event, Observer, Search, Shape, segment};
use crate::geometry::DVec2;
use crate::scene::{Lane, Pitfall, Sprite};

/// Looks `ground_probe` pixels below the feet.
pub fn is_on_platform(search: &Search<'_>, lane: Lane, sprite: &Sprite, center: DVec2) -> bool {
    let reach = search.world.scene().ground_probe;
    match Shape::of(lane.method, sprite) {
        Shape::Center => segment::meets_solid(search, center, DVec2::Y * (sprite.place.size.y / 2.0 + reach)),
        shape @ Shape::Box { .. } => shape.is_inside(search, center + DVec2::Y * reach),
    }
}

pub(super) fn steer(mover: &mut Mover<'_, impl Observer>, sprite: &Sprite, keys: Keys) {
    let scene = mover.search.world.scene();
    mover.report(|_| Event::ArrowsTest(keys.new_direction.is_some()));
    if let Some(direction) = keys.new_direction {
        mover.body.change.x = scene.move_speed * direction;
        mover.report(|_| Event::Walk { direction });
    }
    let must_ask = keys.jump_pressed && !mover.lane.has(Pitfall::JumpAnywhere);
    let on_platform = must_ask.then(|| probe(mover, sprite));
    mover.report(|_| Event::JumpTest { pressed: keys.jump_pressed, on_platform });
    if keys.jump_pressed && on_platform != Some(false) {
        mover.body.change.y = -scene.jump_speed;
        mover.report(|_| Event::Jump);
    }
}

fn probe(mover: &mut Mover<'_, impl Observer>, sprite: &Sprite) -> bool {
    let (search, shape, center) = (mover.search, mover.shape, mover.body.center);
    let found = is_on_platform(search, mover.lane, sprite, center);
    if shape == Shape::Center {
        mover.report(|_| Event::ProbeLine(found));
        return found;
    }
    mover.body.center.y += search.world.scene().ground_probe;
    mover.report(|_| Event::ProbeDown);
    mover.report(|mover| Event::ProbeLook(shape.inside(search, mover.body.center).map(|(index, _)| index).collect()));
    mover.body.center = center;
    mover.report(|_| Event::ProbeUp);
    found
}
