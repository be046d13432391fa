//! Traces and programs as files.

mod literal;
mod program;
#[cfg(feature = "cli")]
mod trace;

pub use program::{file_name, save_program};
#[cfg(feature = "cli")]
pub use trace::{Decimal, TraceFormat, write_trace};
