//! Keeps work from being lost: asks before it is dropped, and keeps a recovery copy in case of a crash.

use egui::ViewportCommand;

use crate::app::files::Files;
use crate::import::Opened;
use crate::scene::Scene;
use crate::workspace::Command;

/// While steering, the recovery copy is rewritten this often: about every ten seconds.
const FRAMES_BETWEEN_COPIES: u32 = 600;

#[derive(Default)]
pub struct UnsavedWork {
    /// What the user asked for, held back until they say what to do with the unsaved work.
    held_back: Option<Departure>,
    /// Which version of the work the recovery copy holds. `None` if there is no copy.
    copied: Option<WorkVersion>,
    is_quitting: bool,
}

/// A way of leaving the open scene.
enum Departure {
    Open(Box<Opened>),
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
struct WorkVersion {
    revision: u64,
    /// Steering adds key presses all the time, so it is counted in stretches of frames.
    stretches_steered: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

impl UnsavedWork {
    /// Whether "Save your changes?" is waiting for an answer.
    pub fn is_asking(&self) -> bool {
        self.held_back.is_some()
    }
}

impl Files<'_> {
    /// Opens the recovery copy that an earlier window left, if there is one.
    pub fn recover(&mut self) {
        if let Some(text) = self.host.store.recovery_copy()
            && let Ok(scene) = Scene::parse(&text, "")
        {
            self.workspace.apply(Command::Recover(Box::new(scene)));
        }
    }

    /// Replaces the open scene, but asks first if that would drop unsaved work.
    pub fn open(&mut self, opened: Box<Opened>) {
        if self.workspace.document().has_unsaved_work() {
            // Going to the current frame pauses playback and steering.
            self.workspace.apply(Command::GoTo(self.workspace.frame()));
            self.unsaved.held_back = Some(Departure::Open(opened));
        } else {
            self.open_without_asking(opened);
        }
    }

    pub(super) fn take_answer(&mut self, answer: UnsavedAnswer) {
        match answer {
            UnsavedAnswer::Cancel => self.unsaved.held_back = None,
            UnsavedAnswer::Discard => self.depart(),
            UnsavedAnswer::Save => {
                // If saving fails or is cancelled, the question stays open.
                if self.save() {
                    self.depart();
                }
            }
        }
    }

    fn depart(&mut self) {
        match self.unsaved.held_back.take() {
            Some(Departure::Open(opened)) => self.open_without_asking(opened),
            Some(Departure::Quit) => {
                self.unsaved.is_quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    /// Called at the end of every screen frame.
    pub fn protect_unsaved_work(&mut self) {
        let is_at_risk = self.workspace.document().has_unsaved_work() && !self.unsaved.is_quitting;
        if is_at_risk && self.ctx.input(|input| input.viewport().close_requested()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.unsaved.held_back = Some(Departure::Quit);
        }

        let version = is_at_risk.then(|| self.work_version());
        let is_dragging = self.workspace.document().in_gesture();
        if version != self.unsaved.copied && !is_dragging {
            let copy = is_at_risk.then(|| self.workspace.scene_to_save().to_toml());
            self.host.store.keep_recovery_copy(copy.as_deref());
            self.unsaved.copied = version;
        }
    }

    fn work_version(&self) -> WorkVersion {
        let revisions = self.workspace.document().revisions();
        if self.workspace.timeline().is_steering() {
            WorkVersion {
                revision: revisions.scene,
                stretches_steered: Some(self.workspace.frame() / FRAMES_BETWEEN_COPIES),
            }
        } else {
            WorkVersion { revision: revisions.any, stretches_steered: None }
        }
    }
}
