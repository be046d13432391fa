//! Where one jump can get to from the surface that the player stands on.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::answer::{self, ReachAnswer};
use super::feet_grid::FeetGrid;
use super::ground::{Ground, NoReach};
use super::measure::{JumpArc, measure};
use super::player::Player;
use super::search::JumpSearch;
use crate::base::geometry::{Aabb, DVec2};
use crate::physics::{Budget, Limit, World};
use crate::scene::{Lane, limits};

/// A search that is done a piece at a time. docs/jump.md says what it tries, and its limits.
pub struct Reach {
    world: World,
    lane: Lane,
    from: DVec2,
    work_left: u64,
    /// `None` until the first piece of work.
    search: Option<Result<JumpSearch, NoReach>>,
    is_complete: bool,
    region: Vec<Aabb>,
    answers: RefCell<BTreeMap<usize, ReachAnswer>>,
}

impl Reach {
    /// What to give [`Reach::refine`] on each screen frame, in box tests.
    pub const WORK_AT_A_TIME: u64 = 1_000_000;
    /// The search ends after this much, which is 12 screen frames.
    const WORK: u64 = 12 * Reach::WORK_AT_A_TIME;

    /// A search from the platform under the player's start.
    #[cfg(any(test, feature = "bench"))]
    pub fn new(world: &World, lane: Lane) -> Reach {
        Reach::from_center(world, lane, start_of(world))
    }

    /// A search from the platform under a player whose centre is at `from`. This does no work yet.
    pub fn from_center(world: &World, lane: Lane, from: DVec2) -> Reach {
        Reach {
            world: world.for_lane(lane).into_owned(),
            lane,
            from,
            work_left: Reach::WORK,
            search: None,
            is_complete: false,
            region: Vec::new(),
            answers: RefCell::default(),
        }
    }

    /// Searches until about `work` box tests have been made. `u64::MAX` completes it.
    pub fn refine(&mut self, work: u64) {
        if self.is_complete {
            return;
        }
        let budget = Budget::new(self.work_left);
        let pause_at = self.work_left.saturating_sub(work);
        let mut player = Player::new(&self.world, &self.lane, &budget);
        let begin = || search_from(&mut player, self.from).map(JumpSearch::with_feet);
        let Ok(search) = self.search.get_or_insert_with(begin) else {
            self.is_complete = true;
            return;
        };
        while budget.left() > pause_at && !self.is_complete {
            self.is_complete = !search.try_next(&mut player);
        }
        self.work_left = budget.left();
        self.is_complete |= self.work_left == 0;
        if self.is_complete {
            search.finish();
        }
        self.region = search.feet.as_ref().map(FeetGrid::boxes).unwrap_or_default();
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Why nothing can be reached, once that is known.
    pub fn failure(&self) -> Option<NoReach> {
        self.search.as_ref()?.as_ref().err().copied()
    }

    fn search(&self) -> Option<&JumpSearch> {
        self.search.as_ref()?.as_ref().ok()
    }

    /// Where some part of the feet can get to, as boxes that do not overlap. It grows as the search goes on.
    pub fn region(&self) -> &[Aabb] {
        &self.region
    }

    /// The player's centre as it stands on the ground.
    pub fn standing_center(&self) -> Option<DVec2> {
        Some(self.search()?.ground.home)
    }

    /// The platforms landed on so far, in file order, but for those under the player.
    pub fn platforms(&self) -> Vec<usize> {
        let Some(search) = self.search() else {
            return Vec::new();
        };
        let others = search.arrivals.keys().filter(|platform| !search.ground.home_platforms.contains(platform));
        others.map(|platform| *platform as usize).collect()
    }

    /// The answer for the top that this platform is part of: level neighbours count as one, and a buried tile
    /// stands for the top of its stack. `None` until the search is complete, or if it failed.
    /// The first asking takes up to a few milliseconds, and the answer is then kept.
    pub fn answer(&self, platform: usize) -> Option<ReachAnswer> {
        let search = self.search().filter(|_| self.is_complete && platform < self.world.scene().platforms.len())?;
        let work_out = || {
            let budget = Budget::new(2 * Reach::WORK_AT_A_TIME);
            answer::work_out(&mut Player::new(&self.world, &self.lane, &budget), search, platform as u32)
        };
        Some(self.answers.borrow_mut().entry(platform).or_insert_with(work_out).clone())
    }
}

pub(super) fn start_of(world: &World) -> DVec2 {
    let scene = world.scene();
    scene.sprites.get(scene.main_sprite()).map_or(DVec2::ZERO, |sprite| sprite.place.center())
}

pub(super) fn arc_of(player: &Player<'_>) -> Result<Rc<JumpArc>, NoReach> {
    let scene = player.world.scene();
    if !scene.sprites.iter().any(|sprite| sprite.player) {
        return Err(NoReach::NoPlayer);
    }
    measure(scene, *player.lane).map(Rc::new).map_err(NoReach::Unmeasured)
}

fn search_from(player: &mut Player<'_>, from: DVec2) -> Result<JumpSearch, NoReach> {
    let arc = arc_of(player)?;
    let ground = Ground::find(player, from)?;
    Ok(JumpSearch::new(player, ground, &arc).map_err(Limit::from)?)
}

/// Every platform that one jump can land on, in file order, and whether the whole surface was searched.
///
/// This is for when nobody is waiting on a screen frame. It works for longer than a [`Reach`], and
/// goes on along a long surface, one stretch after another, the nearest first.
pub fn reachable_platforms(world: &World, lane: Lane) -> Result<(Vec<usize>, bool), NoReach> {
    const WORK_PER_STRETCH: u64 = 4 * Reach::WORK;
    let for_platforms = world.scene().platforms.len() as u64 * Reach::WORK_AT_A_TIME;
    let mut work_left = (limits::WORK + for_platforms).min(10 * limits::WORK);
    let mut found = BTreeSet::new();
    let mut home_platforms = None;
    // Each stretch, with the indices of the run-ups along which the surface has yet to be followed.
    let mut waiting = vec![(start_of(world), 0..2)];
    let world = world.for_lane(lane);
    while let Some((from, ways)) = waiting.pop_if(|_| work_left > 0) {
        let budget = Budget::new(WORK_PER_STRETCH);
        let mut player = Player::new(&world, &lane, &budget);
        let mut search = search_from(&mut player, from)?;
        let home_platforms = home_platforms.get_or_insert_with(|| search.ground.home_platforms.clone());
        let is_new = |platform: &u32| !home_platforms.contains(platform);
        search.targets.retain(|target| is_new(&target.platform) && !found.contains(&(target.platform as usize)));
        while budget.left() > 0 && search.try_next(&mut player) {}
        work_left = work_left.saturating_sub(WORK_PER_STRETCH - budget.left());
        found.extend(search.arrivals.keys().copied().filter(is_new).map(|index| index as usize));
        for way in ways {
            if let Some(from) = further_along(&search.ground, way) {
                waiting.insert(0, (from, way..way + 1));
            }
        }
    }
    Ok((found.into_iter().collect(), waiting.is_empty()))
}

fn further_along(ground: &Ground, run_up: usize) -> Option<DVec2> {
    let way = [-1.0, 1.0][run_up];
    let run_up = &ground.run_ups[run_up];
    let end = run_up.last_standing();
    (run_up.is_cut_short && (end.x - ground.home.x) * way >= ground.stride).then_some(end)
}
