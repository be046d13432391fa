//! Choosing a lesson, and a step within it.

use egui::{Button, Frame, Label, Popup, ScrollArea, Ui, vec2};

use crate::app::files::FileRequest;
use crate::app::preferences::{LessonProgress, Preferences};
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{chevron, quiet, text};
use crate::import::Opened;
use crate::lesson::{self, Lesson};
use crate::link::Moment;
use crate::workspace::{Command, OpenLesson};

pub fn lessons(shared: &mut Shared<'_>, ui: &mut Ui, preferences: &Preferences) {
    let button = ui.add(quiet("Lessons").right_text(chevron(shared.palette))).accessible_name("Lessons");
    Popup::menu(&button).show(|ui| {
        ui.set_width(420.0);
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        for lesson in lesson::BUILT_IN.iter().filter_map(|(name, _)| lesson::built_in(name)) {
            lesson_entry(shared, ui, &lesson, preferences.progress_in(&lesson));
            ui.separator();
        }
        if ui.button("Open your own lesson…").clicked() {
            shared.request_file(FileRequest::PickLesson);
        }
    });
}

fn lesson_entry(shared: &mut Shared<'_>, ui: &mut Ui, lesson: &Lesson, progress: Option<&LessonProgress>) {
    let open = |step| Command::Open(Ok(Box::new(Opened { moment: Moment::at_step(step), ..lesson.clone().into() })));
    if ui.button(text(&lesson.title, TextSize::Title.bold(), shared.palette.text)).clicked() {
        shared.send(open(0));
    }
    let about = format!("{} {} minutes.", lesson.about, lesson.minutes());
    let about = Label::new(text(about, TextSize::Label.regular(), shared.palette.muted)).wrap();
    // In a column of its own, since a menu would stretch its lines to both edges.
    Frame::new().inner_margin(vec2(8.0, 0.0)).show(ui, |ui| ui.vertical(|ui| ui.add(about)));
    if let Some(progress) = progress.filter(|progress| progress.step > 0) {
        let questions = lesson.steps.iter().filter(|step| step.question.is_some()).count();
        let step = progress.step.min(lesson.steps.len() - 1);
        let solved = progress.solved.len();
        let words = format!("Carry on from step {} ({solved} of {questions} right)", step + 1);
        if ui.button(text(words, TextSize::Body.regular(), shared.palette.accent)).clicked() {
            shared.send(open(step));
        }
    }
}

pub fn steps(shared: &mut Shared<'_>, ui: &mut Ui, teaching: &OpenLesson, preferences: &Preferences) {
    let (lesson, index) = (teaching.lesson(), teaching.index());
    let label = format!("Step {} of {}", index + 1, lesson.steps.len());
    let button =
        ui.add(quiet(label).right_text(chevron(shared.palette)).min_size(vec2(134.0, 30.0))).accessible_name("Steps");
    let progress = preferences.progress_in(lesson);
    Popup::menu(&button).show(|ui| {
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 100.0).show(ui, |ui| {
            for (at, step) in lesson.steps.iter().enumerate() {
                let is_solved = progress.is_some_and(|progress| progress.solved.contains(&step.title));
                let label = format!("{}. {}{}", at + 1, step.title, if is_solved { "  ✓" } else { "" });
                if ui.add(Button::selectable(at == index, label)).clicked() {
                    shared.send(Command::GoToStep(at));
                }
            }
        });
    });
}
