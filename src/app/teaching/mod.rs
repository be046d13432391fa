//! The screen of a lesson, and of presenter mode: a sentence, the stage with the code or a plot, and the question.

mod menus;
mod question;

use egui::{Button, Label, Rect, Ui, vec2};

use super::actions::Action;
use super::sliders::ROW_HEIGHT;
use super::widgets::{CARD_PADDING, card, column, cut_bottom, cut_top, from_right, quiet, row, text};
use super::{GAP, Panels, theme};
use crate::figure::Ink;
use crate::lesson::Show;
use crate::text::{Named, one_line};
use crate::workspace::{Control, Teaching};

/// Points.
const SENTENCE_SIZE: f32 = 18.0;
const CONTROLS_WIDTH: f32 = 250.0;
const MOST_CONTROLS: usize = 3;

impl<'a> Panels<'a> {
    pub(super) fn teaching_screen(&mut self, ui: &mut Ui) {
        self.notices(ui);
        let (workspace, mut room) = (self.workspace, ui.available_rect_before_wrap());
        self.sentence(ui, &mut room);
        let controls = self.step_controls();
        match workspace.lesson().and_then(|teaching| Some((teaching, teaching.card.quiz.as_ref()?))) {
            Some((teaching, quiz)) => {
                let beside = if controls.is_empty() { 0.0 } else { CONTROLS_WIDTH + 2.0 * GAP };
                let words = self.question_height(ui, quiz, room.width() - 2.0 * CARD_PADDING.x - beside);
                let height = words.max(controls.len() as f32 * ROW_HEIGHT - 4.0) + 2.0 * CARD_PADDING.y;
                let inside = card(ui, cut_bottom(&mut room, height, GAP));
                self.question(&mut column(ui, "question", inside.with_max_x(inside.max.x - beside)), teaching, quiz);
                // Before the reveal, a slider would change the question.
                if teaching.open_question().is_none() {
                    self.stacked_controls(ui, controls, inside.with_min_x(inside.max.x - CONTROLS_WIDTH));
                }
            }
            None if controls.is_empty() || workspace.map().is_some() => {}
            // Three or four lanes need all the height there is.
            None if workspace.lesson().is_none() && workspace.runs().len() > 2 => {
                let (lanes, side) = room.split_left_right_at_x(room.max.x - CONTROLS_WIDTH);
                let height = controls.len() as f32 * ROW_HEIGHT + 2.0 * CARD_PADDING.y;
                let inside = card(ui, side.with_max_y(side.min.y + height));
                self.stacked_controls(ui, controls, inside);
                room = lanes.with_max_x(lanes.max.x - GAP);
            }
            None => {
                let inside = card(ui, cut_bottom(&mut room, ROW_HEIGHT + CARD_PADDING.y, GAP)).expand2(vec2(0.0, 3.0));
                let width = (inside.width() + 3.0 * GAP) / MOST_CONTROLS as f32;
                for (index, control) in (0_u8..).zip(controls) {
                    let corner = inside.min + vec2(f32::from(index) * width, 0.0);
                    self.control(ui, control, Rect::from_min_size(corner, vec2(width - 3.0 * GAP, ROW_HEIGHT)));
                }
            }
        }
        if let Some(map) = workspace.map() {
            return self.charts(ui, room, map);
        }
        self.companion(ui, &mut room);
        self.lane_cards(ui, room);
    }

    fn stacked_controls(&mut self, ui: &mut Ui, controls: Vec<&'a Control>, room: Rect) {
        let mut rest = room.expand2(vec2(0.0, 2.0));
        for control in controls {
            self.control(ui, control, cut_top(&mut rest, ROW_HEIGHT, 0.0));
        }
    }

