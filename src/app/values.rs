//! The live variables of the focused lane's sprite.

use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Panels, theme};
use crate::figure::Ink;
use crate::scene::Quantity;
use crate::text::{Named, number};

impl Panels<'_> {
    pub(super) fn values(&mut self, ui: &mut Ui, room: Rect, columns: usize) {
        let workspace = self.workspace;
        let state = workspace.focused().state(workspace.frame(), workspace.sprite());
        let quantity = |quantity: Quantity| (quantity.name(), number(state.value(quantity)), Ink::of(quantity));
        let values = [
            quantity(Quantity::ChangeX),
            quantity(Quantity::ChangeY),
            ("gravity", number(workspace.scene().gravity), Ink::Gravity),
            quantity(Quantity::CenterX),
            quantity(Quantity::CenterY),
            ("is_on_platform", state.on_platform.to_string(), Ink::Text),
        ];
        // The last column is wider, for the longest name.
        const EXTRA: f32 = 26.0;
        let size = vec2((room.width() - EXTRA) / columns as f32, room.height() / (values.len() / columns) as f32);
        let (name_size, value_size) = if columns == values.len() { (14.0, 19.0) } else { (13.0, 16.0) };
        for (index, (name, value, ink)) in values.into_iter().enumerate() {
            let cell =
                Rect::from_min_size(room.min + size * vec2((index % columns) as f32, (index / columns) as f32), size);
            let response = ui.interact(cell, Id::unique(("value", name)), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} = {value}")));
            if response.hovered() && ink != Ink::Text {
                self.hovered = Some(ink);
            }
            if workspace.highlight() == Some(ink) {
                ui.painter().rect_filled(cell.translate(vec2(-5.0, 0.0)), 5.0, self.palette.lit);
            }
            let color = self.palette.ink(ink);
            let name_color = if ink == Ink::Text { self.palette.muted } else { color };
            ui.painter().text(
                cell.left_top() + vec2(0.0, 1.0),
                Align2::LEFT_TOP,
                name,
                theme::mono(name_size),
                name_color,
            );
            ui.painter().text(
                cell.left_top() + vec2(0.0, name_size + 3.0),
                Align2::LEFT_TOP,
                value,
                theme::bold(value_size),
                color,
            );
        }
    }
}
