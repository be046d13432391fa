//! The places that a search has yet to land on, and whether a flight could still get to one.

use super::flight::Flight;
use super::measure::JumpArc;
use super::player::Player;
use crate::base::geometry::{Aabb, DVec2, TOLERANCE, dvec2};
use crate::physics::{Budgeted, PlatformBox, Query};
use crate::scene::limits;

/// A part of a platform's top with room to stand on. A wall on a floor leaves one on either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub platform: u32,
    /// Which of the platform's parts it is, from the left.
    part: usize,
    /// It has no height, unless the platform is a mask or moves. It then holds every place where the top may be.
    pub top: Aabb,
}

impl Target {
    pub(super) fn id(&self) -> (u32, usize) {
        (self.platform, self.part)
    }

    pub(super) fn is_under(&self, feet: &Aabb, underfoot: &[u32]) -> bool {
        underfoot.contains(&self.platform)
            && feet.max.x >= self.top.min.x - TOLERANCE
            && feet.min.x <= self.top.max.x + TOLERANCE
    }
}

/// `platform` is as on frame 0.
pub(super) fn targets_on(player: &Player<'_>, query: Query<'_>, platform: PlatformBox) -> Budgeted<Vec<Target>> {
    let (kind, bounds) = (&query.scene().platforms[platform.index as usize], platform.bounds);
    let mut top = if kind.mask.is_some() { bounds } else { Aabb { max: bounds.max.with_y(bounds.min.y), ..bounds } };
    if kind.moves() || kind.mask.is_some() {
        let frames = f64::from(kind.reverse_every.unwrap_or(limits::FRAMES));
        top = top.union(&top.moved(kind.change * player.settings().dt * frames));
        return Ok(vec![Target { platform: platform.index, part: 0, top }]);
    }
    let height = (2.0 * player.shape().half().y).max(4.0 * TOLERANCE);
    let room = Aabb { min: top.min - DVec2::Y * height, ..top };
    let is_in_the_way = |other: &PlatformBox| {
        let kind = &query.scene().platforms[other.index as usize];
        !kind.one_way && !kind.moves() && kind.mask.is_none() && other.bounds.overlaps(&room)
    };
    let mut walls: Vec<Aabb> = query.near(&room)?.filter(is_in_the_way).map(|other| other.bounds).collect();
    walls.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
    walls.push(Aabb::spanning(top.max, top.max));
    let (mut targets, mut left) = (Vec::new(), top.min.x);
    for wall in walls {
        if wall.min.x > left + TOLERANCE {
            let top = Aabb::spanning(top.min.with_x(left), top.max.with_x(wall.min.x));
            targets.push(Target { platform: platform.index, part: targets.len(), top });
        }
        left = left.max(wall.max.x);
    }
    Ok(targets)
}

/// Whether the flight could get to any of the targets with nothing in its way. It errs towards yes.
pub(super) fn is_in_range(player: &Player<'_>, arc: &JumpArc, flight: &Flight, targets: &[Target]) -> bool {
    /// Frames for the steps in which a loop rises, falls and meets an edge.
    const SPARE_FRAMES: f64 = 3.0;
    let (settings, body) = (player.settings(), flight.pose.body);
    // A mistake or a slow frame can throw the player further than any arc.
    if player.lane.switched_on().any(|mistake| mistake.is_mistake()) || !player.world.scene().lags.is_empty() {
        return !targets.is_empty();
    }
    let (gravity, air_jumps) = (settings.gravity, f64::from(flight.air_jumps_left));
    let speed_up = if flight.frames == 0 { settings.jump_speed } else { (-body.change.y).max(0.0) };
    let rise = if flight.frames == 0 { arc.height } else { speed_up * (speed_up / gravity / 2.0 + settings.dt) };
    let peak = player.feet(body.center).max.y - rise - air_jumps * arc.height - TOLERANCE;
    let before_the_fall = speed_up / gravity + (SPARE_FRAMES + 2.0 * air_jumps * f64::from(arc.airtime)) * settings.dt;
    let speed_across = settings.move_speed.abs().max(body.change.x.abs());
    targets.iter().any(|Target { top, .. }| {
        let drop = top.max.y - peak;
        let fall = (2.0 * drop / gravity).sqrt() + settings.max_fall_speed.map_or(0.0, |speed| drop / speed);
        let across = top.grown(dvec2(player.shape().half().x + speed_across * (before_the_fall + fall), 0.0));
        drop >= 0.0 && (across.min.x..=across.max.x).contains(&body.center.x)
    })
}
