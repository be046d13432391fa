//! The simplest method that is safe for a sprite from every start, and why.

use crate::base::geometry::{Axis, DVec2, TOLERANCE, tidy};
use crate::base::text::{number, the, thousands};
use crate::physics::{self, World};
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Item, Lane, Mask, Method, Mistake, Param, Response, Scene, Setting, Sprite};

/// Beyond this many steps, sub-stepping costs more than a sweep is worth avoiding.
const MOST_STEPS: f64 = 10.0;
/// A shot this many pixels across covers hardly more than its centre line.
const TINY: f64 = 8.0;
/// Box tests to spend on finding each sprite's longest move.
const WORK: u64 = 2_000_000;
/// These mistakes can make a move longer than the advice allows for, or pass over a hit that is found.
const TUNNELLING_MISTAKES: [Mistake; 6] = [
    Mistake::KeepChangeY,
    Mistake::FirstInList,
    Mistake::BothAxesAtOnce,
    Mistake::StepsRoundedDown,
    Mistake::IntRectTruncate,
    Mistake::IntRectRound,
];

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The lane's mistakes that would let it tunnel under `method`. All the rest is of the lane without them.
    pub to_cure: Vec<Mistake>,
    pub method: Method,
    /// What `substep` must use.
    pub max_step: Option<f64>,
    /// The highest top falling speed that makes `discrete` safe too, where only the fall is too fast for it.
    pub max_fall_speed: Option<f64>,
    /// The reasons for the advice, as sentences.
    pub reasons: Vec<String>,
    pub in_pygame: String,
    /// The case that decides the advice, if there is anything to hit.
    pub hazard: Option<Hazard>,
}

/// One thing that the sprite could skip, on one axis. In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    pub with: Item,
    pub axis: Axis,
    /// The longest relative move in one frame.
    pub stride: f64,
    /// The length of that frame.
    pub dt: f64,
    pub own: f64,
    pub thickness: f64,
}

impl Hazard {
    /// The shortest move that can clear the hazard.
    fn reach(&self) -> f64 {
        tidy(self.own + self.thickness)
    }

    /// How far the sprite starts from the hazard, leaving out whole moves beyond `furthest`.
    pub fn gap(&self, scene: &Scene, sprite: usize, furthest: f64) -> f64 {
        let (own, other) = (scene.sprites[sprite].place.bounds(), scene.place(self.with).bounds());
        let gap = tidy((other.min - own.max).max(own.min - other.max)[self.axis].max(0.0));
        if gap < furthest { gap } else { gap % self.stride }
    }

    fn is_safe(&self) -> bool {
        self.stride < self.reach() - TOLERANCE
    }

    fn describe(&self, scene: &Scene) -> String {
        let product = match self.dt {
            1.0 => String::new(),
            dt => format!("{} × dt {} = ", number(tidy(self.stride / dt)), number(dt)),
        };
        format!(
            "It can move {product}{} px in {} in one frame{}. Skipping {} takes {} + {} = {} px.",
            number(self.stride),
            if self.axis == Axis::X { "x" } else { "y" },
            if scene.change(self.with)[self.axis] == 0.0 { "" } else { ", counting the other's move" },
            the(scene.name(self.with)),
            number(self.own),
            number(self.thickness),
            number(self.reach())
        )
    }
}

