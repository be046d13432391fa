//! Keeps work from being lost: asks before it is dropped, and keeps a recovery copy in case of a crash.

use egui::ViewportCommand;

use crate::app::files::recovery::{is_link_to, opened_alone};
use crate::app::files::{Files, KeptWork};
use crate::app::host::KeptCopy;
use crate::import::Opened;
use crate::link::Moment;
use crate::workspace::Command;

/// While steering, the recovery copy is rewritten this often: about every ten seconds.
const FRAMES_BETWEEN_COPIES: u32 = 600;

#[derive(Default)]
pub struct UnsavedWork {
    /// What the user asked for, held back until they say what to do with the unsaved work.
    held_back: Option<Departure>,
    /// Which version of the work the recovery copy holds. `None` if there is no copy.
    copied: Option<WorkVersion>,
    /// Copies that other windows left of the work now open. This window's own is to take their place.
    pub(super) to_adopt: Vec<KeptCopy>,
    has_reported_left_work: bool,
    /// What File > Recover work shows, while it is open.
    pub(super) listed: Option<Vec<KeptWork>>,
    is_quitting: bool,
}

/// A way of leaving the open scene.
pub(super) enum Departure {
    Open(Box<Opened>),
    Recover(Box<KeptWork>),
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

    pub fn listed(&self) -> Option<&[KeptWork]> {
        self.listed.as_deref()
    }

    /// Whether a dialog about unsaved work is open, so that shortcuts are off.
    pub fn has_the_keys(&self) -> bool {
        self.is_asking() || self.listed.is_some()
    }

    /// Each document counts its versions from the start, so a new one's can equal the last one's.
    pub(super) fn forget_copy(&mut self) {
        self.copied = None;
    }
}

impl Files<'_> {
    /// Replaces the open scene, but asks first if that would drop unsaved work.
    pub fn open(&mut self, opened: Box<Opened>) {
        if self.workspace.document().has_unsaved_work() && is_link_to(&opened, &self.workspace.scene_to_save()) {
            // A link leaves out the screen that its scene opens on.
            self.workspace.apply(Command::Show(opened_alone(&opened).view().screen()));
            self.workspace.apply(Command::GoToMoment(Moment { changed: None, fields: opened.moment.fields }));
        } else {
            self.leave_for(Departure::Open(opened));
        }
    }

    pub(super) fn leave_for(&mut self, departure: Departure) {
        self.unsaved.held_back = Some(departure);
        if self.workspace.document().has_unsaved_work() {
            // Going to the current frame pauses playback and steering.
            self.workspace.apply(Command::GoTo(self.workspace.frame()));
        } else {
            self.depart();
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

    /// Goes ahead with whatever was held back.
    pub(super) fn depart(&mut self) {
        match self.unsaved.held_back.take() {
            Some(Departure::Open(opened)) => self.open_without_asking(opened),
            Some(Departure::Recover(work)) => self.open_kept_work(*work),
            Some(Departure::Quit) => {
                self.unsaved.is_quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }

    /// Called at the end of every screen frame.
    pub fn protect_unsaved_work(&mut self) {
        if self.is_at_risk() && self.ctx.input(|input| input.viewport().close_requested()) {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.unsaved.held_back = Some(Departure::Quit);
        }
        let version = self.is_at_risk().then(|| self.work_version());
        if version != self.unsaved.copied && !self.workspace.document().in_gesture() {
            self.update_recovery_copy();
        }
        if !self.unsaved.has_reported_left_work {
            self.unsaved.has_reported_left_work = true;
            self.report_left_work();
            self.ctx.request_repaint();
        }
    }

    /// At once, even in the middle of a drag or of steering.
    pub fn update_recovery_copy(&mut self) {
        let work = self.is_at_risk().then(|| self.workspace.scene_to_save().to_toml());
        for copy in std::mem::take(&mut self.unsaved.to_adopt) {
            self.host.store.adopt(&copy);
        }
        self.host.store.keep_recovery_copy(work.as_deref());
        self.unsaved.copied = work.map(|_| self.work_version());
    }

    fn is_at_risk(&self) -> bool {
        self.workspace.document().has_unsaved_work() && !self.unsaved.is_quitting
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
