//! Where the camera goes. It holds still under a drag, and afterwards eases to wherever the path has gone.

use crate::base::geometry::{Aabb, DVec2};
use crate::picture::Camera;
use crate::run::History;
use crate::workspace::Viewer;

impl Viewer {
    /// The scene's own view holds only for its own numbers.
    pub(in crate::workspace) fn fit(&mut self) {
        if let Some(recorded) = &self.rules.recorded {
            let (game, number) = (&recorded.game, self.frame_number());
            let has_symptom = game.judgement.symptoms.iter().any(|symptom| symptom.frame == number);
            let is_overview = self.shows_only_recording() && game.recording.version > 1 && !has_symptom;
            let camera = if is_overview { Camera::over } else { Camera::close_on };
            *self.view.camera_mut() = camera(game, self.rules.close_on.unwrap_or(self.frame()));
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

    /// The world point `about`, or else the sprite, stays where it is on screen.
    pub(in crate::workspace) fn zoom(&mut self, factor: f64, about: Option<DVec2>) {
        let sprite = Some(self.body().center).filter(|center| self.view.camera().area().contains(*center));
        self.view.camera_mut().zoom(factor, about.or(sprite));
    }

    /// The view follows a level that has been scaled, or whose player has been put somewhere else.
    pub(in crate::workspace) fn follow_area(&mut self, before: Option<Aabb>) {
        if let Some(area) = self.scene().view.area.filter(|area| Some(*area) != before) {
            *self.view.camera_mut() = Camera::chosen(area);
        }
    }

    /// A camera that followed the sprite during a drag would pull the handle from under the pointer.
    pub(in crate::workspace) fn follow_the_subject(&mut self) {
        if !self.document.in_gesture() || self.timeline.playback().is_playing() {
            let subject = self.body().center;
            self.view.camera_mut().keep_in_view(subject);
        }
    }

    pub(in crate::workspace) fn end_gesture(&mut self) {
        self.document.end_gesture();
        let mut camera = self.view.camera();
        camera.keep_in_view(self.body().center);
        self.view.ease_to(camera);
    }

    /// Whether a change is over, and [`crate::workspace::Command::KeepPathIn`] has yet to look at it.
    pub fn has_a_new_path(&self) -> bool {
        let is_under_way = self.document.in_gesture() || self.document.is_being_typed_in();
        self.view.path_has_changed && !is_under_way && !self.is_computing()
    }

    pub(in crate::workspace) fn keep_path_in(&mut self, visible: Aabb) {
        self.view.path_has_changed = false;
        self.keep_the_arc_in(visible);
        let old = self.view.camera();
        if old.follows() || self.jump().reach().is_some() || !self.has_lost_the_path(visible) {
            return;
        }
        let mut camera = Camera::fitting(self.document.world(), self.lanes.shown(), self.view.sprite());
        if camera.follows() {
            camera.keep_in_view(self.body().center);
            camera.mark_as_chosen();
        } else {
            // The old view stays within the new, and with it the faint path and whatever Undo brings back.
            camera = Camera::chosen(camera.area().union(&old.area()));
        }
        self.view.ease_to(camera);
    }

    /// Someone who has zoomed in on part of the path keeps that view, for as long as any of the path is in it.
    fn has_lost_the_path(&self, visible: Aabb) -> bool {
        let count = |runs: &[History]| {
            let frames = (self.horizon() as usize).saturating_add(1);
            let states = runs.iter().flat_map(|run| run.track(self.view.sprite()).take(frames));
            let (mut inside, mut outside) = (0, 0);
            for state in states.filter(|state| state.alive()) {
                *(if visible.contains(state.body.center) { &mut inside } else { &mut outside }) += 1;
            }
            (inside, outside)
        };
        let (inside, outside) = count(self.lanes.shown());
        let (_, outside_before) = count(self.lanes.previous());
        let is_zoomed_in = outside_before > 0 && self.view.camera().is_chosen();
        outside > outside_before && (!is_zoomed_in || inside == 0)
    }

    /// The arc, with room for its labels. `None` off the Jump screen.
    pub(in crate::workspace) fn room_for_the_arc(&self) -> Option<Aabb> {
        let bounds = self.jump().marks()?.bounds();
        Some(bounds.grown(DVec2::splat(bounds.size().max_element() * 0.16)))
    }

    pub(in crate::workspace) fn bring_the_arc_into_view(&mut self) {
        if let Some(room) = self.room_for_the_arc() {
            self.view.camera_mut().widen_to(room);
        }
    }

    /// `visible` is what the stage shows.
    pub(in crate::workspace) fn keep_the_arc_in(&mut self, visible: Aabb) {
        let (Some(marks), Some(room)) = (self.jump().marks(), self.room_for_the_arc()) else {
            return;
        };
        if visible.union(&marks.bounds()) != visible {
            let mut camera = self.view.camera();
            camera.widen_to(room);
            camera.mark_as_chosen();
            self.view.ease_to(camera);
        }
    }
}
