//! Pictures of runs. A [`Board`] holds lanes side by side, a [`Stage`] draws one of them as a [`Figure`], and the
//! window and [`export`] both show that figure.

mod board;
mod camera;
mod canvas;
pub mod export;
mod figure;
pub mod fonts;
mod ink;
mod line_note;
mod markup;
mod pane;
mod recorded_lines;
mod stage;
mod thumbnail;
mod time_bars;
pub mod worksheet;

pub use board::{Board, Hidden};
pub use camera::{Camera, Easing};
pub use canvas::Viewport;
pub use figure::{Figure, Font, Label, Mark, MeasureText, Paint, Pen};
pub use ink::{Ink, Scheme};
pub use line_note::LineNote;
pub use pane::{GAP, HEADER_HEIGHT, ONE_LINE_WIDTH, Pane, arrange};
pub use recorded_lines::RecordedLines;
pub use stage::Stage;
pub use stage::handles::{arrow_tail, velocity_handle};
pub use stage::jump::JumpMarks;
pub use stage::layers::{Layer, Layers};
pub use stage::reach::ReachMarks;
pub use stage::rulers::{grid_step, round_step};
pub use stage::student::{CheckMarks, GuessMark};
pub use thumbnail::thumbnail;
pub use time_bars::{TIME_BARS_HEIGHT, time_bars};

#[cfg(test)]
mod tests;
