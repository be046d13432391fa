//! A document as a session keeps it, with what Reset and Undo lead to.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Document, Snapshot};
use crate::import::{self, Level, LevelOptions};
use crate::scene::Scene;

/// Bytes of scene text for each of undo and redo. The latest steps are kept.
const MOST_HISTORY: usize = 2 << 20;

/// Scenes are the text of scene files.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct StoredDocument {
    /// `None` for a level, which is far smaller as its own file than as a scene.
    original: Option<String>,
    level: Option<StoredLevel>,
    /// `None` if it is the original.
    changed: Option<String>,
    path: Option<String>,
    has_work: bool,
    is_recovered: bool,
    /// The latest first, each with the lanes of its time.
    undo: Vec<String>,
    redo: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct StoredLevel {
    name: String,
    text: String,
    /// One for each entry of the legend.
    solid: Vec<bool>,
}

impl StoredDocument {
    pub fn of(document: &Document) -> StoredDocument {
        StoredDocument {
            original: document.level.is_none().then(|| document.original.to_toml()),
            level: document.level.as_ref().map(StoredLevel::of),
            changed: document.is_edited.then(|| document.scene().to_toml()),
            path: document.path().map(|path| path.to_string_lossy().into_owned()),
            has_work: document.has_work,
            is_recovered: document.is_recovered,
            undo: latest_texts(&document.history.undo),
            redo: latest_texts(&document.history.redo),
        }
    }

    /// `None` if it cannot be read.
    pub fn open(&self) -> Option<Document> {
        let parse = |text: &String| Scene::parse(text, "").ok();
        let (original, level) = match &self.level {
            Some(level) => level.open()?,
            None => (parse(self.original.as_ref()?)?, None),
        };
        let mut document = Document::new(original, level, self.path.as_ref().map(PathBuf::from));
        if let Some(changed) = &self.changed {
            document.put_scene(parse(changed)?);
        }
        let snapshot = |text: &String| {
            let mut scene = parse(text)?;
            let lanes = std::mem::replace(&mut scene.view.lanes, document.original.view.lanes.clone());
            Some(Snapshot { scene, lanes, level: document.level.clone() })
        };
        let undo = self.undo.iter().rev().map(snapshot).collect::<Option<_>>()?;
        let redo = self.redo.iter().rev().map(snapshot).collect::<Option<_>>()?;
        document.history.undo = undo;
        document.history.redo = redo;
        document.has_work = self.has_work;
        document.is_recovered = self.is_recovered;
        Some(document)
    }
}

fn latest_texts(snapshots: &[Snapshot]) -> Vec<String> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for snapshot in snapshots.iter().rev() {
        let mut scene = snapshot.scene.clone();
        scene.view.lanes.clone_from(&snapshot.lanes);
        let text = scene.to_toml();
        bytes += text.len();
        if bytes > MOST_HISTORY {
            break;
        }
        texts.push(text);
    }
    texts
}

impl StoredLevel {
    fn of(level: &Level) -> StoredLevel {
        let (name, text) = &*level.source;
        let solid = level.legend.iter().map(|entry| entry.solid).collect();
        StoredLevel { name: name.to_string_lossy().into_owned(), text: text.clone(), solid }
    }

    fn open(&self) -> Option<(Scene, Option<Level>)> {
        let guessed = import::read(self.name.as_ref(), self.text.clone(), &LevelOptions::default()).ok()?;
        let level = guessed.level.as_ref()?;
        let is_as_guessed = level.legend.iter().map(|entry| &entry.solid).eq(&self.solid);
        let opened = if is_as_guessed { guessed } else { level.with_solid(self.solid.clone()).ok()? };
        Some((opened.scene, opened.level))
    }
}
