//! My game: the three ways to find out what is wrong with a student's own game.

mod paste;
mod record;

use std::path::Path;

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, Context, Event, Response, ScrollArea, Ui, vec2};

use crate::base::text::{Named, named_enum};
use crate::my_game::judge::SymptomKind;
use crate::my_game::recording;
use crate::scene::presets;
use crate::ui::host::{Clipping, HostEvent};
use crate::ui::panels::gallery::Section;
use crate::ui::shared::Shared;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::fields::focus_unless_busy;
use crate::ui::widgets::{code_to_copy, dialog_width, from_right, link_button, modal, quiet, text};
use crate::workspace::Command;
use paste::PastePage;
use record::RecordPage;

/// Points.
const WIDTH: f32 = 620.0;
/// Points of the window's height that the heading and the margins take.
const FRAME_HEIGHT: f32 = 110.0;

named_enum! {
    /// The ways in, each with a page of its own.
    pub enum WayIn {
        Record = "Record it",
        Paste = "Paste what it prints",
        Symptom = "Pick a symptom",
    }
}

impl WayIn {
    fn promise(self) -> &'static str {
        match self {
            WayIn::Record => "Play until it goes wrong. Then rewind to that frame, and to the line that did it.",
            WayIn::Paste => "Print the player's position on every frame. This works in any language.",
            WayIn::Symptom => "Sticks to walls? Falls through floors? See why, and the cure, in an example.",
        }
    }
}

#[derive(Default)]
pub struct MyGameDialog {
    is_open: bool,
    /// `None` while the three are offered.
    way: Option<WayIn>,
    record: RecordPage,
    pub paste: PastePage,
}

impl MyGameDialog {
    pub fn open(&mut self) {
        self.is_open = true;
        let is_back_with_a_level = std::mem::take(&mut self.paste.has_left_for_a_level);
        self.way = self.record.is_running().then_some(WayIn::Record).or(is_back_with_a_level.then_some(WayIn::Paste));
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Takes the news that is for this dialog, and gives back any other.
    pub fn take_event(&mut self, shared: &mut Shared<'_>, event: HostEvent) -> Option<HostEvent> {
        let way = self.way.filter(|_| self.is_open);
        match event {
            HostEvent::GameStarted(game) => {
                self.record.start(game);
                (self.is_open, self.way) = (true, Some(WayIn::Record));
            }
            HostEvent::GameEnded(outcome) => {
                // A failure is shown even if the dialog was closed while the game ran.
                self.is_open = !self.record.finish(shared, outcome);
                self.way = Some(WayIn::Record);
            }
            HostEvent::File { path, text }
                if way == Some(WayIn::Record) || (self.is_open && way.is_none() && record::is_a_game(&path)) =>
            {
                self.way = Some(WayIn::Record);
                self.is_open = !self.record.take_file(shared, &path, text);
            }
            // It is the level that the lines are to be checked against.
            HostEvent::File { ref path, .. } if way == Some(WayIn::Paste) && paste::is_a_level(path) => {
                return Some(event);
            }
            HostEvent::File { path, text }
                if way == Some(WayIn::Paste) && !text.as_deref().is_ok_and(recording::is_recording) =>
            {
                self.is_open = !self.paste.take_file(shared, &path, text);
            }
            HostEvent::File { .. } | HostEvent::Navigated { .. } => {
                self.is_open = false;
                return Some(event);
            }
            _ => return Some(event),
        }
        None
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        if !self.is_open {
            return;
        }
        if self.way.is_none() {
            self.take_pasted_lines(ctx);
        }
        let way = self.way;
        let dialog = modal(ctx, way.map_or("my game", WayIn::name), |ui| {
            ui.set_width(dialog_width(ctx, WIDTH));
            ui.spacing_mut().item_spacing.y = 10.0;
            ui.horizontal(|ui| self.heading(shared, ui));
            let height = ctx.content_rect().height() - FRAME_HEIGHT;
            let page = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let is_finished = page.show(ui, |ui| match way {
                None => {
                    self.offer_the_ways(shared, ui);
                    false
                }
                Some(WayIn::Record) => {
                    self.record.show(shared, ui);
                    false
                }
                Some(WayIn::Paste) => self.paste.show(shared, ui),
                Some(WayIn::Symptom) => symptoms(shared, ui),
            });
            is_finished.inner
        });
        self.is_open &= !(dialog.inner || dialog.should_close());
        if self.way != way {
            ctx.request_repaint();
        }
    }

    /// Pasting is choosing the second way.
    fn take_pasted_lines(&mut self, ctx: &Context) {
        let pasted = ctx.input_mut(|input| {
            let at = input.events.iter().position(|event| matches!(event, Event::Paste(_)))?;
            Some(input.events.remove(at))
        });
        if let Some(Event::Paste(lines)) = pasted {
            self.paste.replace_lines(lines);
            self.way = Some(WayIn::Paste);
        }
    }

    fn heading(&mut self, shared: &Shared<'_>, ui: &mut Ui) {
        let title = self.way.map_or("What is your game doing?", WayIn::name);
        if self.way.is_some() && ui.button("←").accessible_name("Back to the three ways").clicked() {
            self.way = None;
        }
        ui.label(text(title, TextSize::Lead.bold(), shared.palette.text));
        from_right(ui, |ui| self.is_open &= !ui.add(quiet("Close")).clicked());
    }

    fn offer_the_ways(&mut self, shared: &Shared<'_>, ui: &mut Ui) {
        ui.spacing_mut().button_padding = vec2(16.0, 14.0);
        for &way in WayIn::ALL {
            let mut words = LayoutJob::default();
            words.append(way.name(), 0.0, TextFormat::simple(TextSize::Prompt.bold(), shared.palette.accent));
            let promise = format!("\n{}", way.promise());
            words.append(&promise, 0.0, TextFormat::simple(TextSize::Label.regular(), shared.palette.text));
            let card = wide_button(ui, Button::new(words), way.name());
            if way == WayIn::Record {
                focus_unless_busy(ui, &card);
            }
            if card.clicked() {
                self.way = Some(way);
            }
        }
    }
}

/// Returns whether one was picked.
fn symptoms(shared: &mut Shared<'_>, ui: &mut Ui) -> bool {
    ui.label("What does the player do? Each opens an example that does the same.");
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.spacing_mut().button_padding = vec2(16.0, 9.0);
    let mut is_picked = false;
    for example in SymptomKind::ALL.iter().filter_map(|kind| kind.example()) {
        if wide_button(ui, Button::new(example.complaint), example.complaint).clicked() {
            shared.send_all(presets::find(example.preset).map(|preset| Command::open(preset.scene())));
            is_picked = true;
        }
    }
    if ui.add(link_button(shared.palette, "More symptoms, in the gallery")).clicked() {
        shared.request_gallery(Section::Symptoms);
        is_picked = true;
    }
    is_picked
}

fn wide_button(ui: &mut Ui, button: Button<'_>, name: &str) -> Response {
    ui.add(button.right_text("▸").wrap().min_size(vec2(ui.available_width(), 0.0))).accessible_name(name)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn small_print(ui: &mut Ui, words: &str) {
    ui.label(text(words, TextSize::Label.regular(), Palette::of(ui.ctx()).muted));
}

fn copyable(shared: &mut Shared<'_>, ui: &mut Ui, code: &str) {
    if code_to_copy(ui, code) {
        shared.copy(Clipping::code(code.to_owned()));
    }
}
