//! The gallery's cards: a picture over a title for a scene, and beside its words for a lesson.

use std::sync::Arc;

use egui::{
    Align, Color32, CursorIcon, FontId, Galley, Layout, Popup, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, WidgetInfo, vec2,
};

use super::catalogue::CatalogueEntry;
use crate::base::text::{count, one_line};
use crate::lesson::Lesson;
use crate::ui::shared::Shared;
use crate::ui::teaching::progress::{Forget, Progress};
use crate::ui::theme::TextSize;
use crate::ui::widgets::paint::{paint, to_dvec};
use crate::ui::widgets::{CARD_PADDING, card, link_button, quiet, text, text_width};
use crate::workspace::link::Moment;
use crate::workspace::open::Opened;
use crate::workspace::{Answer, Command, Score};

// Points.
const PICTURE_HEIGHT: f32 = 104.0;
/// Keeps a picture's square corners inside the card's round ones.
const PICTURE_INSET: f32 = 6.0;
const BUTTON_HEIGHT: f32 = 28.0;
/// A narrower lesson card has no picture.
const PICTURED_LESSON_WIDTH: f32 = 390.0;
const LESSON_PICTURE_WIDTH: f32 = 120.0;

/// Points that the card needs at this width.
pub fn height(ui: &Ui, entry: &CatalogueEntry, progress: &Progress, width: f32) -> f32 {
    let Some(lesson) = &entry.lesson else {
        let title = title(ui, entry, width - 2.0 * CARD_PADDING.x);
        return PICTURE_INSET + PICTURE_HEIGHT + title.size().y + 2.0 * CARD_PADDING.y;
    };
    let width = width - beside_picture(width) - 2.0 * CARD_PADDING.x;
    let buttons = lesson_buttons(lesson, progress);
    let widths = buttons.iter().map(|(label, _)| text_width(ui, label, TextSize::Label.regular()) + 12.0);
    let rows = (widths.sum::<f32>() / width).ceil();
    let words = title(ui, entry, width).size().y + about(ui, lesson, width).size().y + 4.0;
    (words + rows * BUTTON_HEIGHT + 2.0 * CARD_PADDING.y).max(88.0)
}

/// Draws the card, and opens its scene or lesson when it is clicked.
pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, entry: &CatalogueEntry, progress: &Progress, rect: Rect) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id("card"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &entry.title));
    if response.clicked() {
        shared.send(opening(entry));
    }
    let inside = card(ui, rect);
    let palette = shared.palette;
    let mut picture = rect.shrink(PICTURE_INSET);
    if let Some(lesson) = &entry.lesson {
        picture.set_width(beside_picture(rect.width()));
        let mut words = inside.with_min_x(inside.min.x + picture.width());
        for (galley, color) in
            [(title(ui, entry, words.width()), palette.text), (about(ui, lesson, words.width()), palette.muted)]
        {
            let height = galley.size().y;
            ui.painter().galley(words.min, galley, color);
            words.min.y += height + 2.0;
        }
        show_lesson_buttons(shared, ui, lesson, progress, words);
    } else {
        picture.set_height(PICTURE_HEIGHT);
        let place = inside.with_min_y(picture.max.y + CARD_PADDING.y);
        ui.painter().galley(place.min, title(ui, entry, place.width()), palette.text);
    }
    if picture.is_positive() && ui.is_rect_visible(picture) {
        paint(ui.painter(), picture.min, &entry.thumbnail(to_dvec(picture.size().floor())), palette);
    }
    if response.hovered() {
        ui.painter().rect_stroke(rect, 9.0, Stroke::new(1.5, palette.muted), StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn opening(entry: &CatalogueEntry) -> Command {
    entry.lesson.as_ref().map_or_else(|| Command::open(entry.scene.clone()), |lesson| opening_at(lesson, 0))
}

fn opening_at(lesson: &Lesson, step: usize) -> Command {
    Command::Open(Ok(Box::new(Opened { moment: Moment::at_step(step), ..lesson.clone().into() })))
}

/// The width of a lesson card's picture.
fn beside_picture(card_width: f32) -> f32 {
    if card_width < PICTURED_LESSON_WIDTH { 0.0 } else { LESSON_PICTURE_WIDTH }
}

fn wrapped(ui: &Ui, words: String, font: FontId, width: f32) -> Arc<Galley> {
    ui.painter().layout(words, font, Color32::PLACEHOLDER, width)
}

fn title(ui: &Ui, entry: &CatalogueEntry, width: f32) -> Arc<Galley> {
    let size = if entry.lesson.is_some() { TextSize::Title } else { TextSize::Label };
    wrapped(ui, one_line(&entry.title, 100), size.bold(), width)
}

fn about(ui: &Ui, lesson: &Lesson, width: f32) -> Arc<Galley> {
    let origin = if lesson.name().is_none() { " Your own, as it was last opened." } else { "" };
    let about = format!("{} {}.{origin}", one_line(&lesson.about, 240), count(lesson.minutes() as usize, "minute"));
    wrapped(ui, about.trim_start().to_owned(), TextSize::Label.regular(), width)
}

enum LessonButton {
    CarryOn { step: usize },
    Erase,
    Remove,
}

fn lesson_buttons(lesson: &Lesson, progress: &Progress) -> Vec<(String, LessonButton)> {
    let answers = progress.answers_in(lesson);
    let step = progress.furthest_step(lesson);
    let mut buttons = Vec::new();
    if step > 0 || answers.iter().any(|answer| *answer != Answer::default()) {
        let questions = lesson.steps.iter().filter(|step| step.question.is_some()).count();
        let right = answers.iter().filter(|answer| answer.score == Score::Right).count();
        let words = format!("Carry on from step {} ({right} of {questions} right)", step + 1);
        buttons.push((words, LessonButton::CarryOn { step }));
        buttons.push(("Erase my answers…".to_owned(), LessonButton::Erase));
    }
    if lesson.name().is_none() {
        buttons.push(("Remove".to_owned(), LessonButton::Remove));
    }
    buttons
}

fn show_lesson_buttons(shared: &mut Shared<'_>, ui: &mut Ui, lesson: &Lesson, progress: &Progress, room: Rect) {
    let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
    // The buttons' words, rather than their edges, line up with the title.
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room.translate(vec2(-5.0, 2.0))).layout(layout));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().button_padding = vec2(5.0, 4.0);
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    for (label, button) in lesson_buttons(lesson, progress) {
        let muted = quiet(text(&label, TextSize::Label.regular(), shared.palette.muted));
        match button {
            LessonButton::CarryOn { step } => {
                if ui.add(link_button(shared.palette, &label)).clicked() {
                    shared.send(opening_at(lesson, step));
                }
            }
            LessonButton::Erase => {
                Popup::menu(&ui.add(muted)).show(|ui| {
                    ui.label("They cannot be brought back.");
                    if ui.add(link_button(shared.palette, "Erase them, and start again")).clicked() {
                        shared.request_forgetting(Forget::Answers(lesson.clone()));
                        shared.send(opening_at(lesson, 0));
                    }
                });
            }
            LessonButton::Remove => {
                if ui.add(muted).on_hover_text("Take it off this list. Its file and your answers stay.").clicked() {
                    shared.request_forgetting(Forget::OwnLesson(lesson.title.clone()));
                }
            }
        }
    }
}
