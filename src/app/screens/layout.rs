//! The regions of the window. A screen fills those it wants in this order: bottom, side, middle.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use crate::app::theme::{GAP, Palette};

/// Points.
pub const SIDE_WIDTH: f32 = 340.0;
const NARROW_WIDTH: f32 = 760.0;

fn bar_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui.ctx()).paper).inner_margin(Margin::symmetric(12, 7))
}

fn page_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui.ctx()).page).inner_margin(GAP)
}

pub fn top(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::top("top").frame(bar_frame(ui)).resizable(false).exact_size(46.0).show(ui, add);
}

pub fn bottom(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::bottom("transport").frame(bar_frame(ui)).resizable(false).exact_size(62.0).show(ui, add);
}

pub fn side(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let mut frame = page_frame(ui);
    // The middle's own margin is the gap between the two.
    frame.inner_margin.left = 0;
    Panel::right("side").frame(frame).resizable(false).show_separator_line(false).exact_size(width).show(ui, add);
}

pub fn middle(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(page_frame(ui)).show(ui, add);
}

/// Whether the window is too narrow for panels side by side, as on an upright phone.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < NARROW_WIDTH
}
