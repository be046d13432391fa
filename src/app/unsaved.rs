//! Keeps work from being lost: asks before it is dropped, and keeps a copy in case of a crash.

use egui::{Context, Id, Modal, ViewportCommand};

use super::{App, Panels};
use crate::workspace::Command;

/// What the user asked for while there was unsaved work.
pub(super) enum Pending {
    Open(Box<Command>),
    Quit,
}

impl Panels<'_> {
    pub(super) fn ask_about_unsaved_work(&mut self, ctx: &Context) {
        if self.chrome.pending.is_none() {
            return;
        }
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
        let modal = Modal::new(Id::unique("unsaved")).frame(frame).show(ctx, |ui| {
            ui.heading(format!("Save your changes to “{}”?", self.workspace.title()));
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                let goes_ahead = (ui.button("Save").clicked() && self.save(false)) | ui.button("Don't save").clicked();
                if goes_ahead {
                    self.chrome.is_confirmed = true;
                }
                ui.button("Cancel").clicked()
            })
        });
        if modal.inner.inner || modal.should_close() {
            self.chrome.pending = None;
        }
    }
}

impl App {
    /// Applies a command, unless it would drop unsaved work that has not been asked about.
    pub(super) fn apply(&mut self, ctx: &Context, command: Command) {
        if matches!(command, Command::Open(Ok(_))) && self.workspace.has_unsaved_work() {
            self.workspace.apply(Command::GoTo(self.workspace.frame()));
            self.chrome.pending = Some(Pending::Open(Box::new(command)));
        } else {
            self.apply_unasked(ctx, command);
        }
    }

    pub(super) fn apply_unasked(&mut self, ctx: &Context, command: Command) {
        let file = match &command {
            Command::Open(Ok(opened)) => Some(opened.path.clone()),
            Command::Saved(path) => Some(Some(path.clone())),
            _ => None,
        };
        self.workspace.apply(command);
        if let Some(path) = file {
            path.iter().for_each(|path| self.host.store.add_recent(path));
            let lesson_file = path.as_deref().filter(|_| self.workspace.lesson().is_some());
            self.host.watch(ctx, self.workspace.path().or(lesson_file));
        }
    }

    pub(super) fn guard_work(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && self.workspace.has_unsaved_work()
            && !self.is_quitting
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.chrome.pending = Some(Pending::Quit);
        }
        match self.chrome.pending.take_if(|_| std::mem::take(&mut self.chrome.is_confirmed)) {
            Some(Pending::Open(command)) => {
                self.apply_unasked(ctx, *command);
                ctx.request_repaint();
            }
            Some(Pending::Quit) => {
                self.is_quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }

        // While steering, every ten seconds or so; during a drag, not until it ends.
        let workspace = &self.workspace;
        let progress = if workspace.is_steering() { workspace.frame() / 600 } else { 0 };
        let unsaved = (workspace.has_unsaved_work() && !self.is_quitting).then_some((workspace.revision(), progress));
        if unsaved != self.kept && workspace.runs_before_gesture().is_none() {
            self.host.store.keep_unsaved(unsaved.map(|_| workspace.scene_to_save().to_toml()).as_deref());
            self.kept = unsaved;
        }
    }
}
