//! The presenter's black screen.

use egui::{Color32, Event, Ui};

/// Returns whether it stays blank. Any key or click brings the screen back, and does nothing else.
pub fn show(ui: &Ui) -> bool {
    ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, Color32::BLACK);
    let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, repeat: false, .. });
    let is_woken = ui.input(|input| input.pointer.any_click() || input.events.iter().any(is_press));
    if is_woken {
        ui.ctx().request_repaint();
    }
    !is_woken
}
