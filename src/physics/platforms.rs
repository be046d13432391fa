//! The one way to ask which platforms may be in an area, and the count of work that asking takes.

use std::cell::Cell;

use super::World;
use super::grid::{Found, Grid};
use super::patrol::Course;
use crate::geometry::{Aabb, DVec2, TOLERANCE};
use crate::scene::Platform;

/// Up to this many platforms, every test is made against all of them, as in a student's loop.
const FEW: usize = 32;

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
    pub fn near(&self, area: &Aabb) -> impl Iterator<Item = (u32, Aabb)> + use<'_, 'a> {
        const OVERHEAD: usize = 4;
        let Platforms { bounds, grid, .. } = &self.world.platforms;
        let area = area.grown(DVec2::splat(4.0 * TOLERANCE));
        let (all, (listed, work)) = match grid {
            _ if self.is_spent() => (0, (Found::new(), 0)),
            Some(grid) => (0, grid.near(&area)),
            None => (bounds.len(), (Found::new(), bounds.len())),
        };
        self.spend(OVERHEAD + work);
        (0..all + listed.len()).map(move |at| {
            let index = if all > 0 { at as u32 } else { listed[at] };
            (index, self.platform(index))
        })
    }
}
