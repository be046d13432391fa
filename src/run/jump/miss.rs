//! Why no jump landed on a ledge.

use super::answer::ReachAnswer;
use super::flight::{Flight, FlightLimits};
use super::ground::RunUp;
use super::ledge::Ledge;
use super::player::{HeldKeys, Player, Pose};
use super::search::JumpSearch;
use crate::base::geometry::{Axis, TOLERANCE, tidy};
use crate::physics::World;
use crate::scene::{Item, Method, Mistake, Scene};

pub(super) fn explain(player: &mut Player<'_>, search: &JumpSearch, ledge: &Ledge) -> ReachAnswer {
    let scene = player.world.scene();
    if ledge.platforms.iter().any(|platform| scene.platforms[*platform as usize].moves()) {
        return ReachAnswer::Moving;
    }
    let too_high = search.limits.area.min.y - ledge.top.min.y;
    if too_high > TOLERANCE {
        return ReachAnswer::TooHigh(tidy(too_high));
    }
    let is_right = ledge.top.center().x > search.ground.home.x;
    let (run_up, way) = (&search.ground.run_ups[usize::from(is_right)], if is_right { 1.0 } else { -1.0 });
    let near_edge = ledge.top.near_edge(Axis::X, way) * way;
    if let Some(furthest) = furthest_in_open_air(player, &search.limits, run_up, way, ledge.top.min.y)
        && near_edge - furthest >= -TOLERANCE
    {
        let too_far = tidy((near_edge - furthest).max(0.0));
        return if run_up.is_cut_short { ReachAnswer::NotSearched } else { ReachAnswer::TooFar(too_far) };
    }
    ReachAnswer::Blocked { by: obstacle(player, search, run_up, ledge) }
}

/// How far the front of the feet gets, times `way`, by the time that they come down through `level`.
fn furthest_in_open_air(
    player: &Player<'_>,
    limits: &FlightLimits,
    run_up: &RunUp,
    way: f64,
    level: f64,
) -> Option<f64> {
    /// Coyote frames and intervals between air jumps are each thinned out to about this many.
    const MOST_TRIES: usize = 16;
    let scene = player.world.scene();
    let sprites = vec![scene.sprites[scene.main_sprite()].clone()];
    let world = World::new(Scene { settings: scene.settings, sprites, ..Scene::default() });
    // With no platforms there is no ground to jump from.
    let lane = player.lane.with([Mistake::JumpAnywhere]);
    let mut player = Player::new(&world, &lane, player.budget);

    let late_frames = (scene.settings.coyote_frames as usize).min(run_up.take_offs.len() - run_up.standing);
    let take_offs = &run_up.take_offs[run_up.standing.checked_sub(1)?..run_up.standing + late_frames];
    let (longest_interval, most_take_offs) = match limits.air_jumps {
        0 => (2, MOST_TRIES),
        _ => (2 * limits.airtime, 2),
    };
    let mut furthest = None;
    for take_off in take_offs.iter().rev().step_by(take_offs.len().div_ceil(most_take_offs)) {
        for interval in (2..=longest_interval).step_by((limits.airtime as usize / MOST_TRIES).max(1)) {
            let reached = come_down(&mut player, limits, *take_off, run_up.arrow, interval, level);
            let front = reached.map(|center_x| center_x * way + player.shape().half().x);
            furthest = furthest.into_iter().chain(front).reduce(f64::max);
        }
    }
    furthest
}

/// Jumps with the arrow held and an air jump every `interval` frames. Gives `center_x` when the
/// method would last test the feet against a top at `level`.
fn come_down(
    player: &mut Player<'_>,
    limits: &FlightLimits,
    mut pose: Pose,
    arrow: i8,
    interval: u32,
    level: f64,
) -> Option<f64> {
    let last_press = interval * u32::from(limits.air_jumps);
    let mut reached = None;
    for frame in 0..limits.most_frames {
        let lets_go = frame < last_press && (frame + 1).is_multiple_of(interval);
        let next = player.step(&pose, HeldKeys { arrow, jump: !lets_go }).ok()?;
        let [from, to] = [pose, next].map(|pose| player.feet(pose.body.center).max.y);
        if from <= level + TOLERANCE && to > level + TOLERANCE {
            let share = match (player.lane.method, player.settings().axis_order.first()) {
                (Method::Discrete | Method::Mask, Axis::Y) => 0.0,
                (Method::Discrete | Method::Mask, Axis::X) => 1.0,
                (Method::Substep | Method::Segment | Method::Swept, _) => (level - from) / (to - from),
            };
            reached = Some(pose.body.center.lerp(next.body.center, share).x);
        }
        if frame > last_press && to > level && to > from {
            break;
        }
        pose = next;
    }
    reached
}

/// The first thing other than the ground and the ledge that is hit by the straight jump best aimed at the ledge.
fn obstacle(player: &mut Player<'_>, search: &JumpSearch, run_up: &RunUp, ledge: &Ledge) -> Option<usize> {
    let limits = &search.limits;
    let to_peak = f64::from(run_up.arrow) * player.settings().move_speed * player.settings().dt;
    let to_peak = to_peak * f64::from(limits.airtime) / 2.0;
    let aim = ledge.top.near_edge(Axis::X, to_peak) - to_peak;
    let off_aim = |pose: &&Pose| (pose.body.center.x - aim).abs();
    let take_off = run_up.take_offs[..run_up.standing].iter().min_by(|a, b| off_aim(a).total_cmp(&off_aim(b)))?;
    let is_other = |index: u32| !ledge.platforms.contains(&index) && !search.ground.platforms.contains(&index);
    let mut first = None;
    let changes = [(0, HeldKeys { arrow: run_up.arrow, jump: true })];
    Flight::new(*take_off, limits).follow(player, limits, &changes, |player, _| {
        first = first.or_else(|| {
            player.hits().find_map(|hit| match hit.with {
                Item::Platform(index) if is_other(index as u32) => Some(index),
                _ => None,
            })
        });
    });
    first
}
