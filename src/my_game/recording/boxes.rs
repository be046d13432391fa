//! A recording's boxes: where each was, and when.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{Recording, StepAt};
use crate::base::geometry::Aabb;
use crate::my_game::track::{Changes, Places, value_at};

/// One of a box's numbers at the end of each frame. It is `None` while the recorder does not follow it.
pub(super) type Field = Changes<Option<f64>>;

#[derive(Debug, Default, PartialEq)]
pub struct RecordedBox {
    /// Its own name, such as `Player.rect`, or else its group's.
    pub name: String,
    pub has_own_name: bool,
    /// The names of its own variables and class. Its group has more.
    pub words: Vec<String>,
    pub group: Option<usize>,
    /// Where it was at the end of each frame. A box that steps only mention has no places.
    pub places: Places,
    /// The frames on which it was put in its place and did not travel there, as after a restart.
    pub fresh_starts: Vec<u32>,
    /// Every step that is about it, in order.
    pub steps: Vec<StepAt>,
    /// The groups of the boxes that steps test it against, and of those that steps test against it by name.
    pub(super) tested_groups: BTreeSet<usize>,
    pub(super) fields: BTreeMap<String, Field>,
    /// The file's number for it.
    pub(super) id: u64,
}

/// Boxes of one kind, such as a game's walls or its coins.
#[derive(Debug, Default, PartialEq)]
pub struct BoxGroup {
    pub name: String,
    /// The names of its lists and its class.
    pub words: Vec<String>,
    /// Its boxes are known only from where they were drawn.
    pub is_only_drawn: bool,
    pub boxes: Vec<usize>,
    /// The groups of the boxes that were tested against all of it.
    pub(super) tested_by: BTreeSet<usize>,
}

pub(super) fn number_at(field: &Field, frame: u32) -> Option<f64> {
    *value_at(field, frame)?
}

impl RecordedBox {
    /// Its place at the end of a frame, or `None` if it is not there.
    pub fn at(&self, frame: u32) -> Option<Aabb> {
        *value_at(&self.places, frame)?
    }

    /// Its place at the end of a frame, or where it was before it went.
    pub fn last_seen(&self, frame: u32) -> Option<Aabb> {
        let so_far = &self.places[..self.places.partition_point(|(from, _)| *from <= frame)];
        so_far.iter().rev().find_map(|(_, place)| *place)
    }

    pub fn has_moved(&self) -> bool {
        let mut places = self.places.iter().filter_map(|(_, place)| *place);
        places.next().is_some_and(|first| places.any(|place| place != first))
    }

    /// One of its numbers at the end of a frame, by the game's name for it.
    pub fn field(&self, name: &str, frame: u32) -> Option<f64> {
        number_at(self.fields.get(name)?, frame)
    }

    /// The steps of one frame that are about it.
    pub fn steps_on(&self, frame: u32) -> &[StepAt] {
        let from_here = &self.steps[self.steps.partition_point(|at| at.frame < frame)..];
        &from_here[..from_here.partition_point(|at| at.frame == frame)]
    }
}

impl Recording {
    /// Each stretch of frames from a box's birth to its death. A box may come back.
    pub fn lives(&self, index: usize) -> Vec<RangeInclusive<u32>> {
        let (mut lives, mut birth) = (Vec::new(), None);
        let places = self.boxes[index].places.iter().take_while(|(from, _)| *from <= self.last_frame);
        for (from, place) in places {
            match place {
                Some(_) => birth = birth.or(Some(*from)),
                None => lives.extend(birth.take().map(|birth| birth..=from - 1)),
            }
        }
        lives.extend(birth.map(|birth| birth..=self.last_frame));
        lives
    }

    /// The frames from a box's first birth to its last death, or `None` if it was never there.
    pub fn lifetime(&self, index: usize) -> Option<RangeInclusive<u32>> {
        let lives = self.lives(index);
        Some(*lives.first()?.start()..=*lives.last()?.end())
    }

    /// As much of the end of a box's lifetime as one track may hold.
    pub fn shown_frames(&self, index: usize) -> Option<RangeInclusive<u32>> {
        let (first, last) = self.lifetime(index)?.into_inner();
        Some(first.max(last.saturating_sub(super::limits::FRAMES))..=last)
    }

    pub fn moving_boxes(&self) -> impl Iterator<Item = usize> {
        (0..self.boxes.len()).filter(|index| self.boxes[*index].has_moved())
    }

    /// The boxes with names of their own, in the order in which the file first has them.
    pub fn named_boxes(&self) -> impl Iterator<Item = usize> {
        (0..self.boxes.len()).filter(|index| self.boxes[*index].has_own_name)
    }

    /// The groups that hold a box which this one was tested against, whichever of the two the test was made for.
    pub fn tested_groups(&self, index: usize) -> BTreeSet<usize> {
        let recorded = &self.boxes[index];
        let of_its_group = recorded.group.iter().flat_map(|group| &self.groups[*group].tested_by);
        recorded.tested_groups.iter().chain(of_its_group).copied().collect()
    }

    /// Every box that is there, and its place: just after a step, or else at the end of the frame.
    pub fn places(&self, frame: u32, after: Option<StepAt>) -> impl Iterator<Item = (usize, Aabb)> {
        let place = move |index: usize| match after {
            Some(at) => self.place_after(index, frame, at.index as usize + 1),
            None => self.boxes[index].at(frame),
        };
        (0..self.boxes.len()).filter_map(move |index| Some((index, place(index)?)))
    }

    /// Where a box was in mid-frame, when this many of the frame's steps had run.
    pub fn place_after(&self, index: usize, frame: u32, steps_run: usize) -> Option<Aabb> {
        let recorded = &self.boxes[index];
        let steps = recorded.steps_on(frame);
        let (done, to_come) = steps.split_at(steps.partition_point(|at| (at.index as usize) < steps_run));
        let own_move = |at: &StepAt| self.step(*at).moved.filter(|moved| moved.of == index);
        if let Some(moved) = done.iter().rev().find_map(own_move) {
            return Some(moved.to);
        }
        let Some(next) = to_come.iter().find_map(own_move) else { return recorded.at(frame) };
        // A new box has no place from the frame before, so its first move is taken back.
        let before = frame.checked_sub(1).filter(|_| recorded.fresh_starts.binary_search(&frame).is_err());
        before.and_then(|before| recorded.at(before)).or(Some(next.to.moved(-next.asked.unwrap_or_default())))
    }
}
