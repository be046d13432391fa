//! One line on what has happened to a sprite so far. It goes on saying so until there is more to say.

use super::{PressFate, Presses};
use crate::base::geometry::{Axis, TOLERANCE};
use crate::base::text::{count, equals, number, the};
use crate::physics::{Hit, JumpKind, Motion, Status};
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Item, Method, Mistake, Movement, Platform, Response, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Good,
    Warning,
    Bad,
}

impl Tone {
    /// What words in this tone begin with.
    pub fn sign(self) -> &'static str {
        match self {
            Tone::Neutral => "",
            Tone::Good => "✓ ",
            Tone::Warning => "⚠ ",
            Tone::Bad => "✗ ",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub tone: Tone,
    /// The text begins with a sign for its tone, so that colour never carries the meaning alone.
    pub text: String,
}

impl Story {
    fn new(tone: Tone, words: &str) -> Story {
        Story { tone, text: format!("{}{words}", tone.sign()) }
    }
}

/// How a method goes about this frame, in a few words.
pub fn approach(method: Method, motion: &Motion) -> String {
    let length = motion.travel.abs().max_element();
    if method.movement() == Movement::InSteps && length != 0.0 {
        return format!("{} of {} px", count(motion.steps as usize, "step"), number(length / f64::from(motion.steps)));
    }
    method.approach().to_owned()
}

/// The text is empty while nothing has been in the way.
pub fn story(scene: &Scene, run: &History, sprite: usize, frame: u32) -> Story {
    let teller = Teller { scene, run, sprite, now: frame.min(run.last_frame()) };
    let went_wrong = |frame: &u32| matches!(teller.verdict(*frame), Verdict::Tunnelled | Verdict::Phantom);
    // A wrong result outweighs whatever went right after it, but for the goal.
    match ((1..=teller.now).rfind(went_wrong), super::goal_frame(scene, run, sprite, teller.now)) {
        (None, Some(goal)) => return Story::new(Tone::Good, &format!("Reached the goal on frame {goal}")),
        (Some(wrong), Some(goal)) if wrong <= goal => {
            let fault = if teller.verdict(wrong) == Verdict::Tunnelled { "tunnelling" } else { "a phantom hit" };
            return Story::new(Tone::Warning, &format!("Reached the goal on frame {goal}, after {fault}"));
        }
        (Some(wrong), _) => return teller.tell(wrong),
        (None, None) => {}
    }
    let contact = teller.last_contact();
    if let Some(story) = teller.tell_press(contact.unwrap_or(0)) {
        return story;
    }
    let Some(contact) = contact else {
        return Story::new(Tone::Neutral, "");
    };
    if contact == teller.now && !teller.is_resting(contact) {
        return teller.tell(contact);
    }
    if teller.has_fallen_off() {
        return Story::new(Tone::Warning, "Fell off the level");
    }
    if let Some(story) = teller.tell_leaving(contact) {
        return story;
    }
    if contact == teller.now {
        return teller.tell_rest();
    }
    let is_news = |frame: &u32| teller.verdict(*frame) != Verdict::Clear && !teller.is_resting(*frame);
    match (1..=contact).rfind(is_news) {
        Some(frame) => teller.tell(frame),
        None => Story::new(Tone::Neutral, ""),
    }
}

struct Teller<'a> {
    scene: &'a Scene,
    run: &'a History,
    sprite: usize,
    now: u32,
}

