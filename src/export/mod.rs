//! Traces, logs and programs as files.

mod literal;
#[cfg(feature = "gui")]
mod log;
mod program;
mod spreadsheet;
#[cfg(feature = "cli")]
mod trace;

#[cfg(feature = "gui")]
pub use log::log_csv;
pub use program::{file_name, save_program};
#[cfg(feature = "cli")]
pub use trace::{Decimal, TraceFormat, write_trace};
