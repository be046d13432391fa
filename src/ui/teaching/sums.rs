//! A jump or a fall worked as on a blackboard: for each frame, the sum for `change_y` and then that for `center_y`.

use egui::text::{LayoutJob, TextFormat};
use egui::{Label, Rect, ScrollArea, Sense, Ui, vec2};

use crate::base::text::{Named, number};
use crate::picture::Ink;
use crate::scene::Quantity;
use crate::ui::screens::layout::is_narrow;
use crate::ui::shared::Shared;
use crate::ui::theme::{SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE, TextSize};
use crate::ui::widgets::{column, cut_top, row, text};
use crate::workspace::{OpenLesson, Sum};

const QUANTITIES: [Quantity; 2] = [Quantity::ChangeY, Quantity::CenterY];
/// Points.
const FRAME_WIDTH: f32 = 54.0;
const HEADING_HEIGHT: f32 = 26.0;
const LEAST_ROW_HEIGHT: f32 = 22.0;
const MOST_ROW_HEIGHT: f32 = 46.0;
/// A sum such as `100 + (−8) = 92` is this many times as wide as its type is tall.
const SUM_WIDTH: f32 = 9.2;

pub fn least_height(open: &OpenLesson) -> f32 {
    HEADING_HEIGHT + LEAST_ROW_HEIGHT * (open.card().to + 1).min(10) as f32
}

pub fn show(shared: &Shared<'_>, ui: &mut Ui, mut room: Rect, open: &OpenLesson) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    let width = (room.width() - FRAME_WIDTH) / 2.0;
    let cell = |line: Rect, index: usize| {
        Rect::from_min_size(line.min + vec2(FRAME_WIDTH + width * index as f32, 0.0), vec2(width, line.height()))
    };
    let heading = cut_top(&mut room, HEADING_HEIGHT, 0.0);
    row(ui, "frame", heading).label(text("frame", TextSize::Label.regular(), palette.muted));
    for (index, quantity) in QUANTITIES.into_iter().enumerate() {
        let name = text(quantity.name(), TextSize::Lead.mono(), palette.ink(Ink::of(quantity)));
        row(ui, quantity.name(), cell(heading, index)).label(name);
    }
    ui.painter().hline(heading.x_range(), heading.max.y, (1.0, palette.border));

    let count = open.card().to.min(viewer.last_frame()) as usize + 1;
    let height = (room.height() / count as f32).floor().clamp(LEAST_ROW_HEIGHT, MOST_ROW_HEIGHT);
    let size = (width / SUM_WIDTH).min(height * 0.7).floor().clamp(SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE);
    // Sums are counted from frame 0's `change_y`.
    let latest = match open.open_question() {
        Some(_) => 2 * open.step().frame + 1 + open.sums_shown(),
        None => 2 * viewer.frame() + 1,
    };
    let known = if open.open_question().is_some() { latest } else { u32::MAX };
    let mut ui = column(ui, "sums", room);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let id = ui.scope_id().with("scrolled for");
    let is_new = ui.data(|data| data.get_temp(id)) != Some(latest);
    let bottom_of_latest = (latest / 2 + 1) as f32 * height;
    if is_new {
        ui.data_mut(|data| data.insert_temp(id, latest));
        scroll = scroll.vertical_scroll_offset((bottom_of_latest - room.height()).max(0.0));
    }
    scroll.show_rows(&mut ui, height, count, |ui, frames| {
        for frame in frames.map(|frame| frame as u32) {
            let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let mut ui = column(ui, &frame.to_string(), line);
            row(&mut ui, "frame", line).label(text(frame.to_string(), TextSize::Fitted(size).regular(), palette.muted));
            for (index, sum) in Sum::of_frame(viewer, frame).into_iter().enumerate() {
                let (place, cell) = (2 * frame + index as u32, cell(line, index));
                if place == latest {
                    ui.painter().rect_filled(cell.translate(vec2(-6.0, 0.0)).shrink(1.0), 5.0, palette.lit);
                }
                let words = sum_text(shared, (place <= known).then_some(sum), QUANTITIES[index], size);
                row(&mut ui, QUANTITIES[index].name(), cell).add(Label::new(words).truncate());
            }
        }
    });
    // On a phone the page scrolls too, and the sum that a press has just given must be in sight.
    if is_new && is_narrow(ui.ctx()) && open.sums_shown() > 0 {
        let bottom = room.min.y + bottom_of_latest.min(room.height());
        ui.scroll_to_rect(Rect::from_x_y_ranges(room.x_range(), bottom - height..=bottom + height / 2.0), None);
    }
}

/// `None` is a sum that is still to come.
fn sum_text(shared: &Shared<'_>, sum: Option<Sum>, quantity: Quantity, size: f32) -> LayoutJob {
    let (mut job, palette) = (LayoutJob::default(), shared.palette);
    let Some(Sum { terms, result }) = sum else {
        job.append("?", 0.0, TextFormat::simple(TextSize::Fitted(size).regular(), palette.muted));
        return job;
    };
    if let Some([before, added]) = terms {
        let added = if added < 0.0 { format!("({})", number(added)) } else { number(added) };
        job.append(
            &format!("{} + {added} = ", number(before)),
            0.0,
            TextFormat::simple(TextSize::Fitted(size).regular(), palette.text),
        );
    }
    job.append(&number(result), 0.0, TextFormat::simple(TextSize::Fitted(size).bold(), palette.ink(Ink::of(quantity))));
    job
}
