//! The words for a step that changes the velocity, plans the move, or keeps a count.

use super::Subject;
use super::facts::{Facts, Telling, say};
use super::movement::letter;
use super::sums::number_in;
use crate::base::geometry::{Axis, DVec2};
use crate::base::text::{self, count};
use crate::physics::Status;

impl Facts<'_> {
    pub(super) fn steering(&self) -> Option<Telling> {
        match self.after.status {
            status if status == self.before.status => {}
            Status::Removed if self.function == "stop_against" => {
                return say(Subject::Response, "With no room left, it is crushed and removed.");
            }
            Status::Removed => return say(Subject::Response, "It is removed from the game."),
            _ => return say(Subject::Response, "It stops here for good."),
        }
        self.setting().or_else(|| self.velocity()).or_else(|| self.counting()).or_else(|| self.planning())
    }

    fn sets(&self, axis: Axis) -> bool {
        self.before.change[axis] != self.after.change[axis]
            || self.assigned(&format!("change_{}", letter(axis))).is_some()
    }

    /// A change of velocity by a row that names a setting or a key.
    fn setting(&self) -> Option<Telling> {
        let (from, to) = (self.before.change, self.after.change);
        let limit = |axis, name| Some(Subject::SpeedLimit { axis, name, speed: self.known_number(name)? });
        if self.assigned("goal").is_some() {
            let sentence = format!("The arrow keys ask for a change_x of {}.", self.number(self.known_number("goal")?));
            return say(limit(Axis::X, "goal")?, sentence);
        }
        if self.names("acceleration") {
            let goal = self.known_number("goal")?;
            let sentence = match (from.x == goal, to.x == goal) {
                (true, true) => "It is at full speed already, and goes no faster.".to_owned(),
                (false, true) => "It reaches full speed.".to_owned(),
                _ => format!(
                    "Acceleration takes change_x to {}, on the way to {}.",
                    self.number(to.x),
                    self.number(goal)
                ),
            };
            return say(limit(Axis::X, "goal")?, sentence);
        }
        if self.names("friction") && to.x.abs() <= from.x.abs() {
            let sentence = match (from.x, to.x) {
                (0.0, _) => "It is standing still in x, so friction has nothing to slow.",
                (_, 0.0) => "Friction brings it to a stop, and never pushes it backwards.",
                _ if from.x == to.x => "Friction does not slow it at all.",
                _ => "Friction slows it, but it still slides on.",
            };
            return say(Subject::Velocity, sentence);
        }
        if self.sets(Axis::X) && self.names("direction") {
            return say(Subject::Velocity, format!("The arrow keys set change_x to {}.", self.number(to.x)));
        }
        if !self.sets(Axis::Y) {
            return None;
        }
        let has_moved = self.earlier.iter().any(|step| matches!(step.subject, Subject::Move(_) | Subject::Advance));
        match (from.y == to.y, has_moved) {
            (true, _) if self.names("gravity") => say(Subject::Gravity, "Gravity leaves the velocity as it is."),
            (_, true) if self.names("gravity") => {
                say(Subject::Gravity, "Gravity changes the velocity after the move, so the next frame's move gets it.")
            }
            _ if self.names("gravity") => {
                say(Subject::Gravity, "Gravity changed the velocity. The sprite has not moved yet.")
            }
            (is_kept, _) if self.names("max_fall_speed") => {
                let sentence = match is_kept {
                    true => "It is not over the top falling speed, so change_y is left alone.",
                    false => "That would be too fast, so change_y is held at the top falling speed.",
                };
                say(limit(Axis::Y, "max_fall_speed")?, sentence)
            }
            _ if self.names("jump_speed") => {
                say(Subject::Velocity, format!("The jump sets change_y to {}. Negative is upwards.", self.number(to.y)))
            }
            _ if self.names("jump_cut") && to.y > from.y => {
                say(Subject::Velocity, "Letting go slows the rise, so the jump is lower.")
            }
            _ => None,
        }
    }

    /// The axis of the hit that the sprite has yet to move on from.
    fn hit_axis(&self) -> Option<Axis> {
        let is_move = |subject: &Subject| matches!(subject, Subject::Move(_) | Subject::Pass(_));
        let mut since_move = self.earlier.iter().rev().take_while(|step| !is_move(&step.subject));
        since_move.find_map(|step| match step.subject {
            Subject::Snap { axis, .. } => Some(axis),
            Subject::PushedOut if step.before.center.x != step.after.center.x => Some(Axis::X),
            Subject::PushedOut if step.before.center.y != step.after.center.y => Some(Axis::Y),
            Subject::Advance | Subject::Meeting | Subject::PushedOut => {
                let in_y = self.known.get("in_y").or(self.known.get("hit.in_y"))?;
                Some(if **in_y == crate::script::Shown::Truth(true) { Axis::Y } else { Axis::X })
            }
            _ => None,
        })
    }

    fn velocity(&self) -> Option<Telling> {
        let axis = Axis::BOTH.into_iter().rfind(|axis| self.sets(*axis))?;
        let (from, to, name) = (self.before.change[axis], self.after.change[axis], letter(axis));
        let Some(hit) = self.hit_axis() else {
            return say(Subject::Velocity, format!("Now change_{name} is {}.", self.number(to)));
        };
        let sentence = match to {
            0.0 if hit == axis => format!("The hit ends its motion in {name}."),
            0.0 if hit == Axis::X => "The wall sets change_y to 0, which cancels the fall.".to_owned(),
            _ if to == -from => format!("It bounces: the motion in {name} is reversed."),
            _ => format!("After the hit, change_{name} is {}.", self.number(to)),
        };
        say(Subject::Response, sentence)
    }

    /// The sentence for a response on the axis that `code` names, which has left the velocity alone.
    pub(super) fn kept_velocity(&self, code: &str) -> Option<String> {
        let axis = Axis::BOTH.into_iter().find(|axis| code.contains(&format!("_{}", letter(*axis))))?;
        let (name, speed) = (letter(axis), self.after.change[axis]);
        let kept = format!(", but change_{name} is still {}", self.number(speed));
        Some(format!("This move in {name} is blocked{}.", if speed == 0.0 { "" } else { &kept }))
    }

    /// A count's dots, by its name in the listings.
    pub(super) fn count(&self, name: &str) -> Option<Subject> {
        let settings = &self.scene().settings;
        let counts = [
            ("coyote_left", settings.coyote_frames + 1),
            ("buffer_left", settings.jump_buffer + 1),
            ("air_jumps_left", settings.air_jumps),
        ];
        let (name, full) = counts.into_iter().find(|(count, _)| *count == name)?;
        let left = self.known_number(name)? as u32;
        Some(Subject::Count { name, left, full: full.max(left) })
    }

    fn counting(&self) -> Option<Telling> {
        let (name, value) = self.results().last()?;
        if let ("on_ground", crate::script::Shown::Truth(found)) = (name, value) {
            return say(
                Subject::Ground(*found),
                format!("It notes that there is {}ground.", if *found { "" } else { "no " }),
            );
        }
        let (subject, left) = (self.count(name)?, number_in(value)? as usize);
        let sentence = match (name, left) {
            ("coyote_left", 0) => "There is no coyote time left.".to_owned(),
            ("coyote_left", _) if self.names("coyote_frames") => {
                format!("A jump may start on this frame, and for {} with no ground.", count(left - 1, "more frame"))
            }
            ("coyote_left", _) => format!("With no ground, it could still jump for {}.", count(left, "more frame")),
            ("buffer_left", 0) => "No press of jump is kept.".to_owned(),
            ("buffer_left", _) if self.names("jump_buffer") => {
                format!("The press counts on this frame, and is kept for {}.", count(left - 1, "more frame"))
            }
            ("buffer_left", _) => format!("The press is kept for {}.", count(left, "more frame")),
            _ => format!("It has {} in hand.", count(left, "air jump")),
        };
        say(subject, sentence)
    }

    /// A step that sets `steps`, or the move in `move_x` or `step_x` and their twins.
    fn planning(&self) -> Option<Telling> {
        let steps = self.known_number("steps").filter(|steps| steps.is_finite()).map(|steps| steps.max(1.0));
        if self.assigned("steps").is_some() {
            let (longest, steps) = (self.known_number("longest")?, steps?);
            let (parts, each) = (count(steps as usize, "step"), text::number(longest / steps));
            return say(
                Subject::Velocity,
                format!("A move of {} px is made in {parts} of {each} px.", self.number(longest)),
            );
        }
        let is_move = |name: &&str| ["move_x", "move_y", "step_x", "step_y"].contains(name);
        let name = self.results().map(|(name, _)| name).find(is_move)?;
        let (stem, axis) = name.split_once('_')?;
        let planned = |axis| self.known_number(&format!("{stem}_{}", letter(axis))).unwrap_or(0.0);
        let planned = DVec2::from_array(Axis::BOTH.map(planned));
        if self.names("steps") {
            return say(
                Subject::SubSteps { each: planned, steps: steps? as u32 },
                "Each step takes an equal share of the move.",
            );
        }
        if self.names("time") {
            return say(Subject::LeftOver(planned), "This is what is left of the move.");
        }
        match (self.hit_axis(), self.known_number(name)?) {
            (None, _) => say(Subject::Velocity, "This is the move it would make if nothing were in the way."),
            _ if self.assigned(&format!("ride_{axis}")).and_then(number_in).is_some_and(|ride| ride != 0.0) => say(
                Subject::Response,
                format!("For any of the frame that is left, it moves in {axis} with what it met."),
            ),
            (_, 0.0) => say(Subject::Response, self.kept_velocity(name)?),
            (_, rest) => say(Subject::Response, format!("It goes on with a {name} of {}.", self.number(rest))),
        }
    }
}
