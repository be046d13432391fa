//! Responses to a hit that are odd in any game.

use std::collections::{BTreeMap, BTreeSet};

use super::hits::{self, Hit, LineMove};
use super::{Lead, code, name};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::measure::{move_words, shift};
use crate::my_game::recording::{Recording, Site, SiteKind, StepAt, Value};

/// The fewest frames running on which a line must turn a number round.
const FEWEST_TURNS: u32 = 3;
/// Putting a box back never takes more than its own move. A longer move than twice that and this, in pixels, is far.
const FAR: f64 = 4.0;
/// A box in whole pixels is always within this of the float that it is copied from.
const ROUNDING: f64 = 1.0;

/// The frames running on which a line stored a number with the other sign than before.
#[derive(Clone, Copy)]
struct Turning {
    first: StepAt,
    frames: u32,
    last_stored: f64,
}

/// For each line that turned a number round frame after frame, its longest run, and the condition that let it.
pub(super) fn turns(recording: &Recording) -> Vec<Lead> {
    let negates = |site: &Site| {
        site.kind == SiteKind::Set && site.sets.len() == 1 && site.text.contains('-') && !site.text.contains("-=")
    };
    let negates: Vec<bool> = recording.sites.iter().map(negates).collect();
    let mut running: BTreeMap<(usize, Option<usize>), Turning> = BTreeMap::new();
    let mut longest: BTreeMap<usize, Turning> = BTreeMap::new();
    for (&frame, detail) in &recording.steps {
        for (index, step) in (0..).zip(&detail.steps).filter(|(_, step)| negates[step.site] && step.moved.is_none()) {
            let Some(stored) = step.stored.first().and_then(|value| value.number()) else { continue };
            let fresh = Turning { first: StepAt { frame, index }, frames: 1, last_stored: stored };
            let run = running.entry((step.site, step.about.first().copied())).or_insert(fresh);
            let goes_on = frame - run.first.frame == run.frames && run.last_stored * stored < 0.0;
            *run = if goes_on { Turning { frames: run.frames + 1, last_stored: stored, ..*run } } else { fresh };
            if run.frames >= longest.get(&step.site).map_or(FEWEST_TURNS, |best| best.frames + 1) {
                longest.insert(step.site, *run);
            }
        }
    }
    longest.values().flat_map(|run| describe_turning(recording, run)).collect()
}

fn describe_turning(recording: &Recording, run: &Turning) -> Vec<Lead> {
    let (step, frame) = (recording.step(run.first), run.first.frame);
    let earlier = &recording.steps_on(frame)[..run.first.index as usize];
    let condition = earlier.iter().rposition(|earlier| recording.site_of(earlier).kind == SiteKind::If);
    let condition = condition.filter(|index| earlier[*index].outcome == Some(true));
    let about = step.about.iter().chain(condition.iter().flat_map(|index| &earlier[*index].about));
    let moves = |index: &usize| [frame, frame + 1].iter().any(|at| hits::travel(recording, *index, *at).length() > 0.0);
    let of = about.copied().find(moves);
    let variable = code(&recording.site_of(step).sets[0]);
    let frames = count(run.frames as usize, "frame");
    let fact = format!("From frame {frame}, this line turned {variable} round on each of {frames} running.");
    let let_it = |index: usize| {
        let fact =
            format!("On frame {frame} this was true, and {variable} was then turned round for {frames} running.");
        Lead::at(recording, StepAt { frame, index: index as u32 }, of, fact)
    };
    std::iter::once(Lead::at(recording, run.first, of, fact)).chain(condition.map(let_it)).collect()
}

/// The first lead that `describe` gives for each line that put a box out after a hit.
fn of_each_line(
    recording: &Recording,
    hits: &[Hit],
    describe: impl Fn(&Hit, &LineMove) -> Option<String>,
) -> Vec<Lead> {
    let (mut leads, mut sites) = (Vec::new(), BTreeSet::new());
    for (hit, moved) in hits.iter().filter_map(|hit| Some((hit, hit.put_out(recording)?))) {
        let site = recording.step(moved.at).site;
        if let Some(fact) = (!sites.contains(&site)).then(|| describe(hit, &moved)).flatten() {
            sites.insert(site);
            leads.push(Lead::at(recording, moved.at, Some(hit.of), fact));
        }
    }
    leads
}

