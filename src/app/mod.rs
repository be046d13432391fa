//! The window. Panels read the [`Workspace`] and emit [`Command`]s, which are applied once
//! all of them have been drawn.

mod actions;
mod code;
mod files;
mod find_bug;
mod help;
mod lanes;
mod launch;
mod log;
mod mistakes;
mod paint;
mod plot;
mod side;
mod sliders;
mod stage;
mod steering;
mod table;
mod theme;
mod timeline;
mod top_bar;
mod transport;
mod values;
mod widgets;

pub use launch::open_window;

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

use crate::figure::Ink;
use crate::scene::{Scene, Screen};
use crate::workspace::{Command, Workspace};
use theme::Palette;

/// Points between cards.
const GAP: f32 = 8.0;

/// What the window keeps about itself rather than about the scene.
#[derive(Default)]
struct Chrome {
    help_open: bool,
    bug_form: find_bug::BugForm,
    /// Helpers in the listing that the user has opened or folded.
    toggled_helpers: BTreeSet<String>,
    helper_just_toggled: Option<String>,
    all_sliders: bool,
    /// Where plot and table do not both fit.
    prefers_table: bool,
    /// Steps of larger or smaller text that the user has asked for.
    text_size: i32,
}

/// What every panel is given.
struct Panels<'a> {
    workspace: &'a Workspace,
    chrome: &'a mut Chrome,
    palette: &'static Palette,
    commands: Vec<Command>,
    hovered: Option<Ink>,
}

impl Panels<'_> {
    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    fn show(&mut self, ui: &mut Ui) {
        self.read_keys(ui.ctx());
        self.take_dropped_file(ui.ctx());

        let bar = Frame::new().fill(self.palette.paper).inner_margin(Margin::symmetric(12, 7));
        let page = Frame::new().fill(self.palette.page).inner_margin(GAP);
        Panel::top("top").frame(bar).resizable(false).exact_size(46.0).show(ui, |ui| self.top_bar(ui));
        Panel::bottom("transport").frame(bar).resizable(false).exact_size(62.0).show(ui, |ui| self.transport(ui));
        let side_width = match self.workspace.screen() {
            Screen::Step => 500.0,
            Screen::Compare => 330.0,
        };
        Panel::right("side")
            .frame(page.inner_margin(Margin { left: 0, ..page.inner_margin }))
            .resizable(false)
            .show_separator_line(false)
            .exact_size(side_width)
            .show(ui, |ui| self.side(ui));
        CentralPanel::default().frame(page).show(ui, |ui| self.lanes(ui));
        self.collision_log(ui.ctx());
        self.help(ui.ctx());
        self.bug_form(ui.ctx());
    }
}

pub struct App {
    workspace: Workspace,
    chrome: Chrome,
    /// The clock at the last screen frame, in seconds, while playing.
    played_until: Option<f64>,
}

impl App {
    fn new(ctx: &Context, scene: Scene) -> App {
        theme::install(ctx);
        App { workspace: Workspace::new(scene), chrome: Chrome::default(), played_until: None }
    }

    fn show(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        if self.workspace.is_steering() {
            self.workspace.apply(steering::take_keys(ui.ctx()));
        }
        if let Some(then) = self.played_until {
            self.workspace.apply(Command::Tick { seconds: now - then });
        }
        if self.workspace.is_computing() {
            self.workspace.apply(Command::Compute);
        }
        theme::scale_to_window(ui.ctx(), self.chrome.text_size);

        let palette = Palette::of(ui.ctx());
        let mut panels = Panels {
            workspace: &self.workspace,
            chrome: &mut self.chrome,
            palette,
            commands: Vec::new(),
            hovered: None,
        };
        panels.show(ui);
        let Panels { mut commands, hovered, .. } = panels;
        if hovered != self.workspace.highlight() {
            commands.push(Command::Highlight(hovered));
        }
        if self.workspace.runs_before_gesture().is_some() && !ui.input(|input| input.pointer.any_down()) {
            commands.push(Command::EndGesture);
        }

        // Nothing else asks for a repaint, so a paused window uses no processor time.
        if !commands.is_empty() || self.workspace.is_computing() {
            ui.ctx().request_repaint();
        }
        for command in commands {
            self.workspace.apply(command);
        }
        let wait = self.workspace.playback().seconds_to_next_frame();
        self.played_until = wait.map(|_| now);
        if let Some(seconds) = wait {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(seconds));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }
}

#[cfg(test)]
mod tests;
