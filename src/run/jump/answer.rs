//! What to say about one platform, and the jump that shows it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::flight::{Flight, FlightPlan};
use super::ground::RunUp;
use super::ledge::Ledge;
use super::miss;
use super::player::{HeldKeys, Player, Pose};
use super::routes::Route;
use super::search::JumpSearch;
use crate::base::geometry::{Aabb, DVec2, tidy};
use crate::physics::{Platforms, Query, frames_to_full_speed, hold_key};
use crate::scene::{Key, KeyPress, Place, Scene};

#[derive(Clone, Debug, PartialEq)]
pub enum ReachAnswer {
    /// The player can walk there.
    Standing,
    Lands(Landing),
    /// One jump from here is not enough, but these keys get there from the start.
    ByRoute(Rc<Route>),
    /// The top is too high by this many pixels, with nothing in the way.
    TooHigh(f64),
    /// The top must come more than this many pixels nearer, with nothing in the way.
    TooFar(f64),
    /// The top is low and near enough, but no way there was found. `by` is the platform that a jump towards it hits.
    Blocked {
        by: Option<usize>,
    },
    /// The platform moves, and none of the moments that were tried worked.
    Moving,
    /// The platform lies further along the ground than the search goes.
    NotSearched,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Landing {
    /// On how many frames in a row of one run-up jump can be pressed, with the same keys after it.
    pub frames: u32,
    /// The ground to mark: under the player's centre, from the first of those take-offs to the last.
    /// It has no height, and coyote time takes it past the edge.
    pub stretch: Aabb,
    /// False if the player only walks off the edge.
    pub jumps: bool,
    /// Whether the keys must change in the air, as against holding the arrow throughout.
    pub steers: bool,
    /// The middle one of those jumps.
    pub replay: Replay,
}

/// A run of the real scene in which the player starts at rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The player's centre at frame 0.
    pub start: DVec2,
    pub keys: Vec<KeyPress>,
    /// The first frame of the first jump or drop.
    pub take_off_frame: u32,
    /// The frame that ends on the platform. No key is held after it.
    pub landing_frame: u32,
    /// The player's centre, from just before the take-off to the landing.
    pub path: Vec<DVec2>,
}

impl ReachAnswer {
    /// The run that shows it, if the platform is got to.
    pub fn replay(&self) -> Option<&Replay> {
        match self {
            ReachAnswer::Lands(landing) => Some(&landing.replay),
            ReachAnswer::ByRoute(route) => Some(&route.replay),
            _ => None,
        }
    }
}

impl Replay {
    /// Gives the scene this start and these keys, and ends it on the landing.
    pub fn apply_to(&self, scene: &mut Scene) {
        let index = scene.main_sprite();
        let player = &mut scene.sprites[index];
        player.place = Place { position: self.start, centered: [true; 2], ..player.place };
        player.change = DVec2::ZERO;
        scene.keys.clone_from(&self.keys);
        scene.settings.frames = self.landing_frame;
    }
}

/// Take-offs in a row from which one plan works.
struct TakeOffWindow {
    plan: FlightPlan,
    take_offs: RangeInclusive<usize>,
}

impl TakeOffWindow {
    fn len(&self) -> usize {
        self.take_offs.end() + 1 - self.take_offs.start()
    }
}

pub(super) fn work_out(player: &mut Player<'_>, search: &JumpSearch, platform: u32) -> ReachAnswer {
    let platforms = Platforms::new(player.world, 0);
    let Ok(ledge) = Ledge::of(Query::at_frame_end(&platforms, player.budget), platform) else {
        return ReachAnswer::NotSearched;
    };
    if !ledge.platforms.is_disjoint(&search.ground.platforms) {
        return ReachAnswer::Standing;
    }
    let mut replayer = Replayer { player, search, ledge: &ledge };
    match replayer.best_window().and_then(|window| replayer.landing(&window)) {
        Some(landing) => ReachAnswer::Lands(landing),
        None => miss::explain(player, search, &ledge),
    }
}

/// Flies the search's plans again, to widen them and to write down their keys.
struct Replayer<'a, 'p> {
    player: &'a mut Player<'p>,
    search: &'a JumpSearch,
    ledge: &'a Ledge,
}

impl Replayer<'_, '_> {
    fn best_window(&mut self) -> Option<TakeOffWindow> {
        /// Holding the arrow is simplest, so it is preferred if it leaves this many frames.
        const COMFORTABLE: usize = 3;
        const MOST_PLANS: usize = 6;
        let (search, ledge) = (self.search, self.ledge);
        let arrivals = || ledge.platforms.iter().filter_map(|platform| search.arrivals.get(platform));

        let straight: BTreeSet<(usize, usize)> = arrivals().flat_map(|found| found.straight.iter().copied()).collect();
        let mut windows: Vec<TakeOffWindow> = Vec::from_iter(straight)
            .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
            .map(|row| {
                let (run_up, first) = row[0];
                let changes = vec![(0, HeldKeys { arrow: search.ground.run_ups[run_up].arrow, jump: true })];
                let plan = FlightPlan { run_up, take_off: first, changes };
                TakeOffWindow { plan, take_offs: first..=first + row.len() - 1 }
            })
            .collect();
        if windows.iter().all(|window| window.len() < COMFORTABLE) {
            let mut plans: Vec<&FlightPlan> = arrivals().flat_map(|found| &found.steered).collect();
            plans.sort_by_key(|plan| plan.changes.len());
            windows.extend(plans.into_iter().take(MOST_PLANS).map(|plan| self.widen(plan)));
        }
        // Of equals, the one that runs towards the ledge from where the player is.
        let towards = (ledge.top.center().x - search.ground.home.x) * self.player.settings().move_speed;
        let runs_towards = |plan: &FlightPlan| f64::from(search.ground.run_ups[plan.run_up].arrow) * towards > 0.0;
        windows.into_iter().rev().max_by_key(|window| (window.len(), runs_towards(&window.plan)))
    }

