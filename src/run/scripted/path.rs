//! The legs and hits of a frame, worked out from what the code did to the sprite, so that the referee can judge it.
//!
//! The sprite has got somewhere once the code looks at a platform from there. Moves with no look between them
//! are one straight leg. A move that takes the sprite back out of what it overlaps is the end of the leg before.

use super::moments::Moment;
use super::{FrameStop, ScriptedGame};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::physics::{
    Body, Budgeted, Hit, JumpKind, JumpOutcome, Leg, LegKind, Motion, PlatformBox, Query, Shape, Status, SteppedSprite,
    Waypoint,
};
use crate::run::simulation::Stop;
use crate::scene::{Item, Method, Response, limits};
use crate::script::Happening;

/// The steps that one frame may take: some 10 ms, and more for each platform. An endless loop costs this once.
const STEPS_A_FRAME: u64 = 400_000;
const STEPS_A_PLATFORM: u64 = 400;
/// The work charged for keeping a leg, in box tests. It bounds the memory that legs take.
const WORK_PER_LEG: usize = 200;

pub(super) fn steps_a_frame(query: Query<'_>) -> u64 {
    STEPS_A_FRAME + STEPS_A_PLATFORM * query.scene().platforms.len() as u64
}

impl ScriptedGame {
    pub fn sprite(&self) -> usize {
        self.sprite
    }

    /// In the interpreter's values.
    pub fn size(&self) -> usize {
        self.machine.size()
    }

    /// Takes the sprite through the query's frame, as [`crate::physics::step`] would. `method` gives its shape.
    pub(in crate::run) fn step(
        &mut self,
        query: Query<'_>,
        method: Method,
        stepped: &mut SteppedSprite,
    ) -> Result<(), Stop> {
        let (sprite, start) = (&query.scene().sprites[self.sprite], stepped.body);
        let steps = steps_a_frame(query);
        let log = self.run_frame(query.platforms, steps).map_err(|stop: Box<FrameStop>| Stop::Code(stop.error))?;
        query.budget.spend(((steps - self.machine.steps_left()) * super::WORK_PER_STEP) as usize)?;

        let shape = Shape::of(method, sprite);
        let moments = self.moments(query, shape, start, &log)?;
        let mut path = Path::new(query, shape, method.follows_path(), self.slack(), start)?;
        for (happening, moment) in log.iter().zip(&moments).filter(|(_, moment)| !moment.is_probe) {
            path.follow(matches!(happening, Happening::Looked), moment)?;
        }
        stepped.motion = path.finish(sprite.on_hit)?;
        query.budget.spend(stepped.motion.legs.len() * WORK_PER_LEG)?;
        stepped.body = moments.last().map_or(start, |last| last.body);
        stepped.body.jump.outcome =
            if sprite.player { jump_outcome(query, start, &moments) } else { JumpOutcome::NotPressed };
        if (stepped.body.center.abs() + sprite.place.size / 2.0).max_element() > limits::COORDINATE {
            return Err(crate::physics::Limit::Coordinate { sprite: self.sprite }.into());
        }
        Ok(())
    }
}

/// A jump is a press after which the code gave the sprite more upward speed. Why it did or did not is the code's affair.
fn jump_outcome(query: Query<'_>, start: Body, moments: &[Moment]) -> JumpOutcome {
    let mut before_the_move = moments.iter().take_while(|moment| moment.is_probe || moment.stored.is_none());
    let has_jumped = before_the_move.any(|moment| moment.body.change.y < start.change.y.min(0.0));
    match query.world().tape().at(query.platforms.frame).jump_pressed {
        true if has_jumped => JumpOutcome::Jumped(JumpKind::Plain),
        false if has_jumped && start.jump.buffer_left > 0 => JumpOutcome::Jumped(JumpKind::Buffered),
        _ => JumpOutcome::NotPressed,
    }
}

