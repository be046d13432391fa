//! Replacing and resetting what is open, and returning to what was open before.

use std::sync::Arc;

use crate::lesson::quiz::check_lesson;
use crate::my_game::printout::Printout;
use crate::scene::{Scene, presets};
use crate::workspace::link::Moment;
use crate::workspace::navigation::{Content, Entry};
use crate::workspace::open::Opened;
use crate::workspace::viewer::{fields, jump};
use crate::workspace::{Activity, Document, EntryId, Notice, OpenGame, OpenLesson, OpenScene, Workspace};

impl Workspace {
    pub(super) fn open(&mut self, opened: Opened) {
        if let Some(Err(error)) = opened.lesson.as_deref().map(check_lesson) {
            return self.viewer.fail(error);
        }
        // A lecture goes from one tuned preset to the next, and need not be told each time.
        let is_preset = || presets::all().any(|preset| preset.scene() == *self.viewer.document.original());
        let left = (self.has_unsaved_work() && !is_preset()).then(|| self.title());
        self.push_entry();
        self.start(opened);
        if let Some(title) = left {
            let words = format!("Your changes to “{title}” are kept under Menu > File > Recover work.");
            self.viewer.notice.get_or_insert(Notice::Undoable(words));
        }
    }

    /// Shows it in place of what is open, which is not returned to.
    pub(super) fn start(&mut self, Opened { scene, level, path, lesson, game, moment }: Opened) {
        // A new scene is there to be built on.
        let is_to_be_built = lesson.is_none() && scene == Scene::starter() && !self.viewer.view.is_presenting();
        if let Some(game) = game {
            let mut document = Document::of_replay(game.scene.clone());
            // Flags may have changed the replay's settings.
            document.start_from(scene);
            self.start_with(Content::Game(game), document);
        } else {
            let content = lesson.map_or(Content::Scene(None), |lesson| Content::Lesson(lesson, path.clone()));
            self.start_with(content, Document::new(scene, level, path));
        }
        self.viewer.view.set_editing(is_to_be_built);
        self.activity.go_to_moment(moment, &mut self.viewer);
    }

    /// A lesson's steps bring their own documents.
    pub(super) fn start_with(&mut self, content: Content, document: Document) {
        let viewer = &mut self.viewer;
        self.activity = match content {
            Content::Scene(printout) => {
                let mut open = OpenScene::default();
                open.printout = printout;
                viewer.restart(document, open.rules());
                Activity::Scene(Box::new(open))
            }
            Content::Lesson(lesson, file) => {
                let mut open = match OpenLesson::new(lesson, 0) {
                    Ok(open) => open,
                    Err(problem) => return viewer.fail(problem),
                };
                open.file = file;
                viewer.view.hide(false);
                viewer.view.set_lesson_language(open.lesson().language);
                open.show_step(viewer);
                Activity::Lesson(Box::new(open))
            }
            Content::Game(game) => Activity::Game(Box::new(OpenGame::start(game, document, viewer))),
        };
    }

    pub(super) fn recover(&mut self, scene: Scene) {
        self.push_entry();
        self.start_with(Content::Scene(None), Document::recovered(scene));
        self.viewer.notice = Some(Notice::Undoable(format!("This is “{}” with your unsaved changes.", self.title())));
    }

    /// The step's scene stays open.
    pub(super) fn leave_lesson(&mut self) {
        if let Some(open) = self.activity.lesson() {
            // Only a lab can run its code.
            let level = open.lab().map(|_| Document::new(open.step().scene.clone(), None, None));
            self.push_entry();
            if let Some(level) = level {
                return self.start_with(Content::Scene(None), level);
            }
            self.activity = Activity::Scene(Box::default());
        }
    }

    /// A printout is held against a scene, so a lesson or a recording gives way to its own.
    pub(super) fn investigate(&mut self, printout: &Printout, take_start: bool) {
        let result = printout.read(self.viewer.scene(), self.viewer.view.sprite()).and_then(|reading| {
            if !matches!(self.activity, Activity::Scene(_)) {
                self.open(self.viewer.scene().clone().into());
            }
            let mut open = OpenScene::default();
            open.investigate(reading, take_start, &mut self.viewer)?;
            self.activity = Activity::Scene(Box::new(open));
            Ok(())
        });
        self.viewer.notice = result.err().map(|problem| Notice::Failure(problem.within("Your lines").to_string()));
    }

