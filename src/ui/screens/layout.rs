//! The regions of the window. A screen fills those it wants in this order: bottom, side, middle.
//! A narrow window has no side: its cards are stacked on one page, which scrolls.

use egui::{CentralPanel, Frame, Margin, Panel, Rect, ScrollArea, Ui, vec2};

use crate::ui::theme::{GAP, Palette};
use crate::ui::widgets::column;
use crate::ui::widgets::swipe::follow_swipe;

/// Points.
pub const SIDE_WIDTH: f32 = 340.0;
const NARROW_WIDTH: f32 = 760.0;
/// In a window too short for these, such as a phone on its side, the region scrolls.
const LEAST_SIDE_HEIGHT: f32 = 480.0;
const LEAST_MIDDLE_HEIGHT: f32 = 340.0;
/// This much of the next card stays in view, to show that the page goes on.
const NEXT_CARD_PEEK: f32 = 96.0;
const SCROLL_BAR_ROOM: f32 = 6.0;

fn bar_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui.ctx()).paper).inner_margin(Margin::symmetric(12, 7))
}

fn page_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui.ctx()).page).inner_margin(GAP)
}

/// `height` is that of its contents.
pub fn top(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    Panel::top("top").frame(bar_frame(ui)).resizable(false).exact_size(height + 14.0).show(ui, add);
}

/// One low row under the top bar.
pub fn strip(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    Panel::top("strip").frame(bar_frame(ui).inner_margin(Margin::symmetric(12, 2))).resizable(false).show(ui, add);
}

pub fn bottom(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    Panel::bottom("transport").frame(bar_frame(ui)).resizable(false).exact_size(height).show(ui, add);
}

pub fn side(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let mut frame = page_frame(ui);
    // The middle's own margin is the gap between the two.
    frame.inner_margin.left = 0;
    let width = width.min(ui.available_width() * 0.48);
    let panel = Panel::right("side").frame(frame).resizable(false).show_separator_line(false).exact_size(width);
    panel.show(ui, |ui| at_least(ui, LEAST_SIDE_HEIGHT, add));
}

pub fn middle(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    middle_of_at_least(ui, LEAST_MIDDLE_HEIGHT, add);
}

pub fn middle_of_at_least(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(page_frame(ui)).show(ui, |ui| at_least(ui, height, add));
}

fn at_least(ui: &mut Ui, height: f32, add: impl FnOnce(&mut Ui)) {
    if ui.available_height() >= height {
        return add(ui);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let room = next_card(ui, height);
        add(&mut column(ui, "scrolled", room));
        follow_swipe(ui);
    });
}

/// The page of a narrow window. `add` takes the room for each card with [`stage_card`] and [`next_card`].
pub fn stack(ui: &mut Ui, screen: &str, add: impl FnOnce(&mut Ui)) {
    let mut frame = page_frame(ui);
    frame.inner_margin.right -= SCROLL_BAR_ROOM as i8;
    CentralPanel::default().frame(frame).show(ui, |ui| {
        ScrollArea::vertical().id_salt(screen).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - SCROLL_BAR_ROOM);
            add(ui);
            follow_swipe(ui);
        });
    });
}

pub fn next_card(ui: &mut Ui, height: f32) -> Rect {
    let gap = GAP - ui.spacing().item_spacing.y;
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), height + gap));
    room.with_max_y(room.max.y - gap)
}

/// As tall as the page allows with the next card peeping in, but at least `least`.
pub fn stage_card(ui: &mut Ui, least: f32) -> Rect {
    let above = ui.cursor().min.y - ui.min_rect().min.y;
    next_card(ui, (ui.max_rect().height() - above - NEXT_CARD_PEEK).max(least))
}

/// Whether the window is too narrow for panels side by side, as on an upright phone.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < NARROW_WIDTH
}
