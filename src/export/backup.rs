//! Writes a file without losing one that is in the way.

use std::fs;
use std::io;
use std::path::Path;

use crate::scene::{Problem, SceneError};

/// A file there that `is_ours` does not know, such as a student's own game.py, is first copied
/// aside. Returns a sentence that says so, or nothing.
pub fn write_keeping(
    path: &Path,
    bytes: &[u8],
    is_ours: impl FnOnce(&[u8]) -> bool,
    put: impl FnOnce(&Path, &[u8]) -> io::Result<()>,
) -> Result<String, SceneError> {
    let failed = |error| {
        Problem::new(
            format!("the file cannot be written: {error}"),
            "Check that the folder exists and may be written to.",
        )
        .within(&path.to_string_lossy())
    };
    let old = path.is_file().then(|| fs::read(path)).transpose().map_err(failed)?;
    let mut backup = None;
    if old.is_some_and(|old| !old.is_empty() && old != bytes && !is_ours(&old)) {
        let suffixes = (1..).map(|number| if number == 1 { "bak".to_owned() } else { format!("bak{number}") });
        backup = suffixes.map(|suffix| path.with_added_extension(suffix)).find(|copy| !copy.exists());
        backup.as_ref().map(|copy| fs::copy(path, copy)).transpose().map_err(failed)?;
    }
    put(path, bytes).map_err(failed)?;
    Ok(backup.map(|backup| format!(" The file that was there is now {}.", backup.display())).unwrap_or_default())
}
