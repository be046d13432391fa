//! A step's question: the ways to answer it, and what is said once it is revealed.

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, Event, Key, Ui, vec2};

use crate::analysis::Tone;
use crate::app::widgets::{number_field, optional_number_field, text};
use crate::app::{Panels, theme};
use crate::figure::Ink;
use crate::geometry::Axis;
use crate::quiz::{Feedback, Guess, Quiz};
use crate::workspace::{Command, Teaching};

const ASK_SIZE: f32 = 17.0;
const TEXT_SIZE: f32 = 15.0;
const SPACING: f32 = 5.0;
const ANSWER_HEIGHT: f32 = 32.0;

impl Panels<'_> {
    /// With room for the longest that can be said, so that the stage stays put at the reveal.
    pub(super) fn question_height(&self, ui: &Ui, quiz: &Quiz, width: f32) -> f32 {
        let ask = ui.painter().layout(quiz.ask.clone(), theme::bold(ASK_SIZE), self.palette.text, width).size().y;
        let guesses =
            (0..quiz.choices.len()).map(|index| Some(Guess::Choice(index))).chain([None, Some(Guess::Number(8888.88))]);
        let height = |feedback: Feedback| {
            let mut job = self.feedback_text(&feedback, false);
            job.wrap.max_width = width;
            ui.painter().layout_job(job).size().y
        };
        ask + SPACING + guesses.filter_map(|guess| quiz.mark(guess)).map(height).fold(2.6 * TEXT_SIZE, f32::max)
    }

    fn feedback_text(&self, feedback: &Feedback, is_stale: bool) -> LayoutJob {
        let (palette, mut job) = (self.palette, LayoutJob::default());
        let ink = if feedback.tone == Tone::Neutral { Ink::Text } else { Ink::of_tone(feedback.tone) };
        let (lead, color) = if is_stale { ("At first: ", palette.muted) } else { ("", palette.text) };
        let headline = if is_stale { color } else { palette.ink(ink) };
        job.append(&format!("{lead}{} ", feedback.headline), 0.0, TextFormat::simple(theme::bold(TEXT_SIZE), headline));
        job.append(&feedback.explanation, 0.0, TextFormat::simple(theme::regular(TEXT_SIZE), color));
        if !feedback.trap.is_empty() {
            let color = if is_stale { color } else { palette.ink(Ink::Student) };
            job.append(&format!("\n{}", feedback.trap), 0.0, TextFormat::simple(theme::regular(TEXT_SIZE), color));
        }
        job
    }

    pub(super) fn question(&mut self, ui: &mut Ui, teaching: &Teaching, quiz: &Quiz) {
        ui.spacing_mut().item_spacing.y = SPACING;
        ui.label(text(&quiz.ask, theme::bold(ASK_SIZE), self.palette.text));
        if let Some(feedback) = teaching.feedback() {
            ui.label(self.feedback_text(&feedback, self.workspace.is_edited() && !teaching.is_challenge()));
            return;
        }
        ui.spacing_mut().interact_size.y = ANSWER_HEIGHT;
        ui.push_id(teaching.index, |ui| {
            ui.horizontal_wrapped(|ui| match quiz.answer {
                Some(Guess::Choice(_)) => self.choices(ui, quiz, teaching.guess()),
                Some(Guess::Place(_)) => self.ghost_fields(ui),
                _ => self.number_answer(ui, teaching.guess()),
            });
        });
    }

    fn choices(&mut self, ui: &mut Ui, quiz: &Quiz, guess: Option<Guess>) {
        for ((index, choice), key) in quiz.choices.iter().enumerate().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4])
        {
            let label = egui::RichText::new(format!("{}   {choice}", index + 1)).size(16.0);
            let button =
                Button::new(label).selected(guess == Some(Guess::Choice(index))).min_size(vec2(110.0, ANSWER_HEIGHT));
            if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked()
                || ui.input(|input| input.key_pressed(key))
            {
                self.send(Command::Guess(Guess::Choice(index)));
            }
        }
    }

    fn number_answer(&mut self, ui: &mut Ui, guess: Option<Guess>) {
        let starts_a_number = |event: &Event| matches!(event, Event::Text(text) if text.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
        let starts_typing = !self.is_typing && ui.input(|input| input.events.iter().any(starts_a_number));
        let current = if let Some(Guess::Number(number)) = guess { Some(number) } else { None };
        ui.label(text("Your prediction:", theme::regular(TEXT_SIZE), self.palette.muted));
        let typed = optional_number_field(ui, "prediction", current, starts_typing);
        self.commands.extend(typed.map(|number| Command::Guess(Guess::Number(number))));
        if typed.is_some_and(f64::is_finite) && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.send(Command::Onward);
        }
    }

    fn ghost_fields(&mut self, ui: &mut Ui) {
        let Some(mut center) = self.workspace.guess_mark().map(|mark| mark.center) else {
            return;
        };
        ui.label(text("Drag the pink ghost there, or type", theme::regular(TEXT_SIZE), self.palette.muted));
        for (axis, name) in Axis::BOTH.into_iter().zip(["center_x", "center_y"]) {
            ui.label(text(name, theme::mono(14.0), self.palette.text));
            if let Some(typed) = number_field(ui, &format!("ghost {name}"), center[axis], 58.0) {
                center[axis] = typed;
                self.send(Command::Guess(Guess::Place(center)));
            }
        }
    }
}