    fn step_controls(&self) -> Vec<&'a Control> {
        let (workspace, scene) = (self.workspace, self.workspace.scene());
        let is_wanted = |control: &&Control| match workspace.lesson() {
            Some(_) => scene.view.controls.contains(&control.param),
            None => control.primary && control.idle_because(scene).is_none(),
        };
        workspace.controls().iter().filter(is_wanted).take(MOST_CONTROLS).collect()
    }

    fn sentence(&mut self, ui: &mut Ui, room: &mut Rect) {
        let (workspace, palette) = (self.workspace, self.palette);
        let (heading, words) = match workspace.lesson() {
            Some(Teaching { lesson, index, card, .. }) => {
                let ending = if workspace.is_at_the_lessons_end() { "  ·  The end of the lesson" } else { "" };
                (
                    format!("{} of {}  ·  {}{ending}", index + 1, lesson.steps.len(), lesson.steps[*index].title),
                    card.say.clone(),
                )
            }
            None if workspace.hides_verdicts() => (workspace.title(), "What happens next?".to_owned()),
            None if workspace.is_steering() => (workspace.title(), "← → move, Space jumps, Enter pauses.".to_owned()),
            None => (workspace.title(), one_line(&workspace.scene().about, 320)),
        };
        let color = if workspace.is_edited() && workspace.lesson().is_none() { palette.muted } else { palette.text };
        let words =
            ui.painter().layout(words, theme::regular(SENTENCE_SIZE), color, room.width() - 2.0 * CARD_PADDING.x);
        let mut strip = cut_top(room, 22.0 + words.size().y, GAP).shrink2(vec2(CARD_PADDING.x, 0.0));
        let mut header = row(ui, "heading", cut_top(&mut strip, 20.0, 1.0));
        from_right(&mut header, |ui| {
            if workspace.is_presenting() {
                self.presenter_buttons(ui);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(text(heading, theme::bold(14.0), palette.accent)).truncate());
            });
        });
        column(ui, "sentence", strip).label(words);
    }

    /// From the right. They are for a mouse; a clicker needs none of them.
    fn presenter_buttons(&mut self, ui: &mut Ui) {
        (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) = (vec2(7.0, 1.0), 2.0);
        let (onward, palette) = (self.onward_label(), self.palette);
        let small = |label: &str| text(label, theme::regular(13.0), palette.muted);
        self.action_button(ui, Action::Present, quiet(small("Exit")));
        self.action_button(ui, Action::Forward, Button::new(small(onward)).min_size(vec2(58.0, 0.0)));
        self.action_button(ui, Action::Back, quiet(small(Action::Back.name())));
        ui.add_space(12.0);
        if self.workspace.map().is_none() {
            ui.label(text(format!("Frame {}", self.workspace.frame()), theme::bold(15.0), palette.text));
        }
    }

    pub(super) fn onward_label(&self) -> &'static str {
        match self.workspace.lesson() {
            Some(teaching) if teaching.will_reveal() && teaching.is_challenge() => "Show me",
            Some(teaching) if teaching.will_reveal() => "Reveal",
            _ => "Next",
        }
    }

    /// The code, plot or table. It takes its room from the right.
    fn companion(&mut self, ui: &mut Ui, room: &mut Rect) {
        let workspace = self.workspace;
        let show = match workspace.lesson().map(|teaching| teaching.step().show) {
            Some(Show::Code) if workspace.is_mystery() => Show::Plot,
            Some(show) => show,
            None if workspace.lines().is_none() => Show::Stage,
            None if workspace.shows_code() => Show::Code,
            None => Show::Plot,
        };
        if !matches!(show, Show::Code | Show::Plot | Show::Table) {
            return;
        }
        let (stage, rest) =
            room.split_left_right_at_x(room.max.x - (room.width() * 0.4).clamp(440.0, 520.0).min(room.width() / 2.0));
        *room = stage.with_max_x(stage.max.x - GAP);
        let mut inside = card(ui, rest);
        if show == Show::Table {
            return self.table(ui, inside);
        }
        let mut header = row(ui, "companion", cut_top(&mut inside, 22.0, 4.0));
        if let Some(lines) = workspace.lines().filter(|_| show == Show::Code) {
            (header.spacing_mut().item_spacing.x, header.spacing_mut().button_padding) = (2.0, vec2(7.0, 2.0));
            header.label(text("Code", theme::bold(15.0), self.palette.text));
            from_right(&mut header, |ui| self.language_tabs(ui));
            return self.code(ui, inside, lines);
        }
        let plotted = workspace.plotted();
        header.label(text(
            format!("{} by frame", plotted.name()),
            theme::bold(15.0),
            self.palette.ink(Ink::of(plotted)),
        ));
        self.plot(ui, inside);
    }
}
