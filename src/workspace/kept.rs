//! Kept work: whatever was changed and not saved has a copy on the device, which stays when it is replaced or closed.
//!
//! A copy is a scene file under a comment with the time. It is named by a hash of its text, so no window can write
//! over another's, and the same work is kept once however many windows hold it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use super::{EntryId, Workspace};
use crate::scene::Scene;

/// What the names of copies start with. Only the first is written; format 2 had the others too.
const PREFIXES: [&str; 3] = ["unsaved", "downloaded", "damaged"];
/// Holds the name of the copy whose work was open last.
const LAST_OPEN: &str = "last-open.txt";
/// Followed by milliseconds since 1970.
const TIME_COMMENT: &str = "# Kept at ";

/// Named texts that outlive the window: files in a folder, or a browser's local storage.
pub trait Storage {
    fn names(&self) -> Vec<String>;
    fn read(&self, name: &str) -> Option<String>;
    /// Returns whether it was stored. If not, what the name held is still there.
    fn write(&self, name: &str, text: &str) -> bool;
    fn remove(&self, name: &str);
    /// Milliseconds since 1970.
    fn now(&self) -> u64;
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptCopy {
    pub name: String,
    pub text: String,
    pub seconds_old: Option<u64>,
}

impl KeptCopy {
    fn read(storage: &impl Storage, name: String) -> Option<KeptCopy> {
        let stored = storage.read(&name)?;
        let timed = stored.strip_prefix(TIME_COMMENT).and_then(|rest| rest.split_once('\n'));
        let time = timed.and_then(|(time, _)| time.parse().ok());
        let text = timed.map_or(stored.as_str(), |(_, text)| text).to_owned();
        Some(KeptCopy { name, text, seconds_old: time.map(|time| storage.now().saturating_sub(time) / 1000) })
    }

    /// The work that was open when a window last closed. It is given once.
    pub fn take_last_open(storage: &impl Storage) -> Option<KeptCopy> {
        let name = storage.read(LAST_OPEN)?;
        storage.remove(LAST_OPEN);
        KeptCopy::read(storage, name)
    }
}

/// One window's copies.
#[derive(Default)]
pub struct Keeper {
    copies: BTreeMap<EntryId, OwnCopy>,
    /// What this window has put under [`LAST_OPEN`].
    last_open: Option<String>,
}

#[derive(Default)]
struct OwnCopy {
    /// The document's revision when it was last to be kept.
    revision: Option<u64>,
    /// Of the latest copy that was stored.
    name: Option<String>,
    /// Storing failed, so the latest changes are nowhere else.
    is_at_risk: bool,
}

impl Keeper {
    /// Keeps the changes in whatever has been replaced.
    pub fn keep_replaced(&mut self, workspace: &Workspace, storage: &impl Storage) {
        for entry in workspace.navigation.entries() {
            let revision = entry.unsaved.as_ref().map(|_| entry.document.revisions().any);
            if revision != self.kept_revision(entry.id) {
                self.keep(entry.id, revision.zip(entry.unsaved.as_ref()), storage);
            }
        }
        if self.name_of(workspace.entry_id()) != self.last_open.as_ref() {
            self.note_last_open(workspace, storage);
        }
    }

    /// Whether what is open has changed since [`Keeper::keep_open`].
    pub fn is_behind(&self, workspace: &Workspace) -> bool {
        let revision = workspace.has_unsaved_work().then(|| workspace.viewer.document.revisions().any);
        revision != self.kept_revision(workspace.entry_id())
    }

    /// Keeps the changes in what is open. It also puts back a copy that another window has carried on from.
    pub fn keep_open(&mut self, workspace: &Workspace, storage: &impl Storage) {
        let scene = workspace.has_unsaved_work().then(|| workspace.viewer.scene_to_save());
        let revision = workspace.viewer.document.revisions().any;
        self.keep(workspace.entry_id(), scene.as_ref().map(|scene| (revision, scene)), storage);
        self.note_last_open(workspace, storage);
    }

    /// What is open came from this copy, and its next copy takes that one's place.
    pub fn carry_on_from(&mut self, workspace: &Workspace, copy: &KeptCopy) {
        self.copies.insert(workspace.entry_id(), OwnCopy { name: Some(copy.name.clone()), ..OwnCopy::default() });
    }

    /// Leaves the copy of what is open where it is, whatever becomes of the work.
    pub fn let_go(&mut self, workspace: &Workspace) {
        self.copies.remove(&workspace.entry_id());
    }

    /// The entries whose changes could not be stored.
    pub fn at_risk(&self) -> impl Iterator<Item = EntryId> {
        self.copies.iter().filter(|(_, copy)| copy.is_at_risk).map(|(id, _)| *id)
    }

    #[cfg(target_family = "wasm")]
    pub fn has_copies(&self) -> bool {
        !self.copies.is_empty()
    }

    /// Every copy on the device but that of what is open. The newest is first.
    pub fn list(&self, workspace: &Workspace, storage: &impl Storage) -> Vec<KeptCopy> {
        let is_listed = |name: &String| {
            PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && Some(name) != self.name_of(workspace.entry_id())
        };
        let names = storage.names().into_iter().filter(is_listed);
        let mut copies: Vec<KeptCopy> = names.filter_map(|name| KeptCopy::read(storage, name)).collect();
        copies.sort_by_key(|copy| copy.seconds_old.unwrap_or(u64::MAX));
        copies
    }

    fn kept_revision(&self, id: EntryId) -> Option<u64> {
        self.copies.get(&id)?.revision
    }

    fn name_of(&self, id: EntryId) -> Option<&String> {
        self.copies.get(&id)?.name.as_ref()
    }

    /// `unsaved` is the entry's revision and scene, or `None` if it has no unsaved changes.
    fn keep(&mut self, id: EntryId, unsaved: Option<(u64, &Scene)>, storage: &impl Storage) {
        let old_name = self.copies.remove(&id).and_then(|copy| copy.name);
        let is_shared = self.copies.values().any(|copy| copy.name == old_name);
        let superseded = old_name.as_deref().filter(|_| !is_shared);
        if let Some((revision, scene)) = unsaved {
            let name = store(&scene.to_toml(), superseded, storage);
            let is_at_risk = name.is_none();
            self.copies.insert(id, OwnCopy { revision: Some(revision), name: name.or(old_name), is_at_risk });
        } else if let Some(name) = superseded {
            storage.remove(name);
        }
    }

    fn note_last_open(&mut self, workspace: &Workspace, storage: &impl Storage) {
        let name = self.name_of(workspace.entry_id()).cloned();
        if let Some(name) = &name {
            storage.write(LAST_OPEN, name);
        } else if self.last_open.is_some() && storage.read(LAST_OPEN) == self.last_open {
            storage.remove(LAST_OPEN);
        }
        self.last_open = name;
    }
}

/// Returns the new copy's name. `superseded` goes only if the new copy is stored.
fn store(text: &str, superseded: Option<&str>, storage: &impl Storage) -> Option<String> {
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    let name = format!("{}-{:016x}.toml", PREFIXES[0], hasher.finish());
    let timed = format!("{TIME_COMMENT}{}\n{text}", storage.now());
    let superseded = superseded.filter(|old| *old != name);
    if storage.write(&name, &timed) {
        superseded.inspect(|old| storage.remove(old));
        return Some(name);
    }
    // A full storage may have room for one copy of a large level, and not for two.
    let old_name = superseded?;
    let old_text = storage.read(old_name)?;
    storage.remove(old_name);
    if storage.write(&name, &timed) {
        return Some(name);
    }
    storage.write(old_name, &old_text);
    None
}
