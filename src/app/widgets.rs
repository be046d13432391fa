//! Small pieces that several panels share.

use egui::text::CCursorRange;
use egui::{
    Align, Button, Color32, FontId, Layout, Rect, RichText, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, vec2,
};

use super::theme::{self, Palette};
use crate::text::{number, parse_number};

pub const CARD_PADDING: Vec2 = vec2(12.0, 8.0);

pub fn text(words: impl Into<String>, font: FontId, color: Color32) -> RichText {
    RichText::new(words).font(font).color(color)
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

pub fn from_right(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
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

/// One of a row of choices; the chosen one is filled in.
pub fn tab<'a>(ui: &Ui, label: &str, size: f32, chosen: bool) -> Button<'a> {
    let palette = Palette::of(ui.ctx());
    Button::selectable(chosen, text(label, theme::bold(size), if chosen { palette.paper } else { palette.muted }))
}

pub fn text_width(ui: &Ui, words: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(words.to_owned(), font, Color32::PLACEHOLDER).size().x
}

/// Styles the sliders in `ui` with this colour, and makes them `width` long.
pub fn style_sliders(ui: &mut Ui, color: Color32, width: f32) {
    let palette = Palette::of(ui.ctx());
    let style = ui.style_mut();
    style.spacing.slider_width = width.max(20.0);
    style.visuals.selection.bg_fill = color;
    style.visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut style.visuals.widgets;
    widgets.inactive.bg_fill = palette.border;
    for state in [&mut widgets.hovered, &mut widgets.active] {
        state.bg_fill = color;
    }
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        state.fg_stroke = Stroke::new(2.0, color);
    }
}

/// The sign that a button opens a menu.
pub fn chevron(palette: Palette) -> RichText {
    text("▼", theme::regular(8.0), palette.muted)
}

/// A full-width card that is as tall as its words.
pub fn banner(ui: &mut Ui, edge: Color32, add: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(Palette::of(ui.ctx()).paper).stroke(Stroke::new(1.25, edge));
    frame.corner_radius(9).inner_margin(vec2(CARD_PADDING.x, 5.0)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        add(ui);
    });
    ui.add_space(3.0);
}

pub fn style_text_selection(ui: &mut Ui) {
    let palette = Palette::of(ui.ctx());
    ui.visuals_mut().selection =
        egui::style::Selection { bg_fill: palette.lit, stroke: Stroke::new(1.5, palette.text) };
}

/// A text box that gives its new text once it is left, so that typing is one change, not many.
/// `style` finishes the widget.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    current: &str,
    style: impl FnOnce(TextEdit<'_>) -> TextEdit<'_>,
) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let draft_id = id.with("draft");
    let mut draft: String = ui.data_mut(|data| data.remove_temp(draft_id)).unwrap_or_else(|| current.to_owned());
    let shown = ui.scope(|ui| {
        style_text_selection(ui);
        style(TextEdit::singleline(&mut draft).id(id)).show(ui)
    });
    let (mut state, response) = (shown.inner.state, shown.inner.response.response.accessible_name(name));
    if (response.gained_focus() || response.clicked()) && draft == current {
        state.cursor.set_char_range(Some(CCursorRange::select_all(&shown.inner.galley)));
        state.store(ui.ctx(), id);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(draft_id, draft.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (response.lost_focus() && draft != current && !is_cancelled).then_some(draft)
}

/// What is not a number comes back as NaN, which the scene refuses with a message.
pub fn number_field(ui: &mut Ui, name: &str, current: f64, width: f32) -> Option<f64> {
    let typed = text_field(ui, &format!("{name} value"), &number(current), |field| {
        field.font(theme::mono(14.0)).desired_width(width).align(egui::Align2::RIGHT_CENTER)
    });
    typed.as_deref().map(typed_number)
}

/// A larger one that may be empty. `starts_typing` empties it and gives it this screen frame's keys.
pub fn optional_number_field(ui: &mut Ui, name: &str, current: Option<f64>, starts_typing: bool) -> Option<f64> {
    let name = format!("{name} value");
    if starts_typing {
        let id = ui.make_persistent_id(name.as_str());
        ui.data_mut(|data| data.insert_temp(id.with("draft"), String::new()));
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let typed = text_field(ui, &name, &current.map(number).unwrap_or_default(), |field| {
        field.font(theme::mono(17.0)).desired_width(110.0).hint_text("type it")
    });
    typed.filter(|text| !text.trim().is_empty()).as_deref().map(typed_number)
}

fn typed_number(text: &str) -> f64 {
    parse_number(text.replace(',', ".").trim_end().trim_end_matches("px")).unwrap_or(f64::NAN)
}
