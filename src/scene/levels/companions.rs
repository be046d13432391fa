//! The files that a Tiled map refers to: its tilesets and templates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use super::{size, tiled};
use crate::base::Problem;
use crate::scene;

const OWN_EXTENSIONS: [&str; 4] = ["tsx", "tsj", "tx", "tj"];
/// Tiled saves tilesets and templates under these too, as it does maps.
const SHARED_EXTENSIONS: [&str; 2] = ["json", "xml"];

/// The tilesets and templates that the user dropped or picked. A browser gives no folders, so they go by file name.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "pictures", derive(serde::Deserialize, serde::Serialize), serde(default))]
pub struct Companions {
    /// The text of each, or why it could not be read.
    files: BTreeMap<String, Result<String, String>>,
    /// The file names that the map asked for, found or not.
    #[cfg_attr(feature = "pictures", serde(skip))]
    asked_for: BTreeSet<String>,
}

impl Companions {
    /// Whether this file is a tileset or a template.
    pub fn is_one(path: &Path, text: &Result<String, Problem>) -> bool {
        has_extension(path, &OWN_EXTENSIONS)
            || (has_extension(path, &SHARED_EXTENSIONS) && text.as_deref().is_ok_and(tiled::is_tileset_or_template))
    }

    /// Adds a file, in place of any of the same name.
    pub fn add(&mut self, path: &Path, text: Result<String, Problem>) {
        self.insert(key(path), text.map_err(|problem| problem.what));
    }

    /// Adds the files of `newer`, in place of any of the same name.
    pub fn extend(&mut self, newer: Companions) {
        for (name, text) in newer.files {
            self.insert(name, text);
        }
    }

    pub fn asks_for_any_of(&self, others: &Companions) -> bool {
        others.files.keys().any(|name| self.asked_for.contains(name))
    }

    fn insert(&mut self, name: String, text: Result<String, String>) {
        self.files.remove(&name);
        let held: usize = self.files.values().flatten().map(String::len).sum();
        self.files.insert(name, text.and_then(|text| check_bytes(held + text.len()).map(|()| text)));
    }
}

/// Looks for the files of one map.
#[derive(Default)]
pub struct Finder {
    folder: PathBuf,
    pub companions: Companions,
    files_sought: usize,
    bytes_read: usize,
}

impl Finder {
    pub fn new(map: &Path, companions: &Companions) -> Finder {
        Finder {
            folder: map.parent().unwrap_or(map).to_owned(),
            companions: Companions { files: companions.files.clone(), asked_for: BTreeSet::new() },
            ..Finder::default()
        }
    }

    /// The text of the file at `reference`, which is relative to the map. The error is the reason, as a clause.
    pub fn text(&mut self, reference: &Path) -> Result<String, String> {
        if !has_extension(reference, &OWN_EXTENSIONS) && !has_extension(reference, &SHARED_EXTENSIONS) {
            return Err("not a kind of file that Tiled saves".to_owned());
        }
        self.files_sought += 1;
        if self.files_sought > size::COMPANIONS {
            return Err(format!("past the limit of {} tilesets and templates", size::COMPANIONS));
        }
        let name = key(reference);
        self.companions.asked_for.insert(name.clone());
        // An absolute path is another computer's, and on Windows may lead onto the network.
        let is_relative = !reference.components().any(|part| matches!(part, Component::RootDir | Component::Prefix(_)));
        let in_place = is_relative.then(|| self.on_disk(reference)).flatten();
        let text = in_place
            .or_else(|| self.companions.files.get(&name).cloned())
            .or_else(|| self.on_disk(reference.file_name()?.as_ref()))
            .unwrap_or_else(|| Err("not found".to_owned()))?;
        check_bytes(self.bytes_read + text.len())?;
        self.bytes_read += text.len();
        Ok(text)
    }

    /// The text of a file on the disk, or `None` if nothing is there, as is always so in a browser.
    fn on_disk(&mut self, reference: &Path) -> Option<Result<String, String>> {
        let path = self.folder.join(reference);
        let metadata = path.metadata().ok()?;
        // Reading a pipe or a device may never end.
        if !metadata.is_file() {
            return Some(Err("not a regular file".to_owned()));
        }
        let bytes = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
        Some(check_bytes(self.bytes_read.saturating_add(bytes)).and_then(|()| {
            // A file that turns out not to be text has been read all the same.
            scene::read_text(&path).map_err(|problem| problem.what).inspect_err(|_| self.bytes_read += bytes)
        }))
    }
}

fn check_bytes(bytes: usize) -> Result<(), String> {
    if bytes <= size::COMPANION_BYTES {
        return Ok(());
    }
    Err(format!("past the limit of {} MB for tilesets and templates", size::COMPANION_BYTES >> 20))
}

/// A file's name in lower case, since most maps are made where the case of a name does not matter.
fn key(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}
