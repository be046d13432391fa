//! The live variables of the focused lane's sprite.

use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Panels, theme};
use crate::figure::Ink;
use crate::scene::Quantity;
use crate::text::{Named, number, one_line};

impl Panels<'_> {
    /// Whose values they are, where there is any doubt.
    pub(super) fn subject_name(&self) -> Option<String> {
        let sprites = &self.workspace.scene().sprites;
        (sprites.len() > 1).then(|| one_line(&sprites[self.workspace.sprite()].name, 12))
    }

    pub(super) fn values(&mut self, ui: &mut Ui, room: Rect, columns: usize) {
        let workspace = self.workspace;
        let (body, scene) = (workspace.body(), workspace.scene());
        // In mid-frame it is what the code would be told, which is from before the move.
        let on_platform = workspace
            .focused()
            .state(workspace.frame() - u32::from(workspace.is_mid_frame()), workspace.sprite())
            .on_platform;
        let quantity = |quantity: Quantity| {
            let before = workspace.steps_so_far().last().map(|step| step.before.value(quantity));
            (
                quantity.name(),
                number(body.value(quantity)),
                Ink::of(quantity),
                before.is_some_and(|before| before != body.value(quantity)),
            )
        };
        let falls = scene.sprites[workspace.sprite()].falls || scene.settings.gravity == 0.0;
        let values = [
            quantity(Quantity::ChangeX),
            quantity(Quantity::ChangeY),
            ("gravity", if falls { number(scene.settings.gravity) } else { "off".to_owned() }, Ink::Gravity, false),
            quantity(Quantity::CenterX),
            quantity(Quantity::CenterY),
            ("is_on_platform", on_platform.to_string(), Ink::Text, false),
        ];
        // The last column is wider, for the longest name.
        const EXTRA: f32 = 26.0;
        let size = vec2((room.width() - EXTRA) / columns as f32, room.height() / (values.len() / columns) as f32);
        let (name_size, value_size) = if columns == values.len() { (14.0, 19.0) } else { (13.0, 16.0) };
        for (index, (name, value, ink, has_changed)) in values.into_iter().enumerate() {
            let cell =
                Rect::from_min_size(room.min + size * vec2((index % columns) as f32, (index / columns) as f32), size);
            let response = ui.interact(cell, Id::unique(("value", name)), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} = {value}")));
            if response.hovered() && ink != Ink::Text {
                self.hovered = Some(ink);
            }
            if has_changed || workspace.highlight() == Some(ink) {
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
