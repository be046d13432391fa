//! Why a press of the jump key did or did not jump: what the probe found, and the frames on which a late or early
//! press is forgiven.

use std::ops::RangeInclusive;

use crate::base::text::count;
use crate::physics::{JumpKind, JumpOutcome};
use crate::run::History;
use crate::scene::Settings;

/// A press more than this many sixtieths of a second from the ground is simply in mid-air, not late or early.
const NEAR_MISS: f64 = 15.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    /// The frame on which the key went down.
    pub frame: u32,
    pub fate: PressFate,
    /// What came of the press, such as "ignored: 2 frames late".
    pub words: String,
}

impl Press {
    /// The words, and then ever shorter forms of them for where there is less room.
    pub fn wordings(&self) -> [&str; 3] {
        let first_clause = self.words.split(',').next().unwrap_or_default();
        [&self.words, first_clause, first_clause.trim_start_matches("ignored: ")]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressFate {
    Jumped(JumpKind),
    /// The buffer still holds the press.
    Waiting,
    Ignored,
}

/// One sprite's presses in one lane, as far as they are known on frame `until`.
#[derive(Clone, Copy)]
pub struct Presses<'a> {
    settings: &'a Settings,
    run: &'a History,
    sprite: usize,
    until: u32,
}

impl<'a> Presses<'a> {
    /// `settings` are those that the lane runs with.
    pub fn new(settings: &'a Settings, run: &'a History, sprite: usize, until: u32) -> Presses<'a> {
        Presses { settings, run, sprite, until: until.min(run.last_frame()) }
    }

    /// The press that went down on this frame.
    pub fn at(self, frame: u32) -> Option<Press> {
        if frame > self.until {
            return None;
        }
        let (fate, words) = match self.outcome(frame) {
            JumpOutcome::NotPressed | JumpOutcome::Jumped(JumpKind::Buffered) => return None,
            JumpOutcome::Jumped(kind) => (PressFate::Jumped(kind), self.why_it_jumped(frame, kind)),
            JumpOutcome::Kept => self.follow_kept(frame),
            JumpOutcome::Refused => (PressFate::Ignored, self.why_ignored(frame)),
        };
        Some(Press { frame, fate, words })
    }

    /// The latest press that went down or jumped after frame `since`.
    pub fn latest(self, since: u32) -> Option<Press> {
        let event = (since + 1..=self.until).rfind(|frame| self.outcome(*frame) != JumpOutcome::NotPressed)?;
        (1..=event).rev().find_map(|frame| self.at(frame))
    }

    /// The stretches of frames that began without ground, but on which a press would still jump by coyote time.
    pub fn coyote_windows(self) -> Vec<RangeInclusive<u32>> {
        self.stretches(|frame| {
            !self.begins_on_ground(frame) && self.run.state(frame - 1, self.sprite).body.jump.coyote_left > 0
        })
    }

    /// The stretches of frames on which the buffer held a press, each from the frame of that press.
    pub fn buffer_windows(self) -> Vec<RangeInclusive<u32>> {
        let is_held = |frame: u32| self.run.state(frame - 1, self.sprite).body.jump.buffer_left > 0;
        self.stretches(|frame| self.outcome(frame) == JumpOutcome::Kept || is_held(frame))
    }

    fn stretches(self, is_in: impl Fn(u32) -> bool) -> Vec<RangeInclusive<u32>> {
        let mut stretches: Vec<RangeInclusive<u32>> = Vec::new();
        for frame in (1..=self.until).filter(|frame| is_in(*frame)) {
            match stretches.last_mut() {
                Some(last) if last.end() + 1 == frame => *last = *last.start()..=frame,
                _ => stretches.push(frame..=frame),
            }
        }
        stretches
    }

    fn outcome(self, frame: u32) -> JumpOutcome {
        self.run.state(frame, self.sprite).body.jump.outcome
    }

    fn begins_on_ground(self, frame: u32) -> bool {
        self.run.state(frame - 1, self.sprite).on_platform
    }

    fn why_it_jumped(self, frame: u32, kind: JumpKind) -> String {
        match (kind, self.lateness(frame)) {
            (JumpKind::Coyote, Some(late)) => format!("jumped {} late, by coyote time", frames(late)),
            (JumpKind::Air, _) => "jumped in mid-air, with an air jump".to_owned(),
            _ if self.begins_on_ground(frame) => "jumped from the ground".to_owned(),
            _ => "jumped in mid-air".to_owned(),
        }
    }

