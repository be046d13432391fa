//! Choosing a lesson, and a step within it.

use egui::{Button, Frame, Label, Popup, ScrollArea, Ui, vec2};

use crate::app::files::FileRequest;
use crate::app::preferences::Preferences;
use crate::app::progress::{Forget, Progress};
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{chevron, from_right, quiet, text};
use crate::import::Opened;
use crate::lesson::{self, Lesson};
use crate::link::Moment;
use crate::text::count;
use crate::workspace::{Answer, Command, OpenLesson, Score};

pub fn lessons(shared: &mut Shared<'_>, ui: &mut Ui, preferences: &Preferences) {
    let button = ui.add(quiet("Lessons").right_text(chevron(shared.palette))).accessible_name("Lessons");
    Popup::menu(&button).show(|ui| {
        ui.set_width(500.0);
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        let built_in = lesson::BUILT_IN.iter().filter_map(|(name, _)| lesson::built_in(name));
        let room = ui.ctx().content_rect().height() - 120.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for lesson in built_in.chain(preferences.progress.own_lessons()) {
                lesson_entry(shared, ui, &lesson, &preferences.progress);
                ui.separator();
            }
        });
        if ui.button("Open your own lesson…").clicked() {
            shared.request_file(FileRequest::PickLesson);
        }
    });
}

fn lesson_entry(shared: &mut Shared<'_>, ui: &mut Ui, lesson: &Lesson, progress: &Progress) {
    let palette = shared.palette;
    let open = |step| Command::Open(Ok(Box::new(Opened { moment: Moment::at_step(step), ..lesson.clone().into() })));
    if ui.add(Button::new(text(&lesson.title, TextSize::Title.bold(), palette.text)).wrap()).clicked() {
        shared.send(open(0));
    }
    let is_own = lesson.name().is_none();
    let origin = if is_own { " Your own, as it was last opened." } else { "" };
    let about = format!("{} {}.{origin}", lesson.about, count(lesson.minutes() as usize, "minute"));
    let about = Label::new(text(about.trim_start(), TextSize::Label.regular(), palette.muted)).wrap();
    // In a column of its own, since a menu would stretch its lines to both edges.
    Frame::new().inner_margin(vec2(8.0, 0.0)).show(ui, |ui| ui.vertical(|ui| ui.add(about)));

    let answers = progress.answers_in(lesson);
    let step = progress.furthest_step(lesson);
    let is_begun = step > 0 || answers.iter().any(|answer| *answer != Answer::default());
    if !is_begun && !is_own {
        return;
    }
    ui.horizontal(|ui| {
        if is_begun {
            let questions = lesson.steps.iter().filter(|step| step.question.is_some()).count();
            let right = answers.iter().filter(|answer| answer.score == Score::Right).count();
            let words = format!("Carry on from step {} ({right} of {questions} right)", step + 1);
            if ui.button(text(words, TextSize::Body.regular(), palette.accent)).clicked() {
                shared.send(open(step));
            }
        }
        from_right(ui, |ui| {
            let mut is_chosen = |label: &str, help: &str| {
                ui.button(text(label, TextSize::Label.regular(), palette.muted)).on_hover_text(help).clicked()
            };
            if is_own && is_chosen("Remove", "Take it off this list. Its file and your answers stay.") {
                shared.request_forgetting(Forget::OwnLesson(lesson.title.clone()));
            }
            if is_begun && is_chosen("Erase my answers", "Start again, as for a new class") {
                shared.request_forgetting(Forget::Answers(lesson.title.clone()));
                shared.send(open(0));
            }
        });
    });
}

pub fn steps(shared: &mut Shared<'_>, ui: &mut Ui, teaching: &OpenLesson, preferences: &Preferences) {
    let (lesson, index) = (teaching.lesson(), teaching.index());
    let label = format!("Step {} of {}", index + 1, lesson.steps.len());
    let button =
        ui.add(quiet(label).right_text(chevron(shared.palette)).min_size(vec2(134.0, 30.0))).accessible_name("Steps");
    Popup::menu(&button).show(|ui| {
        let answers = preferences.progress.answers_in(lesson);
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 100.0).show(ui, |ui| {
            for (at, step) in lesson.steps.iter().enumerate() {
                let is_solved = answers[at].score == Score::Right;
                let label = format!("{}. {}{}", at + 1, step.title, if is_solved { "  ✓" } else { "" });
                if ui.add(Button::selectable(at == index, label)).clicked() {
                    shared.send(Command::GoToStep(at));
                }
            }
        });
    });
}
