//! Opening a scene or a lesson, and following its file.

use crate::board::Camera;
use crate::import::Opened;
use crate::link::Moment;
use crate::quiz::check_lesson;
use crate::scene::Scene;
use crate::workspace::{Document, Notice, OpenLesson, Workspace};

impl Workspace {
    pub(super) fn open(&mut self, Opened { scene, level, path, lesson, game, moment }: Opened) {
        if let Some(lesson) = lesson {
            if let Err(error) = check_lesson(&lesson) {
                return self.fail(error);
            }
            self.teaching.hide(false);
            self.view.set_lesson_language(lesson.language);
            self.enter_step(OpenLesson::new(lesson, 0));
        } else if let Some(game) = game {
            let mut document = Document::of_game(game);
            // Flags may have changed the replay's settings.
            if scene != *document.scene() {
                document.try_scene(scene);
            }
            self.start_afresh(document);
            self.show_first_finding();
        } else {
            // A new scene is there to be built on.
            let is_to_be_built = scene == Scene::starter() && !self.teaching.is_presenting();
            self.start_afresh(Document::new(scene, level, path));
            self.view.set_editing(is_to_be_built);
        }
        self.go_to_moment(moment);
    }

    /// Keeps only what belongs to the user rather than to a scene.
    pub(in crate::workspace) fn start_afresh(&mut self, document: Document) {
        self.teaching.set_lesson(None);
        *self = Workspace::showing(document, self.view.own_language(), std::mem::take(&mut self.teaching));
    }

    pub(super) fn recover(&mut self, scene: Scene) {
        self.start_afresh(Document::recovered(scene));
        self.notice = Some(Notice::Done("This is the work that was unsaved when Framestep last closed.".to_owned()));
    }

    /// Another program has written to the file. That never costs unsaved work.
    pub(super) fn reloaded(&mut self, opened: Opened) {
        if let Some(lesson) = &opened.lesson {
            // Only a lesson that is being taught follows its file.
            if let Some(index) = self.lesson().filter(|open| open.lesson().text != lesson.text).map(OpenLesson::index) {
                self.open(Opened { moment: Moment::at_step(index), ..opened });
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
