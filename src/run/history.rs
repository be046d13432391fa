//! Every frame of one lane, kept so that going back is exact.

use crate::run::analysis::{is_outcome_known, outcome_frame};
use std::sync::Arc;

use super::scripted::ScriptedGame;
use super::{Ending, Frame, Simulation, SpriteState};
use crate::physics::{self, Budget, Hit, Motion, Platforms, Query, SteppedSprite, World};
use crate::scene::{Lane, limits};

/// Knows how the one sprite of a run moved, where that run was recorded rather than simulated.
pub trait RecordedMotion: std::fmt::Debug + Send + Sync {
    fn motion(&self, world: &World, frame: u32) -> Motion;
}

#[derive(Clone, Debug)]
pub struct History {
    lane: Lane,
    /// `None` if the frames were given, as by a recording of a game.
    simulation: Option<Simulation>,
    recorded: Option<Arc<dyn RecordedMotion>>,
    sprite_count: usize,
    /// Frame after frame.
    sprites: Vec<SpriteState>,
    hits: Vec<Hit>,
    /// Where each frame's hits begin, and after the last, where they end.
    hit_offsets: Vec<usize>,
    /// Where edited code moves a sprite: its motion on each frame from 1, since code is too slow to replay for each picture.
    scripted_motions: Vec<Motion>,
    checkpoints: Vec<Checkpoint>,
}

/// Edited code with all that it remembers, at the end of some frame.
#[derive(Clone, Debug)]
struct Checkpoint {
    frame: u32,
    work_done: u64,
    game: Arc<ScriptedGame>,
}

impl History {
    /// Holds frame 0 only, until it is extended.
    pub fn new(world: &World, lane: Lane) -> History {
        History::of_simulation(world, lane, Simulation::new(world, lane))
    }

    /// The simulation is at frame 0.
    pub fn of_simulation(world: &World, lane: Lane, simulation: Simulation) -> History {
        let mut history = History::empty(lane, world.scene().sprites.len());
        history.keep_simulated(&simulation);
        history.simulation = Some(simulation);
        history
    }

