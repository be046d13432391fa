//! Brings back the copies of work that earlier windows left, and lists them under Menu > File > Recover work.

use crate::app::files::unsaved::Departure;
use crate::app::files::{Files, PendingSave};
use crate::app::host::{CopyKind, KeptCopy};
use crate::handout::Product;
use crate::import::Opened;
use crate::scene::{Scene, Screen};
use crate::text::{count, one_line};
use crate::workspace::{Command, Notice, Workspace};

/// A copy that the store keeps, and the scene in it.
#[derive(Clone)]
pub struct KeptWork {
    pub copy: KeptCopy,
    /// `None` if the copy cannot be read.
    pub scene: Option<Scene>,
}

impl KeptWork {
    pub fn title(&self) -> String {
        self.scene.as_ref().map_or("A damaged copy".to_owned(), |scene| one_line(&scene.title, 50))
    }
}

pub enum RecoveryRequest {
    List,
    CloseList,
    Open(Box<KeptWork>),
    /// As it is, to be mended in a text editor.
    SaveText(KeptCopy),
    Delete(KeptCopy),
}

impl Files<'_> {
    /// When a window opens: brings back the newest unsaved work, unless the user has asked for something else.
    pub fn recover(&mut self, asked_for: Option<&Opened>) {
        let left = self.kept_work(CopyKind::Unsaved);
        let mut scenes = left.iter().filter_map(|work| work.scene.as_ref());
        // A page's address holds its scene, so reopening that address asks for the very work that was left.
        let wanted = scenes.find(|scene| asked_for.is_none_or(|opened| is_link_to(opened, scene)));
        if let Some(scene) = wanted {
            self.workspace.apply(Command::Recover(Box::new(scene.clone())));
            self.unsaved.to_adopt = copies_of(scene, &left);
        }
    }

    /// After a reload, the page carries on with `workspace`, and so with the copy that it kept before.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn resume(&mut self, workspace: Workspace) {
        *self.workspace = workspace;
        self.unsaved.to_adopt.clear();
        if self.workspace.document().has_unsaved_work() {
            self.unsaved.to_adopt = copies_of(&self.workspace.scene_to_save(), &self.kept_work(CopyKind::Unsaved));
        }
    }

    /// Says what other work was left, and sets aside any copy that cannot be read.
    pub(super) fn report_left_work(&mut self) {
        let (readable, damaged): (Vec<KeptWork>, Vec<KeptWork>) =
            self.kept_work(CopyKind::Unsaved).into_iter().partition(|work| work.scene.is_some());
        let mut sentences = Vec::new();
        if let Some((newest, older)) = readable.split_first() {
            let more = if older.is_empty() { String::new() } else { format!(" and {} more", older.len()) };
            sentences.push(format!("Menu > File > Recover work has other unsaved work: “{}”{more}.", newest.title()));
        }
        if !damaged.is_empty() {
            let files = count(damaged.len(), "recovery file");
            sentences.push(format!("Framestep could not read {files}. Menu > File > Recover work keeps the text."));
        }
        for work in &damaged {
            self.host.store.set_aside(&work.copy);
        }
        if sentences.is_empty() {
            return;
        }
        let earlier = self.workspace.notice();
        let is_failure = !damaged.is_empty() || matches!(earlier, Some(Notice::Failure(_)));
        if let Some(Notice::Done(words) | Notice::Failure(words)) = earlier {
            sentences.insert(0, words.clone());
        }
        let words = sentences.join(" ");
        self.notify(if is_failure { Notice::Failure(words) } else { Notice::Done(words) });
    }

    pub(super) fn take_recovery_request(&mut self, request: RecoveryRequest) {
        match request {
            RecoveryRequest::List => self.list_kept_work(),
            RecoveryRequest::CloseList => self.unsaved.listed = None,
            RecoveryRequest::Open(work) => {
                self.unsaved.listed = None;
                self.leave_for(Departure::Recover(work));
            }
            RecoveryRequest::SaveText(copy) => {
                self.unsaved.listed = None;
                self.ask_where_to_save("damaged-scene.txt", PendingSave::Export(Product::Text(copy.text)));
            }
            RecoveryRequest::Delete(copy) => {
                self.host.store.remove_copy(&copy);
                self.list_kept_work();
            }
        }
    }

    /// Replaces the open scene, whether or not it is saved.
    pub(super) fn open_kept_work(&mut self, work: KeptWork) {
        let Some(scene) = work.scene else {
            return;
        };
        self.unsaved.to_adopt = copies_of(&scene, &self.kept_work(CopyKind::Unsaved));
        self.unsaved.forget_copy();
        self.workspace.apply(Command::Recover(Box::new(scene)));
        self.notify(Notice::Done(format!("Recovered “{}”. Save it to keep it in a file.", self.workspace.title())));
        self.host.watch(self.ctx, None);
    }

    fn list_kept_work(&mut self) {
        // Going to the current frame pauses playback and steering.
        self.workspace.apply(Command::GoTo(self.workspace.frame()));
        self.unsaved.listed = Some(CopyKind::ALL.into_iter().flat_map(|kind| self.kept_work(kind)).collect());
    }

    /// The newest first.
    fn kept_work(&self, kind: CopyKind) -> Vec<KeptWork> {
        let read = |copy: KeptCopy| KeptWork { scene: Scene::parse(&copy.text, "").ok(), copy };
        self.host.store.copies(kind).into_iter().map(read).collect()
    }
}

/// A duplicated tab leaves a second copy of the same work.
fn copies_of(scene: &Scene, kept: &[KeptWork]) -> Vec<KeptCopy> {
    let is_same = |work: &&KeptWork| work.scene.as_ref().is_some_and(|other| is_same_work(scene, other));
    kept.iter().filter(is_same).map(|work| work.copy.clone()).collect()
}

/// Whether `opened` is a link to some moment of `work`.
pub(super) fn is_link_to(opened: &Opened, work: &Scene) -> bool {
    let is_link = !opened.moment.fields.is_empty() && opened.lesson.is_none();
    let linked = opened.moment.changed.as_deref().unwrap_or(&opened.scene);
    // Opening the link is the only way to learn its lanes, and is too slow to do for every scene.
    is_link && linked.platforms == work.platforms && is_same_work(&opened_alone(opened).scene_to_save(), work)
}

pub(super) fn opened_alone(opened: &Opened) -> Workspace {
    let mut workspace = Workspace::new(Scene::starter());
    workspace.apply(Command::Open(Ok(Box::new(opened.clone()))));
    workspace
}

/// Saving also notes the screen in use and puts its lane first, and neither is work.
fn is_same_work(first: &Scene, second: &Scene) -> bool {
    let as_text = |scene: &Scene| {
        let mut scene = scene.clone();
        scene.view.screen = Screen::Compare;
        scene.view.lanes.sort_by_key(|lane| lane.key());
        scene.to_toml()
    };
    as_text(first) == as_text(second)
}
