//! What the user has made: all that Save writes and Undo restores.

mod code;
mod history;
#[cfg(any(test, target_family = "wasm"))]
mod stored;

#[cfg(any(test, target_family = "wasm"))]
pub use stored::StoredDocument;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::controls::{self, Control};
use crate::base::Problem;
use crate::physics::World;
use crate::scene::levels::Level;
use crate::scene::{Edit, Item, Key, Lane, Method, Param, Scene, Settings};
use history::{Snapshot, UndoHistory};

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

#[derive(Clone)]
pub struct Document {
    world: World,
    /// Those of Step and Compare alike. The scene's own list stays as it was opened.
    lanes: Vec<Lane>,
    /// If the original was made from a level file.
    level: Option<Level>,
    /// The scene and the lanes as they were opened or last saved.
    original: Scene,
    original_lanes: Vec<Lane>,
    /// What Reset returns to: the scene as it was opened, saved or last built in Edit. `None` while that is the scene.
    baseline: Option<Arc<Scene>>,
    /// The scene differs from the original.
    is_edited: bool,
    /// Made afresh only with the whole scene, so that a slider's range holds still under a drag.
    controls: Vec<Control>,
    path: Option<PathBuf>,
    /// The user has changed something, so that a difference from the original is theirs and not a link's.
    is_touched: bool,
    /// Even the original was never saved.
    is_recovered: bool,
    history: UndoHistory,
    /// A drag is under way, and all its changes are one step to undo.
    in_gesture: bool,
    /// The scene's revision when the drag that last changed it began. `None` after any other change.
    gesture: Option<u64>,
    /// The revision that the latest keystroke in the code made, while the user is typing there.
    typed_at: Option<u64>,
    revisions: Revisions,
}

impl Document {
    /// A level file is only ever read: its scene is saved under another name.
    pub(in crate::workspace) fn new(scene: Scene, level: Option<Level>, path: Option<PathBuf>) -> Document {
        Document {
            world: World::new(scene.clone()),
            lanes: scene.view.lanes.clone(),
            path: path.filter(|_| level.is_none()),
            level,
            is_edited: false,
            controls: controls::for_scene(&scene),
            original_lanes: scene.view.lanes.clone(),
            original: scene,
            baseline: None,
            is_touched: false,
            is_recovered: false,
            history: UndoHistory::default(),
            in_gesture: false,
            gesture: None,
            typed_at: None,
            revisions: Revisions::default(),
        }
    }

    /// The replay of a recording, whose lane is the first. It has no path, so Save never writes over the recording.
    pub(in crate::workspace) fn of_replay(scene: Scene) -> Document {
        let mut lanes = scene.view.lanes.clone();
        lanes.sort_by_key(|lane| lane.method != Method::Swept);
        Document { original_lanes: lanes.clone(), lanes, ..Document::new(scene, None, None) }
    }

    /// Replays other frames of a recording, with their own keys and solids. The sliders stay as they are.
    pub(in crate::workspace) fn replay(&mut self, scene: &Scene) {
        self.original = scene.clone();
        self.baseline = Some(Arc::new(scene.clone()));
        let settings = Settings { frames: scene.settings.frames, ..self.scene().settings };
        self.put_scene(Scene { settings, ..scene.clone() });
    }

    /// Work that was never saved, and so still needs to be.
    pub(in crate::workspace) fn recovered(scene: Scene) -> Document {
        Document { is_recovered: true, ..Document::new(scene, None, None) }
    }

    pub(in crate::workspace) fn set(&mut self, param: Param, value: f64) -> Result<(), Problem> {
        self.change(|world| world.set(param, value))
    }

    /// Returns the item that it added, if any.
    pub(in crate::workspace) fn edit(&mut self, edit: Edit) -> Result<Option<Item>, Problem> {
        let keeps_every_item = matches!(edit, Edit::Place(..) | Edit::Velocity(..) | Edit::Retime(_));
        let added = self.adjust(edit)?;
        if !keeps_every_item {
            self.scene_replaced();
        }
        Ok(added)
    }

