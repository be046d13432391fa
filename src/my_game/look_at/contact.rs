//! For a symptom: the test that met the other box or missed it, and what the game did next.

use super::every_box::is_test_of;
use super::hits::{self, Hit, LineMove};
use super::{BoxSymptom, Lead, code, name, overlap_words};
use crate::my_game::measure::move_words;
use crate::my_game::recording::{Recording, SiteKind, StepAt};

/// The most lines of one response.
const MOST_RESPONSES: usize = 3;

pub(super) fn find(recording: &Recording, hits: &[Hit], found: &BoxSymptom) -> Vec<Lead> {
    let (of, frame) = (found.of, found.symptom.frame);
    let mut leads = Vec::new();
    if let Some(with) = found.with {
        // A game that tests before it moves finds the hit a frame late, and a stop may show a frame after its hit.
        let hit_on = |frame: u32| {
            let hits = hits::within(hits, of, frame, frame).iter();
            hits.filter(|hit| !is_inner(recording, hit.at)).min_by_key(|hit| hit.with != with).copied()
        };
        let near: Vec<Hit> =
            [frame, frame.saturating_add(1), frame.saturating_sub(1)].into_iter().filter_map(hit_on).collect();
        let own = near.iter().find(|hit| hit.with == with);
        leads = match (own, said_no(recording, of, with, frame)) {
            (None, Some(lead)) => vec![lead],
            _ => own.or(near.first()).map_or(Vec::new(), |hit| with_response(recording, hit)),
        };
    }
    let own = name(recording, of);
    let fact = format!("On frame {frame} this was the last line to move {own}. {}", found.symptom.evidence);
    leads.extend(found.symptom.line.map(|line| Lead { line, fact, frame: Some(frame), of: Some(of) }));
    leads
}

/// Whether a test ran inside a function that another test called. The response then follows the outer one.
fn is_inner(recording: &Recording, at: StepAt) -> bool {
    let later = recording.steps_on(at.frame)[at.index as usize + 1..].iter();
    (1..).zip(later).any(|(distance, step)| step.test.is_some() && step.inner >= distance)
}

fn said_no(recording: &Recording, of: usize, with: usize, frame: u32) -> Option<Lead> {
    let steps = recording.steps_on(frame);
    let index =
        steps.iter().rposition(|step| step.test.as_ref().is_some_and(|test| is_test_of(recording, test, of, with)))?;
    let (own, other) = (recording.place_after(of, frame, index)?, recording.place_after(with, frame, index)?);
    let then = if own.overlaps(&other) {
        format!("They overlapped by {}", overlap_words(&own, &other))
    } else {
        "They did not overlap at that moment".to_owned()
    };
    let fact = format!(
        "On frame {frame} this test found no hit of {} on {}. {then}.",
        name(recording, of),
        name(recording, with)
    );
    Some(Lead::at(recording, StepAt { frame, index: index as u32 }, Some(of), fact))
}

/// The test, and the lines that stored something after it and before the next test.
fn with_response(recording: &Recording, hit: &Hit) -> Vec<Lead> {
    let (frame, own) = (hit.at.frame, name(recording, hit.of));
    let later = (hit.at.index + 1..recording.steps_on(frame).len() as u32).map(|index| StepAt { frame, index });
    let is_response = |at: &StepAt| recording.step(*at).test.as_ref().is_none_or(|test| test.count == 0);
    let describe = |at: StepAt| {
        let (step, site) = (recording.step(at), recording.site_of(recording.step(at)));
        let did = match LineMove::of(recording, hit.of, at).map(|moved| moved.longer_part()) {
            Some((axis, length)) => format!("moved {own} {}", move_words(axis, length)),
            None if site.kind == SiteKind::Set && step.about.iter().all(|index| [hit.of, hit.with].contains(index)) => {
                format!("set {} to {}", code(site.sets.first()?), recording.value_text(*step.stored.first()?)?)
            }
            None => return None,
        };
        Some(Lead::at(recording, at, Some(hit.of), format!("After the hit on frame {frame}, this line {did}.")))
    };
    let responses = later.clone().take_while(is_response).filter_map(describe).take(MOST_RESPONSES);

    let mut fact = format!("On frame {frame} this test found that {own} had hit {}", name(recording, hit.with));
    fact.extend(hit.overlap(recording).map(|(own, other)| format!(", by {}", overlap_words(&own, &other))));
    let is_whole = recording.steps.get(&frame).is_some_and(|detail| !detail.partial.contains(&hit.of));
    let is_left = is_whole && later.clone().all(|at| LineMove::of(recording, hit.of, at).is_none());
    fact += if is_left { ". No line moved it after that, on that frame." } else { "." };
    std::iter::once(Lead::at(recording, hit.at, Some(hit.of), fact)).chain(responses).collect()
}
