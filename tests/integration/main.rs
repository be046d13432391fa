//! The program and the library from outside. These share one test program, since each takes long to link.

mod architecture;
#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod code;
#[cfg(feature = "cli")]
mod inputs;
#[cfg(feature = "cli")]
mod jump;
#[cfg(feature = "cli")]
mod levels;
#[cfg(feature = "cli")]
mod printouts;
mod recordings;
#[cfg(feature = "cli")]
mod right_routines;
