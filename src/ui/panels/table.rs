//! The focused lane's trace, a row per frame. A click on a row goes there.

use egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::base::text::{Named, number, plain_number};
use crate::picture::Ink;
use crate::run::referee::Verdict;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{column, cut_top, text_width};
use crate::workspace::Command;

const ROW_HEIGHT: f32 = 21.0;
const COLUMN_GAP: f32 = 3.0;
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
        let viewer = shared.viewer;
        let palette = shared.palette;
        let run = viewer.lanes().focused();
        let frame_width = FRAME_WIDTH.max(8.0 * (viewer.first_number() + run.last_frame()).to_string().len() as f32);
        let left = room.min.x;
        let quantities = viewer.relevance().quantities();
        let width = (room.width() - frame_width - END_WIDTH) / quantities.len() as f32;
        // Column 0 is the frame number.
        let cell = |ui: &Ui, row: Rect, column: usize, words: &str, font: FontId, color: Color32| {
            let right = pos2(left + frame_width + width * column as f32, row.center().y);
            ui.painter().text(right, Align2::RIGHT_CENTER, words, font, color);
        };

        let header = cut_top(&mut room, ROW_HEIGHT, 0.0);
        cell(ui, header, 0, "frame", TextSize::Note.regular(), palette.muted);
        for (column, &quantity) in (1..).zip(&quantities) {
            cell(
                ui,
                header,
                column,
                quantity.name(),
                fitting_font(ui, quantity.name(), width),
                palette.ink(Ink::of(quantity)),
            );
        }
        ui.painter().hline(header.x_range(), header.max.y, (1.0, palette.border));

        let mut ui = column(ui, "table", room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if let Some(offset) = self.offset_to_show(viewer.frame(), run.last_frame(), room.height()) {
            scroll = scroll.vertical_scroll_offset(offset);
        }
        scroll.show_rows(&mut ui, ROW_HEIGHT, run.last_frame() as usize + 1, |ui, rows| {
            for frame in rows.map(|row| row as u32) {
                let numbered = viewer.first_number() + frame;
                let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Row for frame {numbered}")));
                if frame == viewer.frame() || response.hovered() {
                    let fill = if frame == viewer.frame() { palette.lit } else { palette.control };
                    ui.painter().rect_filled(row, 4.0, fill);
                }
                if response.clicked() {
                    shared.send(Command::GoTo(frame));
                }
                let state = run.state(frame, viewer.view().sprite());
                let color = |ink| if frame > viewer.frame() { palette.muted } else { palette.ink(ink) };
                cell(ui, row, 0, &numbered.to_string(), TextSize::Note.mono(), palette.muted);
                for (column, &quantity) in (1..).zip(&quantities) {
                    // In mid-frame, a value that the lines have not yet reached is left open.
                    let is_pending = frame == viewer.frame() && viewer.body().value(quantity) != state.value(quantity);
                    let is_hidden = frame > viewer.horizon().max(viewer.frame());
                    let value = if is_hidden {
                        "?".to_owned()
                    } else if is_pending {
                        "…".to_owned()
                    } else {
                        fitting_number(ui, state.value(quantity), width)
                    };
                    let font = fitting_font(ui, &value, width);
                    cell(ui, row, column, &value, font, color(Ink::of(quantity)));
                }
                let Some((sign, ink)) = verdict_sign(state.ruling.verdict).filter(|_| !viewer.hidden().future) else {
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

/// The widest of the table's fonts in which these words fit a column.
fn fitting_font(ui: &Ui, words: &str, width: f32) -> FontId {
    let fits = |font: &FontId| text_width(ui, words, font.clone()) <= width - COLUMN_GAP;
    [TextSize::Label.mono(), TextSize::Note.mono()].into_iter().find(fits).unwrap_or(TextSize::Note.regular())
}

/// A number too long for its column is rounded, and marked as such, rather than set too small to read.
fn fitting_number(ui: &Ui, value: f64, width: f32) -> String {
    let rounded = [2, 1, 0].into_iter().map(|places| format!("≈{}", plain_number(value, places).replace('-', "−")));
    let fits = |words: &String| text_width(ui, words, TextSize::Note.regular()) <= width - COLUMN_GAP;
    std::iter::once(number(value)).chain(rounded).find(fits).unwrap_or_else(|| format!("{value:.0e}").replace('-', "−"))
}

pub fn verdict_sign(verdict: Verdict) -> Option<(&'static str, Ink)> {
    match verdict {
        Verdict::Clear => None,
        Verdict::Hit => Some(("✓", Ink::Good)),
        Verdict::Tunnelled | Verdict::Phantom => Some(("✗", Ink::Bad)),
        Verdict::Crushed | Verdict::StartedInside | Verdict::Clipped => Some(("⚠", Ink::Warning)),
    }
}
