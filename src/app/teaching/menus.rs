//! Choosing a lesson, and a step within it.

use egui::{Button, Popup, ScrollArea, Ui, vec2};

use crate::app::widgets::{chevron, quiet, text};
use crate::app::{Panels, theme};
use crate::import::Opened;
use crate::lesson::{self, Lesson};
use crate::link::Moment;
use crate::workspace::{Command, Teaching};

impl Panels<'_> {
    pub(in crate::app) fn lesson_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("Lessons").right_text(chevron(self.palette))).accessible_name("Lessons");
        Popup::menu(&button).show(|ui| {
            ui.set_width(420.0);
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            for lesson in lesson::BUILT_IN.iter().filter_map(|(name, _)| lesson::built_in(name)) {
                self.lesson_entry(ui, &lesson);
                ui.separator();
            }
            if ui.button("Open your own lesson…").clicked() {
                self.ask_for_file(ui.ctx(), &["toml"]);
            }
        });
    }

    fn lesson_entry(&mut self, ui: &mut Ui, lesson: &Lesson) {
        let open =
            |step| Command::Open(Ok(Box::new(Opened { moment: Moment::at_step(step), ..lesson.clone().into() })));
        if ui.button(text(&lesson.title, theme::bold(16.0), self.palette.text)).clicked() {
            self.send(open(0));
        }
        let about = format!("{} {} minutes.", lesson.about, lesson.minutes());
        let about = egui::Label::new(text(about, theme::regular(14.0), self.palette.muted)).wrap();
        // In a column of its own, since a menu would stretch its lines to both edges.
        egui::Frame::new().inner_margin(vec2(8.0, 0.0)).show(ui, |ui| ui.vertical(|ui| ui.add(about)));
        if let Some(progress) = self.chrome.settings.progress.get(&lesson.title).filter(|progress| progress.step > 0) {
            let questions = lesson.steps.iter().filter(|step| step.question.is_some()).count();
            let (step, solved) = (progress.step.min(lesson.steps.len() - 1), progress.solved.len());
            let words = format!("Carry on from step {} ({solved} of {questions} right)", step + 1);
            if ui.button(text(words, theme::regular(15.0), self.palette.accent)).clicked() {
                self.send(open(step));
            }
        }
    }

    pub(in crate::app) fn step_menu(&mut self, ui: &mut Ui, Teaching { lesson, index, .. }: &Teaching) {
        let label = format!("Step {} of {}", index + 1, lesson.steps.len());
        let button =
            ui.add(quiet(label).right_text(chevron(self.palette)).min_size(vec2(134.0, 30.0))).accessible_name("Steps");
        let solved = self
            .chrome
            .settings
            .progress
            .get(&lesson.title)
            .map(|progress| progress.solved.clone())
            .unwrap_or_default();
        Popup::menu(&button).show(|ui| {
            ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 100.0).show(ui, |ui| {
                for (at, step) in lesson.steps.iter().enumerate() {
                    let label =
                        format!("{}. {}{}", at + 1, step.title, if solved.contains(&step.title) { "  ✓" } else { "" });
                    if ui.add(Button::selectable(at == *index, label)).clicked() {
                        self.send(Command::GoToStep(at));
                    }
                }
            });
        });
    }
}
