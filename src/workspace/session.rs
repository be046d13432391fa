//! Everything about a workspace that must survive a reload of the page. It is more than a link
//! holds: what Reset and Undo lead to, whether the work is saved, and a level's own file.

use serde::{Deserialize, Serialize};

use super::Workspace;
use super::navigation::Content;
use super::viewer::StoredDocument;
use crate::lesson::quiz::Guess;
use crate::scene::levels::LevelOptions;
use crate::scene::{Scene, presets};
use crate::workspace::Activity;
use crate::workspace::link::Moment;
use crate::workspace::open::{self, Opened};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Session {
    /// In a lesson, a link to the step. The document is then empty.
    lesson: Option<String>,
    guess: Option<StoredGuess>,
    /// The name of the recorded game that is open. The document is then empty.
    game: Option<String>,
    #[serde(flatten)]
    document: StoredDocument,
    /// As a link has them.
    fields: Vec<(String, String)>,
    is_presenting: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredGuess {
    Number(f64),
    Choice(usize),
    Place([f64; 2]),
}

impl From<Guess> for StoredGuess {
    fn from(guess: Guess) -> StoredGuess {
        match guess {
            Guess::Number(number) => StoredGuess::Number(number),
            Guess::Choice(index) => StoredGuess::Choice(index),
            Guess::Place(center) => StoredGuess::Place(center.to_array()),
        }
    }
}

impl From<StoredGuess> for Guess {
    fn from(guess: StoredGuess) -> Guess {
        match guess {
            StoredGuess::Number(number) => Guess::Number(number),
            StoredGuess::Choice(index) => Guess::Choice(index),
            StoredGuess::Place(center) => Guess::Place(center.into()),
        }
    }
}

impl Session {
    pub fn of(workspace: &Workspace) -> Session {
        let Workspace { activity, viewer, .. } = workspace;
        let is_presenting = viewer.view.is_presenting();
        let session = Session { is_presenting, fields: activity.own_fields(viewer), ..Session::default() };
        match activity {
            Activity::Scene(_) => Session { document: StoredDocument::of(&viewer.document), ..session },
            Activity::Lesson(open) => {
                Session { lesson: workspace.link().ok(), guess: open.guess().map(Into::into), ..session }
            }
            Activity::Game(open) => Session { game: Some(open.game().recording.game.clone()), ..session },
        }
    }

    /// The file of the recording that goes with the session. It is kept apart, since it is large and seldom changes.
    pub fn recording_of(workspace: &Workspace) -> Option<String> {
        workspace.activity.game().map(|open| open.game().to_file())
    }

    #[cfg(test)]
    pub fn resume(&self) -> Option<Workspace> {
        self.resume_with(None)
    }

    /// `None` if the session cannot be read.
    pub fn resume_with(&self, recording: Option<String>) -> Option<Workspace> {
        let recording = recording.and_then(|text| open::read("".as_ref(), text, &LevelOptions::default()).ok());
        let mut workspace = Workspace::new(Scene::starter());
        workspace.viewer.view.present(self.is_presenting);
        let moment = Moment { changed: None, fields: self.fields.clone() };
        if let Some(game) = &self.game {
            if let Some(opened) = recording {
                workspace.start(Opened { moment, path: None, ..opened });
            } else {
                workspace.start(presets::opening().scene().into());
                workspace
                    .viewer
                    .fail(format!("This tab had no room to keep the recording of {game}. Open its file again."));
            }
        } else if let Some(address) = &self.lesson {
            let mut opened = open::open_link(address).ok()?;
            opened.moment.fields.extend(moment.fields);
            workspace.start(opened);
            if let (Activity::Lesson(open), Some(guess)) = (&mut workspace.activity, self.guess) {
                open.set_guess(guess.into());
            }
        } else {
            workspace.start_with(Content::Scene(None), self.document.open()?);
            workspace.activity.go_to_moment(moment, &mut workspace.viewer);
        }
        workspace.settle();
        Some(workspace)
    }
}
