//! What was open before and after, as a browser keeps its pages. Whatever replaces or resets what is open leaves an
//! entry here, so that Undo and the browser's Back can return to it.

use std::path::PathBuf;
use std::sync::Arc;

use super::Document;
use crate::lesson::Lesson;
use crate::my_game::printout::PrintedTrace;
use crate::my_game::recording::RecordedGame;
use crate::picture::Camera;
use crate::scene::Scene;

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
}

/// What was open, and how it was looked at.
pub(super) struct Entry {
    pub id: EntryId,
    pub document: Document,
    /// The scene as Save would write it, if it has unsaved changes.
    pub unsaved: Option<Scene>,
    pub content: Content,
    pub fields: Vec<(String, String)>,
    pub camera: Camera,
}

/// What an activity is started from, beside its document.
pub(super) enum Content {
    Scene(Option<PrintedTrace>),
    /// With the file that it came from.
    Lesson(Arc<Lesson>, Option<PathBuf>),
    Game(Arc<RecordedGame>),
}

impl Navigation {
    /// All but what is open now.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.back.iter().chain(&self.forward)
    }

    pub fn current(&self) -> EntryId {
        self.current
    }

    pub fn previous(&self) -> Option<&Entry> {
        self.back.last()
    }

    pub fn next(&self) -> Option<&Entry> {
        self.forward.last()
    }

    pub fn push(&mut self, left: Entry) {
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
    pub fn travel(&mut self, left: Entry, id: EntryId) -> Option<Entry> {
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