struct Path<'a> {
    /// At the moment that the platforms have reached.
    query: Query<'a>,
    shape: Shape<'a>,
    /// Whether the code set out as one that stops at the first touch, and not as one that backs out of an overlap.
    sweeps: bool,
    slack: f64,
    motion: Motion,
    body: Body,
    /// The start of a leg that no look has ended yet, with the velocity at that moment.
    under_way: Option<(DVec2, DVec2)>,
    /// Whether the platforms have moved since the last leg.
    is_riding: bool,
    after_ride: DVec2,
    /// The share of the frame that the sweeps have used.
    gone: f64,
    /// The axes on which a sweep is held, with the sign of the velocity that is held.
    held: DVec2,
}

impl<'a> Path<'a> {
    fn new(query: Query<'a>, shape: Shape<'a>, sweeps: bool, slack: f64, body: Body) -> Budgeted<Path<'a>> {
        let (query, first_axis) = (query.at(0.0), query.scene().settings.axis_order.first());
        let motion = Motion { steps: 1, first_axis: (!sweeps).then_some(first_axis), ..Motion::default() };
        let (under_way, after_ride, held) = (None, body.center, DVec2::ZERO);
        let mut path = Path {
            query,
            shape,
            sweeps,
            slack,
            motion,
            body,
            under_way,
            is_riding: false,
            after_ride,
            gone: 0.0,
            held,
        };
        let mut movers = query.moving()?.map(|index| query.platform(index));
        path.motion.carrier =
            movers.find(|mover| path.contact(*mover, Axis::Y, 1.0) >= Some(0.0)).map(|mover| mover.index);
        path.mark_waypoint();
        Ok(path)
    }

    fn follow(&mut self, has_looked: bool, now: &Moment) -> Budgeted<()> {
        if has_looked || now.time != self.query.time {
            self.end_leg()?;
        }
        if now.time != self.query.time {
            self.mark_waypoint();
            self.query = self.query.at(now.time);
            self.is_riding = !self.sweeps;
        }
        // A store that changes nothing may come before the one that backs out.
        let is_moving = self.under_way.is_some_and(|(from, _)| self.is_riding || from != self.body.center);
        if let Some(axis) = now.stored.filter(|_| !is_moving) {
            if self.back_out(axis, now.body.center)? {
                self.under_way = None;
            } else if self.under_way.is_none() {
                self.under_way = Some((self.body.center, now.body.change));
                if self.motion.hits().next().is_none() {
                    self.motion.travel = now.body.change * self.dt();
                }
            }
        }
        self.motion.dropped_through |= now.slips;
        self.body = now.body;
        Ok(())
    }

    fn dt(&self) -> f64 {
        self.query.scene().dt_at(self.query.platforms.frame)
    }

    fn mark_waypoint(&mut self) {
        if self.query.world().has_moving_platforms() {
            let Body { center, status, .. } = self.body;
            self.motion.waypoints.pop_if(|last| last.time == self.query.time && last.center == center);
            self.motion.waypoints.push(Waypoint { time: self.query.time, center, after_ride: self.after_ride, status });
        }
    }

    /// If the sprite is level with the face that it would meet going this way, the length that they share.
    /// That is negative where they are apart.
    fn contact(&self, platform: PlatformBox, axis: Axis, direction: f64) -> Option<f64> {
        let (faces, center, along) = (platform.bounds.grown(self.shape.half()), self.body.center, axis.other());
        let is_level = (faces.near_edge(axis, direction) - center[axis]).abs() <= 2.0 * self.slack;
        is_level.then(|| (center[along] - faces.min[along]).min(faces.max[along] - center[along]))
    }

    fn hit(&self, platform: PlatformBox, axis: Axis, direction: f64, time: f64) -> Option<(Hit, Aabb)> {
        let with = Item::Platform(platform.index as usize);
        Some((Hit { with, time, axis, forwards: direction > 0.0 }, platform.bounds))
    }

    /// Takes a move to `to` for the end of the last leg, if that is what it is.
    fn back_out(&mut self, axis: Axis, to: DVec2) -> Budgeted<bool> {
        let (query, shape, center) = (self.query, self.shape, self.body.center);
        let back = to[axis] - center[axis];
        if back == 0.0 || (self.sweeps && self.motion.legs.is_empty()) {
            return Ok(false);
        }
        // Of the platforms that it overlaps, the one that it ends nearest to being flush against.
        let mut nearest: Option<(f64, PlatformBox)> = None;
        for platform in query.near(&shape.at(center))? {
            if shape.overlaps(query, center, &platform.obstacle())? {
                let gap = (shape.flush(query, center, &platform.obstacle(), axis, -back)? - to[axis]).abs();
                nearest = nearest.filter(|(least, _)| *least <= gap).or(Some((gap, platform)));
            }
        }
        let (Some((gap, platform)), Some(leg)) = (nearest, self.motion.legs.last()) else {
            return Ok(false);
        };
        let came = leg.to[axis] - leg.from[axis];
        let is_flush = gap <= 2.0 * self.slack && (back < 0.0 || !query.is_one_way(platform.index));
        let goes_back = if leg.kind == LegKind::Ride { is_flush } else { back * came < 0.0 && leg.hit.is_none() };
        let is_put_out = is_flush && leg.hit.is_none() && leg.kind == LegKind::BothAxes;
        if !(goes_back || is_put_out || (is_flush && came == 0.0 && back * self.body.change[axis] <= 0.0)) {
            return Ok(false);
        }
        let (kind, hit) = (leg.kind, self.hit(platform, axis, -back, query.time));
        if kind == LegKind::Ride {
            self.after_ride = to;
        }
        match self.motion.legs.last_mut().filter(|leg| leg.hit.is_none()) {
            Some(leg) => (leg.to, leg.hit) = (to, hit),
            None => self.motion.legs.push(Leg { kind, from: center, aim: center, to, hit }),
        }
        Ok(true)
    }

    fn end_leg(&mut self) -> Budgeted<()> {
        let Some((from, velocity)) = self.under_way.take() else {
            return Ok(());
        };
        let (to, legs) = (self.body.center, &self.motion.legs);
        let mut leg = Leg { kind: LegKind::BothAxes, from, aim: to, to, hit: None };
        if std::mem::take(&mut self.is_riding) {
            (leg.kind, self.after_ride) = (LegKind::Ride, to);
        } else if self.sweeps && legs.is_empty() && self.query.time == 0.0 && self.is_way_out(from)? {
            leg.kind = LegKind::PushOut;
        } else if self.sweeps {
            leg = self.sweep(from, velocity)?;
        } else if let Some(axis) = Axis::BOTH.into_iter().find(|axis| from[axis.other()] == to[axis.other()]) {
            let earlier = legs.iter().rev().find_map(|leg| match leg.kind {
                LegKind::Pass { step, axis: same } if same == axis => Some(step),
                _ => None,
            });
            leg.kind = LegKind::Pass { step: earlier.unwrap_or(0) + 1, axis };
        }
        if from != to || leg.hit.is_some() || leg.kind == LegKind::Ride {
            self.motion.legs.push(leg);
        }
        Ok(())
    }

    fn is_way_out(&self, from: DVec2) -> Budgeted<bool> {
        let inside = |center| self.shape.first_inside(self.query, center);
        Ok(inside(from)?.is_some() && inside(self.body.center)?.is_none())
    }

    /// A sweep has hit something if it ended before the frame did, against a face.
    fn sweep(&mut self, from: DVec2, velocity: DVec2) -> Budgeted<Leg> {
        let (query, to) = (self.query, self.body.center);
        let free = |axis: Axis| if velocity[axis] * self.held[axis] > 0.0 { 0.0 } else { velocity[axis] };
        let left = DVec2::new(free(Axis::X), free(Axis::Y)) * self.dt() * (1.0 - self.gone);
        let gone_before = self.gone;
        self.gone = match query.time {
            _ if query.world().has_moving_platforms() => query.time,
            _ if (to - from).length() + 2.0 * self.slack >= left.length() => 1.0,
            _ => gone_before + (1.0 - gone_before) * (to - from).length() / left.length(),
        };
        let mut leg = Leg { kind: LegKind::Sweep, from, aim: to, to, hit: None };
        if self.gone >= 1.0 {
            return Ok(leg);
        }
        // A sweep that stopped level with a face that is far to one side has met a phantom, so it looks that far too.
        let has_advanced = self.gone > gone_before;
        let least = if has_advanced {
            f64::NEG_INFINITY
        } else if self.shape == Shape::Center {
            0.0
        } else {
            self.slack
        };
        let mut best: Option<(f64, PlatformBox, Axis, f64)> = None;
        let near = self.shape.at(to).grown(DVec2::splat(2.0 * self.slack));
        for area in [near, near.grown(DVec2::splat(limits::COORDINATE))].iter().take(1 + usize::from(has_advanced)) {
            for platform in query.near(area)? {
                for (axis, direction) in [(Axis::Y, 1.0), (Axis::Y, -1.0), (Axis::X, 1.0), (Axis::X, -1.0)] {
                    let is_carrier = self.motion.carrier == Some(platform.index) && self.motion.legs.is_empty();
                    let theirs =
                        if is_carrier { 0.0 } else { query.travel(platform.index)[axis] * (1.0 - gone_before) };
                    let is_closing = (left[axis] - theirs) * direction > 0.0 && self.held[axis] != direction;
                    let is_solid = !query.is_one_way(platform.index) || (axis, direction) == (Axis::Y, 1.0);
                    let shared = self.contact(platform, axis, direction).filter(|shared| *shared >= least);
                    if let Some(shared) = shared.filter(|_| is_closing && is_solid) {
                        // A face beats a corner. Between faces the first is taken, with y before x.
                        let rank = shared.min(self.slack);
                        let is_better = |best: &(f64, _, Axis, _)| {
                            best.0 > rank || (best.0 == rank && (best.2 == Axis::Y || axis == Axis::X))
                        };
                        best = best.filter(is_better).or(Some((rank, platform, axis, direction)));
                    }
                }
            }
            if best.is_some() {
                break;
            }
        }
        if let Some((_, platform, axis, direction)) = best {
            self.held[axis] = direction;
            leg.hit = self.hit(platform, axis, direction, self.gone);
            leg.aim = from + left;
        }
        Ok(leg)
    }

    /// A squeezed sprite is crushed against a still platform at its back, or else against what it last hit.
    fn crusher(&self) -> Budgeted<Option<Item>> {
        let Some(hit) = self.motion.hits().last() else {
            return Ok(None);
        };
        let (query, backwards) = (self.query, if hit.forwards { -1.0 } else { 1.0 });
        let is_behind = |platform: &PlatformBox| {
            query.travel(platform.index) == DVec2::ZERO && self.contact(*platform, hit.axis, backwards) > Some(0.0)
        };
        let behind = query.near(&self.shape.at(self.body.center).grown(DVec2::ONE))?.find(is_behind);
        Ok(Some(behind.map_or(hit.with, |platform| Item::Platform(platform.index as usize))))
    }

    fn finish(mut self, on_hit: Response) -> Budgeted<Motion> {
        self.end_leg()?;
        self.mark_waypoint();
        // Only a squeeze removes a sprite that a hit does not.
        if self.body.status == Status::Removed && on_hit != Response::Remove && !self.motion.waypoints.is_empty() {
            self.motion.crushed_against = self.crusher()?;
        }
        let mut motion = self.motion;
        motion.legs.retain(|leg| leg.from != leg.to || leg.hit.is_some());
        let step_of = |leg: &Leg| if let LegKind::Pass { step, .. } = leg.kind { step } else { 1 };
        motion.steps = motion.legs.iter().map(step_of).max().unwrap_or(1);
        for leg in motion.legs.iter_mut().filter(|leg| !matches!(leg.kind, LegKind::Sweep | LegKind::Ride)) {
            let time = f64::from(step_of(leg)) / f64::from(motion.steps);
            leg.hit.iter_mut().for_each(|(hit, _)| hit.time = time);
        }
        Ok(motion)
    }
}
