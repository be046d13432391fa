//! What outlives the window: saved scenes, the preferences, the recent files, and unsaved work in case of a crash.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::app::host::{CopyKind, KeptCopy};

const MOST_RECENT: usize = 8;
/// Each open window holds one slot for its unsaved work, and a closed one's work stays in its slot.
const SLOTS: u32 = 1000;

/// Writes beside the file and then renames, so that a crash leaves the old or the new, never half.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file it points to is the one to replace.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        file.sync_all()
    });
    let renamed = written.and_then(|()| fs::rename(&draft, &path));
    if renamed.is_err() {
        let _ = fs::remove_file(&draft);
    }
    renamed
}

/// Failures here are not reported: they cost a convenience, and the user can do nothing about them.
#[derive(Default)]
pub struct Store {
    folder: Option<PathBuf>,
    /// This window's file for unsaved work, and the lock that tells other windows it is in use.
    slot: Option<(PathBuf, File)>,
}

impl Store {
    /// Takes a slot that no open window holds, and that has no work left in it.
    pub fn in_folder(folder: PathBuf) -> Store {
        let _ = fs::create_dir_all(&folder);
        let claim = |path: PathBuf| lock(&path).filter(|_| !path.exists()).map(|lock| (path, lock));
        let slot = slots(&folder, CopyKind::Unsaved).find_map(claim);
        Store { folder: Some(folder), slot }
    }

    /// The newest first. An open window's unsaved work is its own, and is left out.
    pub fn copies(&self, kind: CopyKind) -> Vec<KeptCopy> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let keys = names.filter(|name| name.starts_with(kind.prefix()) && name.ends_with(".toml"));
        let now = SystemTime::now();
        let mut copies: Vec<KeptCopy> = keys
            .filter_map(|key| {
                let path = self.folder.as_ref()?.join(&key);
                let _held = lock(&path)?;
                let written = fs::metadata(&path).ok()?.modified().ok();
                let seconds_old = written.map(|time| now.duration_since(time).unwrap_or_default().as_secs_f64());
                Some(KeptCopy { kind, key, text: read_lossily(&path), seconds_old })
            })
            .collect();
        let age = |copy: &KeptCopy| copy.seconds_old.unwrap_or(f64::INFINITY);
        copies.sort_by(|first, second| age(first).total_cmp(&age(second)));
        copies
    }

    /// Makes a closed window's unsaved work this window's own.
    pub fn adopt(&self, copy: &KeptCopy) {
        if let Some((own, _)) = &self.slot {
            self.change_copy(copy, |path| fs::rename(path, own));
        }
    }

    /// Keeps a copy that cannot be read where no window will write.
    pub fn set_aside(&self, copy: &KeptCopy) {
        let mut places = self.folder.iter().flat_map(|folder| slots(folder, CopyKind::Damaged));
        if let Some(place) = places.find(|place| !place.exists()) {
            self.change_copy(copy, |path| fs::rename(path, place));
        }
    }

    pub fn remove_copy(&self, copy: &KeptCopy) {
        self.change_copy(copy, |path| fs::remove_file(path));
    }

    /// Does nothing if another window has taken the copy's slot, or changed it, since it was listed.
    fn change_copy(&self, copy: &KeptCopy, change: impl FnOnce(&Path) -> io::Result<()>) {
        if let Some(path) = self.folder.as_ref().map(|folder| folder.join(&copy.key))
            && let Some(_held) = lock(&path)
            && read_lossily(&path) == copy.text
        {
            let _ = change(&path);
        }
    }

    pub fn preferences(&self) -> Option<String> {
        fs::read_to_string(self.folder.as_ref()?.join("settings.json")).ok()
    }

    pub fn keep_preferences(&self, text: &str) {
        if let Some(folder) = &self.folder {
            let _ = write_atomically(&folder.join("settings.json"), text.as_bytes());
        }
    }

    /// `None` says that there is no unsaved work.
    pub fn keep_recovery_copy(&self, text: Option<&str>) {
        if let Some((path, _)) = &self.slot {
            let _ = match text {
                Some(text) => write_atomically(path, text.as_bytes()),
                None => fs::remove_file(path),
            };
        }
    }

    /// The latest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let text = self.folder.as_ref().and_then(|folder| fs::read_to_string(folder.join("recent.txt")).ok());
        text.unwrap_or_default().lines().take(MOST_RECENT).map(PathBuf::from).collect()
    }

    pub fn add_recent(&self, path: &Path) {
        let (Some(folder), Ok(path)) = (&self.folder, std::path::absolute(path)) else {
            return;
        };
        let older = self.recent().into_iter().filter(|other| *other != path);
        let lines: String = std::iter::once(path.clone())
            .chain(older)
            .take(MOST_RECENT)
            .map(|path| format!("{}\n", path.display()))
            .collect();
        let _ = write_atomically(&folder.join("recent.txt"), lines.as_bytes());
    }
}

fn slots(folder: &Path, kind: CopyKind) -> impl Iterator<Item = PathBuf> {
    (1..=SLOTS).map(move |number| folder.join(format!("{}-{number}.toml", kind.prefix())))
}

/// `None` if a window holds the slot. The lock lasts until the file is dropped, or the program ends.
fn lock(slot: &Path) -> Option<File> {
    let file = File::create(slot.with_extension("lock")).ok()?;
    file.try_lock().ok().map(|()| file)
}

/// A damaged copy may not be UTF-8, or not readable at all, and must be listed all the same.
fn read_lossily(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
