//! The window. Panels read the [`Workspace`] and emit [`Command`]s, which are applied once
//! all of them have been drawn.

mod actions;
#[cfg(target_family = "wasm")]
mod browser;
mod code;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod files;
mod find_bug;
mod handouts;
#[cfg(feature = "bench")]
pub mod headless;
mod help;
mod inspector;
mod keys;
mod lanes;
mod legend;
mod log;
mod map;
mod mistakes;
mod paint;
mod plot;
mod settings;
mod share;
mod side;
mod sliders;
mod stage;
mod stage_editing;
mod steering;
mod table;
mod teaching;
mod theme;
mod timeline;
mod top_bar;
mod transport;
mod unsaved;
mod values;
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub use desktop::open_window;

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Theme, Ui};

use crate::figure::{self, Ink};
use crate::import::Opened;
use crate::map::Cell;
use crate::scene::{Scene, SceneError, Screen, presets};
use crate::workspace::{Command, Grab, Workspace};
#[cfg(target_family = "wasm")]
use browser::Host;
#[cfg(not(target_family = "wasm"))]
use desktop::Host;
use settings::Settings;
use theme::Palette;

/// Points between cards.
const GAP: f32 = figure::GAP as f32;

/// What the window keeps about itself rather than about the scene.
#[derive(Default)]
struct Chrome {
    help_open: bool,
    /// The presenter has blanked the screen.
    is_blank: bool,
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
    /// Waits a screen frame, for the value being typed to be taken first.
    deferred: Option<actions::Action>,
    /// `None` is the open scene's own place on the map.
    map_cursor: Option<Cell>,
    link_form: Option<share::LinkForm>,
    settings: Settings,
}

/// What every panel is given.
struct Panels<'a> {
    workspace: &'a Workspace,
    chrome: &'a mut Chrome,
    host: &'a mut Host,
    palette: Palette,
    commands: Vec<Command>,
    hovered: Option<Ink>,
    /// A text box had the keys when this screen frame began.
    is_typing: bool,
}

impl Panels<'_> {
    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// A lesson or presenter mode has the screen, and the lanes cannot be changed.
    fn is_teaching(&self) -> bool {
        self.workspace.lesson().is_some() || self.workspace.is_presenting()
    }

    /// Any key or click brings the screen back, and does nothing else.
    fn blank_screen(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, egui::Color32::BLACK);
        let is_press = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, repeat: false, .. });
        if ui.input(|input| input.pointer.any_click() || input.events.iter().any(is_press)) {
            self.chrome.is_blank = false;
            ui.ctx().request_repaint();
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        if self.chrome.is_blank {
            return self.blank_screen(ui);
        }
        self.read_keys(ui.ctx());
        self.take_arrivals(ui.ctx());
        self.take_pasted_link(ui.ctx());

        let workspace = self.workspace;
        let bar = Frame::new().fill(self.palette.paper).inner_margin(Margin::symmetric(12, 7));
        let page = Frame::new().fill(self.palette.page).inner_margin(GAP);
        let is_teaching = self.is_teaching();
        if !workspace.is_presenting() {
            Panel::top("top").frame(bar).resizable(false).exact_size(46.0).show(ui, |ui| self.top_bar(ui));
            if workspace.map().is_none() || is_teaching {
                Panel::bottom("transport")
                    .frame(bar)
                    .resizable(false)
                    .exact_size(62.0)
                    .show(ui, |ui| self.transport(ui));
            }
        }
        if !is_teaching {
            let width = if workspace.screen() == Screen::Step && !workspace.is_editing() { 500.0 } else { 340.0 };
            Panel::right("side")
                .frame(page.inner_margin(Margin { left: 0, ..page.inner_margin }))
                .resizable(false)
                .show_separator_line(false)
                .exact_size(width)
                .show(ui, |ui| self.side(ui));
        }
        CentralPanel::default().frame(page).show(ui, |ui| match workspace.map() {
            _ if is_teaching => self.teaching_screen(ui),
            Some(map) => self.map_screen(ui, map),
            None => self.lanes(ui),
        });
        self.collision_log(ui.ctx());
        self.help(ui.ctx());
        self.bug_form(ui.ctx());
        self.link_form(ui.ctx());
        self.ask_about_unsaved_work(ui.ctx());
    }
}

pub struct App {
    workspace: Workspace,
    chrome: Chrome,
    /// The clock at the last screen frame, in seconds, while playing.
    played_until: Option<f64>,
    host: Host,
    /// Which state of the unsaved work the store has a copy of.
    kept: Option<(u64, u32)>,
    is_quitting: bool,
}

impl App {
    /// What fails to open leaves the opening preset, or any recovered work, and a message.
    fn new(ctx: &Context, opened: Result<Opened, SceneError>, host: Host) -> App {
        theme::install(ctx);
        let settings = Settings::read(host.store.settings());
        if let Some(dark) = settings.dark {
            ctx.set_theme(if dark { Theme::Dark } else { Theme::Light });
        }
        let left_over = host.store.left_over().and_then(|text| Scene::parse(&text, "").ok());
        let mut workspace = Workspace::new(presets::opening().scene());
        let was_asked_for = opened != Ok(workspace.scene().clone().into());
        let commands =
            [settings.language.map(Command::SetLanguage), left_over.map(|scene| Command::Recover(Box::new(scene)))];
        commands.into_iter().flatten().for_each(|command| workspace.apply(command));
        let chrome = Chrome { snaps_to_grid: true, settings, ..Chrome::default() };
        let mut app = App { workspace, chrome, played_until: None, host, kept: None, is_quitting: false };
        if was_asked_for {
            app.apply(ctx, Command::Open(opened.map(Box::new)));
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
        if self.workspace.is_busy() {
            self.workspace.apply(Command::Compute);
        }
        let is_presenting = self.workspace.is_presenting();
        if is_presenting != Palette::of(ui.ctx()).scheme.high_contrast {
            theme::set_contrast(ui.ctx(), is_presenting);
            self.host.set_full_screen(ui.ctx(), is_presenting);
            ui.ctx().request_repaint();
        }
        theme::scale_to_window(ui.ctx(), self.chrome.settings.text_size, is_presenting);
        let settings = self.chrome.settings.clone();
        self.workspace.lesson().into_iter().for_each(|teaching| self.chrome.settings.note_progress(teaching));

        let palette = Palette::of(ui.ctx());
        let mut panels = Panels {
            workspace: &self.workspace,
            chrome: &mut self.chrome,
            host: &mut self.host,
            palette,
            commands: Vec::new(),
            hovered: None,
            is_typing: ui.ctx().text_edit_focused(),
        };
        panels.show(ui);
        let Panels { mut commands, hovered, .. } = panels;
        if self.chrome.settings != settings {
            self.host.store.keep_settings(&self.chrome.settings.to_json());
        }
        if hovered != self.workspace.highlight() {
            commands.push(Command::Highlight(hovered));
        }
        if self.workspace.runs_before_gesture().is_some() && !ui.input(|input| input.pointer.any_down()) {
            commands.push(Command::EndGesture);
        }

        // Nothing else asks for a repaint, so a paused window uses no processor time.
        if !commands.is_empty() || self.workspace.is_busy() {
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
        #[cfg(target_family = "wasm")]
        self.host.publish(&self.workspace);
    }

    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

#[cfg(test)]
mod tests;