    pub(super) fn reset(&mut self) {
        if let Some(baseline) = self.viewer.document.baseline().cloned() {
            self.push_entry();
            self.viewer.reset_to(baseline);
        }
        self.viewer.timeline.forget_frame_rate();
    }

    /// The player's start and keys become those of the jump. One Undo takes back however many are played in a row.
    pub(super) fn play_jump_to(&mut self, platform: usize) {
        self.viewer.view.jump.target = Some(platform);
        if let Some(scene) = self.viewer.jump().scene_landing_on(platform) {
            let follows_another = self.viewer.view.jump.played_at == Some(self.viewer.document.revisions().any);
            if !follows_another && scene != *self.viewer.scene() {
                self.push_entry();
            }
            jump::play(&mut self.viewer, scene);
        }
    }

    /// Another program has written to the file. That never costs unsaved work.
    pub(super) fn reloaded(&mut self, opened: Opened) {
        let viewer = &mut self.viewer;
        match (&self.activity, &opened.lesson) {
            (Activity::Lesson(open), Some(lesson)) if open.lesson().text != lesson.text => {
                let fields = [Moment::at_step(open.index()).fields, fields::layout(viewer)].concat();
                match check_lesson(lesson) {
                    Ok(()) => self.start(Opened { moment: Moment { changed: None, fields }, ..opened }),
                    Err(error) => viewer.fail(error),
                }
            }
            (Activity::Scene(_), None) if viewer.document.was_saved_as(&opened.scene) => {
                // Any complaint about the file no longer holds.
                viewer.notice.take_if(|notice| matches!(notice, Notice::Failure(_)));
            }
            (Activity::Scene(_), None) if viewer.document.has_unsaved_work() => viewer.fail(
                "The file has changed, and so has the scene here, which has been kept. \
                 Save keeps both. To take the file's version, open it again.",
            ),
            (Activity::Scene(_), None) => {
                viewer.timeline.pause();
                viewer.document.reloaded(opened.scene);
                viewer.lanes.set_focus(viewer.lanes.focus());
                viewer.notice = Some(Notice::Done("The file has changed, and has been opened again.".to_owned()));
            }
            (Activity::Scene(_), Some(_)) | (Activity::Lesson(_) | Activity::Game(_), _) => {}
        }
    }

    fn push_entry(&mut self) {
        self.navigation.push(self.to_entry());
    }

    pub(super) fn go_back(&mut self) {
        if let Some(entry) = self.navigation.previous() {
            self.go_to_entry(entry.id);
        }
    }

    pub(super) fn go_forward(&mut self) {
        if let Some(entry) = self.navigation.next() {
            self.go_to_entry(entry.id);
        }
    }

    pub(super) fn go_to_entry(&mut self, id: EntryId) {
        let Some(entry) = self.navigation.travel(self.to_entry(), id) else {
            return;
        };
        self.start_with(entry.content, entry.document.clone());
        self.activity.go_to_moment(Moment { changed: None, fields: entry.fields }, &mut self.viewer);
        *self.viewer.view.camera_mut() = entry.camera;
        // Going to a recording's frames has put back their own keys and solids.
        if self.activity.game().is_some() {
            self.viewer.document.put_scene(entry.document.scene().clone());
        }
    }

    pub(super) fn to_entry(&self) -> Entry {
        let mut document = self.viewer.document.clone();
        document.end_gesture();
        Entry {
            id: self.entry_id(),
            document,
            unsaved: self.has_unsaved_work().then(|| self.viewer.scene_to_save()),
            content: match &self.activity {
                Activity::Scene(open) => Content::Scene(open.printout.clone()),
                Activity::Lesson(open) => Content::Lesson(Arc::clone(open.lesson()), open.file.clone()),
                Activity::Game(open) => Content::Game(Arc::clone(open.game())),
            },
            fields: self.activity.own_fields(&self.viewer),
            camera: self.viewer.view.camera(),
        }
    }
}
