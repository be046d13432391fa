//! One sprite's frame, line by line: those of the stepper's events that its listing has lines for.

use super::Line;
use super::active::ActiveParts;
use crate::physics::{Body, ClipPhase, Event, Observer, TraceEntry, World};
use crate::run::History;

/// The most steps, after which the lines inside loops are no longer kept.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub steps: Vec<TraceEntry>,
    pub told: Vec<super::Step>,
    /// In order, the places that the lines left out by [`Record::only`] had.
    left_out: Vec<usize>,
}

impl Record {
    /// Runs one stored frame again. Frame 0 has no lines, and nor has a run that was not simulated.
    pub fn new(world: &World, run: &History, frame: u32, sprite: usize) -> Record {
        let mut recorder = Recorder {
            steps: Vec::new(),
            latest: run.state(frame.saturating_sub(1), sprite).body,
            is_plain: world.is_plain(),
            has_links: world.links().any(),
            sweeps: run.lane().method.follows_path(),
            goes_on: world.scene().sprites[sprite].on_hit.goes_on(),
            postponed: None,
        };
        run.watch(world, frame, sprite, &mut recorder);
        Record { steps: recorder.steps, told: Vec::new(), left_out: Vec::new() }
    }

    /// Keeps only the three formulas. A key that changes the velocity stays, or the next sum would come from nowhere.
    pub fn formulas(mut self) -> Record {
        self.steps.retain(|step| Line::of(&step.event).is_some_and(|line| line.is_formula() || line.is_a_key_acting()));
        self
    }

    /// Drops the lines of parts that do not act, such as gravity where there is none.
    pub fn only(mut self, active: ActiveParts) -> Record {
        let places = self.steps.iter().enumerate();
        self.left_out = places.filter(|(_, step)| !active.includes(&step.event)).map(|(place, _)| place).collect();
        self.steps.retain(|step| active.includes(&step.event));
        self
    }

    /// A step's place among all of the frame's lines, with those left out. Links count lines that way.
    pub fn place_in_frame(&self, step: usize) -> usize {
        self.left_out.iter().fold(step, |place, gap| if *gap <= place { place + 1 } else { place })
    }

    /// The step at that place, or the next one if its line was left out.
    pub fn step_at(&self, place: usize) -> usize {
        place - self.left_out.partition_point(|gap| *gap < place)
    }

    /// Where skipping the loop around step `from` leads: to the next pass in which something is
    /// hit, or else to the loop's end. `None` outside a loop.
    pub fn after_loop(&self, from: usize) -> Option<usize> {
        let events = || self.steps.iter().map(|step| &step.event).enumerate();
        if matches!(self.steps.get(from)?.event, Event::Clip(..)) {
            return events().skip(from).find(|(_, event)| matches!(event, Event::FirstHit(_))).map(|(index, _)| index);
        }
        let begins_pass = |event: &Event| matches!(event, Event::Loop { pass, of } if pass <= of);
        let in_loop = events().rposition(|(_, event)| !matches!(event, Event::Setting(_)))?;
        if from >= in_loop || !events().take(from + 1).any(|(_, event)| begins_pass(event)) {
            return None;
        }
        let mut next_pass = None;
        for (index, event) in events().skip(from + 1) {
            if begins_pass(event) {
                next_pass = Some(index);
            } else if next_pass.is_some() && matches!(event, Event::Respond(_) | Event::Crushed { .. }) {
                return next_pass;
            }
        }
        Some(in_loop)
    }
}

/// Chooses and orders events to suit the listing.
struct Recorder {
    steps: Vec<TraceEntry>,
    latest: Body,
    /// Whether nothing else moves, so that the listing is the short one.
    is_plain: bool,
    has_links: bool,
    sweeps: bool,
    /// Whether the sprite still moves after a hit.
    goes_on: bool,
    /// The short listing of a sweep names the move only once the sprite is out of all platforms.
    postponed: Option<Event>,
}

impl Recorder {
    fn has_line_for(&self, event: &Event) -> bool {
        // In the short listing, a sweep that ends at its first hit needs no loop.
        let has_loop = !self.is_plain || !self.sweeps || self.goes_on;
        match event {
            Event::BeginMove { .. } => !self.is_plain || self.sweeps,
            Event::Loop { .. } | Event::Shrink { .. } => has_loop,
            Event::AxisTest(_) => self.is_plain && self.goes_on,
            Event::Earliest { .. } => self.has_links,
            _ => true,
        }
    }

