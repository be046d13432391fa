//! What the user has made: all that Save writes and Undo restores.

mod baseline;
mod history;
mod recording;
#[cfg(any(test, target_family = "wasm"))]
mod stored;

#[cfg(any(test, target_family = "wasm"))]
pub use stored::StoredDocument;

use std::path::{Path, PathBuf};

use super::controls::{self, Control};
use crate::import::{Correction, Level};
use crate::physics::World;
use crate::scene::{Edit, Item, Key, Lane, Param, Problem, Scene};
use baseline::Baseline;
use history::{Snapshot, UndoHistory};
use recording::OpenRecording;

/// Whether a change is worth asking about before it is dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// Building or playing, which Reset leaves alone.
    Work,
    /// Trying a slider, a drag or a lane. That is worth keeping only in a file, or beside work.
    Trial,
}

/// Counters that tell what is derived from a document when it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Revisions {
    /// Any change at all.
    pub any: u64,
    /// A change to the scene, after which every run starts again. Steering only adds frames, and is not one.
    pub scene: u64,
    /// The same, but a drag counts only once it is over.
    pub settled: u64,
}

pub struct Document {
    world: World,
    /// Those of Step and Compare alike. The scene's own list stays as it was opened.
    lanes: Vec<Lane>,
    recording: Option<OpenRecording>,
    /// If the original was made from a level file.
    level: Option<Level>,
    /// The scene and the lanes as they were opened or last saved.
    original: Scene,
    original_lanes: Vec<Lane>,
    baseline: Baseline,
    /// The scene differs from the original.
    is_edited: bool,
    /// Made afresh only with the whole scene, so that a slider's range holds still under a drag.
    controls: Vec<Control>,
    path: Option<PathBuf>,
    has_work: bool,
    /// Even the original was never saved.
    is_recovered: bool,
    history: UndoHistory,
    /// A drag is under way, and all its changes are one step to undo.
    in_gesture: bool,
    /// The scene's revision when the drag that last changed it began. `None` after any other change.
    gesture: Option<u64>,
    revisions: Revisions,
}

impl Document {
    /// A level file is only ever read: its scene is saved under another name.
    pub(super) fn new(scene: Scene, level: Option<Level>, path: Option<PathBuf>) -> Document {
        Document {
            world: World::new(scene.clone()),
            lanes: scene.view.lanes.clone(),
            path: path.filter(|_| level.is_none()),
            level,
            recording: None,
            is_edited: false,
            controls: controls::for_scene(&scene),
            original_lanes: scene.view.lanes.clone(),
            original: scene,
            baseline: Baseline::default(),
            has_work: false,
            is_recovered: false,
            history: UndoHistory::default(),
            in_gesture: false,
            gesture: None,
            revisions: Revisions::default(),
        }
    }

    /// Work that was never saved, and so still needs to be.
    pub(super) fn recovered(scene: Scene) -> Document {
        Document { is_recovered: true, ..Document::new(scene, None, None) }
    }

    pub(super) fn set(&mut self, effort: Effort, param: Param, value: f64) -> Result<(), Problem> {
        // A setting is a slider even in Edit, so Reset takes it back.
        let is_built = effort == Effort::Work && !matches!(param, Param::Setting(_));
        self.change(if is_built { Effort::Work } else { Effort::Trial }, |world| world.set(param, value))?;
        self.note_effort(effort);
        if is_built {
            self.baseline.follow(|scene| scene.set(param, value));
        }
        Ok(())
    }

    /// Returns the item that it added, if any.
    pub(super) fn edit(&mut self, effort: Effort, edit: Edit) -> Result<Option<Item>, Problem> {
        let keeps_every_item = matches!(edit, Edit::Place(..) | Edit::Velocity(..) | Edit::Retime(_));
        let added = self.adjust(effort, edit)?;
        if !keeps_every_item {
            self.scene_replaced();
        }
        Ok(added)
    }

    /// Makes the edit as part of a gesture, which goes on.
    pub(super) fn adjust(&mut self, effort: Effort, edit: Edit) -> Result<Option<Item>, Problem> {
        let added = self.change(effort, |world| world.edit(edit.clone()))?;
        match edit {
            _ if effort == Effort::Trial => {}
            Edit::Keys(_) | Edit::Lags(_) => self.baseline.follow_marks(self.world.scene(), &edit),
            Edit::Retime(_) => self.baseline.follow_timing(self.world.scene()),
            _ => self.baseline.follow(|scene| scene.edit(edit)),
        }
        Ok(added)
    }

