//! Boxes to type text and numbers into.

use egui::text::CCursorRange;
use egui::{Response, Stroke, TextEdit, Ui};

use crate::app::theme::{Palette, TextSize};
use crate::text::{number, parse_number};

pub fn style_text_selection(ui: &mut Ui) {
    let palette = Palette::of(ui.ctx());
    ui.visuals_mut().selection =
        egui::style::Selection { bg_fill: palette.lit, stroke: Stroke::new(1.5, palette.text) };
}

/// Gives `field` the keys, unless another widget has them or is being pressed.
pub fn focus_unless_busy(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        field.request_focus();
    }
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
    let mut state = shown.inner.state;
    let response = shown.inner.response.response.accessible_name(name);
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
        field.font(TextSize::Label.mono()).desired_width(width).align(egui::Align2::RIGHT_CENTER)
    });
    typed.as_deref().map(typed_number)
}

/// A larger number field, which may be empty. `starts_typing` empties it and gives it this screen frame's keys.
pub fn optional_number_field(ui: &mut Ui, name: &str, current: Option<f64>, starts_typing: bool) -> Option<f64> {
    let name = format!("{name} value");
    if starts_typing {
        let id = ui.make_persistent_id(name.as_str());
        ui.data_mut(|data| data.insert_temp(id.with("draft"), String::new()));
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let typed = text_field(ui, &name, &current.map(number).unwrap_or_default(), |field| {
        field.font(TextSize::Prompt.mono()).desired_width(110.0).hint_text("type it")
    });
    typed.filter(|text| !text.trim().is_empty()).as_deref().map(typed_number)
}

fn typed_number(text: &str) -> f64 {
    parse_number(text.replace(',', ".").trim_end().trim_end_matches("px")).unwrap_or(f64::NAN)
}
