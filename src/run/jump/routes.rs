//! Where any chain of jumps can get to from the start.
//!
//! Each landing is a stop, from which the player walks and jumps on. A stop keeps the very state that the keys before it
//! gave, so the keys of a whole route replay exactly. Walks come first everywhere, then straight jumps, and then each
//! round of steering, so that a hard corner cannot use up the work that the rest of the level needs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use super::answer::{Replay, key_presses};
use super::flight::{Flight, FlightPlan};
use super::gap::{Gap, without_outside};
use super::ground::{Ground, NoReach, arrows};
use super::ledge::Ledge;
use super::measure::JumpArc;
use super::player::{HeldKeys, Player, Pose};
use super::reach::{Reach, arc_of, start_of};
use super::search::JumpSearch;
use super::targets::{Target, targets_on};
use crate::physics::{Budget, Limit, Platforms, Query, World};
use crate::scene::{Lane, limits};

#[derive(Debug, PartialEq)]
pub struct Route {
    /// Each press of jump counts, also in the air.
    pub jumps: usize,
    pub replay: Replay,
}

/// A search that is done a piece at a time.
pub struct Routes {
    world: World,
    lane: Lane,
    work_left: u64,
    /// `None` until the first piece of work.
    explorer: Option<Result<Explorer, NoReach>>,
    /// How many platforms have been sorted into `not_found` or not, once the search is over.
    listed: usize,
    not_found: Vec<Target>,
    gap: Option<Gap>,
    routes: RefCell<BTreeMap<usize, Option<Rc<Route>>>>,
}

/// The player on some ground, and the keys that brought it there from the stop before.
struct Stop {
    before: Option<usize>,
    keys: Vec<HeldKeys>,
    pose: Pose,
    /// The ways in which it has yet to walk.
    arrows: Vec<i8>,
}

/// The player first stood on a target after walking from a stop.
struct Visit {
    target: Target,
    stop: usize,
    arrow: i8,
    frames: usize,
}

enum Task {
    Walk,
    BeginJumps,
    Jump(Box<JumpSearch>),
}

struct Explorer {
    arc: Rc<JumpArc>,
    stops: Vec<Stop>,
    visits: BTreeMap<(u32, usize), Visit>,
    /// By how hard the task is, the stop's frame, and the stop.
    tasks: BTreeMap<(usize, u32, usize), Task>,
}

impl Routes {
    /// This does no work yet. There are no routes for a player that hits other sprites, since they are not simulated.
    pub fn new(world: &World, lane: Lane) -> Option<Routes> {
        let scene = world.scene();
        let work = (8 * Reach::WORK_AT_A_TIME + 20_000 * scene.platforms.len() as u64).min(2 * limits::WORK);
        (!world.links().is_hitter(scene.main_sprite())).then(|| Routes {
            world: world.for_lane(lane).into_owned(),
            lane,
            work_left: work,
            explorer: None,
            listed: 0,
            not_found: Vec::new(),
            gap: None,
            routes: RefCell::default(),
        })
    }

    /// Searches until about [`Reach::WORK_AT_A_TIME`] box tests have been made.
    pub fn refine(&mut self) {
        // A task that has begun may go on past the end of the piece.
        let allowed = Reach::WORK_AT_A_TIME + self.work_left.max(Reach::WORK_AT_A_TIME);
        let budget = Budget::new(allowed);
        let has_time = || allowed - budget.left() < Reach::WORK_AT_A_TIME;
        let mut player = Player::new(&self.world, &self.lane, &budget);
        let Ok(explorer) = self.explorer.get_or_insert_with(|| Explorer::new(&mut player)) else { return };
        if self.work_left > 0 && !explorer.tasks.is_empty() {
            while has_time() && explorer.work(&mut player, has_time) {}
            self.work_left = self.work_left.saturating_sub(allowed - budget.left());
            return;
        }
        let (platforms, count) = (Platforms::new(&self.world, 0), self.world.scene().platforms.len());
        let query = Query::at_frame_end(&platforms, &budget);
        while has_time() && self.listed < count {
            let targets = targets_on(&player, query, query.platform(self.listed as u32)).unwrap_or_default();
            self.not_found.extend(targets.into_iter().filter(|target| !explorer.has_visited(target)));
            self.listed += 1;
        }
        if self.listed == count {
            let reached: Vec<Target> = explorer.visits.values().map(|visit| visit.target).collect();
            self.not_found =
                without_outside(std::mem::take(&mut self.not_found), &reached, self.world.scene().settings.tile);
            self.gap = Gap::between(&reached, &self.not_found);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.explorer
            .as_ref()
            .is_some_and(|explorer| explorer.is_err() || self.listed == self.world.scene().platforms.len())
    }

    fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()?.as_ref().ok().filter(|_| self.is_complete())
    }

