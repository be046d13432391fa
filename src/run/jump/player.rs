//! Steps the player alone, with keys that are chosen frame by frame.

use smallvec::SmallVec;

use crate::base::geometry::{Aabb, DVec2, TOLERANCE, dvec2};
use crate::physics::{self, Body, Budget, Hit, Keys, Limit, Platforms, Query, Shape, SteppedSprite, World};
use crate::scene::{Lane, Settings};

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HeldKeys {
    /// Right minus left.
    pub arrow: i8,
    pub jump: bool,
}

/// The player at the end of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub body: Body,
    pub held: HeldKeys,
    pub frame: u32,
}

impl Pose {
    pub fn at_rest(center: DVec2) -> Pose {
        Pose { body: Body::new(center, DVec2::ZERO), held: HeldKeys::default(), frame: 0 }
    }
}

/// Indices of the platforms underfoot.
pub(super) type Underfoot = SmallVec<[u32; 4]>;

pub(super) struct Player<'a> {
    pub world: &'a World,
    pub lane: &'a Lane,
    pub budget: &'a Budget,
    sprite: [SteppedSprite; 1],
}

impl<'a> Player<'a> {
    pub fn new(world: &'a World, lane: &'a Lane, budget: &'a Budget) -> Player<'a> {
        let sprite = SteppedSprite::new(world.scene().main_sprite(), Body::new(DVec2::ZERO, DVec2::ZERO));
        Player { world, lane, budget, sprite: [sprite] }
    }

    pub fn settings(&self) -> &'a Settings {
        &self.world.scene().settings
    }

    pub fn shape(&self) -> Shape<'a> {
        Shape::of(self.lane.method, &self.world.scene().sprites[self.sprite[0].sprite])
    }

    /// The bottom edge of what the method tests, which under `segment` is the centre.
    pub fn feet(&self, center: DVec2) -> Aabb {
        let bounds = self.shape().at(center);
        Aabb { min: bounds.min.with_y(bounds.max.y), ..bounds }
    }

    /// The next frame, with these keys down.
    pub fn step(&mut self, pose: &Pose, held: HeldKeys) -> Result<Pose, Limit> {
        /// Setting up a frame, in box tests.
        const FRAME_WORK: usize = 16;
        let platforms = Platforms::new(self.world, pose.frame + 1);
        self.budget.spend(FRAME_WORK + platforms.setup_work())?;
        self.sprite[0].body = pose.body;
        self.sprite[0].keys = Some(Keys {
            direction: held.arrow.into(),
            arrows_changed: held.arrow != pose.held.arrow,
            jump_pressed: held.jump && !pose.held.jump,
            jump_released: pose.held.jump && !held.jump,
        });
        physics::step(Query::at_frame_end(&platforms, self.budget), self.lane, &mut self.sprite)?;
        Ok(Pose { body: self.sprite[0].body, held, frame: platforms.frame })
    }

    /// What the latest step hit.
    pub fn hits(&self) -> impl Iterator<Item = Hit> {
        self.sprite[0].motion.hits()
    }

    pub fn has_hit_a_floor(&self) -> bool {
        self.hits().any(|hit| hit.is_from_above())
    }

    /// The platforms that the player rests on. The probe would also find those a few pixels below.
    pub fn underfoot(&self, pose: &Pose) -> Result<Underfoot, Limit> {
        const HAIR: f64 = 10.0 * TOLERANCE;
        let platforms = Platforms::new(self.world, pose.frame);
        self.budget.spend(platforms.setup_work())?;
        let query = Query::at_frame_end(&platforms, self.budget);
        let shape = match self.shape() {
            // A point on a seam overlaps neither side of it.
            Shape::Center => Shape::Box { half: dvec2(HAIR, 0.0) },
            shape => shape,
        };
        let (center, lowered) = (pose.body.center, pose.body.center + DVec2::Y * HAIR);
        let mut found = Underfoot::new();
        for platform in query.near(&shape.at(lowered))? {
            let obstacle = platform.obstacle();
            if shape.overlaps(query, lowered, &obstacle)? && !shape.overlaps(query, center, &obstacle)? {
                found.push(platform.index);
            }
        }
        Ok(found)
    }
}
