//! Tries jumps, the simplest first.
//!
//! The first round jumps from every take-off with the arrow held. Each later one lets the keys change
//! every few frames, and more often than the round before. Within a round, flights with fewer changes
//! come first. A flight is dropped where another has been in much the same state with the same keys, or
//! once no target is in its range.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::feet_grid::FeetGrid;
use super::flight::{Flight, FlightLimits, FlightPlan, FlightStatus};
use super::ground::{Ground, RunUp};
use super::measure::JumpArc;
use super::player::{HeldKeys, Player, Pose};
use super::targets::{Target, is_in_range, targets_on};
use crate::base::geometry::{Aabb, TOLERANCE, dvec2, tidy};
use crate::physics::{Budgeted, Platforms, Query, has_momentum};
use crate::scene::limits;

/// The flights that landed on one platform.
#[derive(Default)]
pub(super) struct Arrivals {
    /// The run-up and take-off of each that held the arrow throughout.
    pub straight: Vec<(usize, usize)>,
    /// The plans of the first few other flights.
    pub steered: Vec<FlightPlan>,
}

/// A moment at which the keys may change.
#[derive(Clone, Copy)]
struct Fork {
    flight: Flight,
    origin: ForkOrigin,
    /// The top of a jump, where an air jump gains the most height.
    is_peak: bool,
}

#[derive(Clone, Copy)]
enum ForkOrigin {
    TakeOff {
        run_up: u32,
        take_off: u32,
    },
    /// The flight left that fork with these keys.
    Fork {
        index: u32,
        held: HeldKeys,
    },
}

pub(super) struct JumpSearch {
    pub ground: Ground,
    pub limits: FlightLimits,
    pub arrivals: BTreeMap<u32, Arrivals>,
    pub targets: Vec<Target>,
    /// The flights that were the first to land on a target.
    pub finds: Vec<FlightPlan>,
    /// Where the feet have been, if that is wanted. The first two rounds then try flights that lead to no target too.
    pub feet: Option<FeetGrid>,
    /// From 0, for the straight jumps.
    pub round: usize,
    arc: Rc<JumpArc>,
    /// Straight jumps still to try, the next one last.
    straight: Vec<(usize, usize)>,
    /// For the rounds still to come, the next one last: the frames between forks.
    intervals: Vec<u32>,
    /// The frames between forks in this round, or 0 in the first.
    interval: u32,
    forks: Vec<Fork>,
    next_fork: usize,
    /// The states that this round has been in, coarsened and packed by [`JumpSearch::is_new`].
    seen: BTreeSet<u128>,
}

impl JumpSearch {
    const MOST_AIR_JUMPS: u32 = 5;
    /// A flight may last this many frames more than its jumps would on level ground.
    const FALL_FRAMES: u32 = 300;

    pub fn new(player: &Player<'_>, ground: Ground, arc: &Rc<JumpArc>) -> Budgeted<JumpSearch> {
        let limits = JumpSearch::limits(player, &ground, arc)?;
        let take_offs = |(index, run_up): (usize, &RunUp)| (0..run_up.take_offs.len()).map(move |at| (index, at));
        let mut straight: Vec<(usize, usize)> = ground.run_ups.iter().enumerate().flat_map(take_offs).collect();
        straight.reverse();
        let mut intervals = vec![1, (arc.airtime / 15).max(1), (arc.airtime / 6).max(1)];
        intervals.dedup();
        Ok(JumpSearch {
            targets: JumpSearch::targets(player, limits.area)?,
            finds: Vec::new(),
            feet: None,
            round: 0,
            arc: Rc::clone(arc),
            ground,
            limits,
            arrivals: BTreeMap::new(),
            straight,
            intervals,
            interval: 0,
            forks: Vec::new(),
            next_fork: 0,
            seen: BTreeSet::new(),
        })
    }

    pub fn with_feet(self) -> JumpSearch {
        JumpSearch { feet: Some(FeetGrid::new(self.limits.area, self.arc.height / 100.0)), ..self }
    }

    /// Those that are low enough and near enough.
    fn targets(player: &Player<'_>, area: Aabb) -> Budgeted<Vec<Target>> {
        let platforms = Platforms::new(player.world, 0);
        let query = Query::at_frame_end(&platforms, player.budget);
        let mut targets = Vec::new();
        for platform in query.near(&area)? {
            targets.extend(targets_on(player, query, platform)?.into_iter().filter(|target| target.top.touches(&area)));
        }
        Ok(targets)
    }

