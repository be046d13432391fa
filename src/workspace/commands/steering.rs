//! Playing live. The keys are recorded into the scene, so the run replays like any other.

use crate::base::text::{Named, the};
use crate::run::referee::Verdict;
use crate::scene::Key;
use crate::workspace::{Notice, ViewChange, Workspace};

/// The player is lost once it is this many of its own heights below everything.
const LOST_DEPTH: f64 = 8.0;

impl Workspace {
    pub fn can_steer(&self) -> bool {
        self.scene().sprites.iter().any(|sprite| sprite.player)
            && self.teaching.held_at().is_none()
            && !self.has_recording()
    }

    /// Plays on from the current frame. Whatever was recorded after it is dropped.
    pub(super) fn start_steering(&mut self) {
        if !self.can_steer() {
            return;
        }
        self.leave_map();
        if !self.scene().sprites[self.view.sprite()].player {
            self.view.follow_sprite(self.scene().main_sprite());
        }
        let frame = self.frame().min(self.lanes.focused().last_frame());
        self.go_to(frame);
        self.record_from(frame);
        self.timeline.start_steering();
        self.view.set_editing(false);
        self.view.change(ViewChange::ShowCode(false));
        self.view.camera_mut().follow(true);
        self.printout = None;
        self.notice = None;
    }

    /// Frames that the run went on for become the scene's own, with the keys that were down on them.
    fn record_from(&mut self, frame: u32) {
        let (tape, end) = (self.document.world().tape().clone(), self.scene().settings.frames);
        self.document.record_from(frame.min(end));
        for later in end + 1..=frame {
            if let Err(problem) =
                self.document.add_frame(Key::ALL.iter().copied().filter(|key| tape.is_held(*key, later)))
            {
                return self.fail(problem);
            }
        }
    }

    pub(super) fn steer_for(&mut self, seconds: f64) {
        for _ in 0..self.timeline.frames_to_steer(seconds) {
            if self.is_computing() {
                return;
            }
            let Some(down) = self.timeline.steer_frame() else {
                return;
            };
            let added = self.document.add_frame(down.into_iter());
            self.follow_document();
            self.notice = match added {
                Ok(()) => self.reason_to_pause().map(Notice::Paused),
                Err(problem) => Some(Notice::Failure(problem.to_string())),
            };
            if self.notice.is_some() || self.lanes.focused().ending().is_some() {
                self.go_to(self.frame());
            }
        }
    }

    fn reason_to_pause(&self) -> Option<String> {
        let (frame, sprite) = (self.frame(), self.view.sprite());
        for run in self.lanes.shown().iter().filter(|run| run.last_frame() == frame) {
            let ruling = run.state(frame, sprite).ruling;
            if let Some(item) = ruling.with
                && ruling.verdict == Verdict::Tunnelled
                && self.timeline.pauses_on_tunnelling()
            {
                let (method, it) = (run.lane().method.title(), the(self.scene().name(item)));
                return Some(format!("Paused: under {method}, it has just tunnelled through {it}."));
            }
        }
        self.has_fallen_off().then(|| "Paused: the player has fallen off the level.".to_owned())
    }

    fn has_fallen_off(&self) -> bool {
        let (body, start) = (self.body(), self.scene().sprites[self.view.sprite()].place.bounds());
        let is_far_below = |bottom: f64| body.center.y > bottom + LOST_DEPTH * start.size().y;
        body.change.y > 0.0
            && is_far_below(start.max.y)
            && self.scene().platforms.iter().all(|platform| is_far_below(platform.place.bounds().max.y))
    }
}
