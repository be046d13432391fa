//! Adds files and folders on disk to a pile.

use std::path::Path;
use std::{fs, io};

use super::pile::{Content, Pile, joined};
use crate::base::{Problem, SceneError};

impl Pile {
    /// Fails only if `place` is not there. Whatever cannot be read is listed with the reason.
    pub fn add_from_disk(&mut self, place: &Path) -> Result<(), SceneError> {
        let missing = |error| Problem::new(format!("it cannot be read: {error}"), "Check its path and permissions.");
        let real = place.canonicalize().map_err(|error| missing(error).within(&place.to_string_lossy()))?;
        let name = place.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        // A folder that is named is meant, even a hidden one. `class/*` also names what a Mac leaves behind.
        let is_meant = real.is_dir() && name != "__MACOSX";
        let Some(mut path) = joined(&[], &name).or_else(|| is_meant.then(|| vec![name.to_string()])) else {
            return Ok(());
        };
        if real.is_dir() {
            path = self.unused_path(path);
        }
        self.walk(&real, path);
        Ok(())
    }

    fn walk(&mut self, place: &Path, path: Vec<String>) {
        if let Err(error) = self.try_to_walk(place, &path) {
            self.push(path, Content::Unreadable(format!("It cannot be read: {error}.")));
        }
    }

    fn try_to_walk(&mut self, place: &Path, path: &[String]) -> io::Result<()> {
        let metadata = place.metadata()?;
        if metadata.is_file() {
            self.add_file(path.to_vec(), metadata.len(), fs::File::open(place)?);
        } else if !metadata.is_dir() || place.is_symlink() {
            // A pipe may never end, and a link may lead in a circle.
            return Err(io::Error::other("it is not a plain file or folder"));
        } else {
            self.push([path, &[String::new()]].concat(), Content::Media);
            for entry in fs::read_dir(place)? {
                let entry = entry?;
                if self.is_too_large() {
                    break;
                }
                if let Some(inner) = joined(path, &entry.file_name().to_string_lossy()) {
                    self.walk(&entry.path(), inner);
                }
            }
        }
        Ok(())
    }
}
