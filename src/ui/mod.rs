//! The window. Each screen frame, panels and dialogs read the [`Workspace`] and make requests.
//! [`App`] carries those out, in order, once everything has been drawn.

mod actions;
mod dialogs;
mod files;
mod host;
mod jump;
mod keeping;
mod keys;
mod my_game;
mod panels;
mod perform;
mod preferences;
mod safe_speeds;
mod screens;
mod shared;
mod teaching;
mod theme;
mod timeline;
mod widgets;

#[cfg(feature = "bench")]
pub use host::headless;
#[cfg(not(target_family = "wasm"))]
pub use host::open_window;

use std::time::Duration;

use egui::{Context, Event, RawInput, Ui};

use crate::base::SceneError;
use crate::scene::levels::Companions;
use crate::scene::presets;
use crate::workspace::open::{self, Opened};
use crate::workspace::{Command, LabCode, Storage, ViewChange, Workspace};
use actions::Action;
use dialogs::Dialogs;
use files::{Files, PendingSave, UnsavedWork};
use host::{Host, HostEvent, Store};
use keys::Keyboard;
use panels::PanelStates;
use preferences::Preferences;
use shared::{AppRequest, Shared};
use theme::Palette;
use widgets::number_field::Draft;

pub struct App {
    workspace: Workspace,
    host: Host,
    preferences: Preferences,
    /// Their text on the device when it was last read, to tell when another window has changed them.
    stored_preferences: Option<String>,
    lab_code: LabCode,
    keyboard: Keyboard,
    unsaved: UnsavedWork,
    pending_save: Option<PendingSave>,
    /// Tilesets and templates that were dropped before their map.
    waiting_companions: Companions,
    panels: PanelStates,
    dialogs: Dialogs,
    /// The presenter has blanked the screen.
    is_blank: bool,
    /// An action that waits one screen frame, so that the value being typed is taken first.
    deferred: Option<Action>,
    /// The clock at the last screen frame, in seconds, while playing.
    played_until: Option<f64>,
}

impl App {
    /// If `opened` is an error, the window shows it over the opening preset.
    fn new(ctx: &Context, opened: Result<Opened, SceneError>, host: Host) -> App {
        let opening = Opened::from(presets::opening().scene());
        let was_asked_for = opened.as_ref() != Ok(&opening);
        let mut app = App::showing(ctx, Workspace::new(opening.scene), host);
        if was_asked_for {
            app.apply(ctx, Command::Open(opened.map(Box::new)));
        }
        app.files(ctx).recover(was_asked_for);
        app
    }

    fn showing(ctx: &Context, mut workspace: Workspace, host: Host) -> App {
        theme::install(ctx);
        let stored_preferences = host.store.read(Store::PREFERENCES);
        let preferences = stored_preferences.as_deref().map(Preferences::from_json).unwrap_or_default();
        if let Some(dark) = preferences.dark {
            theme::set_dark(ctx, dark);
        }
        if let Some(language) = preferences.language {
            workspace.apply(Command::View(ViewChange::SetLanguage(language)));
        }
        App {
            workspace,
            host,
            preferences,
            stored_preferences,
            lab_code: LabCode::default(),
            keyboard: Keyboard::default(),
            unsaved: UnsavedWork::default(),
            pending_save: None,
            waiting_companions: Companions::default(),
            panels: PanelStates::default(),
            dialogs: Dialogs::default(),
            is_blank: false,
            deferred: None,
            played_until: None,
        }
    }

