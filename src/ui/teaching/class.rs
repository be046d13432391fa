//! A class's marks, as a grid of students against checks and questions. A click on a cell opens that student's code.

use egui::{Align, Button, Label, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

use crate::base::text::Named;
use crate::lesson::class::{Grade, Student};
use crate::picture::Ink;
use crate::ui::actions::Action;
use crate::ui::files::FileRequest;
use crate::ui::panels::banners;
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::{card, column, link_button, quiet, row, text, with_code};
use crate::workspace::{ClassCommand, OpenClass};

// Points.
const NAME_WIDTH: f32 = 190.0;
const SCORE_WIDTH: f32 = 70.0;
const LEAST_CELL_WIDTH: f32 = 76.0;
const MOST_CELL_WIDTH: f32 = 130.0;
const ROW_HEIGHT: f32 = 24.0;
const HEADING_HEIGHT: f32 = 56.0;
const SCROLL_BAR_ROOM: f32 = 12.0;

struct Grid<'a> {
    class: &'a OpenClass,
    /// Their places in the lesson, from the left.
    columns: Vec<usize>,
    cell_width: f32,
    hides_names: bool,
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, class: &OpenClass) {
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let inside = card(ui, ui.available_rect_before_wrap());
        let ui = &mut column(ui, "class", inside);
        title(shared, ui, class);
        // Rows and columns would change places with every mark.
        if !class.marks.is_complete() {
            return;
        }
        let columns = class.marks.hardest_first();
        let share = (ui.available_width() - NAME_WIDTH - SCORE_WIDTH - SCROLL_BAR_ROOM) / columns.len() as f32;
        let cell_width = share.clamp(LEAST_CELL_WIDTH, MOST_CELL_WIDTH);
        Grid { class, columns, cell_width, hides_names: class.hides_names(shared.viewer) }.show(shared, ui);
    });
}

/// Above any other screen of a lesson that has a class.
pub fn way_back(shared: &mut Shared<'_>, ui: &mut Ui) {
    layout::strip(ui, |ui| {
        if ui.add(link_button(shared.palette, "← Back to the class")).clicked() {
            shared.send(ClassCommand::ShowGrid);
        }
    });
}

fn title(shared: &mut Shared<'_>, ui: &mut Ui, class: &OpenClass) {
    let (palette, mut hides_names) = (shared.palette, class.hides_names(shared.viewer));
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(class.marks.is_complete(), Button::new("Save as CSV…")).clicked() {
            shared.request_file(FileRequest::ExportMarks);
        }
        if ui.button("Close the marks").clicked() {
            shared.send(ClassCommand::Close);
        }
        if shared.viewer.view().is_presenting() {
            shared.action_button(ui, Action::Present, Button::new("Stop presenting"));
        } else if ui.checkbox(&mut hides_names, "Hide names").changed() {
            shared.send(ClassCommand::HideNames(hides_names));
        }
        ui.add_space(GAP);
        ui.label(text(class.marks.tally(), TextSize::Title.bold(), palette.text));
    });
    if let Some(note) = class.marks.note().filter(|_| !hides_names) {
        ui.label(text(note, TextSize::Label.regular(), palette.muted));
    }
}

