//! A document as a session keeps it, with what Reset and Undo lead to.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Document, Snapshot};
use crate::scene::levels::{Companions, Correction, LevelOptions};
use crate::scene::{Lane, Scene, Solidity};
use crate::workspace::open;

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
    /// What Reset returns to, if the scene has changed.
    baseline: Option<String>,
    /// As a link has them.
    original_lanes: Option<Vec<String>>,
    path: Option<String>,
    #[serde(rename = "has_work")]
    is_touched: bool,
    is_recovered: bool,
    /// The latest first, each with the lanes of its time.
    undo: Vec<String>,
    redo: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct StoredLevel {
    name: String,
    text: String,
    #[serde(default)]
    companions: Companions,
    /// Which of the file's grids it is.
    grid: Option<String>,
    /// Only in format 1, whose scenes have no legend of their own: whether each entry is solid.
    #[serde(default, skip_serializing)]
    solid: Vec<bool>,
}

impl StoredDocument {
    pub fn of(document: &Document) -> StoredDocument {
        let baseline = document.baseline().unwrap_or(document.scene());
        StoredDocument {
            original: document.level.is_none().then(|| document.original.to_toml()),
            level: StoredLevel::of(document),
            changed: document.is_edited.then(|| document.scene().to_toml()),
            baseline: document.is_edited.then(|| baseline.to_toml()),
            original_lanes: Some(document.original_lanes.iter().map(|lane| lane.key()).collect()),
            path: document.path().map(|path| path.to_string_lossy().into_owned()),
            is_touched: document.is_touched,
            is_recovered: document.is_recovered,
            undo: latest_texts(&document.history.undo),
            redo: latest_texts(&document.history.redo),
        }
    }

    /// `None` if it cannot be read.
    pub fn open(&self) -> Option<Document> {
        let mut document = match &self.level {
            Some(level) => level.open()?,
            None => Document::new(parse(self.original.as_ref()?)?, None, self.path.as_ref().map(PathBuf::from)),
        };
        document.is_touched = self.is_touched;
        document.is_recovered = self.is_recovered;
        if let Some(changed) = &self.changed {
            document.put_scene(parse_in(changed, &document)?);
            document.baseline = Some(Arc::new(match &self.baseline {
                Some(text) => parse_in(text, &document)?,
                None => document.original.clone(),
            }));
        }
        if let Some(keys) = &self.original_lanes {
            document.original_lanes = keys.iter().map(|key| Lane::from_key(key).ok()).collect::<Option<_>>()?;
        }
        document.history.undo = snapshots(&self.undo, &document)?;
        document.history.redo = snapshots(&self.redo, &document)?;
        Some(document)
    }
}

fn parse(text: &str) -> Option<Scene> {
    Scene::parse(text, "").ok()
}

/// A level's scenes of format 1 have no legend, and take the level's.
fn parse_in(text: &str, document: &Document) -> Option<Scene> {
    let scene = parse(text)?;
    let legend = scene.legend.clone().or_else(|| document.level.as_ref().and(document.original.legend.clone()));
    Some(Scene { legend, ..scene })
}

fn latest_texts(snapshots: &[Snapshot]) -> Vec<String> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for snapshot in snapshots.iter().rev() {
        let mut scene = Scene::clone(&snapshot.scene);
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

fn snapshots(texts: &[String], document: &Document) -> Option<Vec<Snapshot>> {
    let baseline = Some(Arc::new(document.original.clone()));
    let snapshot = |text: &String| {
        let mut scene = parse_in(text, document)?;
        let lanes = std::mem::replace(&mut scene.view.lanes, document.scene().view.lanes.clone());
        Some(Snapshot { scene: Arc::new(scene), baseline: baseline.clone(), lanes })
    };
    texts.iter().rev().map(snapshot).collect()
}

impl StoredLevel {
    fn of(document: &Document) -> Option<StoredLevel> {
        let level = document.level.as_ref()?;
        let (name, text) = &*level.source;
        Some(StoredLevel {
            name: name.to_string_lossy().into_owned(),
            text: text.clone(),
            companions: Companions::clone(&level.companions),
            grid: level.grid().map(str::to_owned),
            solid: Vec::new(),
        })
    }

    fn open(&self) -> Option<Document> {
        let options =
            LevelOptions { grid: self.grid.clone(), companions: self.companions.clone(), ..LevelOptions::default() };
        let open::Opened { mut scene, level, .. } = open::read(self.name.as_ref(), self.text.clone(), &options).ok()?;
        for (entry, &is_solid) in self.solid.iter().enumerate().take(scene.legend.as_ref()?.entries().len()) {
            scene = Correction::Kind(entry, Solidity::from_switch(is_solid)).applied_to(&scene).ok()?;
        }
        Some(Document::new(scene, Some(level?), None))
    }
}
