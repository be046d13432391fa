//! What the keys do to a player, and the probe that decides whether it may jump.

use super::methods::segment;
use super::mover::Mover;
use super::tape::Keys;
use super::{Budgeted, Event, Observer, PlatformBox, Query, Shape};
use crate::geometry::DVec2;
use crate::scene::{Lane, Pitfall, Sprite};

/// What a sprite remembers about jumping. It is stored with every frame, so anything that a rule
/// must carry to the next frame, such as a count of frames, belongs here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JumpState {
    pub outcome: JumpOutcome,
}

/// What came of the jump key on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JumpOutcome {
    /// The key did not go down, or this sprite does not follow the keys.
    #[default]
    NotPressed,
    Jumped,
    /// The key went down in mid-air.
    Refused,
}

pub(super) fn steer(mover: &mut Mover<'_, impl Observer>) -> Budgeted<()> {
    let keys = mover.query.world().tape().at(mover.query.platforms.frame);
    walk(mover, keys);
    jump(mover, keys)
}

/// For a sprite that has stopped or been removed.
pub(super) fn ignore<O>(mover: &mut Mover<'_, O>) {
    mover.body.jump.outcome = JumpOutcome::NotPressed;
}

fn walk(mover: &mut Mover<'_, impl Observer>, keys: Keys) {
    mover.report(|_| Event::ArrowsTest(keys.new_direction.is_some()));
    if let Some(direction) = keys.new_direction {
        mover.body.change.x = mover.settings().move_speed * direction;
        mover.report(|_| Event::Walk { direction });
    }
}

fn jump(mover: &mut Mover<'_, impl Observer>, keys: Keys) -> Budgeted<()> {
    let needs_ground = keys.jump_pressed && !mover.lane.has(Pitfall::JumpAnywhere);
    let on_platform = if needs_ground { Some(probe(mover)?) } else { None };
    mover.body.jump.outcome = match (keys.jump_pressed, on_platform) {
        (false, _) => JumpOutcome::NotPressed,
        (true, Some(false)) => JumpOutcome::Refused,
        (true, _) => JumpOutcome::Jumped,
    };
    mover.report(|_| Event::JumpTest { pressed: keys.jump_pressed, on_platform });
    if mover.body.jump.outcome == JumpOutcome::Jumped {
        mover.body.change.y = -mover.settings().jump_speed;
        mover.report(|_| Event::Jump);
    }
    Ok(())
}

/// Looks `ground_probe` pixels below the feet.
pub fn is_on_platform(query: Query<'_>, lane: &Lane, sprite: &Sprite, center: DVec2) -> Budgeted<bool> {
    let reach = query.scene().settings.ground_probe;
    let shape = Shape::of(lane.method, sprite);
    if shape == Shape::Center {
        return segment::meets_solid(query, center, DVec2::Y * (sprite.place.size.y / 2.0 + reach));
    }
    for platform in query.near(&shape.at(center + DVec2::Y * reach))? {
        if is_ground(query, shape, center, platform)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the shape is blocked by this platform once it is lowered from `center` by the probe.
fn is_ground(query: Query<'_>, shape: Shape<'_>, center: DVec2, platform: PlatformBox) -> Budgeted<bool> {
    let reach = query.scene().settings.ground_probe;
    Ok(shape.overlaps(query, center + DVec2::Y * reach, &platform.obstacle())?
        && shape.is_blocked_by(query, platform, center, reach)?)
}

/// [`is_on_platform`], reported in its three parts: down, look, and back up.
fn probe(mover: &mut Mover<'_, impl Observer>) -> Budgeted<bool> {
    let center = mover.body.center;
    let found = is_on_platform(mover.query, mover.lane, mover.sprite, center)?;
    if mover.shape == Shape::Center {
        mover.report(|_| Event::ProbeLine(found));
    } else if mover.is_watched() {
        mover.body.center.y += mover.settings().ground_probe;
        mover.report(|_| Event::ProbeDown);
        let mut ground = Vec::new();
        for platform in mover.query.near(&mover.shape.at(mover.body.center))? {
            if is_ground(mover.query, mover.shape, center, platform)? {
                ground.push(platform.index);
            }
        }
        mover.report(|_| Event::ProbeLook(ground));
        mover.body.center = center;
        mover.report(|_| Event::ProbeUp);
    }
    Ok(found)
}
