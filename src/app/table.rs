//! The focused lane's trace, a row per frame. A click on a row goes there.

use egui::{Align2, Color32, FontId, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use super::log::verdict_sign;
use super::widgets::{column, cut_top};
use super::{Panels, theme};
use crate::figure::Ink;
use crate::scene::Quantity;
use crate::text::{Named, number};
use crate::workspace::Command;

const ROW_HEIGHT: f32 = 21.0;
const FRAME_WIDTH: f32 = 38.0;
/// For the verdict's sign and the scroll bar.
const END_WIDTH: f32 = 24.0;

impl Panels<'_> {
    pub(super) fn table(&mut self, ui: &mut Ui, mut room: Rect) {
        let (workspace, palette) = (self.workspace, self.palette);
        let run = workspace.focused();
        let frame_width = FRAME_WIDTH.max(8.0 * run.last_frame().to_string().len() as f32);
        let (left, width) = (room.min.x, (room.width() - frame_width - END_WIDTH) / Quantity::ALL.len() as f32);
        let size = (width / 5.3).min(14.0);
        // Column 0 is the frame number.
        let cell = |ui: &Ui, row: Rect, column: usize, words: &str, font: FontId, color: Color32| {
            let right = pos2(left + frame_width + width * column as f32, row.center().y);
            ui.painter().text(right, Align2::RIGHT_CENTER, words, font, color);
        };

        let header = cut_top(&mut room, ROW_HEIGHT, 0.0);
        cell(ui, header, 0, "frame", theme::regular(size.min(13.0)), palette.muted);
        for (column, &quantity) in (1..).zip(Quantity::ALL) {
            cell(ui, header, column, quantity.name(), theme::mono(size), palette.ink(Ink::of(quantity)));
        }
        ui.painter().hline(header.x_range(), header.max.y, (1.0, palette.border));

        let mut ui = column(ui, "table", room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(offset) = offset_to_show(&ui, workspace.frame(), run.last_frame(), room.height()) {
            scroll = scroll.vertical_scroll_offset(offset);
        }
        scroll.show_rows(&mut ui, ROW_HEIGHT, run.last_frame() as usize + 1, |ui, rows| {
            for frame in rows.map(|row| row as u32) {
                let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Row for frame {frame}")));
                if frame == workspace.frame() || response.hovered() {
                    ui.painter().rect_filled(
                        row,
                        4.0,
                        if frame == workspace.frame() { palette.lit } else { palette.control },
                    );
                }
                if response.clicked() {
                    self.send(Command::GoTo(frame));
                }
                let state = run.state(frame, workspace.sprite());
                let color = |ink| if frame > workspace.frame() { palette.muted } else { palette.ink(ink) };
                cell(ui, row, 0, &frame.to_string(), theme::mono(13.0), palette.muted);
                for (column, &quantity) in (1..).zip(Quantity::ALL) {
                    // In mid-frame, a value that the lines have not yet reached is left open.
                    let is_pending =
                        frame == workspace.frame() && workspace.body().value(quantity) != state.value(quantity);
                    let value = match frame > workspace.horizon().max(workspace.frame()) {
                        true => "?".to_owned(),
                        false if is_pending => "…".to_owned(),
                        false => number(state.value(quantity)),
                    };
                    // Hack's characters are 0.6 of its size wide.
                    let fitting = (width - 4.0) / (0.61 * value.chars().count() as f32);
                    cell(ui, row, column, &value, theme::mono(fitting.min(14.0).floor()), color(Ink::of(quantity)));
                }
                let Some((sign, ink)) = verdict_sign(state.ruling.verdict).filter(|_| !workspace.hides_future()) else {
                    continue;
                };
                let at = pos2(left + room.width() - END_WIDTH + 5.0, row.center().y);
                ui.painter().text(at, Align2::LEFT_CENTER, sign, theme::bold(12.0), palette.ink(ink));
                response.on_hover_text(state.ruling.verdict.name());
            }
        });
    }
}

/// Scrolls to the current row when that changes, and otherwise leaves scrolling to the user.
fn offset_to_show(ui: &Ui, frame: u32, last_frame: u32, height: f32) -> Option<f32> {
    let id = Id::unique("table shown");
    let now = (frame, last_frame, height as u32);
    let changed = ui.data(|data| data.get_temp(id)) != Some(now);
    ui.data_mut(|data| data.insert_temp(id, now));
    let rows_in_view = (height / ROW_HEIGHT).floor();
    let centered = (frame as f32 - (rows_in_view / 2.0).floor()) * ROW_HEIGHT;
    changed.then_some(centered.min((last_frame + 1) as f32 * ROW_HEIGHT - height).max(0.0))
}
