//! Playing live. The keys are recorded into the scene, so the run replays like any other.

use super::{Notice, Workspace};
use crate::referee::Verdict;
use crate::scene::Key;
use crate::text::{Named, the};

/// Slower than this, in frames a second, the keys would feel dead.
const LEAST_SPEED: u32 = 10;
/// The player is lost once it is this many of its own heights below everything.
const LOST_DEPTH: f64 = 8.0;

/// By [`Key`].
pub type Held = [bool; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Steering {
    held: Held,
    /// Pressed since the last frame, so that a quick tap between two frames still counts.
    tapped: Held,
    /// The y below which the player has fallen off the level.
    abyss: f64,
}

impl Workspace {
    /// Plays on from the current frame. Whatever was recorded after it is dropped.
    pub(super) fn start_steering(&mut self) {
        if !self.can_steer() {
            return;
        }
        self.leave_map();
        if !self.scene().sprites[self.sprite].player {
            self.sprite = self.scene().main_sprite();
        }
        let frame = self.frame().min(self.focused().last_frame());
        self.go_to(frame);
        self.replace(true, self.scene().clone().ended_at(frame));
        (self.is_editing, self.edited) = (false, true);
        let player = self.scene().sprites[self.sprite].place.bounds();
        let lowest =
            self.scene().platforms.iter().map(|platform| platform.place.bounds().max.y).fold(player.max.y, f64::max);
        self.steering =
            Some(Steering { held: [false; 3], tapped: [false; 3], abyss: lowest + LOST_DEPTH * player.size().y });
        (self.investigation, self.notice, self.shows_code, self.camera.follows) = (None, None, false, true);
        self.camera.is_chosen = true;
        self.playback.set_speed(self.playback.frames_per_second().max(LEAST_SPEED));
        self.playback.play();
    }

    pub(super) fn hold(&mut self, held: Held, tapped: Held) {
        if let Some(steering) = &mut self.steering {
            steering.held = held;
            steering.tapped = std::array::from_fn(|key| steering.tapped[key] || tapped[key]);
        }
    }

    pub(super) fn steer_for(&mut self, seconds: f64) {
        /// After a stall, such as a hidden window, the game must not run on unseen.
        const LONGEST_TICK: f64 = 0.25;
        for _ in 0..self.playback.frames_due(seconds.min(LONGEST_TICK)) {
            let is_ready = !self.is_computing();
            let Some(steering) = self.steering.as_mut().filter(|_| is_ready) else {
                return;
            };
            let (tapped, abyss) = (std::mem::take(&mut steering.tapped), steering.abyss);
            let down = Key::ALL.iter().copied().filter(|key| steering.held[*key as usize] || tapped[*key as usize]);
            self.notice = self.world.add_frame(down).err().map(|problem| Notice::Failure(problem.to_string()));
            self.runs.compute(&self.world);
            self.cursor = self.scene().settings.frames;
            self.notice = self.notice.take().or_else(|| self.reason_to_pause(abyss));
            if self.notice.is_some() || self.focused().ending().is_some() {
                return self.playback.pause();
            }
        }
    }

    fn reason_to_pause(&self, abyss: f64) -> Option<Notice> {
        let tunnelled =
            self.runs().iter().filter(|run| self.pauses_on_tunnelling && run.last_frame() == self.cursor).find_map(
                |run| {
                    let ruling = run.state(self.cursor, self.sprite).ruling;
                    Some((run.lane().method, ruling.with.filter(|_| ruling.verdict == Verdict::Tunnelled)?))
                },
            );
        if let Some((method, item)) = tunnelled {
            let it = the(self.scene().name(item));
            return Some(Notice::Paused(format!(
                "Paused: under {}, it has just tunnelled through {it}.",
                method.title()
            )));
        }
        let body = self.body();
        (body.center.y > abyss && body.change.y > 0.0)
            .then(|| Notice::Paused("Paused: the player has fallen off the level.".to_owned()))
    }

    /// Anything that pauses playback also hands the keys back to stepping.
    pub(super) fn refresh_steering(&mut self) {
        if !self.playback.is_playing() && self.steering.take().is_some() {
            self.revision += 1;
        }
    }

    pub fn can_steer(&self) -> bool {
        self.scene().sprites.iter().any(|sprite| sprite.player)
    }

    pub fn is_steering(&self) -> bool {
        self.steering.is_some()
    }

    pub fn pauses_on_tunnelling(&self) -> bool {
        self.pauses_on_tunnelling
    }
}
