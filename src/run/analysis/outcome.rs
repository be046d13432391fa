//! How a run turns out: when it reaches the goal, and whether its last frame comes too early to show the outcome.

use super::fresh_hits;
use crate::base::geometry::TOLERANCE;
use crate::physics::{Hit, Shape, Status};
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Item, Scene};

/// The first frame, up to `now`, that ends with this sprite's box overlapping the goal. Only a player has one to
/// reach, or the first sprite of a scene that has no player.
pub fn goal_frame(scene: &Scene, run: &History, sprite: usize, now: u32) -> Option<u32> {
    let goal = scene.view.goal.filter(|_| scene.sprites[sprite].player || sprite == scene.main_sprite())?;
    let shape = Shape::whole(&scene.sprites[sprite]);
    (0..=now.min(run.last_frame())).find(|frame| shape.at(run.state(*frame, sprite).body.center).overlaps(&goal))
}

/// The last frame after `end` that shows something new of any sprite. The run must already go past `end`.
pub fn outcome_frame(scene: &Scene, run: &History, end: u32) -> Option<u32> {
    let of_sprite = |sprite: usize| {
        let path = SpritePath { scene, run, sprite, end };
        let outcome = if scene.sprites[sprite].player { path.player_outcome() } else { path.last_new_meeting() };
        outcome.max(path.peak())
    };
    (0..scene.sprites.len()).filter_map(of_sprite).max()
}

/// Whether more frames could no longer change [`outcome_frame`].
pub fn is_outcome_known(scene: &Scene, run: &History, end: u32) -> bool {
    (0..scene.sprites.len()).all(|sprite| {
        let path = SpritePath { scene, run, sprite, end };
        if !scene.sprites[sprite].player {
            return run.state(run.last_frame(), sprite).body.status == Status::Removed && !path.is_rising();
        }
        let has_arrived = if path.is_in_the_air() {
            path.landing().is_some()
        } else {
            (1..=run.last_frame()).any(|frame| path.meeting(frame).is_some())
        };
        has_arrived && (!path.is_rising() || path.peak().is_some())
    })
}

struct SpritePath<'a> {
    scene: &'a Scene,
    run: &'a History,
    sprite: usize,
    end: u32,
}

impl SpritePath<'_> {
    /// No keys are known for long after the end. So a player only finishes its flight, or gets to the
    /// first thing in its way.
    fn player_outcome(&self) -> Option<u32> {
        if self.is_in_the_air() {
            return self.landing().or_else(|| self.last_new_meeting());
        }
        let has_met_nothing = (1..=self.end).all(|frame| self.meeting(frame).is_none());
        (self.end + 1..=self.run.last_frame()).find(|frame| has_met_nothing && self.meeting(*frame).is_some())
    }

    fn landing(&self) -> Option<u32> {
        let tunnels = |frame| self.run.state(frame, self.sprite).ruling.verdict == Verdict::Tunnelled;
        (self.end + 1..=self.run.last_frame()).find(|frame| self.is_held_up(*frame) || tunnels(*frame))
    }

    fn is_rising(&self) -> bool {
        self.run.state(self.end, self.sprite).body.change.y < 0.0
    }

    /// Each kind of meeting with each thing counts once, or a bouncing ball would never be done.
    fn last_new_meeting(&self) -> Option<u32> {
        let (mut seen, mut last) = (Vec::new(), None);
        for frame in self.end + 1..=self.run.last_frame() {
            if let Some(meeting) = self.meeting(frame).filter(|meeting| !seen.contains(meeting)) {
                seen.push(meeting);
                last = Some(frame);
            }
        }
        last
    }

    /// The first frame of the fall, if the sprite is still rising at the end.
    fn peak(&self) -> Option<u32> {
        (self.end + 1..=self.run.last_frame())
            .find(|frame| self.is_rising() && self.run.drop_on(*frame, self.sprite) > TOLERANCE)
    }

    /// What the sprite met on this frame, and how. Going on leaning on a thing, or staying inside it, is no meeting.
    fn meeting(&self, frame: u32) -> Option<(Item, Verdict)> {
        let ruling = self.run.state(frame, self.sprite).ruling;
        match ruling.verdict {
            Verdict::Hit => Some((fresh_hits(self.scene, self.run, self.sprite, frame).next()?.with, Verdict::Hit)),
            _ if ruling == self.run.state(frame - 1, self.sprite).ruling => None,
            verdict => Some((ruling.with?, verdict)),
        }
    }

    fn is_in_the_air(&self) -> bool {
        let is_near_ground = self.run.state(self.end, self.sprite).on_platform;
        !self.is_held_up(self.end) && (!is_near_ground || self.run.drop_on(self.end, self.sprite).abs() > TOLERANCE)
    }

    fn is_held_up(&self, frame: u32) -> bool {
        self.run.frame(frame).hits(self.sprite).iter().any(Hit::is_from_above)
    }
}
