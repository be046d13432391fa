//! The measures that the formulas of lessons and captions can name, and how each is read from a run.

use std::borrow::Cow;

use super::entry_count;
use crate::base::Problem;
use crate::base::geometry::{Axis, TOLERANCE, tidy};
use crate::base::text::{Named, count, named_enum, number, thousands};
use crate::physics::{Budget, Hit, JumpOutcome, World};
use crate::run::History;
use crate::run::analysis::{fresh_hits, goal_frame};
use crate::run::jump::first_airtime;
use crate::run::referee::Verdict;
use crate::run::safe_speeds::{PreparedTrial, Trial, advise};
use crate::scene::{Item, Lane, Method, Param, Scene, Setting, limits};

// Each kind of work is counted as the box tests that take as long.
/// Copying one sprite, platform or key into a world.
const WORK_PER_ENTRY: usize = 20;
/// Moving one sprite for one frame, besides its box tests.
const WORK_PER_MOVE: usize = 10;
/// Making the scene of a trial.
const WORK_PER_TRIAL: usize = 200;
/// The most starts for `misses`, and the highest speed for `threshold`.
const MOST_TRIED: u32 = 1000;

named_enum! {
    pub enum Measure {
        CenterX = "center_x",
        CenterY = "center_y",
        ChangeX = "change_x",
        ChangeY = "change_y",
        OnPlatform = "is_on_platform",
        Alive = "alive",
        Steps = "steps",
        BoxTests = "box_tests",
        HitTime = "hit_time",
        FrameTime = "frame_time",
        Met = "met",
        Misses = "misses",
        Height = "height",
        Airtime = "airtime",
        Jumps = "jumps",
        Presses = "presses",
        FirstPress = "first_press",
        FirstRelease = "first_release",
        FirstJump = "first_jump",
        LastJump = "last_jump",
        FirstAirborne = "first_airborne",
        FirstFullSpeed = "first_full_speed",
        FirstStop = "first_stop",
        FirstGoal = "first_goal",
        FirstRefusal = "first_refusal",
        FirstFall = "first_fall",
        FirstSlow = "first_slow",
        FirstHit = "first_hit",
        FirstLanding = "first_landing",
        FirstCeiling = "first_ceiling",
        FirstWall = "first_wall",
        FirstClip = "first_clip",
        FirstPhantom = "first_phantom",
        FirstCrush = "first_crush",
        FirstMiss = "first_miss",
        Threshold = "threshold",
        Advised = "advised",
        Lanes = "lanes",
        LanesMissing = "lanes_missing",
    }
}

impl Measure {
    /// Whether a frame, or for `misses` a number of starts, comes before the lane.
    pub fn takes_a_count(self) -> bool {
        use Measure::*;
        let is_in_the_trace =
            matches!(self, CenterX | CenterY | ChangeX | ChangeY | OnPlatform | Alive | Steps | BoxTests);
        is_in_the_trace || matches!(self, HitTime | FrameTime | Met | Misses)
    }
}

/// The number that stands for a sprite or platform, so that `met(3) == wall` can be asked. 0 is nothing.
pub fn item_number(item: Item) -> f64 {
    match item {
        Item::Platform(index) => index as f64 + 1.0,
        Item::Sprite(index) => -(index as f64) - 1.0,
    }
}

/// What a formula asks of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Param(Param),
    /// A measure of one sprite. `lane` is from 1, as written.
    Measure {
        measure: Measure,
        sprite: usize,
        count: f64,
        lane: f64,
    },
}

/// The runs that readings are taken from.
pub(super) struct Facts<'a> {
    world: Cow<'a, World>,
    /// The runs, by the lane numbers that formulas use.
    runs: Vec<Cow<'a, History>>,
    /// Every lane on screen, where `runs` are a choice from them.
    all_runs: Option<&'a [History]>,
    /// A lesson's limit on work. Captions are built in, and need none.
    budget: Option<&'a Budget>,
}

