//! Short ways for tests to read a workspace.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use crate::code::Excerpt;
use crate::my_game::printout::PrintedGame;
use crate::my_game::recording::RecordedGame;
use crate::picture::Board;
use crate::workspace::{GameReport, OpenLesson, Viewer, Workspace, describe};

impl Deref for Workspace {
    type Target = Viewer;

    fn deref(&self) -> &Viewer {
        &self.viewer
    }
}

impl Workspace {
    pub fn lesson(&self) -> Option<&OpenLesson> {
        self.activity.lesson()
    }

    pub fn excerpts(&self) -> Option<Rc<Vec<Excerpt>>> {
        self.lesson()?.excerpts(&self.viewer)
    }

    pub fn is_at_the_lessons_end(&self) -> bool {
        self.lesson().is_some_and(|open| open.is_at_the_end(&self.viewer))
    }

    pub fn recorded_game(&self) -> Option<&Arc<RecordedGame>> {
        self.activity.game().map(|open| open.game())
    }

    pub fn diagnosis(&self) -> Option<Rc<PrintedGame>> {
        self.activity.diagnosis(&self.viewer)
    }

    pub fn report(&self) -> Option<GameReport> {
        self.activity.report(&self.viewer)
    }

    pub fn board(&self) -> Board<'_> {
        self.activity.board(&self.viewer)
    }

    pub fn description(&self) -> Vec<String> {
        describe(self)
    }
}
