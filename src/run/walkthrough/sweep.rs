//! The test of a move against one platform, read from the calls of `times(start, move, low, high)`.

use super::facts::{Facts, Telling, field, platform_in, say, show};
use super::movement::letter;
use super::sums::{Sums, callee, number_in};
use super::{Calculation, Step, Subject};
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::equals;
use crate::run::scripted::StatementRun;
use crate::script::{Role, Shown, StatementKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    pub platform: u32,
    /// By axis.
    pub slabs: [Slab; 2],
    pub phase: ClipPhase,
    /// The time of the hit, once that is decided.
    pub hit: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipPhase {
    Grow,
    Times(Axis),
    Decided,
    /// This is the hit that the move will use.
    Used,
}

/// One call of `times`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    start: f64,
    travel: f64,
    edges: [f64; 2],
    /// Entry and exit as the code has them.
    answer: [f64; 2],
    /// The same, without the hair that `EPSILON` makes.
    exact: [f64; 2],
}

impl Slab {
    /// Entry and exit, as shares of the move. `None` if the centre is never between the edges.
    pub fn times(&self) -> Option<(f64, f64)> {
        (self.exact[0] <= self.exact[1]).then_some((self.exact[0], self.exact[1]))
    }

    /// Whether the centre runs along one of the edges, and that counts as between them.
    pub fn is_on_edge(&self) -> bool {
        self.travel == 0.0 && self.times().is_some() && self.edges.contains(&self.start)
    }

    fn of(sums: &Sums<'_>, statement: &StatementRun) -> Option<(Axis, Slab)> {
        let operands = || statement.notes.iter().filter(|note| note.role == Role::Operand);
        let call = operands().find(|note| callee(sums.text(note.span)) == "times")?;
        let arguments: Vec<&str> = sums.text(call.span).split_once('(')?.1.strip_suffix(')')?.split(',').collect();
        let value = |text: &&str| number_in(&operands().find(|note| sums.text(note.span) == text.trim())?.value);
        let [start, travel, low, high] = arguments.iter().map(value).collect::<Option<Vec<f64>>>()?[..] else {
            return None;
        };
        let answer = match &call.value {
            Shown::List { items, .. } => [items.first()?, items.get(1)?],
            record => [field(record, "in")?, field(record, "out")?],
        };
        let answer = [number_in(answer[0])?, number_in(answer[1])?];
        // A centre line's platform is grown by a few hairs.
        let hair = 4.0 * sums.slack();
        let edges = [low, high].map(|edge| sums.clean(if (edge - start).abs() <= hair { start } else { edge }));
        let (start, travel) = (sums.clean(start), if travel.abs() < 0.01 { travel } else { sums.clean(travel) });
        let by_pencil = edges.map(|edge| (edge - start) / travel);
        let exact = answer.map(|time| {
            by_pencil.into_iter().find(|exact| ((exact - time) * travel).abs() <= 2.0 * hair).unwrap_or(time) + 0.0
        });
        let axis = if arguments[0].ends_with('y') { Axis::Y } else { Axis::X };
        Some((axis, Slab { start, travel, edges, answer, exact }))
    }
}

impl Clip {
    /// The box that the centre's line is tested against.
    pub fn bounds(&self) -> Aabb {
        let [x, y] = self.slabs.map(|slab| slab.edges);
        Aabb::spanning(dvec2(x[0], y[0]), dvec2(x[1], y[1]))
    }

    /// The move, as seen from the platform.
    pub fn travel(&self) -> DVec2 {
        DVec2::from_array(self.slabs.map(|slab| slab.travel))
    }

    /// The axes whose times are known by now.
    pub fn axes_done(&self) -> impl Iterator<Item = (Axis, Slab)> {
        Axis::BOTH.into_iter().zip(self.slabs).take(match self.phase {
            ClipPhase::Grow => 0,
            ClipPhase::Times(Axis::X) => 1,
            _ => 2,
        })
    }

    /// The test that is under way or was made last, in this try at the move.
    pub fn latest(steps: &[Step]) -> Option<&Clip> {
        let this_try = steps.iter().rev().take_while(|step| !matches!(step.subject, Subject::Pass(_) | Subject::Clear));
        this_try.into_iter().find_map(clip_of)
    }
}

