//! A sprite in the middle of its frame.

use super::motion::Waypoint;
use super::push_out::WAYS;
use super::{Body, Event, Hit, Leg, LegKind, Motion, Observer, Obstacle, Path, Search, Shape, Status};
use crate::geometry::{Aabb, Axis, DVec2, TOLERANCE};
use crate::scene::{Item, Lane, Sprite};

pub(super) struct Mover<'a, O> {
    /// Its place in the scene.
    pub index: usize,
    pub sprite: &'a Sprite,
    pub body: Body,
    pub shape: Shape<'a>,
    pub lane: Lane,
    pub search: &'a Search<'a>,
    pub motion: &'a mut Motion,
    /// Only one sprite of a party is watched.
    pub observer: Option<&'a mut O>,
    /// Its own move: what is left of it, or each sub-step's.
    pub rest: DVec2,
    /// The share of the frame that `rest` is for.
    pub share: f64,
    /// The move, over a whole frame, of whatever carries or blocks it on each axis.
    pub ride: DVec2,
    /// By axis, the platform that last stopped it and whether it was going forwards.
    pub blockers: [Option<(u32, bool)>; 2],
    /// By axis and then backwards or forwards: it has slid up against something that way in this frame.
    pub stops: [[bool; 2]; 2],
    /// It has been squeezed down through a one-way platform, and ignores them for this frame.
    pub slips: bool,
    /// Where this step or sweep began.
    pub setting_out: DVec2,
    /// Where it was in this step once carried and pushed.
    pub ridden: DVec2,
}

impl<'a, O: Observer> Mover<'a, O> {
    pub fn new(
        search: &'a Search<'a>,
        lane: Lane,
        index: usize,
        body: Body,
        motion: &'a mut Motion,
        observer: Option<&'a mut O>,
    ) -> Self {
        let sprite = &search.world.scene().sprites[index];
        Mover {
            index,
            sprite,
            body,
            shape: Shape::of(lane.method, sprite),
            lane,
            search,
            motion,
            observer,
            rest: DVec2::ZERO,
            share: 1.0,
            ride: DVec2::ZERO,
            blockers: [None; 2],
            stops: [[false; 2]; 2],
            slips: false,
            setting_out: body.center,
            ridden: body.center,
        }
    }

    /// The event is only worked out if someone is watching.
    pub fn report(&mut self, event: impl FnOnce(&Self) -> Event) {
        if O::IS_WATCHING && self.observer.is_some() {
            let event = event(self);
            if let Some(observer) = &mut self.observer {
                observer.see(self.body, self.search.time(), event);
            }
        }
    }

    pub fn is_moving(&self) -> bool {
        self.body.status == Status::Moving
    }

    pub fn path(&self) -> Path {
        Path { from: self.body.center, own: self.rest, ride: self.ride, share: self.share }
    }

    /// What it would move in a whole frame, going on as it is.
    pub fn pace(&self) -> DVec2 {
        self.rest / self.share + self.ride
    }

    /// As another sprite meets it.
    pub fn obstacle(&self) -> Obstacle {
        Obstacle { item: Item::Sprite(self.index), bounds: Shape::whole(self.sprite).at(self.body.center) }
    }

    pub fn count_tests(&mut self, tests: u32) {
        self.motion.box_tests = self.motion.box_tests.saturating_add(tests);
    }

    /// Records the leg that has brought the centre to where it now is.
    pub fn record_leg(&mut self, kind: LegKind, from: DVec2, aim: DVec2, hit: Option<(Hit, Aabb)>) {
        self.motion.legs.push(Leg { kind, from, aim, to: self.body.center, hit });
    }

    /// Where the centre is on `axis` when flush against the face met by moving in `direction`.
    pub fn flush_against(&self, obstacle: &Obstacle, axis: Axis, direction: f64) -> f64 {
        self.shape.flush(self.search, self.body.center, obstacle, axis, direction)
    }

    /// The shortest way out of an obstacle, as the hit that it would undo: its axis, and whether forwards.
    pub fn nearest_side(&self, obstacle: &Obstacle) -> (Axis, bool) {
        let distance = |(axis, direction): (Axis, f64)| {
            (self.flush_against(obstacle, axis, -direction) - self.body.center[axis]).abs()
        };
        let shorter = |best, next| if distance(next) < distance(best) - TOLERANCE { next } else { best };
        let (axis, direction) = WAYS.into_iter().fold(WAYS[0], shorter);
        (axis, direction < 0.0)
    }
}

/// Reports a line that the party runs as one.
pub(super) fn report_all<O: Observer>(party: &mut [Mover<'_, O>], event: impl Fn(&Mover<'_, O>) -> Event) {
    if O::IS_WATCHING {
        party.iter_mut().filter(|mover| mover.is_moving()).for_each(|mover| mover.report(&event));
    }
}

/// Ends a step or sweep, or marks the start of the first.
pub(super) fn mark_waypoint<O>(party: &mut [Mover<'_, O>]) {
    let search = party[0].search;
    let is_needed = party.len() > 1 || search.world.has_moving_platforms();
    for mover in party {
        let Body { center, status, .. } = mover.body;
        if is_needed {
            /// Bounds the memory that waypoints can take.
            const WORK: usize = 16;
            search.spend(WORK);
            mover.motion.waypoints.push(Waypoint { time: search.time(), center, ridden: mover.ridden, status });
        }
        (mover.setting_out, mover.ridden) = (center, center);
    }
}
