//! What every other module needs: boxes, numbers as text, errors, and writing a file safely.

pub mod disk;
pub mod geometry;
mod problem;
pub mod text;

pub use problem::{Fault, Problem, SceneError, line_at};
