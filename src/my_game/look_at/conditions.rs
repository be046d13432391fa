//! The conditions near a moving box or a key that never came true.

use super::Lead;
use crate::base::text::count;
use crate::my_game::recording::{OneSided, Recording, StepAt};

/// An `==` that came this near may be one between floats, or one that a move steps over.
const NEAR_MISS: f64 = 16.0;

/// Why a condition is worth a look, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// It names a key that was pressed.
    DeadKey,
    NearlyEqual,
    /// It is a test of two boxes.
    NeverHit,
    AboutBox,
    /// The line before or after it is about a moving box.
    BesideBox,
    /// The condition as a whole was sometimes true.
    OnlyPart,
    /// It names a key that the recording does not follow.
    OtherKey,
}

/// A run of a site, and a moving box that the site or its neighbour was about.
#[derive(Clone, Copy)]
struct Sighting {
    at: StepAt,
    of: usize,
    reason: Reason,
}

/// Returns the conditions on keys that were pressed, and then the rest, the likeliest first.
pub(super) fn find(recording: &Recording) -> (Vec<Lead>, Vec<Lead>) {
    let sided = recording.one_sided();
    let sightings = sightings(recording, &sided);
    let mut found = Vec::new();
    for condition in &sided {
        let sighting = sightings[condition.site];
        let Some(reason) = reason(recording, &sided, condition, sighting) else { continue };
        let mut fact = format!("{}. It ran {}.", condition.words(recording), count(condition.runs as usize, "time"));
        let pressed =
            keys_in(&recording.sites[condition.site].text).find_map(|key| Some((key, recording.first_press(key)??)));
        let pressed = pressed.filter(|_| reason == Reason::DeadKey && !condition.outcome);
        fact.extend(pressed.map(|(key, frame)| format!(" `K_{key}` was pressed on frame {frame}.")));
        let frames = [pressed.map(|(_, frame)| frame), condition.nearest.map(|nearest| nearest.frame)];
        let frame = frames.into_iter().flatten().next().or(sighting.map(|sighting| sighting.at.frame));
        let lead = Lead { line: condition.line, fact, frame, of: sighting.map(|sighting| sighting.of) };
        // A part says more than the whole that it holds back.
        found.push((reason, condition.part.is_none(), distance(condition), lead));
    }
    found.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
    let dead_keys = found.partition_point(|(reason, ..)| *reason == Reason::DeadKey);
    let mut leads: Vec<Lead> = found.into_iter().map(|(.., lead)| lead).collect();
    let rest = leads.split_off(dead_keys);
    (leads, rest)
}

fn reason(
    recording: &Recording,
    all: &[OneSided<'_>],
    condition: &OneSided<'_>,
    sighting: Option<Sighting>,
) -> Option<Reason> {
    let site = &recording.sites[condition.site];
    if condition.outcome {
        // As in `event.key == K_a or K_LEFT`.
        let is_bare_key =
            keys_in(condition.text).any(|key| condition.text.trim_start_matches("pygame.") == format!("K_{key}"));
        return is_bare_key.then_some(Reason::DeadKey);
    }
    // A key that was not pressed, or a window that was not closed, explains all of the condition.
    let never_true = || all.iter().filter(|other| other.site == condition.site && !other.outcome);
    let is_unpressed = |text: &str| {
        keys_in(text).next().is_some() && keys_in(text).all(|key| recording.first_press(key) == Some(None))
    };
    let mut parts = never_true().filter(|other| other.part.is_some());
    if parts.any(|part| is_unpressed(part.text)) && !site.text.contains(" or ")
        || is_unpressed(condition.text)
        || site.text.contains("QUIT")
    {
        return None;
    }
    let is_whole =
        recording.totals.conditions.iter().any(|total| total.site == condition.site && total.whole.times_true == 0);
    let mut presses =
        keys_in(if is_whole { &site.text } else { condition.text }).map(|key| recording.first_press(key)).peekable();
    if presses.peek().is_some() {
        let is_dead = presses.all(|press| press.flatten().is_some());
        return Some(if is_dead { Reason::DeadKey } else { Reason::OtherKey });
    }
    let is_equality = condition.part.is_some_and(|part| site.parts[part].operators == ["=="]);
    Some(match sighting?.reason {
        Reason::AboutBox | Reason::NeverHit if is_equality && distance(condition) < NEAR_MISS => Reason::NearlyEqual,
        _ if !is_whole => Reason::OnlyPart,
        reason => reason,
    })
}

/// The keys that some code names: `SPACE` for `pygame.K_SPACE`.
fn keys_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter_map(|word| word.strip_prefix("K_"))
}

/// How far apart the two sides of the nearest miss were.
fn distance(condition: &OneSided<'_>) -> f64 {
    let pairs = condition.nearest.into_iter().flat_map(|nearest| nearest.values.windows(2));
    pairs.filter_map(|pair| Some((pair[0].number()? - pair[1].number()?).abs())).fold(f64::INFINITY, f64::min)
}

/// For each site that has a one-sided condition, its first run with the best reason.
fn sightings(recording: &Recording, sided: &[OneSided<'_>]) -> Vec<Option<Sighting>> {
    let has_moved: Vec<bool> = recording.boxes.iter().map(|recorded| recorded.has_moved()).collect();
    let mut is_wanted = vec![false; recording.sites.len()];
    sided.iter().for_each(|condition| is_wanted[condition.site] = true);
    let mut sightings: Vec<Option<Sighting>> = vec![None; recording.sites.len()];
    for (&frame, detail) in &recording.steps {
        let moving_box = |index: usize| detail.steps.get(index)?.about.iter().copied().find(|of| has_moved[*of]);
        for (index, step) in detail.steps.iter().enumerate().filter(|(_, step)| is_wanted[step.site]) {
            let test = step.test.as_ref().map(|test| (Reason::NeverHit, test.of));
            let about = || Some((Reason::AboutBox, moving_box(index)?));
            let beside = || Some((Reason::BesideBox, moving_box(index + 1).or(moving_box(index.saturating_sub(1)))?));
            if let Some((reason, of)) = test.or_else(about).or_else(beside)
                && sightings[step.site].is_none_or(|known| reason < known.reason)
            {
                sightings[step.site] = Some(Sighting { at: StepAt { frame, index: index as u32 }, of, reason });
            }
        }
    }
    sightings
}
