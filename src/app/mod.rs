//! The window. Panels read the [`Workspace`] and emit [`Command`]s, which are applied once
//! all of them have been drawn.

mod actions;
mod code;
mod files;
mod find_bug;
mod help;
mod inspector;
mod lanes;
mod launch;
mod legend;
mod log;
mod mistakes;
mod paint;
mod plot;
mod side;
mod sliders;
mod stage;
mod stage_editing;
mod steering;
mod store;
mod table;
mod theme;
mod timeline;
mod top_bar;
mod transport;
mod unsaved;
mod values;
mod watch;
mod widgets;

pub use launch::open_window;

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

use crate::figure::Ink;
use crate::import::Opened;
use crate::scene::{self, Screen};
use crate::workspace::{Command, Grab, Workspace};
use store::Store;
use theme::Palette;

/// Points between cards.
const GAP: f32 = 8.0;

/// What the window keeps about itself rather than about the scene.
#[derive(Default)]
struct Chrome {
    help_open: bool,
    snaps_to_grid: bool,
    /// What the current drag on the stage has hold of.
    grab: Option<Grab>,
    pending: Option<unsaved::Pending>,
    /// The user has said that what is pending may go ahead.
    is_confirmed: bool,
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
    store: &'a Store,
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
            Screen::Step if !self.workspace.is_editing() => 500.0,
            _ => 340.0,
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
        self.ask_about_unsaved_work(ui.ctx());
    }
}

pub struct App {
    workspace: Workspace,
    chrome: Chrome,
    /// The clock at the last screen frame, in seconds, while playing.
    played_until: Option<f64>,
    store: Store,
    watch: Option<watch::Watch>,
    /// Which state of the unsaved work the store has a copy of.
    kept: Option<(u64, u32)>,
    is_quitting: bool,
}

impl App {
    fn new(ctx: &Context, opened: Opened, store: Store) -> App {
        theme::install(ctx);
        let left_over = store.left_over().and_then(|path| scene::load_file(path).ok());
        let was_asked_for = opened != scene::presets::opening().scene().into();
        let (workspace, chrome) =
            (Workspace::new(scene::Scene::starter()), Chrome { snaps_to_grid: true, ..Chrome::default() });
        let mut app = App { workspace, chrome, played_until: None, store, watch: None, kept: None, is_quitting: false };
        let has_recovered = left_over.map(|scene| app.workspace.apply(Command::Recover(Box::new(scene)))).is_some();
        if was_asked_for || !has_recovered {
            app.apply(ctx, Command::Open(Ok(Box::new(opened))));
        }
        app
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
            store: &self.store,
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
            self.apply(ui.ctx(), command);
        }
        self.guard_work(ui.ctx());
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
