//! Changing the scene: undo by snapshot, one for each gesture, and what counts as unsaved.

use std::path::{Path, PathBuf};

use super::{Notice, Unit, Workspace, controls, machine};
use crate::import::Opened;
use crate::link::Moment;
use crate::physics::World;
use crate::scene::{Edit, Item, Param, Problem, Scene, Screen, Setting};

/// Snapshots are dropped, oldest first, beyond either of these.
const MOST_SNAPSHOTS: usize = 200;
const MOST_PLATFORMS_KEPT: usize = 1_500_000;

#[derive(Default)]
pub(super) struct Document {
    pub path: Option<PathBuf>,
    /// Set by building or playing. Sliders alone set it only in a file, since trying a
    /// preset's sliders is not work that anyone wants to be asked about.
    pub has_work: bool,
    /// Even the original was never saved.
    pub is_recovered: bool,
    pub undo: Vec<Scene>,
    pub redo: Vec<Scene>,
}

impl Workspace {
    pub(super) fn set(&mut self, param: Param, value: f64) {
        if self.scene().get(param) != value {
            let is_work = self.is_editing || self.document.path.is_some();
            self.change(is_work, |world| world.set(param, value));
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        let is_drag = matches!(edit, Edit::Place(..) | Edit::Velocity(..));
        let is_deletion = matches!(edit, Edit::Delete(_));
        let Some(added) = self.change(true, |world| world.edit(edit)) else {
            return;
        };
        if !is_drag {
            self.selection.take_if(|_| is_deletion);
            self.scene_replaced();
            if added.is_some() {
                self.select(added);
            }
        }
    }

    /// Makes a change that can be undone. One that is refused becomes a notice.
    pub(super) fn change<T>(
        &mut self,
        is_work: bool,
        change: impl FnOnce(&mut World) -> Result<T, Problem>,
    ) -> Option<T> {
        let snapshot = self.runs.before_gesture().is_none().then(|| self.scene().clone());
        let changed = change(&mut self.world);
        self.notice = changed.as_ref().err().map(|problem| Notice::Failure(problem.to_string()));
        let result = changed.ok()?;
        if let Some(snapshot) = snapshot {
            self.remember(snapshot);
        }
        self.document.has_work |= is_work;
        self.revision += 1;
        self.edited = *self.scene() != self.original;
        self.runs.rerun(&self.world);
        Some(result)
    }

    /// Swaps in a whole scene, as one step that can be undone.
    pub(super) fn replace(&mut self, is_work: bool, scene: Scene) {
        self.runs.end_gesture();
        self.change(is_work, |world| {
            *world = World::with_grid(scene, world.allows_grid());
            Ok(())
        });
        self.scene_replaced();
    }

    /// Puts the sliders back. Whatever has been built or played stays.
    pub(super) fn reset(&mut self) {
        if self.is_steering() {
            self.playback.pause();
        }
        self.pace = machine::Pace::default();
        let scene = if self.document.has_work { self.with_sliders_reset() } else { self.original.clone() };
        if scene != *self.scene() {
            self.replace(false, scene);
        }
        self.fit();
    }

    fn with_sliders_reset(&self) -> Scene {
        let (mut scene, original) = (self.scene().clone(), &self.original);
        for control in &self.controls {
            let was_played = matches!(control.param, Param::Setting(Setting::Frames | Setting::Dt))
                && (scene.keys != original.keys || scene.lags != original.lags);
            let first = Param::from_key(&control.param.key(&scene), original).map(|param| original.get(param));
            if let Some(value) = first.ok().filter(|value| !was_played && *value != scene.get(control.param)) {
                // A value that no longer suits the scene is left as it is.
                let _ = scene.set(control.param, value);
            }
        }
        scene
    }

    fn remember(&mut self, snapshot: Scene) {
        let most = (MOST_PLATFORMS_KEPT / snapshot.platforms.len().max(1)).clamp(1, MOST_SNAPSHOTS);
        let undo = &mut self.document.undo;
        undo.push(snapshot);
        undo.drain(..undo.len().saturating_sub(most));
        self.document.redo.clear();
    }

    /// Undoes a step, or with `forwards` redoes one.
    pub(super) fn travel(&mut self, forwards: bool) {
        let Document { undo, redo, has_work, path, .. } = &mut self.document;
        let (from, to) = if forwards { (redo, undo) } else { (undo, redo) };
        let Some(scene) = from.pop() else {
            return;
        };
        to.push(self.world.scene().clone());
        *has_work |= path.is_some();
        self.playback.pause();
        (self.edited, self.revision, self.notice) = (scene != self.original, self.revision + 1, None);
        self.world = World::with_grid(scene, self.world.allows_grid());
        self.runs.rerun(&self.world);
        self.scene_replaced();
    }

    /// Sprites and platforms may have come or gone, so nothing may go on pointing at one.
    fn scene_replaced(&mut self) {
        self.runs.forget_previous();
        let scene = self.world.scene();
        self.controls = controls::for_scene(scene);
        self.sprite = self.sprite.min(scene.sprites.len() - 1);
        self.selection.take_if(|item| match *item {
            Item::Sprite(index) => index >= scene.sprites.len(),
            Item::Platform(index) => index >= scene.platforms.len(),
        });
    }

    pub(super) fn select(&mut self, item: Option<Item>) {
        self.selection = item;
        if item.is_some() {
            self.go_to(0);
        }
        if let Some(Item::Sprite(sprite)) = item {
            self.sprite = sprite;
        }
    }

    pub(super) fn saved(&mut self, path: PathBuf) {
        (self.original, self.edited) = (self.scene().clone(), false);
        (self.document.path, self.document.has_work, self.document.is_recovered) = (Some(path), false, false);
        self.level = None;
    }

    pub(super) fn recover(&mut self, scene: Scene) {
        self.open(scene.into());
        self.document.is_recovered = true;
        self.notice = Some(Notice::Done("This is the work that was unsaved when Framestep last closed.".to_owned()));
    }

    /// Things are edited where they start, so editing shows frame 0.
    pub(super) fn toggle_editing(&mut self) {
        self.is_editing ^= true;
        if self.is_editing {
            self.leave_map();
            self.go_to(0);
            self.unit = Unit::Frame;
            self.camera.keep_in_view(self.body().center);
            self.camera.follows = false;
        }
    }

    /// The file has changed outside. What was on screen is one undo away.
    pub(super) fn reloaded(&mut self, opened: Opened) {
        if opened.lesson.is_some() {
            // Only a lesson that is being taught follows its file.
            if let Some(index) = self.lesson().map(|teaching| teaching.index) {
                self.open(Opened { moment: Moment::at_step(index), ..opened });
            }
            return;
        }
        let scene = opened.scene;
        let had_work = self.has_unsaved_work();
        self.playback.pause();
        (self.original, self.compare_lanes, self.step_lane) =
            (scene.clone(), scene.view.lanes.clone(), scene.view.lanes[0]);
        self.replace(false, scene);
        self.show_lanes();
        let undo = if had_work { " Undo brings back your unsaved changes." } else { "" };
        self.notice = Some(Notice::Done(format!("The file has changed, and has been opened again.{undo}")));
    }

    /// The scene as it should be saved: with the lanes and screen now in use.
    pub fn scene_to_save(&self) -> Scene {
        let mut scene = self.scene().clone();
        let view = &mut scene.view;
        (view.screen, view.lanes) = (self.screen, self.compare_lanes.clone());
        // The Step screen opens on the first lane.
        match view.lanes.iter().position(|lane| *lane == self.step_lane) {
            _ if self.screen != Screen::Step => {}
            Some(index) => view.lanes[..=index].rotate_right(1),
            None => view.lanes[0] = self.step_lane,
        }
        scene
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.is_recovered || (self.document.has_work && self.edited)
    }

    pub fn path(&self) -> Option<&Path> {
        self.document.path.as_deref()
    }

    /// Goes up with every change to the scene.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_travel(&self, forwards: bool) -> bool {
        !if forwards { &self.document.redo } else { &self.document.undo }.is_empty()
    }

    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    /// Each sprite, then each platform, and then nothing, which shows the scene's own fields.
    pub fn after_the_selection(&self) -> Option<Item> {
        let (sprites, platforms) = (self.scene().sprites.len(), self.scene().platforms.len());
        let mut items = (0..sprites).map(Item::Sprite).chain((0..platforms).map(Item::Platform));
        self.selection.and_then(|selected| items.find(|item| *item == selected));
        items.next()
    }

    pub fn selection(&self) -> Option<Item> {
        self.selection.filter(|_| self.is_editing)
    }
}
