//! Undo and redo, by snapshot.

use std::sync::Arc;

use crate::scene::{Lane, Scene};

/// Snapshots are dropped, oldest first, beyond either of these.
const MOST_SNAPSHOTS: usize = 200;
const MOST_PLATFORMS_KEPT: usize = 1_500_000;

/// All of a document that Undo restores.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub scene: Arc<Scene>,
    pub baseline: Option<Arc<Scene>>,
    pub lanes: Vec<Lane>,
}

/// The latest of each list is last.
#[derive(Clone, Default)]
pub struct UndoHistory {
    pub undo: Vec<Snapshot>,
    pub redo: Vec<Snapshot>,
}

impl UndoHistory {
    /// Keeps the state from before a new change.
    pub fn remember(&mut self, snapshot: Snapshot) {
        let most = (MOST_PLATFORMS_KEPT / snapshot.scene.platforms.len().max(1)).clamp(1, MOST_SNAPSHOTS);
        self.undo.push(snapshot);
        self.undo.drain(..self.undo.len().saturating_sub(most));
        self.redo.clear();
    }
}
