//! The keyboard while it steers the player, and the banner that says so.

use egui::{Context, Event, Key, Ui};

use super::widgets::{banner, from_right, text};
use super::{Panels, theme};
use crate::workspace::{Command, Held};

/// Left, right and jump.
const BINDINGS: [&[Key]; 3] =
    [&[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D], &[Key::Space, Key::ArrowUp, Key::W]];
/// Do nothing, rather than step, while the hand is on their neighbours.
const IDLE: [Key; 2] = [Key::ArrowDown, Key::S];

/// Takes the steering keys out of this screen frame's input, before any widget can see them.
pub(super) fn take_keys(ctx: &Context) -> Command {
    ctx.memory_mut(|memory| {
        memory.move_focus(egui::FocusDirection::None);
        memory.stop_text_input();
    });
    ctx.input_mut(|input| {
        let held: Held = BINDINGS.map(|keys| keys.iter().any(|key| input.key_down(*key)));
        let tapped: Held = BINDINGS.map(|keys| keys.iter().any(|key| input.key_pressed(*key)));
        let steers = |key: &Key| IDLE.contains(key) || BINDINGS.iter().any(|keys| keys.contains(key));
        input.events.retain(|event| !matches!(event, Event::Key { key, .. } if steers(key)));
        Command::Hold { held, tapped }
    })
}

impl Panels<'_> {
    pub(super) fn steering_banner(&mut self, ui: &mut Ui) {
        banner(ui, self.palette.accent, |ui| {
            ui.horizontal(|ui| {
                ui.label(text("You are steering.", theme::bold(15.0), self.palette.accent));
                ui.label("← → move, Space jumps, Enter pauses.");
                from_right(ui, |ui| {
                    if ui.checkbox(&mut self.workspace.pauses_on_tunnelling(), "Pause on tunnelling").changed() {
                        self.send(Command::TogglePauseOnTunnelling);
                    }
                });
            });
        });
    }
}
