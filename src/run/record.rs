//! One sprite's frame, line by line, as the stepper reported it.

use crate::physics::{Body, ClipPhase, Event, Observer};

/// After this many, the lines inside loops are no longer kept.
const MOST_STEPS: usize = 20_000;

/// One line that ran.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub event: Event,
    pub before: Body,
    pub after: Body,
    /// The share of the frame that the platforms have moved through.
    pub time: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub steps: Vec<Step>,
    latest: Body,
}

impl Record {
    pub(super) fn starting_at(body: Body) -> Record {
        Record { steps: Vec::new(), latest: body }
    }

    /// Where skipping the loop around step `from` leads: to the next pass in which something is
    /// hit, or else to the loop's end. `None` outside a loop.
    pub fn after_loop(&self, from: usize) -> Option<usize> {
        let events = || self.steps.iter().map(|step| &step.event).enumerate();
        if matches!(self.steps.get(from)?.event, Event::Clip(..)) {
            return events().skip(from).find(|(_, event)| matches!(event, Event::FirstHit(_))).map(|(index, _)| index);
        }
        let begins_pass = |event: &Event| matches!(event, Event::Loop { pass, of } if pass <= of);
        let in_loop = events().rposition(|(_, event)| *event != Event::Gravity)?;
        if from >= in_loop || !events().take(from + 1).any(|(_, event)| begins_pass(event)) {
            return None;
        }
        let mut next_pass = None;
        for (index, event) in events().skip(from + 1) {
            if begins_pass(event) {
                next_pass = Some(index);
            } else if next_pass.is_some() && matches!(event, Event::Respond { .. } | Event::Crushed { .. }) {
                return next_pass;
            }
        }
        Some(in_loop)
    }
}

impl Observer for Record {
    const IS_WATCHING: bool = true;

    fn see(&mut self, body: Body, time: f64, event: Event) {
        let after = body.tidied();
        let before = std::mem::replace(&mut self.latest, after);
        let matters = match event {
            Event::Loop { pass, of } => pass > of,
            Event::Clip(phase, _) => phase == ClipPhase::Keep(true),
            Event::Respond { .. } => before.status != after.status,
            Event::Gravity | Event::Crushed { .. } | Event::Advance { .. } | Event::WasHit(_) => true,
            _ => false,
        };
        if matters || self.steps.len() < MOST_STEPS {
            self.steps.push(Step { event, before, after, time });
        }
    }
}
