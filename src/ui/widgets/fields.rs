//! Boxes to type text into.

use egui::text::CCursorRange;
use egui::{Response, Stroke, TextEdit, Ui};

use crate::ui::theme::Palette;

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
    // Not `response.has_focus()`, which would drop the draft while another window is in front.
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(draft_id, draft.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (response.lost_focus() && draft != current && !is_cancelled).then_some(draft)
}
