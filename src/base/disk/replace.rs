//! Replaces a file so that a crash leaves its old contents or its new ones on the disk, whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a draft beside the file, which then takes its place.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_by(path, bytes, |draft, path| fs::rename(draft, path))
}

fn replace_by(path: &Path, bytes: &[u8], rename: impl FnOnce(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    // Through a link, the file it points to is the one to replace.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // The draft is deleted when dropped. It is made as any new file is, since tempfile's own are private.
    let (file, mut draft) = tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .suffix(".tmp")
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?
        .into_parts();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    fill(file, bytes)?;
    if rename(&draft, &path).is_ok() {
        return Ok(());
    }
    // Windows refuses the rename while a game, an editor or a virus scanner has either file open. Most of those still
    // let the file be written. If that fails halfway, the draft stays as the one whole copy.
    fill(File::create(&path)?, bytes).inspect_err(|_| draft.disable_cleanup(true))
}

fn fill(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refuse(_: &Path, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    #[test]
    fn a_file_is_replaced_whether_or_not_the_rename_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        replace_file(&path, b"the first text").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"the first text");
        replace_by(&path, b"shorter", refuse).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"shorter");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn what_cannot_be_replaced_is_an_error_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        fs::create_dir(&path).unwrap();
        assert!(replace_file(&path, b"text").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
