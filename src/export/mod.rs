//! Traces, logs and programs as files.

mod backup;
mod literal;
#[cfg(feature = "gui")]
mod log;
#[cfg(feature = "pictures")]
mod program;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
mod replace;
#[cfg(all(feature = "pictures", not(target_family = "wasm")))]
mod sketch;
mod spreadsheet;
#[cfg(feature = "cli")]
mod trace;

pub use backup::{write_export, write_keeping};
#[cfg(feature = "gui")]
pub use log::log_csv;
#[cfg(feature = "pictures")]
pub use program::{file_name, formulas, jump_constants, physics_only, program};
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub use replace::replace_file;
#[cfg(all(feature = "pictures", not(target_family = "wasm")))]
pub use sketch::make_sketch_folder;
#[cfg(feature = "cli")]
pub use trace::{Decimal, TraceFormat, write_trace};
