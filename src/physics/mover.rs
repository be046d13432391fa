//! A sprite in the middle of its frame.

use super::moving::Blocking;
use super::response::PlatformStop;
use super::{Body, Budgeted, Displacement, Keys, Motion, Obstacle, Query, Shape, Status, SteppedSprite, Sweep};
use crate::base::geometry::{Axis, DVec2};
use crate::scene::{Item, Lane, Settings, Sprite};

pub(super) struct Mover<'a> {
    /// The sprite's index in the scene.
    pub index: usize,
    pub sprite: &'a Sprite,
    pub shape: Shape<'a>,
    pub lane: &'a Lane,
    /// See [`SteppedSprite::keys`].
    pub keys: Option<Keys>,
    /// Asks about the platforms at the moment that the island has reached.
    pub query: Query<'a>,
    pub body: &'a mut Body,
    /// What is left of this frame's move, or under `substep` each step's part of it.
    pub remaining: Displacement,
    pub blocking: Blocking,
    /// How often the sprite has bounced during this frame.
    pub bounces: u32,
    /// Only a sprite in a crowd that is being swept has a trajectory.
    trajectory: Option<Trajectory>,
    pub motion: &'a mut Motion,
    /// Where the centre was when this step or sweep began.
    pub last_waypoint: DVec2,
    /// Where the centre was in this step once carried and pushed.
    pub after_ride: DVec2,
}

/// Where a sprite was, and the move that it had left, when that last changed.
#[derive(Clone, Copy)]
struct Trajectory {
    time: f64,
    from: DVec2,
    by: Displacement,
}

impl<'a> Mover<'a> {
    /// The sprite at the start of the query's frame.
    #[inline]
    pub fn new(query: Query<'a>, lane: &'a Lane, stepped: &'a mut SteppedSprite) -> Self {
        let sprite = &query.scene().sprites[stepped.sprite];
        stepped.motion.clear();
        Mover {
            index: stepped.sprite,
            sprite,
            shape: Shape::of(lane.method, sprite),
            lane,
            keys: stepped.keys,
            query: query.at(0.0),
            motion: &mut stepped.motion,
            last_waypoint: stepped.body.center,
            after_ride: stepped.body.center,
            body: &mut stepped.body,
            remaining: Displacement { own: DVec2::ZERO, ride: DVec2::ZERO, share: 1.0 },
            blocking: Blocking::default(),
            bounces: 0,
            trajectory: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.body.status == Status::Moving
    }

    pub fn settings(&self) -> &'a Settings {
        &self.query.scene().settings
    }

    /// The length of this frame.
    pub fn dt(&self) -> f64 {
        self.query.scene().dt_at(self.query.platforms.frame)
    }

    /// The sprite's shape on its remaining move.
    pub fn sweep(&self) -> Sweep<'a> {
        Sweep { query: self.query, shape: self.shape, from: self.body.center, by: self.remaining }
    }

    /// This sprite as another one meets it.
    pub fn obstacle(&self) -> Obstacle {
        Obstacle { item: Item::Sprite(self.index), bounds: Shape::whole(self.sprite).at(self.body.center) }
    }

    /// Where the centre is on `axis` when flush against the face met by moving in `direction`.
    pub fn flush_against(&self, obstacle: &Obstacle, axis: Axis, direction: f64) -> Budgeted<f64> {
        self.shape.flush(self.query, self.body.center, obstacle, axis, direction)
    }

    /// How far the sprite has come since this step began.
    pub fn moved_in_step(&self) -> DVec2 {
        self.body.center - self.last_waypoint
    }

    /// From here on, [`Mover::catch_up`] takes the sprite along its remaining move.
    pub fn start_trajectory(&mut self) {
        self.trajectory = Some(Trajectory { time: self.query.time, from: self.body.center, by: self.remaining });
    }

    /// Puts the sprite where its trajectory has it at `time`. That is worked out from the trajectory's start, so
    /// it makes no difference how often this is called on the way.
    pub fn catch_up(&mut self, time: f64) {
        let Some(Trajectory { time: start, from, by }) = self.trajectory.filter(|_| time != self.query.time) else {
            return;
        };
        let share = (time - start) / (1.0 - start);
        self.query = self.query.at(time);
        self.body.center = from + by.travel() * share;
        self.remaining = Displacement { own: by.own * (1.0 - share), share: 1.0 - time, ..by };
    }

    /// Records the leg along its trajectory as far as the sprite has come.
    pub fn end_sweep(&mut self, stop: Option<PlatformStop>) {
        if let Some(Trajectory { from, by, .. }) = self.trajectory {
            self.record_sweep(from, by.travel(), stop);
        }
    }
}

/// The island's sprites that have not stopped or been removed.
pub(super) fn moving<'i, 'a>(island: &'i mut [Mover<'a>]) -> impl Iterator<Item = &'i mut Mover<'a>> {
    island.iter_mut().filter(|mover| mover.is_moving())
}

pub(super) fn any_moving(island: &[Mover<'_>]) -> bool {
    island.iter().any(Mover::is_moving)
}
