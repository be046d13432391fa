//! Choosing a step within a lesson.

use egui::{Button, Popup, ScrollArea, Ui, vec2};

use crate::ui::shared::Shared;
use crate::ui::widgets::{chevron, quiet};
use crate::workspace::{LessonCommand, OpenLesson, Score};

pub fn steps(shared: &mut Shared<'_>, ui: &mut Ui, teaching: &OpenLesson) {
    let (lesson, index) = (teaching.lesson(), teaching.index());
    let label = format!("Step {} of {}", index + 1, lesson.steps.len());
    let button =
        ui.add(quiet(label).right_text(chevron(shared.palette)).min_size(vec2(134.0, 30.0))).accessible_name("Steps");
    Popup::menu(&button).show(|ui| {
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 100.0).show(ui, |ui| {
            for (at, step) in lesson.steps.iter().enumerate() {
                let is_solved = teaching.answers()[at].score == Score::Right;
                let label = format!("{}. {}{}", at + 1, step.title, if is_solved { "  ✓" } else { "" });
                if ui.add(Button::selectable(at == index && !teaching.is_at_summary(), label)).clicked() {
                    shared.send(LessonCommand::GoToStep(at));
                }
            }
            if teaching.has_summary() && ui.add(Button::selectable(teaching.is_at_summary(), "Your answers")).clicked()
            {
                shared.send(LessonCommand::GoToSummary);
            }
        });
    });
}
