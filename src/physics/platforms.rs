//! The one way to ask which platforms may be in an area, and the count of work that asking takes.

use std::cell::Cell;
use std::ops::Range;

use super::World;
use super::grid::{Found, Grid};
use super::patrol::Course;
use crate::geometry::{Aabb, DVec2, TOLERANCE};
use crate::scene::Platform;

/// Up to this many platforms, every test is made against all of them, as in a student's loop.
const FEW: usize = 32;
/// A look-up reaches this much further, to find whatever only touches its area.
const SLACK: DVec2 = DVec2::splat(4.0 * TOLERANCE);

#[derive(Clone, Debug)]
pub(super) struct Platforms {
    /// At frame 0.
    bounds: Vec<Aabb>,
    /// Those that move, in file order.
    pub moving: Vec<u32>,
    pub has_one_way: bool,
    pub grid: Option<Grid>,
}

impl Platforms {
    pub fn new(platforms: &[Platform], allows_grid: bool) -> Platforms {
        let bounds: Vec<Aabb> = platforms.iter().map(|platform| platform.place.bounds()).collect();
        let moving: Vec<u32> =
            (0..).zip(platforms).filter(|(_, platform)| platform.moves()).map(|(index, _)| index).collect();
        Platforms {
            grid: (allows_grid && bounds.len() > FEW).then(|| Grid::new(&bounds, &moving)),
            has_one_way: platforms.iter().any(|platform| platform.one_way),
            bounds,
            moving,
        }
    }
}

/// Looks up platforms as they are at one moment of one frame, on a budget. Once that is spent it
/// finds nothing, which ends every loop at once; the caller then sees [`Search::is_spent`] and
/// throws the frame away.
pub struct Search<'a> {
    pub world: &'a World,
    pub frame: u32,
    /// One for each platform that moves.
    courses: Vec<Course>,
    /// The share of the frame gone.
    time: Cell<f64>,
    budget: Cell<u64>,
}

impl<'a> Search<'a> {
    /// Starts at the end of `frame`.
    pub fn new(world: &'a World, frame: u32, budget: u64) -> Search<'a> {
        const COURSE: usize = 8;
        let (scene, moving) = (world.scene(), &world.platforms.moving);
        let courses = moving.iter().map(|index| Course::new(scene, &scene.platforms[*index as usize], frame));
        let search =
            Search { world, frame, courses: courses.collect(), time: Cell::new(1.0), budget: Cell::new(budget) };
        search.spend(moving.len() * (COURSE + scene.lags.len()));
        search
    }

    pub fn time(&self) -> f64 {
        self.time.get()
    }

    /// Moves the platforms to where they are when this share of the frame has gone.
    pub fn set_time(&self, time: f64) {
        self.time.set(time);
    }

    /// Asks a question about another moment of the frame.
    pub fn at_time<T>(&self, time: f64, question: impl FnOnce() -> T) -> T {
        let now = self.time.replace(time);
        let answer = question();
        self.time.set(now);
        answer
    }

    pub fn budget(&self) -> u64 {
        self.budget.get()
    }

    pub fn is_spent(&self) -> bool {
        self.budget() == 0
    }

    /// One unit is about the time of one box test.
    pub fn spend(&self, work: usize) {
        self.budget.set(self.budget().saturating_sub(work as u64));
    }

    fn course(&self, index: u32) -> Option<&Course> {
        self.world.platforms.moving.binary_search(&index).ok().map(|slot| &self.courses[slot])
    }

    pub fn platform(&self, index: u32) -> Aabb {
        self.course(index).map_or_else(|| self.world.platforms.bounds[index as usize], |course| course.at(self.time()))
    }

    /// The platform's move over the whole frame.
    pub fn travel(&self, index: u32) -> DVec2 {
        self.course(index).map_or(DVec2::ZERO, |course| course.travel)
    }

    pub fn is_one_way(&self, index: u32) -> bool {
        self.world.platforms.has_one_way && self.world.scene().platforms[index as usize].one_way
    }

    /// Every platform that moves, in file order.
    pub fn moving(&self) -> impl Iterator<Item = u32> + use<'a> {
        let moving = if self.is_spent() { &[] } else { self.world.platforms.moving.as_slice() };
        self.spend(moving.len());
        moving.iter().copied()
    }

    /// Every platform that touches `area` or moves, and perhaps others, in file order.
    #[inline]
    pub fn near(&self, area: &Aabb) -> Near<'_, 'a> {
        let area = area.grown(SLACK);
        self.look_up(&area, |bounds| area.meets(bounds))
    }

    /// The same for the box around a straight move, less the corners that the move does not cover.
    #[inline]
    pub fn along(&self, area: &Aabb, travel: DVec2) -> Near<'_, 'a> {
        let area = area.grown(SLACK);
        let (middle, across) = (area.min + area.max, travel.perp());
        let own_width = across.abs().dot(area.size() - travel.abs());
        self.look_up(&area, |bounds| {
            // Both sides are doubled, and scaled by the move's length.
            let is_aside =
                across.dot(bounds.min + bounds.max - middle).abs() > own_width + across.abs().dot(bounds.size());
            area.meets(bounds) & !is_aside
        })
    }

    /// Every platform that a look-up of `area` has to test.
    pub fn in_cells(&self, area: &Aabb) -> Near<'_, 'a> {
        self.look_up(&area.grown(SLACK), |_| true)
    }

    #[inline]
    fn look_up(&self, area: &Aabb, is_wanted: impl Fn(&Aabb) -> bool) -> Near<'_, 'a> {
        const OVERHEAD: usize = 4;
        let Platforms { bounds, grid, .. } = &self.world.platforms;
        let mut near = Near { search: self, found: Found::new(), left: 0..0, passed_over: 0 };
        match grid {
            _ if self.is_spent() => {}
            Some(grid) => {
                let (passed_over, rows) = grid.find(area, is_wanted, &mut near.found);
                (near.passed_over, near.left.end) = (passed_over as u32, near.found.len());
                self.spend(rows + 3 * near.found.len());
            }
            None => near.left.end = bounds.len(),
        }
        self.spend(OVERHEAD + near.left.end + near.passed_over as usize);
        near
    }
}

/// The platforms that a look-up found, each with its box at this moment.
pub struct Near<'s, 'a> {
    search: &'s Search<'a>,
    /// Empty where there is no grid, and every platform is given.
    found: Found<'a>,
    left: Range<usize>,
    /// Platforms that the look-up itself tested and ruled out.
    pub passed_over: u32,
}

impl Iterator for Near<'_, '_> {
    type Item = (u32, Aabb);

    #[inline]
    fn next(&mut self) -> Option<(u32, Aabb)> {
        let at = self.left.next()?;
        Some(match self.found.get(at) {
            Some(&&(index, bounds)) if self.search.courses.is_empty() => (index, bounds),
            Some(&&(index, _)) => (index, self.search.platform(index)),
            None => (at as u32, self.search.platform(at as u32)),
        })
    }
}
