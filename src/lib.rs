//! Framestep steps 2D platformer physics frame by frame and compares collision methods.
//!
//! As a library it offers one thing: [`sweep`], the swept-AABB test that its own simulation
//! uses. Turn off the default features to get that without the window or the command line.

#![forbid(unsafe_code)]
// A build with only some features leaves the parts that the others use.
#![cfg_attr(not(all(feature = "gui", feature = "cli")), allow(dead_code, unused_imports))]

mod api;
mod base;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "cli")]
mod cli;
mod code;
mod lesson;
#[cfg(feature = "pictures")]
mod my_game;
mod physics;
#[cfg(feature = "pictures")]
mod picture;
mod run;
mod scene;
mod script;
#[cfg(feature = "gui")]
#[allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "the window waits for files and games")]
mod ui;
#[cfg(feature = "pictures")]
mod workspace;

pub use api::{Rect, Sweep, sweep};

/// The `framestep` program. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn program() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let open_window = ui::open_window;
    #[cfg(not(feature = "gui"))]
    let open_window = |_| Err("this build of Framestep has no window.".to_owned());
    cli::main(open_window)
}