/// The lines that put a box much further than it had come.
pub(super) fn far_moves(recording: &Recording, hits: &[Hit]) -> Vec<Lead> {
    of_each_line(recording, hits, |hit, moved| {
        let ((axis, length), frame) = (moved.longer_part(), hit.at.frame);
        let came = shift(&recording.place_after(hit.of, frame, 0)?, &moved.from, axis);
        let before = hits::travel(recording, hit.of, frame.saturating_sub(1))[axis];
        let own = if came == 0.0 { before } else { came };
        let closing = own.abs() + hits::travel(recording, hit.with, frame)[axis].abs();
        (length.abs() > 2.0 * closing + FAR).then(|| {
            let going = match own {
                0.0 => format!("It had not been moving in {}", if axis == Axis::X { "x" } else { "y" }),
                _ => format!("Its own move was {}", move_words(axis, own)),
            };
            let (own, other) = (name(recording, hit.of), name(recording, hit.with));
            format!(
                "On frame {frame} this line moved {own} {}, after a hit on {other}. {going}.",
                move_words(axis, length)
            )
        })
    })
}

/// The lines that put a box back, and left behind the number that its place is copied from.
pub(super) fn parted_copies(recording: &Recording, hits: &[Hit]) -> Vec<Lead> {
    of_each_line(recording, hits, |hit, moved| {
        let ((axis, length), frame) = (moved.longer_part(), hit.at.frame);
        let earlier = recording.boxes[hit.of].steps_on(frame).iter().rev().filter(|at| **at < hit.at);
        let copy = earlier.copied().find(|at| recording.moves(*at, hit.of, Some(axis)))?;
        let original = copied_name(recording, copy).filter(|_| length.abs() > ROUNDING)?;
        // `self.pos`, `hero.pos` and `hero.pos.y` are taken for one variable.
        let field = |name: &str| {
            name.split_once('.').map_or(name, |(_, rest)| rest).split(['.', '[']).next().map(str::to_owned)
        };
        let root = |name: &str| name.split(['.', '[']).next().map(str::to_owned);
        let is_same = |set: &String| field(set) == field(original) || root(set).as_deref() == Some(original);
        let sets_it = |site: usize| recording.sites[site].sets.iter().any(is_same);
        let detail = recording.steps.get(&frame)?;
        let (before, after) = detail.steps.split_at(copy.index as usize);
        let mut later_sites = after[1..].iter().map(|step| step.site).chain(detail.dropped.iter().copied());
        (before.iter().any(|step| sets_it(step.site)) && !later_sites.any(sets_it)).then(|| {
            let (own, original) = (name(recording, hit.of), code(original));
            format!(
                "On frame {frame} this line moved {own} {}, but {original}, which line {} copies into it, stayed as it \
                 was. The two differ from this line on.",
                move_words(axis, length),
                recording.site_of(recording.step(copy)).line.number,
            )
        })
    })
}

/// The variable whose value a line stored, perhaps rounded, as in `rect.x = round(x)`.
fn copied_name(recording: &Recording, at: StepAt) -> Option<&str> {
    let (step, site) = (recording.step(at), recording.site_of(recording.step(at)));
    let is_near = |a: f64, b: f64| (a - b).abs() < ROUNDING;
    let is_stored = |value: Value| match (value, step.stored.first()) {
        (Value::Number(read), Some(Value::Number(stored))) => is_near(read, *stored),
        (Value::Number(read), Some(Value::Vector(stored))) => stored.iter().any(|stored| is_near(read, *stored)),
        (Value::Vector(read), Some(Value::Vector(stored))) => {
            is_near(read[0], stored[0]) && is_near(read[1], stored[1])
        }
        _ => false,
    };
    let is_copy = step.moved.is_some_and(|moved| moved.asked.is_none());
    let read =
        site.names.iter().zip(&step.values).find(|(name, value)| is_stored(**value) && !site.sets.contains(name));
    read.filter(|_| is_copy).map(|(name, _)| name.as_str())
}