    /// Tries a whole scene, as one step that can be undone.
    pub(super) fn try_scene(&mut self, scene: Scene) {
        self.history.remember(self.snapshot());
        self.baseline.keep(self.world.scene());
        self.put_scene(scene);
        self.note_effort(Effort::Trial);
    }

    /// Takes what the sharer of a link had made of this scene.
    pub(super) fn take_shared(&mut self, scene: Scene) {
        self.try_scene(scene);
        self.baseline = Baseline::inferred(self.scene(), &self.original);
        self.open_with_lanes(self.scene().view.lanes.clone());
    }

    /// One step that can be undone.
    pub(super) fn correct_level(&mut self, correction: Correction) -> Result<(), Problem> {
        let scene = correction.applied_to(self.scene())?;
        if scene == *self.scene() {
            return Ok(());
        }
        self.history.remember(self.snapshot());
        self.baseline.follow(|scene| correction.applied_to(scene).map(|corrected| *scene = corrected));
        self.put_scene(scene);
        self.note_effort(Effort::Work);
        Ok(())
    }

    /// Drops every key press after this frame, to record new ones with [`Document::add_frame`].
    pub(super) fn record_from(&mut self, frame: u32) {
        self.history.remember(self.snapshot());
        self.put_scene(self.scene().clone().ended_at(frame));
        self.baseline.follow_timing(self.world.scene());
        self.note_effort(Effort::Work);
    }

    /// One step that can be undone.
    pub(super) fn set_lanes(&mut self, lanes: Vec<Lane>) {
        if lanes != self.lanes {
            self.end_gesture();
            self.history.remember(self.snapshot());
            self.open_with_lanes(lanes);
            self.note_effort(Effort::Trial);
        }
    }

    /// As part of a gesture, which goes on.
    pub(super) fn adjust_lanes(&mut self, lanes: Vec<Lane>) {
        if lanes != self.lanes {
            if !self.in_gesture {
                self.history.remember(self.snapshot());
                self.in_gesture = true;
            }
            self.open_with_lanes(lanes);
            self.note_effort(Effort::Trial);
        }
    }

    /// For a link or a flag, whose lanes are no change of the user's.
    pub(super) fn open_with_lanes(&mut self, lanes: Vec<Lane>) {
        self.lanes = lanes;
        self.revisions.any += 1;
    }

    /// Lengthens the run by a frame on which these keys are down.
    pub(super) fn add_frame(&mut self, down: impl Iterator<Item = Key>) -> Result<(), Problem> {
        self.world.add_frame(down)?;
        self.baseline.follow_timing(self.world.scene());
        self.is_edited = true;
        self.revisions.any += 1;
        Ok(())
    }

    /// The grid changes only what a run costs, so this is nothing to save or undo.
    pub(super) fn allow_grid(&mut self, is_allowed: bool) {
        self.world = World::with_grid(self.scene().clone(), is_allowed);
        self.scene_changed();
        self.gesture = None;
        self.end_gesture();
    }

    pub(super) fn end_gesture(&mut self) {
        self.in_gesture = false;
        self.revisions.settled = self.revisions.scene;
        controls::follow_switches(&mut self.controls, self.world.scene());
    }

