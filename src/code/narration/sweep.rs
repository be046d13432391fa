//! The narration of the lines that only `segment` and `swept` have.

use super::{Calculation, Narration, Narrator, condition, letter, number, say, shifted, term};
use crate::base::geometry::{Axis, DVec2, Span};
use crate::base::text::{equals, one_line, the};
use crate::physics::{Clip, ClipMiss, ClipPhase, TraceEntry};
use crate::scene::Mistake;

fn time(value: f64) -> String {
    if value.is_finite() { number(value) } else { if value > 0.0 { "∞" } else { "−∞" }.to_owned() }
}

impl Narrator<'_> {
    pub(super) fn push_out(&self, step: &TraceEntry) -> Narration {
        match Axis::BOTH.into_iter().find_map(|axis| shifted(step, axis)) {
            Some(sum) => say([sum], "It started inside a platform, so it leaves by the shortest way."),
            None => say([], "It does not start inside anything solid, so this does nothing."),
        }
    }

    pub(super) fn begin_move(&self, step: &TraceEntry, travel: DVec2) -> Narration {
        let line = |axis: Axis| {
            let source = if self.scene().uses_dt() {
                self.scaled(step.after.change[axis])
            } else {
                format!("move_{}", letter(axis))
            };
            Calculation::new(source, number(travel[axis]))
        };
        let sentence = match self.world.is_plain() {
            true => "This is the move it would make if nothing were in the way.",
            false => "This is its own move, before anything carries, pushes or stops it.",
        };
        say(Axis::BOTH.map(line), sentence)
    }

    pub(super) fn clip(&self, phase: ClipPhase, clip: &Clip) -> Narration {
        let it = the(self.name(clip.platform));
        match phase {
            ClipPhase::Grow => say(
                Axis::BOTH.map(|axis| {
                    Calculation::new(
                        letter(axis),
                        format!("{} to {}", number(clip.grown.min[axis]), number(clip.grown.max[axis])),
                    )
                }),
                format!("With {it} grown by half the sprite on every side, only the centre's path needs testing."),
            ),
            ClipPhase::Times(axis) => self.times(clip, axis, &it),
            ClipPhase::Overlap => self.overlap(clip, &it),
            ClipPhase::Keep(_) if self.lane.has(Mistake::FirstInList) => {
                condition("", true, format!("It settles for {it} without looking at the rest of the list."))
            }
            ClipPhase::Keep(true) => condition("", true, format!("That makes {it} the earliest hit so far.")),
            ClipPhase::Keep(false) => condition("", false, "An earlier hit has been found already."),
        }
    }

    fn times(&self, clip: &Clip, axis: Axis, it: &str) -> Narration {
        let name = letter(axis);
        let edges = if self.lane.method.grows_platforms() { "the grown edges" } else { "the edges" };
        let moves = self.scene().platforms[clip.platform as usize].moves();
        let is_still = if moves { "keeps pace" } else { "does not move" };
        match clip.spans[axis as usize] {
            _ if clip.on_edge == Some(axis) => say(
                [Calculation::new("no motion, on the edge", "always")],
                format!(
                    "It runs along the very edge of {it}, which blocks only if it is a seam between two platforms."
                ),
            ),
            Span::Between { near, far, speed } => {
                let (start, travel) = (clip.from[axis], clip.travel[axis]);
                let sum = |(end, distance): (&str, f64)| {
                    let edge = start + distance * travel.signum();
                    Calculation::new(
                        format!("{end} ({} − {}) ÷ {}", number(edge), term(start), term(travel)),
                        number(distance / speed),
                    )
                };
                let (entry, exit) = (equals(near / speed), equals(far / speed));
                say(
                    [("in ", near), ("out", far)].map(sum),
                    match moves {
                        true => format!(
                            "Seen from {it}, the centre is between {edges} in {name} from t {entry} to t {exit}."
                        ),
                        false => {
                            format!("In {name}, the centre is between {edges} of {it} from t {entry} to t {exit}.")
                        }
                    },
                )
            }
            Span::Always if self.lane.has(Mistake::StillAxisUnchecked) => say(
                [Calculation::new("no motion", "always")],
                format!("It {is_still} in {name}, and is taken to line up with {it} without a check."),
            ),
            Span::Always => say(
                [Calculation::new("no motion, between", "always")],
                format!("It {is_still} in {name}, and is between {edges} of {it} all the time."),
            ),
            Span::Never => say(
                [Calculation::new("no motion, outside", "never")],
                format!("It {is_still} in {name}, and is never between {edges} of {it}."),
            ),
        }
    }

    fn overlap(&self, clip: &Clip, it: &str) -> Narration {
        let sentence = match clip.outcome {
            Ok(contact) => {
                format!("Both axes are inside from t {}, so that is when it hits {it}.", equals(contact.time))
            }
            Err(ClipMiss::NeverInLine) => format!("A hit needs both axes at once, so it misses {it}."),
            Err(ClipMiss::OneWay) => {
                format!("It gets into {it}, but that is one-way and blocks only a fall onto its top.")
            }
            Err(ClipMiss::AlongEdge) => format!("The line only slides along the outside of {it}, so it passes."),
            Err(ClipMiss::AxesApart) => format!("One axis is out again before the other is in, so it misses {it}."),
            Err(ClipMiss::AfterMove) => format!("It would not get into {it} before the move ends at t = 1."),
            Err(ClipMiss::BeforeMove) => format!("Any entry into {it} lies behind it, before t = 0."),
        };
        let working = match clip.entry_and_exit() {
            Some((entry, exit)) => format!("0 ≤ {} < min({}, 1)", time(entry), time(exit)),
            None => "never".to_owned(),
        };
        condition(working, clip.enters, sentence)
    }

    pub(super) fn first_hit(&self, clip: Option<&Clip>) -> Narration {
        match clip.and_then(|clip| Some((self.name(clip.platform), clip.contact()?))) {
            Some((name, contact)) => say(
                [Calculation::new("", format!("{}, time {}", one_line(name, 14), number(contact.time)))],
                format!("The hit it will use is {}, at t {}.", the(name), equals(contact.time)),
            ),
            None => say(
                [Calculation::new("", "no platform, time 1")],
                if self.world.links().any() { "No platform is in the way." } else { "Nothing is in the way." },
            ),
        }
    }

    pub(super) fn advance(&self, TraceEntry { before, after, .. }: &TraceEntry, travel: DVec2, time: f64) -> Narration {
        let sum = |axis: Axis| {
            Calculation::new(
                format!("{} + {} × {}", number(before.center[axis]), term(travel[axis]), number(time)),
                number(after.center[axis]),
            )
        };
        let sentence = match time {
            _ if travel == DVec2::ZERO => "There is no move left to make.",
            1.0 => "It makes the whole move.",
            0.0 if self.world.links().any() => "Something is touching already, so nothing gets any further yet.",
            _ if self.world.links().any() => "It moves only until the first touch by any of these sprites.",
            0.0 => "It is touching already, so it gets no further.",
            _ => "It moves only as far as the first touch.",
        };
        say(Axis::BOTH.map(sum), sentence)
    }

    pub(super) fn was_hit(&self, hit: bool) -> Narration {
        if !self.world.is_plain() {
            return match hit {
                true => condition("less than 1", false, "Something was hit before the frame's end."),
                false => condition("1 = 1", true, "Nothing more was hit, so the move is complete."),
            };
        }
        // The loop asks whether to break for want of a hit; a sprite that stops asks the opposite.
        let answer = hit != self.sprite.on_hit.goes_on();
        let sentence = if hit {
            "It hit something, which calls for a response."
        } else {
            "It hit nothing, so the move is complete."
        };
        condition(format!("{} platform", if hit { "a" } else { "no" }), answer, sentence)
    }

    pub(super) fn shrink(&self, travel: DVec2, time: f64) -> Narration {
        let product = |axis: Axis| {
            Calculation::new(
                format!("{} × (1 − {})", number(travel[axis]), number(time)),
                number(travel[axis] * (1.0 - time)),
            )
        };
        say(Axis::BOTH.map(product), "This is what is left of the move.")
    }
}
