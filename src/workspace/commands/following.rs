//! What the camera does about a drag: it holds still, and afterwards eases to wherever the path has gone.

use crate::base::geometry::Aabb;
use crate::picture::board::Camera;
use crate::run::History;
use crate::workspace::Workspace;

impl Workspace {
    /// A camera that followed the sprite during a drag would pull the handle from under the pointer.
    pub(in crate::workspace) fn follow_the_subject(&mut self) {
        if !self.document.in_gesture() || self.timeline.playback().is_playing() {
            let subject = self.body().center;
            self.view.camera_mut().keep_in_view(subject);
        }
    }

    pub(super) fn end_gesture(&mut self) {
        self.document.end_gesture();
        let mut camera = self.view.camera();
        camera.keep_in_view(self.body().center);
        self.view.ease_to(camera);
    }

    /// Whether a change is over, and [`super::Command::KeepPathIn`] has yet to look at it.
    pub fn has_a_new_path(&self) -> bool {
        self.view.path_has_changed && !self.document.in_gesture() && !self.is_computing()
    }

    pub(super) fn keep_path_in(&mut self, visible: Aabb) {
        self.view.path_has_changed = false;
        self.keep_the_arc_in(visible);
        let old = self.view.camera();
        if old.follows() || self.reach().is_some() || !self.has_lost_the_path(visible) {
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
}
