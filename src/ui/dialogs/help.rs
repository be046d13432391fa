//! Help: how to start, and then the keys and gestures.

use egui::{Context, Label, ScrollArea, Ui, vec2};

use crate::base::text::Named;
use crate::ui::actions::Action;
use crate::ui::shared::Shared;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::{column, dialog_width, from_right, modal, numbered_step, tab, text};

// Points.
const STEPS_WIDTH: f32 = 600.0;
const KEY_COLUMN_WIDTH: f32 = 500.0;

const FIRST_STEPS: [(&str, &str); 5] = [
    ("Press Next frame", "A game moves in jumps, one for each frame. Watch where the sprite lands each time."),
    (
        "Drag something",
        "Drag the tip of the arrow, a wall or its edge, or the sprite where it starts. The whole path follows. \
         Reset puts it back.",
    ),
    (
        "See why",
        "Compare runs the scene in several ways at once. Step shows one of them beside its code, a line at a time.",
    ),
    ("Try another scene", "The scene's name, at the top left, opens the gallery. The lessons are there too."),
    (
        "Is your own game going wrong?",
        "Choose My game. Record it and rewind to the line that did it, paste what it prints, or pick a symptom.",
    ),
];

const GESTURES: [(&str, &str); 9] = [
    ("1 to 4, or a number", "Answer a lesson's question"),
    ("Right-click the timeline", "Make that frame slow"),
    ("Drag the sky, or Shift arrows", "Move the view"),
    ("Scroll or pinch", "Zoom"),
    ("Click a lane or sprite", "Show its values"),
    ("Click a number", "Type a value"),
    ("Click in the code", "Change it. Escape leaves it"),
    ("Drop a file, or paste a level", "Open it"),
    ("Tab, then Esc", "Give the keys to a control, then take them back"),
];

#[derive(Default)]
pub struct HelpDialog {
    is_open: bool,
    shows_keys: bool,
}

impl HelpDialog {
    pub fn toggle(&mut self) {
        *self = HelpDialog { is_open: !self.is_open, shows_keys: false };
    }

    pub fn show(&mut self, shared: &Shared<'_>, ctx: &Context) {
        if !self.is_open {
            return;
        }
        let palette = shared.palette;
        let dialog = modal(ctx, if self.shows_keys { "keys" } else { "help" }, |ui| {
            ui.set_width(dialog_width(ctx, if self.shows_keys { 2.0 * KEY_COLUMN_WIDTH } else { STEPS_WIDTH }));
            ui.horizontal(|ui| {
                for (label, shows_keys) in [("Start here", false), ("Keys", true)] {
                    if ui.add(tab(ui, label, TextSize::Title, self.shows_keys == shows_keys)).clicked() {
                        self.shows_keys = shows_keys;
                        ctx.request_repaint();
                    }
                }
            });
            ui.add_space(10.0);
            let height = ctx.content_rect().height() - 160.0;
            let page = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            page.show(ui, |ui| if self.shows_keys { keys(ui, palette) } else { first_steps(ui, palette) });
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let version = format!("Framestep {}", env!("CARGO_PKG_VERSION"));
                ui.label(text(version, TextSize::Note.regular(), palette.muted));
                from_right(ui, |ui| self.is_open &= !ui.button("Close").clicked());
            });
        });
        self.is_open &= !dialog.should_close();
    }
}

fn first_steps(ui: &mut Ui, palette: Palette) {
    for (number, (heading, words)) in (1..).zip(FIRST_STEPS) {
        numbered_step(ui, number, |ui| {
            ui.label(text(heading, TextSize::Title.bold(), palette.text));
            ui.label(words);
        });
        ui.add_space(8.0);
    }
}

/// Each key or gesture with what it does, starting from the keys that step.
fn entries() -> Vec<(String, &'static str)> {
    let mut actions = Action::ALL.to_vec();
    let stepping = actions.iter().position(|action| *action == Action::NextFrame).unwrap_or(0);
    actions.rotate_left(stepping);
    let keys = actions
        .into_iter()
        .map(|action| (action.keys_text(), action.help()))
        .filter(|(keys, help)| !keys.is_empty() && !help.is_empty());
    keys.chain(GESTURES.map(|(gesture, effect)| (gesture.to_owned(), effect))).collect()
}

fn keys(ui: &mut Ui, palette: Palette) {
    let entries = entries();
    let count = if ui.available_width() < 1.8 * KEY_COLUMN_WIDTH { 1 } else { 2 };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(count, |columns| {
        for (ui, entries) in columns.iter_mut().zip(entries.chunks(entries.len().div_ceil(count))) {
            for (keys, effect) in entries {
                key_row(ui, palette, keys, effect);
            }
        }
    });
}

/// Both halves wrap, and the taller sets the row's height.
fn key_row(ui: &mut Ui, palette: Palette, keys: &str, effect: &str) {
    let room = ui.available_rect_before_wrap();
    let (left, right) = room.split_left_right_at_fraction(0.38);
    let keys = Label::new(text(keys, TextSize::Label.bold(), palette.text)).wrap();
    let effect = Label::new(text(effect, TextSize::Label.regular(), palette.muted)).wrap();
    let keys = column(ui, "keys", left.with_max_x(left.max.x - 8.0)).add(keys);
    let effect = column(ui, "effect", right).add(effect);
    ui.allocate_space(vec2(room.width(), keys.rect.height().max(effect.rect.height())));
}
