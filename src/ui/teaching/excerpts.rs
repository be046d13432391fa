//! The few lines of code that a lesson's step is about, as large as they fit.

use egui::{Color32, Frame, Label, Margin, Rect, ScrollArea, Ui};

use crate::code::Excerpt;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE, TextSize};
use crate::ui::widgets::editor::{CHARACTER_WIDTH, ROW_HEIGHT, colored};
use crate::ui::widgets::{column, text};

/// Points, with the gap above it.
const CAPTION_HEIGHT: f32 = 32.0;
const MARGIN: Margin = Margin::symmetric(4, 1);

/// For the largest type.
pub fn wanted_width(excerpts: &[Excerpt]) -> f32 {
    columns(excerpts) * CHARACTER_WIDTH * TAUGHT_FORMULA_SIZE + MARGIN.sum().x
}

pub fn least_height(excerpts: &[Excerpt]) -> f32 {
    spare_height(excerpts) + rows(excerpts) * ROW_HEIGHT * TextSize::Body.points()
}

pub fn show(shared: &Shared<'_>, ui: &mut Ui, room: Rect, excerpts: &[Excerpt]) {
    let palette = shared.palette;
    let by_width = (room.width() - MARGIN.sum().x) / (columns(excerpts) * CHARACTER_WIDTH);
    let by_height = (room.height() - spare_height(excerpts)) / (rows(excerpts) * ROW_HEIGHT);
    let size = by_width.min(by_height).floor().clamp(SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut column(ui, "excerpts", room), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for excerpt in excerpts {
            if !excerpt.caption.is_empty() {
                ui.add_space(GAP);
                ui.label(text(&excerpt.caption, TextSize::Title.bold(), palette.text));
            }
            for row in &excerpt.rows {
                let fill = if row.is_marked { palette.lit } else { Color32::TRANSPARENT };
                Frame::new().fill(fill).inner_margin(MARGIN).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.add(Label::new(colored(&row.text, shared.viewer.view().language(), size, palette)).wrap());
                });
            }
        }
    });
}

/// Characters in the longest row, and one to spare.
fn columns(excerpts: &[Excerpt]) -> f32 {
    excerpts.iter().flat_map(|excerpt| &excerpt.rows).map(|row| row.text.len()).max().unwrap_or(0) as f32 + 1.0
}

fn rows(excerpts: &[Excerpt]) -> f32 {
    excerpts.iter().map(|excerpt| excerpt.rows.len()).sum::<usize>() as f32
}

/// All that is not type.
fn spare_height(excerpts: &[Excerpt]) -> f32 {
    let captions = excerpts.iter().filter(|excerpt| !excerpt.caption.is_empty()).count();
    captions as f32 * CAPTION_HEIGHT + rows(excerpts) * MARGIN.sum().y
}
