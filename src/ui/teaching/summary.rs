//! The end of a lesson: every question with its first answer. A click on one goes back to it.

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, ScrollArea, Ui, vec2};

use crate::base::text::Named;
use crate::lesson::hand_in::FirstTry;
use crate::picture::Ink;
use crate::ui::actions::Action;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, Palette, TextSize};
use crate::ui::widgets::main_button;
use crate::workspace::{LessonCommand, Summary, SummaryRow};

/// Points.
const LEAST_COLUMN_WIDTH: f32 = 420.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, summary: &Summary) {
    let palette = shared.palette;
    if !shared.viewer.view().is_presenting() {
        shared.action_button(ui, Action::HandIn, main_button(palette, Action::HandIn.name()));
        ui.add_space(GAP / 2.0);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let count = if ui.available_width() >= 2.0 * LEAST_COLUMN_WIDTH { 2 } else { 1 };
        ui.columns(count, |columns| {
            for (ui, rows) in columns.iter_mut().zip(summary.rows.chunks(summary.rows.len().div_ceil(count))) {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding = vec2(6.0, 4.0);
                for row in rows {
                    if ui
                        .add(
                            Button::new(row_text(palette, row, summary.has_answers()))
                                .frame_when_inactive(false)
                                .wrap(),
                        )
                        .clicked()
                    {
                        shared.send(LessonCommand::GoToStep(row.step));
                    }
                }
            }
        });
    });
}

fn row_text(palette: Palette, row: &SummaryRow, has_answers: bool) -> LayoutJob {
    // A cross straight before a number would read as "times".
    let (ink, answer) = match row.first.first_try {
        FirstTry::Right => (Ink::Good, format!("✓ right: {}", row.first.answer)),
        FirstTry::Wrong => (Ink::Bad, format!("✗ wrong: {}", row.first.answer)),
        _ if !has_answers => (Ink::Muted, String::new()),
        other => (Ink::Muted, other.name().to_owned()),
    };
    let mut job = LayoutJob::default();
    let title = format!("{}. {}  ", row.step + 1, row.first.title);
    job.append(&title, 0.0, TextFormat::simple(TextSize::Body.bold(), palette.text));
    job.append(&answer, 0.0, TextFormat::simple(TextSize::Body.bold(), palette.ink(ink)));
    job.append(&format!("\n{}", row.ask), 0.0, TextFormat::simple(TextSize::Label.regular(), palette.muted));
    job
}
