//! The boxes that the roles make solid. One that the game tests in several places, or builds again, is one solid.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Recording;
use crate::base::geometry::Aabb;
use crate::my_game::track::{Places, Solid, SolidKind, changes_within};
use crate::scene::limits::SMALLEST;

/// A key that is the same for boxes that are one solid: a still box's place, or all of a moving one's.
type Identity = Vec<(u32, Option<[u64; 4]>)>;

/// The solids, and the index of the box behind each.
pub(super) type Solids = (Vec<Solid>, Vec<usize>);

/// `chosen` is no solid itself. With an `area`, only the boxes that meet it at some time are kept.
pub(super) fn cast(
    recording: &Recording,
    chosen: usize,
    kinds: &[Option<SolidKind>],
    frames: RangeInclusive<u32>,
    area: Option<Aabb>,
) -> Solids {
    let has_area = |bounds: &Aabb| bounds.size().min_element() >= 2.0 * SMALLEST;
    let mut known: BTreeMap<Identity, usize> = BTreeMap::new();
    let mut found: Vec<(&str, SolidKind, Vec<Places>)> = Vec::new();
    let mut solid_boxes = Vec::new();
    let groups = recording.groups.iter().zip(kinds).filter_map(|(group, kind)| Some((group, (*kind)?)));
    for (group, kind, own) in groups.flat_map(|(group, kind)| group.boxes.iter().map(move |own| (group, kind, *own))) {
        let places = || changes_within(&recording.boxes[own].places, *frames.start(), *frames.end());
        let is_near = |area: Aabb| places().any(|(_, place)| place.is_some_and(|place| place.meets(&area)));
        if own == chosen || !area.is_none_or(is_near) {
            continue;
        }
        let places: Places = places().map(|(from, place)| (from, place.filter(has_area))).collect();
        let Some(identity) = identity(&places) else { continue };
        let index = *known.entry(identity).or_insert(found.len());
        if index == found.len() {
            found.push((&group.name, kind, Vec::new()));
            solid_boxes.push(own);
        }
        // A false accusation is worse than silence, so the kind that excuses more wins.
        if kind != SolidKind::Box {
            found[index].1 = kind;
        }
        found[index].2.push(places);
    }

    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut solid = |(group, kind, copies): (&str, SolidKind, Vec<Places>)| {
        let stem = stem(group);
        let count = counts.entry(stem.clone()).or_default();
        *count += 1;
        Solid { name: format!("{stem}{count}"), kind, places: merged(copies) }
    };
    (found.into_iter().map(&mut solid).collect(), solid_boxes)
}

/// The word that a group's solids are named after: `walls`, from `self.walls, player.py line 50`.
fn stem(group: &str) -> String {
    let subject = group.split([',', '(', '[']).next().unwrap_or_default();
    let is_name =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let word =
        subject.trim().rsplit('.').filter(is_name).find(|word| !["rect", "sprites", "self", "py"].contains(word));
    word.unwrap_or("solid").to_owned()
}

/// The box's identity, or `None` for a box that is never there.
fn identity(places: &Places) -> Option<Identity> {
    let bits = |place: Aabb| [place.min.x, place.min.y, place.max.x, place.max.y].map(|edge| (edge + 0.0).to_bits());
    let mut boxes = places.iter().filter_map(|(_, place)| *place);
    let first = boxes.next()?;
    if boxes.all(|place| place == first) {
        return Some(vec![(0, Some(bits(first)))]);
    }
    Some(places.iter().map(|(from, place)| (*from, place.map(bits))).collect())
}

/// A solid is there while any of its copies is.
fn merged(copies: Vec<Places>) -> Places {
    // Each is a frame, a change in the number of copies that are there, and a place.
    let mut events: Vec<(u32, i32, Option<Aabb>)> = Vec::new();
    for places in copies {
        let mut was_there = false;
        for (from, place) in places {
            events.push((from, i32::from(place.is_some()) - i32::from(was_there), place));
            was_there = place.is_some();
        }
    }
    events.sort_by_key(|(from, ..)| *from);
    let (mut there, mut latest, mut places) = (0, None, Places::new());
    for same_frame in events.chunk_by(|a, b| a.0 == b.0) {
        there += same_frame.iter().map(|(_, change, _)| change).sum::<i32>();
        latest = same_frame.iter().rev().find_map(|(.., place)| *place).or(latest);
        let place = latest.filter(|_| there > 0);
        if places.last().and_then(|(_, last)| *last) != place {
            places.push((same_frame[0].0, place));
        }
    }
    places
}