    fn empty(lane: Lane, sprite_count: usize) -> History {
        let (sprites, hits) = (Vec::new(), Vec::new());
        History {
            lane,
            simulation: None,
            recorded: None,
            sprite_count,
            sprites,
            hits,
            hit_offsets: vec![0],
            scripted_motions: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// A run whose frames are given one by one. It has none yet.
    pub fn given(lane: Lane, recorded: Arc<dyn RecordedMotion>) -> History {
        History { recorded: Some(recorded), ..History::empty(lane, 1) }
    }

    /// Adds the next frame to a run that is given.
    pub fn keep_given(&mut self, state: SpriteState, hits: &[Hit]) {
        let sprites = &[SpriteState { hits: (0, hits.len() as u32), ..state }];
        self.keep(Frame { number: self.sprites.len() as u32, sprites, hits });
    }

    /// Runs on until the end, or until about `work` box tests have been made.
    pub fn extend(&mut self, world: &World, work: u64) {
        let Some(mut simulation) = self.simulation.take() else {
            return;
        };
        let enough = simulation.work_done().saturating_add(work);
        while simulation.work_done() < enough && simulation.advance(world) {
            self.keep_simulated(&simulation);
        }
        self.simulation = Some(simulation);
    }

    /// Lets [`History::extend`] go past the scene's last frame.
    pub fn run_on_to(&mut self, frame: u32) {
        if let Some(simulation) = &mut self.simulation {
            simulation.run_on_to(frame);
        }
    }

    /// The last frame that shows something new, within `frames` more or as many as `work` box tests give.
    /// The run is left as it was.
    pub fn look_ahead(&mut self, world: &World, frames: u32, work: u64) -> Option<u32> {
        const FIRST_STRETCH: u32 = 16;
        let (simulation, scene, end) = (self.simulation.clone(), world.scene(), self.last_frame());
        let (sprites, hits, hit_offsets) = (self.sprites.len(), self.hits.len(), self.hit_offsets.len());
        let work_done = |run: &History| run.simulation.as_ref().map_or(0, Simulation::work_done);
        let (enough, mut ahead) = (work_done(self) + work, 0);
        while ahead < frames && !is_outcome_known(scene, self, end) {
            ahead = (2 * ahead).max(FIRST_STRETCH).min(frames);
            self.run_on_to(end + ahead);
            self.extend(world, enough.saturating_sub(work_done(self)));
        }
        let result = outcome_frame(scene, self, end);
        self.simulation = simulation;
        self.sprites.truncate(sprites);
        self.hits.truncate(hits);
        self.hit_offsets.truncate(hit_offsets);
        let last_frame = self.last_frame();
        self.scripted_motions.truncate(last_frame as usize);
        self.checkpoints.retain(|checkpoint| checkpoint.frame <= last_frame);
        result
    }

    fn keep_simulated(&mut self, simulation: &Simulation) {
        /// Box tests between checkpoints: a few milliseconds to run again, and enough for each value that their memory stays small.
        const LEAST_WORK: u64 = 500_000;
        const WORK_PER_VALUE: u64 = 50;
        self.keep(simulation.frame());
        let Some((game, motion)) = simulation.scripted() else {
            return;
        };
        let (frame, work_done) = (self.last_frame(), simulation.work_done());
        self.scripted_motions.extend((frame > 0).then(|| motion.clone()));
        let apart = LEAST_WORK.max(WORK_PER_VALUE * game.size() as u64);
        if self.checkpoints.last().is_none_or(|last| work_done >= last.work_done + apart) {
            self.checkpoints.push(Checkpoint { frame, work_done, game: Arc::new(game.clone()) });
        }
    }

    /// The latest copy of edited code's game from before this frame, with the frame at whose end it was made.
    pub(super) fn scripted_before(&self, frame: u32) -> Option<(u32, &ScriptedGame)> {
        let checkpoint = self.checkpoints.iter().rfind(|checkpoint| checkpoint.frame < frame)?;
        Some((checkpoint.frame, &checkpoint.game))
    }

    fn keep(&mut self, frame: Frame<'_>) {
        append(&mut self.sprites, frame.sprites);
        append(&mut self.hits, frame.hits);
        append(&mut self.hit_offsets, &[self.hits.len()]);
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn bytes_held(&self) -> usize {
        self.sprites.capacity() * size_of::<SpriteState>()
            + self.hits.capacity() * size_of::<Hit>()
            + self.hit_offsets.capacity() * size_of::<usize>()
    }

    /// The work done so far, in box tests and their like.
    pub fn work_done(&self) -> u64 {
        self.simulation.as_ref().map_or(0, Simulation::work_done)
    }

    pub fn lane(&self) -> Lane {
        self.lane
    }

    /// Whether Framestep's own physics made the frames, so that they can be run again line by line.
    pub fn is_simulated(&self) -> bool {
        self.simulation.is_some()
    }

    pub fn is_complete(&self, world: &World) -> bool {
        self.simulation.as_ref().is_none_or(|simulation| simulation.is_over(world))
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.simulation.as_ref()?.ending()
    }

    pub fn last_frame(&self) -> u32 {
        (self.hit_offsets.len() - 2) as u32
    }

    /// This frame, or the last one if the run has not got that far.
    pub fn frame(&self, number: u32) -> Frame<'_> {
        let number = number.min(self.last_frame());
        let index = number as usize;
        Frame {
            number,
            sprites: &self.sprites[index * self.sprite_count..][..self.sprite_count],
            hits: &self.hits[self.hit_offsets[index]..self.hit_offsets[index + 1]],
        }
    }

    pub fn state(&self, frame: u32, sprite: usize) -> &SpriteState {
        &self.frame(frame).sprites[sprite]
    }

    /// How far the sprite moved down on this frame, in pixels.
    pub fn drop_on(&self, frame: u32, sprite: usize) -> f64 {
        self.state(frame, sprite).body.center.y - self.state(frame.saturating_sub(1), sprite).body.center.y
    }

    /// One sprite on every frame from 0.
    pub fn track(&self, sprite: usize) -> impl DoubleEndedIterator<Item = &SpriteState> + ExactSizeIterator + Clone {
        self.sprites[sprite..].iter().step_by(self.sprite_count)
    }

    /// Runs one stored frame again to see the legs, which are too many to keep.
    pub fn replay(&self, world: &World, frame: u32, sprite: usize) -> Motion {
        if !(1..=self.last_frame()).contains(&frame) {
            return Motion { steps: 1, ..Motion::default() };
        }
        if let Some(recorded) = &self.recorded {
            return recorded.motion(world, frame);
        }
        let own = self.replay_island(world, frame, sprite).into_iter().find(|own| own.sprite == sprite);
        own.map(|own| own.motion).unwrap_or_default()
    }

    /// Replays the sprite and all that are linked to it. The list is empty for frame 0 and for a given frame.
    pub fn replay_island(&self, world: &World, frame: u32, sprite: usize) -> Vec<SteppedSprite> {
        if !self.is_simulated() || !(1..=self.last_frame()).contains(&frame) {
            return Vec::new();
        }
        if self.scripted_before(frame).is_some_and(|(_, game)| game.sprite() == sprite) {
            let motion = self.scripted_motions[frame as usize - 1].clone();
            return vec![SteppedSprite { motion, ..SteppedSprite::new(sprite, self.state(frame, sprite).body) }];
        }
        let at_start = |&sprite: &usize| SteppedSprite::new(sprite, self.state(frame - 1, sprite).body);
        let mut island: Vec<SteppedSprite> = world.links().island_of(sprite).iter().map(at_start).collect();
        let platforms = Platforms::new(world, frame);
        let budget = Budget::new(limits::WORK);
        let query = Query::at_frame_end(&platforms, &budget);
        let result = physics::step(query, &self.lane, &mut island);
        debug_assert!(result.is_ok() && island.iter().all(|again| again.body == self.state(frame, again.sprite).body));
        island
    }
}

/// Grows by a quarter at a time. Doubling could leave half of a long run's memory unused.
fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    if list.capacity() - list.len() < items.len() {
        list.reserve_exact(items.len().max(list.len() / 4).max(256));
    }
    list.extend_from_slice(items);
}
