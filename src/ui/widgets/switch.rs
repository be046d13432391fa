//! An on-off switch with its name beside it.

use egui::{Align2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};

/// Points.
pub const SWITCH_HEIGHT: f32 = 27.0;

/// The whole row takes the click. The knob's side shows the state, so colour does not carry it alone.
pub fn switch(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let palette = Palette::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), SWITCH_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), is_on, label));

    let track = Rect::from_center_size(rect.left_center() + vec2(18.0, 0.0), vec2(34.0, 19.0));
    let radius = track.height() / 2.0;
    let fill = if is_on { palette.ink(Ink::Good) } else { palette.muted.gamma_multiply(0.4) };
    let edge = if response.hovered() || response.has_focus() { Stroke::new(1.5, palette.text) } else { Stroke::NONE };
    let knob = pos2(if is_on { track.max.x - radius } else { track.min.x + radius }, track.center().y);
    let painter = ui.painter();
    painter.rect(track, radius, fill, edge, StrokeKind::Inside);
    painter.circle_filled(knob, radius - 2.5, palette.paper);
    let start = track.right_center() + vec2(10.0, 0.0);
    painter.text(start, Align2::LEFT_CENTER, label, TextSize::Body.regular(), palette.text);
    response
}
