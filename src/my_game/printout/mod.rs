//! The numbers that a student's game printed, from text to a track.

mod boxes;
mod columns;
mod game;
mod meaning;
mod parse;
mod print_line;
mod rows;
#[cfg(test)]
mod tests;
mod trace;

pub use game::PrintedGame;
pub use parse::Printout;
pub use print_line::print_line;
pub use trace::{PrintedTrace, Sample};
