//! What outlives the window, as files in one folder: the preferences, the recent files and kept work.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::base::disk::replace_file;
use crate::workspace::Storage;

const MOST_RECENT: usize = 8;
const RECENT: &str = "recent.txt";

#[derive(Default)]
pub struct Store {
    /// `None` where the system gives none, so that nothing is stored.
    folder: Option<PathBuf>,
}

impl Store {
    pub const PREFERENCES: &str = "settings.json";

    pub fn in_folder(folder: PathBuf) -> Store {
        // If this fails so does every write, which is then noticed.
        let _ = fs::create_dir_all(&folder);
        Store { folder: Some(folder) }
    }

    /// The latest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.read(RECENT).unwrap_or_default().lines().take(MOST_RECENT).map(PathBuf::from).collect()
    }

    pub fn add_recent(&self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else {
            return;
        };
        let older = self.recent().into_iter().filter(|other| *other != path);
        let paths = std::iter::once(path.clone()).chain(older).take(MOST_RECENT);
        self.write(RECENT, &paths.map(|path| format!("{}\n", path.display())).collect::<String>());
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }
}

impl Storage for Store {
    fn names(&self) -> Vec<String> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| name.ends_with(".toml")).collect()
    }

    /// A damaged copy may not be UTF-8, and must be listed all the same.
    fn read(&self, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(self.path(name)?).ok()?).into_owned())
    }

    fn write(&self, name: &str, text: &str) -> bool {
        self.path(name).is_some_and(|path| replace_file(&path, text.as_bytes()).is_ok())
    }

    fn remove(&self, name: &str) {
        let _ = self.path(name).map(fs::remove_file);
    }

    fn now(&self) -> u64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
    }
}