impl Teller<'_> {
    fn verdict(&self, frame: u32) -> Verdict {
        self.run.state(frame, self.sprite).ruling.verdict
    }

    /// A lane with a mistake in it gets no tick, even for a real hit.
    fn hit_tone(&self) -> Tone {
        if self.run.lane().mistakes().any(Mistake::is_mistake) { Tone::Neutral } else { Tone::Good }
    }

    fn name(&self, item: Item) -> String {
        the(self.scene.name(item))
    }

    fn fresh_hit(&self, frame: u32) -> Option<&Hit> {
        super::fresh_hits(self.scene, self.run, self.sprite, frame).next()
    }

    /// Whether the face came to the sprite, which was not heading into it.
    fn is_push(&self, hit: &Hit, frame: u32) -> bool {
        let (before, after) = (self.run.state(frame - 1, self.sprite).body, self.run.state(frame, self.sprite).body);
        let was_shoved = (after.center - before.center)[hit.axis] * hit.direction() < 0.0;
        self.scene.change(hit.with)[hit.axis] != 0.0 && was_shoved && before.change[hit.axis] * hit.direction() <= 0.0
    }

    /// Whether another sprite ran into this one, which was not heading that way.
    fn was_struck(&self, hit: &Hit, frame: u32) -> bool {
        let change = self.run.state(frame - 1, self.sprite).body.change;
        matches!(hit.with, Item::Sprite(_)) && hit.axis == Axis::X && change.x * hit.direction() <= 0.0
    }

    fn is_resting(&self, frame: u32) -> bool {
        self.verdict(frame) == Verdict::Hit && self.fresh_hit(frame).is_none()
    }

    /// The latest frame on which the sprite met anything. A clip that only followed a hit is part of that hit.
    fn last_contact(&self) -> Option<u32> {
        let frame = (1..=self.now).rfind(|frame| self.verdict(*frame) != Verdict::Clear)?;
        if frame == self.now || self.verdict(frame) != Verdict::Clipped {
            return Some(frame);
        }
        self.center_hit(frame, (1..frame).rev()).or(Some(frame))
    }

    /// The first of `frames` on which the centre hit what the box clips on frame `clipped`, with no clear frame between.
    fn center_hit(&self, clipped: u32, frames: impl Iterator<Item = u32>) -> Option<u32> {
        let item = self.run.state(clipped, self.sprite).ruling.with?;
        frames
            .take_while(|frame| self.verdict(*frame) != Verdict::Clear)
            .find(|frame| self.run.frame(*frame).hits(self.sprite).iter().any(|hit| hit.with == item))
    }

    fn has_fallen_off(&self) -> bool {
        let (sprite, body) = (&self.scene.sprites[self.sprite], self.run.state(self.now, self.sprite).body);
        let top = body.center.y - sprite.place.size.y / 2.0;
        let slowest_frame = self.scene.lags.iter().fold(self.scene.settings.dt, |dt, lag| dt.max(lag.dt));
        let is_passed = |platform: &Platform| {
            let frames = platform.reverse_every.map_or(self.now, |frames| frames.min(self.now));
            let furthest_drop = platform.change.y.abs() * slowest_frame * f64::from(frames);
            platform.place.bounds().max.y + furthest_drop < top
        };
        let is_falling = sprite.falls && self.scene.settings.gravity > 0.0 && body.change.y > 0.0;
        is_falling && !self.scene.platforms.is_empty() && self.scene.platforms.iter().all(is_passed)
    }

    /// The story of a press of jump since frame `contact`, unless it made an ordinary jump from the ground.
    fn tell_press(&self, contact: u32) -> Option<Story> {
        let press = Presses::new(&self.scene.settings, self.run, self.sprite, self.now).latest(contact)?;
        let tone = match press.fate {
            PressFate::Jumped(JumpKind::Plain) => return None,
            _ if self.has_fallen_off() => return None,
            PressFate::Jumped(_) | PressFate::Waiting => Tone::Neutral,
            PressFate::Ignored => Tone::Warning,
        };
        let words = match press.words.strip_prefix("jumped") {
            Some(how) => format!("Jumped{how}"),
            None => format!("Jump {}", press.words),
        };
        Some(Story::new(tone, &words))
    }

    /// The story of a sprite that stood on something on frame `contact`, and has left it.
    fn tell_leaving(&self, contact: u32) -> Option<Story> {
        let hits = self.run.frame(contact).hits(self.sprite);
        let ground = hits.iter().rfind(|hit| hit.is_from_above())?.with;
        if self.scene.sprites[self.sprite].on_hit != Response::Slide || self.verdict(contact) != Verdict::Hit {
            return None;
        }
        let probe_sees_it = matches!(ground, Item::Platform(_)) && self.scene.settings.ground_probe > TOLERANCE;
        let has_left = |frame: &u32| {
            let after = self.run.state(*frame, self.sprite);
            let has_moved = self.run.drop_on(*frame, self.sprite).abs() > TOLERANCE;
            let is_airborne = after.body.jump.outcome.is_jump() || (has_moved && self.scene.change(ground).y == 0.0);
            (probe_sees_it && !after.on_platform) || (*frame > contact && is_airborne)
        };
        let frame = (contact..=self.now).find(has_left)?;
        let has_jumped = self.run.state(frame, self.sprite).body.jump.outcome.is_jump();
        let verb = if has_jumped { "Jumped off" } else { "Left" };
        let when = if frame == self.now { String::new() } else { format!(" on frame {frame}") };
        Some(Story::new(Tone::Neutral, &format!("{verb} {}{when}", self.name(ground))))
    }

    fn tell_rest(&self) -> Story {
        let hits = self.run.frame(self.now).hits(self.sprite);
        let hit = hits.iter().find(|hit| hit.axis == Axis::X).unwrap_or(&hits[0]);
        let verb = match hit.is_from_above() {
            true => "Standing on",
            false if self.is_push(hit, self.now) => "Pushed by",
            false => "Pressed against",
        };
        Story::new(self.hit_tone(), &format!("{verb} {}", self.name(hit.with)))
    }

    fn tell(&self, frame: u32) -> Story {
        let ruling = self.run.state(frame, self.sprite).ruling;
        let it = ruling.with.map(|item| self.name(item)).unwrap_or_default();
        let (tone, now, earlier) = match ruling.verdict {
            // These test the whole path, so a miss is never for want of looking.
            Verdict::Tunnelled if self.run.lane().method.follows_path() => {
                (Tone::Bad, format!("Tunnelled through {it}"), format!("Tunnelled through {it}"))
            }
            Verdict::Tunnelled => {
                (Tone::Bad, format!("Tunnelled: never checked inside {it}"), format!("Tunnelled through {it}"))
            }
            Verdict::Crushed => (Tone::Warning, format!("Crushed against {it}"), format!("Crushed against {it}")),
            Verdict::Phantom => {
                (Tone::Bad, format!("Phantom hit: it never reached {it}"), format!("Phantom hit on {it}"))
            }
            Verdict::StartedInside => {
                (Tone::Warning, format!("Began this frame inside {it}"), format!("Started inside {it}"))
            }
            Verdict::Clipped => (Tone::Warning, self.describe_clip(frame, &it), format!("Clipped {it}")),
            Verdict::Hit | Verdict::Clear => return self.tell_hit(frame),
        };
        Story::new(tone, &if frame == self.now { now } else { format!("{earlier} on frame {frame}") })
    }

    /// The box overlaps a platform before its centre gets there, and after the centre has left.
    fn describe_clip(&self, frame: u32, it: &str) -> String {
        if self.center_hit(frame, (1..frame).rev()).is_some() {
            format!("Clipped {it} after the centre hit")
        } else if self.is_heading_in(frame) || self.center_hit(frame, frame + 1..=self.run.last_frame()).is_some() {
            format!("Clipped {it} ahead of the centre")
        } else {
            format!("Clipped {it}: the centre missed it")
        }
    }

    /// Whether the centre is squarely before a face of the still platform that the box clips, and moving towards it.
    fn is_heading_in(&self, frame: u32) -> bool {
        let state = self.run.state(frame, self.sprite);
        let Some(Item::Platform(index)) = state.ruling.with else {
            return false;
        };
        let (platform, body) = (&self.scene.platforms[index], state.body);
        let bounds = platform.place.bounds();
        let faces = |axis: Axis| {
            let across = axis.other();
            bounds.min[across] < body.center[across]
                && body.center[across] < bounds.max[across]
                && (bounds.center() - body.center)[axis] * body.change[axis] > 0.0
        };
        !platform.moves() && Axis::BOTH.into_iter().any(faces)
    }

    fn tell_hit(&self, frame: u32) -> Story {
        let Some(hit) = self.fresh_hit(frame) else {
            return Story::new(Tone::Neutral, "");
        };
        let state = self.run.state(frame, self.sprite);
        let verb = match self.scene.sprites[self.sprite].on_hit {
            Response::Slide | Response::Bounce if self.is_push(hit, frame) => "Pushed by",
            Response::Bounce => "Bounced off",
            Response::Slide if hit.is_from_above() => "Landed on",
            _ if self.was_struck(hit, frame) => "Hit by",
            _ => "Hit",
        };
        let when = match self.run.lane().method.movement() {
            _ if frame != self.now => format!(" on frame {frame}"),
            Movement::AllAtOnce => String::new(),
            Movement::InSteps => format!(" on step {} of {}", (hit.time * f64::from(state.steps)).round(), state.steps),
            Movement::AlongPath => format!(" at t {}", equals(hit.time)),
        };
        let fate = if state.body.status == Status::Removed { ", and is gone" } else { "" };
        Story::new(self.hit_tone(), &format!("{verb} {}{when}{fate}", self.name(hit.with)))
    }
}