    fn follow_kept(self, frame: u32) -> (PressFate, String) {
        let last_chance = frame + self.settings.jump_buffer;
        let next =
            (frame + 1..=last_chance.min(self.until)).find(|later| self.outcome(*later) != JumpOutcome::NotPressed);
        match next {
            Some(later) if self.outcome(later) == JumpOutcome::Jumped(JumpKind::Buffered) => {
                (PressFate::Jumped(JumpKind::Buffered), format!("kept for {}, then jumped", frames(later - frame)))
            }
            Some(_) => (PressFate::Ignored, "kept until the next press".to_owned()),
            None if self.until < last_chance => (PressFate::Waiting, "kept until there is ground".to_owned()),
            None => (PressFate::Ignored, self.why_ignored(frame)),
        }
    }

    fn why_ignored(self, frame: u32) -> String {
        let beyond = |allowed: u32, name: &str| match allowed {
            0 => String::new(),
            _ => format!(", and {name} allows {allowed}"),
        };
        match (self.lateness(frame), self.earliness(frame)) {
            (Some(late), early) if early.is_none_or(|early| late <= early) => {
                format!("ignored: {} late{}", frames(late), beyond(self.settings.coyote_frames, "coyote time"))
            }
            // The ground that comes next may be the bottom of the pit that the jump was meant to clear.
            (Some(late), Some(early)) => format!("ignored: {} late, or {early} early", frames(late)),
            (_, Some(early)) if self.settings.air_jumps == 0 || self.settings.jump_buffer > 0 => {
                format!("ignored: {} early{}", frames(early), beyond(self.settings.jump_buffer, "the buffer"))
            }
            _ if self.settings.air_jumps > 0 => "ignored: no air jump was left".to_owned(),
            _ => "ignored: it was in mid-air".to_owned(),
        }
    }

    /// How far past the frames that a setting forgives a miss is still a near one.
    fn reach(self, forgiven: u32) -> u32 {
        forgiven + (NEAR_MISS / self.settings.dt).ceil() as u32
    }

    /// Frames since the last that began on the ground, if the sprite left without jumping.
    fn lateness(self, frame: u32) -> Option<u32> {
        let earlier = frame.saturating_sub(self.reach(self.settings.coyote_frames)).max(1)..frame;
        let mut since_a_jump = earlier.rev().take_while(|earlier| !self.outcome(*earlier).is_jump());
        let last = since_a_jump.find(|earlier| self.begins_on_ground(*earlier))?;
        // The probe can still see the ground on the frames just after a slow take-off.
        (self.run.state(last, self.sprite).body.change.y >= 0.0).then_some(frame - last)
    }

    /// Frames until the next that begins on the ground.
    fn earliness(self, frame: u32) -> Option<u32> {
        let mut later = frame + 1..=(frame + self.reach(self.settings.jump_buffer)).min(self.until);
        later.find(|later| self.begins_on_ground(*later)).map(|next| next - frame)
    }
}

fn frames(amount: u32) -> String {
    count(amount as usize, "frame")
}

/// The reading of `is_on_platform` that belongs beside a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// The probe looked from where the sprite was at the end of this frame.
    pub frame: u32,
    pub found: bool,
    /// The reading is the one made when the jump key went down, before the move.
    pub is_for_jump: bool,
}

impl Probe {
    /// On a frame where jump went down, the reading that decided the jump. Otherwise, from where the sprite ended.
    pub fn of_frame(run: &History, frame: u32, sprite: usize) -> Probe {
        let frame = frame.min(run.last_frame());
        let is_for_jump = frame > 0 && run.state(frame, sprite).body.jump.outcome != JumpOutcome::NotPressed;
        Probe { is_for_jump, ..Probe::after(run, frame - u32::from(is_for_jump), sprite) }
    }

    /// The reading from where the sprite was at the end of the frame.
    pub fn after(run: &History, frame: u32, sprite: usize) -> Probe {
        Probe { frame, found: run.state(frame, sprite).on_platform, is_for_jump: false }
    }
}