fn clip_of(step: &Step) -> Option<&Clip> {
    if let Subject::Clip(clip) = &step.subject { Some(clip) } else { None }
}

fn subject(clip: Clip, phase: ClipPhase) -> Subject {
    Subject::Clip(Box::new(Clip { phase, ..clip }))
}

impl Facts<'_> {
    pub(super) fn sweeping(&self) -> Option<Telling> {
        if let Some((axis, _)) = Slab::of(&self.sums, self.last()) {
            return self.times(self.clip_here()?, axis);
        }
        if self.names("grown") {
            let clip = self.clip_here()?;
            let range = |(axis, slab): (Axis, Slab)| {
                Calculation::new(letter(axis), slab.edges.map(|edge| self.number(edge)).join(" to "))
            };
            let it = self.the(clip.platform);
            let sentence = format!("With {it} grown on every side, only the centre's path needs testing.");
            return show(
                subject(clip, ClipPhase::Grow),
                sentence,
                Axis::BOTH.into_iter().zip(clip.slabs).map(range).collect(),
            );
        }
        let Some(test) = self.statements.iter().find(|run| run.kind != StatementKind::Plain) else {
            return self.first_hit();
        };
        let (clip, holds) = (*Clip::latest(self.earlier)?, test.kind == StatementKind::Test(true));
        let it = self.the(clip.platform);
        match clip.phase {
            ClipPhase::Times(Axis::Y) => self.overlap(clip, test, holds),
            ClipPhase::Decided if self.names("hit") && self.function == "first_hit" => {
                let sentence = match (self.names("beats"), holds) {
                    (_, false) if clip.hit.is_none() => "There is no hit to keep.".to_owned(),
                    (true, true) => format!("That makes {it} the earliest hit so far."),
                    (true, false) => "An earlier hit has been found already.".to_owned(),
                    (_, true) if !self.names("one_way") => {
                        format!("It settles for {it} without looking at the rest of the list.")
                    }
                    _ => return None,
                };
                say(subject(clip, clip.phase), sentence)
            }
            _ => None,
        }
    }

    /// The clip that the calls on this row and those beside it make.
    fn clip_here(&self) -> Option<Clip> {
        let (before, rest) = self.around;
        let is_beside = |run: &&StatementRun| run.depth == self.last().depth;
        let near = before.iter().rev().filter(is_beside).take(1).chain(rest.iter().filter(is_beside).take(3));
        let slabs: Vec<(Axis, Slab)> = near.filter_map(|run| Slab::of(&self.sums, run)).collect();
        let [x, y] = Axis::BOTH.map(|axis| slabs.iter().find(|(along, _)| *along == axis).map(|(_, slab)| *slab));
        let platform = platform_in(self.known.get("platform")?)?;
        Some(Clip { platform, slabs: [x?, y?], phase: ClipPhase::Grow, hit: None })
    }

    fn times(&self, clip: Clip, axis: Axis) -> Option<Telling> {
        let (slab, name, it) = (clip.slabs[axis as usize], letter(axis), self.the(clip.platform));
        let edges = if self.lane.method.grows_platforms() { "the grown edges" } else { "the edges" };
        let moves = self.scene().platforms[clip.platform as usize].moves();
        let still = format!("It {} in {name}", if moves { "keeps pace" } else { "does not move" });
        let is_between = slab.edges[0] < slab.start && slab.start < slab.edges[1];
        let (working, result, sentence) = match slab.times() {
            None if slab.travel == 0.0 => {
                ("no motion", "never", format!("{still}, and is never between {edges} of {it}."))
            }
            None => return None,
            Some((entry, exit)) if slab.travel != 0.0 => {
                let sum = |(end, time): (&str, f64)| {
                    let edge = self.number(slab.start + time * slab.travel);
                    let working =
                        format!("{end} ({edge} − {}) ÷ {}", self.sums.term(slab.start), self.sums.term(slab.travel));
                    Calculation::new(working, self.number(time))
                };
                let (view, when) = (if moves { " as seen from it" } else { "" }, (equals(entry), equals(exit)));
                let sentence = format!(
                    "In {name}, the centre is between {edges} of {it} from t {} to t {}{view}.",
                    when.0, when.1
                );
                return show(
                    subject(clip, ClipPhase::Times(axis)),
                    sentence,
                    [("in ", entry), ("out", exit)].map(sum).into(),
                );
            }
            _ if is_between => {
                ("no motion, between", "always", format!("{still}, and is between {edges} of {it} all the time."))
            }
            _ if slab.is_on_edge() => {
                ("no motion, on the edge", "always", format!("It runs along the very edge of {it}."))
            }
            _ => ("no motion", "always", format!("{still}, and is taken to line up with {it} without a check.")),
        };
        show(subject(clip, ClipPhase::Times(axis)), sentence, vec![Calculation::new(working, result)])
    }

    fn overlap(&self, mut clip: Clip, test: &StatementRun, holds: bool) -> Option<Telling> {
        let ([x, y], it) = (clip.slabs, self.the(clip.platform));
        let (entry, exit) = (x.exact[0].max(y.exact[0]), x.exact[1].min(y.exact[1]));
        // The caller may yet drop the hit, for a one-way platform or the outside of an edge.
        let in_caller = self.around.1.iter().skip(1).filter(|run| run.depth < test.depth).take(3);
        let is_dropped = in_caller
            .take_while(|run| !matches!(run.kind, StatementKind::LoopTest(_)))
            .any(|run| run.notes.iter().any(|note| note.role == Role::Result && note.value == Shown::Nothing));
        let sentence = match holds {
            true if is_dropped && (x.is_on_edge() || y.is_on_edge()) => {
                format!("The line only slides along the outside of {it}, so it will pass.")
            }
            true if is_dropped => format!("It gets into {it}, but from a side that does not block it."),
            true => format!("Both axes are inside from t {}, so that is when it hits {it}.", equals(entry)),
            _ if x.times().is_none() || y.times().is_none() => {
                format!("A hit needs both axes at once, so it misses {it}.")
            }
            _ if entry >= exit => format!("One axis is out again before the other is in, so it misses {it}."),
            _ if entry >= 1.0 => format!("It would not get into {it} before the move ends at t = 1."),
            _ if entry < 0.0 => format!("Any entry into {it} lies behind it, before t = 0."),
            _ => format!("This test finds no hit on {it}."),
        };
        clip.hit = (holds && !is_dropped && entry.is_finite()).then_some(entry);
        let stand_ins: Vec<(f64, f64)> =
            [x, y].iter().flat_map(|slab| slab.answer.into_iter().zip(slab.exact)).collect();
        let sums = Sums { stand_ins: &stand_ins, ..self.sums }.of(test.span, test.kind, &test.notes);
        show(subject(clip, ClipPhase::Decided), sentence, sums)
    }

    /// The answer of a search for the first hit.
    fn first_hit(&self) -> Option<Telling> {
        let (_, result) = self.results().last()?;
        let platform = field(result, "platform").map_or(platform_in(result), platform_in);
        if self.names("first_intruder") {
            let sentence = match platform {
                Some(platform) => format!("It and {} have come to overlap.", self.the(platform)),
                None => "There is no platform to be pushed out of.".to_owned(),
            };
            let found = self.sums.value(field(result, "platform").unwrap_or(result));
            return show(Subject::Nothing, sentence, vec![Calculation::new("", found)]);
        }
        if !self.names("first_hit") {
            return None;
        }
        if self.function == "is_on_platform" {
            let met = platform.map_or("nothing".to_owned(), |platform| self.the(platform));
            let sentence = format!("A line from the centre to just below the feet meets {met}.");
            return show(Subject::Ground(platform.is_some()), sentence, vec![Calculation::new("", met)]);
        }
        let time = self.sums.clean(number_in(field(result, "time")?)?);
        let sum = |found| vec![Calculation::new("", format!("{found}, time {}", self.number(time)))];
        let Some(platform) = platform else {
            return show(Subject::Clear, "No platform is in the way.", sum("no platform".to_owned()));
        };
        let clip = self.earlier.iter().rev().filter_map(clip_of).find(|clip| clip.platform == platform);
        let used = clip.map_or(Subject::Clear, |clip| subject(Clip { hit: Some(time), ..*clip }, ClipPhase::Used));
        let sentence = format!("The hit it will use is {}, at t {}.", self.the(platform), equals(time));
        show(used, sentence, sum(self.sums.value(field(result, "platform")?)))
    }
}
