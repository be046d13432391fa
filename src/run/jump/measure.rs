//! A full jump on level ground.

use super::airtime::ends_airtime;
use super::player::{HeldKeys, Player, Pose};
use crate::base::Problem;
use crate::base::geometry::{DVec2, TOLERANCE, dvec2, tidy};
use crate::base::text::thousands;
use crate::physics::{Budget, World};
use crate::scene::{Lane, Param, Place, Platform, Scene, Setting, Sprite};

/// A jump at full running speed, with the jump key held throughout and no air jump.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    /// The furthest that the jump rises, in pixels.
    pub height: f64,
    /// The number of the first frame that ends back on the ground.
    pub airtime: u32,
    /// Pixels along the ground in that time.
    pub distance: f64,
    /// The first frame that ends at the full height.
    pub peak_frame: u32,
    /// By frame, from 0 to `airtime`: the move since the take-off, going right, with y down.
    pub points: Vec<DVec2>,
}

impl JumpArc {
    /// A minute, at 60 frames a second.
    pub const MOST_FRAMES: u32 = 3600;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoArc {
    NeverRises,
    NeverLands,
    /// The jump passes a run's limit on distance, sub-steps or work.
    TooLarge,
}

impl NoArc {
    pub fn problem(self) -> Problem {
        match self {
            NoArc::NeverRises => Problem::new(
                "the jump never leaves the ground",
                "Raise `jump_speed` above one frame's `gravity`, and keep `ground_probe` above zero.",
            ),
            NoArc::NeverLands => Problem::new(
                format!("the jump does not come down within {} frames", thousands(JumpArc::MOST_FRAMES.into())),
                "Raise `gravity`, and let the player fall.",
            ),
            NoArc::TooLarge => Problem::new("the jump is too large to run", "Lower `jump_speed` or `move_speed`."),
        }
    }
}

/// Uses the lane's own settings where it has any. The scene's platforms, keys and slow frames play no part.
pub fn measure(scene: &Scene, lane: Lane) -> Result<JumpArc, NoArc> {
    LevelGround::new(scene, lane).jump(JumpArc::MOST_FRAMES, &Budget::new(LevelGround::WORK))
}

/// A player on a floor that has no end and cannot be tunnelled.
pub(super) struct LevelGround {
    pub world: World,
    lane: Lane,
    /// The latest jump, as in [`JumpArc::points`], even if it did not land.
    points: Vec<DVec2>,
}

impl LevelGround {
    /// In box tests: a few hundredths of a second.
    pub const WORK: u64 = 5_000_000;
    /// The take-off is on a whole pixel with positive coordinates, as in a game: the int-rect mistakes depend on that.
    const START: DVec2 = DVec2::splat(1e6);

    pub fn new(scene: &Scene, lane: Lane) -> LevelGround {
        let sprite = Sprite {
            player: true,
            falls: scene.sprites.get(scene.main_sprite()).is_none_or(|sprite| sprite.falls),
            ..Sprite::new(String::new(), Place::from_corner(LevelGround::START, DVec2::splat(2.0)))
        };
        let floor = Platform::new(String::new(), Place::from_corner(LevelGround::START.with_x(0.0), DVec2::splat(1e7)));
        let level =
            Scene { settings: scene.settings, sprites: vec![sprite], platforms: vec![floor], ..Scene::default() };
        LevelGround { world: World::new(level).for_lane(lane).into_owned(), lane, points: Vec::new() }
    }

    pub fn set(&mut self, setting: Setting, value: f64) -> Result<(), NoArc> {
        self.world.set(Param::Setting(setting), value).map_err(|_| NoArc::TooLarge)
    }

    pub fn jump(&mut self, most_frames: u32, budget: &Budget) -> Result<JumpArc, NoArc> {
        let airtime = self.airtime(most_frames, budget)?;
        let height = self.height();
        Ok(JumpArc {
            height,
            airtime,
            distance: self.points[airtime as usize].x,
            peak_frame: self.points.iter().position(|point| -point.y == height).unwrap_or(0) as u32,
            points: self.points.clone(),
        })
    }

    /// Makes a jump, and gives its airtime.
    pub fn airtime(&mut self, most_frames: u32, budget: &Budget) -> Result<u32, NoArc> {
        let mut player = Player::new(&self.world, &self.lane, budget);
        let settings = player.settings();
        let start = LevelGround::START - DVec2::Y * player.shape().half().y;
        let held = HeldKeys { arrow: if settings.move_speed < 0.0 { -1 } else { 1 }, jump: true };
        let mut pose = Pose::at_rest(start);
        if settings.acceleration != Some(0.0) {
            pose.body.change.x = settings.move_speed.abs();
        }
        self.points.clear();
        self.points.push(DVec2::ZERO);
        for frame in 1..=most_frames {
            pose = player.step(&pose, held).map_err(|_| NoArc::TooLarge)?;
            let moved = pose.body.center - start;
            self.points.push(dvec2(rounded(moved.x), rounded(moved.y)));
            if ends_airtime(moved.y, player.has_hit_a_floor()) {
                return if frame == 1 { Err(NoArc::NeverRises) } else { Ok(frame) };
            }
        }
        Err(NoArc::NeverLands)
    }

    /// The latest jump's height.
    pub fn height(&self) -> f64 {
        self.points.iter().fold(0.0, |height, point| f64::max(height, 0.0 - point.y))
    }
}

/// To the tolerance, which drops the noise of working so far from the origin.
fn rounded(length: f64) -> f64 {
    tidy((length / TOLERANCE).round() / TOLERANCE.recip().round())
}