    fn limits(player: &Player<'_>, ground: &Ground, arc: &JumpArc) -> Budgeted<FlightLimits> {
        let air_jumps = player.settings().air_jumps.min(JumpSearch::MOST_AIR_JUMPS);
        let rise = tidy(arc.height * f64::from(1 + air_jumps));
        let most_frames = arc.airtime * (1 + air_jumps) + JumpSearch::FALL_FRAMES;
        let take_offs = ground.run_ups.iter().flat_map(|run_up| &run_up.take_offs);
        let mut area =
            take_offs.fold(player.feet(ground.home), |area, pose| area.union(&player.feet(pose.body.center)));
        area = area.grown(dvec2(ground.stride * f64::from(most_frames), 0.0));
        area.min.y -= rise;
        // Some way into a pit, even one with nothing in it.
        area.max.y += arc.height;

        let platforms = Platforms::new(player.world, 0);
        let below = Aabb { max: area.max.with_y(limits::COORDINATE), ..area };
        for platform in Query::at_frame_end(&platforms, player.budget).near(&below)? {
            let kind = &player.world.scene().platforms[platform.index as usize];
            let frames = kind.reverse_every.unwrap_or(most_frames).min(2 * most_frames);
            let sinks_by = kind.change.y.max(0.0) * player.settings().dt * f64::from(frames);
            let lowest = if kind.mask.is_some() { platform.bounds.max.y } else { platform.bounds.min.y + sinks_by };
            if kind.moves() || platform.bounds.meets(&below) {
                area.max.y = area.max.y.max(lowest + rise - arc.height + TOLERANCE);
            }
        }
        Ok(FlightLimits { area, airtime: arc.airtime, most_frames, air_jumps: air_jumps as u8 })
    }

    /// Makes a flight or a few. Returns whether there may be more.
    pub fn try_next(&mut self, player: &mut Player<'_>) -> bool {
        if let Some((run_up, take_off)) = self.straight.pop() {
            self.jump_straight(player, run_up, take_off);
        } else if self.next_fork < self.forks.len() {
            self.next_fork += 1;
            self.branch(player, self.next_fork - 1);
        } else {
            let is_needed = (self.round == 0 && self.feet.is_some()) || !self.targets.is_empty();
            let Some(interval) = self.intervals.pop_if(|_| is_needed) else {
                return false;
            };
            self.begin_round(interval);
        }
        true
    }

    /// Gives back the memory that only further searching needs.
    pub fn finish(&mut self) {
        (self.forks, self.seen) = Default::default();
    }

    fn is_worth_flying(&self, player: &Player<'_>, flight: &Flight) -> bool {
        (self.round <= 1 && self.feet.is_some())
            || (player.budget.spend(1 + self.targets.len() / 4).is_ok()
                && is_in_range(player, &self.arc, flight, &self.targets))
    }

    /// Returns whether the player has landed on any target, which then is one no more.
    fn meets_a_target(&mut self, player: &Player<'_>, pose: &Pose, underfoot: &[u32]) -> bool {
        let (before, feet) = (self.targets.len(), player.feet(pose.body.center));
        self.targets.retain(|target| !target.is_under(&feet, underfoot));
        self.targets.len() < before
    }

    fn jump_straight(&mut self, player: &mut Player<'_>, run_up: usize, take_off: usize) {
        let RunUp { arrow, ref take_offs, .. } = self.ground.run_ups[run_up];
        let mut before = take_offs[take_off];
        let flight = Flight::new(before, &self.limits);
        if !self.is_worth_flying(player, &flight) {
            return;
        }
        let changes = [(0, HeldKeys { arrow, jump: true })];
        let landed_on = flight.follow(player, &self.limits, &changes, |player, pose| {
            mark(&mut self.feet, player, &before, pose);
            before = *pose;
        });
        if self.meets_a_target(player, &before, &landed_on) {
            self.finds.push(FlightPlan { run_up, take_off, changes: changes.to_vec() });
        }
        for platform in landed_on {
            self.arrivals.entry(platform).or_default().straight.push((run_up, take_off));
        }
    }

    fn begin_round(&mut self, interval: u32) {
        (self.round, self.interval, self.next_fork) = (self.round + 1, interval, 0);
        self.forks.clear();
        self.seen.clear();
        for (index, run_up) in self.ground.run_ups.iter().enumerate() {
            // Of take-offs that are alike, the first is kept, and the latest gets furthest.
            for (take_off, pose) in run_up.take_offs.iter().enumerate().rev() {
                self.forks.push(Fork {
                    flight: Flight::new(*pose, &self.limits),
                    origin: ForkOrigin::TakeOff { run_up: index as u32, take_off: take_off as u32 },
                    is_peak: false,
                });
            }
        }
    }

    /// Flies on from a fork with each choice of keys.
    fn branch(&mut self, player: &mut Player<'_>, index: usize) {
        let Fork { flight, origin, is_peak } = self.forks[index];
        if !self.is_worth_flying(player, &flight) {
            return;
        }
        let coasting = flight.coasting(player);
        let (jumps, is_at_an_end): (&[bool], bool) = match origin {
            ForkOrigin::TakeOff { run_up, take_off } => {
                let standing = self.ground.run_ups[run_up as usize].standing as u32;
                let jumps: &[bool] = if take_off == standing { &[true, false] } else { &[true] };
                (jumps, take_off == 0 || take_off + 1 == standing || take_off == standing)
            }
            ForkOrigin::Fork { .. } if coasting.jump => (&[true, false], false),
            ForkOrigin::Fork { .. } if flight.air_jumps_left > 0 && !flight.pose.held.jump => (&[false, true], false),
            ForkOrigin::Fork { .. } => (&[false], false),
        };
        let ahead = if coasting.arrow == 0 { 1 } else { coasting.arrow };
        for &jump in jumps {
            for held in [ahead, 0, -ahead].map(|arrow| HeldKeys { arrow, jump }) {
                let is_a_change = flight.frames == 0 || held != coasting;
                if is_a_change && (self.is_new(player, &flight, held, is_peak) || is_at_an_end) {
                    // These go furthest and highest, so being like another flight is not enough to drop them.
                    let is_extreme = is_at_an_end || (is_peak && jump);
                    self.fly(player, index, held, is_extreme);
                }
            }
        }
    }

