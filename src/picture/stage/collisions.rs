//! What the lane's method tested on this frame, and what it found.

use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::base::text::{equals, number, the};
use crate::physics::{Hit, Leg, LegKind, Motion, Obstacle, Shape};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side, spot, swept_area};
use crate::picture::{Font, Ink, Paint, Stage};
use crate::run::referee::Verdict;
use crate::scene::{Item, Mask, Method, Movement, TestedShape};

pub const BESIDE: &[Side] = &[Right, Below, Above, Left];
const UNDER: &[Side] = &[Below, Left, Right, Above];
pub const OVER: &[Side] = &[Above, Below, Right, Left];
/// The length of a normal's arrow, and the least distance between outlined sub-steps, in screen points.
const NORMAL_LENGTH: f64 = 30.0;
const CLOSEST_STEPS: f64 = 2.5;

pub struct FrameTests<'a> {
    stage: &'a Stage<'a>,
    motion: Motion,
    method: Method,
}

impl<'a> FrameTests<'a> {
    pub fn new(stage: &'a Stage<'a>) -> FrameTests<'a> {
        let motion = stage.run.replay(stage.world, stage.frame, stage.sprite);
        FrameTests { stage, motion, method: stage.run.lane().method }
    }

    /// The tinted areas, which lie under platforms and sprites.
    pub fn draw_behind(&self, canvas: &mut Canvas<'_>) {
        if let (Some(first), Some(last)) = (self.motion.legs.first(), self.motion.legs.last()) {
            let path = Aabb::spanning(first.from, last.to);
            if path.size().min_element() == 0.0 {
                canvas.keep_clear(path.grown(DVec2::splat(2.0 / canvas.viewport.scale)), 0.3);
            }
        }
        for leg in &self.motion.legs {
            match leg.kind {
                LegKind::Pass { axis, .. } => self.skipped_stretch(canvas, leg, axis),
                LegKind::Sweep if self.method.grows_platforms() => {
                    canvas.polygon(&swept_area(self.stage.box_at(leg.from), leg.to - leg.from), Ink::Good.at(0.2));
                }
                _ => {}
            }
        }
    }

    pub fn draw_in_front(&self, canvas: &mut Canvas<'_>) {
        let mut last_box: Option<DVec2> = None;
        // Only one hit is put into words: the one that took most off the move.
        let lost = |leg: &&Leg| leg.aim.distance(leg.to);
        let is_crushed = self.motion.crushed_against.is_some();
        let carrier = self.motion.carrier.map(|index| Item::Platform(index as usize));
        let is_news = |leg: &&Leg| !is_crushed && leg.hit.is_some_and(|(hit, _)| Some(hit.with) != carrier);
        let main_hit = self.motion.legs.iter().rev().filter(is_news).max_by(|a, b| lost(a).total_cmp(&lost(b)));
        for leg in &self.motion.legs {
            match leg.kind {
                LegKind::Pass { step, axis } => {
                    let apart =
                        last_box.is_none_or(|last| last.distance(leg.aim) * canvas.viewport.scale >= CLOSEST_STEPS);
                    if leg.hit.is_none() && apart && self.tested_box(canvas, leg, step, axis) {
                        last_box = Some(leg.aim);
                    }
                }
                LegKind::BothAxes | LegKind::Ride | LegKind::Meet | LegKind::Given => {}
                LegKind::Sweep => self.sweep(canvas, leg),
                LegKind::PushOut => {
                    canvas.arrow(leg.from, leg.to, Ink::Warning.pen(2.0));
                    let text = format!("pushed out by {} px", number(leg.from.distance(leg.to)));
                    canvas.note(Aabb::spanning(leg.from, leg.to), BESIDE, text, Ink::Warning);
                }
            }
            let explain = main_hit.is_some_and(|main| std::ptr::eq(main, leg));
            let Some((hit, bounds)) = leg.hit.filter(|_| is_news(&leg)) else {
                continue;
            };
            match leg.kind {
                LegKind::Sweep => self.contact(canvas, leg, hit, bounds, explain),
                _ if explain || self.motion.steps == 1 => self.overlap(canvas, leg, hit, bounds, explain),
                _ => {}
            }
        }
        let (stage, ruling) = (self.stage, self.stage.state().ruling);
        let here = stage.box_on(stage.frame);
        if let Some(platform) = self.motion.carrier.filter(|_| !is_crushed) {
            let travel = stage.platforms().travel(platform);
            let text = format!("carried by ({}, {})", number(travel.x), number(travel.y));
            canvas.note(here, OVER, text, Ink::Text);
        }
        let Some(item) = ruling.with else {
            return;
        };
        let (before, after) = (stage.bounds_of(item, stage.frame - 1), stage.bounds_of(item, stage.frame));
        match ruling.verdict {
            Verdict::Clipped => self.clipped_part(canvas, after),
            Verdict::Crushed => canvas.note(here, OVER, "crushed", Ink::Bad),
            Verdict::Tunnelled if before != after => {
                canvas.polygon(&swept_area(before, after.min - before.min), Ink::Bad.at(0.12));
                canvas.arrow(before.center(), after.center(), Ink::Bad.pen(1.5).dashed());
                let text = "they crossed between two tests".to_owned();
                canvas.note(before.union(&after), UNDER, text, Ink::Bad);
            }
            _ => {}
        }
    }

    /// The gap between where the box was and where it was next tested.
    fn skipped_stretch(&self, canvas: &mut Canvas<'_>, leg: &Leg, axis: Axis) {
        let size = self.stage.subject().place.size;
        let length = (leg.aim[axis] - leg.from[axis]).abs() - size[axis];
        if length <= 0.0 {
            return;
        }
        let stretch = Aabb::spanning(leg.from, leg.aim)
            .grown(axis.other().vector(size[axis.other()] / 2.0) - axis.vector(size[axis] / 2.0));
        let ruling = self.stage.state().ruling;
        let missed = ruling.with.filter(|_| ruling.verdict == Verdict::Tunnelled);
        let missed =
            missed.map(|item| [self.stage.frame - 1, self.stage.frame].map(|frame| self.stage.bounds_of(item, frame)));
        if missed.is_some_and(|[before, after]| before != after) {
            return;
        }
        let hides_it = missed.is_some_and(|[_, bounds]| bounds.overlaps(&stretch));
        if hides_it || self.method.movement() != Movement::InSteps {
            let ink = if hides_it { Ink::Bad } else { Ink::Muted };
            canvas.fill(stretch, ink.at(if hides_it { 0.2 } else { 0.12 }));
            canvas.keep_clear(stretch, 0.3);
            let (need, sides): (_, &[Side]) = if hides_it {
                (Need::Essential, if axis == Axis::X { OVER } else { BESIDE })
            } else {
                (Need::IfRoom, &[Inside])
            };
            canvas.label(stretch, sides, need, format!("skipped {} px", number(length)), (Font::Note, ink));
        }
    }

    /// Outlines a place that was tested and found free. Returns whether it was worth drawing.
    fn tested_box(&self, canvas: &mut Canvas<'_>, leg: &Leg, step: u32, axis: Axis) -> bool {
        let bounds = self.stage.box_at(leg.aim);
        let is_first_pass = axis == self.stage.scene().settings.axis_order.first();
        let moves_on = leg.aim[axis.other()] != self.stage.state().body.center[axis.other()];
        match (self.method.movement(), is_first_pass) {
            // The corner of the L: tested after the first pass, before the second.
            (Movement::AllAtOnce, true) if leg.from != leg.aim && moves_on => {
                let words = if axis == Axis::X { "x test" } else { "y test" };
                canvas.outline(bounds, Ink::Muted.pen(1.25));
                canvas.keep_clear(bounds, 0.3);
                let sides = &[Inside, Left, Below, Above];
                canvas.tag(bounds, sides, words, Ink::Muted);
            }
            (Movement::AllAtOnce, false) => {
                canvas.tag(bounds, &[Below, Above], "tested here", Ink::Muted);
            }
            (Movement::InSteps, false) => {
                canvas.outline(bounds, Ink::Muted.pen(1.0));
                if bounds.size().min_element() * canvas.viewport.scale >= 12.0 {
                    canvas.keep_clear(bounds, 0.1);
                    canvas.tag(bounds, &[Above], step.to_string(), Ink::Text);
                }
            }
            _ => return false,
        }
        true
    }

    /// Where the sprite was found overlapping, before it was snapped back or pushed.
    fn overlap(&self, canvas: &mut Canvas<'_>, leg: &Leg, hit: Hit, bounds: Aabb, explain: bool) {
        let (landed, step) = (self.stage.box_at(leg.aim), (hit.time * f64::from(self.motion.steps)).round());
        fill_overlap(self.stage, canvas, leg.aim, Obstacle { item: hit.with, bounds }, Ink::Bad.at(0.8));
        canvas.outline(landed, Ink::Bad.pen(1.5).dashed());
        canvas.keep_clear(landed, 1.0);
        let is_in_steps = self.method.movement() == Movement::InSteps;
        if is_in_steps {
            canvas.tag(landed, &[Above], step.to_string(), Ink::Bad);
        }
        if explain {
            let who = if is_in_steps { format!("step {step} is") } else { "lands".to_owned() };
            let distance = number(leg.aim.distance(leg.to));
            let text = match leg.kind {
                LegKind::BothAxes => format!("overlaps, so it snaps {distance} px in y"),
                LegKind::Ride => format!("pushed {distance} px"),
                LegKind::Meet if leg.aim == leg.to => {
                    format!("hit by {}", the(self.stage.scene().name(hit.with)))
                }
                _ => format!("{who} {distance} px in, so it snaps back"),
            };
            let sides = match (hit.axis, hit.forwards) {
                (Axis::X, _) => BESIDE,
                (Axis::Y, true) => UNDER,
                (Axis::Y, false) => OVER,
            };
            canvas.note(landed, sides, text, Ink::Text);
        }
    }

    fn sweep(&self, canvas: &mut Canvas<'_>, leg: &Leg) {
        let untravelled = Ink::Muted.pen(1.25).dashed();
        if self.method.shape() == TestedShape::Center {
            canvas.line(leg.from, leg.to, Ink::Text.pen(2.0));
            canvas.dot(leg.from, 2.5, Ink::Text.at(1.0));
            canvas.line(leg.to, leg.aim, untravelled);
        } else if leg.hit.is_some() {
            let outline = swept_area(self.stage.box_at(leg.to), leg.aim - leg.to);
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                canvas.line(from, to, untravelled);
            }
        }
    }

    fn contact(&self, canvas: &mut Canvas<'_>, leg: &Leg, hit: Hit, platform: Aabb, explain: bool) {
        let shape = Shape::of(self.method, self.stage.subject());
        let (sprite, start) = (shape.at(leg.to), self.stage.bounds_of(hit.with, self.stage.frame - 1));
        if platform != self.stage.bounds_of(hit.with, self.stage.frame) {
            canvas.outline(platform, Ink::Muted.pen(1.25).dashed());
        }
        let point = sprite.intersection(&platform).center().clamp(sprite.min, sprite.max);
        if !sprite.touches(&platform) {
            let nearest = point.clamp(platform.min, platform.max);
            canvas.line(point, nearest, Ink::Bad.pen(2.0).dashed());
            canvas.note(Aabb::spanning(point, nearest), BESIDE, "never touched", Ink::Bad);
        }
        if explain {
            let (gap, travel) = ((leg.to - leg.from)[hit.axis].abs(), (leg.aim - leg.from)[hit.axis].abs());
            let sum =
                |gap: f64, travel: f64| format!("{} px gap ÷ {} {}", number(gap), number(travel), equals(gap / travel));
            let other_moved = (platform.min - start.min)[hit.axis];
            let is_still = start == self.stage.bounds_of(hit.with, self.stage.frame);
            // After an earlier hit, the sum is about what was left of the move, not the whole frame.
            let text = match (is_still && travel > 0.0, self.motion.hits().next() == Some(hit)) {
                (true, true) => format!("t = {}", sum(gap, travel)),
                (true, false) => format!("{} of the rest", sum(gap, travel)),
                (false, true) if hit.time > 0.0 => {
                    let gap = ((leg.to - leg.from)[hit.axis] - other_moved).abs();
                    format!("both move: t = {}", sum(gap, gap / hit.time))
                }
                (false, _) => format!("t {}", equals(hit.time)),
            };
            let untravelled = shape.reach(leg.to, leg.aim);
            canvas.keep_clear(untravelled, 0.15);
            canvas.note(untravelled, BESIDE, text, Ink::Text);
        }
        if self.method.grows_platforms() {
            let (normal, tip) = (hit.normal(), point + hit.normal() * NORMAL_LENGTH / canvas.viewport.scale);
            canvas.arrow(point, tip, Ink::Good.pen(2.5));
            if explain {
                let text = format!("normal ({}, {})", number(normal.x), number(normal.y));
                canvas.note(spot(tip), OVER, text, Ink::Good);
            }
        }
        draw_contact(canvas, point);
    }

    /// The part of a platform that the box went through while its centre line missed.
    fn clipped_part(&self, canvas: &mut Canvas<'_>, platform: Aabb) {
        let whole = Shape::whole(self.stage.subject());
        let Some(leg) = self.motion.legs.iter().find(|leg| whole.reach(leg.from, leg.to).overlaps(&platform)) else {
            return;
        };
        canvas.polygon(&swept_area(whole.at(leg.from), leg.to - leg.from), Ink::Warning.at(0.16));
        let part = whole.reach(leg.from, leg.to).intersection(&platform);
        if (leg.to - leg.from).abs().min_element() == 0.0 {
            canvas.fill(part, Ink::Bad.at(0.8));
        }
        canvas.note(part, BESIDE, "the box cuts through here", Ink::Warning);
    }
}

/// Fills what the shown sprite, with its centre here, shares with something: in a mask lane, cell by cell.
pub fn fill_overlap(stage: &Stage<'_>, canvas: &mut Canvas<'_>, center: DVec2, other: Obstacle, paint: Paint) {
    const MOST_PARTS: usize = 500;
    let mask = |item| stage.scene().mask(item).filter(|_| stage.run.lane().method.shape() == TestedShape::Cells);
    let own = Mask::parts(mask(Item::Sprite(stage.sprite)), stage.box_at(center));
    let theirs = Mask::parts(mask(other.item), other.bounds);
    for part in own.filter(|part| part.overlaps(&other.bounds)).take(MOST_PARTS) {
        for their in theirs.clone().filter(|their| their.overlaps(&part)) {
            canvas.fill(part.intersection(&their), paint);
        }
    }
}

/// The dot where a sweep first touches.
pub fn draw_contact(canvas: &mut Canvas<'_>, point: DVec2) {
    canvas.dot(point, 5.5, Ink::Paper.at(1.0));
    canvas.dot(point, 4.25, Ink::Good.at(1.0));
}