    fn widen(&mut self, plan: &FlightPlan) -> TakeOffWindow {
        const MOST_EACH_WAY: usize = 30;
        let take_offs = &self.search.ground.run_ups[plan.run_up].take_offs;
        let mut works = |at: &usize| plan.changes[0].1.jump && self.fly(take_offs[*at], plan).is_some();
        let earlier = (0..plan.take_off).rev().take(MOST_EACH_WAY).take_while(&mut works).count();
        let later = (plan.take_off + 1..take_offs.len()).take(MOST_EACH_WAY).take_while(&mut works).count();
        TakeOffWindow { plan: plan.clone(), take_offs: plan.take_off - earlier..=plan.take_off + later }
    }

    /// The pose after each frame, if the flight lands on the ledge.
    fn fly(&mut self, take_off: Pose, plan: &FlightPlan) -> Option<Vec<Pose>> {
        let (limits, mut poses) = (&self.search.limits, Vec::new());
        let landed_on =
            Flight::new(take_off, limits).follow(self.player, limits, &plan.changes, |_, pose| poses.push(*pose));
        landed_on.iter().any(|platform| self.ledge.platforms.contains(platform)).then_some(poses)
    }

    fn landing(&mut self, window: &TakeOffWindow) -> Option<Landing> {
        let TakeOffWindow { plan, take_offs } = window;
        let run_up = &self.search.ground.run_ups[plan.run_up];
        let middle = take_offs.start().midpoint(*take_offs.end());
        let replay = self.replay_from_nearer(run_up, middle, window).or_else(|| self.replay(run_up, middle, plan))?;
        let level = self.player.feet(run_up.start).max.y;
        let under = |take_off: &usize| run_up.take_offs[*take_off].body.center.with_y(level);
        Some(Landing {
            frames: window.len() as u32,
            stretch: Aabb::spanning(under(take_offs.start()), under(take_offs.end())),
            jumps: plan.changes.iter().any(|(_, held)| held.jump),
            steers: plan.changes.len() > 1 || plan.changes[0].1.arrow != run_up.arrow,
            replay,
        })
    }

    /// Leaves out the dull part of a long run-up, and starts from the player's own place if that is near.
    fn replay_from_nearer(&mut self, run_up: &RunUp, take_off: usize, window: &TakeOffWindow) -> Option<Replay> {
        const LEAD_FRAMES: usize = 15;
        const MOST_FRAMES_FROM_HOME: usize = 120;
        let ground = &self.search.ground;
        let to_full_speed = frames_to_full_speed(self.player.settings()) as usize;
        let to_home = ((ground.home.x - run_up.start.x).abs() / ground.stride).round() as usize;
        let is_home_near = (to_home + to_full_speed..to_home + MOST_FRAMES_FROM_HOME).contains(&take_off);
        let skipped =
            if is_home_near { to_home } else { window.take_offs.start().saturating_sub(to_full_speed + LEAD_FRAMES) };
        let way = f64::from(run_up.arrow) * self.player.settings().move_speed.signum();
        let start = run_up.start.with_x(tidy(run_up.start.x + way * ground.stride * skipped as f64));
        let frames = take_off - skipped;
        let shorter =
            ground.trace(self.player, Pose::at_rest(start), run_up.lead_in, run_up.arrow, frames as u32).ok()?;
        self.replay(&shorter, frames, &window.plan)
    }

    fn replay(&mut self, run_up: &RunUp, take_off: usize, plan: &FlightPlan) -> Option<Replay> {
        let last_on_foot = *run_up.take_offs.get(take_off)?;
        let flight = self.fly(last_on_foot, plan)?;
        Some(Replay {
            start: run_up.start,
            keys: key_presses(run_up.take_offs[..=take_off].iter().chain(&flight)),
            take_off_frame: last_on_foot.frame + 1,
            landing_frame: flight.last()?.frame,
            path: [last_on_foot].iter().chain(&flight).map(|pose| pose.body.center).collect(),
        })
    }
}

pub(super) fn key_presses<'a>(poses: impl Iterator<Item = &'a Pose>) -> Vec<KeyPress> {
    let mut presses: Vec<KeyPress> = Vec::new();
    for &Pose { held, frame, .. } in poses {
        let keys = [(Key::Left, held.arrow < 0), (Key::Right, held.arrow > 0), (Key::Jump, held.jump)];
        for (key, _) in keys.into_iter().filter(|(_, is_down)| *is_down) {
            hold_key(&mut presses, key, frame);
        }
    }
    presses
}
