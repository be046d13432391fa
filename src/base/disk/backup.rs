//! Writes a file without losing one that is in the way.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::{Problem, SceneError};

/// Writes an export with `put`. Any other file that is there is first copied aside.
/// Returns a sentence that says so, or nothing.
pub fn write_export(
    path: &Path,
    bytes: &[u8],
    put: impl FnOnce(&Path, &[u8]) -> io::Result<()>,
) -> Result<String, SceneError> {
    write_keeping(path, bytes, |_| false, put)
}

/// Writes a file as [`write_export`] does, but keeps no copy of old contents that `may_go` finds of no value.
pub fn write_keeping(
    path: &Path,
    bytes: &[u8],
    may_go: impl FnOnce(&[u8]) -> bool,
    put: impl FnOnce(&Path, &[u8]) -> io::Result<()>,
) -> Result<String, SceneError> {
    let failed = |error| {
        let remedy = "Close it in any other program, check that its folder may be written to, or try another name.";
        Problem::new(format!("the file cannot be written: {error}"), remedy).within(&path.to_string_lossy())
    };
    let old = if path.is_file() { fs::read(path).map_err(failed)? } else { Vec::new() };
    let mut sentence = String::new();
    if !old.is_empty() && old != bytes && !may_go(&old) {
        let backup = back_up(path, &old).map_err(failed)?;
        sentence = format!(" The file that was there is kept as {}.", backup.display());
    }
    put(path, bytes).map_err(failed)?;
    Ok(sentence)
}

/// Uses the first of `NAME.bak`, `NAME.bak2` and so on that is free, or that holds these very bytes already.
fn back_up(path: &Path, old: &[u8]) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let backup = path.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("bak{number}") });
        match File::create_new(&backup) {
            Ok(mut file) => return file.write_all(old).and_then(|()| file.sync_all()).map(|()| backup),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if !backup.is_symlink() && fs::read(&backup).is_ok_and(|kept| kept == old) => return Ok(backup),
            Err(_) => number += 1,
        }
    }
}
