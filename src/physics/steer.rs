//! The player's keys, and the probe that decides whether it may jump.

use super::mover::Mover;
use super::tape::Keys;
use super::{Event, Observer, Obstacle, Search, Shape, segment};
use crate::geometry::DVec2;
use crate::scene::{Lane, Pitfall, Sprite};

/// Looks `ground_probe` pixels below the feet.
pub fn is_on_platform(search: &Search<'_>, lane: Lane, sprite: &Sprite, center: DVec2) -> bool {
    let reach = search.world.scene().settings.ground_probe;
    match Shape::of(lane.method, sprite) {
        Shape::Center => segment::meets_solid(search, center, DVec2::Y * (sprite.place.size.y / 2.0 + reach)),
        shape => under_probe(search, shape, center).next().is_some(),
    }
}

/// The platforms that a shape with this centre overlaps once it is lowered.
fn under_probe(search: &Search<'_>, shape: Shape<'_>, center: DVec2) -> impl Iterator<Item = u32> {
    let reach = search.world.scene().settings.ground_probe;
    let lowered = center + DVec2::Y * reach;
    let is_ground = move |platform: &_| {
        shape.overlaps(search, lowered, &Obstacle::platform(*platform))
            && shape.is_blocked_by(search, *platform, center, reach)
    };
    search.near(&shape.at(lowered)).filter(is_ground).map(|(index, _)| index)
}

pub(super) fn steer(mover: &mut Mover<'_, impl Observer>, keys: Keys) {
    let scene = mover.search.world.scene();
    mover.report(|_| Event::ArrowsTest(keys.new_direction.is_some()));
    if let Some(direction) = keys.new_direction {
        mover.body.change.x = scene.settings.move_speed * direction;
        mover.report(|_| Event::Walk { direction });
    }
    let must_ask = keys.jump_pressed && !mover.lane.has(Pitfall::JumpAnywhere);
    let on_platform = must_ask.then(|| probe(mover));
    mover.report(|_| Event::JumpTest { pressed: keys.jump_pressed, on_platform });
    if keys.jump_pressed && on_platform != Some(false) {
        mover.body.change.y = -scene.settings.jump_speed;
        mover.report(|_| Event::Jump);
    }
}

fn probe(mover: &mut Mover<'_, impl Observer>) -> bool {
    let (search, shape, center) = (mover.search, mover.shape, mover.body.center);
    let found = is_on_platform(search, mover.lane, mover.sprite, center);
    if shape == Shape::Center {
        mover.report(|_| Event::ProbeLine(found));
        return found;
    }
    mover.body.center.y += search.world.scene().settings.ground_probe;
    mover.report(|_| Event::ProbeDown);
    mover.report(|_| Event::ProbeLook(under_probe(search, shape, center).collect()));
    mover.body.center = center;
    mover.report(|_| Event::ProbeUp);
    found
}
