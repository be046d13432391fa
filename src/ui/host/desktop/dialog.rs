//! The system's file dialogs, which stay in front of the window and leave it running.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{self, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use egui::Context;
use rfd::{AsyncFileDialog, FileHandle};

use crate::base::Problem;

/// The library reports a missing dialog as it does Cancel, but no person cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(150);

pub enum DialogPurpose {
    Open,
    Mark,
    Record,
    /// With the file's extension.
    Save(String),
}

pub struct OpenDialog {
    pub purpose: DialogPurpose,
    answer: Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>>>>,
    /// When it was first polled, which is when it appears.
    shown: Option<Instant>,
    /// When it closed, which may be well before the next screen frame.
    closed: Arc<OnceLock<Instant>>,
}

/// Asks for a screen frame when the dialog has closed, and notes when that was.
struct Repaint {
    ctx: Context,
    closed: Arc<OnceLock<Instant>>,
}

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.closed.get_or_init(Instant::now);
        self.ctx.request_repaint();
    }
}

impl OpenDialog {
    /// No `extensions` offers every file.
    pub fn to_open(mut dialog: AsyncFileDialog, extensions: &[&str]) -> OpenDialog {
        if !extensions.is_empty() {
            // A file is known by its content, so one with any other extension may open too.
            dialog = dialog.add_filter("Framestep can open", extensions).add_filter("All files", &["*"]);
        }
        let answer = Box::pin(dialog.pick_files());
        OpenDialog { purpose: DialogPurpose::Open, answer, shown: None, closed: Arc::default() }
    }

    pub fn to_mark(dialog: AsyncFileDialog) -> OpenDialog {
        let dialog = dialog.set_title("A zip, or the files that were handed in");
        OpenDialog { purpose: DialogPurpose::Mark, ..OpenDialog::to_open(dialog, &[]) }
    }

    pub fn to_record(dialog: AsyncFileDialog) -> OpenDialog {
        let file = dialog.set_title("The file that starts your game").add_filter("Python", &["py", "pyw"]).pick_file();
        let answer = Box::pin(async { Some(vec![file.await?]) });
        OpenDialog { purpose: DialogPurpose::Record, answer, shown: None, closed: Arc::default() }
    }

    pub fn to_save(dialog: AsyncFileDialog, suggested: &str) -> OpenDialog {
        let extension = suggested.rsplit('.').next().unwrap_or_default();
        let file = dialog.add_filter(extension, &[extension]).set_file_name(suggested).save_file();
        let answer = Box::pin(async { Some(vec![file.await?]) });
        OpenDialog { purpose: DialogPurpose::Save(extension.to_owned()), answer, shown: None, closed: Arc::default() }
    }

    /// Once the dialog has closed: the paths, or none if the user cancelled.
    pub fn poll(&mut self, ctx: &Context) -> Poll<Result<Vec<PathBuf>, Problem>> {
        let shown = *self.shown.get_or_insert_with(Instant::now);
        let waker = Waker::from(Arc::new(Repaint { ctx: ctx.clone(), closed: Arc::clone(&self.closed) }));
        let answer = task::ready!(self.answer.as_mut().poll(&mut task::Context::from_waker(&waker)));
        let closed = *self.closed.get_or_init(Instant::now);
        let paths = answer.into_iter().flatten().map(|file| file.path().to_owned());
        let paths: Vec<PathBuf> = match &self.purpose {
            DialogPurpose::Save(extension) => paths.map(|path| with_extension(path, extension)).collect(),
            DialogPurpose::Open | DialogPurpose::Mark | DialogPurpose::Record => paths.collect(),
        };
        if paths.is_empty() && closed - shown < QUICKEST_CANCEL {
            let remedy = "Install zenity or xdg-desktop-portal, or use the command line.";
            return Poll::Ready(Err(Problem::new("No file dialog could be opened.", remedy)));
        }
        Poll::Ready(Ok(paths))
    }
}

/// Adds the extension to a name typed without it. The dialog asked about replacing only the name
/// as typed, so a file that has the longer name already is left alone.
fn with_extension(path: PathBuf, extension: &str) -> PathBuf {
    if path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension)) {
        return path;
    }
    let endings = (1..).map(|number| if number == 1 { extension.to_owned() } else { format!("{number}.{extension}") });
    endings.map(|ending| path.with_added_extension(ending)).find(|longer| !longer.exists()).unwrap_or(path)
}
