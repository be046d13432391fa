//! Has the judge look at every box. The player is judged against its solids. Any other pair is judged by what the game
//! itself does when the two meet, so a coin, or an enemy that stops nothing, is never taken for a wall.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::BoxSymptom;
use super::hits::{self, Hit};
use crate::base::geometry::DVec2;
use crate::base::text::one_line;
use crate::my_game::judge::{self, Judgement, Response, Symptom};
use crate::my_game::recording::{BoxTest, Recording, Roles};
use crate::my_game::track::SolidKind;

/// A response counts once this share of the hits between two groups have it.
const USUAL: f64 = 0.8;
/// The most frames of all the other boxes together that are judged, which bounds the time.
const MOST_FRAMES: usize = 50_000;
/// The most symptoms of one kind that are listed for a group of boxes.
const MOST_ALIKE: usize = 3;

/// By the group of a box, and that of the box which it hit.
type Responses = BTreeMap<(usize, usize), Response>;

/// Returns the symptoms in order of frame, and sentences on what was checked.
pub(super) fn symptoms(recording: &Recording, roles: &Roles, hits: &[Hit]) -> (Vec<BoxSymptom>, Option<String>) {
    let (mut found, player_checked) = of_player(recording, roles).unwrap_or_default();
    let (of_others, others_checked) = of_others(recording, roles, hits).unwrap_or_default();
    found.extend(of_others);
    found.sort_by_key(|found| found.symptom.frame);
    (found, player_checked.into_iter().chain(others_checked).reduce(|one, other| format!("{one} {other}")))
}

/// Every box but the player, and the player against what is not among its solids.
fn of_others(recording: &Recording, roles: &Roles, hits: &[Hit]) -> Option<(Vec<BoxSymptom>, Option<String>)> {
    // Version 1 does not say what a test was against.
    let first_frame = recording.steps.keys().next().filter(|_| recording.version > 1)?;
    let mut found: Vec<BoxSymptom> = Vec::new();
    let (responses, thinnest) = (responses(recording, hits), thinnest(recording));
    let (mut frames_left, mut judged, mut left_out) = (MOST_FRAMES, 0, 0);
    for of in recording.moving_boxes() {
        let (is_player, own_group) = (roles.player == Some(of), recording.boxes[of].group);
        let mut groups = recording.tested_groups(of);
        groups.retain(|group| !is_player || roles.groups.get(*group).copied().flatten().is_none());
        if groups.is_empty() || frames_left == 0 {
            left_out += usize::from(!groups.is_empty());
            continue;
        }
        judged += usize::from(!is_player);
        let fastest = fastest(recording, of);
        for response in [Response::Stops, Response::Turns, Response::Other] {
            let mut kinds = vec![None; recording.groups.len()];
            for &group in &groups {
                let own = own_group.and_then(|own| responses.get(&(own, group))).unwrap_or(&Response::Other);
                // All that can go wrong with the rest is to skip one, and of two that skip each other one is this fast.
                let may_go_wrong = response != Response::Other || fastest.cmpgt(thinnest[group] / 2.0).any();
                let kind = recording.guess.groups.get(group).copied().flatten().unwrap_or(SolidKind::Box);
                kinds[group] = (*own == response && may_go_wrong).then_some(kind);
            }
            for life in recording.lives(of).into_iter().filter(|_| kinds.iter().any(Option::is_some)) {
                let frames = *life.start().max(first_frame)..=*life.end();
                frames_left = frames_left.saturating_sub(frames.clone().count());
                for new in of_box(recording, hits, of, frames, &kinds, response) {
                    let is_alike = |old: &&BoxSymptom| {
                        old.symptom.kind == new.symptom.kind && recording.boxes[old.of].group == own_group
                    };
                    if found.iter().filter(is_alike).count() < MOST_ALIKE {
                        found.push(new);
                    }
                }
            }
        }
    }
    let rest = if left_out > 0 { format!(", and left out {left_out} more") } else { String::new() };
    let boxes = if judged == 1 { "box" } else { "boxes" };
    let checked = format!("Checked {judged} other {boxes} against what the game tests each against{rest}.");
    Some((found, (judged > 0).then_some(checked)))
}

