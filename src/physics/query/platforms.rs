//! Where each platform is during one frame, and which ones may be in an area.

use std::ops::Range;

use super::Obstacle;
use super::grid::{Found, Grid};
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::physics::World;
use crate::physics::moving::{NOWHERE, PlatformMove};
use crate::scene::{Item, Platform};

/// Up to this many platforms, every test is made against all of them, as in a student's loop.
const MOST_WITHOUT_GRID: usize = 32;
/// A look-up reaches this much further, to find whatever only touches its area.
pub(super) const SLACK: DVec2 = DVec2::splat(4.0 * TOLERANCE);
/// What starting a look-up costs, in box tests.
pub(super) const LOOK_UP_WORK: usize = 4;

/// A platform's index in the scene, and its box at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlatformBox {
    pub index: u32,
    pub bounds: Aabb,
}

impl PlatformBox {
    pub fn obstacle(self) -> Obstacle {
        Obstacle { item: Item::Platform(self.index as usize), bounds: self.bounds }
    }
}

/// What is worked out once for a scene's platforms, and shared by every frame and lane.
#[derive(Debug)]
pub struct PlatformIndex {
    /// Each platform's box at frame 0.
    bounds: Vec<Aabb>,
    /// The platforms that move, in file order.
    pub moving: Vec<u32>,
    pub has_one_way: bool,
    /// Whether any platform is recorded, and so may be gone on some frames.
    pub has_courses: bool,
    pub(super) grid: Option<Grid>,
}

impl PlatformIndex {
    pub fn new(platforms: &[Platform], allows_grid: bool) -> PlatformIndex {
        let bounds: Vec<Aabb> = platforms.iter().map(|platform| platform.place.bounds()).collect();
        let moving: Vec<u32> =
            (0..).zip(platforms).filter(|(_, platform)| platform.moves()).map(|(index, _)| index).collect();
        PlatformIndex {
            grid: (allows_grid && bounds.len() > MOST_WITHOUT_GRID).then(|| Grid::new(&bounds, &moving)),
            has_one_way: platforms.iter().any(|platform| platform.one_way),
            has_courses: platforms.iter().any(|platform| platform.course.is_some()),
            bounds,
            moving,
        }
    }

    pub fn cell_size(&self) -> Option<f64> {
        self.grid.as_ref().map(|grid| grid.cell_size)
    }
}

/// The platforms during one frame. A `time` is the share of that frame gone.
pub struct Platforms<'a> {
    pub world: &'a World,
    pub frame: u32,
    pub(super) index: &'a PlatformIndex,
    /// One for each platform that moves.
    moves: Vec<PlatformMove>,
}

impl<'a> Platforms<'a> {
    pub fn new(world: &'a World, frame: u32) -> Platforms<'a> {
        let scene = world.scene();
        let index = world.platform_index();
        let move_of = |platform: &u32| PlatformMove::new(scene, &scene.platforms[*platform as usize], frame);
        Platforms { world, frame, index, moves: index.moving.iter().map(move_of).collect() }
    }

    /// What [`Platforms::new`] cost, in box tests.
    pub fn setup_work(&self) -> usize {
        const WORK_PER_MOVE: usize = 8;
        self.moves.len() * (WORK_PER_MOVE + self.world.scene().lags.len())
    }

    fn move_of(&self, platform: u32) -> Option<&PlatformMove> {
        let position = self.index.moving.binary_search(&platform).ok()?;
        Some(&self.moves[position])
    }

    pub fn bounds(&self, platform: u32, time: f64) -> Aabb {
        match self.move_of(platform) {
            Some(platform_move) => platform_move.at(time),
            None if self.index.has_courses && self.is_gone(platform) => NOWHERE,
            None => self.index.bounds[platform as usize],
        }
    }

    /// Only a recorded game's platforms come and go.
    pub fn is_gone(&self, platform: u32) -> bool {
        let course = &self.world.scene().platforms[platform as usize].course;
        course.as_ref().is_some_and(|course| course.at(self.frame, DVec2::ZERO).is_none())
    }

    /// The platform's move over the whole frame.
    pub fn travel(&self, platform: u32) -> DVec2 {
        self.move_of(platform).map_or(DVec2::ZERO, |platform_move| platform_move.travel)
    }

    pub fn is_one_way(&self, platform: u32) -> bool {
        self.index.has_one_way && self.world.scene().platforms[platform as usize].one_way
    }

    /// Every platform that moves, in file order.
    pub fn moving(&self) -> &'a [u32] {
        &self.index.moving
    }

    /// Every platform that touches `area` or moves, and perhaps others, in file order.
    #[inline]
    pub fn near(&self, area: &Aabb, time: f64) -> Candidates<'_> {
        let area = area.grown(SLACK);
        self.look_up(&area, time, |bounds| area.meets(bounds))
    }

    /// As [`Platforms::near`] for the box around a straight move, less the corners that the move does not cover.
    #[inline]
    pub fn along(&self, area: &Aabb, travel: DVec2, time: f64) -> Candidates<'_> {
        let area = area.grown(SLACK);
        // Distances across the move are all doubled and scaled by its length, which saves dividing.
        let across = travel.perp();
        let own_width = across.abs().dot(area.size() - travel.abs());
        let middle = area.min + area.max;
        self.look_up(&area, time, |bounds| {
            let distance_aside = across.dot(bounds.min + bounds.max - middle).abs();
            let is_aside = distance_aside > own_width + across.abs().dot(bounds.size());
            area.meets(bounds) & !is_aside
        })
    }

    /// Every platform that a look-up of `area` has to test.
    pub fn in_cells(&self, area: &Aabb, time: f64) -> Candidates<'_> {
        self.look_up(&area.grown(SLACK), time, |_| true)
    }

    #[inline]
    fn look_up(&self, area: &Aabb, time: f64, is_wanted: impl Fn(&Aabb) -> bool) -> Candidates<'_> {
        /// In box tests: keeping a platform, sorting it, and the caller's own test.
        const WORK_PER_FOUND: usize = 4;
        let mut found = Found::new();
        let Some(grid) = &self.index.grid else {
            let count = self.index.bounds.len();
            let work = LOOK_UP_WORK + count;
            return Candidates { platforms: self, time, found, positions: 0..count, ruled_out: 0, work };
        };
        let effort = grid.find(area, is_wanted, &mut found);
        Candidates {
            platforms: self,
            time,
            positions: 0..found.len(),
            ruled_out: effort.ruled_out as u32,
            work: LOOK_UP_WORK + effort.words_read + effort.ruled_out + WORK_PER_FOUND * found.len(),
            found,
        }
    }
}

/// The platforms that a look-up found, each with its box at that moment.
pub struct Candidates<'a> {
    platforms: &'a Platforms<'a>,
    time: f64,
    /// Empty where there is no grid, and every platform is given.
    found: Found,
    /// The positions of the platforms that are still to be given.
    positions: Range<usize>,
    /// How many platforms the look-up itself tested and ruled out.
    pub ruled_out: u32,
    /// What the look-up and a test of each candidate cost, in box tests.
    pub(super) work: usize,
}

impl Iterator for Candidates<'_> {
    type Item = PlatformBox;

    #[inline]
    fn next(&mut self) -> Option<PlatformBox> {
        let position = self.positions.next()?;
        let index = self.found.get(position).copied().unwrap_or(position as u32);
        Some(PlatformBox { index, bounds: self.platforms.bounds(index, self.time) })
    }
}