/// Advises on a lane with its own settings and mistakes, up to `last_frame` or the scene's last if that is later.
pub fn advise(world: &World, lane: Lane, subject: usize, last_frame: u32) -> Advice {
    let world = &*world.for_lane(lane);
    let (scene, sprite) = (world.scene(), &world.scene().sprites[subject]);
    let harmless = lane.switched_on().filter(|mistake| !TUNNELLING_MISTAKES.contains(mistake));
    let cured = Lane::new(lane.method).with(harmless);
    let runs = runs_for_speeds(world, cured, last_frame);
    let all = hazards(world, &runs, subject, false);
    let hazard = worst(&all);
    let mut reasons: Vec<String> = hazard.iter().map(|hazard| hazard.describe(scene)).collect();

    let longest = all.iter().map(|hazard| hazard.stride).fold(0.0, f64::max);
    let max_step =
        step_below(all.iter().filter(|hazard| !hazard.is_safe()).map(Hazard::reach).fold(f64::MAX, f64::min));
    let steps = (longest / max_step - TOLERANCE).ceil();
    let (mut method, reason) = match hazard {
        None => (Method::Discrete, "Nothing here can come into its way, so the simplest method will do.".to_owned()),
        Some(hazard) if hazard.is_safe() => (Method::Discrete, "So it always lands in what it meets.".to_owned()),
        _ if sprite.on_hit == Response::Bounce => {
            (Method::Swept, "So Discrete can miss, and a bounce needs the contact point and normal.".to_owned())
        }
        _ if steps <= MOST_STEPS => (
            Method::Substep,
            format!("So Discrete can miss, but {steps} steps of at most {} px cannot.", number(max_step)),
        ),
        Some(hazard) if !sprite.on_hit.goes_on() && sprite.place.size[hazard.axis.other()] <= TINY => (
            Method::Segment,
            format!(
                "Sub-stepping would take {} steps. One line does for so tiny a shot, if grazes may miss.",
                thousands(steps as u64)
            ),
        ),
        _ => (
            Method::Swept,
            format!("Sub-stepping would take {} steps. One sweep covers the whole box.", thousands(steps as u64)),
        ),
    };
    reasons.push(reason);
    if scene.has_masks() {
        let by_cells = worst(&hazards(world, &runs, subject, true)).filter(|hazard| !hazard.is_safe());
        reasons.push(match by_cells {
            None if method == Method::Discrete => {
                method = Method::Mask;
                "It is slow enough for its shape's cells too.".to_owned()
            }
            _ => {
                let limit = by_cells.or(hazard).map_or(0.0, |hazard| hazard.reach());
                format!("Masks are for slow shapes: here a move of {} px can skip a cell.", number(limit))
            }
        });
    }
    let max_fall_speed = safe_top_speed(world, &runs[0], subject, &all).filter(|_| !scene.has_masks());
    if let Some(speed) = max_fall_speed {
        let speed = number(speed);
        reasons.push(format!("Or keep Discrete and limit the fall: a max_fall_speed of {speed} or less is safe."));
    }
    if let Some(run) = runs.iter().find(|run| !run.is_complete(world)) {
        reasons.push(format!("Only the first {} frames were looked at.", thousands(run.last_frame().into())));
    }
    let max_step = (method == Method::Substep).then_some(max_step);
    let is_in_the_way = |mistake: &Mistake| {
        lane.using(method).has(*mistake) || (max_fall_speed.is_some() && lane.using(Method::Discrete).has(*mistake))
    };
    let to_cure = TUNNELLING_MISTAKES.into_iter().filter(is_in_the_way).collect();
    Advice { to_cure, method, max_step, max_fall_speed, reasons, in_pygame: in_pygame(method, sprite), hazard }
}

/// `swept` never tunnels, so it shows the whole way. `discrete` may pass a corner on the other side, and fall further.
fn runs_for_speeds(world: &World, lane: Lane, last_frame: u32) -> [History; 2] {
    [Method::Swept, Method::Discrete].map(|method| {
        let mut run = History::new(world, lane.using(method));
        run.run_on_to(last_frame);
        run.extend(world, WORK);
        run
    })
}

/// The highest safe `max_fall_speed`. `None` if nothing is too fast, or if a jump, walk or platform still would be.
fn safe_top_speed(world: &World, run: &History, subject: usize, all: &[Hazard]) -> Option<f64> {
    let limit = |hazard: &Hazard| {
        let their_speed = world.scene().change(hazard.with).y.abs();
        step_below(tidy(hazard.reach() / hazard.dt - their_speed))
    };
    let too_fast = all.iter().filter(|hazard| !hazard.is_safe() && hazard.axis == Axis::Y);
    let speed = too_fast.map(limit).reduce(f64::min).filter(|speed| *speed > 0.0)?;

    let mut limited = world.clone();
    limited.set(Param::Setting(Setting::MaxFallSpeed), speed).ok()?;
    let runs = runs_for_speeds(&limited, run.lane(), run.last_frame());
    hazards(&limited, &runs, subject, false).iter().all(Hazard::is_safe).then_some(speed)
}

