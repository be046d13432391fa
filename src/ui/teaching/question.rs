//! A step's question: the ways to answer it, and what is said once it is revealed.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Atom, Button, Color32, Event, Galley, Key, Rect, Ui, Vec2, vec2};

use crate::base::geometry::Axis;
use crate::lesson::quiz::{Feedback, Guess, Quiz};
use crate::picture::Ink;
use crate::run::analysis::Tone;
use crate::scene::limits::Range;
use crate::ui::screens::layout::is_narrow;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::number_field::{Draft, NumberField};
use crate::ui::widgets::{row, text};
use crate::workspace::{LessonCommand, OpenLesson};

/// Points.
const SPACING: f32 = 5.0;
const ANSWER_HEIGHT: f32 = 38.0;
const LEAST_CHOICE_WIDTH: f32 = 110.0;
/// A guess about as wide as any that will be typed.
const WIDE_GUESS: Guess = Guess::Number(8888.88);

/// Large enough for the back row, except on a phone.
pub fn text_size(ui: &Ui) -> TextSize {
    if is_narrow(ui.ctx()) { TextSize::Body } else { TextSize::Lead }
}

/// The height for both the ways to answer and the longest feedback, so that the stage stays put at the reveal.
/// A phone has no room to spare for that.
pub fn height(shared: &Shared<'_>, ui: &Ui, open: &OpenLesson, quiz: &Quiz, width: f32) -> f32 {
    let ask = ui.painter().layout(quiz.ask.clone(), text_size(ui).bold(), shared.palette.text, width).size().y;
    let feedback_height = |feedback: Feedback, is_stale| {
        let mut job = feedback_text(shared, ui, &feedback, is_stale);
        job.wrap.max_width = width;
        ui.painter().layout_job(job).size().y
    };
    let answering = match quiz.answer {
        Some(Guess::Choice(_)) => ChoiceGrid::new(ui, quiz, width).height(),
        Some(Guess::Place(_)) if is_narrow(ui.ctx()) => ANSWER_HEIGHT + SPACING + 1.3 * text_size(ui).points(),
        Some(_) => ANSWER_HEIGHT,
        None => 2.6 * text_size(ui).points(),
    };
    let now = open.feedback(shared.viewer.document()).map(|now| feedback_height(now, is_stale(shared, open)));
    if is_narrow(ui.ctx()) {
        return ask + SPACING + now.unwrap_or(answering) + 1.0;
    }
    let guesses = (0..quiz.choices.len()).map(|index| Some(Guess::Choice(index))).chain([None, Some(WIDE_GUESS)]);
    let possible = guesses.filter_map(|guess| quiz.mark(guess));
    let tallest = possible.map(|feedback| feedback_height(feedback, false)).chain(now).fold(answering, f32::max);
    ask + SPACING + tallest + 1.0
}

/// Whether the sliders have moved on from the numbers that the feedback speaks of.
fn is_stale(shared: &Shared<'_>, open: &OpenLesson) -> bool {
    shared.viewer.document().is_edited() && !open.is_challenge()
}

fn feedback_text(shared: &Shared<'_>, ui: &Ui, feedback: &Feedback, is_stale: bool) -> LayoutJob {
    let (palette, size) = (shared.palette, text_size(ui));
    let mut job = LayoutJob::default();
    let (lead, color) = if is_stale { ("At first: ", palette.muted) } else { ("", palette.text) };
    // A right answer is the loudest thing here, and a wrong one is only said.
    let headline = match feedback.tone {
        Tone::Good if !is_stale => TextFormat {
            background: palette.ink(Ink::Good),
            expand_bg: 3.0,
            ..TextFormat::simple(size.bold(), palette.paper)
        },
        _ => TextFormat::simple(size.bold(), color),
    };
    job.append(&format!("{lead}{}", feedback.headline), 0.0, headline);
    job.append(&format!(" {}", feedback.explanation), 4.0, TextFormat::simple(size.regular(), color));
    if !feedback.trap.is_empty() {
        job.append(&format!("\n{}", feedback.trap), 0.0, TextFormat::simple(size.regular(), palette.muted));
    }
    job
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLesson, quiz: &Quiz) {
    let size = text_size(ui);
    ui.spacing_mut().item_spacing.y = SPACING;
    ui.label(text(&quiz.ask, size.bold(), shared.palette.text));
    if let Some(feedback) = open.feedback(shared.viewer.document()) {
        ui.label(feedback_text(shared, ui, &feedback, is_stale(shared, open)));
        return;
    }
    if !open.takes_guesses() {
        let guess = open.guess().map(|guess| format!("You said {}. ", quiz.describe(guess))).unwrap_or_default();
        let words = format!("{guess}Next: change_y and center_y on frame {}.", open.worked_frame() + 1);
        ui.label(text(words, size.regular(), shared.palette.text));
        return;
    }
    ui.push_id(open.index(), |ui| match quiz.answer {
        Some(Guess::Choice(_)) => choices(shared, ui, quiz, open.guess()),
        Some(Guess::Place(_)) => ghost_answer(shared, ui),
        _ => answer_row(ui, |ui| number_answer(shared, ui, open, quiz)),
    });
}