    /// Makes the edit as part of a gesture, which goes on.
    pub(in crate::workspace) fn adjust(&mut self, edit: Edit) -> Result<Option<Item>, Problem> {
        self.change(|world| world.edit(edit))
    }

    /// One step that can be undone.
    pub(in crate::workspace) fn replace_scene(&mut self, scene: Scene) {
        self.remember(self.snapshot());
        self.put_scene(scene);
    }

    /// Takes a scene with nothing to undo behind it: what a link holds, or what follows an entry in the navigation.
    pub(in crate::workspace) fn start_from(&mut self, scene: Scene) {
        self.history = UndoHistory::default();
        self.baseline.get_or_insert_with(|| Arc::new(self.world.scene().clone()));
        self.put_scene(scene);
    }

    /// Makes the scene as it stands the one that Reset returns to.
    pub(in crate::workspace) fn set_baseline(&mut self) {
        self.baseline = None;
    }

    /// Drops every key press after this frame, to record new ones with [`Document::add_frame`].
    pub(in crate::workspace) fn record_from(&mut self, frame: u32) {
        self.replace_scene(self.scene().clone().ended_at(frame));
    }

    /// One step that can be undone.
    pub(in crate::workspace) fn set_lanes(&mut self, lanes: Vec<Lane>) {
        self.end_gesture();
        self.adjust_lanes(lanes);
        self.drop_unused_code();
        self.end_gesture();
    }

    /// As part of a gesture, which goes on.
    pub(in crate::workspace) fn adjust_lanes(&mut self, lanes: Vec<Lane>) {
        if lanes != self.lanes {
            if !self.in_gesture {
                self.remember(self.snapshot());
                self.in_gesture = true;
            }
            self.open_with_lanes(lanes);
        }
    }

    /// For a link or a flag, whose lanes are no change of the user's.
    pub(in crate::workspace) fn open_with_lanes(&mut self, lanes: Vec<Lane>) {
        self.lanes = lanes;
        self.forget_missing_code();
        self.revisions.any += 1;
    }

    /// Lengthens the run by a frame on which these keys are down.
    pub(in crate::workspace) fn add_frame(&mut self, down: impl Iterator<Item = Key>) -> Result<(), Problem> {
        self.world.add_frame(down)?;
        self.is_edited = true;
        self.revisions.any += 1;
        Ok(())
    }

    /// The grid changes only what a run costs, so this is nothing to save or undo.
    pub(in crate::workspace) fn allow_grid(&mut self, is_allowed: bool) {
        self.world = World::with_grid(self.scene().clone(), is_allowed);
        self.scene_changed();
        self.gesture = None;
        self.end_gesture();
    }

    pub(in crate::workspace) fn end_gesture(&mut self) {
        self.in_gesture = false;
        self.typed_at = None;
        self.revisions.settled = self.revisions.scene;
        controls::follow_switches(&mut self.controls, self.world.scene());
    }

    pub(in crate::workspace) fn undo(&mut self) {
        if let Some(snapshot) = self.history.undo.pop() {
            self.history.redo.push(self.snapshot());
            self.restore(snapshot);
        }
    }

    pub(in crate::workspace) fn redo(&mut self) {
        if let Some(snapshot) = self.history.redo.pop() {
            self.history.undo.push(self.snapshot());
            self.restore(snapshot);
        }
    }

    pub(in crate::workspace) fn saved(&mut self, path: PathBuf) {
        self.original_lanes.clone_from(&self.lanes);
        self.baseline = None;
        self.original = self.scene().clone();
        self.is_edited = false;
        self.path = Some(path);
        self.is_recovered = false;
        self.level = None;
    }

    /// The file has changed outside. What was on screen is one undo away.
    pub(in crate::workspace) fn reloaded(&mut self, scene: Scene) {
        self.remember(self.snapshot());
        self.original = scene.clone();
        self.lanes.clone_from(&scene.view.lanes);
        self.original_lanes.clone_from(&self.lanes);
        self.baseline = None;
        self.put_scene(scene);
    }

