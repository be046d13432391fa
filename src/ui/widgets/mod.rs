//! Small pieces that panels and dialogs share. They know nothing of the viewer.

pub mod editor;
pub mod fields;
pub mod number_field;
pub mod paint;
pub mod plot;
pub mod slider;
pub mod swipe;
pub mod switch;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, Button, Color32, Context, FontId, Frame, Id, Label, Layout, Modal, ModalResponse, Rect, RichText,
    Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};

pub const CARD_PADDING: Vec2 = vec2(12.0, 8.0);

pub fn text(words: impl Into<String>, font: FontId, color: Color32) -> RichText {
    RichText::new(words).font(font).color(color)
}

/// What stands between backticks is set as code.
pub fn with_code(words: &str, font: FontId, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, piece) in words.split('`').enumerate() {
        let font = if index % 2 == 1 { TextSize::Fitted(font.size - 1.0).mono() } else { font.clone() };
        job.append(piece, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font, color) });
    }
    job
}

/// Draws a card and returns the room inside it.
pub fn card(ui: &Ui, rect: Rect) -> Rect {
    let palette = Palette::of(ui.ctx());
    ui.painter().rect(rect, 9.0, palette.paper, Stroke::new(1.0, palette.border), StrokeKind::Inside);
    rect.shrink2(CARD_PADDING)
}

/// A `Ui` that fills `rect` from the top. `salt` keeps its widgets' ids stable.
pub fn column(ui: &mut Ui, salt: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::top_down(Align::Min)))
}

/// A `Ui` that fills `rect` from the left, centred in height.
pub fn row(ui: &mut Ui, salt: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

pub fn from_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(Layout::right_to_left(Align::Center), add);
}

/// Takes `height` off the top of `rect`, and `gap` after it.
pub fn cut_top(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let top = Rect::from_min_size(rect.min, vec2(rect.width(), height.min(rect.height())));
    rect.min.y = (top.max.y + gap).min(rect.max.y);
    top
}

pub fn cut_bottom(rect: &mut Rect, height: f32, gap: f32) -> Rect {
    let bottom = rect.with_min_y((rect.max.y - height).max(rect.min.y));
    rect.max.y = (bottom.min.y - gap).max(rect.min.y);
    bottom
}

/// A button with no frame until it is hovered.
pub fn quiet<'a>(label: impl Into<RichText>) -> Button<'a> {
    Button::new(label.into()).frame_when_inactive(false)
}

/// A quiet button in the accent colour.
pub fn link_button<'a>(palette: Palette, label: &str) -> Button<'a> {
    quiet(text(label, TextSize::Label.regular(), palette.accent))
}

/// The one thing to press in a dialog.
pub fn main_button<'a>(palette: Palette, label: &str) -> Button<'a> {
    Button::new(text(label, TextSize::Body.bold(), palette.paper)).fill(palette.accent).min_size(vec2(90.0, 34.0))
}

/// One of a few things to do in order, beside its number.
pub fn numbered_step(ui: &mut Ui, number: u32, add: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui.ctx());
    ui.horizontal_top(|ui| {
        let (_, place) = ui.allocate_space(vec2(34.0, 28.0));
        let center = place.min + vec2(14.0, 14.0);
        ui.painter().circle_filled(center, 14.0, palette.accent);
        ui.painter().text(center, Align2::CENTER_CENTER, number.to_string(), TextSize::Body.bold(), palette.paper);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            add(ui);
        });
    });
}

/// A line or two of code with a Copy button. Returns whether that was pressed.
pub fn code_to_copy(ui: &mut Ui, code: &str) -> bool {
    let palette = Palette::of(ui.ctx());
    let frame = Frame::new().fill(palette.page).corner_radius(7).inner_margin(vec2(10.0, 6.0));
    let shown = frame.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let is_pressed = ui.button("Copy").clicked();
            ui.vertical(|ui| {
                ui.add_space(ui.spacing().button_padding.y);
                ui.add(Label::new(text(code, TextSize::Label.mono(), palette.text)).wrap());
            });
            is_pressed
        })
    });
    shown.inner.inner
}

/// One of a row of choices; the chosen one is filled in.
pub fn tab<'a>(ui: &Ui, label: &str, size: TextSize, chosen: bool) -> Button<'a> {
    let palette = Palette::of(ui.ctx());
    Button::selectable(chosen, text(label, size.bold(), if chosen { palette.paper } else { palette.muted }))
}

/// Makes the tabs in `ui` small enough for a card's title row.
pub fn tighten_tabs(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding = vec2(7.0, 2.0);
}

/// Whether the window has been touched, and so must suit a finger and do without hovering.
pub fn is_touched(ctx: &Context) -> bool {
    ctx.input(|input| input.has_touch_screen())
}

pub fn text_width(ui: &Ui, words: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(words.to_owned(), font, Color32::PLACEHOLDER).size().x
}

/// The sign that a button opens a menu.
pub fn chevron(palette: Palette) -> RichText {
    text("▼", TextSize::Chevron.regular(), palette.muted)
}

/// The inside of a menu, `width` points wide. It scrolls where the window is too low for it.
pub fn menu_items(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().size() - vec2(24.0, 72.0);
    ui.set_width(width.min(room.x));
    ui.spacing_mut().button_padding = vec2(8.0, 4.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 28.0;
    // A menu's checkboxes have no outline, so an empty one needs a stronger fill.
    ui.visuals_mut().widgets.inactive.bg_fill = Palette::of(ui.ctx()).muted.gamma_multiply(0.3);
    egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, add);
}

pub fn menu_heading(ui: &mut Ui, words: &str) {
    let words = text(words, TextSize::Note.bold(), Palette::of(ui.ctx()).muted);
    Frame::new().inner_margin(vec2(8.0, 3.0)).show(ui, |ui| ui.label(words));
}

/// A full-width card that is as tall as its words.
pub fn banner<R>(ui: &mut Ui, edge: Color32, add: impl FnOnce(&mut Ui) -> R) {
    let frame = Frame::new().fill(Palette::of(ui.ctx()).paper).stroke(Stroke::new(1.25, edge));
    frame.corner_radius(9).inner_margin(vec2(CARD_PADDING.x, 5.0)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        add(ui);
    });
    ui.add_space(3.0);
}

/// A dialog that dims the screen behind it. `name` must be unique in the window.
pub fn modal<R>(ctx: &Context, name: &str, add: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    Modal::new(Id::unique(name)).frame(Frame::popup(&ctx.global_style()).inner_margin(20)).show(ctx, add)
}

/// `wanted`, or as much of it as fits inside a dialog in this window.
pub fn dialog_width(ctx: &Context, wanted: f32) -> f32 {
    wanted.min(ctx.content_rect().width() - 58.0)
}

pub fn error_label(ui: &mut Ui, error: &str) {
    ui.label(text(format!("✗ {error}"), TextSize::Label.regular(), Palette::of(ui.ctx()).ink(Ink::Bad)));
}