    pub(super) fn undo(&mut self) {
        if let Some(snapshot) = self.history.undo.pop() {
            self.history.redo.push(self.snapshot());
            self.restore(snapshot);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(snapshot) = self.history.redo.pop() {
            self.history.undo.push(self.snapshot());
            self.restore(snapshot);
        }
    }

    /// Puts the sliders, the frame rate and whatever was dragged outside Edit back. Whatever has been built or played stays.
    pub(super) fn reset(&mut self) {
        if let Some(scene) = self.baseline.scene().filter(|scene| *scene != self.scene()) {
            self.try_scene(scene.clone());
        }
    }

    pub(super) fn saved(&mut self, path: PathBuf) {
        self.original_lanes.clone_from(&self.lanes);
        self.baseline = Baseline::default();
        self.original = self.scene().clone();
        self.is_edited = false;
        self.path = Some(path);
        self.has_work = false;
        self.is_recovered = false;
        self.level = None;
    }

    /// The file has changed outside. What was on screen is one undo away.
    pub(super) fn reloaded(&mut self, scene: Scene) {
        self.history.remember(self.snapshot());
        self.original = scene.clone();
        self.lanes.clone_from(&scene.view.lanes);
        self.original_lanes.clone_from(&self.lanes);
        self.baseline = Baseline::default();
        self.put_scene(scene);
    }

    /// A lesson's answer becomes the scene to return to. It is one gesture, so that the path from before stays on stage.
    pub(super) fn reveal(&mut self, after: Scene) {
        if after != *self.scene() {
            self.gesture = Some(self.revisions.scene);
            self.controls = controls::for_scene(&after);
            self.world = World::new(after.clone());
            self.scene_changed();
            self.end_gesture();
        }
        self.original = after;
        self.baseline = Baseline::default();
        self.is_edited = false;
        self.history.undo.clear();
    }

    /// Makes a change as part of a gesture, or else leaves everything as it was.
    fn change<T>(
        &mut self,
        effort: Effort,
        change: impl FnOnce(&mut World) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let before = (!self.in_gesture).then(|| self.snapshot());
        if effort == Effort::Trial {
            self.baseline.keep(self.world.scene());
        }
        let result = change(&mut self.world)?;
        if let Some(before) = before {
            self.history.remember(before);
            self.in_gesture = true;
            self.gesture = Some(self.revisions.scene);
        }
        self.scene_changed();
        self.note_effort(effort);
        Ok(result)
    }

    fn note_effort(&mut self, effort: Effort) {
        self.has_work |= effort == Effort::Work || self.path.is_some();
    }

    fn snapshot(&self) -> Snapshot {
        let (scene, baseline, lanes) = (self.scene().clone(), self.baseline.clone(), self.lanes.clone());
        Snapshot { scene, baseline, lanes, recording: self.recording.clone() }
    }

    fn restore(&mut self, Snapshot { scene, baseline, lanes, recording }: Snapshot) {
        self.recording = recording;
        self.baseline = baseline;
        self.open_with_lanes(lanes);
        self.put_scene(scene);
        self.note_effort(Effort::Trial);
    }

    fn put_scene(&mut self, scene: Scene) {
        self.world = World::with_grid(scene, self.world.allows_grid());
        self.scene_changed();
        self.scene_replaced();
    }

    fn scene_changed(&mut self) {
        self.revisions.any += 1;
        self.revisions.scene += 1;
        self.is_edited = *self.scene() != self.original;
    }

    /// Sprites and platforms may have come or gone, so the old sliders and paths no longer belong to it.
    fn scene_replaced(&mut self) {
        self.controls = controls::for_scene(self.scene());
        self.gesture = None;
        self.end_gesture();
    }
}

/// What the window reads.
impl Document {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn scene(&self) -> &Scene {
        self.world.scene()
    }

    pub fn original(&self) -> &Scene {
        &self.original
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_recovered || (self.has_work && (self.is_edited || self.lanes != self.original_lanes))
    }

    /// Whether a file that holds this scene is still as the document was opened from it or last saved to it.
    pub fn was_saved_as(&self, file: &Scene) -> bool {
        // Saving puts the screen in use and its lane first, and a file with no title is opened under its name.
        let mut saved = self.original.clone();
        saved.view.screen = file.view.screen;
        saved.view.lanes.clone_from(&file.view.lanes);
        if file.title.is_empty() || saved.title.is_empty() {
            saved.title.clone_from(&file.title);
        }
        let sorted_keys = |lanes: &[Lane]| {
            let mut keys: Vec<String> = lanes.iter().map(|lane| lane.key()).collect();
            keys.sort();
            keys
        };
        sorted_keys(&file.view.lanes) == sorted_keys(&self.original_lanes) && saved.to_toml() == file.to_toml()
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    pub fn in_gesture(&self) -> bool {
        self.in_gesture
    }

    /// Tells one drag from the next. `None` if the latest change was not a drag.
    pub(super) fn gesture(&self) -> Option<u64> {
        self.gesture
    }

    pub fn revisions(&self) -> Revisions {
        self.revisions
    }
}