    fn fly(&mut self, player: &mut Player<'_>, index: usize, first_keys: HeldKeys, is_extreme: bool) {
        let origin = ForkOrigin::Fork { index: index as u32, held: first_keys };
        let (mut flight, mut held) = (self.forks[index].flight, first_keys);
        loop {
            let before = flight.pose;
            let status = flight.advance(player, &self.limits, held);
            mark(&mut self.feet, player, &before, &flight.pose);
            match status {
                FlightStatus::Flying => {}
                FlightStatus::Landed(underfoot) => return self.note_landing(player, &flight.pose, &underfoot, origin),
                FlightStatus::Lost => return,
            }
            held = flight.coasting(player);
            let is_peak = flight.air_jumps_left > 0 && is_at_peak(player, &before, &flight.pose);
            let is_due = flight.frames.is_multiple_of(self.interval);
            if is_due && !self.is_worth_flying(player, &flight) {
                return;
            } else if is_peak || (is_due && self.is_new(player, &flight, held, false)) {
                self.forks.push(Fork { flight, origin, is_peak });
            } else if is_due && !is_extreme {
                return;
            }
        }
    }

    fn is_new(&mut self, player: &Player<'_>, flight: &Flight, held: HeldKeys, is_peak: bool) -> bool {
        /// The look-up, and the fork that may be kept, in box tests.
        const WORK: usize = 16;
        /// Keeps round numbers off the borders between cells.
        const OFFSET: f64 = 0.37;
        let (settings, body) = (player.settings(), flight.pose.body);
        let interval = f64::from(self.interval);
        let time = interval * settings.dt;
        let fall_speed = (settings.jump_speed / 8.0).min(settings.max_fall_speed.unwrap_or(f64::INFINITY));
        let cell = |value: f64, size: f64| (value / size + OFFSET).floor() as i32;
        let cells = [
            cell(body.center.x, self.ground.stride * interval),
            cell(body.center.y, fall_speed * time),
            if has_momentum(settings) {
                cell(body.change.x, settings.move_speed * (interval / 6.0).min(0.5))
            } else {
                0
            },
            cell(body.change.y, settings.gravity * time),
            if player.world.has_moving_platforms() {
                cell(flight.pose.frame.into(), self.limits.airtime.into())
            } else {
                0
            },
        ];
        let keys = [held.arrow as u8, u8::from(held.jump) << 1 | u8::from(is_peak), flight.air_jumps_left];
        let packed = keys.into_iter().fold(0, |bits, part| bits << 8 | u128::from(part));
        // No flight spans a million cells, so 20 bits tell them apart.
        let packed = cells.into_iter().fold(packed, |bits, cell| bits << 20 | u128::from(cell as u32 & 0xF_FFFF));
        player.budget.spend(WORK).is_ok() && self.seen.insert(packed)
    }

    fn note_landing(&mut self, player: &Player<'_>, pose: &Pose, underfoot: &[u32], origin: ForkOrigin) {
        const MOST_PLANS: usize = 3;
        if self.meets_a_target(player, pose, underfoot) {
            self.finds.push(plan_of(&self.forks, origin));
        }
        for platform in underfoot {
            let plans = &mut self.arrivals.entry(*platform).or_default().steered;
            if plans.len() < MOST_PLANS {
                plans.push(plan_of(&self.forks, origin));
            }
        }
    }
}

fn plan_of(forks: &[Fork], mut origin: ForkOrigin) -> FlightPlan {
    let mut changes = Vec::new();
    loop {
        match origin {
            ForkOrigin::Fork { index, held } => {
                let fork = &forks[index as usize];
                changes.insert(0, (fork.flight.frames, held));
                origin = fork.origin;
            }
            ForkOrigin::TakeOff { run_up, take_off } => {
                return FlightPlan { run_up: run_up as usize, take_off: take_off as usize, changes };
            }
        }
    }
}

/// Whether this is the first frame from which the player will rise no further and can press jump again.
fn is_at_peak(player: &Player<'_>, before: &Pose, pose: &Pose) -> bool {
    let gain = player.settings().gravity * player.settings().dt;
    let is_ready = |pose: &Pose| pose.body.change.y + gain >= 0.0 && !pose.held.jump;
    is_ready(pose) && !is_ready(before)
}

fn mark(grid: &mut Option<FeetGrid>, player: &Player<'_>, before: &Pose, after: &Pose) {
    if let Some(grid) = grid {
        grid.mark(player.feet(before.body.center).union(&player.feet(after.body.center)));
    }
}