    /// Whether the search began and is over. Only then do the other methods have answers.
    pub fn has_answers(&self) -> bool {
        self.explorer().is_some()
    }

    /// Whether the search ran out of work with jumps still to try.
    pub fn is_cut_short(&self) -> bool {
        self.explorer().is_some_and(|explorer| !explorer.tasks.is_empty())
    }

    /// The platforms that the player can stand on, in file order.
    pub fn platforms(&self) -> Vec<usize> {
        let visits = self.explorer().into_iter().flat_map(|explorer| explorer.visits.keys());
        let mut platforms: Vec<usize> = visits.map(|(platform, _)| *platform as usize).collect();
        platforms.dedup();
        platforms
    }

    /// The tops to which no route was found. That is no proof that there is none.
    pub fn not_found(&self) -> &[Target] {
        if self.has_answers() { &self.not_found } else { &[] }
    }

    pub fn gap(&self) -> Option<Gap> {
        self.gap
    }

    /// A buried tile stands for the top of its stack.
    pub fn route_to(&self, platform: usize) -> Option<Rc<Route>> {
        let explorer = self.explorer().filter(|_| platform < self.world.scene().platforms.len())?;
        let work_out = || {
            let budget = Budget::new(limits::WORK);
            let platforms = Platforms::new(&self.world, 0);
            let visit_to = |platform: u32| Some(explorer.visits.range((platform, 0)..(platform + 1, 0)).next()?.1);
            let ledge = || Ledge::of(Query::at_frame_end(&platforms, &budget), platform as u32).ok();
            let visit = visit_to(platform as u32).or_else(|| ledge()?.platforms.into_iter().find_map(visit_to))?;
            explorer.replay(&mut Player::new(&self.world, &self.lane, &budget), visit).ok().map(Rc::new)
        };
        self.routes.borrow_mut().entry(platform).or_insert_with(work_out).clone()
    }
}

impl Explorer {
    /// The first stop is where the player lands with no keys.
    fn new(player: &mut Player<'_>) -> Result<Explorer, NoReach> {
        const MOST_FRAMES: usize = 3600;
        let (stops, visits, tasks) = Default::default();
        let mut explorer = Explorer { arc: arc_of(player)?, stops, visits, tasks };
        let (mut pose, mut keys) = (Pose::at_rest(start_of(player.world)), Vec::new());
        while player.underfoot(&pose)?.is_empty() {
            if keys.len() == MOST_FRAMES {
                return Err(NoReach::NoGround);
            }
            pose = player.step(&pose, HeldKeys::default())?;
            keys.push(pose.held);
        }
        explorer.add_stop(Stop { before: None, keys, pose, arrows: arrows(player.settings()).to_vec() });
        Ok(explorer)
    }

    fn has_visited(&self, target: &Target) -> bool {
        self.visits.contains_key(&target.id())
    }

    /// A route must fit in the longest run that a scene can have, with a walk to spare.
    fn add_stop(&mut self, stop: Stop) {
        if stop.pose.frame < limits::FRAMES - 2 * Ground::SPAN {
            self.tasks.insert((0, stop.pose.frame, self.stops.len()), Task::Walk);
            self.stops.push(stop);
        }
    }

    /// Does the easiest task, or some of it. Returns whether there was one. A task that crosses a limit is given up.
    fn work(&mut self, player: &mut Player<'_>, has_time: impl Fn() -> bool) -> bool {
        let Some(((_, frame, stop), task)) = self.tasks.pop_first() else { return false };
        let next = match task {
            Task::Walk => self.walk(player, stop).ok().map(|()| (1, Task::BeginJumps)),
            Task::BeginJumps => self.begin_jumps(player, stop).ok().map(|search| (1, Task::Jump(Box::new(search)))),
            Task::Jump(mut search) => {
                let goes_on = self.jump(player, stop, &mut search, has_time);
                goes_on.then(|| (1 + search.round, Task::Jump(search)))
            }
        };
        self.tasks.extend(next.map(|(hardness, task)| ((hardness, frame, stop), task)));
        true
    }