    fn keep(&mut self, body: Body, time: f64, event: Event) {
        let after = body.tidied();
        let before = std::mem::replace(&mut self.latest, after);
        let matters = match event {
            Event::Loop { pass, of } => pass > of,
            Event::Clip(phase, _) => phase == ClipPhase::Keep(true),
            Event::Respond(_) => before.status != after.status,
            Event::Setting(_) | Event::Crushed { .. } | Event::Advance { .. } | Event::WasHit(_) => true,
            _ => false,
        };
        if matters || self.steps.len() < MOST_STEPS {
            self.steps.push(TraceEntry { event, before, after, time });
        }
    }
}

impl Observer for Recorder {
    const IS_WATCHING: bool = true;

    fn see(&mut self, body: Body, time: f64, event: Event) {
        match event {
            _ if !self.has_line_for(&event) => {}
            Event::BeginMove { .. } if self.is_plain => self.postponed = Some(event),
            Event::PushOut => {
                self.keep(body, time, event);
                if let Some(begin_move) = self.postponed.take() {
                    self.keep(body, time, begin_move);
                }
            }
            _ => self.keep(body, time, event),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::crowd;
    use crate::scene::{Lane, Method, Response, Scene, presets};

    fn first_frame(scene: Scene) -> (History, Record) {
        let world = World::new(scene);
        let mut run = History::new(&world, Lane::new(Method::Substep));
        run.extend(&world, u64::MAX);
        let record = Record::new(&world, &run, 1, 0);
        (run, record)
    }

    #[test]
    fn a_watched_sprite_goes_through_the_passes_of_the_others() {
        let world = World::new(crowd(12, Response::Slide, 0.6));
        let mut history = History::new(&world, Lane::new(Method::Swept));
        history.extend(&world, u64::MAX);
        for frame in 1..=30 {
            let steps = Record::new(&world, &history, frame, 5).steps;
            assert_eq!(steps.last().unwrap().after, history.state(frame, 5).body);
            let passes = steps.iter().filter(|step| matches!(step.event, Event::Loop { .. })).count();
            let moves = steps.iter().filter(|step| matches!(step.event, Event::Advance { .. })).count();
            assert_eq!(passes, moves);
        }
    }

    #[test]
    fn skipping_a_loop_stops_at_the_pass_that_hits_and_then_at_its_end() {
        let (_, record) = first_frame(presets::find("laser").unwrap().scene());
        let first_pass = record.steps.iter().position(|step| matches!(step.event, Event::Loop { .. })).unwrap();
        assert_eq!(record.after_loop(first_pass - 1), None);
        let hitting_pass = record.after_loop(first_pass).unwrap();
        assert_eq!(record.steps[hitting_pass].event, Event::Loop { pass: 149, of: 250 });
        assert_eq!(record.after_loop(hitting_pass), Some(record.steps.len() - 1));
        assert_eq!(record.after_loop(record.steps.len() - 1), None);
    }

    #[test]
    fn a_frame_of_very_many_lines_keeps_its_first_ones_and_its_last() {
        let crawl = "frames=1\nmax_step=0.001\n[[sprite]]\nleft=0\ntop=0\nwidth=5\nheight=5\nchange_x=90";
        let (run, Record { steps, .. }) = first_frame(Scene::parse(crawl, "test").unwrap());
        assert_eq!((steps.len(), steps.last().unwrap().after), (20_001, run.state(1, 0).body));
    }

    #[test]
    fn each_line_begins_where_the_one_before_ended() {
        for preset in presets::all() {
            let world = World::new(preset.scene());
            for method in Method::MAIN {
                let mut run = History::new(&world, Lane::new(method));
                run.extend(&world, u64::MAX);
                for frame in 1..=run.last_frame() {
                    let steps = Record::new(&world, &run, frame, 0).steps;
                    assert_eq!(steps[0].before, run.state(frame - 1, 0).body);
                    assert!(steps.windows(2).all(|pair| pair[0].after == pair[1].before));
                    assert_eq!(steps.last().unwrap().after, run.state(frame, 0).body);
                }
            }
        }
    }
}
