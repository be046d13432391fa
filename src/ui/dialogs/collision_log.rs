//! The collision log, in a window of its own. A click on a row goes there.

use egui::{Align2, Context, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, Window, pos2, vec2};

use crate::base::text::{Named, count, number, one_line};
use crate::picture::Ink;
use crate::run::analysis::LogEntry;
use crate::ui::files::FileRequest;
use crate::ui::panels::table::verdict_sign;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::dialog_width;
use crate::workspace::{Command, ViewChange};

const ROW_HEIGHT: f32 = 22.0;
/// Each heading, and where its column starts.
const COLUMNS: [(&str, f32); 6] =
    [("frame", 6.0), ("dt", 62.0), ("method", 102.0), ("pair", 186.0), ("time", 380.0), ("verdict", 436.0)];
const WIDTH: f32 = 550.0;

pub fn show(shared: &mut Shared<'_>, ctx: &Context) {
    let Some(log) = shared.viewer.log() else {
        return;
    };
    let mut is_open = true;
    let width = dialog_width(ctx, WIDTH);
    // In a narrow window the timeline is a row above the buttons.
    let corner = ctx.content_rect().right_bottom() - vec2(16.0, if width < WIDTH { 130.0 } else { 80.0 });
    let window = Window::new("Collision log").open(&mut is_open).collapsible(false).resizable(false);
    window.default_width(width).pivot(Align2::RIGHT_BOTTOM).default_pos(corner).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::horizontal().show(ui, |ui| table(shared, ui, log));
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            if ui.button("Save as CSV…").clicked() {
                shared.request_file(FileRequest::ExportLog);
            }
            ui.weak(format!("{}. Standing still on a floor is left out.", count(log.len(), "event")));
        });
    });
    if !is_open {
        shared.send(Command::View(ViewChange::ShowLog(false)));
    }
}

fn table(shared: &mut Shared<'_>, ui: &mut Ui, log: &[LogEntry]) {
    let (heading, _) = ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT), Sense::hover());
    log_cells(shared, ui, heading, COLUMNS.map(|(name, _)| name.to_owned()), Ink::Muted, Ink::Muted);
    let scroll =
        ScrollArea::vertical().max_height(9.0 * ROW_HEIGHT).stick_to_bottom(shared.viewer.timeline().is_steering());
    scroll.show_rows(ui, ROW_HEIGHT, log.len(), |ui, rows| {
        for entry in &log[rows] {
            log_row(shared, ui, entry);
        }
    });
}

fn log_row(shared: &mut Shared<'_>, ui: &mut Ui, entry: &LogEntry) {
    let scene = shared.viewer.scene();
    let [sprite, other] = [&scene.sprites[entry.sprite].name, scene.name(entry.with)].map(|name| one_line(name, 13));
    let cells = [
        entry.frame.to_string(),
        number(scene.dt_at(entry.frame)),
        format!("{}{}", entry.lane.method.name(), if entry.lane.mistakes().next().is_some() { " ✗" } else { "" }),
        format!("{sprite}, {other}"),
        entry.time.map_or("–".to_owned(), number),
        entry.verdict.name().to_owned(),
    ];
    let (row, response) = ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, cells.join(" | ")));
    let is_here = entry.frame == shared.viewer.frame();
    if is_here || response.hovered() || response.has_focus() {
        let fill = if is_here && !response.has_focus() { shared.palette.lit } else { shared.palette.control };
        ui.painter().rect_filled(row, 4.0, fill);
    }
    if response.clicked() {
        shared.send_all([Command::Focus(entry.run), Command::SelectSprite(entry.sprite), Command::GoTo(entry.frame)]);
    }
    log_cells(shared, ui, row, cells, Ink::Text, verdict_sign(entry.verdict).map_or(Ink::Muted, |(_, ink)| ink));
}

fn log_cells(shared: &Shared<'_>, ui: &Ui, row: Rect, cells: [String; 6], ink: Ink, verdict_ink: Ink) {
    for ((heading, left), words) in COLUMNS.into_iter().zip(cells) {
        let color = shared.palette.ink(if heading == "verdict" { verdict_ink } else { ink });
        ui.painter().text(
            pos2(row.min.x + left, row.center().y),
            Align2::LEFT_CENTER,
            words,
            TextSize::Label.regular(),
            color,
        );
    }
}
