//! The narration of the lines about moving platforms and other sprites.

use super::{Calculation, Narration, Narrator, condition, letter, number, say, shifted, term, way};
use crate::base::geometry::{Axis, DVec2, tidy};
use crate::base::text::{self, equals, one_line, the};
use crate::physics::{Hit, TraceEntry};
use crate::scene::Item;

/// The line's move along an axis: `4 px right`.
fn shift(TraceEntry { before, after, .. }: &TraceEntry, axis: Axis) -> String {
    let distance = after.center[axis] - before.center[axis];
    format!("{} px {}", number(distance.abs()), way(axis, distance > 0.0))
}

fn pair(by: DVec2) -> String {
    format!("({}, {})", text::number(by.x), text::number(by.y))
}

impl Narrator<'_> {
    fn item(&self, item: Item) -> String {
        the(self.scene().name(item))
    }

    pub(super) fn carrier(&self, carrier: Option<u32>) -> Narration {
        let Some(platform) = carrier else {
            return condition("", false, "No moving platform is under its feet, so nothing carries it.");
        };
        let by = pair(self.platforms().travel(platform));
        condition("", true, format!("It stands on {}, whose move of {by} will carry it.", the(self.name(platform))))
    }

    pub(super) fn move_platforms(&self, step: &TraceEntry, share: f64) -> Narration {
        if self.lane.method.follows_path() {
            let gone = tidy(step.time - share);
            let time = if gone < 1.0 { share / (1.0 - gone) } else { 1.0 };
            return say(
                [Calculation::new(
                    format!("{} + {} × {}", number(gone), number(1.0 - gone), number(time)),
                    number(step.time),
                )],
                match step.time {
                    1.0 => "The platforms move on to the end of the frame.",
                    _ if share == 0.0 => "No time passes before the first touch, so the platforms stay where they are.",
                    _ => "The platforms move on, but only to the moment of the first touch.",
                },
            );
        }
        // The loop runs for every platform, so the nearest stands for them all.
        let platforms = self.platforms();
        let distance = |index: &u32| {
            let (bounds, center) = (platforms.bounds(*index, step.time), step.after.center);
            center.max(bounds.min).min(bounds.max).distance(center)
        };
        let Some(nearest) = platforms.moving().iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            return say([], "No platform moves.");
        };
        let sum = |axis: Axis| {
            let [from, to] = [0.0, step.time].map(|time| number(platforms.bounds(nearest, time).min[axis]));
            Calculation::new(format!("{from} + {} × {}", term(platforms.travel(nearest)[axis]), number(step.time)), to)
        };
        let it = the(self.name(nearest));
        say(Axis::BOTH.map(sum), format!("The platforms move first. These are the new left and top of {it}."))
    }

    pub(super) fn ride(&self, TraceEntry { before, after, .. }: &TraceEntry, by: DVec2) -> Narration {
        let sum = |axis| {
            Calculation::new(
                format!("{} + {}", number(before.center[axis]), term(by[axis])),
                number(after.center[axis]),
            )
        };
        let sentence = match by {
            DVec2::ZERO => "Nothing carries it along, so it stays where it is.".to_owned(),
            _ => format!("It goes {} with what carries or blocks it. Its own velocity has no part in that.", pair(by)),
        };
        say(Axis::BOTH.map(sum), sentence)
    }

    pub(super) fn pushed(&self, step: &TraceEntry, hit: Option<Hit>) -> Narration {
        let Some(Hit { with, axis, .. }) = hit else {
            return say([Calculation::new("", "no platform")], "There is no platform to be pushed out of.");
        };
        let sum = shifted(step, axis);
        let outcome = if sum.is_some() {
            format!("so it is pushed {}", shift(step, axis))
        } else {
            "but it cannot give way".into()
        };
        say(sum, format!("It and {} have come to overlap, {outcome}.", self.item(with)))
    }

    pub(super) fn crushed(&self, against: Item) -> Narration {
        say([], format!("With no room left, it is crushed against {} and removed.", self.item(against)))
    }

    pub(super) fn meet(&self, step: &TraceEntry, hit: Option<Hit>, at_start: bool) -> Narration {
        let Some(Hit { with, axis, .. }) = hit else {
            return match at_start {
                true => say([], "No pair of sprites is left overlapping as the move begins."),
                false => say([Calculation::new("", "no pair")], "No pair of sprites is left to hit each other here."),
            };
        };
        let (sum, verb) = (shifted(step, axis), if at_start { "start overlapped" } else { "have met" });
        let outcome = match sum {
            Some(_) => format!("so it goes {} to be flush", shift(step, axis)),
            None => format!("which is a hit in {}", letter(axis)),
        };
        say(sum, format!("It and {} {verb}, {outcome}.", self.item(with)))
    }

    pub(super) fn earliest(&self, time: f64, sprites: Option<[usize; 2]>) -> Narration {
        let Some(sprites) = sprites else {
            let sentence = match time {
                1.0 => "None of these sprites touches anything before the frame ends.".to_owned(),
                _ => format!("The first touch for any of these sprites is on a platform, at t {}.", equals(time)),
            };
            return say([Calculation::new("", format!("no pair, time {}", number(time)))], sentence);
        };
        let [a, b] = sprites.map(|sprite| one_line(&self.scene().sprites[sprite].name, 14));
        let [hitter, target] = sprites.map(|sprite| self.item(Item::Sprite(sprite)));
        say(
            [Calculation::new("", format!("{a} and {b}, time {}", number(time)))],
            format!("Before anything else is hit, {hitter} reaches {target}, at t {}.", equals(time)),
        )
    }
}
