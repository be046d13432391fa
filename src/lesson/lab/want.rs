//! What a check wants to be true, such as `top(1) = 170`, and the sentence for when it is not.

use crate::base::Problem;
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::base::text::{Named, named_enum, number, one_line, parse_number, the};
use crate::run::scripted::Returned;
use crate::scene::{Language, Scene};
use crate::script::Shown;

/// Pixels. Numbers closer than this are equal, which covers the last digits of a sketch's floats.
const CLOSE: f64 = 0.001;

named_enum! {
    pub enum Quantity {
        Left = "left",
        Top = "top",
        ChangeX = "change_x",
        ChangeY = "change_y",
        /// How far the call moved the sprite to the right, and down.
        Shift = "shift",
        Drop = "drop",
        /// The top after the same calls with no platform near.
        FreeTop = "free_top",
        Result = "result",
    }
}

named_enum! {
    /// Each comes before any that it begins with.
    pub enum Relation {
        AtMost = "<=",
        AtLeast = ">=",
        Under = "<",
        Over = ">",
        Equal = "=",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Reading {
    quantity: Quantity,
    /// From 1, or 0 for the start. `None` is every call.
    call: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wanted {
    Number(f64),
    Truth(bool),
    Reading(Reading),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Want {
    reading: Reading,
    relation: Relation,
    wanted: Wanted,
}

/// The sprite after one call, or at the start.
#[derive(Clone, Debug)]
pub struct After {
    pub bounds: Aabb,
    pub change: DVec2,
    pub returned: Option<Returned>,
}

/// What the calls of a case did. Each list begins with the start.
pub struct Calls<'a> {
    pub scene: &'a Scene,
    pub language: Language,
    pub own: &'a [After],
    /// Empty unless a want asks for it.
    pub free: &'a [After],
}

/// A want that does not hold.
pub struct Unmet {
    pub call: u32,
    pub sentence: String,
    /// Where the sprite should have been, if the want says.
    pub wanted: Option<Aabb>,
    /// Where the time that the function returned would put the sprite.
    pub returned: Option<Aabb>,
}

impl Reading {
    fn parse(text: &str, calls: u32) -> Result<Reading, Problem> {
        let (name, call) =
            text.trim().strip_suffix(')').and_then(|text| text.split_once('(')).unwrap_or((text.trim(), "all"));
        let quantity = Problem::choose("quantity", name.trim())?;
        let first = u32::from(matches!(quantity, Quantity::Shift | Quantity::Drop | Quantity::Result));
        let call = match call.trim() {
            "all" => None,
            call => Some(call.parse().ok().filter(|call| (first..=calls).contains(call)).ok_or_else(|| {
                Problem::new(
                    format!("there is no call `{}`", one_line(call, 20)),
                    format!("Use {first} to {calls}, or all."),
                )
            })?),
        };
        Ok(Reading { quantity, call })
    }

    fn value(self, calls: &Calls<'_>, call: u32) -> Option<f64> {
        let call = self.call.unwrap_or(call) as usize;
        let (now, before) = (&calls.own[call], &calls.own[call.saturating_sub(1)]);
        Some(match self.quantity {
            Quantity::Left => now.bounds.min.x,
            Quantity::Top => now.bounds.min.y,
            Quantity::ChangeX => now.change.x,
            Quantity::ChangeY => now.change.y,
            Quantity::Shift => now.bounds.min.x - before.bounds.min.x,
            Quantity::Drop => now.bounds.min.y - before.bounds.min.y,
            Quantity::FreeTop => calls.free[call].bounds.min.y,
            Quantity::Result => now.returned.as_ref()?.number?,
        })
    }

    /// What follows a wanted number, to say where that comes from.
    fn source(self) -> String {
        match (self.quantity, self.call) {
            (Quantity::FreeTop, _) => ", as it is with nothing near".to_owned(),
            (_, Some(0)) => ", as it was at the start".to_owned(),
            (_, Some(call)) => format!(", as on frame {call}"),
            (_, None) => String::new(),
        }
    }
}

impl Want {
    pub fn parse(text: &str, calls: u32) -> Result<Want, Problem> {
        let split = |relation: &Relation| Some((*relation, text.split_once(relation.name())?));
        let Some((relation, (left, right))) = Relation::ALL.iter().find_map(split) else {
            return Err(Problem::new(
                "this compares nothing",
                "Write it like \"top(1) = 170\", with =, <, <=, > or >=.",
            ));
        };
        let (reading, right) = (Reading::parse(left, calls)?, right.trim_start_matches('=').trim());
        let wanted = match (right.parse(), parse_number(right)) {
            (Ok(truth), _) if reading.quantity == Quantity::Result && relation == Relation::Equal => {
                Wanted::Truth(truth)
            }
            (_, Some(number)) => Wanted::Number(number),
            _ => Wanted::Reading(Reading::parse(right, calls)?),
        };
        Ok(Want { reading, relation, wanted })
    }

    pub fn needs_free_run(&self) -> bool {
        let is_free = |reading: Reading| reading.quantity == Quantity::FreeTop;
        is_free(self.reading) || matches!(self.wanted, Wanted::Reading(other) if is_free(other))
    }

    /// The first call after which this does not hold.
    pub fn first_unmet(&self, calls: &Calls<'_>) -> Option<Unmet> {
        let which = self.reading.call.map_or(1..=calls.own.len() as u32 - 1, |call| call..=call);
        which.into_iter().find_map(|call| self.unmet(calls, call))
    }

    fn unmet(&self, calls: &Calls<'_>, call: u32) -> Option<Unmet> {
        let after = &calls.own[call as usize];
        let when = if calls.own.len() > 2 { format!("After frame {call}, ") } else { String::new() };
        let tell =
            |facts: String| Unmet { call, sentence: capitalised(when.clone() + &facts), wanted: None, returned: None };
        let (wanted, source) = match self.wanted {
            Wanted::Truth(truth) => {
                let (returned, truth_word) = (after.returned.as_ref()?, calls.language.truth(truth));
                let facts =
                    || format!("it returned {}. It should return {truth_word}.", spelt(returned, calls.language));
                return (returned.is_true != truth).then(|| tell(facts()));
            }
            Wanted::Number(number) => (number, String::new()),
            Wanted::Reading(other) => (other.value(calls, call).unwrap_or(f64::NAN), other.source()),
        };
        let got = self.reading.value(calls, call).unwrap_or(f64::NAN);
        let (holds, bound) = match self.relation {
            Relation::Equal => ((got - wanted).abs() <= CLOSE, ""),
            Relation::Under => (got < wanted - CLOSE, "less than "),
            Relation::Over => (got > wanted + CLOSE, "more than "),
            Relation::AtMost => (got <= wanted + CLOSE, "at most "),
            Relation::AtLeast => (got >= wanted - CLOSE, "at least "),
        };
        if holds {
            return None;
        }
        let should = format!("{bound}{}{source}", shown(wanted));
        let mut unmet = tell(self.facts(calls, after, got, &should));
        let axis = match self.reading.quantity {
            Quantity::Left | Quantity::Shift => Some(Axis::X),
            Quantity::Top | Quantity::Drop => Some(Axis::Y),
            _ => None,
        };
        if self.relation == Relation::Equal {
            unmet.wanted = axis.map(|axis| after.bounds.moved(axis.vector(wanted - got)));
        }
        if self.reading.quantity == Quantity::Result {
            let at = |time: f64| (time.abs() <= 10.0).then(|| calls.own[0].bounds.moved(calls.own[0].change * time));
            (unmet.wanted, unmet.returned) = (at(wanted), at(got));
        }
        if let Some((axis, wanted)) = axis.zip(unmet.wanted)
            && let Some(inside) = inside(calls.scene, after.bounds, wanted, axis)
        {
            unmet.sentence =
                capitalised(format!("{when}{inside} {}", capitalised(self.facts(calls, after, got, &should))));
        }
        Some(unmet)
    }

    fn facts(&self, calls: &Calls<'_>, after: &After, got: f64, should: &str) -> String {
        let (name, got) = (self.reading.quantity.name(), shown(got));
        match self.reading.quantity {
            Quantity::Left | Quantity::Top => format!("its {name} edge is at {got}. It should be at {should}."),
            Quantity::FreeTop => format!("with nothing near, its top edge is at {got}. It should be at {should}."),
            Quantity::ChangeX | Quantity::ChangeY => format!("{name} is {got}. It should be {should}."),
            Quantity::Shift => format!("it moved {got} px in x. That should be {should}."),
            Quantity::Drop => format!("it moved {got} px in y. That should be {should}."),
            Quantity::Result => {
                let returned = after.returned.as_ref().map(|returned| spelt(returned, calls.language));
                format!("it returned {}. It should return {should}.", returned.unwrap_or(got))
            }
        }
    }
}

/// How far the sprite is inside a platform that it would be clear of where it is wanted.
fn inside(scene: &Scene, got: Aabb, wanted: Aabb, axis: Axis) -> Option<String> {
    let is_entered = |bounds: Aabb| bounds.overlaps(&got.grown(DVec2::splat(-CLOSE))) && !bounds.overlaps(&wanted);
    let platform = scene.platforms.iter().find(|platform| is_entered(platform.place.bounds()))?;
    let (bounds, forwards) = (platform.place.bounds(), got.min[axis] > wanted.min[axis]);
    let depth = if forwards { got.max[axis] - bounds.min[axis] } else { bounds.max[axis] - got.min[axis] };
    let edge = axis.leading_edge(forwards);
    (depth <= bounds.size()[axis])
        .then(|| format!("its {edge} edge ended {} px inside {}.", shown(depth), the(&platform.name)))
}

/// A number to the places that a check tells apart.
fn shown(value: f64) -> String {
    number((value / CLOSE).round() * CLOSE)
}

fn spelt(returned: &Returned, language: Language) -> String {
    match (&returned.shown, returned.number) {
        (Shown::Truth(truth), _) => language.truth(*truth).to_owned(),
        (_, Some(value)) => shown(value),
        (Shown::Nothing, _) => "nothing".to_owned(),
        (Shown::List { length: 0, .. }, _) => "an empty list".to_owned(),
        (Shown::List { .. }, _) => "a list".to_owned(),
        _ => "something else".to_owned(),
    }
}

fn capitalised(mut sentence: String) -> String {
    sentence[..1].make_ascii_uppercase();
    sentence
}
