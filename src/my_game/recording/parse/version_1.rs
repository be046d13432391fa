//! Version 1 of the format, turned into version 2 a line at a time.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::boxes::bounds;
use super::{Checked, Kind, Reader, from_json, look_up};
use crate::my_game::recording::format::{self, ActorChanges, Declaration, Frame, GuessLine, Id};
use crate::my_game::recording::{FrameSteps, Recording, SiteKind};
use crate::my_game::track::changes_within;

/// Version 1 numbers its actors apart from its boxes. An actor's box has its number with this bit set, and a guess
/// that names any other box has the bit set in the file.
pub const ACTOR_IDS: Id = 1 << 63;
/// The first of the numbers for the boxes and sites that version 1 does not tell apart.
const SPARE_IDS: Id = 1 << 62;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Actor {
    r#box: Option<Vec<f64>>,
    fields: BTreeMap<String, Option<f64>>,
    new: bool,
    steps: Vec<Step>,
    dropped: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Step {
    at: Id,
    r#box: Option<Vec<f64>>,
    by: Option<Vec<f64>>,
    set: Option<String>,
    to: Option<f64>,
    tested: Option<u64>,
    hit: Vec<Id>,
}

#[derive(Default)]
pub struct Migration {
    sites: BTreeMap<Id, format::Site>,
    /// A site for each name that a line stores to.
    stores: BTreeMap<(Id, String), Id>,
    /// A box that changes its group is a box in each. These are its numbers by group, and the one that it has now.
    boxes: BTreeMap<(Id, u64), Id>,
    current: BTreeMap<Id, Id>,
}

impl Migration {
    pub(super) fn read(&mut self, reader: &mut Reader, line: &str, kind: Kind) -> Checked<()> {
        reader.count_entries(1)?;
        match kind {
            Kind::Site => {
                let site: format::Site = from_json(line)?;
                self.sites.insert(site.site, site.clone());
                reader.site(site)
            }
            Kind::Actor => {
                let actor: Declaration = from_json(line)?;
                reader.actor(Declaration { id: actor.id | ACTOR_IDS, ..actor })
            }
            Kind::Guess => {
                let guess = from_json::<GuessLine>(line)?.guess;
                reader.recording.file.guess = format::Guess { player: guess.player.map(|id| id ^ ACTOR_IDS), ..guess };
                Ok(())
            }
            Kind::Frame => self.frame(reader, from_json(line)?),
            Kind::End | Kind::Group | Kind::Source => reader.read(line, kind),
            Kind::Input | Kind::Steps | Kind::Totals | Kind::Unknown => Ok(()),
        }
    }

    fn frame(&mut self, reader: &mut Reader, old: Frame<Actor>) -> Checked<()> {
        let boxes = self.boxes(old.boxes);
        let (mut actors, mut places, mut detail) = (BTreeMap::new(), Vec::new(), FrameSteps::default());
        for (id, mut actor) in old.actors {
            let index = reader.recording.file.boxes.get(&(id | ACTOR_IDS)).copied();
            let index = index.ok_or_else(|| format!("actor {id} is used before it is declared"))?;
            for step in actor.steps {
                if let Some(step) = self.step(reader, id | ACTOR_IDS, step)? {
                    detail.steps.push(reader.step(step)?);
                }
            }
            detail.partial.extend((actor.dropped > 0).then_some(index));
            places.extend(actor.r#box.as_deref().map(bounds).transpose()?.map(|place| (index, place)));
            actor.fields.retain(|_, value| value.is_some());
            actors.insert(id | ACTOR_IDS, ActorChanges { fields: actor.fields, new: actor.new });
        }
        let frame = reader.frame(Frame { frame: old.frame, ms: old.ms, keys: old.keys, boxes, actors })?;
        for (index, place) in places {
            reader.recording.boxes[index].places.push((frame, Some(place)));
        }
        reader.recording.steps.insert(frame, detail);
        reader.frame = Some(frame);
        Ok(())
    }

    fn boxes(&mut self, old: BTreeMap<Id, Option<Vec<f64>>>) -> BTreeMap<Id, Option<Vec<f64>>> {
        let mut boxes = BTreeMap::new();
        for (id, place) in old {
            boxes.extend(self.current.get(&id).map(|before| (*before, None)));
            if let Some(group) = place.as_ref().and_then(|numbers| numbers.first()) {
                let unused = if self.current.contains_key(&id) { SPARE_IDS + self.boxes.len() as Id } else { id };
                let now = *self.boxes.entry((id, group.to_bits())).or_insert(unused);
                self.current.insert(id, now);
                boxes.insert(now, place);
            }
        }
        boxes
    }

    /// Returns `None` for a kind of step that version 1 does not have.
    fn step(&mut self, reader: &mut Reader, actor: Id, old: Step) -> Checked<Option<format::Step>> {
        let site = look_up(&self.sites, old.at, "site")?;
        let step = format::Step { at: old.at, of: Some(actor), ..format::Step::default() };
        Ok(if old.r#box.is_some() {
            Some(format::Step { r#box: old.r#box, by: old.by, ..step })
        } else if let Some(value) = old.to {
            let target = old.set.unwrap_or_else(|| site.text.clone());
            let unused = SPARE_IDS + self.stores.len() as Id;
            let at = *self.stores.entry((old.at, target.clone())).or_insert(unused);
            if at == unused {
                let (kind, sets) = (SiteKind::Set, vec![target.clone()]);
                reader.site(format::Site { site: at, kind, text: target, sets, ..site.clone() })?;
            }
            Some(format::Step { at, stored: vec![value.into()], ..step })
        } else {
            reader.count_entries(old.hit.len())?;
            let hit = old.hit.iter().filter_map(|id| self.current.get(id).copied()).collect();
            old.tested.map(|count| format::Step { tested: Some(count), hit, ..step })
        })
    }
}

/// Version 1 records the frames of a menu too. The player is there behind it, but none of its code runs yet.
pub fn finish(recording: &mut Recording) {
    for actor in recording.boxes.iter_mut().filter(|recorded| recorded.has_own_name) {
        let Some(start) = actor.steps.first().map(|at| at.frame.saturating_sub(1)) else { continue };
        actor.places = changes_within(&actor.places, start, u32::MAX).collect();
    }
}
