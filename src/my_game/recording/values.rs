//! The values that a line saw, and the lines that last set them.

use super::{Recording, Site, Step, StepAt, Value};
use crate::base::geometry::Axis;

/// A value, and the step that read or stored it under this name.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedValue {
    pub name: String,
    pub value: Value,
    pub at: StepAt,
    /// That step stored it, so it is the one that last set it.
    pub is_stored: bool,
}

/// The axis of a pygame Rect's attribute, and its share of the way across the box.
pub fn edge_named(name: &str) -> Option<(Axis, f64)> {
    Some(match name.rsplit_once('.')?.1 {
        "x" | "left" => (Axis::X, 0.0),
        "y" | "top" => (Axis::Y, 0.0),
        "centerx" => (Axis::X, 0.5),
        "centery" => (Axis::Y, 0.5),
        "right" => (Axis::X, 1.0),
        "bottom" => (Axis::Y, 1.0),
        _ => return None,
    })
}

/// What a name means, however a line spells it.
#[derive(PartialEq)]
enum Variable<'a> {
    /// A box's field: `.vy` is the same in `self.vy` and `hero.vy`.
    Field(usize, &'a str),
    /// Any other, by its source, the function that it is local to, and its text.
    Plain(usize, Option<u32>, &'a str),
}

impl<'a> Variable<'a> {
    fn of(name: &'a str, site: &Site, step: &Step) -> Variable<'a> {
        let owned = site.names.iter().enumerate().filter_map(|(index, owner)| {
            let rest = name.strip_prefix(owner.as_str()).filter(|rest| rest.starts_with(['.', '[']))?;
            if let Value::Box(owner) = step.value(index) { Some((owner, rest)) } else { None }
        });
        if let Some((owner, rest)) = owned.min_by_key(|(_, rest)| rest.len()) {
            return Variable::Field(owner, rest);
        }
        let root = name.split(['.', '[']).next().unwrap_or(name);
        Variable::Plain(site.line.source, site.function.filter(|_| site.locals.iter().any(|local| local == root)), name)
    }
}

impl Recording {
    /// What a step read, and then the local variables that earlier lines of the same call stored.
    pub fn values_at(&self, at: StepAt) -> Vec<NamedValue> {
        let (step, site) = (self.step(at), self.site_of(self.step(at)));
        let is_variable = |name: &str| {
            let is_owner =
                site.names.iter().any(|other| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')));
            name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
                && !name.contains([' ', '('])
                && !["True", "False", "None"].contains(&name)
                && !is_owner
        };
        let read = site.names.iter().zip(&step.values).filter(|(name, _)| is_variable(name));
        let mut values: Vec<NamedValue> =
            read.map(|(name, value)| NamedValue { name: name.clone(), value: *value, at, is_stored: false }).collect();

        let mut now = at;
        while let Some(index) = now.index.checked_sub(1 + self.step(now).inner) {
            now.index = index;
            let (earlier, own) = (self.step(now), self.site_of(self.step(now)));
            if site.function.is_none() || (own.line.source, own.function) != (site.line.source, site.function) {
                break;
            }
            for (name, value) in own.sets.iter().zip(&earlier.stored).filter(|(name, _)| own.locals.contains(name)) {
                let is_new = values.iter().all(|known| known.name != *name) && !site.sets.contains(name);
                if is_new && !self.may_hide_a_store(at.frame, name) {
                    values.push(NamedValue { name: name.clone(), value: *value, at: now, is_stored: true });
                }
            }
        }
        values.retain(|named| named.value != Value::Unknown);
        values
    }

    /// The step that last set a value, or `None` unless the recording shows which that was.
    pub fn last_set(&self, named: &NamedValue) -> Option<StepAt> {
        if named.is_stored {
            return Some(named.at);
        }
        let step = self.step(named.at);
        let variable = Variable::of(&named.name, self.site_of(step), step);
        // A box, or one of its edges, is set by any line that moves it.
        let moving = match (named.value, &variable) {
            (Value::Box(index), _) => Some((index, None)),
            (_, Variable::Field(owner, rest)) => edge_named(rest).map(|(axis, _)| (*owner, Some(axis))),
            _ => None,
        };
        let mut expected = named.at.frame;
        for (frame, detail) in self.steps.range(..=named.at.frame).rev() {
            let is_hidden = match moving {
                Some((index, _)) => detail.partial.contains(&index),
                None => self.may_hide_a_store(*frame, &named.name),
            };
            if *frame != expected || is_hidden {
                return None;
            }
            expected = frame.saturating_sub(1);
            let end = if *frame == named.at.frame { named.at.index.saturating_sub(step.inner) } else { u32::MAX };
            for index in (0..end.min(detail.steps.len() as u32)).rev() {
                let at = StepAt { frame: *frame, index };
                let (earlier, site) = (self.step(at), self.site_of(self.step(at)));
                if moving.is_some_and(|(moving, axis)| self.moves(at, moving, axis)) {
                    return Some(at);
                }
                if let Some(target) = site.sets.iter().position(|set| Variable::of(set, site, earlier) == variable) {
                    // Another value means that a line which was not recorded has set it since.
                    return (moving.is_some() || earlier.stored.get(target) == Some(&named.value)).then_some(at);
                }
            }
        }
        None
    }

    /// Whether a step changed a box's place, along an axis or along either.
    pub fn moves(&self, at: StepAt, index: usize, axis: Option<Axis>) -> bool {
        let to = self.step(at).moved.filter(|moved| moved.of == index).map(|moved| moved.to);
        let from = || self.place_after(index, at.frame, at.index as usize);
        to.is_some_and(|to| from().is_none_or(|from| axis.map_or(from != to, |axis| from.min[axis] != to.min[axis])))
    }

    /// Whether a line that stores to a name like this one ran more often than a frame's steps show.
    fn may_hide_a_store(&self, frame: u32, name: &str) -> bool {
        let mut dropped = self.steps.get(&frame).into_iter().flat_map(|detail| &detail.dropped);
        dropped.any(|site| self.sites[*site].sets.iter().any(|set| set.rsplit('.').next() == name.rsplit('.').next()))
    }
}
