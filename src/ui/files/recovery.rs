//! When kept work is written, the list under Menu > File > Recover work, and the question on closing.

use std::time::Duration;

use egui::ViewportCommand;

use crate::base::text::one_line;
use crate::scene::Scene;
use crate::ui::files::{Files, PendingSave};
use crate::workspace::{Command, EntryId, Keeper, KeptCopy, Notice, Storage};

/// Writing a copy holds up the window, so there is a second between copies for each this many platforms.
const PLATFORMS_PER_SECOND: usize = 10_000;
/// Seconds between copies while steering, which changes the scene on every frame.
const PAUSE_WHILE_STEERING: usize = 10;

#[derive(Default)]
pub struct UnsavedWork {
    pub keeper: Keeper,
    /// The window's clock at the last copy, in seconds.
    copied_at: Option<f64>,
    /// What Recover work shows, while it is open.
    listed: Option<Vec<KeptWork>>,
    /// The window is to close, but the changes in what is open could not be kept.
    is_asking: bool,
    /// The entries that were answered with "Don't save".
    given_up: Vec<EntryId>,
}

#[derive(Clone)]
pub struct KeptWork {
    pub copy: KeptCopy,
    /// `None` if the copy cannot be read.
    pub scene: Option<Scene>,
}

pub enum RecoveryRequest {
    List,
    CloseList,
    Open(Box<KeptWork>),
    /// As it is, to be mended in a text editor.
    SaveText(KeptCopy),
    Delete(KeptCopy),
}

#[derive(Clone, Copy)]
pub enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

impl KeptWork {
    fn new(copy: KeptCopy) -> KeptWork {
        KeptWork { scene: Scene::parse(&copy.text, "").ok(), copy }
    }

    pub fn title(&self) -> String {
        self.scene.as_ref().map_or("A damaged copy".to_owned(), |scene| one_line(&scene.title, 50))
    }
}

impl UnsavedWork {
    pub fn is_asking(&self) -> bool {
        self.is_asking
    }

    pub fn listed(&self) -> Option<&[KeptWork]> {
        self.listed.as_deref()
    }

    /// Whether a dialog about unsaved work is open, so that shortcuts are off.
    pub fn has_the_keys(&self) -> bool {
        self.is_asking || self.listed.is_some()
    }
}

impl Files<'_> {
    /// When a window opens: carries on with the work that was open last, or says where it is.
    pub fn recover(&mut self, was_asked_for_other: bool) {
        let Some(work) = KeptCopy::take_last_open(&self.host.store).map(KeptWork::new) else {
            return;
        };
        if work.scene.is_none() {
            self.fail("Your last unsaved work cannot be read. Menu > File > Recover work has its text.");
        } else if !was_asked_for_other {
            self.open_kept_work(work);
        } else if self.workspace.viewer().notice().is_none() {
            let words = format!("Your changes to “{}” are kept under Menu > File > Recover work.", work.title());
            self.notify(Notice::Done(words));
        }
    }

    pub(super) fn take_recovery_request(&mut self, request: RecoveryRequest) {
        self.unsaved.listed = None;
        match request {
            RecoveryRequest::List => self.list_kept_work(),
            RecoveryRequest::CloseList => {}
            RecoveryRequest::Open(work) => self.open_kept_work(*work),
            RecoveryRequest::SaveText(copy) => {
                self.ask_where_to_save("damaged-scene.txt", PendingSave::Bytes(copy.text.into()));
            }
            RecoveryRequest::Delete(copy) => {
                self.host.store.remove(&copy.name);
                self.list_kept_work();
            }
        }
    }

    fn open_kept_work(&mut self, work: KeptWork) {
        if let Some(scene) = work.scene {
            self.workspace.apply(Command::Recover(Box::new(scene)));
            self.host.watch(self.ctx, None);
            self.unsaved.keeper.carry_on_from(self.workspace, &work.copy);
        }
    }

    fn list_kept_work(&mut self) {
        self.workspace.apply(Command::Pause);
        let copies = self.unsaved.keeper.list(self.workspace, &self.host.store);
        self.unsaved.listed = Some(copies.into_iter().map(KeptWork::new).collect());
    }

    /// Called at the end of every screen frame.
    pub fn protect_unsaved_work(&mut self) {
        self.unsaved.keeper.keep_replaced(self.workspace, &self.host.store);
        if self.ctx.input(|input| input.viewport().close_requested()) {
            self.ask_about_work_at_risk();
        } else if self.unsaved.keeper.is_behind(self.workspace) && !self.workspace.viewer().document().in_gesture() {
            let now = self.ctx.input(|input| input.time);
            let due = self.unsaved.copied_at.map_or(now, |then| then + self.seconds_between_copies() as f64);
            if now < due {
                return self.ctx.request_repaint_after(Duration::from_secs_f64(due - now));
            }
            self.unsaved.copied_at = Some(now);
            self.keep_work_now();
        }
    }

    /// Even in the middle of a drag or of steering.
    pub fn keep_work_now(&mut self) {
        self.unsaved.keeper.keep_open(self.workspace, &self.host.store);
    }

    fn seconds_between_copies(&self) -> usize {
        let least = if self.workspace.viewer().timeline().is_steering() { PAUSE_WHILE_STEERING } else { 0 };
        least.max(self.workspace.viewer().scene().platforms.len() / PLATFORMS_PER_SECOND)
    }

    /// Holds the window open, on the first work that would be lost with it.
    fn ask_about_work_at_risk(&mut self) {
        self.keep_work_now();
        let at_risk = self.unsaved.keeper.at_risk().filter(|id| !self.unsaved.given_up.contains(id));
        if let Some(id) = at_risk.filter(|id| self.workspace.has_entry(*id)).last() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.workspace.apply(Command::GoToEntry(id));
            self.workspace.apply(Command::Pause);
            self.unsaved.is_asking = true;
        }
    }

    pub(super) fn take_answer(&mut self, answer: UnsavedAnswer) {
        match answer {
            UnsavedAnswer::Save => self.save(),
            UnsavedAnswer::Discard => {
                self.unsaved.given_up.push(self.workspace.entry_id());
                self.go_on_closing();
            }
            UnsavedAnswer::Cancel => {
                self.unsaved.is_asking = false;
                self.unsaved.given_up.clear();
            }
        }
    }

    /// Once the work that was asked about is saved or given up.
    pub(super) fn go_on_closing(&mut self) {
        if std::mem::take(&mut self.unsaved.is_asking) {
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
