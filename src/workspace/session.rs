//! Everything about a workspace that must survive a reload of the page. It is more than a link
//! holds: what Reset and Undo lead to, whether the work is saved, and a level's legend.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::document::Document;
use super::{Command, Workspace};
use crate::import::{self, Level, LevelOptions};
use crate::link::Moment;
use crate::quiz::Guess;
use crate::scene::Scene;

/// Bytes of scene text for each of undo and redo. The latest steps are kept.
const MOST_HISTORY: usize = 2 << 20;

impl Workspace {
    pub fn session(&self) -> Value {
        if let Some(teaching) = self.lesson() {
            let guess = teaching.guess().map(|guess| match guess {
                Guess::Choice(index) => json!({"choice": index}),
                Guess::Number(number) => json!({"number": number}),
                Guess::Place(center) => json!({"place": center.to_array()}),
            });
            return json!({"lesson": self.link().ok(), "guess": guess, "is_presenting": self.is_presenting});
        }
        let Document { path, has_work, is_recovered, undo, redo } = &self.document;
        let latest = |scenes: &[Scene]| {
            let mut size = 0;
            let texts = scenes.iter().rev().map(Scene::to_toml).take_while(|text| {
                size += text.len();
                size <= MOST_HISTORY
            });
            texts.collect::<Vec<_>>()
        };
        let level = self.level.as_ref().map(|Level { source, legend, .. }| {
            json!({"name": source.0.to_string_lossy(), "text": source.1, "solid": legend.iter().map(|entry| entry.solid).collect::<Vec<_>>()})
        });
        json!({
            // A level is far smaller as its own file than as a scene.
            "original": level.is_none().then(|| self.original.to_toml()),
            "level": level,
            "changed": (*self.scene() != self.original).then(|| self.scene().to_toml()),
            "fields": self.fields(),
            "path": path.as_ref().map(|path| path.to_string_lossy()),
            "has_work": has_work,
            "is_recovered": is_recovered,
            "is_editing": self.is_editing,
            "is_presenting": self.is_presenting,
            "undo": latest(undo),
            "redo": latest(redo),
        })
    }

    /// `None` if the session cannot be read.
    pub fn resumed(session: &Value) -> Option<Workspace> {
        let mut workspace = Workspace::new(Scene::starter());
        workspace.is_presenting = session["is_presenting"] == true;
        if let Some(address) = session["lesson"].as_str() {
            workspace.apply(Command::Open(Ok(Box::new(import::open_link(address).ok()?))));
            let (teaching, guess) = (workspace.teaching.as_mut()?, &session["guess"]);
            let place = serde_json::from_value::<[f64; 2]>(guess["place"].clone())
                .ok()
                .map(|center| Guess::Place(center.into()));
            let choice = guess["choice"].as_u64().map(|index| Guess::Choice(index as usize));
            let is_revealed = std::mem::take(&mut teaching.is_revealed);
            guess["number"]
                .as_f64()
                .map(Guess::Number)
                .or(place)
                .or(choice)
                .into_iter()
                .for_each(|guess| workspace.guess(guess));
            workspace.teaching.as_mut()?.is_revealed = is_revealed;
            return Some(workspace);
        }
        let scene = |text: &Value| Scene::parse(text.as_str()?, "").ok();
        let scenes = |key| session[key].as_array()?.iter().rev().map(scene).collect::<Option<Vec<_>>>();
        let mut opened = match &session["level"] {
            Value::Null => scene(&session["original"])?.into(),
            level => {
                let (name, text) = (PathBuf::from(level["name"].as_str()?), level["text"].as_str()?.to_owned());
                let guessed = import::read(&name, text, &LevelOptions::default()).ok()?;
                let solid: Vec<bool> = serde_json::from_value(level["solid"].clone()).ok()?;
                let legend = guessed.level.as_ref()?;
                if legend.legend.iter().map(|entry| &entry.solid).eq(&solid) {
                    guessed
                } else {
                    legend.with_solid(solid).ok()?
                }
            }
        };
        let fields = serde_json::from_value(session["fields"].clone()).ok()?;
        opened.moment = Moment { changed: scene(&session["changed"]).map(Box::new), fields };
        workspace.apply(Command::Open(Ok(Box::new(opened))));
        workspace.is_editing = session["is_editing"] == true;
        workspace.document = Document {
            path: session["path"].as_str().map(PathBuf::from),
            has_work: session["has_work"] == true,
            is_recovered: session["is_recovered"] == true,
            undo: scenes("undo")?,
            redo: scenes("redo")?,
        };
        Some(workspace)
    }
}