fn worst(hazards: &[Hazard]) -> Option<Hazard> {
    hazards.iter().rev().copied().max_by(|a, b| (a.stride / a.reach()).total_cmp(&(b.stride / b.reach())))
}

/// All that the sprite could skip. `by_cells` takes a masked shape to be as thin as one cell.
fn hazards(world: &World, runs: &[History], subject: usize, by_cells: bool) -> Vec<Hazard> {
    let scene = world.scene();
    let size = |item| scene.place(item).size / scene.mask(item).filter(|_| by_cells).map_or(DVec2::ONE, Mask::cells);
    let slowest_frame = scene
        .lags
        .iter()
        .filter(|lag| lag.frame <= scene.settings.frames.max(runs[0].last_frame()))
        .fold(scene.settings.dt, |dt, lag| dt.max(lag.dt));
    let platforms = scene
        .platforms
        .iter()
        .enumerate()
        .map(|(index, platform)| (Item::Platform(index), platform.change.abs() * slowest_frame, platform.one_way));
    let targets = (0..scene.sprites.len()).filter(|other| world.links().hits(subject, *other));
    let sprites = targets.map(|other| (Item::Sprite(other), longest_move(scene, runs, other, slowest_frame), false));
    let (own_move, own) = (longest_move(scene, runs, subject, slowest_frame), size(Item::Sprite(subject)));
    let on_both_axes = |(with, their_move, is_one_way): (Item, DVec2, bool)| {
        let axes = Axis::BOTH.into_iter().filter(move |axis| !is_one_way || *axis == Axis::Y);
        axes.map(move |axis| Hazard {
            with,
            axis,
            stride: tidy((own_move + their_move)[axis]),
            dt: slowest_frame,
            own: own[axis],
            thickness: size(with)[axis],
        })
    };
    platforms.chain(sprites).flat_map(on_both_axes).filter(|hazard| hazard.stride > 0.0).collect()
}

/// A sprite's longest move on each axis. A slow frame could come at any time, and a player could press any key.
fn longest_move(scene: &Scene, runs: &[History], index: usize, slowest_frame: f64) -> DVec2 {
    let sprite = &scene.sprites[index];
    let steered = if sprite.player { physics::top_speeds(&scene.settings) } else { DVec2::ZERO };
    let after_gravity = |change: DVec2| {
        let change_y = physics::fall(change.y, &scene.settings, slowest_frame);
        if sprite.falls { change.with_y(change_y) } else { change }
    };
    // What follows a tunnelling would not happen under a safe method.
    let before_each_frame = runs.iter().flat_map(|run| {
        let states = run.track(index).take((run.last_frame() as usize).max(1));
        states.take_while(|state| state.ruling.verdict != Verdict::Tunnelled)
    });
    before_each_frame.fold(steered, |fastest, state| fastest.max(after_gravity(state.body.change).abs()))
        * slowest_frame
}

/// The longest round step that cannot clear `reach`.
fn step_below(reach: f64) -> f64 {
    if reach > 2.0 { (reach - TOLERANCE).ceil() - 1.0 } else { tidy(reach * 0.75) }
}

fn in_pygame(method: Method, sprite: &Sprite) -> String {
    let call = match (sprite.hits.is_empty(), sprite.on_hit.goes_on()) {
        (false, _) => "groupcollide, which gives the pairs,",
        (true, true) => "spritecollide, which lists all it overlaps,",
        (true, false) => "spritecollideany, as one hit is enough,",
    };
    method.in_pygame(call)
}
