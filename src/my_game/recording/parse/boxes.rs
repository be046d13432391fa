//! Reads a recording's actors, groups and frames.

use super::{Checked, Reader, check_count, look_up, name, ordinal};
use crate::base::geometry::{Aabb, dvec2};
use crate::base::text::thousands;
use crate::my_game::recording::format::{ActorChanges, Declaration, Frame, Id};
use crate::my_game::recording::{BoxGroup, RecordedBox, Recording, keys, limits};

/// The box with this left, top, width and height. As in pygame, a negative size reaches back from the corner.
pub(super) fn bounds(numbers: &[f64]) -> Checked<Aabb> {
    let [left, top, width, height] = *numbers else { return Err("a box is not four numbers".to_owned()) };
    if numbers.iter().any(|length| length.abs() > limits::COORDINATE) {
        return Err(format!("a box is past the limit of {} px from the origin", thousands(limits::COORDINATE as u64)));
    }
    Ok(Aabb::spanning(dvec2(left, top), dvec2(left + width, top + height)))
}

impl Reader {
    /// A box needs no declaration, so its first mention makes it.
    pub(super) fn box_index(&mut self, id: Id) -> Checked<usize> {
        let Recording { boxes, file, .. } = &mut self.recording;
        if let Some(index) = file.boxes.get(&id) {
            return Ok(*index);
        }
        check_count(boxes.len() + 1, limits::BOXES, "boxes")?;
        file.boxes.insert(id, boxes.len());
        boxes.push(RecordedBox { id, ..RecordedBox::default() });
        Ok(boxes.len() - 1)
    }

    pub(super) fn actor(&mut self, line: Declaration) -> Checked<()> {
        let (index, words) = (self.box_index(line.id)?, self.names(&line.words)?);
        let actor = &mut self.recording.boxes[index];
        (actor.name, actor.words, actor.has_own_name) = (name(&line.name), words, true);
        self.assumed.player = line.assumed.or(self.assumed.player.take());
        Ok(())
    }

    pub(super) fn group(&mut self, line: Declaration) -> Checked<()> {
        let words = self.names(&line.words)?;
        let Recording { groups, file, .. } = &mut self.recording;
        check_count(groups.len() + 1, limits::GROUPS, "groups of boxes")?;
        let index = *file.groups.entry(line.id).or_insert(groups.len());
        groups.resize_with(file.groups.len(), BoxGroup::default);
        groups[index] = BoxGroup { name: name(&line.name), words, is_only_drawn: line.drawn, ..BoxGroup::default() };
        self.assumed.groups.extend(line.assumed.map(|anchor| (index, anchor)));
        Ok(())
    }

    /// Returns the frame's number.
    pub(super) fn frame(&mut self, line: Frame) -> Checked<u32> {
        let frame = ordinal(line.frame, "frame")?;
        if let Some(last) = self.frame.filter(|last| *last >= frame) {
            return Err(format!("frame {frame} follows frame {last}"));
        }
        self.recording.milliseconds.extend(line.ms.map(|ms| (frame, ms)));
        self.recording.keys.extend(line.keys.map(|names| (frame, keys::held(&names))));
        for (id, place) in line.boxes {
            self.place_box(frame, id, &place.unwrap_or_default())?;
        }
        for (id, changes) in line.actors {
            self.change_actor(frame, id, changes)?;
        }
        Ok(frame)
    }

    fn place_box(&mut self, frame: u32, id: Id, numbers: &[f64]) -> Checked<()> {
        self.count_entries(1)?;
        let index = self.box_index(id)?;
        let Recording { boxes, file, .. } = &mut self.recording;
        let recorded = &mut boxes[index];
        let place = match *numbers {
            [] => None,
            [left, top] => {
                let size =
                    recorded.last_seen(frame).ok_or_else(|| format!("box {id} moves before it has a size"))?.size();
                Some(bounds(&[left, top, size.x, size.y])?)
            }
            [group, ..] if group != group as Id as f64 => return Err("`group` is not a whole number from 0 up".into()),
            [group, ..] => {
                let (group, place) = (*look_up(&file.groups, group as Id, "group")?, bounds(&numbers[1..])?);
                recorded.group = Some(group);
                Some(place)
            }
        };
        if recorded.at(frame) != place {
            recorded.places.push((frame, place));
        }
        Ok(())
    }

    fn change_actor(&mut self, frame: u32, id: Id, changes: ActorChanges) -> Checked<()> {
        self.count_entries(1 + changes.fields.len())?;
        let index = self.box_index(id)?;
        let RecordedBox { fields, fresh_starts, .. } = &mut self.recording.boxes[index];
        for (field, value) in changes.fields {
            let field = name(&field);
            if fields.len() < limits::FIELDS || fields.contains_key(&field) {
                fields.entry(field).or_default().push((frame, value));
            }
        }
        fresh_starts.extend(changes.new.then_some(frame));
        Ok(())
    }
}

/// Puts each box in its last group, and names it after that if it has no name of its own.
pub(super) fn gather(recording: &mut Recording) {
    for index in recording.file.boxes.values() {
        let recorded = &mut recording.boxes[*index];
        // A damaged line may have been read in part.
        recorded.places.retain(|(from, _)| *from <= recording.last_frame);
        let group = recorded.group.filter(|_| !recorded.places.is_empty()).map(|group| &mut recording.groups[group]);
        if !recorded.has_own_name {
            recorded.name = group.as_ref().map_or("a box", |group| &group.name).to_owned();
        }
        if let Some(group) = group {
            group.boxes.push(*index);
        }
    }
}
