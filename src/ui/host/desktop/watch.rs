//! Notices when the open file is changed by another program.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use egui::Context;

const POLL: Duration = Duration::from_millis(400);

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct FileWatcher {
    /// The thread stops once this is dropped.
    path: Arc<PathBuf>,
    seen: Option<(SystemTime, u64)>,
}

impl FileWatcher {
    /// A thread does the looking, so that the window need not repaint until there is news.
    pub fn start(ctx: &Context, path: &Path) -> FileWatcher {
        let watch = FileWatcher { path: Arc::new(path.to_owned()), seen: stamp(path) };
        let ctx = ctx.clone();
        let path = Arc::downgrade(&watch.path);
        let mut last = watch.seen;
        std::thread::spawn(move || {
            while let Some(now) = path.upgrade().map(|path| stamp(&path)) {
                if now != last {
                    last = now;
                    ctx.request_repaint();
                }
                std::thread::sleep(POLL);
            }
        });
        watch
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the path once for each change. A file that is missing or empty is in the middle of being saved.
    pub fn changed_file(&mut self) -> Option<&Path> {
        let now = stamp(&self.path).filter(|(_, length)| *length > 0)?;
        if self.seen == Some(now) {
            return None;
        }
        self.seen = Some(now);
        Some(&self.path)
    }
}
