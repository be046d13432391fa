//! The buttons that move through time.

use egui::{Button, Label, Popup, RichText, Ui, vec2};

use super::actions::Action;
use super::widgets::{chevron, quiet, row, text};
use super::{Panels, theme};
use crate::scene::Screen;
use crate::text::Named;
use crate::workspace::{Command, Playback, Unit};

impl Panels<'_> {
    pub(super) fn transport(&mut self, ui: &mut Ui) {
        let (workspace, palette) = (self.workspace, self.palette);
        let whole = ui.max_rect();
        let ui = &mut row(ui, "transport", whole);
        let onward = self.onward_label();
        let mut button = |ui: &mut Ui, action, button: Button<'_>, width: f32| {
            let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
            ui.allocate_ui_with_layout(vec2(width, 40.0), layout, |ui| self.action_button(ui, action, button));
        };
        let plain = |label| Button::new(text(label, theme::regular(16.0), palette.text));
        // The filled button is the one that a clicker presses.
        let filled =
            |label, at_end: bool| {
                Button::new(text(label, theme::bold(16.0), palette.paper))
                    .fill(palette.accent.gamma_multiply(if at_end { 0.45 } else { 1.0 }))
            };
        let play = plain(if workspace.playback().is_playing() { "Pause" } else { "Play" });
        if let Some(teaching) = workspace.lesson() {
            button(ui, Action::Back, plain(Action::Back.name()), 66.0);
            button(ui, Action::Forward, filled(onward, workspace.is_at_the_lessons_end()), 124.0);
            let has_time = workspace.map().is_none();
            if has_time {
                button(ui, Action::Play, play, 70.0);
            }
            self.step_menu(ui, teaching);
            if !has_time {
                return;
            }
        } else {
            button(ui, Action::Restart, plain(Action::Restart.name()), 80.0);
            button(ui, Action::Back, plain(Action::Back.name()), 66.0);
            let at_end = workspace.frame() == workspace.last_frame() && !workspace.is_mid_frame();
            let next = |action: Action, unit| {
                if workspace.unit() == unit { filled(action.name(), at_end) } else { plain(action.name()) }
            };
            button(ui, Action::NextFrame, next(Action::NextFrame, Unit::Frame), 124.0);
            if workspace.screen() == Screen::Step {
                button(ui, Action::NextLine, next(Action::NextLine, Unit::Line), 104.0);
            }
            button(ui, Action::Play, play, 70.0);
            if workspace.can_steer() {
                let steer = Button::new(RichText::new(Action::Steer.name()).size(16.0));
                button(ui, Action::Steer, steer.selected(workspace.is_steering()), 66.0);
            }
            self.speed_menu(ui);
        }

        // As wide as its longest text, so that the timeline does not shift under the pointer.
        let width = 62.0 + 11.0 * workspace.last_frame().to_string().len() as f32;
        ui.add_sized(
            [width, 40.0],
            Label::new(text(format!("Frame {}", workspace.frame()), theme::bold(17.0), palette.text)).extend(),
        );
        self.timeline(ui, whole.with_min_x(ui.cursor().min.x + 8.0).expand2(vec2(0.0, 5.0)));
    }

    fn speed_menu(&mut self, ui: &mut Ui) {
        let current = self.workspace.playback().frames_per_second();
        let label = text(format!("{current} fps"), theme::regular(14.0), self.palette.muted);
        let button = ui.add(quiet(label).right_text(chevron(self.palette)).min_size(vec2(80.0, 30.0)));
        let button = button.accessible_name("Playback speed").on_hover_text("Frames played each second");
        Popup::menu(&button).show(|ui| {
            for speed in Playback::SPEEDS {
                let note = if speed == 60 { " (game speed)" } else { "" };
                if ui.radio(speed == current, format!("{speed} fps{note}")).clicked() {
                    self.send(Command::SetSpeed(speed));
                }
            }
        });
    }
}
