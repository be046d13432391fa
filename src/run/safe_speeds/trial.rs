//! One square sprite sent level at one wall, from many starts.

use crate::base::geometry::{DVec2, TOLERANCE, dvec2, tidy};
use crate::physics::{self, Body, Budget, Limit, Platforms, Query, Status, SteppedSprite, World};
use crate::run::referee::{Referee, Verdict};
use crate::scene::{Field, Lane, Param, Place, Platform, Response, Scene, SceneView, Settings, Sprite};

/// Lengths are in pixels, and the speed in pixels per frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub size: f64,
    pub speed: f64,
    pub wall: f64,
    pub max_step: f64,
    pub dt: f64,
}

impl Trial {
    /// Pixels moved in one frame.
    pub fn stride(&self) -> f64 {
        tidy(self.speed * self.dt)
    }

    /// Gaps spread evenly over one move. Any other start is one of these, some frames earlier.
    pub fn even_gaps(&self, starts: u32) -> impl Iterator<Item = f64> + Clone + use<> {
        let stride = self.stride();
        (0..starts).map(move |start| tidy(f64::from(start) * stride / f64::from(starts)))
    }

    /// The share of all starts that `discrete` lets through, by the closed form.
    pub fn predicted(&self) -> f64 {
        (1.0 - (self.size + self.wall) / self.stride()).max(0.0)
    }

    /// The scene with `gap` between box and wall. The wall stands on a whole pixel and the sprite right
    /// of the origin, as in a game, since the int-rect mistakes depend on both.
    pub fn scene(&self, gap: f64) -> Scene {
        let wall_left = (self.size + gap.max(self.stride())).ceil();
        let height = self.size * 3.0 + (self.stride() / 4.0).round() * 2.0;
        let corner = dvec2(wall_left - gap - self.size, (height - self.size) / 2.0).map(tidy);
        let bullet = Sprite::new(
            "bullet".to_owned(),
            Place::from_corner(corner.with_y(corner.y.round()), DVec2::splat(self.size)),
        );
        let reach = gap + self.size + self.wall;
        Scene {
            settings: Settings {
                frames: (reach / self.stride()).ceil().min(1e5) as u32 + 1,
                dt: self.dt,
                max_step: self.max_step,
                ..Settings::default()
            },
            sprites: vec![Sprite { change: dvec2(self.speed, 0.0), on_hit: Response::Stop, ..bullet }],
            platforms: vec![Platform::new(
                "wall".to_owned(),
                Place::from_corner(dvec2(wall_left, 0.0), dvec2(self.wall, height)),
            )],
            view: SceneView {
                controls: vec![Param::Sprite(0, Field::ChangeX), Param::Sprite(0, Field::Left)],
                ..SceneView::default()
            },
            ..Scene::default()
        }
    }
}

/// A trial made ready to be run many times.
pub struct PreparedTrial {
    world: World,
    bullet: [SteppedSprite; 1],
    /// The work done so far, in box tests and their like.
    pub work: u64,
}

impl PreparedTrial {
    pub fn new(trial: &Trial, longest_gap: f64) -> PreparedTrial {
        let world = World::new(trial.scene(longest_gap));
        let bullet = [SteppedSprite::new(0, Body::at_start(&world.scene().sprites[0]))];
        PreparedTrial { world, bullet, work: 0 }
    }

    /// The frame on which a sprite that starts `gap` from the wall tunnels through it, if it does.
    pub fn miss(&mut self, lane: Lane, gap: f64) -> Option<u32> {
        let budget = Budget::new(u64::MAX);
        let outcome = self.shoot(&lane, gap, &budget);
        self.work += u64::MAX - budget.left();
        // A run that a limit cuts short has not got through.
        outcome.unwrap_or(None)
    }

    fn shoot(&mut self, lane: &Lane, gap: f64, budget: &Budget) -> Result<Option<u32>, Limit> {
        /// Setting up a frame, in box tests.
        const FRAME_WORK: usize = 10;
        let sprite = &self.world.scene().sprites[0];
        let wall = self.world.scene().platforms[0].place.bounds();
        let half = sprite.place.size.x / 2.0;
        self.bullet[0].body = Body::at_start(sprite);
        self.bullet[0].body.center.x = tidy(wall.min.x - gap - half);
        let mut has_tunnelled = false;
        for frame in 1.. {
            budget.spend(FRAME_WORK)?;
            let platforms = Platforms::new(&self.world, frame);
            let query = Query::at_frame_end(&platforms, budget);
            let before = self.bullet[0].body;
            physics::step(query, lane, &mut self.bullet)?;
            let after = self.bullet[0].body;
            // A whole-pixel Rect can keep a slow sprite from moving at all.
            if after.status != Status::Moving || after.center.x <= before.center.x {
                break;
            }
            // The referee has nothing to judge until the sprite reaches the wall.
            if after.center.x + half > wall.min.x {
                let ruling = Referee::new(query, &self.bullet)?.judge(lane, 0, &before)?;
                has_tunnelled |= ruling.verdict == Verdict::Tunnelled;
            }
            if after.center.x - half >= wall.max.x - TOLERANCE {
                return Ok(has_tunnelled.then_some(frame));
            }
        }
        Ok(None)
    }

    pub fn misses(&mut self, lane: Lane, gaps: impl Iterator<Item = f64>) -> u32 {
        gaps.filter(|gap| self.miss(lane, *gap).is_some()).count() as u32
    }
}
