//! One line on what has happened to a sprite so far. It goes on saying so on later frames.

use crate::geometry::Axis;
use crate::physics::{Hit, Motion, Status};
use crate::referee::Verdict;
use crate::run::History;
use crate::scene::{Item, Method, Movement, Response, Scene};
use crate::text::{count, equals, number, the};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Good,
    Warning,
    Bad,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub tone: Tone,
    /// Begins with a sign for its tone, so that colour never carries the meaning alone.
    pub text: String,
}

impl Story {
    fn new(tone: Tone, words: &str) -> Story {
        let sign = match tone {
            Tone::Neutral => "",
            Tone::Good => "✓ ",
            Tone::Warning => "⚠ ",
            Tone::Bad => "✗ ",
        };
        Story { tone, text: format!("{sign}{words}") }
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

pub fn story(scene: &Scene, run: &History, sprite: usize, frame: u32) -> Story {
    let teller = Teller { scene, run, sprite, now: frame.min(run.last_frame()) };
    let so_far = || (1..=teller.now).rev();
    // A wrong result outweighs whatever went right after it.
    let went_wrong = so_far().find(|&frame| matches!(teller.verdict(frame), Verdict::Tunnelled | Verdict::Phantom));
    let is_news = |frame| teller.verdict(frame) != Verdict::Clear && !teller.is_resting(frame);
    match went_wrong {
        Some(frame) => teller.tell(frame),
        None if teller.is_resting(teller.now) => teller.tell_rest(),
        None => match so_far().find(|&frame| is_news(frame)) {
            Some(frame) => teller.tell(frame),
            None if teller.now == 0 => Story::new(Tone::Neutral, "Not moved yet"),
            None => Story::new(Tone::Neutral, "Nothing in the way so far"),
        },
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
        if self.run.lane().pitfalls().next().is_some() { Tone::Neutral } else { Tone::Good }
    }

    fn name(&self, item: Item) -> String {
        the(self.scene.name(item))
    }

    fn fresh_hit(&self, frame: u32) -> Option<&Hit> {
        super::fresh_hits(self.scene, self.run, self.sprite, frame).next()
    }

    /// The sprite was not heading into the face, so the face came to it.
    fn is_push(&self, hit: &Hit, frame: u32) -> bool {
        let (before, after) = (self.run.state(frame - 1, self.sprite).body, self.run.state(frame, self.sprite).body);
        let was_shoved = (after.center - before.center)[hit.axis] * hit.direction() < 0.0;
        self.scene.change(hit.with)[hit.axis] != 0.0 && was_shoved && before.change[hit.axis] * hit.direction() <= 0.0
    }

    fn is_resting(&self, frame: u32) -> bool {
        self.verdict(frame) == Verdict::Hit && self.fresh_hit(frame).is_none()
    }

    fn tell_rest(&self) -> Story {
        let hits = self.run.frame(self.now).hits(self.sprite);
        let hit = hits.iter().find(|hit| hit.axis == Axis::X).unwrap_or(&hits[0]);
        let verb = match hit.axis == Axis::Y && hit.forwards {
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
            Verdict::Tunnelled if self.run.lane().method.glides() => {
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
            Verdict::Clipped => (Tone::Warning, format!("Clipped {it}: the centre missed it"), format!("Clipped {it}")),
            Verdict::Hit | Verdict::Clear => return self.tell_hit(frame),
        };
        Story::new(tone, &if frame == self.now { now } else { format!("{earlier} on frame {frame}") })
    }

    fn tell_hit(&self, frame: u32) -> Story {
        let Some(hit) = self.fresh_hit(frame) else {
            return Story::new(Tone::Neutral, "Nothing in the way");
        };
        let state = self.run.state(frame, self.sprite);
        let verb = match self.scene.sprites[self.sprite].on_hit {
            Response::Slide | Response::Bounce if self.is_push(hit, frame) => "Pushed by",
            Response::Bounce => "Bounced off",
            Response::Slide if hit.axis == Axis::Y && hit.forwards => "Landed on",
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