fn of_player(recording: &Recording, roles: &Roles) -> Option<(Vec<BoxSymptom>, Option<String>)> {
    let of = roles.player?;
    let view = recording.view(of, recording.shown_frames(of)?, &roles.groups);
    let named = |symptom: Symptom| BoxSymptom { of, with: symptom.solid.map(|solid| view.solid_boxes[solid]), symptom };
    let Judgement { symptoms, checked, .. } = Judgement::of(&view.track);
    Some((symptoms.into_iter().map(named).collect(), checked))
}

fn of_box(
    recording: &Recording,
    hits: &[Hit],
    of: usize,
    frames: RangeInclusive<u32>,
    kinds: &[Option<SolidKind>],
    response: Response,
) -> Vec<BoxSymptom> {
    let mut view = recording.near_view(of, frames, kinds);
    if view.track.solids.is_empty() || view.track.frames.is_empty() {
        return Vec::new();
    }
    let name = |index: usize| one_line(&recording.boxes[index].name, 60);
    for (solid, index) in view.track.solids.iter_mut().zip(&view.solid_boxes) {
        solid.name = name(*index);
    }
    let named = |symptom: Symptom| {
        let with = view.solid_boxes[symptom.solid?];
        let stands = response == Response::Stops || is_own_fault(recording, hits, of, with, &symptom);
        stands.then_some(BoxSymptom { of, with: Some(with), symptom: Symptom { solid: None, ..symptom } })
    };
    judge::symptoms_of_box(&view.track, &name(of), response).into_iter().filter_map(named).collect()
}

/// A box that gets past something which would not have stopped it has skipped it only if the game was looking for a
/// hit just then, and found none. Of the two boxes, the faster is the one that skipped.
fn is_own_fault(recording: &Recording, hits: &[Hit], of: usize, with: usize, symptom: &Symptom) -> bool {
    let (frame, next) = (symptom.frame, symptom.frame.saturating_add(1));
    let speed = |index: usize| hits::travel(recording, index, frame)[symptom.axis].abs();
    let mut tests = recording.steps_on(frame).iter().filter_map(|step| step.test.as_ref());
    symptom.kind != judge::SymptomKind::Tunnelled
        || (tests.any(|test| is_test_of(recording, test, of, with))
            && hits::within(hits, of, frame.saturating_sub(1), next).iter().all(|hit| hit.with != with)
            && recording.boxes[with].at(next).is_some()
            && (speed(of), with) > (speed(with), of))
}

/// Whether a step stands for a test of these two boxes, either way round.
pub(super) fn is_test_of(recording: &Recording, test: &BoxTest, one: usize, other: usize) -> bool {
    let covers = |index: usize| {
        test.with == Some(index) || recording.boxes[index].group.is_some_and(|group| test.groups.contains(&group))
    };
    (test.of == one && covers(other)) || (test.of == other && covers(one))
}

fn responses(recording: &Recording, hits: &[Hit]) -> Responses {
    // The hits, those that put the box out, and those that turned it.
    let mut tallies: BTreeMap<(usize, usize), [f64; 3]> = BTreeMap::new();
    for hit in hits.iter().filter(|hit| hit.overlap(recording).is_some()) {
        let Some(groups) = recording.boxes[hit.of].group.zip(recording.boxes[hit.with].group) else { continue };
        let [all, stopped, turned] = tallies.entry(groups).or_default();
        *all += 1.0;
        *stopped += f64::from(hit.put_out(recording).is_some());
        *turned += f64::from(hit.turns_it(recording));
    }
    let response = |[all, stopped, turned]: [f64; 3]| match USUAL * all {
        usual if stopped >= usual => Response::Stops,
        usual if turned >= usual => Response::Turns,
        _ => Response::Other,
    };
    tallies.into_iter().map(|(groups, tally)| (groups, response(tally))).collect()
}

/// For each group, the least width and height of its boxes.
fn thinnest(recording: &Recording) -> Vec<DVec2> {
    let size = |index: &usize| Some(recording.boxes[*index].places.iter().find_map(|(_, place)| *place)?.size());
    recording.groups.iter().map(|group| group.boxes.iter().filter_map(size).fold(DVec2::INFINITY, DVec2::min)).collect()
}

/// Along each axis, the most by which a frame's move was longer than half of the box.
fn fastest(recording: &Recording, of: usize) -> DVec2 {
    let moves = recording.boxes[of].places.windows(2).filter_map(|pair| pair[0].1.zip(pair[1].1));
    moves.map(|(from, to)| (to.min - from.min).abs() - to.size() / 2.0).fold(DVec2::NEG_INFINITY, DVec2::max)
}
