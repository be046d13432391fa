//! Pictures of runs, for the window and for handouts alike.

pub mod board;
pub mod figure;
pub mod handout;