    /// One screen frame.
    fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let now = ui.input(|input| input.time);
        self.advance(ctx, now);
        self.restyle(ctx);
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.refresh_preferences();
        }
        self.keep_progress(ctx);
        self.recall_lab_code();

        let requests = self.draw(ui);
        // Nothing else asks for a repaint, so a paused window uses no processor time.
        if !requests.is_empty() || self.workspace.is_busy() {
            ctx.request_repaint();
        }
        for request in requests {
            self.carry_out(ctx, request);
            self.keep_progress(ctx);
            self.recall_lab_code();
        }

        self.files(ctx).protect_unsaved_work();
        self.schedule_playback(ctx, now);
    }

    /// Moves on what runs by itself: steering, playback and unfinished runs.
    fn advance(&mut self, ctx: &Context, now: f64) {
        if self.workspace.viewer().timeline().is_steering() {
            self.workspace.apply(keys::take_steering_keys(ctx));
        }
        if let Some(then) = self.played_until {
            self.workspace.apply(Command::Tick { seconds: now - then });
        }
        if self.workspace.is_busy() {
            self.workspace.apply(Command::Compute);
        }
    }

    fn restyle(&self, ctx: &Context) {
        let is_presenting = self.workspace.viewer().view().is_presenting();
        if is_presenting != Palette::of(ctx).scheme.high_contrast {
            theme::set_contrast(ctx, is_presenting);
            self.host.set_full_screen(ctx, is_presenting);
            ctx.request_repaint();
        }
        let text_size = if is_presenting { self.preferences.presenter_text_size } else { self.preferences.text_size };
        theme::scale_to_window(ctx, text_size, is_presenting);
    }

    /// Reads the input and draws the window. Returns what the user asked for.
    fn draw(&mut self, ui: &mut Ui) -> Vec<AppRequest> {
        let ctx = &ui.ctx().clone();
        let mut shared = Shared::new(ctx, &self.workspace);
        self.is_blank = self.is_blank && !self.keyboard.takes_back_the_point(ctx);
        if self.is_blank {
            self.is_blank = screens::blank::show(ui);
            return shared.into_requests(ctx);
        }

        // Nothing is revealed, and no step is left, over an answer that has just been refused.
        let is_refused = Draft::current(ctx).is_some_and(|draft| draft.is_refused());
        if let Some(action) = self.deferred.take().filter(|action| !(is_refused && *action == Action::Forward)) {
            shared.request_action_now(action);
        }
        if self.panels.gallery.is_open() {
            self.panels.gallery.read_keys(ctx);
        } else if !self.dialogs.has_the_keys() && !self.unsaved.has_the_keys() {
            self.keyboard.read_shortcuts(&mut shared, ctx);
        }
        let mut events = self.host.take_events(ctx);
        files::choose_class_or_files(&mut events, |pile| {
            !self.dialogs.my_game.is_open() && self.workspace.is_a_class(pile)
        });
        if !events.is_empty() && events.iter().all(is_a_game) && !self.dialogs.my_game.is_open() {
            self.dialogs.my_game.open();
        }
        let events =
            events.into_iter().filter_map(|event| self.dialogs.my_game.take_event(&mut shared, event)).collect();
        files::pass_on(&mut shared, events, &mut self.waiting_companions);
        if !self.dialogs.has_the_keys() {
            keys::read_pasted(&mut shared, ctx);
        }

        screens::show(&mut shared, ui, &mut self.panels, &self.preferences, &self.host);
        self.dialogs.show(&mut shared, ctx, &self.preferences.site, &self.unsaved);
        shared.into_requests(ctx)
    }

    fn carry_out(&mut self, ctx: &Context, request: AppRequest) {
        if request.concerns_the_scene() {
            self.panels.gallery.close();
        }
        match request {
            AppRequest::Apply(command) => self.apply(ctx, *command),
            AppRequest::Perform(action) => self.perform(ctx, action),
            AppRequest::Defer(action) => self.deferred = Some(action),
            AppRequest::Forget(what) => self.change_preferences(|stored| stored.progress.forget(&what)),
            AppRequest::KeepSite(site) => self.change_preferences(|stored| stored.site = site),
            AppRequest::Browse(section) => self.panels.gallery.open(Some(section)),
            AppRequest::File(request) => self.files(ctx).carry_out(request),
            AppRequest::HandIn(name) => self.hand_in(ctx, &name),
            AppRequest::Copy(clipping) => self.host.copy(ctx, clipping),
        }
    }

    fn apply(&mut self, ctx: &Context, command: Command) {
        match command {
            Command::Open(Ok(ref opened)) => {
                opened.path.iter().for_each(|path| self.host.store.add_recent(path));
                self.workspace.apply(command);
            }
            Command::View(ViewChange::SetLanguage(language)) => {
                self.change_preferences(|stored| stored.language = Some(language));
                self.workspace.apply(command);
            }
            Command::TypeCode(ref code) => {
                self.keep_lab_code(code);
                self.workspace.apply(command);
            }
            command => self.workspace.apply(command),
        }
        self.host.watch(ctx, self.workspace.file());
    }

    fn files<'a>(&'a mut self, ctx: &'a Context) -> Files<'a> {
        Files::new(ctx, &mut self.host, &mut self.workspace, &mut self.unsaved, &mut self.pending_save)
    }

    fn schedule_playback(&mut self, ctx: &Context, now: f64) {
        let wait = self.workspace.viewer().timeline().playback().seconds_to_next_frame();
        self.played_until = wait.map(|_| now);
        if let Some(seconds) = wait {
            ctx.request_repaint_after(Duration::from_secs_f64(seconds));
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.keyboard.keep_in_order(ctx, &mut input.events, self.workspace.viewer());
    }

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

/// A game that holds no level cannot be opened, but My game can record it.
fn is_a_game(event: &HostEvent) -> bool {
    matches!(event, HostEvent::File { path, text: Ok(text) } if open::is_code_without_level(path, text))
}

#[cfg(test)]
mod tests;