impl<'a> Facts<'a> {
    /// The facts of runs that have been made already.
    pub fn of(world: &'a World, runs: Vec<&'a History>, all_runs: &'a [History]) -> Facts<'a> {
        let runs = runs.into_iter().map(Cow::Borrowed).collect();
        Facts { world: Cow::Borrowed(world), runs, all_runs: Some(all_runs), budget: None }
    }

    pub fn new(scene: &Scene, lanes: &[Lane], budget: &'a Budget) -> Result<Facts<'a>, Problem> {
        spend(budget, lanes.len() * (world_work(scene) + moves(scene) * WORK_PER_MOVE))?;
        let world = World::new(scene.clone());
        let run = |lane: &Lane| {
            let world = world.for_lane(*lane);
            let mut run = History::new(&world, *lane);
            run.extend(&world, budget.left());
            spend(budget, run.work_done() as usize).map(|()| Cow::Owned(run))
        };
        let runs = lanes.iter().map(run).collect::<Result<_, _>>()?;
        Ok(Facts { world: Cow::Owned(world), runs, all_runs: None, budget: Some(budget) })
    }

    fn spend(&self, work: usize) -> Result<(), Problem> {
        self.budget.map_or(Ok(()), |budget| spend(budget, work))
    }

    pub fn read(&self, reading: Reading) -> Result<f64, Problem> {
        let (measure, sprite, amount, lane) = match reading {
            // A caption's runs may have gone past the scene's last frame.
            Reading::Param(Param::Setting(Setting::Frames)) if self.all_runs.is_some() => {
                return Ok(self.runs[0].last_frame().into());
            }
            Reading::Param(param) => return Ok(self.world.scene().get(param)),
            Reading::Measure { measure, sprite, count, lane } => (measure, sprite, count, lane),
        };
        let refusal = |what: String, remedy: &str| Problem::new(format!("`{}` {what}", measure.name()), remedy);
        let run = self.runs.get((lane as usize).wrapping_sub(1)).filter(|_| lane.fract() == 0.0).ok_or_else(|| {
            refusal(
                format!("asks for lane {}, but the step has {}", number(lane), count(self.runs.len(), "lane")),
                "Count lanes from 1.",
            )
        })?;
        let most = if measure == Measure::Misses { MOST_TRIED } else { run.last_frame() };
        if amount.fract() != 0.0 || !(0.0..=f64::from(most)).contains(&amount) {
            return Err(refusal(format!("is given {}", number(amount)), &format!("Use a whole number up to {most}.")));
        }
        // Most measures look through the whole run, and some make a lane's own world.
        self.spend(run.last_frame() as usize + world_work(self.world.scene()))?;
        let (frame, state) = (amount as u32, run.state(amount as u32, sprite));
        let first =
            |is_it: &dyn Fn(u32) -> bool| (1..=run.last_frame()).find(|frame| is_it(*frame)).unwrap_or(0).into();
        let first_verdict = |verdict| first(&|frame| run.state(frame, sprite).ruling.verdict == verdict);
        let first_arrival =
            |is_it: fn(&Hit) -> bool| first(&|frame| fresh_hits(self.world.scene(), run, sprite, frame).any(is_it));
        let outcome = |frame| run.state(frame, sprite).body.jump.outcome;
        let speed = |frame| run.state(frame, sprite).body.change.x.abs();
        Ok(match measure {
            Measure::CenterX => state.body.center.x,
            Measure::CenterY => state.body.center.y,
            Measure::ChangeX => state.body.change.x,
            Measure::ChangeY => state.body.change.y,
            Measure::OnPlatform => state.on_platform.into(),
            Measure::Alive => state.alive().into(),
            Measure::Steps => state.steps.into(),
            Measure::BoxTests => state.box_tests.into(),
            Measure::HitTime => {
                let none = || refusal(format!("finds no hit on frame {frame}"), "Name the frame of the hit.");
                run.frame(frame).hits(sprite).first().ok_or_else(none)?.time
            }
            Measure::FrameTime => self.world.for_lane(run.lane()).scene().dt_at(frame),
            Measure::Met => state.ruling.with.map_or(0.0, item_number),
            Measure::Height => {
                let top = run.track(sprite).map(|state| state.body.center.y).fold(f64::MAX, f64::min);
                tidy(run.state(0, sprite).body.center.y - top)
            }
            Measure::Jumps => run.track(sprite).filter(|state| state.body.jump.outcome.is_jump()).count() as f64,
            Measure::FirstHit => first(&|frame| !run.frame(frame).hits(sprite).is_empty()),
            Measure::Presses => (1..=run.last_frame()).filter(|frame| outcome(*frame).is_press()).count() as f64,
            Measure::Airtime => {
                let none = || refusal("finds no jump that comes down again".to_owned(), "Give the scene more frames.");
                first_airtime(run, sprite).ok_or_else(none)?.into()
            }
            Measure::FirstPress => first(&|frame| outcome(frame).is_press()),
            Measure::FirstRelease => first(&|frame| self.world.tape().at(frame).jump_released),
            Measure::FirstJump => first(&|frame| outcome(frame).is_jump()),
            Measure::LastJump => (1..=run.last_frame()).rfind(|frame| outcome(*frame).is_jump()).unwrap_or(0).into(),
            Measure::FirstAirborne => first(&|frame| !run.state(frame, sprite).on_platform),
            Measure::FirstFullSpeed => {
                let move_speed = self.world.for_lane(run.lane()).scene().settings.move_speed.abs();
                first(&|frame| speed(frame) >= move_speed - TOLERANCE)
            }
            Measure::FirstStop => first(&|frame| speed(frame) <= TOLERANCE && speed(frame - 1) > TOLERANCE),
            Measure::FirstGoal => goal_frame(self.world.scene(), run, sprite, run.last_frame()).unwrap_or(0).into(),
            Measure::FirstRefusal => first(&|frame| outcome(frame) == JumpOutcome::Refused),
            Measure::FirstFall => first(&|frame| run.drop_on(frame, sprite) > TOLERANCE),
            Measure::FirstSlow => {
                let world = self.world.for_lane(run.lane());
                first(&|frame| world.scene().dt_at(frame) != 1.0)
            }
            Measure::FirstLanding => first_arrival(Hit::is_from_above),
            Measure::FirstCeiling => first_arrival(|hit| hit.axis == Axis::Y && !hit.forwards),
            Measure::FirstWall => first_arrival(|hit| hit.axis == Axis::X),
            Measure::FirstMiss => first_verdict(Verdict::Tunnelled),
            Measure::FirstClip => first_verdict(Verdict::Clipped),
            Measure::FirstPhantom => first_verdict(Verdict::Phantom),
            Measure::FirstCrush => first_verdict(Verdict::Crushed),
            Measure::Lanes => self.count_lanes(|_| true),
            Measure::LanesMissing => {
                self.count_lanes(|run| run.track(sprite).any(|state| state.ruling.verdict == Verdict::Tunnelled))
            }
            Measure::Misses => self.misses(self.trial(sprite, run.lane())?, run.lane(), frame)?.into(),
            Measure::Threshold => {
                let trial = self.trial(sprite, run.lane())?;
                for speed in (1..=MOST_TRIED).map(f64::from) {
                    if self.misses(Trial { speed, ..trial }, run.lane(), 20)? > 0 {
                        return Ok(speed);
                    }
                }
                let what = format!("finds no miss up to speed {MOST_TRIED}");
                return Err(refusal(what, "Ask it of a lane that can tunnel."));
            }
            Measure::Advised => {
                // The advice makes a run of its own, in which every sprite may be tested against everything.
                let scene = self.world.scene();
                self.spend(moves(scene).saturating_mul(WORK_PER_MOVE + entry_count(scene)))?;
                f64::from(advise(&self.world, Lane::new(Method::Discrete), sprite, 0).method as u8)
            }
        })
    }

    fn count_lanes(&self, counts: impl Fn(&History) -> bool) -> f64 {
        match self.all_runs {
            Some(runs) => runs.iter().filter(|run| counts(run)).count() as f64,
            None => self.runs.iter().filter(|run| counts(run)).count() as f64,
        }
    }

    fn misses(&self, trial: Trial, lane: Lane, starts: u32) -> Result<u32, Problem> {
        self.spend(WORK_PER_TRIAL)?;
        // The trial has the numbers, so only the rules are taken from the lane.
        let lane = Lane::new(lane.method).with(lane.switched_on());
        let (mut prepared, mut misses) = (PreparedTrial::new(&trial, 0.0), 0);
        for gap in trial.even_gaps(starts) {
            misses += u32::from(prepared.miss(lane, gap).is_some());
            self.spend(std::mem::take(&mut prepared.work) as usize)?;
        }
        Ok(misses)
    }

    /// The sprite at its own speed, against the narrowest platform.
    fn trial(&self, sprite: usize, lane: Lane) -> Result<Trial, Problem> {
        let world = self.world.for_lane(lane);
        let (scene, sprite) = (world.scene(), &world.scene().sprites[sprite]);
        let wall = scene.platforms.iter().map(|platform| platform.place.size.x).reduce(f64::min);
        let wall = wall.ok_or_else(|| Problem::new("the scene has no wall to miss", "Give it a platform."))?;
        let trial = Trial {
            size: sprite.place.size.x,
            speed: sprite.change.x.abs(),
            wall,
            max_step: scene.settings.max_step,
            dt: scene.settings.dt,
        };
        let is_slow =
            |speed: f64| (trial.size + wall) / (speed * trial.dt) > 1e4 || speed * trial.dt / trial.max_step > 1e3;
        if is_slow(1.0) || (trial.speed > 0.0 && is_slow(trial.speed)) {
            return Err(Problem::new(
                "the scene's starts would take too long to try",
                "Use sizes, speeds and a max_step nearer a game's.",
            ));
        }
        Ok(trial)
    }
}

fn moves(scene: &Scene) -> usize {
    scene.settings.frames as usize * scene.sprites.len()
}

pub(super) fn world_work(scene: &Scene) -> usize {
    entry_count(scene) * WORK_PER_ENTRY
}

pub(super) fn spend(budget: &Budget, work: usize) -> Result<(), Problem> {
    budget.spend(work).map_err(|_| {
        let limit = thousands(limits::LESSON_WORK);
        Problem::new(
            format!("by here the lesson takes more work than the limit, about {limit} box tests"),
            "Use fewer frames, variants or starts in `misses`, or split the lesson.",
        )
    })
}
