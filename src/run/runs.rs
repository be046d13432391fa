//! The histories of several lanes of one scene.

use std::borrow::Cow;

use crate::physics::World;
use crate::run::History;
use crate::run::analysis::MistakeEffect;
use crate::scene::{Lane, Mistake, Setting, limits};

/// How far past the scene's last frame an outcome is looked for: in frames, and in box tests for each lane.
const FRAMES_AHEAD: u32 = 1000;
const WORK_AHEAD: u64 = 500_000;

/// The lanes' runs. Each method takes the scene's world, which stays the caller's to lengthen while the
/// user steers.
#[derive(Default)]
pub struct Runs {
    histories: Vec<History>,
    /// By lane: the scene with that lane's settings, if it has any of its own.
    own_worlds: Vec<Option<World>>,
    /// By lane, and then by its mistakes.
    effects: Vec<Vec<MistakeEffect>>,
    /// Where every lane ends, if that is past the scene's last frame.
    outcome_frame: Option<u32>,
}

impl Runs {
    /// Runs every lane to its end at once.
    pub fn finished(world: &World, lanes: &[Lane]) -> Runs {
        let mut runs = Runs::default();
        runs.set_lanes(world, lanes);
        runs.extend(world, u64::MAX);
        runs
    }

    /// A lane that is here already keeps its history, and any other starts at frame 0.
    pub fn set_lanes(&mut self, world: &World, lanes: &[Lane]) {
        let mut known: Vec<_> = self.histories.drain(..).zip(self.effects.drain(..)).collect();
        self.own_worlds.clear();
        for &lane in lanes {
            let lane_world = world.for_lane(lane);
            let kept = known
                .iter()
                .position(|(run, _)| run.is_simulated() && run.lane() == lane)
                .map(|index| known.swap_remove(index));
            let (run, effects) = kept.unwrap_or_else(|| {
                let run = History::new(&lane_world, lane);
                let effects = MistakeEffect::all(&lane_world, &run);
                (run, effects)
            });
            self.histories.push(run);
            self.effects.push(effects);
            self.own_worlds.push(match lane_world {
                Cow::Owned(own) => Some(own),
                Cow::Borrowed(_) => None,
            });
        }
    }

    /// Adds a recorded lane, with the world that it was recorded in.
    pub fn put_first(&mut self, recording: History, world: World) {
        self.histories.insert(0, recording);
        self.own_worlds.insert(0, Some(world));
        self.effects.insert(0, Vec::new());
    }

    /// Runs on for about `work` box tests, shared among the lanes, and as many again to try their mistakes.
    pub fn extend(&mut self, world: &World, work: u64) {
        let share = work / self.histories.len() as u64;
        for ((run, own_world), effects) in self.histories.iter_mut().zip(&self.own_worlds).zip(&mut self.effects) {
            let world = own_world.as_ref().unwrap_or(world);
            run.extend(world, share);
            let effect_share = share / effects.len().max(1) as u64;
            for effect in effects {
                effect.extend(world, run, effect_share);
            }
        }
    }

    /// Lets the complete runs go on together, as far as the last one's outcome. They then need extending again.
    /// A lane with a `frames` of its own keeps to that.
    pub fn run_on(&mut self, world: &World) {
        let follows_the_scene = |run: &History| run.lane().own_setting(Setting::Frames).is_none();
        let mut outcomes = Vec::new();
        for (run, own_world) in
            self.histories.iter_mut().zip(&self.own_worlds).filter(|(run, _)| follows_the_scene(run))
        {
            let (world, end) = (own_world.as_ref().unwrap_or(world), run.last_frame());
            let most_frames = limits::FRAMES.min((limits::SPRITE_FRAMES / world.scene().sprites.len() as u64) as u32);
            let frames = FRAMES_AHEAD.min(most_frames.saturating_sub(end));
            outcomes.extend(run.look_ahead(world, frames, WORK_AHEAD));
        }
        self.outcome_frame = outcomes.into_iter().max();
        for run in self.histories.iter_mut().filter(|run| follows_the_scene(run)) {
            run.run_on_to(self.outcome_frame.unwrap_or(0));
        }
    }

    pub fn has_run_on(&self) -> bool {
        self.outcome_frame.is_some()
    }

    /// Whether this lane has the mistake, and runs just the same without it.
    pub fn is_idle(&self, lane: usize, mistake: Mistake) -> bool {
        self.effects[lane]
            .iter()
            .any(|effect| effect.mistake == mistake && effect.changes_nothing(&self.histories[lane]))
    }

    pub fn histories(&self) -> &[History] {
        &self.histories
    }

    pub fn into_histories(self) -> Vec<History> {
        self.histories
    }

    pub fn lanes(&self) -> Vec<Lane> {
        self.histories.iter().map(History::lane).collect()
    }

    /// The world that this lane runs in.
    pub fn world<'a>(&'a self, world: &'a World, lane: usize) -> &'a World {
        self.own_worlds[lane].as_ref().unwrap_or(world)
    }

    pub fn is_complete(&self, world: &World) -> bool {
        self.histories.iter().enumerate().all(|(lane, run)| {
            run.is_complete(self.world(world, lane)) && self.effects[lane].iter().all(|effect| effect.is_known(run))
        })
    }

    /// Where the longest lane ends, or is expected to while it is still being worked out.
    pub fn last_frame(&self, world: &World) -> u32 {
        let end = |(lane, run): (usize, &History)| {
            let world = self.world(world, lane);
            let expected = self.outcome_frame.unwrap_or(0).max(world.scene().settings.frames);
            if run.is_complete(world) { run.last_frame() } else { expected }
        };
        self.histories.iter().enumerate().map(end).max().unwrap_or(0)
    }
}
