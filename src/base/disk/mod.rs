//! Writes files without losing what is there.

mod backup;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
mod replace;

pub use backup::{write_export, write_keeping};
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub use replace::replace_file;
