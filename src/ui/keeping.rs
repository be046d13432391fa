//! Keeps the preferences and labs' code on the device. Other windows and tabs share them, so each change is made to
//! what is stored now.

use egui::Context;

use crate::lesson::lab::Lab;
use crate::ui::App;
use crate::ui::files::PendingSave;
use crate::ui::host::Store;
use crate::ui::preferences::Preferences;
use crate::workspace::{Command, LabCommand, LessonCommand, Notice, Storage};

impl App {
    /// Takes up whatever another window has stored. Where storing fails, this window's own copy carries on.
    pub(super) fn refresh_preferences(&mut self) {
        let stored = self.host.store.read(Store::PREFERENCES);
        if stored != self.stored_preferences
            && let Some(json) = &stored
        {
            self.preferences = Preferences::from_json(json);
        }
        self.stored_preferences = stored;
    }

    pub(super) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.refresh_preferences();
        change(&mut self.preferences);
        self.store_preferences();
    }

    fn store_preferences(&mut self) {
        self.host.store.write(Store::PREFERENCES, &self.preferences.to_json());
        self.stored_preferences = self.host.store.read(Store::PREFERENCES);
    }

    /// Gives the open lab the code that the device keeps, which another window may have changed.
    pub(super) fn recall_lab_code(&mut self) {
        let Some(open) = self.workspace.activity().lab().filter(|open| !open.is_visit()) else {
            return;
        };
        let kept = self.lab_code.read(&self.host.store, open.lab(), open.language());
        if let Some(code) = kept.filter(|code| code != open.code()) {
            self.workspace.apply(LabCommand::Recall(code));
        }
    }

    pub(super) fn keep_lab_code(&mut self, code: &str) {
        let open = self.workspace.activity().lab().filter(|open| !open.is_visit());
        if open.is_some_and(|open| !self.lab_code.write(&self.host.store, open.lab(), open.language(), code)) {
            let words = "This device cannot keep your code. Before you leave, press Hand in to save it as a file.";
            self.workspace.apply(Command::Notify(Notice::Failure(words.to_owned())));
        }
    }

    pub(super) fn hand_in(&mut self, ctx: &Context, name: &str) {
        if let Some(open) = self.workspace.activity().lesson() {
            let kept = |lab: &Lab, language| self.lab_code.read(&self.host.store, lab, language);
            let hand_in = open.hand_in(name, self.workspace.viewer().view().language(), kept);
            self.files(ctx).ask_where_to_save(&hand_in.file_name(), PendingSave::Bytes(hand_in.to_toml().into()));
        }
    }

    /// Gives a lesson that has just opened its earlier answers, and stores what is new in it.
    /// A class's answers are neither recalled nor stored, so that the next class sees none of them.
    pub(super) fn keep_progress(&mut self, ctx: &Context) {
        let Some(open) = self.workspace.activity().lesson() else {
            return;
        };
        let has_just_opened = !open.is_recalled();
        // A dragged ghost is a new guess on every screen frame, so it is stored once it is let go.
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        let has_news = open.has_moved() || open.new_answers().next().is_some();
        if !has_just_opened && (is_dragging || !has_news) {
            return;
        }
        self.refresh_preferences();
        let Some(open) = self.workspace.activity().lesson() else {
            return;
        };
        let progress = &mut self.preferences.progress;
        let is_at_the_start = has_just_opened && open.index() == 0 && !self.workspace.viewer().view().is_presenting();
        let reached = Some(progress.furthest_step(open.lesson())).filter(|step| *step > 0 && is_at_the_start);
        if has_just_opened {
            progress.note_opening(open);
        } else {
            progress.note_place(open);
        }
        let answers = if self.workspace.viewer().view().is_presenting() {
            open.answers().to_vec()
        } else {
            progress.note_answers(open);
            progress.answers_in(open.lesson())
        };
        self.store_preferences();
        self.workspace.apply(LessonCommand::RecallAnswers(answers));
        if let Some(step) = reached.filter(|_| self.workspace.viewer().notice().is_none()) {
            self.workspace.apply(Command::Notify(Notice::CarryOn(step)));
        }
    }
}
