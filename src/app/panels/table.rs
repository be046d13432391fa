//! The focused lane's trace, a row per frame. A click on a row goes there.

use egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::app::shared::Shared;
use crate::app::theme;
use crate::app::theme::TextSize;
use crate::app::widgets::{column, cut_top};
use crate::figure::Ink;
use crate::referee::Verdict;
use crate::scene::Quantity;
use crate::text::{Named, number};
use crate::workspace::Command;

const ROW_HEIGHT: f32 = 21.0;
const FRAME_WIDTH: f32 = 38.0;
/// For the verdict's sign and the scroll bar.
const END_WIDTH: f32 = 24.0;

#[derive(Default)]
pub struct TablePanel {
    /// The frame, last frame and height for which the table last scrolled itself.
    scrolled_for: Option<(u32, u32, u32)>,
}

impl TablePanel {
    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect) {
        let workspace = shared.workspace;
        let palette = shared.palette;
        let run = workspace.lanes().focused();
        let frame_width = FRAME_WIDTH.max(8.0 * run.last_frame().to_string().len() as f32);
        let left = room.min.x;
        let width = (room.width() - frame_width - END_WIDTH) / Quantity::ALL.len() as f32;
        // The headings shrink to fit a narrow column.
        let size = (width / 5.3).min(TextSize::Label.points());
        // Column 0 is the frame number.
        let cell = |ui: &Ui, row: Rect, column: usize, words: &str, font: FontId, color: Color32| {
            let right = pos2(left + frame_width + width * column as f32, row.center().y);
            ui.painter().text(right, Align2::RIGHT_CENTER, words, font, color);
        };

        let header = cut_top(&mut room, ROW_HEIGHT, 0.0);
        cell(ui, header, 0, "frame", theme::regular(size.min(TextSize::Note.points())), palette.muted);
        for (column, &quantity) in (1..).zip(Quantity::ALL) {
            cell(ui, header, column, quantity.name(), theme::mono(size), palette.ink(Ink::of(quantity)));
        }
        ui.painter().hline(header.x_range(), header.max.y, (1.0, palette.border));

        let mut ui = column(ui, "table", room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(offset) = self.offset_to_show(workspace.frame(), run.last_frame(), room.height()) {
            scroll = scroll.vertical_scroll_offset(offset);
        }
        scroll.show_rows(&mut ui, ROW_HEIGHT, run.last_frame() as usize + 1, |ui, rows| {
            for frame in rows.map(|row| row as u32) {
                let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Row for frame {frame}")));
                if frame == workspace.frame() || response.hovered() {
                    let fill = if frame == workspace.frame() { palette.lit } else { palette.control };
                    ui.painter().rect_filled(row, 4.0, fill);
                }
                if response.clicked() {
                    shared.send(Command::GoTo(frame));
                }
                let state = run.state(frame, workspace.view().sprite());
                let color = |ink| if frame > workspace.frame() { palette.muted } else { palette.ink(ink) };
                cell(ui, row, 0, &frame.to_string(), TextSize::Note.mono(), palette.muted);
                for (column, &quantity) in (1..).zip(Quantity::ALL) {
                    // In mid-frame, a value that the lines have not yet reached is left open.
                    let is_pending =
                        frame == workspace.frame() && workspace.body().value(quantity) != state.value(quantity);
                    let is_hidden = frame > workspace.horizon().max(workspace.frame());
                    let value = if is_hidden {
                        "?".to_owned()
                    } else if is_pending {
                        "…".to_owned()
                    } else {
                        number(state.value(quantity))
                    };
                    // Hack's characters are 0.6 of its size wide.
                    let fitting = (width - 4.0) / (0.61 * value.chars().count() as f32);
                    let font = theme::mono(fitting.min(TextSize::Label.points()).floor());
                    cell(ui, row, column, &value, font, color(Ink::of(quantity)));
                }
                let Some((sign, ink)) =
                    verdict_sign(state.ruling.verdict).filter(|_| !workspace.teaching().hidden().future)
                else {
                    continue;
                };
                let at = pos2(left + room.width() - END_WIDTH + 5.0, row.center().y);
                ui.painter().text(at, Align2::LEFT_CENTER, sign, TextSize::Tick.bold(), palette.ink(ink));
                response.on_hover_text(state.ruling.verdict.name());
            }
        });
    }

    /// Scrolls to the current row when that changes, and otherwise leaves scrolling to the user.
    fn offset_to_show(&mut self, frame: u32, last_frame: u32, height: f32) -> Option<f32> {
        let now = Some((frame, last_frame, height as u32));
        if self.scrolled_for == now {
            return None;
        }
        self.scrolled_for = now;
        let rows_in_view = (height / ROW_HEIGHT).floor();
        let centered = (frame as f32 - (rows_in_view / 2.0).floor()) * ROW_HEIGHT;
        let furthest = (last_frame + 1) as f32 * ROW_HEIGHT - height;
        Some(centered.min(furthest).max(0.0))
    }
}

pub fn verdict_sign(verdict: Verdict) -> Option<(&'static str, Ink)> {
    match verdict {
        Verdict::Clear => None,
        Verdict::Hit => Some(("✓", Ink::Good)),
        Verdict::Tunnelled | Verdict::Phantom => Some(("✗", Ink::Bad)),
        Verdict::Crushed | Verdict::StartedInside | Verdict::Clipped => Some(("⚠", Ink::Warning)),
    }
}
