//! Opening a scene or a lesson, and following its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::lesson::Lesson;
use crate::lesson::quiz::check_lesson;
use crate::picture::board::Camera;
use crate::scene::{Scene, presets};
use crate::workspace::link::Moment;
use crate::workspace::open::Opened;
use crate::workspace::{Document, Notice, OpenLesson, Workspace};

impl Workspace {
    /// The file to follow, if what is open came from one.
    pub fn file(&self) -> Option<&Path> {
        if self.lesson().is_some() { self.navigation.lesson.as_ref()?.1.as_deref() } else { self.document.path() }
    }

    pub(super) fn open(&mut self, opened: Opened) {
        if let Some(Err(error)) = opened.lesson.as_deref().map(check_lesson) {
            return self.fail(error);
        }
        // A lecture goes from one tuned preset to the next, and need not be told each time.
        let is_own_work =
            self.has_unsaved_work() && !presets::all().any(|preset| preset.scene() == *self.document.original());
        let left = is_own_work.then(|| self.title());
        self.push_entry();
        self.start(opened);
        if let Some(title) = left.filter(|_| self.notice.is_none()) {
            let words = format!("Your changes to “{title}” are kept under Menu > File > Recover work.");
            self.notice = Some(Notice::Undoable(words));
        }
    }

    /// Shows it in place of what is open, which is not returned to.
    pub(in crate::workspace) fn start(&mut self, Opened { scene, level, path, lesson, game, moment }: Opened) {
        if let Some(lesson) = lesson {
            self.start_lesson(lesson, path);
        } else if let Some(game) = game {
            let mut document = Document::of_game(game);
            // Flags may have changed the replay's settings.
            document.start_from(scene);
            self.start_with(document);
        } else {
            // A new scene is there to be built on.
            let is_to_be_built = scene == Scene::starter() && !self.teaching.is_presenting();
            self.start_with(Document::new(scene, level, path));
            self.view.set_editing(is_to_be_built);
        }
        self.go_to_moment(moment);
    }

    pub(in crate::workspace) fn start_lesson(&mut self, lesson: Arc<Lesson>, file: Option<PathBuf>) {
        self.navigation.lesson = Some((Arc::clone(&lesson), file));
        self.teaching.hide(false);
        self.view.set_lesson_language(lesson.language);
        self.enter_step(OpenLesson::new(lesson, 0));
    }

    /// Keeps only what belongs to the user rather than to a scene.
    pub(in crate::workspace) fn start_with(&mut self, document: Document) {
        self.teaching.set_lesson(None);
        let navigation = std::mem::take(&mut self.navigation);
        let shown = Workspace::showing(document, self.view.own_language(), std::mem::take(&mut self.teaching));
        *self = Workspace { navigation, ..shown };
        self.show_first_finding();
    }

    pub(super) fn recover(&mut self, scene: Scene) {
        self.push_entry();
        self.start_with(Document::recovered(scene));
        self.notice = Some(Notice::Undoable(format!("This is “{}” with your unsaved changes.", self.title())));
    }

    /// Another program has written to the file. That never costs unsaved work.
    pub(super) fn reloaded(&mut self, opened: Opened) {
        if let Some(lesson) = &opened.lesson {
            // Only a lesson that is being taught follows its file.
            if let Some(index) = self.lesson().filter(|open| open.lesson().text != lesson.text).map(OpenLesson::index) {
                let fields = [Moment::at_step(index).fields, self.layout_fields()].concat();
                match check_lesson(lesson) {
                    Ok(()) => self.start(Opened { moment: Moment { changed: None, fields }, ..opened }),
                    Err(error) => self.fail(error),
                }
            }
        } else if self.lesson().is_some() || self.document.was_saved_as(&opened.scene) {
            // Any complaint about the file no longer holds.
            self.notice.take_if(|notice| matches!(notice, Notice::Failure(_)));
        } else if self.document.has_unsaved_work() {
            self.fail(
                "The file has changed, and so has the scene here, which has been kept. \
                 Save keeps both. To take the file's version, open it again.",
            );
        } else {
            self.timeline.pause();
            self.document.reloaded(opened.scene);
            self.lanes.set_focus(self.lanes.focus());
            self.notice = Some(Notice::Done("The file has changed, and has been opened again.".to_owned()));
        }
    }

    /// The scene's own view holds only for its own numbers.
    pub(in crate::workspace) fn fit(&mut self) {
        if let Some(camera) = self.camera_for_recording() {
            *self.view.camera_mut() = camera;
            return self.bring_the_arc_into_view();
        }
        let (world, runs, sprite) = (self.document.world(), self.lanes.shown(), self.view.sprite());
        let mut camera = match self.scene().view.area {
            Some(area) if self.timeline.is_steering() => Camera::following(area),
            _ if self.document.is_edited() => Camera::fitting(world, runs, sprite),
            _ => Camera::opening(world, runs, sprite),
        };
        if self.document.is_edited() {
            camera.mark_as_chosen();
        }
        *self.view.camera_mut() = camera;
        self.bring_the_arc_into_view();
    }
}
