//! What was open before and after, as a browser keeps its pages. Whatever replaces or resets what is open leaves an
//! entry here, so that Undo and the browser's Back can return to it.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Document, Workspace};
use crate::lesson::Lesson;
use crate::picture::board::Camera;
use crate::scene::Scene;
use crate::workspace::link::Moment;

/// Entries are dropped, oldest first, beyond either of these. Their changes are still among the kept copies.
const MOST_ENTRIES: usize = 100;
const MOST_PLATFORMS: usize = 1_500_000;

/// Tells the entries of one window apart.
pub type EntryId = u32;

#[derive(Default)]
pub(super) struct Navigation {
    /// The nearest of each list is last.
    back: Vec<Entry>,
    forward: Vec<Entry>,
    /// Of what is open now.
    current: EntryId,
    newest: EntryId,
    /// The latest lesson, and the file that it came from.
    pub lesson: Option<(Arc<Lesson>, Option<PathBuf>)>,
}

/// What was open, and how it was looked at.
pub(super) struct Entry {
    pub id: EntryId,
    pub document: Document,
    /// The scene as Save would write it, if it has unsaved changes.
    pub unsaved: Option<Scene>,
    lesson: Option<(Arc<Lesson>, Option<PathBuf>)>,
    fields: Vec<(String, String)>,
    camera: Camera,
}

impl Navigation {
    /// All but what is open now.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.back.iter().chain(&self.forward)
    }

    fn push(&mut self, left: Entry) {
        let mut platforms = 0;
        let fits = |entry: &&Entry| {
            platforms += entry.document.scene().platforms.len();
            platforms <= MOST_PLATFORMS
        };
        let staying = self.back.iter().rev().take(MOST_ENTRIES).take_while(fits).count();
        self.back.drain(..self.back.len() - staying);
        self.back.push(left);
        self.forward.clear();
        self.newest += 1;
        self.current = self.newest;
    }

    /// Takes out the entry that is gone to. `left` and all that lay between go to the other side of it.
    fn travel(&mut self, left: Entry, id: EntryId) -> Option<Entry> {
        let (from, to) =
            if id < left.id { (&mut self.back, &mut self.forward) } else { (&mut self.forward, &mut self.back) };
        let mut passed = from.split_off(from.iter().position(|entry| entry.id == id)?);
        let wanted = passed.remove(0);
        to.push(left);
        to.extend(passed.into_iter().rev());
        self.current = id;
        Some(wanted)
    }
}

impl Workspace {
    pub fn entry_id(&self) -> EntryId {
        self.navigation.current
    }

    pub fn has_entry(&self, id: EntryId) -> bool {
        id == self.entry_id() || self.navigation.entries().any(|entry| entry.id == id)
    }

    /// A lesson keeps its answers in its own way, and its scenes are not the learner's.
    pub fn has_unsaved_work(&self) -> bool {
        self.lesson().is_none() && self.document.has_unsaved_work()
    }

    /// The recording that was open just before this scene, with its title.
    pub fn way_back(&self) -> Option<(EntryId, &str)> {
        let entry = self.navigation.back.last().filter(|_| !self.has_recording())?;
        entry.document.game().map(|game| (entry.id, game.scene.title.as_str()))
    }

    pub fn can_undo(&self) -> bool {
        self.document.can_undo() || !self.navigation.back.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.document.can_redo() || !self.navigation.forward.is_empty()
    }

    /// Called just before what is open is replaced or reset.
    pub(super) fn push_entry(&mut self) {
        self.navigation.push(self.to_entry());
    }

    pub(super) fn go_back(&mut self) {
        if let Some(entry) = self.navigation.back.last() {
            self.go_to_entry(entry.id);
        }
    }

    pub(super) fn go_forward(&mut self) {
        if let Some(entry) = self.navigation.forward.last() {
            self.go_to_entry(entry.id);
        }
    }

    pub(super) fn go_to_entry(&mut self, id: EntryId) {
        let Some(entry) = self.navigation.travel(self.to_entry(), id) else {
            return;
        };
        match entry.lesson {
            Some((lesson, file)) => self.start_lesson(lesson, file),
            None => self.start_with(entry.document.clone()),
        }
        self.go_to_moment(Moment { changed: None, fields: entry.fields });
        *self.view.camera_mut() = entry.camera;
        // Going to a recording's frames puts back their own keys and solids.
        if self.has_recording() {
            self.document.put_scene(entry.document.scene().clone());
        }
    }

    fn to_entry(&self) -> Entry {
        let mut document = self.document.clone();
        document.end_gesture();
        Entry {
            id: self.entry_id(),
            document,
            unsaved: self.has_unsaved_work().then(|| self.scene_to_save()),
            lesson: self.lesson().and(self.navigation.lesson.clone()),
            fields: self.own_fields(),
            camera: self.view.camera(),
        }
    }
}