    /// A lesson's answer becomes the scene to return to. It is one gesture, so that the path from before stays on stage.
    pub(in crate::workspace) fn reveal(&mut self, after: Scene) {
        if after != *self.scene() {
            self.gesture = Some(self.revisions.scene);
            self.controls = controls::for_scene(&after);
            self.world = World::new(after.clone());
            self.scene_changed();
            self.end_gesture();
        }
        self.original = after;
        self.baseline = None;
        self.is_edited = false;
        self.history.undo.clear();
    }

    /// Makes a change as part of a gesture, or else leaves everything as it was.
    fn change<T>(&mut self, change: impl FnOnce(&mut World) -> Result<T, Problem>) -> Result<T, Problem> {
        let before = (!self.in_gesture).then(|| self.snapshot());
        let result = change(&mut self.world)?;
        if let Some(before) = before {
            self.remember(before);
            self.in_gesture = true;
            self.gesture = Some(self.revisions.scene);
        }
        self.scene_changed();
        Ok(result)
    }

    /// `before` is the state that a new change is made from.
    fn remember(&mut self, before: Snapshot) {
        self.baseline.get_or_insert_with(|| Arc::clone(&before.scene));
        self.history.remember(before);
        self.is_touched = true;
    }

    fn snapshot(&self) -> Snapshot {
        let (scene, baseline, lanes) = (Arc::new(self.scene().clone()), self.baseline.clone(), self.lanes.clone());
        Snapshot { scene, baseline, lanes }
    }

    fn restore(&mut self, Snapshot { scene, baseline, lanes }: Snapshot) {
        self.baseline = baseline;
        self.put_scene(Arc::unwrap_or_clone(scene));
        self.open_with_lanes(lanes);
    }

    pub(in crate::workspace) fn put_scene(&mut self, scene: Scene) {
        self.set_world(scene);
        self.scene_replaced();
    }

    fn set_world(&mut self, scene: Scene) {
        self.world = World::with_grid(scene, self.world.allows_grid());
        self.scene_changed();
    }

    fn scene_changed(&mut self) {
        self.revisions.any += 1;
        self.revisions.scene += 1;
        self.is_edited = *self.scene() != self.original;
    }

    /// Sprites and platforms may have come or gone, so the old sliders and paths no longer belong to it.
    fn scene_replaced(&mut self) {
        self.controls = controls::for_scene(self.scene());
        self.forget_missing_code();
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

    /// What Reset would return to. `None` if that would change nothing.
    pub fn baseline(&self) -> Option<&Scene> {
        self.baseline.as_deref().filter(|baseline| *baseline != self.scene())
    }

    /// Whether the lanes are other than as they were opened.
    pub(in crate::workspace) fn has_other_lanes(&self) -> bool {
        self.lanes != self.original_lanes
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.is_recovered || (self.is_touched && (self.is_edited || self.has_other_lanes()))
    }

    /// Whether a file that holds this scene is still as the document was opened from it or last saved to it.
    pub fn was_saved_as(&self, file: &Scene) -> bool {
        // Saving puts the screen in use and its lane first, and a file with no title is opened under its name.
        let mut saved = self.original.clone();
        saved.view.screen = file.view.screen;
        saved.view.lanes.clone_from(&self.original_lanes);
        saved.drop_unused_code();
        let saved_lanes = std::mem::replace(&mut saved.view.lanes, file.view.lanes.clone());
        if file.title.is_empty() || saved.title.is_empty() {
            saved.title.clone_from(&file.title);
        }
        let sorted_keys = |lanes: &[Lane]| {
            let mut keys: Vec<String> = lanes.iter().map(|lane| lane.key()).collect();
            keys.sort();
            keys
        };
        sorted_keys(&file.view.lanes) == sorted_keys(&saved_lanes) && saved.to_toml() == file.to_toml()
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
    pub(in crate::workspace) fn gesture(&self) -> Option<u64> {
        self.gesture
    }

    pub fn revisions(&self) -> Revisions {
        self.revisions
    }
}