fn answer_row(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().interact_size.y = ANSWER_HEIGHT;
    ui.horizontal(add);
}

/// Buttons of one size, in the most columns that leave each on one line, or else in one column and wrapped.
struct ChoiceGrid {
    labels: Vec<Arc<Galley>>,
    columns: usize,
    button: Vec2,
}

impl ChoiceGrid {
    fn new(ui: &Ui, quiz: &Quiz, width: f32) -> ChoiceGrid {
        let padding = 2.0 * ui.spacing().button_padding + vec2(2.0 + ui.spacing().icon_spacing * 2.0, 2.0);
        let label = |(key, choice): (u32, &String)| {
            let words = format!("{key}   {choice}");
            ui.painter().layout(words, text_size(ui).regular(), Color32::PLACEHOLDER, width - padding.x)
        };
        let labels: Vec<Arc<Galley>> = (1..).zip(&quiz.choices).map(label).collect();
        let least = vec2(LEAST_CHOICE_WIDTH, ANSWER_HEIGHT);
        let button = labels.iter().map(|label| label.size() + padding).fold(least, Vec2::max);
        let fits = |columns: &usize| *columns as f32 * (button.x + SPACING) - SPACING <= width;
        ChoiceGrid { columns: [labels.len(), 2].into_iter().find(fits).unwrap_or(1), labels, button }
    }

    fn height(&self) -> f32 {
        self.labels.len().div_ceil(self.columns) as f32 * (self.button.y + SPACING) - SPACING
    }
}

fn choices(shared: &mut Shared<'_>, ui: &mut Ui, quiz: &Quiz, guess: Option<Guess>) {
    let grid = ChoiceGrid::new(ui, quiz, ui.available_width());
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), grid.height()));
    let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
    for ((index, label), key) in grid.labels.into_iter().enumerate().zip(keys) {
        let place = vec2((index % grid.columns) as f32, (index / grid.columns) as f32);
        let rect = Rect::from_min_size(room.min + place * (grid.button + Vec2::splat(SPACING)), grid.button);
        let button =
            Button::new((label, Atom::grow())).selected(guess == Some(Guess::Choice(index))).min_size(grid.button);
        if row(ui, key.name(), rect).add(button).clicked() || ui.input(|input| input.key_pressed(key)) {
            shared.send(LessonCommand::Guess(Guess::Choice(index)));
        }
    }
}

/// By any sign that can begin one: were it skipped, `.28` would be read as 28.
pub fn starts_a_number(typed: &str) -> bool {
    typed.starts_with(|c: char| c.is_numeric() || "-−–.,".contains(c))
}

fn number_answer(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLesson, quiz: &Quiz) {
    let is_start = |event: &Event| matches!(event, Event::Text(typed) | Event::Paste(typed) if starts_a_number(typed));
    let starts_typing = !shared.is_typing && ui.input(|input| input.events.iter().any(is_start));
    let current = if let Some(Guess::Number(number)) = open.guess() { Some(number) } else { None };
    let was_open = Draft::current(ui.ctx()).is_some();
    ui.label(text("Your prediction:", text_size(ui).regular(), shared.palette.muted));
    let words = format!("{} {} {}", open.step().title, open.card().say, quiz.ask);
    let field = NumberField::new("prediction", current, 110.0).hint("type it").answering(&words);
    let typed = field.starts_typing(starts_typing).show(ui, |_| Ok(()));
    if let Some(number) = typed {
        shared.send(LessonCommand::Guess(Guess::Number(number)));
    }
    let is_taken = was_open && Draft::current(ui.ctx()).is_none() && typed.or(current).is_some();
    if is_taken && ui.input(|input| input.key_pressed(Key::Enter)) {
        shared.send(LessonCommand::Onward);
    }
}

fn ghost_answer(shared: &mut Shared<'_>, ui: &mut Ui) {
    let mut invitation =
        Some(text("Drag the pink ghost there, or type", text_size(ui).regular(), shared.palette.muted));
    if let Some(above) = invitation.take_if(|_| is_narrow(ui.ctx())) {
        ui.label(above);
    }
    answer_row(ui, |ui| {
        if let Some(beside) = invitation {
            ui.label(beside);
        }
        ghost_fields(shared, ui);
    });
}

fn ghost_fields(shared: &mut Shared<'_>, ui: &mut Ui) {
    let Some(mut center) = shared.board().guess.map(|mark| mark.center) else {
        return;
    };
    for (axis, name) in Axis::BOTH.into_iter().zip(["center_x", "center_y"]) {
        ui.label(text(name, TextSize::Label.mono(), shared.palette.text));
        let check = |typed| Range::SIGNED.check(name, typed).map(drop);
        if let Some(typed) = NumberField::new(&format!("ghost {name}"), center[axis], 58.0).show(ui, check) {
            center[axis] = typed;
            shared.send(LessonCommand::Guess(Guess::Place(center)));
        }
    }
}
