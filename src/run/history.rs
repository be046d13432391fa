//! Every frame of one lane, kept so that going back is exact.

use super::{Ending, Frame, Record, Simulation, SpriteState};
use crate::physics::{self, Hit, Motion, Observer, Search, Turn, World};
use crate::scene::{Lane, limits};

#[derive(Clone, Debug)]
pub struct History {
    simulation: Simulation,
    sprite_count: usize,
    /// Frame after frame.
    sprites: Vec<SpriteState>,
    hits: Vec<Hit>,
    /// Where each frame's hits begin, and after the last, where they end.
    hit_offsets: Vec<usize>,
}

impl History {
    /// Holds frame 0 only, until it is extended.
    pub fn new(world: &World, lane: Lane) -> History {
        let mut history = History {
            simulation: Simulation::new(world, lane),
            sprite_count: world.scene().sprites.len(),
            sprites: Vec::new(),
            hits: Vec::new(),
            hit_offsets: vec![0],
        };
        history.keep_frame();
        history
    }

    /// Runs on until the end, or until about `work` box tests have been made.
    pub fn extend(&mut self, world: &World, work: u64) {
        let enough = self.simulation.work_done().saturating_add(work);
        while self.simulation.work_done() < enough && self.simulation.advance(world) {
            self.keep_frame();
        }
    }

    fn keep_frame(&mut self) {
        let frame = self.simulation.frame();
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

    pub fn lane(&self) -> Lane {
        self.simulation.lane()
    }

    pub fn is_complete(&self, world: &World) -> bool {
        self.simulation.is_over(world)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.simulation.ending()
    }

    pub fn last_frame(&self) -> u32 {
        self.simulation.frame().number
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

    /// One sprite on every frame from 0.
    pub fn track(&self, sprite: usize) -> impl DoubleEndedIterator<Item = &SpriteState> + ExactSizeIterator + Clone {
        self.sprites[sprite..].iter().step_by(self.sprite_count)
    }

    /// Runs one stored frame again to see the legs, which are too many to keep.
    pub fn replay(&self, world: &World, frame: u32, sprite: usize) -> Motion {
        let own = self.replay_party(world, frame, sprite).into_iter().find(|turn| turn.sprite == sprite);
        own.map_or_else(|| Motion { steps: 1, ..Motion::default() }, |turn| turn.motion)
    }

    /// The same for the sprite and all that are linked to it. Frame 0 has no turns.
    pub fn replay_party(&self, world: &World, frame: u32, sprite: usize) -> Vec<Turn> {
        self.run_again(world, frame, sprite, &mut ())
    }

    /// Runs one stored frame again, line by line. Frame 0 has no steps.
    pub fn record(&self, world: &World, frame: u32, sprite: usize) -> Record {
        let mut record = Record::starting_at(self.state(frame.saturating_sub(1), sprite).body);
        self.run_again(world, frame, sprite, &mut record);
        record
    }

    fn run_again(&self, world: &World, frame: u32, sprite: usize, observer: &mut impl Observer) -> Vec<Turn> {
        if !(1..=self.last_frame()).contains(&frame) {
            return Vec::new();
        }
        let turn =
            |&sprite: &usize| Turn { sprite, body: self.state(frame - 1, sprite).body, motion: Motion::default() };
        let mut turns: Vec<Turn> = world.links().party_of(sprite).iter().map(turn).collect();
        // Watching makes look-ups of its own, for which the run's budget has no allowance.
        let search = Search::new(world, frame, 2 * limits::WORK);
        let stepped = physics::step(&search, self.lane(), &mut turns, Some((sprite, observer)));
        debug_assert!(stepped.is_ok() && turns.iter().all(|turn| turn.body == self.state(frame, turn.sprite).body));
        turns
    }
}

/// Grows by a quarter at a time. Doubling could leave half of a long run's memory unused.
fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    if list.capacity() - list.len() < items.len() {
        list.reserve_exact(items.len().max(list.len() / 4).max(256));
    }
    list.extend_from_slice(items);
}