impl Grid<'_> {
    fn show(&self, shared: &mut Shared<'_>, ui: &mut Ui) {
        let rows = self.class.rows();
        let width = NAME_WIDTH + SCORE_WIDTH + self.cell_width * self.columns.len() as f32;
        ScrollArea::horizontal().id_salt("columns").auto_shrink(false).show(ui, |ui| {
            ui.set_min_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = 0.0;
            let (_, heading) = ui.allocate_space(vec2(width, HEADING_HEIGHT));
            self.headings(shared, ui, heading);
            ScrollArea::vertical().id_salt("rows").auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                rows.len(),
                |ui, shown| {
                    for number in shown {
                        let (_, room) = ui.allocate_space(vec2(width, ROW_HEIGHT));
                        ui.painter().hline(room.x_range(), room.min.y, (1.0, shared.palette.border));
                        let (place, student) = rows[number];
                        let name =
                            if self.hides_names { format!("Student {}", number + 1) } else { student.name.clone() };
                        self.student(shared, &mut row(ui, &format!("row {place}"), room), place, student, &name);
                    }
                },
            );
        });
    }

    /// `at` counts the columns from the left.
    fn cell(&self, row: Rect, at: usize) -> Rect {
        let left = row.min.x + NAME_WIDTH + SCORE_WIDTH + at as f32 * self.cell_width;
        Rect::from_x_y_ranges(left..=left + self.cell_width, row.y_range()).shrink(1.5)
    }

    fn headings(&self, shared: &Shared<'_>, ui: &mut Ui, room: Rect) {
        let (palette, marks) = (shared.palette, &self.class.marks);
        for (at, &place) in self.columns.iter().enumerate() {
            let (column, failures, cell) = (&marks.columns()[place], marks.failures(place), self.cell(room, at));
            let ui =
                &mut ui.new_child(UiBuilder::new().id_salt(at).max_rect(cell).layout(Layout::bottom_up(Align::Center)));
            let ink = if failures > 0 { Ink::Bad } else { Ink::Muted };
            let count = format!("{failures} {}", if column.check.is_some() { "failed" } else { "wrong" });
            ui.label(text(count, TextSize::Note.regular(), palette.ink(ink)));
            let mut name = with_code(&column.name, TextSize::Note.bold(), palette.text);
            (name.wrap.max_width, name.wrap.max_rows, name.halign) = (cell.width(), 2, Align::Center);
            ui.add(Label::new(ui.painter().layout_job(name)));
        }
    }

    fn student(&self, shared: &mut Shared<'_>, ui: &mut Ui, place: usize, student: &Student, name: &str) {
        let (palette, room) = (shared.palette, ui.max_rect());
        let reason = student.reason.as_ref().map(|reason| reason.sentence(!self.hides_names));
        let label = Label::new(text(name, TextSize::Label.regular(), palette.text)).truncate();
        let label = row(ui, "name", room.with_max_x(room.min.x + NAME_WIDTH - GAP)).add(label);
        if !self.hides_names {
            label.on_hover_text(&student.path);
        }
        let (score, ink) = match reason {
            Some(_) => ("Not run".to_owned(), Ink::Warning),
            None => (format!("{} of {}", student.score(), self.columns.len()), Ink::Text),
        };
        row(ui, "score", room.with_min_x(room.min.x + NAME_WIDTH)).label(text(
            score,
            TextSize::Label.bold(),
            palette.ink(ink),
        ));

        // Where the cells have little to say, the reason takes their place.
        let ungraded = student.marks.iter().filter(|mark| matches!(mark.grade, Grade::NotRun | Grade::Unanswered));
        let says_little =
            2 * ungraded.count() > student.marks.len() && !student.marks.iter().any(|mark| mark.grade.is_bad());
        if let Some(reason) = reason.as_ref().filter(|_| says_little) {
            let words = text(reason.replace('`', ""), TextSize::Label.regular(), palette.muted);
            let ui = &mut row(ui, "reason", room.with_min_x(self.cell(room, 0).min.x));
            let mut marks = self.class.marks.columns().iter().zip(&student.marks);
            match marks.position(|(column, mark)| mark.grade == Grade::NotRun && student.code[column.step].is_some()) {
                Some(column) if ui.add(quiet(words.clone()).truncate()).clicked() => {
                    shared.send(ClassCommand::Visit { student: place, column });
                }
                Some(_) => {}
                None => drop(ui.add(Label::new(words).truncate())),
            }
            return;
        }
        for (at, &column) in self.columns.iter().enumerate() {
            let mark = &student.marks[column];
            let (sign, ink) = match mark.grade {
                Grade::Passed | Grade::Right => ("✓", Ink::Good),
                Grade::Failed | Grade::Wrong => ("✗", Ink::Bad),
                Grade::NotRun => ("not run", Ink::Warning),
                Grade::Unanswered => ("•", Ink::Muted),
            };
            let button = quiet(text(sign, TextSize::Label.bold(), palette.ink(ink)));
            let button = match mark.grade.is_bad() {
                true => button.frame_when_inactive(true).fill(palette.ink(ink).gamma_multiply(0.18)),
                false => button,
            };
            let about = format!("{name}, {}: {}", self.class.marks.columns()[column].name, mark.grade.name());
            let detail = reason.as_ref().filter(|_| mark.grade == Grade::NotRun).unwrap_or(&mark.note);
            let help = format!("{about}\n{}", detail.replace('`', ""));
            if ui.place(self.cell(room, at), button).on_hover_text(help.trim_end()).accessible_name(about).clicked() {
                shared.send(ClassCommand::Visit { student: place, column });
            }
        }
    }
}
