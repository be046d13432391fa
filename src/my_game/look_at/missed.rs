//! The game's own tests that said no for as long as two boxes overlapped. pygame's tests of Rects never do, and its
//! tests of masks are meant to.

use std::collections::{BTreeMap, BTreeSet};

use super::hits::{self, Hit};
use super::{Lead, code, name, overlap_words};
use crate::base::geometry::Aabb;
use crate::my_game::recording::{BoxTest, Recording, StepAt, TestKind};

/// A smaller share of the smaller box may be only the corners of round things.
const LEAST_SHARE: f64 = 0.2;

/// Frames running on which one site said no to one pair of boxes that overlapped.
#[derive(Clone, Copy)]
struct Miss {
    of: usize,
    with: usize,
    first: u32,
    last: u32,
    /// The test at the deepest overlap, the share of the smaller box that was covered, and the two boxes then.
    at: StepAt,
    share: f64,
    places: [Aabb; 2],
}

/// For each line, its deepest miss. The deepest come first.
pub(super) fn find(recording: &Recording, hits: &[Hit]) -> Vec<Lead> {
    let mut misses = misses(recording);
    misses.retain(|miss| miss.share >= LEAST_SHARE && !is_found_after_all(recording, hits, miss));
    misses.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.at.cmp(&b.at)));
    let mut sites = BTreeSet::new();
    misses.retain(|miss| sites.insert(recording.step(miss.at).site));
    misses.iter().flat_map(|miss| describe(recording, miss)).collect()
}

fn misses(recording: &Recording) -> Vec<Miss> {
    let mut misses: Vec<Miss> = Vec::new();
    let mut latest: BTreeMap<(usize, usize, usize), usize> = BTreeMap::new();
    for (&frame, detail) in &recording.steps {
        let mut groups: BTreeMap<usize, Vec<(usize, Aabb)>> = BTreeMap::new();
        for (index, step) in (0..).zip(&detail.steps) {
            let is_own = |test: &&BoxTest| matches!(test.how, TestKind::Own | TestKind::Inline) && test.hits.is_empty();
            let Some(test) = step.test.as_ref().filter(is_own) else { continue };
            let place = |of: usize| recording.place_after(of, frame, index as usize);
            let Some(own) = place(test.of) else { continue };
            let mut others = Vec::from_iter(test.with);
            for &group in &test.groups {
                let there = groups.entry(group).or_insert_with(|| boxes_there(recording, group, frame));
                others.extend(there.iter().filter(|(_, other)| other.overlaps(&own)).map(|(with, _)| *with));
            }
            for with in others.into_iter().filter(|with| *with != test.of) {
                let Some(other) = place(with).filter(|other| other.overlaps(&own)) else { continue };
                let area = |bounds: &Aabb| bounds.size().element_product();
                let share = area(&own.intersection(&other)) / area(&own).min(area(&other));
                let at = StepAt { frame, index };
                let new = Miss { of: test.of, with, first: frame, last: frame, at, share, places: [own, other] };
                let key = (step.site, test.of, with);
                match latest.get(&key).map(|known| &mut misses[*known]).filter(|old| frame - old.last <= 1) {
                    Some(old) if share > old.share => *old = Miss { first: old.first, ..new },
                    Some(old) => old.last = frame,
                    None => {
                        latest.insert(key, misses.len());
                        misses.push(new);
                    }
                }
            }
        }
    }
    misses
}

fn boxes_there(recording: &Recording, group: usize, frame: u32) -> Vec<(usize, Aabb)> {
    recording.groups[group].boxes.iter().filter_map(|&index| Some((index, recording.boxes[index].at(frame)?))).collect()
}

/// Whether the same line, or a whole test elsewhere, said yes to the pair meanwhile. A loop that stopped at another hit
/// may never have come to the pair, and a frame that left steps out may have left out the hit.
fn is_found_after_all(recording: &Recording, hits: &[Hit], miss: &Miss) -> bool {
    let site = recording.step(miss.at).site;
    let finds = |hit: &Hit| {
        let step = recording.step(hit.at);
        let is_whole = step.test.as_ref().is_some_and(|test| test.how != TestKind::Inline);
        (step.site == site && (hit.with == miss.with || hit.at.frame == miss.at.frame))
            || (is_whole && hit.with == miss.with)
    };
    let is_dropped = recording.steps.get(&miss.at.frame).is_some_and(|detail| detail.dropped.contains(&site));
    let is_shown = recording.step(miss.at).test.as_ref().is_some_and(|test| test.with == Some(miss.with));
    (is_dropped && !is_shown)
        || hits::within(hits, miss.of, miss.first.saturating_sub(1), miss.last.saturating_add(1)).iter().any(finds)
}

/// The comparison that decided it, which may be in a function that the test called, and then the test.
fn describe(recording: &Recording, miss: &Miss) -> Vec<Lead> {
    let (step, frame) = (recording.step(miss.at), miss.at.frame);
    let frames = if miss.first == miss.last {
        format!("frame {frame}")
    } else {
        format!("frames {} to {}", miss.first, miss.last)
    };
    let fact = format!(
        "On {frames}, {} and {} overlapped by up to {}, and this test said no.",
        name(recording, miss.of),
        name(recording, miss.with),
        overlap_words(&miss.places[0], &miss.places[1]),
    );
    let has_their_values = step.test.as_ref().is_some_and(|test| test.with == Some(miss.with));
    let mut steps =
        (miss.at.index.saturating_sub(step.inner)..=miss.at.index).rev().map(|index| StepAt { frame, index });
    let deciding = steps.find_map(|at| {
        let (step, site) = (recording.step(at), recording.site_of(recording.step(at)));
        let (part, outcome) =
            site.parts.iter().zip(&step.parts).filter_map(|(part, outcome)| Some((part, (*outcome)?))).next_back()?;
        let values: Option<Vec<String>> =
            part.operands.iter().map(|name| recording.value_text(step.value(*name))).collect();
        let mut fact = fact.clone();
        if let Some(values) = values.filter(|_| has_their_values) {
            fact += &format!(" On frame {frame}, {} was {outcome}: {}.", code(&part.text), values.join(" against "));
        }
        (!part.operators.is_empty()).then_some(Lead { line: part.line, fact, frame: Some(frame), of: Some(miss.of) })
    });
    deciding.into_iter().chain([Lead::at(recording, miss.at, Some(miss.of), fact)]).collect()
}
