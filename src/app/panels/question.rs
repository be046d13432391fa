//! A step's question: the ways to answer it, and what is said once it is revealed.

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, Event, Key, RichText, Ui, vec2};

use crate::analysis::Tone;
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::number_field::{Draft, NumberField};
use crate::app::widgets::text;
use crate::figure::Ink;
use crate::geometry::Axis;
use crate::quiz::{Feedback, Guess, Quiz};
use crate::scene::limits::Range;
use crate::workspace::{Command, OpenLesson};

const SPACING: f32 = 5.0;
const ANSWER_HEIGHT: f32 = 32.0;
/// A guess about as wide as any that will be typed.
const WIDE_GUESS: Guess = Guess::Number(8888.88);

/// The height with room for the longest feedback, so that the stage stays put at the reveal.
pub fn height(shared: &Shared<'_>, ui: &Ui, quiz: &Quiz, width: f32) -> f32 {
    let ask = ui.painter().layout(quiz.ask.clone(), TextSize::Prompt.bold(), shared.palette.text, width).size().y;
    let guesses = (0..quiz.choices.len()).map(|index| Some(Guess::Choice(index))).chain([None, Some(WIDE_GUESS)]);
    let feedback_height = |feedback: Feedback| {
        let mut job = feedback_text(shared, &feedback, false);
        job.wrap.max_width = width;
        ui.painter().layout_job(job).size().y
    };
    let tallest = guesses.filter_map(|guess| quiz.mark(guess)).map(feedback_height).fold(0.0, f32::max);
    ask + SPACING + tallest.max(2.6 * TextSize::Body.points())
}

fn feedback_text(shared: &Shared<'_>, feedback: &Feedback, is_stale: bool) -> LayoutJob {
    let palette = shared.palette;
    let mut job = LayoutJob::default();
    let ink = if feedback.tone == Tone::Neutral { Ink::Text } else { Ink::of_tone(feedback.tone) };
    let (lead, color) = if is_stale { ("At first: ", palette.muted) } else { ("", palette.text) };
    let headline = if is_stale { color } else { palette.ink(ink) };
    job.append(&format!("{lead}{} ", feedback.headline), 0.0, TextFormat::simple(TextSize::Body.bold(), headline));
    job.append(&feedback.explanation, 0.0, TextFormat::simple(TextSize::Body.regular(), color));
    if !feedback.trap.is_empty() {
        let color = if is_stale { color } else { palette.ink(Ink::Student) };
        job.append(&format!("\n{}", feedback.trap), 0.0, TextFormat::simple(TextSize::Body.regular(), color));
    }
    job
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, teaching: &OpenLesson, quiz: &Quiz) {
    ui.spacing_mut().item_spacing.y = SPACING;
    ui.label(text(&quiz.ask, TextSize::Prompt.bold(), shared.palette.text));
    if let Some(feedback) = teaching.feedback(shared.workspace.document()) {
        ui.label(feedback_text(shared, &feedback, shared.workspace.document().is_edited() && !teaching.is_challenge()));
        return;
    }
    ui.spacing_mut().interact_size.y = ANSWER_HEIGHT;
    ui.push_id(teaching.index(), |ui| {
        ui.horizontal_wrapped(|ui| match quiz.answer {
            Some(Guess::Choice(_)) => choices(shared, ui, quiz, teaching.guess()),
            Some(Guess::Place(_)) => ghost_fields(shared, ui),
            _ => number_answer(shared, ui, quiz, teaching.guess()),
        });
    });
}

fn choices(shared: &mut Shared<'_>, ui: &mut Ui, quiz: &Quiz, guess: Option<Guess>) {
    let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
    for ((index, choice), key) in quiz.choices.iter().enumerate().zip(keys) {
        let label = RichText::new(format!("{}   {choice}", index + 1)).size(TextSize::Title.points());
        let button =
            Button::new(label).selected(guess == Some(Guess::Choice(index))).min_size(vec2(110.0, ANSWER_HEIGHT));
        if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked() || ui.input(|input| input.key_pressed(key)) {
            shared.send(Command::Guess(Guess::Choice(index)));
        }
    }
}

fn number_answer(shared: &mut Shared<'_>, ui: &mut Ui, quiz: &Quiz, guess: Option<Guess>) {
    // Any sign that can begin a number: were it skipped, `.28` would be read as 28.
    let starts_a_number = |event: &Event| match event {
        Event::Text(typed) | Event::Paste(typed) => typed.starts_with(|c: char| c.is_numeric() || "-−–.,".contains(c)),
        _ => false,
    };
    let starts_typing = !shared.is_typing && ui.input(|input| input.events.iter().any(starts_a_number));
    let current = if let Some(Guess::Number(number)) = guess { Some(number) } else { None };
    let was_open = Draft::current(ui.ctx()).is_some();
    ui.label(text("Your prediction:", TextSize::Body.regular(), shared.palette.muted));
    let field = NumberField::new("prediction", current, 110.0).hint("type it").answering(&quiz.ask);
    let typed = field.starts_typing(starts_typing).show(ui, |_| Ok(()));
    if let Some(number) = typed {
        shared.send(Command::Guess(Guess::Number(number)));
    }
    let is_taken = was_open && Draft::current(ui.ctx()).is_none() && typed.or(current).is_some();
    if is_taken && ui.input(|input| input.key_pressed(Key::Enter)) {
        shared.send(Command::Onward);
    }
}

fn ghost_fields(shared: &mut Shared<'_>, ui: &mut Ui) {
    let Some(mut center) = shared.workspace.guess_mark().map(|mark| mark.center) else {
        return;
    };
    ui.label(text("Drag the pink ghost there, or type", TextSize::Body.regular(), shared.palette.muted));
    for (axis, name) in Axis::BOTH.into_iter().zip(["center_x", "center_y"]) {
        ui.label(text(name, TextSize::Label.mono(), shared.palette.text));
        let check = |typed| Range::SIGNED.check(name, typed).map(drop);
        if let Some(typed) = NumberField::new(&format!("ghost {name}"), center[axis], 58.0).show(ui, check) {
            center[axis] = typed;
            shared.send(Command::Guess(Guess::Place(center)));
        }
    }
}