    fn walk(&mut self, player: &mut Player<'_>, stop: usize) -> Result<(), Limit> {
        let ground = Ground::around(player, self.stops[stop].pose, &self.stops[stop].arrows)?;
        let platforms = Platforms::new(player.world, 0);
        let query = Query::at_frame_end(&platforms, player.budget);
        let mut known: BTreeMap<u32, Vec<Target>> = BTreeMap::new();
        for run_up in &ground.run_ups {
            for &(frames, platform) in &run_up.walked {
                if let Entry::Vacant(entry) = known.entry(platform) {
                    entry.insert(targets_on(player, query, query.platform(platform))?);
                }
                let feet = player.feet(run_up.take_offs[frames].body.center);
                for &target in known[&platform].iter().filter(|target| target.is_under(&feet, &[platform])) {
                    self.visits.entry(target.id()).or_insert(Visit { target, stop, arrow: run_up.arrow, frames });
                }
            }
            if run_up.is_cut_short {
                let last = run_up.standing - 1;
                let (keys, pose) = (run_up.keys_to(last), run_up.take_offs[last]);
                self.add_stop(Stop { before: Some(stop), keys, pose, arrows: vec![run_up.arrow] });
            }
        }
        Ok(())
    }

    fn begin_jumps(&self, player: &mut Player<'_>, stop: usize) -> Result<JumpSearch, Limit> {
        let Stop { pose, ref arrows, .. } = self.stops[stop];
        let mut ground = Ground::around(player, pose, arrows)?;
        ground.add_lead_ins(player, pose)?;
        Ok(JumpSearch::new(player, ground, &self.arc)?)
    }

    /// Tries jumps until one lands somewhere new or the round ends. Returns whether there may be more.
    fn jump(
        &mut self,
        player: &mut Player<'_>,
        stop: usize,
        search: &mut JumpSearch,
        has_time: impl Fn() -> bool,
    ) -> bool {
        search.targets.retain(|target| !self.has_visited(target));
        let (round, mut goes_on) = (search.round, !search.targets.is_empty());
        while goes_on && search.finds.is_empty() && search.round == round && has_time() {
            goes_on = search.try_next(player);
        }
        for FlightPlan { run_up, take_off, changes } in std::mem::take(&mut search.finds) {
            let run_up = &search.ground.run_ups[run_up];
            let (mut keys, mut pose) = (run_up.keys_to(take_off), run_up.take_offs[take_off]);
            Flight::new(pose, &search.limits).follow(player, &search.limits, &changes, |_, next| {
                keys.push(next.held);
                pose = *next;
            });
            self.add_stop(Stop { before: Some(stop), keys, pose, arrows: arrows(player.settings()).to_vec() });
        }
        goes_on
    }

    fn replay(&self, player: &mut Player<'_>, visit: &Visit) -> Result<Route, Limit> {
        let stops: Vec<usize> = std::iter::successors(Some(visit.stop), |stop| self.stops[*stop].before).collect();
        let walk = std::iter::repeat_n(HeldKeys { arrow: visit.arrow, jump: false }, visit.frames);
        let mut poses = vec![Pose::at_rest(start_of(player.world))];
        for held in stops.iter().rev().flat_map(|stop| self.stops[*stop].keys.iter().copied()).chain(walk) {
            poses.push(player.step(&poses[poses.len() - 1], held)?);
        }
        let jumps = poses.iter().filter(|pose| pose.body.jump.outcome.is_jump());
        let replay = Replay {
            start: poses[0].body.center,
            keys: key_presses(poses.iter()),
            take_off_frame: jumps.clone().next().map_or(1, |pose| pose.frame),
            landing_frame: poses.len() as u32 - 1,
            path: poses.iter().map(|pose| pose.body.center).collect(),
        };
        Ok(Route { jumps: jumps.count(), replay })
    }
}
