//! What the app runs in. The desktop and the browser each give a `Host` with the same methods.

#[cfg(target_family = "wasm")]
mod browser;
mod clipping;
#[cfg(not(target_family = "wasm"))]
pub(super) mod desktop;
#[cfg(feature = "bench")]
pub mod headless;

#[cfg(target_family = "wasm")]
pub use browser::{Host, Store};
pub use clipping::Clipping;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Host, Store, open_window};

use std::path::PathBuf;

use crate::base::{Problem, SceneError};
use crate::lesson::class::Pile;
use crate::workspace::open::Opened;
use crate::workspace::{EntryId, Notice};

/// News from the host.
pub enum HostEvent {
    /// A file was picked or dropped. Those chosen together come in one screen frame.
    File { path: PathBuf, text: Result<String, Problem> },
    /// The same files, with all that is in their folders and zips, in case they are to be marked.
    Class { pile: Box<Pile>, is_asked_for: bool },
    /// Another program has changed the open file.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    FileChanged(Result<Box<Opened>, SceneError>),
    /// The user has said where to save.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    SavePath(PathBuf),
    /// The game with this main file is being recorded.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    GameStarted(PathBuf),
    /// Its recording, or why there is none to open.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    GameEnded(Result<Box<Opened>, SceneError>),
    /// Something to tell the user.
    Notice(Notice),
    /// This many of a film's frames have been drawn.
    PictureProgress { path: PathBuf, done: usize, of: usize },
    /// A picture has been drawn and saved, or has failed.
    PictureSaved(PathBuf, Result<(), String>),
    /// The browser has gone to this address, where it showed `entry` before if that is known.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Navigated { entry: Option<EntryId>, address: String },
}
