//! What outlives the window: saved scenes, the preferences, the recent files, and unsaved work in case of a crash.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 8;
/// Each open window holds one slot for its unsaved work.
const SLOTS: u32 = 32;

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
    /// Takes a slot that no open window holds, preferring one with work left in it.
    pub fn in_folder(folder: PathBuf) -> Store {
        let _ = fs::create_dir_all(&folder);
        let slots = || (1..=SLOTS).map(|number| folder.join(format!("unsaved-{number}.toml")));
        let claim = |path: PathBuf| {
            let lock = File::create(path.with_extension("lock")).ok()?;
            lock.try_lock().ok().map(|()| (path, lock))
        };
        let slot = slots().filter(|path| path.exists()).chain(slots()).find_map(claim);
        Store { folder: Some(folder), slot }
    }

    /// Work that a window did not get to save.
    pub fn recovery_copy(&self) -> Option<String> {
        fs::read_to_string(&self.slot.as_ref()?.0).ok()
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
